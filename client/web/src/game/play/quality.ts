import type { Shading } from "../../core.js";

/** How much work a frame takes. */
export interface Quality {
  /** The most pixels to draw. */
  pixels: number;
  distance: number;
  /** The shadow map's side, or 0 for none. */
  shadows: number;
  shading: Shading;
}

export const QUALITIES: readonly [Quality, ...Quality[]] = [
  { pixels: 70_000, distance: 30, shadows: 0, shading: "plain" },
  { pixels: 160_000, distance: 45, shadows: 0, shading: "plain" },
  { pixels: 450_000, distance: 250, shadows: 0, shading: "full" },
  { pixels: 1_000_000, distance: 700, shadows: 1024, shading: "full" },
  { pixels: 2_100_000, distance: 1400, shadows: 2048, shading: "mirrored" },
  { pixels: 8_300_000, distance: 1400, shadows: 4096, shading: "mirrored" },
];

/** Frames are judged this many seconds at a time, by their median. */
const SPELL = 1.5;
/** A median above the first is too slow, and one below the second leaves room. A screen held to 30 Hz is neither. */
const [SLOW, QUICK] = [1 / 24, 1 / 55];
/** After this many seconds, a level that was too slow may be tried again. */
const FORGIVENESS = 120;

/** Picks the best quality that the machine keeps up with. */
export class Governor {
  private frames: number[] = [];
  private ceiling = { level: QUALITIES.length, seconds: 0 };

  constructor(public level: number) {}

  /** Takes the seconds between two frames. */
  note(seconds: number): void {
    this.frames.push(seconds);
    const total = this.frames.reduce((sum, frame) => sum + frame);
    if (total < SPELL || this.frames.length < 3) return;
    const median = this.frames.sort((a, b) => a - b)[this.frames.length >> 1] ?? 0;
    this.frames = [];
    this.ceiling.seconds += total;
    if (median > SLOW) {
      this.ceiling = { level: this.level, seconds: 0 };
      this.level = Math.max(this.level - (median > 4 * SLOW ? 2 : 1), 0);
    } else if (median < QUICK && (this.level + 1 < this.ceiling.level || this.ceiling.seconds > FORGIVENESS)) {
      this.level = Math.min(this.level + 1, QUALITIES.length - 1);
    }
  }
}
