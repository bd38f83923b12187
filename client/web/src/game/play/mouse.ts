import type { Input, Intent } from "./input.js";
import type { Commands } from "./keyboard.js";

const RADIANS_PER_PIXEL = 0.0026;
/** A press that moves less than this many pixels is a click. */
const STEADY = 5;
const BUTTONS: Partial<Record<number, Intent>> = { 0: "take", 2: "apply" };
/** A browser that grants pointer lock still refuses it for about this long after Esc. */
const COOL_DOWN_MILLISECONDS = 2000;
/** A wheel's notch, in pixels. A trackpad sends many small steps. */
const NOTCH = 50;

/** A click takes the pointer, and the mouse then looks round. Where that is refused, a drag looks and a click acts. */
export function listenToMouse(canvas: HTMLElement, input: Input, commands: Commands, signal: AbortSignal): void {
  const isLocked = (): boolean => document.pointerLockElement === canvas;
  let drag: { x: number; y: number; travelled: number; mayAct: boolean } | undefined;
  let [isRefused, changedAt, scrolled, isMouse] = [false, -Infinity, 0, true];

  const refused = (): void => void (isRefused = performance.now() - changedAt > COOL_DOWN_MILLISECONDS);
  const lock = async (): Promise<void> => {
    try {
      await canvas.requestPointerLock();
    } catch {
      refused();
    }
  };
  const press = ({ button, clientX, clientY }: MouseEvent): void => {
    if (!isMouse) return;
    if (isLocked()) return input.hold(`button ${button}`, { intent: BUTTONS[button] });
    drag = { x: clientX, y: clientY, travelled: 0, mayAct: !commands.isPanelOpen() };
    commands.toggle(undefined);
  };
  const move = ({ movementX, movementY, clientX, clientY }: MouseEvent): void => {
    if (isLocked()) return input.turnBy(movementX * RADIANS_PER_PIXEL, -movementY * RADIANS_PER_PIXEL);
    if (!drag) return;
    const [across, down] = [clientX - drag.x, clientY - drag.y];
    drag = { ...drag, x: clientX, y: clientY, travelled: drag.travelled + Math.hypot(across, down) };
    input.turnBy(across * 2 * RADIANS_PER_PIXEL, -down * 2 * RADIANS_PER_PIXEL);
  };
  const release = ({ button }: MouseEvent): void => {
    input.held.delete(`button ${button}`);
    const [click, intent] = [drag && drag.travelled < STEADY ? drag : undefined, BUTTONS[button]];
    drag = undefined;
    if (click?.mayAct && isRefused && intent) input.tap(intent);
    if (click) void lock();
  };
  const scroll = ({ deltaY, deltaMode }: WheelEvent): void => {
    scrolled += deltaMode === WheelEvent.DOM_DELTA_PIXEL ? deltaY : deltaY * NOTCH;
    if (Math.abs(scrolled) < NOTCH) return;
    commands.cycle(Math.sign(scrolled));
    scrolled = 0;
  };
  const changed = (): void => void ([isRefused, changedAt] = [false, performance.now()]);

  // A tap is followed by a mouse's events. Only those tell of a second button.
  canvas.addEventListener("pointerdown", ({ pointerType }) => (isMouse = pointerType === "mouse"), { signal });
  canvas.addEventListener("mousedown", press, { signal });
  addEventListener("mousemove", move, { signal });
  addEventListener("mouseup", release, { signal });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  canvas.addEventListener("wheel", scroll, { signal, passive: true });
  document.addEventListener("pointerlockerror", refused, { signal });
  document.addEventListener("pointerlockchange", changed, { signal });
}
