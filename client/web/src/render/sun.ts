import { type Camera, DirectionalLight, Group, HemisphereLight, Quaternion, Vector3 } from "three";
import type { Uniforms } from "./atmosphere.js";

/** Shadows are cast within this many cells of a place ahead of the camera. */
export const SHADOW_RADIUS = 44;
const AHEAD = 26;
const HEIGHT = 120;

const ALONG_Z = new Vector3(0, 0, 1);

/** The sun or the moon, and the sky's light. They cast the land's shadows and light a game's own objects. */
export class Sun {
  /** @internal */
  readonly group = new Group();
  /** It casts shadows if the renderer's `shadowMap` is enabled. */
  readonly light = new DirectionalLight(undefined, Math.PI);
  private readonly sky = new HemisphereLight(undefined, undefined, Math.PI);
  private readonly turn = new Quaternion();

  constructor() {
    const { light } = this;
    light.castShadow = true;
    light.shadow.mapSize.setScalar(2048);
    light.shadow.normalBias = 0.02;
    const [near, far] = [-SHADOW_RADIUS, SHADOW_RADIUS];
    Object.assign(light.shadow.camera, { left: near, right: far, bottom: near, top: far, far: HEIGHT + 2 * far });
    this.group.add(light, light.target, this.sky);
  }

  /** @internal */
  follow(camera: Camera, { source, beam, ambient, shadowCentre }: Uniforms): void {
    const { light, turn } = this;
    light.color.setFromVector3(beam.value);
    this.sky.color.setFromVector3(ambient.value);
    this.sky.groundColor.copy(this.sky.color).multiplyScalar(0.7);

    const eye = new Vector3().setFromMatrixPosition(camera.matrixWorld);
    const centre = camera.getWorldDirection(shadowCentre.value).setY(0).multiplyScalar(AHEAD).add(eye);
    // Edges would crawl unless the map moved by whole texels. They are counted from a corner
    // nearby, since the sun turns, and far from that corner a small turn is many texels.
    const corner = eye.divideScalar(16).round().multiplyScalar(16);
    const texel = (2 * SHADOW_RADIUS) / light.shadow.mapSize.x;
    turn.setFromUnitVectors(ALONG_Z, source.value);
    light.shadow.camera.up.set(0, 1, 0).applyQuaternion(turn);
    const target = light.target.position.copy(centre).sub(corner).applyQuaternion(turn.invert());
    target.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(turn.invert()).add(corner);
    light.position.copy(target).addScaledVector(source.value, HEIGHT);
  }

  /** @internal */
  dispose(): void {
    this.light.dispose();
  }
}
