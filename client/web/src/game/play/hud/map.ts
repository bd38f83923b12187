import { floorOf, type Place, type Sight, type WorldMap } from "../../../core.js";
import { button, element, spaced } from "../../dom.js";
import type { Panel, Subject } from "./panel.js";

const SIDE = 400;
const ROW = Math.sqrt(3) / 2;
/** Cells across the map, at each zoom but the last, which shows the whole world. */
const SPANS = [50, 100, 200, 400];

/** Each mark's colour and outline. */
const MARKS = {
  you: ["#ffd47a", "M0-8 6 7 0 3-6 7Z"],
  others: ["#ffffff", "M0-8 6 7 0 3-6 7Z"],
  start: ["#7dff9a", "M0-8 2.4-2.6 8-2.2 3.7 1.6 5 7.4 0 4.3-5 7.4-3.7 1.6-8-2.2-2.4-2.6Z"],
  place: ["#ff9d8a", "M0-7 7 0H5V6H-5V0H-7Z"],
  cave: ["#2a1840", "M-5 4V0a5 5 0 0 1 10 0V4Z"],
} as const;

/** The land from above, north up, with the start, places, cave mouths, and everybody who is near. */
export function mapPanel({ world, walker }: Subject): Panel {
  const canvas = element("canvas", { className: "map", width: SIDE, height: SIDE, ariaLabel: "Map" });
  const [context, picture] = [canvas.getContext("2d"), new ImageData(SIDE, SIDE)];
  let zoom = 2;
  let sights: Sight[] = [];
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
  const mark = ({ x, z }: Place, kind: keyof typeof MARKS, yaw = 0, name = ""): void => {
    if (!context) return;
    const { scale } = drawn;
    context.setTransform(1, 0, 0, 1, SIDE / 2 + (x - drawn.centre.x) / scale, SIDE / 2 + (z - drawn.centre.z) / scale);
    Object.assign(context, {
      font: "bold 13px system-ui, sans-serif",
      textAlign: "center",
      lineWidth: 3,
      lineJoin: "round",
      strokeStyle: "#000b",
      fillStyle: "#fff",
    });
    context.strokeText(name, 0, 20);
    context.fillText(name, 0, 20);
    context.rotate(yaw);
    draw(context, kind);
  };
  const update = (): void => {
    if (drawn.zoom !== zoom || performance.now() - drawn.at > 1000) {
      const [{ map }, span, at] = [world, SPANS[zoom], performance.now()];
      sights = world.sights;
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
    // From far off, caves and the names of villages would hide the land.
    for (const { at, name } of sights) if (name === undefined && zoom < SPANS.length) mark(at, "cave");
    const counts = new Map<string | undefined, number>();
    for (const { name } of sights) counts.set(name, (counts.get(name) ?? 0) + 1);
    for (const { at, name } of sights)
      if (name !== undefined) mark(at, "place", 0, zoom < SPANS.length || counts.get(name) === 1 ? spaced(name) : "");
    if (world.start) mark(floorOf(world.start), "start");
    for (const { feet, yaw } of walker.others) mark(feet, "others", yaw);
    mark(walker.eye, "you", walker.yaw);
  };

  const zoomBy = (by: number): number => (zoom = Math.max(Math.min(zoom + by, SPANS.length), 0));
  const zooms = element(
    "p",
    { className: "setting" },
    button("Closer", () => zoomBy(-1)),
    button("Further", () => zoomBy(1)),
    button("Whole world", () => zoomBy(Infinity)),
  );
  const legend = element("small", { className: "legend" }, ...(["start", "place", "cave"] as const).flatMap(key));
  return {
    title: "Map",
    body: element("div", { className: "atlas" }, canvas, element("div", {}, legend, zooms)),
    update,
  };
}

function draw(context: CanvasRenderingContext2D, kind: keyof typeof MARKS): void {
  const [color, outline] = MARKS[kind];
  Object.assign(context, { fillStyle: color, lineWidth: 1.2, strokeStyle: kind === "cave" ? "#fff" : "#000" });
  context.fill(new Path2D(outline));
  context.stroke(new Path2D(outline));
}

/** A mark, and what it means. */
function key(kind: keyof typeof MARKS): (Node | string)[] {
  const canvas = element("canvas", { width: 18, height: 18 });
  const context = canvas.getContext("2d");
  context?.translate(9, 9);
  if (context) draw(context, kind);
  return [canvas, kind];
}
