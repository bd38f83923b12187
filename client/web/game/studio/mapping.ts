import type { Place } from "hexfall";
import { button, element, refresh } from "#game/dom";
import { Chart } from "./chart";
import { Marks } from "./marks";
import { type Draft, type Edit, type Features, type FromMap, LAYERS, type Mistake, type Spot } from "./messages";
import { Surveyor } from "./surveyor";
import { edited, lineOf } from "./wasm/hexfall.js";
import type { Workspace } from "./workspace";

const TOOLS = {
  Visit: "Click the map to walk there. Drag a dot to move it: the red one is the start.",
  Place: "Click the map to add a place.",
  Start: "Click where players are to start.",
  Road: "Click two places to join them.",
};
type Tool = keyof typeof TOOLS;

/** What the map needs of the rest of the studio. */
export interface Surroundings {
  /** The map's progress, with the mistakes once they are known. */
  report(state: "progress" | "map" | "mistake", mistakes?: Mistake[]): void;
  refuse(message: string): void;
  goTo(line: number): void;
  walk(landing?: Place, isFree?: boolean): void;
}

/** The map, and the tools that change the text by pointing at it. */
export class Mapping {
  readonly root = element("aside");
  private readonly chart: Chart;
  private readonly marks: Marks;
  private readonly surveyor: Surveyor;
  private readonly layer = element("select", { ariaLabel: "Layer" }, ...LAYERS.map((name) => new Option(name)));
  private readonly name = element("input", { ariaLabel: "The place's name", placeholder: "Its name", maxLength: 48 });
  private readonly structure = element("select", { ariaLabel: "What stands there" });
  private readonly placing = element("p", { className: "placing" }, this.name, this.structure);
  private readonly buttons = (Object.keys(TOOLS) as Tool[]).map((tool) => button(tool, () => this.choose(tool)));
  private readonly hint = element("small");
  private readonly under = element("output", { ariaLabel: "Under the pointer" });
  private readonly progress = element("progress", { ariaLabel: "Drawing the map" });
  private tool: Tool = "Visit";
  private features?: Features;
  private mistakes: Mistake[] = [];
  private spot?: Spot;
  private roadFrom?: string;
  private wantedStructure?: string;

  constructor(
    module: WebAssembly.Module,
    private readonly workspace: Workspace,
    private readonly studio: Surroundings,
  ) {
    this.surveyor = new Surveyor(module, (news) => this.hear(news));
    this.chart = new Chart({
      moved: () => this.marks.arrange(),
      point: (spot) => this.point(spot),
      click: (spot) => this.click(spot),
      ask: (question) => this.surveyor.ask(question),
    });
    this.marks = new Marks(this.chart, {
      click: (name) => this.clickMark(name),
      drag: (spot) => this.point(spot),
      drop: (name, at) => (name === undefined ? this.putStart(at) : this.edit({ Place: { name, at } })),
    });
    this.layer.onchange = (): void => {
      studio.report("progress");
      this.surveyor.survey(this.layer.value);
    };
    this.structure.onchange = (): void => void (this.wantedStructure = this.structure.value);
    const zoom = (label: string, ariaLabel: string, times: number): HTMLElement =>
      button(label, () => this.chart.zoomBy(times), { ariaLabel });
    const zooms = [zoom("−", "Zoom out", 0.5), zoom("+", "Zoom in", 2), zoom("All", "Show the whole world", 0)];
    const walks = [
      button("Walk", () => studio.walk(), { title: "Under the sample game's rules, from where you were" }),
      button("Build", () => studio.walk(undefined, true), { title: "Fly, with every block" }),
    ];
    this.chart.root.append(this.progress);
    this.root.append(
      element("p", {}, element("span", {}, ...this.buttons), element("span", {}, this.layer, ...zooms)),
      this.chart.root,
      this.under,
      this.placing,
      element("p", { className: "foot" }, this.hint, ...walks),
    );
    this.choose("Visit");
  }

  survey(draft: Draft): void {
    this.surveyor.survey(this.layer.value, draft);
  }

