import type { Place } from "hexfall";

import { curtain } from "#game/curtain";
import { button, element, say } from "#game/dom";
import { Screen } from "#game/play/screen";
import { dress } from "#game/style";
import { Chart } from "./chart";
import { completion, type Schema } from "./completion";
import { takeFiles } from "./dropping";
import { Editor } from "./editor";
import type { Mistake, Survey } from "./messages";
import "./studio.css";
import { Surveyor } from "./surveyor";
import { toolbar } from "./toolbar";
import { walk } from "./walk";
import instantiate, { presets, schema } from "./wasm/hexfall.js";
import { Work } from "./work";

/** The map is drawn once the typing has paused for this long. */
const PAUSE_MILLISECONDS = 60;

/** Edits a definition beside its map, and walks in it. */
export async function openStudio(options: URLSearchParams): Promise<void> {
  const module = await WebAssembly.compileStreaming(fetch(new URL("./wasm/hexfall_bg.wasm", import.meta.url)));
  await Promise.all([instantiate({ module_or_path: module }), dress(document.body)]);
  const work = new Work(new Map(presets() as [string, string][]));
  const source = element("div", { className: "source" });
  const problem = button("", () => mistake?.line !== undefined && editor.goTo(mistake.line), { className: "problem" });
  const progress = element("progress", { ariaLabel: "Drawing the map" });
  let mistake: Mistake | undefined;
  let timer: number | undefined;
  let screen: Screen | undefined;

  const complain = (found: Mistake | undefined): void => {
    mistake = found;
    say(problem, found?.message ?? work.warning);
    editor.mark(found);
  };
  const surveyor = new Surveyor(module, (survey: Survey) => {
    progress.hidden = survey.kind !== "progress";
    if (survey.kind === "progress") progress.value = survey.share;
    if (survey.kind === "map") chart.draw(survey.map);
    if (survey.kind !== "progress" || survey.share === 0)
      complain(survey.kind === "mistake" ? survey.mistake : undefined);
    root.dataset.state = survey.kind;
  });
  const changed = (): void => {
    root.dataset.state = "changed";
    clearTimeout(timer);
    timer = window.setTimeout(() => surveyor.survey(work.draft), PAUSE_MILLISECONDS);
  };
  const editor = new Editor(source, work.draft.text, completion(schema() as Schema), (text) => {
    work.write(text);
    changed();
  });
  work.onOtherTab(() => {
    editor.open(work.draft.text);
    changed();
  });
  const go = async (landing?: Place): Promise<void> => {
    if (root.dataset.state === "mistake") return;
    root.hidden = true;
    try {
      screen ??= new Screen(options.get("quality") ?? undefined);
      await walk(screen, module, work, landing);
    } catch (error) {
      // A fault in the draft is on show already, with its line.
      if (!mistake) complain({ message: (error as Error).message });
    }
    root.hidden = false;
  };
  const chart = new Chart((place) => void go(place));

  const hint = element(
    "small",
    {},
    "Click the map to walk there. The red dot is the start. Drop a grey PNG to use it as the height map.",
  );
  const side = element(
    "aside",
    {},
    chart.root,
    element(
      "p",
      {},
      hint,
      progress,
      button("Walk", () => void go()),
    ),
  );
  const open = async (files: File[]): Promise<void> => {
    try {
      await takeFiles(files, work, editor);
      changed();
    } catch (error) {
      complain({ message: (error as Error).message });
    }
  };
  const tools = toolbar(work, editor, changed, (files) => void open(files));
  const root = element("main", { className: "studio" }, tools, element("section", {}, source, problem), side);
  problem.hidden = true;
  root.ondragover = (event): void => event.preventDefault();
  // The editor would take a dropped file as text, so this comes before it.
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    void open([...event.dataTransfer.files]);
  };
  root.addEventListener("drop", drop, { capture: true });
  document.body.append(root);
  curtain(document.body, undefined);
  changed();
  if (work.walk().isUnderWay) void go();
}
