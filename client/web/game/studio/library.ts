import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { type LoggedCommand, merge, newId, type Project, type Version } from "./project";

/** A walk, a place in it, and the tab that did it. */
type LogKey = [string, number, string];

interface Schema extends DBSchema {
  projects: { key: string; value: Project };
  versions: { key: number; value: Version; indexes: { project: string } };
  /** The logs of walks. */
  log: { key: LogKey; value: LoggedCommand };
  /** By hash. */
  files: { key: string; value: Uint8Array };
}

const NAME = "hexfall studio";
const TAB = newId();
const RETRY_MILLISECONDS = 2000;

/**
 * All the author's projects. A change holds in memory at once, and waits there until IndexedDB has it, so the studio
 * works in a browser that stores nothing. Tabs merge their changes, and keep a version of whatever one overwrites.
 */
export class Library {
  readonly projects = new Map<string, Project>();
  /** Hears of each change here or in another tab, and of each save. */
  onChange?: () => void;
  /** Why the latest save failed. */
  fault?: string;
  private store?: IDBPDatabase<Schema>;
  private readonly tabs = new BroadcastChannel(NAME);
  private readonly bytes = new Map<string, Uint8Array>();
  /** Files that the store did not have, since another tab last wrote to it. */
  private lacking = new Set<string>();
  /** The highest place in a log that has been read or given out. */
  private place = 0;
  private isSaving = false;
  private retry?: number;
  /** Why each file was refused. Trying it at every change would crowd the text out. */
  private readonly refused = new Map<string, string>();
  private readonly unsaved = {
    /** Each as it was when it was last stored. */
    projects: new Map<string, Project>(),
    versions: [] as Version[],
    log: [] as [LogKey, LoggedCommand][],
    files: new Set<string>(),
  };

  static async open(): Promise<Library> {
    const library = new Library();
    const lose = (): void => {
      library.store?.close();
      library.store = undefined;
      library.onChange?.();
    };
    try {
      const store = await openDB<Schema>(NAME, 1, {
        upgrade(made) {
          made.createObjectStore("projects", { keyPath: "id" });
          made.createObjectStore("versions", { autoIncrement: true }).createIndex("project", "project.id");
          made.createObjectStore("log");
          made.createObjectStore("files");
        },
        blocking: lose,
        terminated: lose,
      });
      for (const project of await store.getAll("projects")) library.projects.set(project.id, project);
      library.store = store;
    } catch {
      lose();
    }
    library.tabs.onmessage = ({ data }: MessageEvent<string>): void => void library.reread(data).catch(lose);
    return library;
  }

  get isSaved(): boolean {
    const { projects, versions, log, files } = this.unsaved;
    return this.store !== undefined && projects.size + versions.length + log.length + files.size === 0;
  }

  /** Why not all is saved, unless it is about to be. */
  get trouble(): string | undefined {
    return this.store ? this.fault : "this browser stores nothing";
  }

  /** Adds or changes a project. With `before`, a version of it is kept. */
  put(project: Project, before?: string): void {
    const old = this.projects.get(project.id);
    if (old && before) this.unsaved.versions.push({ project: old, before, at: Date.now() });
    if (!this.unsaved.projects.has(project.id)) this.unsaved.projects.set(project.id, old ?? project);
    this.projects.set(project.id, project);
    this.changed();
  }

  addFile(hash: string, bytes: Uint8Array): void {
    this.bytes.set(hash, bytes);
    this.unsaved.files.add(hash);
    this.refused.delete(hash);
  }

  /** It follows the clock, so that the commands of two tabs are done again in the order in which they were given. */
  nextPlace(): number {
    return (this.place = Math.max(this.place + 1, Date.now()));
  }

  /** Commands with the same `author` and place are stored once. */
  appendLog(walk: string, first: number, log: LoggedCommand[], author = TAB): void {
    log.forEach((logged, count) => this.unsaved.log.push([[walk, first + count, author], logged]));
    this.changed();
  }

  /** Those of a project's files that the browser has. */
  async files({ files }: Project): Promise<Map<string, Uint8Array>> {
    const [found, { lacking }] = [new Map<string, Uint8Array>(), this];
    for (const [path, { hash }] of files) {
      const bytes = this.bytes.get(hash) ?? (lacking.has(hash) ? undefined : await this.store?.get("files", hash));
      if (bytes) found.set(path, bytes);
      if (bytes) this.bytes.set(hash, bytes);
      else lacking.add(hash);
    }
    return found;
  }

  async log(walk: string): Promise<LoggedCommand[]> {
    const waiting = this.unsaved.log.filter(([key]) => key[0] === walk);
    const stored = this.store?.transaction("log").store;
    const [keys = [], log = []] = await Promise.all([stored?.getAllKeys(all(walk)), stored?.getAll(all(walk))]);
    this.place = Math.max(this.place, keys.at(-1)?.[1] ?? 0);
    const known = new Set(keys.map(String));
    return [...log, ...waiting.filter(([key]) => !known.has(String(key))).map(([, logged]) => logged)];
  }

  /** The newest first. */
  async versions(id: string): Promise<Version[]> {
    const waiting = this.unsaved.versions.filter(({ project }) => project.id === id);
    const stored = (await this.store?.getAllFromIndex("versions", "project", id)) ?? [];
    const isStored = ({ at, before }: Version): boolean => stored.some((it) => it.at === at && it.before === before);
    return [...stored, ...waiting.filter((version) => !isStored(version))].reverse();
  }

