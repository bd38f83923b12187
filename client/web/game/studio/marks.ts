import { element } from "#game/dom";
import { type Chart, DRAG_PIXELS } from "./chart";
import type { Entry, Features, Mistake, Spot } from "./messages";
import { layOutNames } from "./wasm/hexfall.js";

const FONT = "bold 13px sans-serif";
/** In pixels: a name's height, and its distance from its place. */
const [LINE, GAP] = [16, 9];

/** A place by its name, or with none the start. */
type Key = string | undefined;

/** What the author does with a mark. */
export interface Handler {
  click(name: Key): void;
  drag(spot: Spot): void;
  drop(name: Key, spot: Spot): void;
}

/** The start, the places and the names, over a chart. The first two can be dragged. */
export class Marks {
  private readonly dots = element("div");
  private readonly names = element("div", { className: "names" });
  private readonly ruler = Object.assign(new OffscreenCanvas(1, 1).getContext("2d") ?? {}, { font: FONT });
  private readonly shown = new Map<Key, { dot: HTMLElement; spot: Spot }>();
  private labels: { name: string; spot?: Spot; width: number }[] = [];

  constructor(
    private readonly chart: Chart,
    private readonly handler: Handler,
  ) {
    this.names.style.font = FONT;
    chart.root.append(this.names, this.dots);
  }

  show({ start, places, settlements }: Features, mistakes: Mistake[]): void {
    const wanted = new Map<Key, Spot>([...places, [undefined, start]]);
    for (const [name, { dot }] of this.shown) if (!wanted.has(name) && this.shown.delete(name)) dot.remove();
    for (const [name, spot] of wanted) {
      // One that is being dragged stays in the author's hand.
      const own = this.shown.get(name) ?? { dot: this.dots.appendChild(this.dot(name)), spot };
      this.shown.set(name, own.dot.classList.contains("held") ? own : { ...own, spot });
      const mistake = mistakes.find(({ entry }) => isAbout(entry, name));
      own.dot.classList.toggle("faulty", mistake !== undefined);
      own.dot.title = mistake?.message ?? name ?? "The start";
    }
    const ruler = this.ruler as Partial<CanvasText>;
    const label = (name: string, spot?: Spot): Marks["labels"][0] => ({
      name,
      spot,
      width: (ruler.measureText?.(name).width ?? 0) + 4,
    });
    this.labels = [...places.map(([name]) => label(name)), ...settlements.map(([name, spot]) => label(name, spot))];
    this.arrange();
  }

  /** Has the place of this name stand out, and no other. */
  choose(chosen: string | undefined): void {
    for (const [name, { dot }] of this.shown) dot.classList.toggle("chosen", name !== undefined && name === chosen);
  }

  arrange(): void {
    const { chart } = this;
    for (const { dot, spot } of this.shown.values()) put(dot, chart.pixelOf(spot));
    const names = this.labels.map(({ name, spot, width }) => ({
      at: chart.pixelOf(spot ?? this.shown.get(name)?.spot ?? [-1, -1]),
      size: [width, LINE],
      isMinor: spot !== undefined,
    }));
    const corners = layOutNames(names, ...chart.sides, GAP) as (number[] | undefined)[];
    const written = this.labels.flatMap(({ name, spot }, number) => {
      const corner = corners[number];
      return corner ? [put(element("bdi", { className: spot ? "minor" : "" }, name), corner)] : [];
    });
    this.names.replaceChildren(...written);
  }

  private dot(name: Key): HTMLElement {
    const className = name === undefined ? "dot start" : "dot";
    const dot = element("button", { type: "button", className, ariaLabel: name ?? "The start" });
    let grip: { event: PointerEvent; spot: Spot; hasMoved: boolean } | undefined;
    dot.onpointerdown = (event): void => {
      const spot = this.shown.get(name)?.spot;
      grip = event.button > 0 ? undefined : spot && { event, spot, hasMoved: false };
      dot.setPointerCapture(event.pointerId);
    };
    dot.onpointermove = (event): void => {
      const own = this.shown.get(name);
      if (!grip || !own || !dot.hasPointerCapture(event.pointerId)) return;
      grip.hasMoved ||= Math.hypot(event.x - grip.event.x, event.y - grip.event.y) >= DRAG_PIXELS;
      if (!dot.classList.toggle("held", grip.hasMoved)) return;
      const [from, to, { spot }] = [this.chart.spotUnder(grip.event), this.chart.spotUnder(event), grip];
      own.spot = ([0, 1] as const).map((axis) => Math.min(Math.max(spot[axis] + to[axis] - from[axis], 0), 1)) as Spot;
      this.handler.drag(own.spot);
      this.arrange();
    };
    dot.onlostpointercapture = (): void => {
      const spot = this.shown.get(name)?.spot;
      dot.classList.remove("held");
      if (grip?.hasMoved && spot) this.handler.drop(name, spot);
    };
    dot.onclick = ({ detail }): void => {
      if (!grip?.hasMoved || detail === 0) this.handler.click(name);
    };
    return dot;
  }
}

function isAbout(entry: Entry | undefined, name: Key): boolean {
  if (typeof entry !== "object") return entry === "Start" && name === undefined;
  return "Place" in entry ? entry.Place === name : entry.Road.some((end) => end === name);
}

function put(what: HTMLElement, [x, y]: number[]): HTMLElement {
  what.style.translate = `${x}px ${y}px`;
  return what;
}
