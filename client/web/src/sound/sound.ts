import { type Camera, MathUtils, Matrix4, Vector3 } from "three";
import { type Files, Shelf } from "../art/files.js";
import type { Place, Sky } from "../types.js";
import type { Session } from "../wasm/hexfall.js";
import { Mixer } from "./mixer.js";

/** A sound is half as loud at the first of these distances, in cells, and is not heard past the second. */
const [HALF_DISTANCE, EARSHOT] = [5, 64];
/** The surroundings are listened to this often, in seconds. */
const INTERVAL = 0.2;

/** The weather, the water, steps, digs and placements, and the game's own sounds. Nothing plays before the first gesture. */
export class Sound {
  /** From 0, silent, to 1. */
  volume = 0.8;
  private mixer?: Mixer;
  /** The context that a gesture has made, unless the game has given one. */
  private own?: AudioContext;
  private names = new Map<string, string>();
  private readonly buffers: Shelf<AudioBuffer>;
  private readonly toEar = new Matrix4();
  private readonly ending = new AbortController();
  private age = Infinity;

  /** @internal */
  constructor(files: Files) {
    // This kind of context needs no gesture, and any other can play what it decodes.
    const decode = (bytes: Uint8Array<ArrayBuffer>): Promise<AudioBuffer> =>
      new OfflineAudioContext(1, 1, 48_000).decodeAudioData(bytes.slice().buffer);
    this.buffers = new Shelf(files, decode, () => undefined);
    const options = { capture: true, passive: true, signal: this.ending.signal };
    for (const gesture of ["keydown", "pointerup", "touchend"]) addEventListener(gesture, () => this.wake(), options);
    // A hidden page has no frames, so its rain would never stop.
    addEventListener(
      "visibilitychange",
      () => void (document.hidden ? this.own?.suspend() : this.own?.resume()),
      options,
    );
  }

  /** What it plays through, once there has been a gesture. */
  get context(): BaseAudioContext | undefined {
    return this.mixer?.context;
  }

  /** Whether each of the world's own sounds is here, or has been given up. */
  get isSettled(): boolean {
    return this.buffers.isSettled;
  }

  /** Plays through a context of your own from now on. */
  playThrough(context: BaseAudioContext): void {
    this.silence();
    [this.mixer, this.age] = [new Mixer(context), Infinity];
    this.mixer.adjust(this.level, 0);
  }

  /** Plays one of the world's sounds, or a built-in one such as `dig_stone`, at a place or else at the ear. */
  play(name: string, at?: Place, gain = 1): void {
    const from = at ? new Vector3().copy(at).applyMatrix4(this.toEar) : new Vector3();
    const far = from.length();
    // What comes while a context sleeps would all be heard as it wakes.
    if (far >= EARSHOT || this.own?.state === "suspended") return;
    const share = Math.min(HALF_DISTANCE / (HALF_DISTANCE + Math.max(far - 1, 0)), 4 * (1 - far / EARSHOT));
    this.mixer?.play(name, this.buffers.get(this.names.get(name)), gain * share, (0.8 * from.x) / Math.max(far, 2));
  }

  /** @internal */
  take(names: Map<string, string>): void {
    this.buffers.want((this.names = names).values());
  }

  /** @internal */
  listen(session: Session | undefined, camera: Camera, { rain, wind }: Sky, isSnow: boolean, seconds: number): void {
    this.toEar.copy(camera.matrixWorldInverse);
    if (!this.mixer || !session || (this.age += seconds) < INTERVAL) return;
    this.age = 0;
    const { x, y, z } = new Vector3().setFromMatrixPosition(camera.matrixWorld);
    const { outdoors, muffle, water } = session.ambience(x, y, z) as Record<"outdoors" | "muffle" | "water", number>;
    const levels = {
      rain: isSnow ? 0 : rain * outdoors,
      wind: (0.1 + 0.9 * Math.min(Math.hypot(...wind), 1)) * outdoors,
      water,
    };
    this.mixer.adjust(this.level, muffle);
    for (const name of ["rain", "wind", "water"] as const)
      this.mixer.loop(name, levels[name], this.buffers.get(this.names.get(name)));
  }

  /** @internal */
  dispose(): void {
    this.ending.abort();
    this.silence();
  }

  private get level(): number {
    return MathUtils.clamp(Number(this.volume) || 0, 0, 1);
  }

  private wake(): void {
    if (!this.mixer && this.level > 0) {
      const context = new AudioContext();
      this.playThrough(context);
      this.own = context;
    }
    if (this.own?.state !== "running") void this.own?.resume();
  }

  private silence(): void {
    this.mixer?.dispose();
    void this.own?.close();
    this.mixer = this.own = undefined;
  }
}
