import { Group, MathUtils, type PerspectiveCamera, Vector3 } from "three";
import { Art } from "./art/art.js";
import { Files } from "./art/files.js";
import type { ArtList } from "./art/types.js";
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
import { Sound } from "./sound/sound.js";
import type { News, Place, Sight, Sky, WorldMap } from "./types.js";
import { voxelAt, Voxels } from "./voxels.js";

const [NEAREST_FOG, FARTHEST_FOG] = [16, 2000];
/** Entities' boxes take no fog, so they are drawn only within this share of its distance. */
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
  /** Hears of the sections that have changed and been meshed again, and of the time that the worker took over them. */
  onMeshed?: (sections: { chunk: number; y: number }[], milliseconds: number) => void;
  /** The colours and heights of the land round the camera, for a map. */
  readonly overhead = new Overhead();
  /** Set this to have `map` fetched. */
  wantsMap = false;
  /** The whole world from above. A new object takes its place as more of it comes. */
  map?: WorldMap;
  readonly sun = new Sun();
  readonly rain: Rain;
  readonly art: Art;
  readonly sound: Sound;

  private readonly atmosphere = new Atmosphere(this.overhead);
  private readonly materials = new Materials(this.atmosphere.uniforms);
  private readonly meshes = new Meshes(this.materials);
  private readonly boxes = new Boxes();
  private readonly files = new Files((hash) => this.session?.fetchFile(hash));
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
    this.art = new Art(this.files, this.materials, (dress) => this.worker.send({ kind: "dress", dress }));
    this.sound = new Sound(this.files);
    this.session?.listen();
    this.group.add(this.meshes.group, this.art.models.group, this.boxes.mesh, this.sun.group, this.rain.mesh);
  }

  /** Whether all that is wanted has arrived and has its meshes. */
  get isSettled(): boolean {
    const hasArt = this.art.isSettled && this.sound.isSettled;
    return hasArt && this.isLoaded() && this.worker.isDone && this.session?.isSettled() === true;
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
    // A timer's first reading can be negative, or no number.
    seconds = Number.isFinite(seconds) ? Math.max(seconds, 0) : 0;
    camera.updateWorldMatrix(true, false);
    const eye = this.eye.setFromMatrixPosition(camera.matrixWorld);
    this.follow(centre ?? eye);
    const isSubmerged = this.session?.isUnderWater(eye.x, eye.y, eye.z) ?? false;
    const sky = this.atmosphere.advance({ ...this.sky, ...this.fixedSky }, seconds, !this.isVisible);
    this.atmosphere.view(this.sight(), isSubmerged ? this.lightAt(voxelAt(eye))?.sunlight : undefined);
    this.materials.shade(this.shading);
    this.sun.follow(camera, this.atmosphere.uniforms);
    this.meshes.cull(eye, this.sight());
    const [{ session, art }, { x, y, z }] = [this, eye];
    art.show(
      camera,
      this.sight(),
      () => session?.modelled(x, y, z, this.sight(), art.numbers) ?? new Float64Array(),
      seconds,
    );
    this.boxes.show(session?.entityBoxes(x, y, z, CLEAR_SHARE * this.sight(), art.numbers) ?? new Float32Array());
    this.rain.fall(isSubmerged ? undefined : this.session, camera, sky, seconds);
    this.sound.listen(session, camera, sky, this.rain.isSnow, seconds);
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
    for (const part of [this.art, this.sound, ...parts, this.boxes]) part.dispose();
  }

  protected override hear(news: News): void {
    super.hear(news);
    const { session, worker } = this;
    if (!session) return;
    if (news.kind === "file") this.files.hear(news);
    if (news.kind === "sound") this.sound.play(news.name, news.at);
    if (news.kind === "clip") this.art.models.playOnce(news.id, news.clip);
    if (news.kind === "tile") worker.send(news);
    if (news.kind === "chunk") worker.send({ ...news, bytes: session.chunk(news.id), isShown: session.shows(news.id) });
    if (news.kind !== "world" && news.kind !== "revised") return;
    const [row, art] = [session.worldRow(), session.art() as ArtList];
    this.art.take(art, this.params);
    this.sound.take(art.sounds);
    if (this.params) this.atmosphere.takeColors(this.params);
    if (news.kind === "revised" && row) return worker.send({ kind: "revise", row });
    worker.send({ kind: "begin", row });
    this.meshes.clear();
    this.art.models.clear();
    this.overhead.clear();
    [this.centre, this.map] = [0, undefined];
  }

  private sight(): number {
    return MathUtils.clamp(this.distance || NEAREST_FOG, NEAREST_FOG, FARTHEST_FOG);
  }

  private show({ dropped, slabs, tiles, tops, map, hasSea, milliseconds }: Batch): void {
    [this.map, this.atmosphere.hasSea] = [map ?? this.map, hasSea];
    for (const chunk of dropped) for (const held of [this.meshes, this.art.models]) held.drop(chunk);
    this.art.models.put(slabs);
    this.meshes.show(slabs, tiles);
    this.worker.giveBack(this.meshes.spares.splice(0));
    for (const chunk of tops) this.overhead.put(chunk);
    const sections = slabs.flatMap(({ chunk, changed }) => changed.map((y) => ({ chunk, y })));
    if (sections.length > 0) this.onMeshed?.(sections, milliseconds);
  }
}
