import {
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Matrix4,
  Mesh,
  type ShaderMaterial,
  Uniform,
  Vector3,
} from "three";
import type { Materials } from "../render/materials.js";
import type { Rig } from "./rig.js";
import type { ModelSpec } from "./types.js";

/** The numbers of one copy: its place and yaw; its sunlight, block light, water and phase; a row of its poses, and the weight of that. */
export const STRIDE = 10;

/** A model as one kind of thing wears it, in any number of copies. */
export class Figurine extends Group {
  readonly triangles: number;
  /** No part of it at rest is further than this from its place. */
  readonly reach: number;
  private buffer = new InstancedInterleavedBuffer(new Float32Array(), STRIDE);
  private readonly meshes: Mesh<InstancedBufferGeometry, ShaderMaterial>[];

  /** One that `isInHand` is drawn over the land. */
  constructor(
    readonly rig: Rig,
    readonly spec: ModelSpec,
    materials: Materials,
    isInHand = false,
  ) {
    super();
    const [{ x, y, z }, [width, height]] = [rig.box.getSize(new Vector3()), spec.room];
    const scale = spec.scale ?? Math.max(x, y, z) * Math.min(width / Math.max(x, z), height / y);
    const fit = new Matrix4().makeRotationY(-spec.turn).scale(new Vector3().setScalar(scale));
    if (spec.scale !== undefined) fit.multiply(rig.toUnit.clone().invert());
    this.reach = new Vector3().setFromMatrixPosition(fit).length() + 1.3 * fit.getMaxScaleOnAxis();
    const { first = 0, rows = 0, seconds = 1 } = rig.clips[spec.idle ?? -1] ?? {};
    const shared = { poses: new Uniform(rig.poses), fit: new Uniform(fit), idle: new Uniform([first, rows, seconds]) };
    this.meshes = rig.parts.map(({ geometry: source, map, cutoff }) => {
      const geometry = new InstancedBufferGeometry().copy(source as InstancedBufferGeometry);
      const uniforms = { ...shared, picture: new Uniform(map), cutoff: new Uniform(cutoff) };
      const [material, customDepthMaterial] = materials.model(uniforms, isInHand);
      const options = {
        frustumCulled: false,
        castShadow: !isInHand,
        receiveShadow: true,
        renderOrder: isInHand ? 20 : 0,
      };
      // Only a shader knows where the copies are, so a ray meets none.
      return Object.assign(new Mesh(geometry, material), options, { customDepthMaterial, raycast: () => undefined });
    });
    this.triangles = rig.parts.reduce((sum, { geometry }) => sum + (geometry.index?.count ?? 0) / 3, 0);
    this.add(...this.meshes).show([]);
  }

  show(batches: ArrayLike<number>[]): void {
    const length = batches.reduce((sum, { length }) => sum + length, 0);
    if (length > this.buffer.array.length) this.makeRoom(2 * length);
    batches.reduce((at, batch) => (this.buffer.set(batch, at), at + batch.length), 0);
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, length);
    this.buffer.needsUpdate = this.visible = length > 0;
    for (const { geometry } of this.meshes) geometry.instanceCount = length / STRIDE;
  }

  /** A texture that it shares with another is sent to the GPU again when that is next drawn. */
  override dispose(): void {
    this.removeFromParent();
    for (const mesh of this.meshes)
      for (const part of [mesh.geometry, mesh.material, mesh.customDepthMaterial]) part?.dispose();
    for (const texture of [this.rig.poses, ...this.rig.parts.map(({ map }) => map)]) texture?.dispose();
  }

  private makeRoom(length: number): void {
    this.buffer = new InstancedInterleavedBuffer(new Float32Array(length), STRIDE).setUsage(DynamicDrawUsage);
    for (const { geometry } of this.meshes) {
      geometry.dispose();
      for (const [place, name] of ["first", "second", "third"].entries())
        geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, place < 2 ? 4 : 2, 4 * place));
    }
  }
}
