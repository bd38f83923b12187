import { button, element } from "#game/dom";
import { newId, type Project, type Version } from "./project";
import type { Work } from "./work";

/** More versions than this are listed only when they are asked for. */
const FIRST_VERSIONS = 30;

/** Opens a dialog with the project's name, files, walk and earlier versions. */
export async function showDetails(
  parent: Element,
  work: Work,
  attempt: (task: Promise<unknown>) => void,
): Promise<void> {
  const { library } = work;
  const name = element("input", { value: work.project.name, ariaLabel: "The project's name", maxLength: 80 });
  const [body, close] = [element("div"), button("×", () => dialog.close(), { ariaLabel: "Close", autofocus: true })];
  const dialog = element("dialog", { onclose: () => dialog.remove() }, element("h2", {}, name, close), body);
  name.oninput = (): void => work.adjust({ name: name.value.trim() || "unnamed" }, "a change of name");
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
    work.replace({ files: new Map([...work.project.files].filter(([own]) => own !== path)) }, `${path} was removed`);
  const goBack = ({ project }: Version): void => {
    work.replace({ ...project, name: work.project.name }, "going back");
    dialog.close();
  };
  const forget = async (what: string, isWhole: boolean): Promise<void> => {
    if (!confirm(`Delete ${what} "${work.project.name}" for good?`)) return;
    if (isWhole) dialog.close();
    await library.forget(work.project.id, isWhole);
  };

  async function fill(): Promise<void> {
    const { project } = work;
    const [bytes, deeds] = await Promise.all([library.files(project), library.deeds(project.walk)]);
    const versions = await library.versions(project.id);
    const files = [...project.files].map(([path, { size }]) =>
      row(
        path,
        bytes.has(path) ? `${Math.ceil(size / 1000).toLocaleString()} kB` : "was not kept, so drop it again",
        action("Remove", `Remove ${path}`, () => remove(path)),
      ),
    );
    const placed = deeds.filter((deed) => "Place" in Object(deed?.command)).length;
    const afresh = (): void => work.replace({ walk: newId() }, "the walk began afresh");
    const earlier = versions.slice(0, listed).map((version) =>
      row(
        `Before ${version.before}`,
        `${new Date(version.at).toLocaleString()} · ${summary(version.project)}`,
        action("Go back", `Go back to before ${version.before}`, () => goBack(version)),
      ),
    );
    const walk = row(
      `Blocks placed: ${placed}`,
      "",
      deeds.length > 0 && action("Begin afresh", "Begin afresh", afresh),
    );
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
