import { button, element } from "#game/dom";
import { ENDINGS } from "./dropping";
import type { Editor } from "./editor";
import type { Work } from "./work";

/** The preset, the seed and the size, and the ways in and out for a file. */
export function toolbar(work: Work, editor: Editor, changed: () => void, open: (files: File[]) => void): HTMLElement {
  const { settings } = work;
  const preset = element("select", {}, ...[...work.presets.keys()].map((name) => new Option(name)));
  preset.value = settings.preset;
  preset.onchange = (): void => {
    work.adjust({ preset: preset.value });
    editor.open(work.draft.text);
    changed();
  };

  const seed = element("input", { value: settings.seed, inputMode: "numeric", size: 8 });
  const side = (ariaLabel: string, cells: number): HTMLInputElement =>
    element("input", { type: "number", min: "1", max: "256", value: String(cells), ariaLabel });
  const [width, height] = [side("Width in chunks", settings.width), side("Height in chunks", settings.height)];
  const take = (): void => {
    const whole = ({ valueAsNumber }: HTMLInputElement): number =>
      Math.min(Math.max(Math.round(valueAsNumber) || 0, 0), 1e6);
    work.adjust({ seed: seed.value, width: whole(width), height: whole(height) });
    changed();
  };
  seed.oninput = width.oninput = height.oninput = take;
  const shuffle = button("Shuffle", () => {
    seed.value = String(Math.floor(Math.random() * 1e6));
    take();
  });

  const picker = element("input", { type: "file", accept: ENDINGS.join(), hidden: true });
  picker.onchange = (): void => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    open(files);
  };
  const download = (): void => {
    const href = URL.createObjectURL(new Blob([work.draft.text], { type: "application/toml" }));
    element("a", { href, download: "world.toml" }).click();
    URL.revokeObjectURL(href);
  };

  return element(
    "header",
    {},
    element("h1", {}, "Hexfall studio"),
    element("label", {}, "Preset", preset),
    element("label", {}, "Seed", seed),
    shuffle,
    element("span", {}, "Size", width, "×", height),
    element(
      "span",
      { className: "files" },
      button("Reset", () => (editor.text = work.presets.get(settings.preset) ?? ""), {
        title: "Undo brings your text back",
      }),
      button("Open", () => picker.click()),
      button("Download", download),
      picker,
    ),
  );
}
