import type { Motion } from "../../core.js";

/**
 * What the hands do for as long as a button is held. `take` harvests or digs, whichever suits, and
 * `apply` uses what has a use, and otherwise places.
 */
export type Work = "take" | "harvest" | "dig" | "place" | "apply" | "use";
export type PanelName = "items" | "map" | "travel" | "help";

/** A press waits this long for busy hands. Any later, it would strike something else. */
const TAP_SECONDS = 0.4;

/** What the player has asked for since the last frame, by any device. */
export class Input {
  /** Each device's own part of the motion, as shares of full speed. Looking is in radians a second. */
  readonly held = new Map<string, Motion & { work?: Work }>();
  private look = { turn: 0, tilt: 0 };
  /** Presses that may be over before a frame sees them held. */
  private tapped?: { work: Work; age: number };
  private hasJumped = false;

  turnBy(turn: number, tilt: number): void {
    this.look.turn += turn;
    this.look.tilt += tilt;
  }

  hold(source: string, part: Motion & { work?: Work }): void {
    this.held.set(source, part);
    this.hasJumped ||= part.rise === 1;
    if (part.work) this.tap(part.work);
  }

  tap(work: Work): void {
    this.tapped = { work, age: 0 };
  }

  /** Call it once in each frame. */
  takeMotion(seconds: number): Motion {
    if (this.tapped && this.tapped.age > TAP_SECONDS) this.tapped = undefined;
    if (this.tapped) this.tapped.age += seconds;
    const sum = (part: keyof Motion): number => [...this.held.values()].reduce((all, one) => all + (one[part] ?? 0), 0);
    const { turn, tilt } = this.look;
    const rise = sum("rise") || Number(this.hasJumped);
    [this.look, this.hasJumped] = [{ turn: 0, tilt: 0 }, false];
    return {
      forward: sum("forward"),
      right: sum("right"),
      rise,
      sprint: sum("sprint"),
      turn: turn + sum("turn") * seconds,
      tilt: tilt + sum("tilt") * seconds,
    };
  }

  /** The work that is asked for, and whether by a new press. */
  takeWork(): [Work | undefined, boolean] {
    const isPress = this.tapped !== undefined;
    const work = this.tapped?.work ?? [...this.held.values()].find(({ work }) => work)?.work;
    this.tapped = undefined;
    return [work, isPress];
  }
}
