import { element } from "#game/dom";
import type { Edges, Question, Sheet, Spot } from "./messages";

/** A chunk's width and height in cells, from centre to centre. */
const CHUNK = [32, 16 * Math.sqrt(3)] as const;
const MOST_PIXELS_PER_CELL = 24;
/** A closer picture is drawn of at most this many chunks, once the view has been still for this long. */
const [MOST_CHUNKS, REST_MILLISECONDS] = [1600, 120];
const LARGEST_PART = 1600;
/** A pointer that has moved this far is dragging. */
export const DRAG_PIXELS = 5;

type Pair = [number, number];
interface Picture {
  image: OffscreenCanvas;
  edges: Edges;
}

/** What a chart makes known. */
export interface Watcher {
  /** It shows something else, or in another size. */
  moved(): void;
  point(spot: Spot | undefined): void;
  click(spot: Spot): void;
  ask(question: Question): void;
}

/** The world's picture, which a drag pans, and the wheel or a pinch zooms. */
export class Chart {
  private readonly canvas = element("canvas", { ariaLabel: "The world's map" });
  readonly root = element("div", { className: "chart" }, this.canvas);
  private extent: Pair = [1, 1];
  /** At 1 the whole world just fits. */
  private zoom = 1;
  private middle: Spot = [0.5, 0.5];
  private whole?: Picture;
  private part?: Picture;
  private timer?: number;

  constructor(private readonly watcher: Watcher) {
    const { canvas } = this;
    const pointers = new Map<number, Pair>();
    let travel = 0;
    canvas.onpointerdown = (event): void => {
      if (event.button > 0) return;
      travel = pointers.size * DRAG_PIXELS;
      pointers.set(event.pointerId, this.pixelAt(event));
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event): void => {
      const [from, to] = [pointers.get(event.pointerId), this.pixelAt(event)];
      watcher.point(this.spotOn(to));
      if (!from) return;
      const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
      pointers.set(event.pointerId, to);
      travel += apart(from, to);
      if (other) this.shift(other, other, Math.max(apart(to, other), 1) / Math.max(apart(from, other), 1));
      else if (travel >= DRAG_PIXELS) this.shift(from, to, 1);
    };
    canvas.onpointerup = canvas.onpointercancel = (event): void => {
      const isClick = pointers.delete(event.pointerId) && travel < DRAG_PIXELS && event.type === "pointerup";
      const spot = this.spotOn(this.pixelAt(event));
      if (isClick) watcher.point(spot);
      if (isClick && spot) watcher.click(spot);
    };
    const wheel = (event: WheelEvent): void => {
      event.preventDefault();
      const at = this.pixelAt(event);
      this.shift(at, at, 2 ** (-event.deltaY / (event.ctrlKey ? 100 : 400)));
    };
    this.root.addEventListener("wheel", wheel, { passive: false });
    new ResizeObserver(() => this.zoomBy(1)).observe(this.root);
  }

  get sides(): Pair {
    return [this.root.clientWidth, this.root.clientHeight];
  }

  /** Where a spot is, in pixels from the top left corner. */
  pixelOf(spot: Spot): Pair {
    const [{ sides, middle }, world] = [this, this.worldPixels];
    return pair((axis) => sides[axis] / 2 + (spot[axis] - middle[axis]) * world[axis]);
  }

  /** The spot under a pointer, which may be beyond the world. */
  spotUnder(event: MouseEvent): Spot {
    return this.spotAt(this.pixelAt(event));
  }

  zoomBy(times: number): void {
    const middle = pair((axis) => this.sides[axis] / 2);
    this.shift(middle, middle, times);
  }

  showWhole(sheet: Sheet): void {
    const [west, north, east, south] = sheet.edges;
    [this.extent, this.whole, this.part] = [[east - west, south - north], pictureOf(sheet), undefined];
    this.zoomBy(1);
  }

  showPart(sheet: Sheet): void {
    this.part = pictureOf(sheet);
    this.draw();
  }

  private get fit(): number {
    return Math.min(...pair((axis) => this.sides[axis] / this.extent[axis]));
  }

  private get worldPixels(): Pair {
    return pair((axis) => this.extent[axis] * this.fit * this.zoom);
  }

  private pixelAt({ clientX, clientY }: MouseEvent): Pair {
    const { left, top } = this.root.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  private spotAt(pixel: Pair): Spot {
    return pair((axis) => this.middle[axis] + (pixel[axis] - this.sides[axis] / 2) / this.worldPixels[axis]);
  }

  private spotOn(pixel: Pair): Spot | undefined {
    return [this.spotAt(pixel)].find((spot) => this.whole && spot.every((share) => share >= 0 && share <= 1));
  }

  /** Zooms, and brings what was at one pixel to another. The world covers as much of the view as it can. */
  private shift(from: Pair, to: Pair, times: number): void {
    if (!(this.fit > 0)) return;
    const held = this.spotAt(from);
    this.zoom = Math.max(Math.min(this.zoom * times, MOST_PIXELS_PER_CELL / this.fit), 1);
    const [{ sides }, world] = [this, this.worldPixels];
    this.middle = pair((axis) => {
      const [wanted, half] = [held[axis] - (to[axis] - sides[axis] / 2) / world[axis], sides[axis] / 2 / world[axis]];
      return half >= 0.5 ? 0.5 : Math.min(Math.max(wanted, half), 1 - half);
    });
    this.draw();
    this.watcher.moved();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.askForPart(), REST_MILLISECONDS);
  }

  private askForPart(): void {
    const { extent, whole } = this;
    const chunk = (pixel: Pair, round: (share: number) => number): Pair =>
      pair((axis) =>
        round(Math.min(Math.max(this.spotAt(pixel)[axis], 0), 1) * Math.round(extent[axis] / CHUNK[axis])),
      );
    const [first, end] = [chunk([0, 0], Math.floor), chunk(this.sides, Math.ceil)];
    const counts = pair((axis) => end[axis] - first[axis]);
    const perCell = this.fit * this.zoom * devicePixelRatio;
    const side = Math.min(Math.ceil(Math.max(...pair((axis) => counts[axis] * CHUNK[axis])) * perCell), LARGEST_PART);
    const isCloser = whole && this.zoom > 1 && perCell * extent[0] > whole.image.width;
    if (isCloser && counts[0] * counts[1] <= MOST_CHUNKS)
      this.watcher.ask({ kind: "part", chunks: [...first, ...end], side });
  }

  private draw(): void {
    const [width, height] = this.sides.map((side) => Math.round(side * devicePixelRatio));
    const context = Object.assign(this.canvas, { width, height }).getContext("2d");
    context?.scale(devicePixelRatio, devicePixelRatio);
    for (const { image, edges } of [this.whole, this.part].filter((it) => it !== undefined)) {
      const corner = (x: number, z: number): Pair => this.pixelOf([x / this.extent[0], z / this.extent[1]]);
      const [[left, top], [right, bottom]] = [corner(edges[0], edges[1]), corner(edges[2], edges[3])];
      context?.drawImage(image, left, top, right - left, bottom - top);
    }
  }
}

function pair(part: (axis: 0 | 1) => number): Pair {
  return [part(0), part(1)];
}

function apart(a: Pair, b: Pair): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

function pictureOf({ width, height, rgba, edges }: Sheet): Picture {
  const image = new OffscreenCanvas(width, height);
  image.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(rgba.buffer), width, height), 0, 0);
  return { image, edges };
}
