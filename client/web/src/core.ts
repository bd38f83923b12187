export * from "./voxels.js";
export type { Art, Icon } from "./art/art.js";
export type { Sound } from "./sound/sound.js";
export type { Shading } from "./render/materials.js";
export { World } from "./world.js";
