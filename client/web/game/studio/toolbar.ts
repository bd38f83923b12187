import { button, element, refresh } from "#game/dom";
import { showDetails } from "./details";
import { ENDINGS } from "./dropping";
import type { Editor } from "./editor";
import { zip } from "./wasm/hexfall.js";
import type { Workspace } from "./workspace";

/** The project, its seed and size, whether it is saved, and the ways in and out for a file. */
export class Toolbar {
  readonly root: HTMLElement;
  private readonly projects = element("select", { ariaLabel: "Project" });
  private readonly seed = element("input", { inputMode: "numeric", size: 8 });
  private readonly sides = { width: side("Width in chunks"), height: side("Height in chunks") };
  private readonly saved = element("small", { className: "saved" });
  private readonly undo = button("Undo", () => this.editor.undo(), { title: "The last change to the text" });
  private readonly redo = button("Redo", () => this.editor.redo());

  constructor(
    private readonly workspace: Workspace,
    private readonly editor: Editor,
    open: (files: File[]) => void,
    attempt: (task: Promise<unknown>) => void,
  ) {
    const { projects, seed, sides } = this;
    projects.onchange = (): void => {
      const project = workspace.library.projects.get(projects.value);
      if (project) workspace.open(project);
    };
    const choices = [...workspace.presets.keys()].map((name) => new Option(name));
    const presets = element("select", { ariaLabel: "New project" }, new Option("New…", ""), ...choices);
    presets.onchange = (): void => {
      workspace.begin(presets.value);
      presets.value = "";
    };
    seed.oninput = (): void => workspace.adjust({ seed: seed.value }, "a change of seed");
    for (const [key, input] of Object.entries(sides))
      input.oninput = (): void => workspace.adjust({ [key]: chunksIn(input) }, "a change of size");
    const shuffle = (): void => workspace.replace({ seed: String(Math.floor(Math.random() * 1e6)) }, "a shuffle");
    const picker = element("input", { type: "file", accept: `.${ENDINGS.join(",.")}`, multiple: true, hidden: true });
    picker.onchange = (): void => {
      const files = [...(picker.files ?? [])];
      picker.value = "";
      open(files);
    };
    const details = button("Files and versions", () => attempt(showDetails(this.root, workspace, attempt)));
    const group = (...parts: (Node | string)[]): HTMLElement => element("span", {}, ...parts);
    this.root = element(
      "header",
      {},
      element("h1", {}, "Hexfall studio"),
      group(projects, presets, details),
      group(element("label", {}, "Seed", seed), button("Shuffle", shuffle)),
      group("Size", sides.width, "×", sides.height),
      group(this.undo, this.redo),
      group(
        button("Open", () => picker.click()),
        button("Download", () => attempt(download(workspace))),
        element("a", { href: "manual/browser.html#the-studio", target: "_blank" }, "Manual"),
      ),
      this.saved,
      picker,
    );
  }

  update(): void {
    const { project, library } = this.workspace;
    const names = [...library.projects.values()].map(({ name, id }) => [name, id] as const);
    names.sort(([a], [b]) => a.localeCompare(b, undefined, { numeric: true }));
    refresh(this.projects, names, () => names.map(([name, id]) => new Option(name, id)));
    this.projects.value = project.id;
    if (this.seed.value !== project.seed) this.seed.value = project.seed;
    for (const key of ["width", "height"] as const)
      if (chunksIn(this.sides[key]) !== project[key]) this.sides[key].value = String(project[key]);
    const [canUndo, canRedo] = this.editor.history;
    [this.undo.disabled, this.redo.disabled] = [!canUndo, !canRedo];
    const trouble = library.trouble && `Not saved: ${library.trouble}. Download keeps your work`;
    this.saved.textContent = library.isSaved ? "Saved" : (trouble ?? "Saving…");
    this.saved.classList.toggle("unsaved", !library.isSaved && trouble !== undefined);
  }
}

function side(ariaLabel: string): HTMLInputElement {
  return element("input", { type: "number", min: "1", max: "256", ariaLabel });
}

function chunksIn({ valueAsNumber }: HTMLInputElement): number {
  return Math.min(Math.max(Math.round(valueAsNumber) || 0, 0), 1e6);
}

async function download(workspace: Workspace): Promise<void> {
  const { name, walk } = workspace.project;
  const [draft, log] = await Promise.all([workspace.draft(), workspace.library.log(walk)]);
  const bytes = zip(draft, JSON.stringify(log)) as Uint8Array<ArrayBuffer>;
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
  element("a", { href, download: `${name}.zip` }).click();
  URL.revokeObjectURL(href);
}
