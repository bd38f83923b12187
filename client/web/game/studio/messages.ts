import type { Command, Incoming, Outgoing, Place, Voxel } from "hexfall";

/** What a world is made from. The seed is text, as it may be too large for a number. */
export interface Draft {
  text: string;
  /** The files that the text may name, in Base64. */
  files: Record<string, string>;
  seed: string;
  width: number;
  height: number;
}

export interface Mistake {
  line?: number;
  message: string;
}

export interface WorldMap {
  width: number;
  height: number;
  rgba: Uint8Array<ArrayBuffer>;
  /** How far the world goes east and south. */
  extent: [number, number];
  start: [number, number, number];
  /** The name of each place, and its pixel. */
  places: [string, [number, number]][];
}

/** What the map's worker says of a draft. */
export type Survey =
  { kind: "mistake"; mistake: Mistake } | { kind: "progress"; share: number } | { kind: "map"; map: WorldMap };

/** Something that the player did to the world, from which it can be done again. */
export interface Deed {
  /** In microseconds on the sandbox's clock. */
  now: number;
  feet: Voxel;
  command: Command;
}

/** All that is needed to take up a walk where it was left. */
export interface Walk {
  deeds: Deed[];
  now: number;
  feet?: Voxel;
  yaw?: number;
}

export type ToSandbox =
  { kind: "open"; module: WebAssembly.Module; draft: Draft; walk: Walk; landing?: Place } | Outgoing;

export interface FromSandbox {
  now: number;
  incoming: Incoming[];
  deed?: Deed;
  error?: string;
}
