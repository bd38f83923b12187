import { type Aim, type Block, floorOf } from "../../core.js";
import { EdgesGeometry, Group, LineBasicMaterial, LineSegments, Mesh, MeshBasicMaterial } from "three";
import { prism } from "./prism.js";

/** The outline of the target, and a ghost of the block that would be placed against it. */
export class Cursor {
  readonly group = new Group();
  private readonly outline = new LineSegments(
    new EdgesGeometry(prism(1.012)),
    new LineBasicMaterial({ transparent: true, opacity: 0.8 }),
  );
  private readonly ghost = new Mesh(
    prism(1),
    new MeshBasicMaterial({ transparent: true, opacity: 0.28, depthWrite: false }),
  );

  constructor() {
    this.group.add(this.outline, this.ghost);
  }

  show(aim: Aim | undefined, block: Block | undefined): void {
    this.outline.visible = aim?.isInReach === true && aim.entity === undefined;
    // A ghost in front of a resource, or of something to use, would only hide it.
    this.ghost.visible =
      block !== undefined && aim?.canPlace === true && aim.node?.item === undefined && aim.verb === undefined;
    if (!aim) return;
    this.outline.position.copy(floorOf(aim.hit.voxel));
    this.ghost.position.copy(floorOf(aim.hit.before));
    this.ghost.material.color.setHex(block?.color ?? 0);
    const width = block?.solid === false ? 0.25 : 0.98;
    this.ghost.scale.set(width, 0.98, width);
  }

  dispose(): void {
    for (const part of [this.outline, this.ghost]) [part.geometry, part.material].forEach((held) => held.dispose());
  }
}
