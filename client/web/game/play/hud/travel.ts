import { button, element, refresh } from "../../dom";
import type { Attempt, Panel, Subject } from "./panel";

/** The way back to the start, and to every other dimension. */
export function travelPanel({ world, walker }: Subject, attempt: Attempt, close: () => void): Panel {
  const list = element("ul", { className: "rows" });
  const go = (call: Promise<void>): void => void attempt(call).then((isDone) => isDone && close());
  const update = (): void => {
    const worlds = (world.worlds ?? []).map(({ dimension, phase }) => ({ dimension, phase }));
    refresh(list, [worlds, world.dimension], () =>
      worlds.map(({ dimension, phase }) => {
        const isHere = dimension === world.dimension;
        const note = element("small", {}, isHere ? "you are here" : phase === "ready" ? "" : phase);
        const way = isHere
          ? button("Back to the start", () => go(walker.returnToStart()))
          : button("Go", () => go(walker.travel(dimension)), { ariaLabel: `Go to dimension ${dimension}` });
        return element("li", {}, element("span", {}, `Dimension ${dimension} `, note), way);
      }),
    );
  };
  return { title: "Travel", body: list, update };
}
