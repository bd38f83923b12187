import { CylinderGeometry } from "three";

/** A voxel's height, and the distance from its middle to a corner. */
export const EDGE = 1 / Math.sqrt(3);

/** A voxel's shape, from the middle of its floor. */
export function prism(scale: number): CylinderGeometry {
  return new CylinderGeometry(EDGE * scale, EDGE * scale, EDGE * scale, 6).translate(0, EDGE / 2, 0);
}
