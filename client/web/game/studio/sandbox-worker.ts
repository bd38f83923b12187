// Runs the sample game for one player, and answers their session as a database would.

import type { Command, Incoming } from "hexfall";
import { initSync, Sandbox, voxelAt } from "./wasm/hexfall.js";
import type { FromSandbox, ToSandbox } from "./messages";

const TICK_MILLISECONDS = 50;

let game: { sandbox: Sandbox; zero: number } | undefined;

self.onmessage = ({ data: order }: MessageEvent<ToSandbox>): void =>
  guarded(() => (order.kind === "open" ? open(order) : report(game?.sandbox.answer(order) as Partial<FromSandbox>)));
setInterval(() => guarded(report), TICK_MILLISECONDS);

function guarded(work: () => void): void {
  try {
    work();
  } catch (error) {
    game = undefined;
    self.postMessage({ now: 0, incoming: [], error: (error as Error).message } satisfies FromSandbox);
  }
}

function open({ module, draft, walk, landing }: ToSandbox & { kind: "open" }): void {
  initSync({ module });
  const sandbox = new Sandbox(draft);
  for (const { now, feet, command } of walk.deeds) {
    sandbox.hover(feet);
    sandbox.advance(now);
    sandbox.run(command);
  }
  if (landing) sandbox.land(voxelAt(landing.x, landing.y, landing.z));
  else if (walk.feet) sandbox.teleport(walk.feet);
  sandbox.advance(walk.now);
  sandbox.run({
    SetPose: { offset_x: 0, offset_z: 0, yaw: landing ? 0 : (walk.yaw ?? 0), pitch: 0 },
  } satisfies Command);
  game = { sandbox, zero: performance.now() - sandbox.now() / 1000 };
}

function report({ incoming = [], deed }: Partial<FromSandbox> = {}): void {
  if (!game) return;
  const { sandbox, zero } = game;
  sandbox.advance((performance.now() - zero) * 1000);
  incoming.push(...(sandbox.batch() as Incoming[]));
  if (incoming.length > 0) self.postMessage({ now: sandbox.now(), incoming, deed } satisfies FromSandbox);
}
