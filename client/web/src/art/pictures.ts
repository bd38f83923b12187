// Small pictures of blocks and models, for those that have no icon.

import { DirectionalLight, HemisphereLight, OrthographicCamera, Scene, Sphere, Vector3, WebGLRenderer } from "three";
import type { Rig } from "./rig.js";

const SIDE = 192;

/** A prism from above and in front, in a colour or with tiles on its top and sides. One that is not solid is slim. */
export function drawBlock(color: number, isSolid: boolean, top?: ImageBitmap, sides?: ImageBitmap): OffscreenCanvas {
  const canvas = new OffscreenCanvas(SIDE, SIDE);
  const context = canvas.getContext("2d");
  const [radius, height] = isSolid ? [92, 80] : [36, 124];
  const corner = (n: number): [number, number] => [
    SIDE / 2 + radius * Math.cos((n * Math.PI) / 3),
    (SIDE - height) / 2 + 0.6 * radius * Math.sin((n * Math.PI) / 3),
  ];
  const face = (outline: string, onto: DOMMatrix2DInit, tile: ImageBitmap | undefined, shade: number): void => {
    if (!context) return;
    context.save();
    context.clip(new Path2D(outline));
    context.setTransform(onto);
    Object.assign(context, {
      imageSmoothingEnabled: (tile?.width ?? 0) > 32,
      fillStyle: `#${color.toString(16).padStart(6, "0")}`,
    });
    if (tile) context.drawImage(tile, 0, 0, 1, 1);
    else context.fillRect(0, 0, 1, 1);
    Object.assign(context, { globalCompositeOperation: "source-atop", fillStyle: `rgb(0 0 0 / ${shade})` }).fillRect(
      0,
      0,
      1,
      1,
    );
    context.restore();
  };
  for (const [n, shade] of [0.45, 0.3, 0.15].entries()) {
    const [[x, y], [toX, toY]] = [corner(n + 1), corner(n)];
    face(
      `M${x} ${y}L${toX} ${toY}v${height}L${x} ${y + height}`,
      { a: toX - x, b: toY - y, d: height, e: x, f: y },
      sides,
      shade,
    );
  }
  const onto = { a: 2 * radius, d: 1.2 * radius, e: SIDE / 2 - radius, f: (SIDE - height) / 2 - 0.6 * radius };
  face(`M${[0, 1, 2, 3, 4, 5].flatMap(corner).join(" ")}`, onto, top, 0);
  return canvas;
}

let latest: Promise<unknown> = Promise.resolve();

/** A browser allows only a few WebGL contexts, so these take turns. */
export function drawModel(rig: Rig, turn: number): Promise<OffscreenCanvas> {
  const drawn = latest.then(() => render(rig, turn));
  latest = drawn.catch(() => undefined);
  return drawn;
}

async function render({ scene: model, box }: Rig, turn: number): Promise<OffscreenCanvas> {
  const canvas = new OffscreenCanvas(SIDE, SIDE);
  const renderer = new WebGLRenderer({ canvas, alpha: true, antialias: true });
  const { center, radius } = box.getBoundingSphere(new Sphere());
  const camera = new OrthographicCamera(-radius, radius, radius, -radius, 0, 4 * radius);
  const way = new Vector3(0.6, 0.5, 1).applyAxisAngle(camera.up, turn).normalize();
  camera.position.copy(center).addScaledVector(way, 2 * radius);
  camera.lookAt(center);
  const sun = new DirectionalLight(undefined, 1.5);
  sun.position.add(way);
  const scene = new Scene().add(model, sun, new HemisphereLight(undefined, 0x606060, 2));
  try {
    await renderer.compileAsync(scene, camera);
    renderer.render(scene, camera);
    // What stays on the GPU goes with the context.
    const copy = new OffscreenCanvas(SIDE, SIDE);
    copy.getContext("2d", { willReadFrequently: true })?.drawImage(canvas, 0, 0);
    return copy;
  } finally {
    model.removeFromParent();
    renderer.dispose();
    renderer.forceContextLoss();
  }
}
