import type { Command, Voxel } from "hexfall";

/** One world of an author's. It is never changed in place. */
export interface Project {
  id: string;
  name: string;
  text: string;
  /** Text, as it may be too large for a number. */
  seed: string;
  width: number;
  height: number;
  /** By path. */
  files: Map<string, StoredFile>;
  /** What its logged commands are stored under. */
  walk: string;
  changedAt: number;
}

export interface StoredFile {
  hash: string;
  size: number;
}

/** Where a walk was left. It is in local storage, which can still be written as a page closes. */
export interface Stand {
  feet?: Voxel;
  yaw?: number;
  /** In microseconds on the sandbox's clock. */
  now: number;
}

/** Something that the player did to the world, from which it can be done again. */
export interface LoggedCommand {
  now: number;
  feet: Voxel;
  command: Command;
  isFree?: boolean;
}

/** A project as it was before something happened to it. */
export interface Version {
  project: Project;
  /** It follows the word "before". */
  before: string;
  at: number;
}

export function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

/** Lays what has changed from `base` to `mine` over `theirs`, and says whether that undoes any work of theirs. */
export function merge(base: Project, mine: Project, theirs: Project): [Project, boolean] {
  let isClash = false;
  const pick = <T>(read: (project: Project) => T, same: (a: T, b: T) => boolean = Object.is): T => {
    const [was, own, other] = [read(base), read(mine), read(theirs)];
    if (same(was, own)) return other;
    isClash ||= !same(was, other) && !same(own, other);
    return own;
  };
  const files = new Map<string, StoredFile>();
  for (const path of new Set([...theirs.files.keys(), ...mine.files.keys()])) {
    const file = pick(
      (project) => project.files.get(path),
      (a, b) => a?.hash === b?.hash,
    );
    if (file) files.set(path, file);
  }
  const keys = ["name", "text", "seed", "width", "height", "walk"] as const;
  const rest = Object.fromEntries(keys.map((key) => [key, pick((project) => project[key])]));
  return [{ ...mine, ...rest, files }, isClash];
}
