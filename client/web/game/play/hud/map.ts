import type { Place, WorldMap } from "hexfall";
import { button, element } from "../../dom";
import type { Panel, Subject } from "./panel";

const SIDE = 400;
const ROW = Math.sqrt(3) / 2;
/** Cells across the map, at each zoom but the last, which shows the whole world. */
const SPANS = [50, 100, 200, 400];

/** The land from above, north up, with everybody who is near. */
export function mapPanel({ world, walker }: Subject): Panel {
  const canvas = element("canvas", { className: "map", width: SIDE, height: SIDE, ariaLabel: "Map" });
  const [context, picture] = [canvas.getContext("2d"), new ImageData(SIDE, SIDE)];
  let zoom = 2;
  let drawn = { at: -Infinity, zoom, centre: walker.eye, scale: 1 };
  world.wantsMap = true;

  const paint = (centre: Place, scale: number): void => {
    const { overhead } = world;
    for (let y = 0; y < SIDE; y++) {
      const row = Math.round((centre.z + (y - SIDE / 2) * scale) / ROW);
      for (let x = 0; x < SIDE; x++) {
        const col = Math.round(centre.x + (x - SIDE / 2) * scale - (row & 1) / 2);
        const [height, color, start] = [overhead.heightAt(col, row), overhead.colorAt(col, row), 4 * (y * SIDE + x)];
        // The light comes from the north-west.
        const rise = height - (overhead.heightAt(col - 1, row - 1) || height);
        const shade = 1.05 + Math.max(Math.min(rise, 3), -3) * 0.07;
        for (let part = 0; part < 3; part++) picture.data[start + part] = ((color >> (16 - 8 * part)) & 255) * shade;
        picture.data[start + 3] = height > 0 ? 255 : 0;
      }
    }
  };
  const paintWhole = ({ width, height, step, rgba }: WorldMap, centre: Place, scale: number): void => {
    const [from, to] = [new Uint32Array(rgba.buffer), new Uint32Array(picture.data.buffer)];
    for (let y = 0; y < SIDE; y++) {
      const row = Math.floor((centre.z + (y - SIDE / 2) * scale) / ROW / step);
      for (let x = 0; x < SIDE; x++) {
        const col = Math.floor((centre.x + (x - SIDE / 2) * scale) / step);
        to[y * SIDE + x] = col >= 0 && col < width && row < height ? (from[row * width + col] ?? 0) : 0;
      }
    }
  };
  const mark = ({ x, z }: Place, yaw: number, color: string): void => {
    if (!context) return;
    const { scale } = drawn;
    context.setTransform(1, 0, 0, 1, SIDE / 2 + (x - drawn.centre.x) / scale, SIDE / 2 + (z - drawn.centre.z) / scale);
    context.rotate(yaw);
    context.fillStyle = color;
    const arrow = new Path2D("M0-8 6 7 0 3-6 7Z");
    context.fill(arrow);
    context.stroke(arrow);
  };
  const update = (): void => {
    if (drawn.zoom !== zoom || performance.now() - drawn.at > 1000) {
      const [{ map }, span, at] = [world, SPANS[zoom], performance.now()];
      if (span) {
        drawn = { at, zoom, centre: walker.eye, scale: span / SIDE };
        paint(drawn.centre, drawn.scale);
      } else if (map) {
        const [across, down] = [map.width * map.step, map.height * map.step * ROW];
        drawn = { at, zoom, centre: { x: across / 2, y: 0, z: down / 2 }, scale: Math.max(across, down) / SIDE };
        paintWhole(map, drawn.centre, drawn.scale);
      }
    }
    context?.putImageData(picture, 0, 0);
    for (const { feet, yaw } of walker.others) mark(feet, yaw, "#ffffff");
    mark(walker.eye, walker.yaw, "#ffd47a");
  };

  const zoomBy = (by: number): number => (zoom = Math.max(Math.min(zoom + by, SPANS.length), 0));
  const zooms = element(
    "p",
    { className: "setting" },
    button("Closer", () => zoomBy(-1)),
    button("Further", () => zoomBy(1)),
    button("Whole world", () => zoomBy(Infinity)),
  );
  return { title: "Map", body: element("div", {}, canvas, zooms), update };
}
