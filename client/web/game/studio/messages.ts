// What the page trades with its wasm and its workers.

import type { Incoming, Outgoing, Place } from "hexfall";
import type { LoggedCommand, Stand } from "./project";

/** What a world is made from. */
export interface Draft {
  text: string;
  files: Map<string, Uint8Array>;
  seed: string;
  width: number;
  height: number;
}

/** Shares of the world's width and height. */
export type Spot = [number, number];
/** West, north, east and south. */
export type Edges = [number, number, number, number];

export type Entry = "Start" | { Place: string } | { Road: [string, string] };

export type Edit =
  | { Place: { name: string; at: Spot; structure?: string } }
  | { Start: { at: Spot; is_near: boolean } }
  | { Road: [string, string] }
  | { HeightMap: string };

export interface Mistake {
  line?: number;
  message: string;
  entry?: Entry;
}

export interface Features {
  /** How far the world goes east and south, in cells. */
  extent: [number, number];
  start: Spot;
  hasStartNear: boolean;
  places: [string, Spot][];
  settlements: [string, Spot][];
  roads: [string, string][];
  structures: string[];
}

/** A picture of a world, or of a part. Its edges are in cells. */
export interface Sheet {
  width: number;
  height: number;
  rgba: Uint8Array<ArrayBuffer>;
  edges: Edges;
}

export const NO_WORKER = "a part of the studio did not load; check the connection, and reload";

export const LAYERS = ["Terrain", "Biomes", "Elevation", "Water", "Resources", "Caves"];

/** What can be asked of a world whose map is drawn. */
export type Question = { kind: "part"; chunks: Edges; side: number } | { kind: "spot"; spot: Spot };

/** With no draft, it is the latest world in another layer. */
export type ToMap =
  { kind: "load"; module: WebAssembly.Module } | { kind: "survey"; draft?: Draft; layer: string } | Question;

export type FromMap =
  | { kind: "progress"; share: number }
  | { kind: "found"; mistakes: Mistake[]; features?: Features }
  | { kind: "map"; sheet: Sheet }
  | { kind: "part"; sheet: Sheet }
  | { kind: "spot"; words: string };

export type ToSandbox =
  | {
      kind: "open";
      module: WebAssembly.Module;
      draft: Draft;
      log: LoggedCommand[];
      stand?: Stand;
      landing?: Place;
      isFree: boolean;
    }
  | { kind: "keep"; name: string }
  | Outgoing;

export interface FromSandbox {
  now: number;
  incoming: Incoming[];
  logged?: LoggedCommand;
  /** How many blocks of the walk this world cannot hold. */
  missing?: number;
  /** The text with a new structure. */
  kept?: { text?: string; refusal?: string };
  error?: string;
}
