import { BoxGeometry, InstancedBufferAttribute, InstancedMesh, MeshLambertMaterial } from "three";

/** Where a box's matrix, its colour and its own light lie among its numbers. */
const [COLOR, GLOW, STRIDE] = [16, 19, 22];

/** The boxes of all entities, in one draw call. */
export class Boxes {
  readonly mesh = new InstancedMesh(new BoxGeometry(), new MeshLambertMaterial(), 0);
  private colors = new InstancedBufferAttribute(new Float32Array(), 3);
  private glows = new InstancedBufferAttribute(new Float32Array(), 3);

  constructor() {
    const { mesh } = this;
    mesh.name = "entities";
    mesh.castShadow = mesh.receiveShadow = true;
    mesh.frustumCulled = mesh.visible = false;
    mesh.material.onBeforeCompile = (shader): void => {
      const declared = "attribute vec3 glow;\nvarying vec3 vGlow;\nvoid main() {\nvGlow = glow;";
      shader.vertexShader = shader.vertexShader.replace("void main() {", declared);
      shader.fragmentShader = `varying vec3 vGlow;\n${shader.fragmentShader}`.replace("= emissive;", "= vGlow;");
    };
  }

  show(numbers: Float32Array): void {
    const { mesh } = this;
    const count = (mesh.count = numbers.length / STRIDE);
    mesh.visible = count > 0;
    if (count > this.colors.count) this.makeRoom(2 * count);
    for (let box = 0, at = 0; box < count; box++, at += STRIDE) {
      mesh.instanceMatrix.set(numbers.subarray(at, at + COLOR), 16 * box);
      this.colors.set(numbers.subarray(at + COLOR, at + GLOW), 3 * box);
      this.glows.set(numbers.subarray(at + GLOW, at + STRIDE), 3 * box);
    }
    for (const attribute of [mesh.instanceMatrix, this.colors, this.glows]) attribute.needsUpdate = mesh.visible;
  }

  dispose(): void {
    for (const part of [this.mesh, this.mesh.geometry, this.mesh.material]) part.dispose();
  }

  private makeRoom(count: number): void {
    const { mesh } = this;
    const attribute = (size: number): InstancedBufferAttribute =>
      new InstancedBufferAttribute(new Float32Array(size * count), size);
    // That frees the old buffers, and the renderer makes new ones when it next draws.
    mesh.dispose();
    mesh.geometry.dispose();
    mesh.instanceMatrix = attribute(16);
    mesh.instanceColor = this.colors = attribute(3);
    mesh.geometry.setAttribute("glow", (this.glows = attribute(3)));
  }
}
