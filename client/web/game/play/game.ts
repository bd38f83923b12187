import type { Walker, World } from "hexfall";
import { curtain, type Notice } from "../curtain";
import { element } from "../dom";
import { Arm } from "./arm";
import { Breaking } from "./breaking";
import { Cursor } from "./cursor";
import { Fence } from "./fence";
import { Figures } from "./figures";
import { Hands } from "./hands";
import { Hotbar } from "./hotbar";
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
  /** Tells what the browser keeps of this game from that of any other. */
  key: string;
  /** The way back to the studio. */
  leave?: () => void;
}

/** One player's game: each frame takes the input, moves them, and draws. */
export class Game {
  private readonly hotbar: Hotbar;
  private readonly hands: Hands;
  private readonly arm: Arm;
  private readonly breaking: Breaking;
  private readonly fence = new Fence();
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
    [this.arm, this.breaking] = [new Arm(world.identity), new Breaking(world)];
    this.hotbar = new Hotbar(world, walker, `hotbar ${host.key}`);
    this.hands = new Hands(world, walker, this.hotbar, {
      refuse: (reason, ground) => {
        this.hud.refuse(reason);
        this.fence.raise(ground);
      },
      swing: (struck) => {
        this.arm.swing();
        if (struck) this.breaking.strike(struck);
      },
    });
    this.hud = new Hud({ world, walker, screen, hotbar: this.hotbar }, host.leave);
    walker.onRefusal = ({ message }) => this.hud.refuse(message);
  }

  start(): void {
    const { screen, input, hotbar, hud } = this;
    const { signal } = this.ending;
    const commands: Commands = {
      toggle: (panel) => hud.toggle(panel),
      isPanelOpen: () => hud.isPanelOpen,
      chat: () => hud.openChat(),
      choose: (slot) => hotbar.choose(slot),
      cycle: (by) => hotbar.cycle(by),
    };
    listenToKeys(input, commands, signal);
    listenToMouse(screen.canvas, input, commands, signal);
    this.root.append(screen.canvas, this.figures.labels, touchControls(screen.canvas, input, signal), hud.root);
    document.body.append(this.root);
    screen.scene.add(
      this.world.group,
      this.cursor.group,
      this.figures.group,
      this.breaking.group,
      this.fence.mesh,
      this.arm.group,
    );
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
    for (const part of [this.cursor, this.figures, this.arm, this.breaking, this.fence, this.walker, this.world])
      part.dispose();
  }

  /** Lives through a frame of `seconds`, and draws it. */
  frame(seconds: number): void {
    const { screen, world, walker, hands, hotbar, input } = this;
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

    hotbar.update();
    const { block } = hotbar;
    const aim = walker.aim(block?.name);
    hands.update(seconds);
    const [work, isPress = false] = hands.isFree ? input.takeWork() : [];
    if (work) hands.work(work, aim, isPress);
    this.cursor.show(aim, walker.progress === undefined ? block : undefined);
    this.arm.show(screen.camera, world, walker, block && walker.canAfford(block.cost) > 0 ? block : undefined, seconds);
    this.breaking.show(walker.progress, seconds);
    this.fence.show(seconds);
    this.figures.show(walker.others, world, screen.camera, seconds);
    this.hud.update(aim, banner, seconds);
    this.root.classList.toggle("floating", walker.isSwimming || walker.isFlying);
    this.root.classList.toggle("useful", aim?.verb !== undefined);
    screen.draw();
  }
}
