import type { Triple, WorldMap } from "../types.js";

/** Rows and chunks are the session's bytes. Without them, the thing is gone. */
export type Order =
  | { kind: "load"; module: WebAssembly.Module }
  | { kind: "begin"; row?: Uint8Array }
  | { kind: "revise"; row: Uint8Array }
  | { kind: "dress"; dress: Dress }
  | { kind: "centre"; id: number; isUnderground: boolean }
  | { kind: "chunk"; id: number; bytes?: Uint8Array; isShown: boolean }
  | { kind: "tile"; topic: number; row?: Uint8Array };

/** The buffers of meshes that are no longer shown, to be filled again. They are no order, and get no answer. */
export interface Spares {
  kind: "spares";
  buffers: ArrayBuffer[];
}

/** A `hexfall_mesh::Dress`. */
export type Dress = [
  tiles: Map<number, number[]>,
  sheer: number[],
  blockModels: Map<number, number>,
  resourceModels: Map<number, number>,
];

/** Indexed triangles in one buffer. `details` has five words for each vertex, which `shaders/vertex.ts` unpacks. */
export interface Packed {
  positions: Float32Array;
  details: Uint32Array;
  indices: Uint16Array | Uint32Array;
  /** If it is opaque, the facing of each run of its indices, and where that ends. */
  runs: [facing: number, end: number][];
  bounds: [Triple, Triple];
}

export const SURFACES = ["opaque", "cutout", "meadow", "water", "glass"] as const;

/** A `hexfall_mesh::Slab`. The bridge's `packing.rs` says what the numbers of `models` are. */
export type Slab = {
  chunk: number;
  level: number;
  changed: number[];
  lamps: [position: Triple, color: Triple][];
  models: Float32Array;
} & Partial<Record<(typeof SURFACES)[number], Packed>>;

/** Far land, named by its topic. */
export interface Tile {
  topic: number;
  sheet?: Packed;
}

/** A chunk from above: red, green, blue and height for each cell, or nothing if it is gone. */
export interface Tops {
  x: number;
  z: number;
  texels: Uint8Array;
}

/** What is shown in one frame, so that no gap opens between its parts. */
export interface Batch {
  /** How many orders it follows. */
  orders: number;
  isDone: boolean;
  /** Chunks that are now left to the far land. */
  dropped: number[];
  slabs: Slab[];
  tiles: Tile[];
  tops: Tops[];
  map?: WorldMap;
  hasSea: boolean;
  /** The time that its slabs took. */
  milliseconds: number;
  error?: string;
}
