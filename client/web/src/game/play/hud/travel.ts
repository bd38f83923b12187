import { button, element, refresh } from "../../dom.js";
import type { Attempt, Panel, Subject } from "./panel.js";

/** The way back to the start, and to every world that is offered. */
export function travelPanel({ world, walker }: Subject, attempt: Attempt, close: () => void): Panel {
  const list = element("ul", { className: "rows" });
  const go = (call: Promise<void>): void => void attempt(call).then((isDone) => isDone && close());
  let isAsking = false;
  const goBack = (): void => {
    if (isAsking) go(walker.returnToStart());
    isAsking = !isAsking;
    update();
  };
  const update = (): void => {
    const worlds = world.destinations;
    refresh(list, [worlds, world.dimension, isAsking], () =>
      worlds.map(({ dimension, name }) => {
        const isHere = dimension === world.dimension;
        if (isHere && isAsking) {
          const question = element("span", {}, "Go back to the start? You would have to walk here again.");
          return element("li", {}, question, button("Stay", close), button("Go back", goBack));
        }
        const note = element("small", {}, isHere ? "you are here" : "");
        const way = isHere
          ? button("Back to the start", goBack)
          : button("Go", () => go(walker.travel(dimension)), {
              ariaLabel: `Go to ${name || `dimension ${dimension}`}`,
            });
        return element("li", {}, element("span", {}, `${name || `Dimension ${dimension}`} `, note), way);
      }),
    );
  };
  return { title: "Travel", body: list, update };
}
