import { BufferGeometry, Color, DoubleSide, Float32BufferAttribute, Mesh, MeshBasicMaterial } from "three";
import { floorOf, type Post } from "../../core.js";
import { EDGE } from "./prism.js";

const HEIGHT = 0.9;
/** The corners of one side's two triangles: which end of it, and whether at the top. */
const CORNERS = [
  [-1, 0],
  [1, 0],
  [1, 1],
  [-1, 0],
  [1, 1],
  [-1, 1],
] as const;

/** A glow along the edges of regions. */
export class Fence {
  readonly mesh = new Mesh(
    new BufferGeometry(),
    new MeshBasicMaterial({
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
    }),
  );
  private left = 0;

  constructor(name: string) {
    this.mesh.name = name;
  }

  /** It fades after so many `seconds`. */
  raise(posts: Post[], seconds: number): void {
    const [places, colors]: [number[], number[]] = [[], []];
    for (const { at, sides, color } of posts) {
      const [{ x, y, z }, { r, g, b }] = [floorOf(at), new Color(color)];
      for (let side = 0; side < 6; side++) {
        for (const [end, up] of (sides >> side) & 1 ? CORNERS : []) {
          const angle = ((2 * side + end) * Math.PI) / 6;
          places.push(x + 0.98 * EDGE * Math.cos(angle), y + up * HEIGHT, z - 0.98 * EDGE * Math.sin(angle));
          colors.push(r, g, b, 1 - up);
        }
      }
    }
    this.mesh.geometry.dispose();
    this.mesh.geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(places, 3))
      .setAttribute("color", new Float32BufferAttribute(colors, 4));
    this.left = posts.length > 0 ? seconds : 0;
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
