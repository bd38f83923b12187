import type { Meter, Other, Place, Walker, World } from "../../core.js";
import { BoxGeometry, type Camera, Color, Group, Mesh, MeshLambertMaterial, Vector3 } from "three";
import { bar, element, refresh } from "../dom.js";
import { illuminate, type Paint } from "./lighting.js";

const BOX = new BoxGeometry().translate(0, -0.5, 0);
const NAME_LIFT = 0.2;
const NAME_RANGE = 60;
/** Whether a name is hidden by the land is asked this often, in seconds. */
const SIGHT_INTERVAL = 0.25;

/** What the player with this identity looks like. */
export function colorsOf(id: string): Record<"shirt" | "trousers" | "skin", Color> {
  const hue = parseInt(id.slice(-4), 16) / 0x10000;
  return {
    shirt: new Color().setHSL(hue, 0.75, 0.3),
    trousers: new Color().setHSL(hue + 0.45, 0.3, 0.07),
    skin: new Color().setHSL(0.06, 0.5, 0.18 + ((hue * 37) % 1) * 0.35),
  };
}

/** A name and a bar over somebody's head. */
class Tag {
  readonly root = element("div", { className: "name" });
  private sight = { isClear: false, age: Infinity };

  show(
    feet: Place,
    height: number,
    [name, meter]: [string?, Meter?],
    world: World,
    camera: Camera,
    seconds: number,
  ): void {
    const head = new Vector3(0, height + NAME_LIFT, 0).add(feet);
    const direction = head.clone().sub(camera.position);
    if ((this.sight.age += seconds) > SIGHT_INTERVAL) {
      const [ray, range] = [{ origin: camera.position, direction }, direction.length()];
      this.sight = { isClear: range < NAME_RANGE && !world.pick(ray, range - 1), age: 0 };
    }
    const { x, y, z } = head.project(camera);
    const isSeen = this.sight.isClear && Math.abs(z) < 1;
    if (this.root.hidden === isSeen) this.root.hidden = !isSeen;
    refresh(this.root, [name, meter], () => [element("bdi", {}, name), ...(meter ? [bar(meter)] : [])]);
    this.root.style.transform = `translate(${(x + 1) * 50}cqw, ${(1 - y) * 50}cqh) translate(-50%, -100%)`;
  }
}

/** One other player: a figure in colours of their own, whose limbs swing as it walks. */
class Figure {
  readonly body = new Group();
  private readonly paints: Paint[] = [];
  private readonly limbs: Mesh[];
  private stride = 0;
  private swing = 0;
  private readonly held: { mesh: Mesh; color: Color; name?: string };

  constructor(id: string) {
    const [{ shirt, trousers, skin }, hair] = [colorsOf(id), new Color(0x2b1d14)];
    this.part(shirt, [0.36, 0.4, 0.2], [0, 0.84, 0]);
    this.part(skin, [0.26, 0.26, 0.26], [0, 1.11, 0]);
    this.part(hair, [0.28, 0.14, 0.28], [0, 1.15, 0.015]);
    this.limbs = [-1, 1].flatMap((side) => [
      this.part(trousers, [0.16, 0.45, 0.17], [side * 0.09, 0.45, 0]),
      this.part(shirt, [0.11, 0.4, 0.13], [side * -0.24, 0.83, 0]),
    ]);
    const color = new Color();
    this.held = { mesh: this.part(color, [1, 0.25, 2.6], [0, -0.8, -1.2]), color };
    this.held.mesh.name = "held";
    this.limbs[1]?.add(this.held.mesh);
  }

  move({ feet, yaw, held }: Other, world: World, walker: Walker, seconds: number): void {
    if (held !== undefined && held !== this.held.name) this.held.color.setHex(walker.describe(held).color);
    [this.held.name, this.held.mesh.visible] = [held, held !== undefined && !world.art.hasModel(held)];
    for (const { material } of this.paints.slice(0, -1)) material.visible = !world.art.hasModel();
    const moved = Math.min(Math.hypot(feet.x - this.body.position.x, feet.z - this.body.position.z), 1);
    this.stride += moved * 3.2;
    this.swing += (Math.min(moved / Math.max(seconds, 1e-3) / 3, 0.8) - this.swing) * Math.min(seconds * 10, 1);
    this.limbs.forEach((limb, n) => (limb.rotation.x = Math.sin(this.stride) * this.swing * (n < 2 ? 1 : -1)));
    this.body.position.copy(feet);
    this.body.rotation.y = -yaw;
    illuminate(this.paints, world, { ...feet, y: feet.y + 0.8 });
  }

  dispose(): void {
    this.body.removeFromParent();
    for (const { material } of this.paints) material.dispose();
  }

  /** A box that hangs from `top`. */
  private part(color: Color, size: number[], top: number[]): Mesh {
    const mesh = new Mesh(BOX, new MeshLambertMaterial());
    mesh.scale.fromArray(size);
    mesh.position.fromArray(top);
    mesh.castShadow = mesh.receiveShadow = true;
    this.paints.push({ material: mesh.material, color });
    this.body.add(mesh);
    return mesh;
  }
}

/** The other players, and the names and bars over them and over entities. */
export class Figures {
  readonly group = new Group();
  readonly labels = element("div");
  private readonly figures = new Map<string, Figure>();
  private readonly tags = new Map<string | number, Tag>();

  show(walker: Walker, world: World, camera: Camera, seconds: number): void {
    const { others } = walker;
    const labelled = world.entities.filter(({ ownName, meter }) => ownName ?? meter);
    const present = new Set([...others, ...labelled].map(({ id }) => id));
    for (const [id, tag] of this.tags) {
      if (present.has(id)) continue;
      tag.root.remove();
      this.figures.get(String(id))?.dispose();
      this.figures.delete(String(id));
      this.tags.delete(id);
    }
    for (const other of others) {
      const figure = this.figures.get(other.id) ?? this.add(other.id);
      figure.move(other, world, walker, seconds);
      this.tag(other.id).show(other.feet, other.height, [other.name], world, camera, seconds);
      // Newcomers all stand in one place, and nobody wants to see the inside of a head.
      figure.body.visible = figure.body.position.distanceTo(camera.position) > 1.15;
    }
    for (const { id, feet, height, ownName, meter } of labelled)
      this.tag(id).show(feet, height, [ownName, meter], world, camera, seconds);
  }

  dispose(): void {
    for (const figure of this.figures.values()) figure.dispose();
  }

  private add(id: string): Figure {
    const figure = new Figure(id);
    this.figures.set(id, figure);
    this.group.add(figure.body);
    return figure;
  }

  private tag(id: string | number): Tag {
    const tag = this.tags.get(id) ?? new Tag();
    if (!tag.root.parentNode) this.labels.append(tag.root);
    this.tags.set(id, tag);
    return tag;
  }
}
