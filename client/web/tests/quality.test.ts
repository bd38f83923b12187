import { expect, test } from "@playwright/test";
import { Governor } from "#game/play/quality";

/** The level after each second of play, on a machine that takes so long over a frame of each level. */
function levels(start: number, frameSeconds: number[], seconds: number) {
  const governor = new Governor(start);
  const seen: number[] = [];
  for (let time = 0; time < seconds; time += frameSeconds[governor.level]!) {
    if (seen.at(-1) !== governor.level) seen.push(governor.level);
    governor.note(frameSeconds[governor.level]!);
  }
  return seen;
}

test("quality falls until frames are quick enough, and does not swing back", () => {
  expect(levels(4, [1 / 60, 1 / 60, 0.05, 0.1, 0.3, 1], 100)).toEqual([4, 2, 1]);
});

test("quality rises while there is room, and stays on a screen that is held to 30 Hz", () => {
  expect(levels(1, [1 / 60, 1 / 60, 1 / 60, 1 / 40, 0.1, 1], 100)).toEqual([1, 2, 3]);
  expect(levels(4, Array<number>(6).fill(1 / 30), 100)).toEqual([4]);
});
