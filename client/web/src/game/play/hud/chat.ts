import type { Line, Walker } from "../../../core.js";
import { element, isComposing, refresh } from "../../dom.js";
import type { Attempt } from "./panel.js";

/** The latest few lines show for this many seconds, and all of them whenever the player types. */
const [RECENT_LINES, LINE_SECONDS] = [6, 15];
const LONGEST_LINE = 240;

/** The chat and the game's messages, and the box in which a line is written. */
export class Chat {
  private readonly list = element("ol", { role: "log" });
  private readonly input = element("input", { ariaLabel: "Say", maxLength: LONGEST_LINE, enterKeyHint: "send" });
  // A press on it leaves the focus in the box, which would close otherwise.
  private readonly send = element("button", { onmousedown: (event) => event.preventDefault() }, "Send");
  private readonly form = element("form", { hidden: true }, this.input, this.send);
  readonly root = element("div", { className: "chat" }, this.list, this.form);

  constructor(
    private readonly walker: Walker,
    attempt: Attempt,
  ) {
    const { input, form } = this;
    form.onsubmit = (event): void => {
      event.preventDefault();
      const text = input.value.trim();
      input.value = "";
      form.hidden = true;
      input.blur();
      // A line that is refused is there again when they next open the box.
      if (text) void attempt(walker.say(text)).then((isSaid) => isSaid || (input.value ||= text));
    };
    input.onkeydown = (event): void => void (event.key === "Escape" && !isComposing(event) && input.blur());
    form.addEventListener(
      "focusout",
      ({ relatedTarget }) => (form.hidden = !form.contains(relatedTarget as Node | null)),
    );
  }

  open(start: string): void {
    this.input.value ||= start;
    this.form.hidden = false;
    this.input.focus();
    this.update();
  }

  update(): void {
    const { walker, list } = this;
    const recent = (): Line[] => walker.lines.slice(-RECENT_LINES).filter((line) => walker.ageOf(line) < LINE_SECONDS);
    const lines = this.form.hidden ? recent() : walker.lines;
    const item = ({ name, text }: Line): HTMLElement =>
      name === undefined
        ? element("li", { className: "told" }, text)
        : element("li", {}, element("b", {}, element("bdi", {}, name), ": "), element("bdi", {}, text));
    refresh(
      list,
      lines.map(({ id }) => String(id)),
      () => {
        queueMicrotask(() => (list.scrollTop = list.scrollHeight));
        return lines.map(item);
      },
    );
  }
}
