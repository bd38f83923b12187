import type { Aim, Meter } from "hexfall";
import { button, css, element, refresh, say, spaced } from "../../dom";
import type { PanelName } from "../input";
import { Chat } from "./chat";
import { helpPanel } from "./help";
import { itemsPanel } from "./items";
import { mapPanel } from "./map";
import type { Attempt, Panel, Subject } from "./panel";
import { fillSlots } from "./slots";
import { travelPanel } from "./travel";

/** Text changes this often at most, in seconds. */
const INTERVAL = 0.1;
const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
/** The least rain that each word stands for. */
const RAIN = Object.entries({ downpour: 0.8, rain: 0.3, drizzle: 0.02, dry: 0 });
const SNOW = Object.entries({ blizzard: 0.8, snow: 0.3, flurries: 0.02, dry: 0 });

const PANELS = { items: itemsPanel, map: mapPanel, travel: travelPanel, help: helpPanel };

/** All that is written over the view. */
export class Hud {
  readonly root = element("div", { className: "hud" });
  private readonly chat: Chat;
  private readonly meters = element("div", { className: "meters" });
  private readonly work = element("progress", { className: "work", ariaLabel: "Work done", hidden: true });
  private readonly place = element("div", { className: "place pill" });
  private readonly banner = element("div", { className: "banner pill", role: "status", hidden: true });
  private readonly target = element("div", { className: "target", hidden: true });
  private readonly message = element("div", { className: "message pill", role: "status", hidden: true });
  private readonly hotbar = element("div", { className: "hotbar slots" });
  private readonly frame = element("section", { className: "panel", hidden: true });
  private panel?: Panel & { name: PanelName };
  private messageSeconds = 0;
  private sinceUpdate = Infinity;
  private items?: Map<string, number>;

  constructor(
    private readonly subject: Subject,
    leave?: () => void,
  ) {
    const names = Object.keys(PANELS) as PanelName[];
    const menu = element("nav", {}, ...names.map((name) => button(name, () => this.toggle(name))));
    this.chat = new Chat(subject.walker, this.attempt);
    // The studio has nobody to talk to.
    menu.append(leave ? button("studio", leave) : button("chat", () => this.openChat()));
    this.chat.root.hidden = leave !== undefined;
    const bottom = element("footer", {}, this.chat.root, this.message, this.hotbar);
    const cross = element("div", { className: "cross" });
    this.root.append(
      element("header", {}, this.place, menu, this.banner, this.meters),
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

  openChat(): void {
    this.toggle(undefined);
    this.chat.open();
  }

  refuse(reason: string): void {
    this.tell(reason, "refusal");
  }

  /** Opens a panel, or closes it if it is open. With `undefined` it closes any. */
  toggle(name: PanelName | undefined): void {
    const close = (): void => this.toggle(undefined);
    const wanted = name === this.panel?.name ? undefined : name;
    const panel = (this.panel = wanted && { name: wanted, ...PANELS[wanted](this.subject, this.attempt, close) });
    this.frame.hidden = !panel;
    this.root.parentElement?.classList.toggle("reading", panel !== undefined);
    this.frame.replaceChildren();
    if (!panel) return this.hotbar.before(this.message);
    const heading = element("h2", {}, panel.title, button("×", close, { ariaLabel: "Close" }));
    say(this.message, "");
    this.frame.append(heading, element("div", { className: "sheet" }, panel.body), this.message);
    panel.update();
    if (document.pointerLockElement) document.exitPointerLock();
  }

  update(aim: Aim | undefined, banner: string, seconds: number): void {
    this.messageSeconds -= Math.min(seconds, 0.5);
    const { walker } = this.subject;
    const { progress } = walker;
    if (this.work.hidden !== (progress === undefined)) this.work.hidden = progress === undefined;
    if (progress !== undefined) this.work.value = progress;
    if ((this.sinceUpdate += seconds) < INTERVAL) return;
    this.sinceUpdate = 0;
    if (this.messageSeconds <= 0) say(this.message, "");
    say(this.place, this.whereAndWhen());
    say(this.banner, banner || this.progress());
    say(this.target, aim && !this.panel ? [describe(aim), ...hints(aim, walker.items)].join(" · ") : "");
    refresh(this.meters, walker.meters, () => walker.meters.map(meter));
    this.chat.update();
    this.tellGains();
    fillSlots(this.hotbar, this.subject, false);
    this.panel?.update();
  }

  private readonly attempt: Attempt = (call) =>
    call.then(
      () => true,
      ({ message }: Error) => (this.refuse(message), false),
    );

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
    const words = gained.filter(({ by }) => by > 0).map(({ item, amount, by }) => `+${by} ${spaced(item)} (${amount})`);
    if (before && words.length > 0) this.tell(words.slice(0, 3).join(", ") + (words.length > 3 ? ", …" : ""), "gain");
  }
}

function meter({ name, value, max, color }: Meter): HTMLElement {
  const bar = element("progress", { max, value, ariaLabel: name });
  bar.style.color = css(color);
  return element("label", { className: "pill" }, bar, `${value} ${spaced(name)}`);
}

/** The tool that the player lacks for it, and how to use it. */
function hints({ tools, verb }: Aim, items: Map<string, number>): string[] {
  const isEquipped = tools.length === 0 || tools.some((tool) => items.has(tool));
  return [...(isEquipped ? [] : [`needs ${spaced(tools.join(" or "))}`]), ...(verb ? [`U ${spaced(verb)}`] : [])];
}

function describe({ hit, node, entity, isInReach }: Aim): string {
  if (entity !== undefined) return spaced(entity);
  if (!node) return spaced(hit.block);
  if (node.item === undefined) return `${spaced(hit.block)} · ${spaced(node.name)}`;
  return `${spaced(node.name)} · ${node.left} ${spaced(node.item)} left${isInReach ? "" : " · out of reach"}`;
}
