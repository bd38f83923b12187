import {
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
  PlaneGeometry,
} from "three";

/** Many quads in one draw call. Each is eight numbers, which its shader gets as `first` and `second`. */
export class Quads extends Mesh<InstancedBufferGeometry> {
  readonly numbers: Float32Array;
  private readonly buffer: InstancedInterleavedBuffer;

  constructor(material: Material, capacity: number, renderOrder: number) {
    super(new InstancedBufferGeometry(), material);
    const plane = new PlaneGeometry(2, 2);
    this.numbers = new Float32Array(8 * capacity);
    this.buffer = new InstancedInterleavedBuffer(this.numbers, 8).setUsage(DynamicDrawUsage);
    this.geometry
      .setIndex(plane.index)
      .setAttribute("position", plane.getAttribute("position"))
      .setAttribute("first", new InterleavedBufferAttribute(this.buffer, 4, 0))
      .setAttribute("second", new InterleavedBufferAttribute(this.buffer, 4, 4));
    this.frustumCulled = false;
    this.renderOrder = renderOrder;
    this.draw(0);
  }

  /** Shows the first `count`, as they now stand in `numbers`. */
  draw(count: number): void {
    this.geometry.instanceCount = count;
    this.visible = count > 0;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, 8 * count);
    this.buffer.needsUpdate = true;
  }

  /** Only a shader knows where they are, so a ray meets none. */
  override raycast(): void {}
}
