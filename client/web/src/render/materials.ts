import {
  BackSide,
  CustomBlending,
  DoubleSide,
  OneFactor,
  OneMinusSrcColorFactor,
  ShaderMaterial,
  type ShaderMaterialParameters,
  UniformsLib,
  UniformsUtils,
} from "three";
import { shaderConstants } from "../wasm/hexfall.js";
import type { Uniforms } from "./atmosphere.js";
import { AIR } from "./shaders/air.js";
import { BLOCKS, FAR_LAND, GLASS, LEAF_SHADOW } from "./shaders/land.js";
import { LIGHT } from "./shaders/light.js";
import { PLAIN } from "./shaders/plain.js";
import { DOME, HALO, RAIN } from "./shaders/screen.js";
import { SHARED } from "./shaders/shared.js";
import { SURFACE_VERTEX } from "./shaders/vertex.js";
import { WATER, WATER_SURFACE } from "./shaders/water.js";

export type Shading = "plain" | "full" | "mirrored";

/** Adds light, but never past white. */
const SCREEN = { blending: CustomBlending, blendSrc: OneFactor, blendDst: OneMinusSrcColorFactor } as const;
const BLENDED = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true } as const;

/** Every material. They light and develop their own colours, so no tone mapping applies to them. */
export class Materials {
  readonly opaque: ShaderMaterial;
  readonly cutout: ShaderMaterial;
  readonly water: ShaderMaterial;
  readonly glass: ShaderMaterial;
  readonly far: ShaderMaterial;
  readonly leafShadow: ShaderMaterial;
  readonly dome: ShaderMaterial;
  readonly halo: ShaderMaterial;
  readonly rain: ShaderMaterial;
  readonly #preamble: string;
  #shading: Shading = "full";

  constructor(uniforms: Uniforms) {
    const shared = shaderConstants() + SHARED;
    this.#preamble = shared + AIR + LIGHT + WATER;
    const make = (
      { vertex = SURFACE_VERTEX, fragment }: { vertex?: string; fragment: string },
      options: ShaderMaterialParameters,
    ): ShaderMaterial =>
      new ShaderMaterial({
        uniforms: { ...(options.lights ? UniformsUtils.clone(UniformsLib.lights) : {}), ...uniforms },
        vertexShader: shared + vertex,
        fragmentShader: this.#preamble + fragment,
        userData: { fragment },
        toneMapped: false,
        ...options,
      });
    this.opaque = make(BLOCKS, { lights: true, defines: { SHADOWED: "" } });
    this.cutout = make(BLOCKS, {
      lights: true,
      defines: { SHADOWED: "", CUTOUT: "" },
      side: DoubleSide,
      shadowSide: BackSide,
    });
    this.water = make(WATER_SURFACE, { ...BLENDED, premultipliedAlpha: true });
    this.glass = make(GLASS, BLENDED);
    this.far = make(FAR_LAND, {});
    this.leafShadow = make(LEAF_SHADOW, { defines: { LEAVES_ONLY: "" } });
    this.dome = make(DOME, { depthWrite: false });
    this.halo = make(HALO, { ...BLENDED, ...SCREEN });
    this.rain = make(RAIN, { ...BLENDED, ...SCREEN });
  }

  /** A change compiles the shaders again. */
  shade(shading: Shading): void {
    if (shading === this.#shading) return;
    this.#shading = shading;
    const preamble = (shading === "mirrored" ? "#define MIRRORS_LAND\n" : "") + this.#preamble;
    for (const [name, plain] of Object.entries(PLAIN)) {
      const material = this[name as keyof typeof PLAIN];
      material.fragmentShader = preamble + (shading === "plain" ? plain : (material.userData.fragment as string));
      material.needsUpdate = true;
    }
  }

  dispose(): void {
    for (const material of Object.values(this) as ShaderMaterial[]) material.dispose();
  }
}
