import { Box3, Frustum, Group, Matrix4, type PerspectiveCamera, Vector3 } from "three";
import type { Slab } from "../meshing/messages.js";
import { SHADOW_RADIUS } from "../render/sun.js";
import { type Figurine, STRIDE } from "./figurine.js";

/** The triangles of one kind of block or resource in view. Any beyond that, the farthest, are left out. */
const MOST_TRIANGLES = 2_000_000;
/** The seconds over which a clip comes and goes. */
const BLEND = 0.12;
/** A body that moves by fewer cells a second than this stands. */
const SLOWEST_WALK = 0.2;

/** The copies of one model in a slab. */
interface Batch {
  model: number;
  numbers: Float32Array;
  box: Box3;
}

/** What a body is playing. */
interface Act {
  x: number;
  z: number;
  /** From 0, at rest, to 1, and the seconds that it has walked. */
  vigor: number;
  walked: number;
  once?: { clip: number; age: number };
}

/** Every model in the scene: those of the land, and those of the bodies. */
export class Models {
  readonly group = Object.assign(new Group(), { name: "models" });
  /** By their numbers. */
  figurines: (Figurine | undefined)[] = [];
  private readonly chunks = new Map<number, Map<number, Batch[]>>();
  private readonly shown = new WeakMap<Figurine, Set<Batch>>();
  private acts = new Map<number, Act>();

  /** Takes the models that stand in newly meshed slabs. */
  put(slabs: Slab[]): void {
    for (const { chunk, level, models } of slabs) {
      const byModel = new Map<number, { numbers: number[]; box: Box3 }>();
      for (let at = 0; at < models.length; at += 8) {
        const [model = 0, x = 0, height = 0, z = 0, ...rest] = models.subarray(at, at + 8);
        const batch = byModel.get(model) ?? { numbers: [], box: new Box3() };
        batch.numbers.push(x, height, z, ...rest, (x * 0.37 + z * 0.61) % 1, 0, 0);
        batch.box.expandByPoint(new Vector3(x, height, z));
        byModel.set(model, batch);
      }
      const batches = [...byModel].map(([model, { numbers, box }]) => ({
        model,
        box,
        numbers: Float32Array.from(numbers),
      }));
      this.chunks.set(chunk, (this.chunks.get(chunk) ?? new Map<number, Batch[]>()).set(level, batches));
    }
  }

  drop(chunk: number): void {
    this.chunks.delete(chunk);
  }

  clear(): void {
    this.chunks.clear();
  }

  playOnce(id: number, clip: number): void {
    const act = this.acts.get(id);
    if (act) act.once = { clip, age: 0 };
  }

  /** `bodies` is what the session's `modelled` gives. */
  show(camera: PerspectiveCamera, range: number, bodies: Float64Array, seconds: number): void {
    const [standing, moving] = [this.inView(camera, range), this.animate(bodies, seconds)];
    this.figurines.forEach((figurine, model) => {
      if (!figurine) return;
      const [batches, before] = [standing.get(model) ?? [], this.shown.get(figurine)];
      if (batches.length > 0 && batches.length === before?.size && batches.every((it) => before.has(it))) return;
      this.shown.set(figurine, new Set(batches));
      let room = Math.ceil(MOST_TRIANGLES / figurine.triangles) * STRIDE;
      const fitting = batches.map(({ numbers }) =>
        numbers.subarray(0, Math.max((room -= numbers.length) + numbers.length, 0)),
      );
      figurine.show([...fitting, moving.get(model) ?? []]);
    });
  }

  /** By model, the nearest first. What is near counts even out of view, for its shadow. */
  private inView(camera: PerspectiveCamera, range: number): Map<number, Batch[]> {
    const [eye, box] = [new Vector3().setFromMatrixPosition(camera.matrixWorld), new Box3()];
    const frustum = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    const seen: [number, Batch][] = [];
    for (const slabs of this.chunks.values()) {
      for (const batch of [...slabs.values()].flat()) {
        const far = box
          .copy(batch.box)
          .expandByScalar(this.figurines[batch.model]?.reach ?? 0)
          .distanceToPoint(eye);
        if (far < range && (far < SHADOW_RADIUS / 2 || frustum.intersectsBox(box))) seen.push([far, batch]);
      }
    }
    const byModel = new Map<number, Batch[]>();
    for (const [, batch] of seen.sort(([a], [b]) => a - b))
      if (!byModel.get(batch.model)?.push(batch)) byModel.set(batch.model, [batch]);
    return byModel;
  }

  private animate(bodies: Float64Array, seconds: number): Map<number, number[]> {
    const [before, byModel] = [this.acts, new Map<number, number[]>()];
    this.acts = new Map();
    for (let at = 0; at < bodies.length; at += 8) {
      const [model = 0, id = 0, x = 0, y = 0, z = 0, ...rest] = bodies.subarray(at, at + 8);
      const [act, figurine] = [before.get(id) ?? { x, z, vigor: 0, walked: 0 }, this.figurines[model]];
      const speed = Math.hypot(x - act.x, z - act.z) / Math.max(seconds, 1e-3);
      act.vigor += (Number(speed > SLOWEST_WALK) - act.vigor) * (1 - Math.exp(-seconds / BLEND));
      act.walked += seconds * Math.min(Math.max(speed / 3, 0.8), 2);
      if (id !== 0) this.acts.set(id, Object.assign(act, { x, z }));

      const [once, walk] = [act.once?.clip, figurine?.spec.walk].map((clip) => figurine?.rig.clips[clip ?? -1]);
      const age = act.once ? (act.once.age += seconds) : 0;
      const [clip, time, weight] =
        once && age < once.seconds
          ? [once, age, Math.min(age / BLEND, (once.seconds - age) / BLEND, 1)]
          : [walk, act.walked, walk ? act.vigor : 0];
      const row = clip ? clip.first + ((time / clip.seconds) % 1) * clip.rows : 0;
      const numbers = byModel.get(model) ?? [];
      numbers.push(x, y, z, ...rest, 0, Math.abs(id * 0.37) % 1, row, weight);
      byModel.set(model, numbers);
    }
    return byModel;
  }
}
