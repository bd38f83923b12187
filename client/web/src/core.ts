export * from "./voxels.js";
export type { Shading } from "./render/materials.js";
export { World } from "./world.js";
