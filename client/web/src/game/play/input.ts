import type { Motion } from "../../core.js";

/**
 * What the hands do for as long as a button is held. `take` harvests or digs, whichever suits, and
 * `apply` uses what has a use, and otherwise places.
 */
export type Intent = "take" | "harvest" | "dig" | "place" | "apply" | "use";
export type PanelName = "items" | "map" | "travel" | "help";

/** A press waits this long for busy hands. Any later, it would strike something else. */
const TAP_SECONDS = 0.4;

/** What the player has asked for since the last frame, by any device. */
export class Input {
  /** Each device's own part of the motion, as shares of full speed. Looking is in radians a second. */
  readonly held = new Map<string, Motion & { intent?: Intent }>();
  private look = { turn: 0, tilt: 0 };
  /** Presses that may be over before a frame sees them held. */
  private tapped?: { intent: Intent; age: number };
  private hasJumped = false;

  turnBy(turn: number, tilt: number): void {
    this.look.turn += turn;
    this.look.tilt += tilt;
  }

  hold(source: string, part: Motion & { intent?: Intent }): void {
    this.held.set(source, part);
    this.hasJumped ||= part.rise === 1;
    if (part.intent) this.tap(part.intent);
  }

  tap(intent: Intent): void {
    this.tapped = { intent, age: 0 };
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
  takeIntent(): [Intent | undefined, boolean] {
    const isPress = this.tapped !== undefined;
    const intent = this.tapped?.intent ?? [...this.held.values()].find(({ intent }) => intent)?.intent;
    this.tapped = undefined;
    return [intent, isPress];
  }
}
