import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Group,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
  PlaneGeometry,
  Sphere,
  Vector3,
} from "three";
import { type Packed, type Slab, SURFACES, type Tile } from "../meshing/messages.js";
import { drawByFacing } from "./facings.js";
import type { Materials } from "./materials.js";
import { Quads } from "./quads.js";
import { MEADOW_RANGE } from "./shaders/vertex.js";

const DETAILS = ["facing", "paint", "exposure", "inVoxel", "hillside"];
/** What is in the fog is looked for again after a move of this many cells. */
const CULLING_STEP = 2;
const MOST_HALOS = 2048;

interface Shown {
  meshes: Mesh[];
  lamps: Slab["lamps"];
}

/** The scene's meshes: each slab's, the far land's, the lamps' halos and the sky's. */
export class Meshes {
  readonly group = new Group();
  /** The buffers of those that have been replaced or dropped, for whoever takes them. */
  readonly spares: ArrayBuffer[] = [];
  private readonly chunks = new Map<number, Map<number, Shown>>();
  private readonly tiles = new Map<number, Mesh>();
  private readonly land = new Group();
  private readonly halos: Quads;
  private readonly dome: Mesh;
  private culled = { eye: new Vector3(), range: 0 };

  constructor(private readonly materials: Materials) {
    this.halos = new Quads(materials.halo, MOST_HALOS, 2);
    this.dome = new Mesh(new PlaneGeometry(2, 2), materials.dome);
    // The sky is drawn last of all that is opaque, and so only where it shows.
    Object.assign(this.dome, { frustumCulled: false, renderOrder: 1, raycast: () => undefined });
    this.land.name = "land";
    // Its meshes stand where their vertices say, so none of their matrices is ever due.
    this.land.updateMatrixWorld = () => undefined;
    this.group.add(this.land, this.halos, this.dome);
  }

  has(chunk: number): boolean {
    return this.chunks.has(chunk);
  }

  show(slabs: Slab[], tiles: Tile[]): void {
    this.culled.range = 0;
    let haveLampsChanged = false;
    for (const slab of slabs) {
      const chunk = this.chunks.get(slab.chunk) ?? new Map<number, Shown>();
      const old = chunk.get(slab.level);
      old?.meshes.forEach(this.discard);
      haveLampsChanged ||= slab.lamps.length + (old?.lamps.length ?? 0) > 0;
      this.chunks.set(slab.chunk, chunk.set(slab.level, this.build(slab)));
    }
    for (const { topic, sheet } of tiles) {
      this.discard(this.tiles.get(topic));
      if (sheet) this.tiles.set(topic, this.add(sheet, this.materials.far, `far ${topic}`));
      else this.tiles.delete(topic);
    }
    if (haveLampsChanged) this.placeHalos();
  }

  drop(chunk: number): void {
    const slabs = [...(this.chunks.get(chunk)?.values() ?? [])];
    for (const { meshes } of slabs) meshes.forEach(this.discard);
    this.chunks.delete(chunk);
    if (slabs.some(({ lamps }) => lamps.length > 0)) this.placeHalos();
  }

  clear(): void {
    for (const mesh of [...this.land.children] as Mesh[]) remove(mesh);
    this.chunks.clear();
    this.tiles.clear();
    this.placeHalos();
  }

  /** Hides what is wholly in the fog. */
  cull(eye: Vector3, range: number): void {
    if (range === this.culled.range && eye.distanceTo(this.culled.eye) < CULLING_STEP) return;
    this.culled = { eye: eye.clone(), range };
    const nearest = new Vector3();
    for (const mesh of this.land.children as Mesh[]) {
      mesh.geometry.boundingBox?.clampPoint(eye, nearest);
      const reach = mesh.name.startsWith("meadow") ? Math.min(MEADOW_RANGE, range) : range;
      mesh.visible = Math.hypot(nearest.x - eye.x, nearest.z - eye.z) < reach + CULLING_STEP;
    }
  }

  dispose(): void {
    this.clear();
    [this.halos, this.dome].forEach(remove);
  }

  private build(slab: Slab): Shown {
    const meshes = SURFACES.flatMap((kind) => {
      const packed = slab[kind];
      if (!packed) return [];
      const mesh = this.add(
        packed,
        this.materials[kind === "meadow" ? "cutout" : kind],
        `${kind} ${slab.chunk} ${slab.level}`,
      );
      mesh.castShadow = kind === "opaque" || kind === "cutout";
      mesh.receiveShadow = true;
      if (kind === "cutout") mesh.customDepthMaterial = this.materials.leafShadow;
      return [mesh];
    });
    return { meshes, lamps: slab.lamps };
  }

  private add(packed: Packed, material: Material, name: string): Mesh {
    const { positions, details, indices, runs, bounds } = packed;
    const geometry = new BufferGeometry()
      .setIndex(new BufferAttribute(indices, 1))
      .setAttribute("position", new BufferAttribute(positions, 3));
    const bytes = new InterleavedBuffer(
      new Uint8Array(details.buffer, details.byteOffset, details.byteLength),
      4 * DETAILS.length,
    );
    DETAILS.forEach((name, place) => geometry.setAttribute(name, new InterleavedBufferAttribute(bytes, 4, 4 * place)));
    const box = (geometry.boundingBox = new Box3(...bounds.map((corner) => new Vector3(...corner))));
    geometry.boundingSphere = box.getBoundingSphere(new Sphere());
    const mesh = Object.assign(new Mesh(geometry, material), { name, matrixAutoUpdate: false });
    // Its box culls much more than its sphere would.
    mesh.intersectsFrustum = (frustum) => frustum.intersectsBox(box);
    if (runs.length > 0) drawByFacing(mesh, box, runs);
    this.land.add(mesh);
    return mesh;
  }

  private readonly discard = (mesh: Mesh | undefined): void => {
    if (!mesh) return;
    remove(mesh);
    this.spares.push(mesh.geometry.getAttribute("position").array.buffer as ArrayBuffer);
  };

  private placeHalos(): void {
    const slabs = [...this.chunks.values()].flatMap((chunk) => [...chunk.values()]);
    const lamps = slabs.flatMap(({ lamps }) => lamps).slice(0, MOST_HALOS);
    lamps.forEach(([position, color], place) => this.halos.numbers.set([...position, 0, ...color], 8 * place));
    this.halos.draw(lamps.length);
  }
}

function remove(mesh: Mesh): void {
  mesh.removeFromParent().geometry.dispose();
}
