import { type Thing, voxelAt, type Walker, type World } from "../../core.js";
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  DoubleSide,
  Group,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  type PerspectiveCamera,
  PlaneGeometry,
  SRGBColorSpace,
  Texture,
} from "three";
import { colorsOf } from "./figures.js";
import { illuminate, type Paint } from "./lighting.js";
import { prism } from "./prism.js";

const SWING_SECONDS = 0.26;
const FLAME = 0xffc45e;

/** The player's own arm, with what is in hand. It is drawn over the land, so that no wall cuts it. */
export class Arm {
  readonly group = new Group();
  private readonly shoulder = new Group();
  private readonly paints: Paint[] = [];
  private readonly block: Mesh<BufferGeometry, MeshLambertMaterial>;
  private readonly stalk: Mesh;
  /** A thing that has a picture of its own and no model is held as that. */
  private readonly card: Mesh<BufferGeometry, MeshLambertMaterial>;
  private readonly blockColor = new Color();
  /** How far through a swing it is, from 0 to 1, and how far the player has walked. */
  private swung = 1;
  private walked = 0;

  constructor(identity: string) {
    const { shirt, skin } = colorsOf(identity);
    this.stalk = this.part(new BoxGeometry(0.022, 0.2, 0.022).translate(0, 0.1, -0.43), new Color(0x5a3d22));
    this.block = this.part(prism(0.17).translate(0, -0.29, 0), this.blockColor);
    this.card = this.part(new PlaneGeometry(0.24, -0.24).rotateX(-0.38).translate(-0.03, 0.11, -0.46), new Color());
    this.card.material.side = DoubleSide;
    this.part(new BoxGeometry(0.075, 0.075, 0.12).translate(0, 0, -0.4), skin);
    this.part(new BoxGeometry(0.09, 0.09, 0.4).translate(0, 0, -0.15), shirt);
    this.group.add(this.shoulder);
  }

  swing(): void {
    if (this.swung === 1) this.swung = 0;
  }

  show(camera: PerspectiveCamera, world: World, walker: Walker, held: Thing | undefined, seconds: number): void {
    const { group, shoulder, block } = this;
    if (walker.progress !== undefined) this.swing();
    this.swung = Math.min(this.swung + seconds / SWING_SECONDS, 1);
    this.walked += Math.hypot(camera.position.x - group.position.x, camera.position.z - group.position.z) * 3.2;
    group.position.copy(camera.position);
    group.quaternion.copy(camera.quaternion);

    // It keeps to the corner of a view of any shape.
    const tall = Math.tan(MathUtils.degToRad(camera.fov / 2));
    const [stroke, bob] = [Math.sin(this.swung * Math.PI), Math.abs(Math.sin(this.walked / 2)) * 0.012];
    shoulder.position.set(Math.min(0.42 * tall * camera.aspect, 0.45), -0.62 * tall - 0.02 - bob, -0.2 - 0.1 * stroke);
    shoulder.rotation.set(0.38 - 0.3 * Math.sin(this.swung * 2 * Math.PI), 0.15 + 0.4 * stroke, 0);

    const [isSmall, isItem] = [held !== undefined && held.block?.solid !== true, !held?.block];
    const hasArt = this.showArt(world, held?.name, camera);
    [block.visible, this.stalk.visible] = [held !== undefined && !hasArt, isSmall && !hasArt];
    block.scale.setScalar(isSmall ? 0.3 : 1).y *= isItem ? 5 : 1;
    block.position.set(0, isSmall ? 0.21 + 0.04 * Number(isItem) : 0.07, isSmall ? -0.43 : -0.47);
    this.blockColor.setHex(held?.color ?? FLAME);
    illuminate(this.paints, world, camera.position);
    if (held?.block?.light) block.material.emissive.copy(this.blockColor);
  }

  dispose(): void {
    this.card.material.map?.dispose();
    for (const { geometry } of this.shoulder.children as Partial<Mesh>[]) geometry?.dispose();
    for (const { material } of this.paints) material.dispose();
  }

  /** Says whether the thing has a model or a picture to show. */
  private showArt(world: World, name: string | undefined, camera: PerspectiveCamera): boolean {
    const model = world.art.inHand(name);
    const icon = model || name === undefined ? undefined : world.art.icon(name);
    if (model) {
      const { sunlight = 15, blockLight = 0 } = world.lightAt(voxelAt(camera.position)) ?? {};
      model.show([[0, 0, 0, -0.7, sunlight / 15, blockLight / 15, 0, 0, 0, 0]]);
      model.position.set(0, -0.02, -0.45);
      model.rotation.x = -0.5;
      model.scale.setScalar(0.75);
      if (!model.parent) this.shoulder.add(model);
    }
    const { material } = this.card;
    if ((this.card.visible = icon?.isOwn === true) && material.map?.image !== icon?.picture) {
      material.map?.dispose();
      const map = Object.assign(new Texture(icon?.picture), { colorSpace: SRGBColorSpace, needsUpdate: true });
      Object.assign(material, { map, emissiveMap: map, needsUpdate: true });
    }
    return model !== undefined || this.card.visible;
  }

  /** Each part is drawn over those before it. */
  private part(geometry: BufferGeometry, color: Color): Mesh<BufferGeometry, MeshLambertMaterial> {
    const material = new MeshLambertMaterial({ depthTest: false, transparent: true, flatShading: true });
    const mesh = new Mesh(geometry, material);
    mesh.renderOrder = 10 + this.paints.push({ material, color });
    this.shoulder.add(mesh);
    return mesh;
  }
}
