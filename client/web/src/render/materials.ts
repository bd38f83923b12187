import {
  BackSide,
  CustomBlending,
  DoubleSide,
  OneFactor,
  OneMinusSrcColorFactor,
  ShaderMaterial,
  type ShaderMaterialParameters,
  type Texture,
  Uniform,
  UniformsLib,
  UniformsUtils,
} from "three";
import { shaderConstants } from "../wasm/hexfall.js";
import type { Uniforms } from "./atmosphere.js";
import { AIR } from "./shaders/air.js";
import { BLOCKS, FAR_LAND, GLASS, LEAF_SHADOW } from "./shaders/land.js";
import { LIGHT } from "./shaders/light.js";
import { MODEL_SHADOW, MODEL_VERTEX } from "./shaders/model.js";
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
  readonly #shared = shaderConstants() + SHARED;
  readonly #uniforms: Uniforms & { tiles: Uniform<Texture | null> };
  /** Each one's fragment stage in full, and when plain. */
  readonly #fragments = new Map<ShaderMaterial, [full: string, plain: string]>();
  #shading: Shading = "full";

  constructor(uniforms: Uniforms) {
    this.#uniforms = { ...uniforms, tiles: new Uniform(null) };
    const make = this.#make.bind(this);
    this.opaque = make(BLOCKS, { lights: true, defines: { SHADOWED: "" } }, PLAIN.blocks);
    this.cutout = make(
      BLOCKS,
      {
        lights: true,
        defines: { SHADOWED: "", CUTOUT: "" },
        side: DoubleSide,
        shadowSide: BackSide,
      },
      PLAIN.blocks,
    );
    this.water = make(WATER_SURFACE, { ...BLENDED, premultipliedAlpha: true }, PLAIN.water);
    this.glass = make(GLASS, BLENDED);
    this.far = make(FAR_LAND, {}, PLAIN.far);
    this.leafShadow = make(LEAF_SHADOW, { defines: { LEAVES_ONLY: "" } });
    this.dome = make(DOME, { depthWrite: false }, PLAIN.dome);
    this.halo = make(HALO, { ...BLENDED, ...SCREEN });
    this.rain = make(RAIN, { ...BLENDED, ...SCREEN });
  }

  /** The material of a part of a model, and that of its shadow. */
  model(uniforms: Record<string, Uniform>, isInHand: boolean): [ShaderMaterial, ShaderMaterial] {
    const defines = { MODEL: true, PICTURED: uniforms.picture?.value !== null };
    const options = { lights: true, transparent: isInHand, forceSinglePass: true, side: DoubleSide, uniforms };
    return [
      this.#make(
        { ...BLOCKS, vertex: MODEL_VERTEX },
        { ...options, defines: { ...defines, SHADOWED: true, IN_HAND: isInHand } },
        PLAIN.blocks,
      ),
      this.#make({ vertex: MODEL_VERTEX, fragment: MODEL_SHADOW }, { uniforms, defines }),
    ];
  }

  /** Takes the blocks' tiles. Until it first does, no shader spends anything on them. */
  tile(tiles: Texture): void {
    this.#uniforms.tiles.value?.dispose();
    this.#uniforms.tiles.value = tiles;
    for (const material of [this.opaque, this.cutout, this.glass, this.leafShadow])
      Object.assign(material, { defines: { ...material.defines, TEXTURED: "" }, needsUpdate: true });
  }

  /** A change compiles the shaders again. */
  shade(shading: Shading): void {
    if (shading === this.#shading) return;
    this.#shading = shading;
    for (const material of this.#fragments.keys()) this.#compose(material);
  }

  dispose(): void {
    this.#uniforms.tiles.value?.dispose();
    for (const material of this.#fragments.keys()) material.dispose();
  }

  #make(
    { vertex = SURFACE_VERTEX, fragment }: { vertex?: string; fragment: string },
    options: ShaderMaterialParameters,
    plain = fragment,
  ): ShaderMaterial {
    const lights = options.lights ? UniformsUtils.clone(UniformsLib.lights) : {};
    const uniforms = { ...lights, ...this.#uniforms, ...options.uniforms };
    const material = new ShaderMaterial({
      vertexShader: this.#shared + vertex,
      toneMapped: false,
      ...options,
      uniforms,
    });
    this.#fragments.set(material, [fragment, plain]);
    material.addEventListener("dispose", () => this.#fragments.delete(material));
    return this.#compose(material);
  }

  #compose(material: ShaderMaterial): ShaderMaterial {
    const [full = "", plain = ""] = this.#fragments.get(material) ?? [];
    const preamble =
      (this.#shading === "mirrored" ? "#define MIRRORS_LAND\n" : "") + this.#shared + AIR + LIGHT + WATER;
    return Object.assign(material, {
      fragmentShader: preamble + (this.#shading === "plain" ? plain : full),
      needsUpdate: true,
    });
  }
}
