import type { Aim, Meter, Walker } from "../../../core.js";
import { bar, button, element, refresh, say, spaced } from "../../dom.js";
import type { PanelName } from "../input.js";
import { Chat } from "./chat.js";
import { dialogPanel } from "./dialog.js";
import { helpPanel } from "./help.js";
import { itemsPanel } from "./items.js";
import { mapPanel } from "./map.js";
import { type Attempt, capOf, type Key, type Panel, type Subject } from "./panel.js";
import { fillSlots, showIcons } from "./slots.js";
import { travelPanel } from "./travel.js";

/** Text changes this often at most, in seconds. */
const INTERVAL = 0.1;
const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
/** The least rain that each word stands for. */
const RAIN = Object.entries({ downpour: 0.8, rain: 0.3, drizzle: 0.02, dry: 0 });
const SNOW = Object.entries({ blizzard: 0.8, snow: 0.3, flurries: 0.02, dry: 0 });

const PANELS = { items: itemsPanel, map: mapPanel, travel: travelPanel, help: helpPanel };

/** What a page can hide. The last two are the game's to draw. */
export type HudPart = keyof Hud["parts"] | "touch" | "arm";

/** All that is written over the view. */
export class Hud {
  readonly root = element("div", { className: "hud" });
  private readonly chat: Chat;
  private readonly meters = element("div", { className: "meters" });
  private readonly notes = element("ul", { className: "notes" });
  private readonly keys = element("div", { className: "actions" });
  private readonly menu = element("nav");
  private readonly cross = element("div", { className: "cross" });
  private readonly work = element("progress", { className: "work", ariaLabel: "Work done", hidden: true });
  private readonly place = element("div", { className: "place pill" });
  private readonly banner = element("div", { className: "banner pill", role: "status", hidden: true });
  private readonly target = element("div", { className: "target", hidden: true });
  private readonly message = element("div", { className: "message pill", role: "status", hidden: true });
  private readonly hotbar = element("div", { className: "hotbar slots" });
  private readonly frame = element("section", { className: "panel", hidden: true });
  private readonly title = element("bdi");
  private panel?: Panel & { name: PanelName | "dialog"; of?: string };
  private messageSeconds = 0;
  private sinceUpdate = Infinity;
  private items?: Map<string, number>;

  constructor(
    private readonly subject: Subject,
    leave?: () => void,
  ) {
    const names = Object.keys(PANELS) as PanelName[];
    const { menu, cross } = this;
    menu.append(...names.map((name) => button(name, () => this.toggle(name))));
    this.chat = new Chat(subject.walker, this.attempt);
    // The studio has nobody to talk to.
    menu.append(leave ? button("studio", leave) : button("chat", () => this.openChat("")));
    this.chat.root.hidden = leave !== undefined;
    const bottom = element("footer", {}, this.chat.root, this.message, this.hotbar);
    this.root.append(
      element("header", {}, this.place, menu, this.banner, element("aside", {}, this.meters, this.notes), this.keys),
      cross,
      this.work,
      this.target,
      this.frame,
      bottom,
    );
    const isTouch = matchMedia("(pointer: coarse)").matches;
    this.tell(
      isTouch ? "The stick walks, and a drag looks" : "Click to look round. W A S D walks, Space jumps, and H is help",
      "",
    );
  }

  get isPanelOpen(): boolean {
    return this.panel !== undefined;
  }

  get parts(): Record<
    "place" | "menu" | "meters" | "notes" | "keys" | "cross" | "target" | "chat" | "hotbar",
    HTMLElement
  > {
    const { place, menu, meters, notes, keys, cross, target, hotbar } = this;
    return { place, menu, meters, notes, keys, cross, target, hotbar, chat: this.chat.root };
  }

  openChat(start: string): void {
    this.toggle(undefined);
    this.chat.open(start);
  }

  refuse(reason: string): void {
    this.tell(reason, "refusal");
  }

  /** Opens a panel, or closes it if it is open. With `undefined` it closes any. */
  toggle(name: PanelName | undefined): void {
    const wanted = name === this.panel?.name ? undefined : name;
    if (this.subject.walker.panel) void this.attempt(this.subject.walker.closePanel());
    this.open(wanted && { name: wanted, ...PANELS[wanted](this.subject, this.attempt, () => this.toggle(undefined)) });
  }

  private open(panel: Hud["panel"]): void {
    const close = (): void => this.toggle(undefined);
    this.panel = panel;
    this.frame.hidden = !panel;
    this.root.parentElement?.classList.toggle("reading", panel !== undefined);
    this.frame.replaceChildren();
    if (!panel) return this.hotbar.before(this.message);
    const heading = element("h2", {}, this.title, button("×", close, { ariaLabel: "Close" }));
    say(this.message, "");
    this.frame.append(heading, element("div", { className: "sheet" }, panel.body), this.message);
    say(this.title, panel.title);
    panel.update();
    if (document.pointerLockElement) document.exitPointerLock();
  }

