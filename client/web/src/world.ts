import { Group, MathUtils, type PerspectiveCamera, Vector3 } from "three";
import type { Connection } from "./link/database.js";
import type { Link } from "./link/link.js";
import { load } from "./load.js";
import { MeshingWorker } from "./meshing/client.js";
import type { Batch } from "./meshing/messages.js";
import { Atmosphere } from "./render/atmosphere.js";
import { Boxes } from "./render/boxes.js";
import { Materials, type Shading } from "./render/materials.js";
import { Meshes } from "./render/meshes.js";
import { Overhead } from "./render/overhead.js";
import { Rain } from "./render/rain.js";
import { Sun } from "./render/sun.js";
import type { News, Place, Sight, Sky, WorldMap } from "./types.js";
import { voxelAt, Voxels } from "./voxels.js";

const [NEAREST_FOG, FARTHEST_FOG] = [16, 2000];
/** Entities take no fog, so they are drawn only within this share of its distance. */
const CLEAR_SHARE = 0.7;

/** A world to draw. Add its group to a scene, untransformed, and call `update` before each frame. */
export class World extends Voxels {
  /** The land, the entities, the sky, the rain, and lights that suit them for a game's own objects. */
  readonly group = new Group();
  /** The cells to where the fog is complete, from 16 to 2,000. Beyond the view radius, land is drawn from the overview. */
  distance = 200;
  /** `plain` suits software rendering. In `full`, water mirrors the sky, and in `mirrored` the land too. */
  shading: Shading = "mirrored";
  /** Any part of the sky to show in place of the server's. */
  fixedSky: Partial<Sky> = {};
  /** Hears of the sections that have new meshes, and of the time that the worker took over them. */
  onMeshed?: (sections: { chunk: number; y: number }[], milliseconds: number) => void;
  /** The colours and heights of the land round the camera, for a map. */
  readonly overhead = new Overhead();
  /** Set this to have `map` fetched. */
  wantsMap = false;
  /** The whole world from above. A new object takes its place as more of it comes. */
  map?: WorldMap;
  readonly sun = new Sun();
  readonly rain: Rain;

  private readonly atmosphere = new Atmosphere(this.overhead);
  private readonly materials = new Materials(this.atmosphere.uniforms);
  private readonly meshes = new Meshes(this.materials);
  private readonly boxes = new Boxes();
  private readonly worker: MeshingWorker;
  private readonly eye = new Vector3();
  private centre = 0;
  private isUnderground = false;

  /** Takes a connection that has its identity. */
  static override async open(connection: Connection | Link, dimension = 0): Promise<World> {
    return new World(await load(), dimension).connect(connection);
  }

  private constructor(module: WebAssembly.Module, dimension: number) {
    super(dimension);
    this.worker = new MeshingWorker(
      module,
      (batch) => this.show(batch),
      (error) => this.onError(error),
    );
    this.rain = new Rain(this.materials.rain);
    this.group.add(this.meshes.group, this.boxes.mesh, this.sun.group, this.rain.mesh);
  }

  /** Whether all that is wanted has arrived and has its meshes. */
  get isSettled(): boolean {
    return this.isLoaded() && this.worker.isDone && this.session?.isSettled() === true;
  }

  /** Those within `distance`, and with `wantsMap` all the places. */
  get sights(): Sight[] {
    return (this.session?.sights() ?? []) as Sight[];
  }

  /** Whether the chunk that is followed has its meshes. */
  get isVisible(): boolean {
    return this.meshes.has(this.centre);
  }

  /** Moves the sky and the rain on by `seconds`. It streams round a walker who has joined, or else `centre` or the camera. */
  update(camera: PerspectiveCamera, seconds: number, centre?: Place): void {
    camera.updateWorldMatrix(true, false);
    const eye = this.eye.setFromMatrixPosition(camera.matrixWorld);
    this.follow(centre ?? eye);
    const isSubmerged = this.session?.isUnderWater(eye.x, eye.y, eye.z) ?? false;
    const sky = this.atmosphere.advance({ ...this.sky, ...this.fixedSky }, seconds, !this.isVisible);
    this.atmosphere.view(this.sight(), isSubmerged ? this.lightAt(voxelAt(eye))?.sunlight : undefined);
    this.materials.shade(this.shading);
    this.sun.follow(camera, this.atmosphere.uniforms);
    this.meshes.cull(eye, this.sight());
    this.boxes.show(this.session?.entityBoxes(eye.x, eye.y, eye.z, CLEAR_SHARE * this.sight()) ?? new Float32Array());
    this.rain.fall(isSubmerged ? undefined : this.session, camera, sky, seconds);
  }

  override follow(place: Place): void {
    this.session?.setHorizon(this.sight(), this.wantsMap);
    super.follow(place);
    const id = this.session?.centre() ?? 0;
    const isUnderground = this.session?.isUnderground(this.eye.x, this.eye.y, this.eye.z) ?? false;
    const hasMoved = id !== this.centre || isUnderground !== this.isUnderground;
    if (id > 0 && hasMoved) this.worker.send({ kind: "centre", id, isUnderground });
    [this.centre, this.isUnderground] = [id, isUnderground];
  }

  override dispose(): void {
    super.dispose();
    this.group.removeFromParent();
    const parts = [this.worker, this.meshes, this.materials, this.atmosphere, this.overhead, this.sun, this.rain];
    for (const part of [...parts, this.boxes]) part.dispose();
  }

  protected override hear(news: News): void {
    super.hear(news);
    const { session, worker } = this;
    if (!session) return;
    if (news.kind === "tile") worker.send(news);
    if (news.kind === "chunk") worker.send({ ...news, bytes: session.chunk(news.id), isShown: session.shows(news.id) });
    if (news.kind !== "world" && news.kind !== "revised") return;
    const row = session.worldRow();
    if (this.params) this.atmosphere.takeColors(this.params);
    if (news.kind === "revised" && row) return worker.send({ kind: "revise", row });
    worker.send({ kind: "begin", row });
    this.meshes.clear();
    this.overhead.clear();
    [this.centre, this.map] = [0, undefined];
  }

  private sight(): number {
    return MathUtils.clamp(this.distance || NEAREST_FOG, NEAREST_FOG, FARTHEST_FOG);
  }

  private show({ dropped, sections, tiles, tops, map, hasSea, milliseconds }: Batch): void {
    [this.map, this.atmosphere.hasSea] = [map ?? this.map, hasSea];
    for (const chunk of dropped) this.meshes.drop(chunk);
    this.meshes.show(sections, tiles);
    for (const chunk of tops) this.overhead.put(chunk);
    if (sections.length > 0) this.onMeshed?.(sections, milliseconds);
  }
}
