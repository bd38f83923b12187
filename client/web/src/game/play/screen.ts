import type { World } from "../../core.js";
import { MathUtils, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { element } from "../dom.js";
import { Governor, QUALITIES, type Quality } from "./quality.js";

const FIELD_OF_VIEW = 66;
/** On an upright phone the view is still this many degrees wide. */
const NARROWEST_VIEW = 55;
/** The shadow map costs as much as the view, so a quick screen has a new one only so often. */
const SHADOW_SECONDS = 1 / 40;
const SOFTWARE = /swiftshader|llvmpipe|software|basic render/i;

/** The canvas, its renderer and its camera. */
export class Screen {
  readonly canvas = element("canvas", { className: "view" });
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.08, 2000);
  readonly renderer: WebGLRenderer;
  /** A level of `QUALITIES` to keep to. Without one, it follows the frame rate. */
  fixedLevel?: number;
  private readonly governor: Governor;
  private shadowAge = Infinity;
  /** That of the canvas on the page. Asking for it in each frame would lay the page out. */
  private size = { width: innerWidth, height: innerHeight };

  constructor(quality?: string) {
    const probe = document.createElement("canvas").getContext("webgl2");
    if (!probe) {
      throw new Error("This browser gives no WebGL 2. Turn on graphics acceleration in its settings, or update it.");
    }
    const info = probe.getExtension("WEBGL_debug_renderer_info");
    const isSoftware = SOFTWARE.test(String(probe.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? probe.RENDERER)));
    probe.getExtension("WEBGL_lose_context")?.loseContext();

    if (quality !== undefined && /^\d$/.test(quality))
      this.fixedLevel = Math.min(Number(quality), QUALITIES.length - 1);
    this.governor = new Governor(isSoftware ? 1 : 4);
    this.renderer = new WebGLRenderer({ canvas: this.canvas, antialias: !isSoftware || this.level > 2 });
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    new ResizeObserver(([seen]) => (this.size = seen?.contentRect ?? this.size)).observe(this.canvas);
  }

  get level(): number {
    return this.fixedLevel ?? this.governor.level;
  }

  /** Fits the picture to its place and the world's detail to the frame rate. */
  adapt(world: World, seconds: number): void {
    if (world.isVisible) this.governor.note(seconds);
    const quality = QUALITIES[this.level] ?? QUALITIES[0];
    this.resize(quality);
    world.distance = quality.distance;
    world.shading = quality.shading;
    const { light } = world.sun;
    if ((this.shadowAge += seconds) >= SHADOW_SECONDS) {
      this.shadowAge = 0;
      this.renderer.shadowMap.needsUpdate = true;
    }
    light.castShadow = quality.shadows > 0;
    this.renderer.shadowMap.needsUpdate ||= light.castShadow && quality.shadows !== light.shadow.map?.width;
    if (light.castShadow && light.shadow.mapSize.x !== quality.shadows) {
      light.shadow.mapSize.setScalar(quality.shadows);
      light.shadow.dispose();
      light.shadow.map = null;
    }
  }

  draw(): void {
    this.renderer.render(this.scene, this.camera);
  }

  private resize({ pixels }: Quality): void {
    const [width, height] = [Math.max(this.size.width, 1), Math.max(this.size.height, 1)];
    const scale = Math.min(devicePixelRatio, Math.sqrt(pixels / (width * height)));
    const [across, down] = [Math.ceil(width * scale), Math.ceil(height * scale)];
    if (across === this.canvas.width && down === this.canvas.height) return;
    this.renderer.setSize(across, down, false);
    const { camera } = this;
    camera.aspect = width / height;
    const upright = 2 * Math.atan(Math.tan(MathUtils.degToRad(NARROWEST_VIEW / 2)) / camera.aspect);
    camera.fov = Math.max(FIELD_OF_VIEW, MathUtils.radToDeg(upright));
    camera.updateProjectionMatrix();
  }
}
