import { type Aim, floorOf, type Hit, type Place, type World } from "../../core.js";
import {
  BoxGeometry,
  CanvasTexture,
  Color,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  RepeatWrapping,
  Vector3,
} from "three";
import { element } from "../dom.js";
import { illuminate } from "./lighting.js";
import { EDGE, prism } from "./prism.js";

const MOST_CHIPS = 64;
/** How long a chip lasts, and how often work makes one, in seconds. */
const [CHIP_SECONDS, CHIP_INTERVAL] = [0.6, 0.13];
/** In cells a second, each second. */
const GRAVITY = 14;
const CRACK_PIXELS = 128;

interface Chip {
  place: Vector3;
  velocity: Vector3;
  age: number;
}

/** The cracks that spread over a block as it is worked on, and the chips that fly from it. */
export class Breaking {
  readonly group = new Group();
  private readonly cracks = new Mesh(
    prism(1.006),
    new MeshBasicMaterial({ color: 0, alphaMap: drawCracks(), alphaTest: 1, transparent: true, depthWrite: false }),
  );
  private readonly debris = new InstancedMesh(new BoxGeometry(), new MeshLambertMaterial(), MOST_CHIPS);
  private readonly color = new Color();
  private chips: Chip[] = [];
  private sinceChip = 0;
  private sinceBlow = 0;
  /** What was last struck, until it has gone. */
  private struck?: Hit;

  constructor(private readonly world: World) {
    // Each of the six sides has the whole picture.
    const { uv } = this.cracks.geometry.attributes;
    for (let corner = 0; corner < 14; corner++) uv?.setX(corner, corner % 7);
    this.debris.frustumCulled = false;
    this.group.add(this.cracks, this.debris);
  }

  /** Hears that the player has begun to dig or harvest what they aim at. */
  strike({ hit, canDig, node }: Aim): void {
    if (!canDig && node?.item === undefined) return;
    this.struck = hit;
    this.throwChips(hit, 3);
  }

  show(progress: number | undefined, seconds: number): void {
    const { cracks, debris, struck, world } = this;
    cracks.visible = struck !== undefined && progress !== undefined;
    if (struck && progress !== undefined) {
      cracks.position.copy(floorOf(struck.voxel));
      cracks.material.alphaTest = 0.95 - 0.7 * progress;
      if ((this.sinceChip += seconds) > CHIP_INTERVAL) this.throwChips(struck, 1);
      if ((this.sinceBlow += seconds) > 2 * CHIP_INTERVAL) {
        this.sinceBlow = 0;
        world.sound.play(`step_${world.session?.materialOf(struck.block)}`, cracks.position, 1.5);
      }
    }
    if (struck && world.blockAt(struck.voxel) !== struck.block) {
      this.throwChips(struck, 16);
      this.struck = undefined;
    }

    this.chips = this.chips.filter((chip) => (chip.age += seconds) < CHIP_SECONDS).slice(-MOST_CHIPS);
    const matrix = new Matrix4();
    this.chips.forEach(({ place, velocity, age }, number) => {
      velocity.y -= GRAVITY * seconds;
      place.addScaledVector(velocity, seconds);
      const size = 0.075 * (1 - (age / CHIP_SECONDS) ** 2);
      debris.setMatrixAt(
        number,
        matrix
          .makeRotationY(number + 9 * age)
          .scale(new Vector3(size, size, size))
          .setPosition(place),
      );
    });
    debris.count = this.chips.length;
    debris.instanceMatrix.needsUpdate = debris.visible = debris.count > 0;
  }

  dispose(): void {
    const { cracks, debris } = this;
    for (const part of [
      cracks.geometry,
      cracks.material,
      cracks.material.alphaMap,
      debris,
      debris.geometry,
      debris.material,
    ])
      part?.dispose();
  }

  private throwChips({ voxel, before, block }: Hit, count: number): void {
    const middle = (at: Place): Vector3 => new Vector3(0, EDGE / 2, 0).add(at);
    const [inside, outside] = [middle(floorOf(voxel)), middle(floorOf(before))];
    this.color.setHex(this.world.params?.blockDefinitions.find(({ name }) => name === block)?.color ?? 0);
    illuminate([{ material: this.debris.material, color: this.color }], this.world, outside);
    this.sinceChip = 0;
    for (let made = 0; made < count; made++) {
      const way = new Vector3().randomDirection();
      const place = inside
        .clone()
        .lerp(outside, count > 3 ? 0.1 : 0.5)
        .addScaledVector(way, 0.25);
      this.chips.push({ place, velocity: way.multiplyScalar(1.4).setY(1.5 + Math.random() * 2), age: 0 });
    }
  }
}

/** Cracks that branch out from the middle. The later a part appears, the darker it is. */
function drawCracks(): CanvasTexture {
  const canvas = element("canvas", { width: CRACK_PIXELS, height: CRACK_PIXELS });
  const context = canvas.getContext("2d");
  const grow = (x: number, y: number, angle: number, strength: number): void => {
    if (!context || strength < 70) return;
    const [toX, toY] = [x + 9 * Math.cos(angle), y + 9 * Math.sin(angle)];
    const bend = Math.sin(toX * 12.9 + toY * 7.3);
    grow(toX, toY, angle + 0.7 * bend, strength - 24);
    if (Math.abs(bend) > 0.85) grow(toX, toY, angle - bend, strength - 50);
    Object.assign(context, { strokeStyle: `rgb(0 ${strength} 0)`, lineWidth: 1.5 + strength / 120 });
    context.stroke(new Path2D(`M${x} ${y} ${toX} ${toY}`));
  };
  context?.fillRect(0, 0, CRACK_PIXELS, CRACK_PIXELS);
  for (let arm = 0; arm < 5; arm++) grow(CRACK_PIXELS / 2, CRACK_PIXELS / 2, arm * 1.3, 255);
  return Object.assign(new CanvasTexture(canvas), { wrapS: RepeatWrapping });
}
