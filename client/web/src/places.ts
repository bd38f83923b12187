import type { Place, Voxel } from "./types.js";
import * as wasm from "./wasm/hexfall.js";

/** The voxel that holds a place. */
export function voxelAt({ x, y, z }: Place): Voxel {
  return wasm.voxelAt(x, y, z) as Voxel;
}

/** The middle of a voxel's floor. */
export function floorOf(voxel: Voxel): Place {
  const [x = 0, y = 0, z = 0] = wasm.floorOf(voxel);
  return { x, y, z };
}
