import type { PerspectiveCamera, Scene } from "three";
import type { Walker, World } from "../../core.js";
import { showNotice, type Notice } from "../notice.js";
import { element, say } from "../dom.js";
import { recall } from "../storage.js";
import { Arm } from "./arm.js";
import { Breaking } from "./breaking.js";
import { Cursor } from "./cursor.js";
import { Fence } from "./fence.js";
import { Figures } from "./figures.js";
import { Interactor } from "./interactor.js";
import { Hotbar } from "./hotbar.js";
import { Hud, type HudPart } from "./hud/hud.js";
import type { Key } from "./hud/panel.js";
import { Input } from "./input.js";
import { type Commands, listenToKeys } from "./keyboard.js";
import { listenToMouse } from "./mouse.js";
import type { Screen } from "./screen.js";
import { touchControls } from "./touch.js";

/** The edge of what has refused shows for this long, and the game's outlines are laid out this often. */
const [REFUSAL_SECONDS, OUTLINE_SECONDS] = [5, 0.7];

/** What differs between a server's game and the studio's. The game asks in every frame. */
export interface Host {
  /** Why there is nothing to play. */
  notice(): Notice | undefined;
  /** What the player should know while they play. */
  banner(): string;
  /** Tells what the browser keeps of this game from that of any other. */
  key: string;
  /** Who the player is, for the help panel. */
  account?: () => HTMLElement;
  /** The way back to the studio. */
  leave?: () => void;
}

/** One player's game: each frame takes the input, moves them, and draws. */
export class Game {
  /** For the page's own elements. It lies over the view and under the HUD, and takes no pointer itself. */
  readonly overlay = element("div", { className: "overlay" });
  /** Hears of each frame of play, just before it is drawn. */
  onFrame?: (seconds: number) => void;
  /** @internal */
  readonly hud: Hud;
  private readonly hotbar: Hotbar;
  private readonly interactor: Interactor;
  private readonly arm: Arm;
  private readonly breaking: Breaking;
  private readonly fence = new Fence("fence");
  private readonly outlines = new Fence("outlines");
  private sinceOutlines = Infinity;
  private readonly input = new Input();
  private readonly cursor = new Cursor();
  private readonly figures = new Figures();
  private readonly touch: HTMLElement;
  private readonly ownKeys: Key[] = [];
  private readonly root = element("div", { className: "game" });
  private readonly ending = new AbortController();
  private last?: number;

  constructor(
    private readonly parent: HTMLElement,
    readonly screen: Screen,
    readonly world: World,
    readonly walker: Walker,
    private readonly host: Host,
  ) {
    [this.arm, this.breaking] = [new Arm(world.identity), new Breaking(world)];
    world.sound.volume = recall<number>("volume") ?? world.sound.volume;
    this.hotbar = new Hotbar(world, walker, `hotbar ${host.key}`);
    this.interactor = new Interactor(world, walker, this.hotbar, {
      refuse: (reason, edge) => {
        this.hud.refuse(reason);
        if (edge.length > 0) this.fence.raise(edge, REFUSAL_SECONDS);
      },
      swing: (struck) => {
        this.arm.swing();
        if (struck) this.breaking.strike(struck);
      },
    });
    this.hud = new Hud(
      { world, walker, screen, hotbar: this.hotbar, keys: () => this.keys, account: host.account },
      host.leave,
    );
    this.touch = touchControls(this.root, screen.canvas, this.input, this.stopped);
    walker.onRefusal = ({ message }) => this.hud.refuse(message);
  }

  get scene(): Scene {
    return this.screen.scene;
  }

  get camera(): PerspectiveCamera {
    return this.screen.camera;
  }

  /** It aborts when the game is stopped. */
  get stopped(): AbortSignal {
    return this.ending.signal;
  }

  /** Hides these parts of the HUD, and shows all the others. */
  hide(...hidden: HudPart[]): void {
    for (const [name, part] of Object.entries({ ...this.hud.parts, touch: this.touch }))
      part.classList.toggle("off", hidden.includes(name as HudPart));
    this.arm.group.visible = !hidden.includes("arm");
  }

