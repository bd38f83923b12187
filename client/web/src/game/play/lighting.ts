import { type Place, voxelAt, type World } from "../../core.js";
import { Color, type MeshLambertMaterial } from "three";

const LAMPLIGHT = new Color(1.6, 0.8, 0.25);

/** A material, and its colour in full daylight. */
export interface Paint {
  material: MeshLambertMaterial;
  color: Color;
}

/** Gives `paints` the voxel light of a place, so that a torch lights them and a cave hides them. */
export function illuminate(paints: Paint[], world: World, place: Place): void {
  const { sunlight = 15, blockLight = 0 } = world.lightAt(voxelAt(place)) ?? {};
  for (const { material, color } of paints) {
    material.color.copy(color).multiplyScalar((sunlight / 15) ** 2);
    material.emissive.copy(LAMPLIGHT).multiplyScalar((blockLight / 15) ** 4 * (1 - (0.6 * sunlight) / 15));
    material.emissive.addScalar(0.02).multiply(color);
  }
}
