import { floorOf, type Voxel } from "hexfall";
import { BufferGeometry, DoubleSide, Float32BufferAttribute, Mesh, MeshBasicMaterial } from "three";
import { EDGE } from "./prism";

const SECONDS = 5;
const HEIGHT = 0.9;
/** Axial steps to the six neighbours, counterclockwise from east. */
const SIDES = [
  [1, 0],
  [1, -1],
  [0, -1],
  [-1, 0],
  [-1, 1],
  [0, 1],
] as const;

/** A glow along the edge of a zone or a perimeter, for a while after it has refused something. */
export class Fence {
  readonly mesh = new Mesh(
    new BufferGeometry(),
    new MeshBasicMaterial({
      color: 0xff9d4a,
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
    }),
  );
  private left = 0;

  constructor() {
    this.mesh.name = "fence";
  }

  /** `ground` has a voxel for each cell inside it. */
  raise(ground: Voxel[]): void {
    if (ground.length === 0) return;
    const inside = new Set(ground.map(({ x, z }) => `${x} ${z}`));
    const [places, colors]: [number[], number[]] = [[], []];
    for (const voxel of ground) {
      const { x, y, z } = floorOf(voxel);
      SIDES.forEach(([east, south], side) => {
        if (inside.has(`${voxel.x + east} ${voxel.z + south}`)) return;
        for (const [end, up] of [
          [-1, 0],
          [1, 0],
          [1, 1],
          [-1, 0],
          [1, 1],
          [-1, 1],
        ] as const) {
          const angle = ((2 * side + end) * Math.PI) / 6;
          places.push(x + 0.98 * EDGE * Math.cos(angle), y + up * HEIGHT, z - 0.98 * EDGE * Math.sin(angle));
          colors.push(1, 1, 1, 1 - up);
        }
      });
    }
    this.mesh.geometry.dispose();
    this.mesh.geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(places, 3))
      .setAttribute("color", new Float32BufferAttribute(colors, 4));
    this.left = SECONDS;
  }

  show(seconds: number): void {
    this.left -= Math.min(seconds, 0.5);
    this.mesh.visible = this.left > 0;
    this.mesh.material.opacity = 0.8 * Math.min(this.left, 1);
  }

  dispose(): void {
    for (const part of [this.mesh.geometry, this.mesh.material]) part.dispose();
  }
}
