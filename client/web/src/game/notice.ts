import { button, element, refresh } from "./dom.js";

/** Why there is nothing to play yet, and what to do about it. */
export interface Notice {
  title: string;
  detail?: string;
  /** From 0 to 1. */
  progress?: number;
  /** A line to write, and the button that sends it. */
  field?: Field;
  /** Each is a button. */
  choices?: [label: string, choose: () => void][];
}

interface Field {
  label: string;
  value: string;
  action: string;
  submit: (text: string) => void;
}

/** Covers `root` with a notice, or with `undefined` uncovers it. */
export function showNotice(root: HTMLElement, notice: Notice | undefined): void {
  const where =
    root.querySelector<HTMLElement>(":scope > .notice-screen") ??
    root.appendChild(element("div", { className: "notice-screen", role: "status" }));
  if (where.hidden !== !notice) where.hidden = !notice;
  refresh(where, notice ?? null, () => [
    element("h1", {}, notice?.title),
    element("p", {}, notice?.detail),
    element("progress", { hidden: notice?.progress === undefined, value: notice?.progress ?? 0 }),
    ...(notice?.field ? [form(notice.field)] : []),
    element("nav", {}, ...(notice?.choices ?? []).map(([label, choose]) => button(label, choose))),
  ]);
}

function form({ label, value, action, submit }: Field): HTMLElement {
  const input = element("input", { ariaLabel: label, placeholder: label, value, required: true, enterKeyHint: "go" });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    submit(input.value.trim());
  };
  queueMicrotask(() => input.focus());
  return element("form", { onsubmit }, input, element("button", {}, action));
}
