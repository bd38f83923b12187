import { Color, DataTexture, FloatType, LinearFilter, RedFormat, RepeatWrapping, Uniform, Vector3 } from "three";
import type { Params, Sky } from "../types.js";
import { billows, daylight } from "../wasm/hexfall.js";
import type { Overhead } from "./overhead.js";

/** In the order in which the wasm's `daylight` gives them. */
const DAYLIGHT = [
  "zenith",
  "horizon",
  "glow",
  "cloudLit",
  "cloudShade",
  "beam",
  "ambient",
  "sun",
  "moon",
  "source",
] as const;

const SCALARS = ["darkness", "wetness", "cloudLine", "clock", "range", "seaLevel", "hasSea", "diving"] as const;

/** The time constant, in seconds, with which the weather changes. */
const WEATHER_EASING = 4;
/** Everything that moves in a shader has gone a whole number of rounds in this many seconds. */
const CLOCK_PERIOD = 2000;

export type Uniforms = Record<(typeof DAYLIGHT)[number] | "shadowCentre", Uniform<Vector3>> &
  Record<(typeof SCALARS)[number], Uniform<number>> &
  Record<"billows" | "overhead", Uniform<DataTexture>> & { waterColor: Uniform<Color> };

/** The hour and the weather, as the uniforms that all the shaders share. */
export class Atmosphere {
  readonly uniforms: Uniforms;
  /** Whether a sea goes on past the world's edge. */
  hasSea = false;
  private sky: Sky = { hour: 0, rain: 0, wind: [0, 0] };

  constructor(overhead: Overhead) {
    this.uniforms = {
      ...Object.fromEntries([...DAYLIGHT, "shadowCentre"].map((name) => [name, new Uniform(new Vector3())])),
      ...Object.fromEntries(SCALARS.map((name) => [name, new Uniform(0)])),
      billows: new Uniform(noiseTexture()),
      overhead: new Uniform(overhead.texture),
      waterColor: new Uniform(new Color()),
    } as Uniforms;
  }

  takeColors({ blockDefinitions, seaLevel }: Params): void {
    this.uniforms.waterColor.value.setHex(blockDefinitions.find(({ name }) => name === "water")?.color ?? 0);
    this.uniforms.seaLevel.value = seaLevel;
  }

  /** Moves toward `sky`, or jumps to it, and gives the sky as it is now shown. */
  advance({ hour, rain, wind }: Sky, seconds: number, jumps: boolean): Sky {
    const share = jumps ? 1 : 1 - Math.exp(-seconds / WEATHER_EASING);
    const toward = (from: number, to: number): number => from + (to - from) * share;
    const [east, south] = this.sky.wind;
    this.sky = { hour, rain: toward(this.sky.rain, rain), wind: [toward(east, wind[0]), toward(south, wind[1])] };

    const [light, { uniforms }] = [daylight(hour, this.sky.rain), this];
    DAYLIGHT.forEach((name, place) => uniforms[name].value.fromArray(light, 3 * place));
    [uniforms.cloudLine.value = 0, uniforms.darkness.value = 0] = light.slice(-2);
    uniforms.wetness.value = this.sky.rain;
    uniforms.clock.value = (uniforms.clock.value + seconds) % CLOCK_PERIOD;
    return this.sky;
  }

  /** `divingLight` is the stored sunlight at an eye that is under water. */
  view(range: number, divingLight: number | undefined): void {
    const { uniforms } = this;
    uniforms.range.value = range;
    uniforms.hasSea.value = Number(this.hasSea);
    uniforms.diving.value = divingLight === undefined ? -1 : Math.sqrt(divingLight / 15);
  }

  dispose(): void {
    this.uniforms.billows.value.dispose();
  }
}

function noiseTexture(): DataTexture {
  const values = billows();
  const side = Math.sqrt(values.length);
  const texture = new DataTexture(values, side, side, RedFormat, FloatType);
  // Every WebGL 2 can blend between half floats.
  texture.internalFormat = "R16F";
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
