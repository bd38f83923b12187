import { type Material, MathUtils, type PerspectiveCamera, Vector3 } from "three";
import type { Sky } from "../types.js";
import { Rainfall, type Session } from "../wasm/hexfall.js";
import { Quads } from "./quads.js";

const TICKS_PER_SECOND = 60;
const MOST_TICKS = 15;
const MOST_LINES = 16_384;
/** Lighter rain than this is none. What is in the air then has this many ticks to land. */
const LIGHTEST = 0.01;
const LAST_TICKS = 300;
/** Snow takes longer. */
const SNOW_PACE = 0.16;

/** The rain's simulation, run along the camera's own rays and drawn against the frame's depth buffer. */
export class Rain {
  /** Set this to false for a game that draws its own. */
  isEnabled = true;
  /** @internal */
  readonly mesh: Quads;
  private simulation?: { rainfall: Rainfall; aspect: number };
  private owed = 0;
  private snowy = false;
  private dryTicks = LAST_TICKS;

  /** @internal */
  constructor(material: Material) {
    this.mesh = new Quads(material, MOST_LINES, 3);
  }

  /** How many marks of drops, splashes and streams show. */
  get marks(): number {
    return this.mesh.geometry.instanceCount;
  }

  /** Whether it falls as snow, as it does where the biome under the camera says so. */
  get isSnow(): boolean {
    return this.snowy;
  }

  /** @internal */
  fall(session: Session | undefined, camera: PerspectiveCamera, { rain, wind }: Sky, seconds: number): void {
    const eye = new Vector3().setFromMatrixPosition(camera.matrixWorld);
    this.snowy = session?.isSnowy(eye.x, eye.z) ?? this.snowy;
    this.owed = Math.min(this.owed + seconds * TICKS_PER_SECOND, MOST_TICKS);
    const ticks = Math.floor(this.owed);
    this.owed -= ticks;
    this.dryTicks = rain < LIGHTEST ? this.dryTicks + ticks * (this.snowy ? SNOW_PACE : 1) : 0;
    if (!session || !this.isEnabled || this.dryTicks >= LAST_TICKS) return this.mesh.draw(0);

    const { aspect, matrixWorld } = camera;
    if (this.simulation?.aspect !== aspect) {
      this.simulation?.rainfall.free();
      this.simulation = { rainfall: new Rainfall(aspect), aspect };
    }
    const column = (index: number): Vector3 => new Vector3().setFromMatrixColumn(matrixWorld, index);
    const height = Math.tan(MathUtils.degToRad(camera.getEffectiveFOV() / 2));
    const [right, up] = [column(0).setLength(height * aspect), column(1).setLength(height)];
    const { rainfall } = this.simulation;
    rainfall.survey(session, Float64Array.of(...column(3), ...column(2).setLength(-1), ...right, ...up));
    const crosswind = right.normalize().dot({ x: wind[0], y: 0, z: wind[1] });
    this.mesh.draw(rainfall.fall(ticks, rain < LIGHTEST ? 0 : rain, crosswind, this.snowy, this.mesh.numbers));
  }

  /** @internal */
  dispose(): void {
    this.simulation?.rainfall.free();
    this.mesh.geometry.dispose();
  }
}
