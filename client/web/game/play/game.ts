import type { Walker, World } from "hexfall";
import { curtain, type Notice } from "../curtain";
import { element } from "../dom";
import { Cursor } from "./cursor";
import { Figures } from "./figures";
import { Hands } from "./hands";
import { Hud } from "./hud/hud";
import { Input } from "./input";
import { type Commands, listenToKeys } from "./keyboard";
import { listenToMouse } from "./mouse";
import "./play.css";
import type { Screen } from "./screen";
import { touchControls } from "./touch";

/** What differs between a server's game and the studio's. The game asks in every frame. */
export interface Host {
  /** Why there is nothing to play. */
  notice(): Notice | undefined;
  /** What the player should know while they play. */
  banner(): string;
  /** The way back to the studio. */
  leave?: () => void;
}

/** One player's game: each frame takes the input, moves them, and draws. */
export class Game {
  readonly hands: Hands;
  private readonly input = new Input();
  private readonly cursor = new Cursor();
  private readonly figures = new Figures();
  private readonly hud: Hud;
  private readonly root = element("div", { className: "game" });
  private readonly ending = new AbortController();
  private last?: number;

  constructor(
    readonly screen: Screen,
    readonly world: World,
    readonly walker: Walker,
    private readonly host: Host,
  ) {
    this.hands = new Hands(world, walker, (reason) => this.hud.refuse(reason));
    this.hud = new Hud({ world, walker, screen, hands: this.hands }, host.leave);
    walker.onRefusal = ({ message }) => this.hud.refuse(message);
  }

  start(): void {
    const { screen, input, hands, hud } = this;
    const { signal } = this.ending;
    const commands: Commands = {
      toggle: (panel) => hud.toggle(panel),
      isPanelOpen: () => hud.isPanelOpen,
      chat: () => hud.chat.open(),
      choose: (slot) => hands.choose(slot),
      cycle: (by) => hands.cycle(by),
    };
    listenToKeys(input, commands, signal);
    listenToMouse(screen.canvas, input, commands, signal);
    this.root.append(screen.canvas, this.figures.labels, touchControls(screen.canvas, input, signal), hud.root);
    document.body.append(this.root);
    screen.scene.add(this.world.group, this.cursor.group, this.figures.group);
    screen.renderer.setAnimationLoop((time) => {
      this.frame((time - (this.last ?? time)) / 1000);
      this.last = time;
    });
    // For the browser's console.
    Object.assign(globalThis, { hexfall: this });
  }

  stop(): void {
    this.ending.abort();
    this.screen.renderer.setAnimationLoop(null);
    this.screen.scene.clear();
    this.root.remove();
    for (const part of [this.cursor, this.figures, this.walker, this.world]) part.dispose();
  }

  /** Lives through a frame of `seconds`, and draws it. */
  frame(seconds: number): void {
    const { screen, world, walker, hands, input } = this;
    screen.adapt(world, seconds);
    walker.update(input.takeMotion(seconds), seconds);
    walker.aimCamera(screen.camera);
    world.update(screen.camera, seconds);

    const isIn = walker.feet !== undefined && world.isVisible;
    const notice = this.host.notice() ?? (isIn ? undefined : { title: "Loading the land…" });
    const banner = this.host.banner();
    curtain(notice);
    if (notice && document.pointerLockElement) document.exitPointerLock();
    if (notice) return;

    const aim = walker.aim(hands.block?.name);
    hands.update(seconds);
    const [work, isPress = false] = hands.isFree ? input.takeWork() : [];
    if (work) hands.work(work, aim, isPress);
    this.cursor.show(aim, hands.block);
    this.figures.show(walker.others, world, screen.camera, seconds);
    this.hud.update(aim, banner, seconds);
    this.root.classList.toggle("afloat", walker.isSwimming);
    this.root.classList.toggle("useful", aim?.verb !== undefined);
    screen.draw();
  }
}
