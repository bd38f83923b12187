import { showNotice } from "#game/notice";
import { button, element, say } from "#game/dom";
import { dress } from "#game/style";
import { completion, type Schema } from "./completion";
import { takeFiles } from "./dropping";
import { Editor } from "./editor";
import { Library } from "./library";
import { Mapping } from "./mapping";
import type { Mistake } from "./messages";
import { Outings } from "./outings";
import type { Project } from "./project";
import "./studio.css";
import { Toolbar } from "./toolbar";
import { removeUpgraded, upgrade } from "./upgrade";
import instantiate, { presets, schema } from "./wasm/hexfall.js";
import { Workspace } from "./workspace";

/** The map is drawn once the typing has paused for this long. */
const PAUSE_MILLISECONDS = 60;
/** A version is kept before more characters than this go at once. */
const LARGE_DELETION = 40;

/** Edits a definition beside its map, and walks in it. */
export async function openStudio(options: URLSearchParams): Promise<void> {
  const module = await WebAssembly.compileStreaming(fetch(new URL("./wasm/hexfall_bg.wasm", import.meta.url)));
  const [library] = await Promise.all([Library.open(), instantiate({ module_or_path: module }), dress(document.body)]);
  const workspace = new Workspace(library, new Map(presets() as [string, string][]));
  upgrade(workspace);
  new Studio(module, workspace, options.get("quality") ?? undefined);
}

/** Keeps the text, the map and the toolbar in step with the project. */
class Studio {
  private readonly root = element("main", { className: "studio" });
  private readonly problem = button("", () => this.goToMistake(), { className: "problem", hidden: true });
  private readonly notice = button("", () => this.tell(""), { className: "notice", role: "status", hidden: true });
  private readonly editor: Editor;
  private readonly toolbar: Toolbar;
  private readonly mapping: Mapping;
  private mistakes: Mistake[] = [];
  private shown?: Project;
  /** How many of its files the map was drawn with. Another tab stores them after their names. */
  private drawnFiles?: number;
  private timer?: number;
  private hasSaved = false;

  constructor(
    module: WebAssembly.Module,
    private readonly workspace: Workspace,
    quality: string | undefined,
  ) {
    const [{ root }, { library }, source] = [this, workspace, element("div", { className: "source" })];
    const refuse = ({ message }: Error): void => this.tell(message, true);
    const open = (files: File[]): void => void takeFiles(files, workspace).then((told) => this.tell(told), refuse);
    this.editor = new Editor(source, completion(schema() as Schema), (text, removed) =>
      removed > LARGE_DELETION ? workspace.replace({ text }, "text was deleted") : workspace.adjust({ text }, "typing"),
    );
    this.toolbar = new Toolbar(workspace, this.editor, open, (task) => void task.catch(refuse));
    this.mapping = new Mapping(module, workspace, {
      report: (state, mistakes) => this.report(state, mistakes),
      refuse: (message) => this.tell(message, true),
      goTo: (line) => this.editor.goTo(line),
      walk: (landing, isFree = false) =>
        this.mistakes[0] ? this.tell("mend the mistake before you walk", true) : outings.begin(landing, isFree),
    });
    root.append(this.toolbar.root, element("section", {}, source, this.notice, this.problem), this.mapping.root);
    root.ondragover = (event): void => event.preventDefault();
    // The editor would take a dropped file as text, so this comes before it.
    const drop = (event: DragEvent): void => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      event.stopPropagation();
      open([...event.dataTransfer.files]);
    };
    root.addEventListener("drop", drop, { capture: true });
    addEventListener("beforeunload", (event) => void (library.isSaved || event.preventDefault()));
    document.body.append(root);
    workspace.open(workspace.project);
    library.onChange = (): void => queueMicrotask(() => this.update());
    this.update();
    const outings = new Outings(module, workspace, quality, {
      show: (isShown) => {
        root.hidden = !isShown;
        if (isShown) showNotice(document.body, undefined);
      },
      fail: refuse,
      offer: (structure) => this.mapping.offer(structure),
    });
  }

  private update(): void {
    const [{ project, library }, { shown }] = [this.workspace, this];
    this.shown = project;
    if (project.id !== shown?.id) this.editor.open(project.text);
    else if (project.text !== shown.text) this.editor.show(project.text);
    this.toolbar.update();
    if (library.isSaved && !this.hasSaved) removeUpgraded();
    this.hasSaved ||= library.isSaved;
    if (!shown || !isSameWorld(shown, project)) {
      this.root.dataset.state = "changed";
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => void this.survey(true), PAUSE_MILLISECONDS);
    } else if (this.timer === undefined && this.drawnFiles !== project.files.size) void this.survey(false);
  }

  private async survey(hasChanged: boolean): Promise<void> {
    const { project } = this.workspace;
    const draft = await this.workspace.draft();
    if (!isSameWorld(project, this.workspace.project) || !(hasChanged || draft.files.size !== this.drawnFiles)) return;
    [this.drawnFiles, this.timer] = [draft.files.size, undefined];
    this.mapping.survey(draft);
  }

  private report(state: string, mistakes?: Mistake[]): void {
    // It is news of an earlier text.
    if (this.timer !== undefined) return;
    this.root.dataset.state = state;
    if (!mistakes) return;
    this.editor.mark((this.mistakes = mistakes));
    say(this.problem, mistakes.map(({ message }) => message).join("\n"));
  }

  private goToMistake(): void {
    const line = this.mistakes.find((mistake) => mistake.line)?.line;
    if (line) this.editor.goTo(line);
  }

  /** Says what has just happened, until the author's next press. */
  private tell(words: string, isRefusal = false): void {
    say(this.notice, words);
    this.notice.classList.toggle("refusal", isRefusal);
    this.root.onclick = this.root.oninput = null;
    if (words) setTimeout(() => (this.root.onclick = this.root.oninput = () => this.tell("")));
  }
}

function isSameWorld(a: Project, b: Project): boolean {
  const facts = (it: Project): string => JSON.stringify([it.id, it.seed, it.width, it.height, ...it.files]);
  return a.text === b.text && facts(a) === facts(b);
}
