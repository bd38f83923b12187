import type { Motion } from "../../core.js";
import { element } from "../dom.js";
import type { Input, Intent } from "./input.js";

const RADIANS_PER_PIXEL = 0.006;
/** The stick is at full tilt this many pixels from its middle, and sprints beyond its rim. */
const [THROW, RIM] = [44, 68];

/** A stick that walks, buttons for the hands, and a drag anywhere else that looks. They show once a finger is used. */
export function touchControls(root: HTMLElement, canvas: HTMLElement, input: Input, signal: AbortSignal): HTMLElement {
  const knob = element("div");
  const stick = element("div", { className: "stick", ariaLabel: "Walk" }, knob);
  const pad = (label: string, part: Motion & { intent?: Intent }, className = ""): HTMLElement => {
    const button = element("button", { type: "button", className }, label);
    onDrag(
      button,
      signal,
      () => input.hold(label, part),
      undefined,
      () => input.held.delete(label),
    );
    return button;
  };
  const pads = [
    pad("Use", { intent: "use" }, "using"),
    pad("Down", { rise: -1 }, "afloat"),
    pad("Up", { rise: 1 }, "afloat"),
    pad("Sneak", { rise: -1 }, "ashore"),
    pad("Jump", { rise: 1 }, "ashore"),
    pad("Place", { intent: "place" }, "placing"),
    pad("Take", { intent: "take" }, "taking"),
  ];
  const all = element("div", { className: "touch" }, stick, element("div", { className: "pads" }, ...pads));

  const lean = ({ clientX, clientY }: PointerEvent): void => {
    const { left, top, width, height } = stick.getBoundingClientRect();
    const [x, y] = [clientX - left - width / 2, clientY - top - height / 2];
    const scale = 1 / Math.max(Math.hypot(x, y), THROW);
    input.hold("stick", { right: x * scale, forward: -y * scale, sprint: Number(Math.hypot(x, y) > RIM) });
    knob.style.translate = `${x * scale * THROW}px ${y * scale * THROW}px`;
  };
  onDrag(stick, signal, lean, lean, () => {
    input.held.delete("stick");
    knob.style.translate = "";
  });

  const fingers = new Map<number, PointerEvent>();
  const look = (event: PointerEvent): void => {
    const last = fingers.get(event.pointerId) ?? event;
    fingers.set(event.pointerId, event);
    input.turnBy(
      (event.clientX - last.clientX) * RADIANS_PER_PIXEL,
      (last.clientY - event.clientY) * RADIANS_PER_PIXEL,
    );
  };
  onDrag(canvas, signal, look, look, ({ pointerId }) => fingers.delete(pointerId));

  const show = (isTouch: boolean): boolean => root.classList.toggle("fingers", isTouch);
  show(matchMedia("(pointer: coarse)").matches);
  addEventListener("pointerdown", ({ pointerType }) => show(pointerType !== "mouse"), { signal });
  return all;
}

type Handler = (event: PointerEvent) => void;

/** A finger's events go to where it came down, wherever it moves. */
function onDrag(where: HTMLElement, signal: AbortSignal, down: Handler, move: Handler | undefined, up: Handler): void {
  const handlers = { pointerdown: down, pointermove: move, pointerup: up, pointercancel: up };
  // A pen also moves while it hovers.
  const pressed = new Set<number>();
  for (const [name, handler] of Object.entries(handlers)) {
    const hear = (event: Event): void => {
      if (!(event instanceof PointerEvent) || event.pointerType === "mouse") return;
      if (name === "pointerdown") pressed.add(event.pointerId);
      if (name === "pointerdown" && event.pointerType === "pen") where.setPointerCapture(event.pointerId);
      if (pressed.has(event.pointerId)) handler?.(event);
      if (handler === up) pressed.delete(event.pointerId);
    };
    where.addEventListener(name, hear, { signal });
  }
  where.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
}