  /** Readies the tool that places a structure, which the map may not know of yet. */
  offer(structure: string): void {
    this.wantedStructure = structure;
    this.choose("Place");
  }

  private choose(tool: Tool): void {
    [this.tool, this.hint.textContent, this.placing.hidden] = [tool, TOOLS[tool], tool !== "Place"];
    for (const own of this.buttons) own.ariaPressed = String(own.textContent === tool);
    this.marks.choose((this.roadFrom = undefined));
  }

  private hear(news: FromMap): void {
    if (news.kind === "spot") return this.describe(news.words);
    if (news.kind === "part") return this.chart.showPart(news.sheet);
    this.progress.hidden = news.kind === "map" || (news.kind === "found" && !news.features);
    if (news.kind === "progress") this.progress.value = news.share;
    if (news.kind === "map") {
      this.chart.showWhole(news.sheet);
      this.studio.report(this.mistakes[0] ? "mistake" : "map");
    }
    if (news.kind !== "found") return;
    ({ features: this.features, mistakes: this.mistakes } = news);
    this.studio.report(news.features ? "progress" : "mistake", news.mistakes);
    this.chart.root.inert = !news.features;
    if (!news.features) return;
    this.marks.show(news.features, news.mistakes);
    const { structures } = news.features;
    refresh(this.structure, structures, () => [
      new Option("With no structure", ""),
      ...structures.map((name) => new Option(name, name)),
    ]);
    this.structure.value = structures.find((name) => name === this.wantedStructure) ?? "";
  }

  private point(spot: Spot | undefined): void {
    this.spot = spot;
    if (spot) this.surveyor.ask({ kind: "spot", spot });
    else this.describe("");
  }

  private describe(words: string): void {
    this.under.textContent = this.spot ? `[${this.spot.map((share) => share.toFixed(3)).join(", ")}] · ${words}` : "";
  }

  private click(at: Spot): void {
    const [east, south] = this.features?.extent ?? [0, 0];
    if (this.tool === "Visit") this.studio.walk({ x: at[0] * east, y: 0, z: at[1] * south });
    else if (this.tool === "Start") this.putStart(at);
    else if (this.tool === "Place") this.addPlace(at);
    else this.choose("Road");
  }

  private addPlace(at: Spot): void {
    const { places = [], settlements = [] } = this.features ?? {};
    const isTaken = (name: string): boolean =>
      [...places, ...settlements].some(([own]) => own === name) ||
      lineOf(this.workspace.project.text, { Place: name }) !== undefined;
    let name = this.name.value.trim().normalize();
    if (name && isTaken(name)) return this.studio.refuse(`a place is named "${name}" already; choose another name`);
    for (let number = 1; !name || isTaken(name); number++) name = `Place ${number}`;
    this.name.value = "";
    this.edit({ Place: { name, at, structure: this.structure.value || undefined } });
  }

  private putStart(at: Spot): void {
    this.edit({ Start: { at, is_near: this.features?.hasStartNear ?? false } });
  }

  private clickMark(name: string | undefined): void {
    const [from, { text }] = [this.roadFrom, this.workspace.project];
    if (this.tool !== "Road") {
      const line = lineOf(text, name === undefined ? "Start" : { Place: name });
      return void (line && this.studio.goTo(line));
    }
    if (name === undefined) return this.studio.refuse("a road joins two places; add one beside the start");
    this.marks.choose((this.roadFrom = from === undefined ? name : undefined));
    if (from === undefined || from === name) return;
    const isJoined = this.features?.roads.some((ends) => ends.includes(from) && ends.includes(name));
    if (isJoined) this.studio.refuse(`a road joins "${from}" and "${name}" already`);
    else this.edit({ Road: [from, name] });
  }

  private edit(edit: Edit): void {
    try {
      this.workspace.adjust({ text: edited(this.workspace.project.text, edit) }, "changes on the map");
    } catch (error) {
      this.studio.refuse((error as Error).message);
      if (this.features) this.marks.show(this.features, this.mistakes);
    }
  }
}
