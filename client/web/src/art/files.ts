import { type IDBPDatabase, openDB } from "idb";
import type { News } from "../types.js";

export type Bytes = Uint8Array<ArrayBuffer>;

/** The browser lets go of a file that no world has asked for in this long. */
const KEPT_MILLISECONDS = 60 * 24 * 3600 * 1000;

let opening: Promise<IDBPDatabase> | undefined;

/** Runs `work` on the browser's store. One that is full or forbidden only means more fetches. */
function stored<T>(work: (store: IDBPDatabase) => Promise<T>): Promise<T | undefined> {
  return (opening ??= open()).then(work).catch(() => undefined);
}

async function open(): Promise<IDBPDatabase> {
  const store = await openDB("hexfall art", 1, {
    upgrade(made) {
      made.createObjectStore("files");
      made.createObjectStore("uses").createIndex("at", "at");
    },
  });
  const stale = await store.getAllKeysFromIndex("uses", "at", IDBKeyRange.upperBound(Date.now() - KEPT_MILLISECONDS));
  await Promise.all(stale.flatMap((hash) => [store.delete("files", hash), store.delete("uses", hash)]));
  return store;
}

/** Files by their hashes: from the browser's store, or else from the session, which checks them. */
export class Files {
  /** How many bytes have come from the server. */
  fetched = 0;
  private readonly awaited = new Map<string, ((bytes?: Bytes) => void)[]>();

  constructor(private readonly fetch: (hash: string) => void) {}

  async get(hash: string): Promise<Bytes> {
    let bytes = await stored((store) => store.get("files", hash) as Promise<Bytes | undefined>);
    bytes ??= await new Promise<Bytes | undefined>((resolve) => {
      this.awaited.set(hash, [...(this.awaited.get(hash) ?? []), resolve]);
      this.fetch(hash);
    });
    if (!bytes) throw new Error("the server does not have it");
    void stored((store) => store.put("uses", { at: Date.now() }, hash));
    return bytes;
  }

  hear({ hash, bytes }: News & { kind: "file" }): void {
    this.fetched += bytes?.length ?? 0;
    if (bytes) void stored((store) => store.put("files", bytes, hash));
    for (const resolve of this.awaited.get(hash) ?? []) resolve(bytes);
    this.awaited.delete(hash);
  }
}

/** The decoded files of one kind that a world names. */
export class Shelf<T> {
  private readonly wanted = new Map<string, { value?: T; isOver: boolean }>();

  constructor(
    private readonly files: Files,
    private readonly decode: (bytes: Bytes) => Promise<T>,
    private readonly onChange: () => void,
  ) {}

  /** Whether each is here or has failed. */
  get isSettled(): boolean {
    return [...this.wanted.values()].every(({ isOver }) => isOver);
  }

  get(hash: string | undefined): T | undefined {
    return this.wanted.get(hash ?? "")?.value;
  }

  /** Keeps these and no others. Any that has failed is tried again. */
  want(hashes: Iterable<string>): void {
    const all = new Set(hashes);
    for (const [hash, { value, isOver }] of this.wanted)
      if (!all.has(hash) || (isOver && !value)) this.wanted.delete(hash);
    for (const hash of all) if (!this.wanted.has(hash)) void this.load(hash);
  }

  private async load(hash: string): Promise<void> {
    const entry: { value?: T; isOver: boolean } = { isOver: false };
    this.wanted.set(hash, entry);
    try {
      entry.value = await this.decode(await this.files.get(hash));
    } catch (cause) {
      console.warn(`Hexfall does without the file ${hash}: ${(cause as Error).message}`);
    }
    entry.isOver = true;
    this.onChange();
  }
}

/** Gives each of `keys` a place in a list. One that had a place in `old` keeps it, since meshes name it by that. */
export function renumber(old: (string | undefined)[], keys: string[]): (string | undefined)[] {
  const wanted = new Set(keys);
  const places = old.map((key) => (key !== undefined && wanted.delete(key) ? key : undefined));
  const rest = [...wanted];
  return [...places.map((key) => key ?? rest.pop()), ...rest];
}