  update(aim: Aim | undefined, quarry: string | undefined, banner: string, seconds: number): void {
    this.messageSeconds -= Math.min(seconds, 0.5);
    const { walker } = this.subject;
    const progress = walker.progress ?? walker.cooling;
    if (this.work.hidden !== (progress === undefined)) this.work.hidden = progress === undefined;
    if (progress !== undefined) this.work.value = progress;
    if ((this.sinceUpdate += seconds) < INTERVAL) return;
    this.sinceUpdate = 0;
    if (this.messageSeconds <= 0) say(this.message, "");
    say(this.place, this.whereAndWhen());
    say(this.banner, banner || this.progress());
    this.followDialog();
    say(this.target, this.panel ? "" : captionOf(walker, aim, quarry, this.subject.hotbar.chosen?.verb));
    refresh(this.notes, walker.notes, () => walker.notes.map((note) => element("li", {}, note)));
    const keys = this.subject.keys();
    const keyButton = (key: Key): HTMLElement =>
      element(
        "button",
        { type: "button", tabIndex: -1, onclick: key.press },
        element("kbd", {}, `${capOf(key)} `),
        key.label,
      );
    refresh(this.keys, keys, () => keys.map(keyButton));
    refresh(this.meters, walker.meters, () => walker.meters.map(meter));
    this.chat.update();
    this.tellGains();
    fillSlots(this.hotbar, this.subject.hotbar, false);
    if (this.panel) say(this.title, this.panel.title);
    this.panel?.update();
    showIcons(this.root, this.subject.world.art);
  }

  readonly attempt: Attempt = (call) =>
    call.then(
      () => true,
      ({ message }: Error) => (this.refuse(message), false),
    );

  /** Opens and closes with the game's panel. */
  private followDialog(): void {
    const of = this.subject.walker.panel?.name;
    if (of === this.panel?.of) return;
    this.open(
      of === undefined
        ? undefined
        : Object.assign(dialogPanel(this.subject, this.attempt), { name: "dialog" as const, of }),
    );
  }

  private tell(text: string, kind: string): void {
    say(this.message, text);
    this.message.dataset.kind = kind;
    this.messageSeconds = 2 + 0.08 * Math.min(text.length, 100);
  }

  private whereAndWhen(): string {
    const { walker, world } = this.subject;
    const { x, y, z } = walker.feet ?? {};
    const { hour, rain } = { ...world.sky, ...world.fixedSky };
    const time = `${String(Math.floor(hour)).padStart(2, "0")}:${Math.floor((hour % 1) * 6)}0`;
    const heading = COMPASS[Math.round((walker.yaw / Math.PI) * 4) % 8];
    const weather = (world.rain.isSnow ? SNOW : RAIN).find(([, least]) => rain >= least)?.[0];
    return `${x}, ${y}, ${z}  ${heading}  ·  ${time}  ${weather}`;
  }

  private progress(): string {
    const { world } = this.subject;
    const status = world.worlds?.find(({ dimension }) => dimension === world.dimension);
    return status?.phase === "generating" ? `Generating the world: ${Math.floor(status.progress * 100)}%` : "";
  }

  private tellGains(): void {
    const [before, { items }] = [this.items, this.subject.walker];
    this.items = items;
    const gained = [...items].map(([item, amount]) => ({ item, amount, by: amount - (before?.get(item) ?? 0) }));
    const words = gained
      .filter(({ by }) => by > 0)
      .map(({ item, amount, by }) => `+${by} ${this.subject.walker.describe(item).label} (${amount})`);
    if (before && words.length > 0) this.tell(words.slice(0, 3).join(", ") + (words.length > 3 ? ", …" : ""), "gain");
  }
}

function meter(shown: Meter): HTMLElement {
  return element("label", { className: "pill" }, bar(shown), `${shown.value} ${spaced(shown.name)}`);
}

/** What the crosshair is on, the tool that the player lacks for it, and what the keys would do. */
function captionOf(
  walker: Walker,
  aim: Aim | undefined,
  quarry: string | undefined,
  itemVerb: string | undefined,
): string {
  const { tools = [], verb } = (quarry === undefined || aim?.entity !== undefined ? aim : undefined) ?? {};
  const isEquipped = tools.length === 0 || tools.some((tool) => walker.items.has(tool));
  const words = [
    quarry ?? (aim && describe(aim)),
    !isEquipped && `needs ${spaced(tools.join(" or "))}`,
    verb && `U ${spaced(verb)}`,
    itemVerb && walker.held && `R ${itemVerb}`,
  ];
  return words.filter(Boolean).join(" · ");
}

function describe({ hit, node, entity, isInReach }: Aim): string {
  if (entity !== undefined) return spaced(entity);
  if (!node) return spaced(hit.block);
  if (node.item === undefined) return `${spaced(hit.block)} · ${spaced(node.name)}`;
  return `${spaced(node.name)} · ${node.left} ${spaced(node.item)} left${isInReach ? "" : " · out of reach"}`;
}
