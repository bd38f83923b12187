import type { Library } from "./library";
import type { Draft } from "./messages";
import { type LoggedCommand, newId, type Project, type StoredFile } from "./project";
import { fileHash } from "./wasm/hexfall.js";

/** A run of like changes shares a version for this long. */
const RUN_MILLISECONDS = 120_000;
export const FIRST_SETTINGS = { seed: "42", width: 16, height: 16 };

/** The project that this tab has open, which its address names. */
export class Workspace {
  private id = new URLSearchParams(location.search).get("project") ?? "";
  private run?: { kind: string; until: number };

  constructor(
    readonly library: Library,
    readonly presets: Map<string, string>,
  ) {}

  /** If that is gone, the one that was changed last takes its place. */
  get project(): Project {
    const { projects } = this.library;
    const own = projects.get(this.id);
    if (own) return own;
    const latest = [...projects.values()].sort((a, b) => b.changedAt - a.changedAt)[0];
    return latest ? this.open(latest) : this.begin("default");
  }

  async draft(): Promise<Draft> {
    const { project } = this;
    const { text, seed, width, height } = project;
    return { text, seed, width, height, files: await this.library.files(project) };
  }

  open(project: Project): Project {
    [this.id, this.run] = [project.id, undefined];
    const address = new URL(location.href);
    address.searchParams.set("project", project.id);
    history.replaceState(history.state, "", address);
    this.library.put({ ...project, changedAt: Date.now() });
    return project;
  }

  /** Opens a new project from a preset, with the seed and size of this one. */
  begin(preset: string): Project {
    const { seed, width, height } = this.library.projects.get(this.id) ?? FIRST_SETTINGS;
    return this.create(preset, { text: this.presets.get(preset) ?? "", files: new Map(), seed, width, height }, []);
  }

  /** Opens a new project, whose name gets a number if another has it. */
  create(wanted: string, draft: Draft, log: LoggedCommand[]): Project {
    const names = new Set([...this.library.projects.values()].map(({ name }) => name));
    let name = wanted;
    for (let number = 2; names.has(name); number++) name = `${wanted} ${number}`;
    const files = this.keepFiles(draft.files);
    const project = this.open({ ...draft, id: newId(), name, files, walk: newId(), changedAt: 0 });
    this.library.appendLog(project.walk, 0, log);
    return project;
  }

  /** Hands files to the library, and gives what a project has of them. */
  keepFiles(files: Draft["files"]): Project["files"] {
    const keep = ([path, bytes]: [string, Uint8Array]): [string, StoredFile] => {
      const hash = fileHash(bytes);
      this.library.addFile(hash, bytes);
      return [path, { hash, size: bytes.length }];
    };
    return new Map([...files].map(keep));
  }

  /** Changes the project, and keeps a version from `before` that. */
  replace(parts: Partial<Project>, before: string): void {
    this.run = undefined;
    this.put(parts, before);
  }

  /** The same, for one of many small steps. */
  adjust(parts: Partial<Project>, before: string): void {
    const isInRun = this.run?.kind === before && Date.now() < this.run.until;
    if (!isInRun) this.run = { kind: before, until: Date.now() + RUN_MILLISECONDS };
    this.put(parts, isInRun ? undefined : before);
  }

  private put(parts: Partial<Project>, before?: string): void {
    const { project } = this;
    this.library.put({ ...project, ...parts, id: project.id, changedAt: Date.now() }, before);
  }
}
