import { button, element } from "#game/dom";
import { newId, type Project, type Version } from "./project";
import type { Workspace } from "./workspace";

/** More versions than this are listed only when they are asked for. */
const FIRST_VERSIONS = 30;

/** Opens a dialog with the project's name, files, walk and earlier versions. */
export async function showDetails(
  parent: Element,
  workspace: Workspace,
  attempt: (task: Promise<unknown>) => void,
): Promise<void> {
  const { library } = workspace;
  const name = element("input", { value: workspace.project.name, ariaLabel: "The project's name", maxLength: 80 });
  const [body, close] = [element("div"), button("×", () => dialog.close(), { ariaLabel: "Close", autofocus: true })];
  const dialog = element("dialog", { onclose: () => dialog.remove() }, element("h2", {}, name, close), body);
  name.oninput = (): void => workspace.adjust({ name: name.value.trim() || "unnamed" }, "a change of name");
  let listed = FIRST_VERSIONS;

  const action = (label: string, ariaLabel: string, act: () => unknown): HTMLElement =>
    button(label, () => attempt(Promise.resolve(act()).then(fill)), { ariaLabel });
  const row = (title: string, note: string, ...more: (HTMLElement | false)[]): HTMLElement =>
    element("li", {}, element("span", {}, element("bdi", {}, title), " ", element("small", {}, note)), ...more);
  const section = (title: string, rows: HTMLElement[], otherwise = ""): HTMLElement[] => [
    element("h3", {}, title),
    rows[0] ? element("ul", {}, ...rows) : element("small", {}, otherwise),
  ];
  const remove = (path: string): void =>
    workspace.replace(
      { files: new Map([...workspace.project.files].filter(([own]) => own !== path)) },
      `${path} was removed`,
    );
  const goBack = ({ project }: Version): void => {
    workspace.replace({ ...project, name: workspace.project.name }, "going back");
    dialog.close();
  };
  const forget = async (what: string, isWhole: boolean): Promise<void> => {
    if (!confirm(`Delete ${what} "${workspace.project.name}" for good?`)) return;
    if (isWhole) dialog.close();
    await library.forget(workspace.project.id, isWhole);
  };

  async function fill(): Promise<void> {
    const { project } = workspace;
    const [bytes, log] = await Promise.all([library.files(project), library.log(project.walk)]);
    const versions = await library.versions(project.id);
    const files = [...project.files].map(([path, { size }]) =>
      row(
        path,
        bytes.has(path) ? `${Math.ceil(size / 1000).toLocaleString()} kB` : "was not kept, so drop it again",
        action("Remove", `Remove ${path}`, () => remove(path)),
      ),
    );
    const placed = log.filter((logged) => "Place" in Object(logged?.command)).length;
    const afresh = (): void => workspace.replace({ walk: newId() }, "the walk began afresh");
    const earlier = versions.slice(0, listed).map((version) =>
      row(
        `Before ${version.before}`,
        `${new Date(version.at).toLocaleString()} · ${summary(version.project)}`,
        action("Go back", `Go back to before ${version.before}`, () => goBack(version)),
      ),
    );
    const walk = row(`Blocks placed: ${placed}`, "", log.length > 0 && action("Begin afresh", "Begin afresh", afresh));
    const ends = [
      versions.length > listed && action("Show all", "Show all versions", () => (listed = Infinity)),
      versions.length > 0 && action("Delete versions", "Delete versions", () => forget("the versions of", false)),
      action("Delete project", "Delete project", () => forget("the project", true)),
    ];
    body.replaceChildren(
      ...section("Files", files, "Drop pictures, models and sounds on the page."),
      ...section("The walk", [walk]),
      ...section("Earlier versions", earlier, "None yet."),
      element("p", {}, ...ends),
    );
  }

  await fill();
  parent.after(dialog);
  dialog.showModal();
}

function summary({ seed, width, height, text, files }: Project): string {
  return `seed ${seed}, ${width} × ${height}, lines: ${text.trimEnd().split("\n").length}, files: ${files.size}`;
}