  /** Adds a key. It takes the place of any that the game has with its code. */
  addKey(key: Key): void {
    this.ownKeys.push(key);
  }

  start(): void {
    const { screen, input, hotbar, hud } = this;
    const { signal } = this.ending;
    const commands: Commands = {
      toggle: (panel) => hud.toggle(panel),
      isPanelOpen: () => hud.isPanelOpen,
      chat: (start) => hud.openChat(start),
      ownKey: (code) => this.keys.find((key) => key.code === code)?.press,
      choose: (slot) => hotbar.choose(slot),
      cycle: (by) => hotbar.cycle(by),
    };
    listenToKeys(this.parent, input, commands, signal);
    listenToMouse(screen.canvas, input, commands, signal);
    this.root.append(screen.canvas, this.figures.labels, this.touch, this.overlay, hud.root);
    this.parent.append(this.root);
    screen.scene.add(
      this.world.group,
      this.cursor.group,
      this.figures.group,
      this.breaking.group,
      this.fence.mesh,
      this.outlines.mesh,
      this.arm.group,
    );
    screen.renderer.setAnimationLoop((time) => {
      this.frame(Math.max(time - (this.last ?? time), 0) / 1000);
      this.last = time;
    });
  }

  /** Takes the game out of the page, and frees its memory. */
  stop(): void {
    if (this.stopped.aborted) return;
    this.ending.abort();
    showNotice(this.parent, undefined);
    this.screen.renderer.setAnimationLoop(null);
    this.screen.scene.clear();
    this.root.remove();
    for (const part of [
      this.cursor,
      this.figures,
      this.arm,
      this.breaking,
      this.fence,
      this.outlines,
      this.walker,
      this.world,
    ])
      part.dispose();
  }

  /** Lives through a frame of `seconds`, and draws it. */
  frame(seconds: number): void {
    const { screen, world, walker, interactor, hotbar, input } = this;
    screen.adapt(world, seconds);
    walker.update(input.takeMotion(seconds), seconds);
    walker.aimCamera(screen.camera);
    world.update(screen.camera, seconds);

    const isIn = walker.feet !== undefined && world.isVisible;
    const notice = this.host.notice() ?? (isIn ? undefined : { title: "Loading the land…" });
    const banner = this.host.banner();
    showNotice(this.parent, notice);
    if (notice && document.pointerLockElement) document.exitPointerLock();
    if (notice) return;

    hotbar.update();
    const { chosen } = hotbar;
    const [aim, { quarry }] = [walker.aim(chosen?.block?.name), walker];
    interactor.update(seconds);
    const [intent, isPress = false] = interactor.isFree ? input.takeIntent() : [];
    if (intent) interactor.act(intent, aim, quarry !== undefined, isPress);
    const isPlacing = walker.progress === undefined && quarry === undefined && chosen?.verb === undefined;
    this.cursor.show(aim, isPlacing ? chosen?.block : undefined);
    this.arm.show(screen.camera, world, walker, chosen?.count ? chosen : undefined, seconds);
    this.breaking.show(walker.progress, seconds);
    if ((this.sinceOutlines += seconds) > OUTLINE_SECONDS) {
      this.sinceOutlines = 0;
      this.outlines.raise(walker.outlines, Infinity);
    }
    for (const fence of [this.fence, this.outlines]) fence.show(seconds);
    this.figures.show(walker, world, screen.camera, seconds);
    this.hud.update(aim, quarry, banner, seconds);
    for (const [pad, words] of Object.entries({ placing: chosen?.verb ?? "Place", taking: quarry ? "Attack" : "Take" }))
      for (const found of this.touch.getElementsByClassName(pad)) say(found as HTMLElement, words);
    this.root.classList.toggle("floating", walker.isSwimming || walker.isFlying);
    this.root.classList.toggle("useful", aim?.verb !== undefined);
    this.onFrame?.(seconds);
    screen.draw();
  }

  private get keys(): Key[] {
    const named = (this.world.params?.actions ?? []).map(({ name, label, key }) => ({
      code: `Key${key.toUpperCase()}`,
      label,
      press: () => (this.arm.swing(), this.hud.attempt(this.walker.perform(name))),
    }));
    return [...this.ownKeys, ...named];
  }
}
