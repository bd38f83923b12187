import type { Place } from "hexfall";
import { element } from "#game/dom";
import type { WorldMap } from "./messages";

/** More would hide the map. The author's own come first. */
const MOST_NAMES = 40;

/** The world's map, with its start marked and its places named. */
export class Chart {
  private readonly canvas = element("canvas", { ariaLabel: "The world's map. Click a place to walk there" });
  readonly root = element("div", { className: "chart" }, this.canvas);
  private map?: WorldMap;

  constructor(onPick: (place: Place) => void) {
    this.canvas.onclick = ({ offsetX, offsetY }): void => {
      if (!this.map) return;
      // The picture keeps its shape, in the middle of its box.
      const { clientWidth, clientHeight } = this.canvas;
      const [east, south] = this.map.extent;
      const scale = Math.max(east / clientWidth, south / clientHeight);
      const [x, z] = [east / 2 + (offsetX - clientWidth / 2) * scale, south / 2 + (offsetY - clientHeight / 2) * scale];
      if (x >= 0 && x <= east && z >= 0 && z <= south) onPick({ x, y: 0, z });
    };
  }

  draw(map: WorldMap): void {
    const { width, height, rgba, extent, start, places } = (this.map = map);
    const context = Object.assign(this.canvas, { width, height }).getContext("2d");
    if (!context) return;
    context.putImageData(new ImageData(new Uint8ClampedArray(rgba.buffer), width, height), 0, 0);
    context.arc((start[0] / extent[0]) * width, (start[2] / extent[1]) * height, 6, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: "#e6194b", strokeStyle: "#fff", lineWidth: 2 });
    context.fill();
    context.stroke();

    Object.assign(context, { fillStyle: "#221a14", lineWidth: 3, font: "bold 15px sans-serif", textAlign: "center" });
    for (const [name, [x, y]] of places.slice(0, MOST_NAMES)) {
      context.strokeText(name, x, y - 12);
      context.fillText(name, x, y - 12);
    }
  }
}