  /** Deletes a project's versions, perhaps the project too, and then all that nothing else needs. */
  async forget(id: string, isWhole: boolean): Promise<void> {
    const { unsaved, store } = this;
    unsaved.versions = unsaved.versions.filter(({ project }) => project.id !== id);
    if (isWhole) for (const projects of [this.projects, unsaved.projects]) projects.delete(id);
    const work = store?.transaction(["projects", "versions", "log", "files"], "readwrite");
    if (work) {
      const [projects, versions] = [work.objectStore("projects"), work.objectStore("versions")];
      const [log, files] = [work.objectStore("log"), work.objectStore("files")];
      if (isWhole) await projects.delete(id);
      await Promise.all((await versions.index("project").getAllKeys(id)).map((key) => versions.delete(key)));
      const [stored, storedVersions] = await Promise.all([projects.getAll(), versions.getAll()]);
      const past = [...unsaved.versions, ...storedVersions].map(({ project }) => project);
      const kept = [...this.projects.values(), ...stored, ...past];
      const needed = new Set(kept.flatMap((it) => [it.walk, ...[...it.files.values()].map(({ hash }) => hash)]));
      for (const hash of this.bytes.keys())
        if (!needed.has(hash)) for (const held of [this.bytes, unsaved.files]) held.delete(hash);
      const walks = new Set((await log.getAllKeys()).map(([walk]) => walk));
      for (const walk of walks) if (!needed.has(walk)) await log.delete(all(walk));
      for (const hash of await files.getAllKeys()) if (!needed.has(hash)) await files.delete(hash);
      await work.done;
    }
    this.tabs.postMessage(id);
    this.refused.clear();
    this.changed();
  }

  private changed(): void {
    this.onChange?.();
    if (this.store && !this.isSaving) void this.save(this.store);
  }

  /** Files go last and one by one, so that one that does not fit holds nothing else back. */
  private async save(store: IDBPDatabase<Schema>): Promise<void> {
    const { unsaved } = this;
    const tried = new Set<string>();
    let fault: string | undefined;
    this.isSaving = true;
    clearTimeout(this.retry);
    try {
      for (;;) {
        const hash = [...unsaved.files].find((it) => !tried.has(it));
        if (unsaved.projects.size + unsaved.versions.length + unsaved.log.length > 0) await this.saveRecords(store);
        else if (hash === undefined) break;
        else if (tried.add(hash)) fault = (await this.saveFile(store, hash)) ?? fault;
      }
    } catch (error) {
      fault = causeOf(error);
      this.retry = window.setTimeout(() => this.changed(), RETRY_MILLISECONDS);
    }
    [this.isSaving, this.fault] = [false, fault];
    this.onChange?.();
  }

  private async saveRecords(store: IDBPDatabase<Schema>): Promise<void> {
    const { unsaved } = this;
    const [versions, log] = [new Set(unsaved.versions), [...unsaved.log]];
    const work = store.transaction(["projects", "versions", "log"], "readwrite");
    const write = async (base: Project, mine: Project): Promise<[Project, Project]> => {
      const theirs = (await work.objectStore("projects").get(base.id)) ?? base;
      const [merged, isClash] = merge(base, mine, theirs);
      const version = { project: theirs, before: "a change in another tab", at: Date.now() };
      if (isClash) await work.objectStore("versions").add(version);
      await work.objectStore("projects").put(merged);
      return [mine, merged];
    };
    const [written] = await Promise.all([
      Promise.all([...unsaved.projects].map(([id, base]) => write(base, this.projects.get(id) ?? base))),
      Promise.all([...versions].map((version) => work.objectStore("versions").add(version))),
      Promise.all(log.map(([key, logged]) => work.objectStore("log").put(logged, key))),
      work.done,
    ]);
    unsaved.versions = unsaved.versions.filter((version) => !versions.has(version));
    unsaved.log.splice(0, log.length);
    for (const [mine, merged] of written) {
      const now = this.projects.get(mine.id);
      if (!now) continue;
      const [latest, isClash] = merge(mine, now, merged);
      this.projects.set(mine.id, latest);
      if (isClash) unsaved.versions.push({ project: merged, before: "a change in another tab", at: Date.now() });
      if (now === mine) unsaved.projects.delete(mine.id);
      else unsaved.projects.set(mine.id, merged);
      this.tabs.postMessage(mine.id);
    }
  }

  /** Gives the fault, unless no project has the file any more. */
  private async saveFile(store: IDBPDatabase<Schema>, hash: string): Promise<string | undefined> {
    const users = [...this.projects.values()].flatMap(({ id, files }) =>
      [...files].filter(([, file]) => file.hash === hash).map(([path]) => ({ id, path })),
    );
    if (!this.refused.has(hash)) {
      const stored = store.put("files", this.bytes.get(hash) ?? new Uint8Array(), hash);
      await stored.catch((error: unknown) => this.refused.set(hash, causeOf(error)));
    }
    if (users[0] && this.refused.has(hash)) return `${users[0].path} is not kept, as ${this.refused.get(hash)}`;
    this.unsaved.files.delete(hash);
    for (const { id } of users) this.tabs.postMessage(id);
    return undefined;
  }

  /** One that has changes here takes the other tab's as it is saved. */
  private async reread(id: string): Promise<void> {
    this.lacking = new Set();
    const project = await this.store?.get("projects", id);
    if (!this.store || this.unsaved.projects.has(id)) return;
    if (project) this.projects.set(id, project);
    else this.projects.delete(id);
    this.onChange?.();
  }
}

function all(walk: string): IDBKeyRange {
  return IDBKeyRange.bound([walk], [walk, []]);
}

function causeOf(error: unknown): string {
  const { name, message } = error as DOMException;
  return name === "QuotaExceededError" ? "the browser's storage is full" : `the browser says: ${message}`;
}
