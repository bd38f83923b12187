import { element } from "../../dom.js";
import { remember } from "../../storage.js";
import { QUALITIES } from "../quality.js";
import { type Attempt, capOf, type Panel, type Subject } from "./panel.js";

const KEYS = [
  ["W A S D", "Walk, climb and swim"],
  ["Space", "Jump, or swim up"],
  ["Shift", "Sneak, which stops at edges, or dive"],
  ["Q, or W twice", "Sprint"],
  ["Mouse", "Look, after a click on the world. A drag or the arrows look too"],
  ["Left button", "Harvest, dig or attack. E only harvests, and F does the other two"],
  ["Right button, R", "Place the block in hand, or use the item. Look straight down to build up out of a pit"],
  ["U", "Use. The right button does too, on anything that says so"],
  ["Enter, /", "Chat, or give the game a command"],
  ["1 to 9, wheel", "Choose what to hold"],
  ["I, M, T, H", "Items, the map, travel, and this"],
  ["Esc", "Close what is open, and free the mouse"],
];

const FINGERS = [
  ["The stick", "Walk, climb and swim. Push past its rim to sprint"],
  ["Sneak", "Hold it to stop at edges"],
  ["A drag", "Look"],
  ["Use", "Appears when the cross is on something with a use"],
  ["Take", "Harvest, dig or attack what the cross is on"],
  ["Place", "Place the block in hand, or use the item. Look straight down to build up out of a pit"],
];

/** Who the player is, the controls, their name, the picture's quality and the volume. */
export function helpPanel(subject: Subject, attempt: Attempt): Panel {
  const { walker, screen, world } = subject;
  const own = subject.keys().map((key) => [capOf(key), key.label]);
  const table = (rows: string[][], className: string): HTMLElement =>
    element("dl", { className }, ...rows.flatMap(([key, does]) => [element("dt", {}, key), element("dd", {}, does)]));

  const name = element("input", { value: walker.name ?? "", ariaLabel: "Your name", required: true });
  const rename = element("form", { className: "setting" }, name, element("button", {}, "Change name"));
  rename.onsubmit = (event): void => {
    event.preventDefault();
    void attempt(walker.join(name.value));
  };

  const levels = QUALITIES.map((_, level) => new Option(`Quality ${level}`, String(level)));
  const quality = element("select", { ariaLabel: "Quality" }, new Option("Quality to suit the machine", ""), ...levels);
  quality.value = String(screen.fixedLevel ?? "");
  quality.onchange = () => (screen.fixedLevel = quality.value === "" ? undefined : Number(quality.value));

  const volume = element("input", { type: "range", min: "0", max: "1", step: "0.05" });
  volume.value = String(world.sound.volume);
  volume.oninput = () => remember("volume", (world.sound.volume = volume.valueAsNumber));

  const settings = [
    rename,
    element("p", { className: "setting" }, quality),
    element("label", { className: "setting" }, "Volume", volume),
  ];
  const body = element(
    "div",
    {},
    subject.account?.(),
    table([...KEYS, ...own], "keys"),
    table(FINGERS, "gestures"),
    ...settings,
  );
  return { title: "Help", body, update: () => undefined };
}
