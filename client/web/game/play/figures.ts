import { type Other, type World } from "hexfall";
import { BoxGeometry, type Camera, Color, Group, Mesh, MeshLambertMaterial, Vector3 } from "three";
import { element, say } from "../dom";
import { illuminate, type Paint } from "./lighting";

const BOX = new BoxGeometry().translate(0, -0.5, 0);
const NAME_HEIGHT = 1.35;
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

/** One other player: a figure in colours of their own, whose limbs swing as it walks. */
class Figure {
  readonly body = new Group();
  readonly label = element("bdi", { className: "name" });
  private readonly paints: Paint[] = [];
  private readonly limbs: Mesh[];
  private stride = 0;
  private swing = 0;
  private sight = { isClear: false, age: Infinity };

  constructor(id: string) {
    const [{ shirt, trousers, skin }, hair] = [colorsOf(id), new Color(0x2b1d14)];
    this.part(shirt, [0.36, 0.4, 0.2], [0, 0.84, 0]);
    this.part(skin, [0.26, 0.26, 0.26], [0, 1.11, 0]);
    this.part(hair, [0.28, 0.14, 0.28], [0, 1.15, 0.015]);
    this.limbs = [-1, 1].flatMap((side) => [
      this.part(trousers, [0.16, 0.45, 0.17], [side * 0.09, 0.45, 0]),
      this.part(shirt, [0.11, 0.4, 0.13], [side * -0.24, 0.83, 0]),
    ]);
  }

  move({ feet, yaw }: Other, world: World, seconds: number): void {
    const moved = Math.min(Math.hypot(feet.x - this.body.position.x, feet.z - this.body.position.z), 1);
    this.stride += moved * 3.2;
    this.swing += (Math.min(moved / Math.max(seconds, 1e-3) / 3, 0.8) - this.swing) * Math.min(seconds * 10, 1);
    this.limbs.forEach((limb, n) => (limb.rotation.x = Math.sin(this.stride) * this.swing * (n < 2 ? 1 : -1)));
    this.body.position.copy(feet);
    this.body.rotation.y = -yaw;
    illuminate(this.paints, world, { ...feet, y: feet.y + 0.8 });
  }

  name(name: string, world: World, camera: Camera, seconds: number): void {
    const head = new Vector3(0, NAME_HEIGHT, 0).add(this.body.position);
    const direction = head.clone().sub(camera.position);
    if ((this.sight.age += seconds) > SIGHT_INTERVAL) {
      const [ray, range] = [{ origin: camera.position, direction }, direction.length()];
      this.sight = { isClear: range < NAME_RANGE && !world.pick(ray, range - 1), age: 0 };
    }
    const { x, y, z } = head.project(camera);
    say(this.label, this.sight.isClear && Math.abs(z) < 1 ? name : "");
    this.label.style.transform = `translate(${(x + 1) * 50}vw, ${(1 - y) * 50}dvh) translate(-50%, -100%)`;
  }

  dispose(): void {
    this.body.removeFromParent();
    this.label.remove();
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

/** The other players, with their names over their heads. */
export class Figures {
  readonly group = new Group();
  readonly labels = element("div");
  private readonly figures = new Map<string, Figure>();

  show(others: Other[], world: World, camera: Camera, seconds: number): void {
    const present = new Set(others.map(({ id }) => id));
    for (const [id, figure] of this.figures) {
      if (present.has(id)) continue;
      figure.dispose();
      this.figures.delete(id);
    }
    for (const other of others) {
      const figure = this.figures.get(other.id) ?? this.add(other.id);
      figure.move(other, world, seconds);
      figure.name(other.name, world, camera, seconds);
      // Newcomers all stand in one place, and nobody wants to see the inside of a head.
      figure.body.visible = figure.body.position.distanceTo(camera.position) > 1.15;
    }
  }

  dispose(): void {
    for (const figure of this.figures.values()) figure.dispose();
  }

  private add(id: string): Figure {
    const figure = new Figure(id);
    this.figures.set(id, figure);
    this.group.add(figure.body);
    this.labels.append(figure.label);
    return figure;
  }
}
