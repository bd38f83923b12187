// Runs the sample game for one player, and answers their session as a database would.

import type { Command, Incoming } from "hexfall";
import { initSync, Sandbox, voxelAt } from "./wasm/hexfall.js";
import type { FromSandbox, ToSandbox } from "./messages";

const TICK_MILLISECONDS = 50;

let game: { sandbox: Sandbox; zero: number } | undefined;

self.onmessage = ({ data: order }: MessageEvent<ToSandbox>): void =>
  guarded(() => {
    if (order.kind === "open") open(order);
    else if (order.kind === "keep") keep(order.name);
    else report(game?.sandbox.answer(order) as Partial<FromSandbox>);
  });
setInterval(() => guarded(report), TICK_MILLISECONDS);

function guarded(work: () => void): void {
  try {
    work();
  } catch (error) {
    game = undefined;
    self.postMessage({ now: 0, incoming: [], error: (error as Error).message } satisfies FromSandbox);
  }
}

function open({ module, draft, log, stand, landing, isFree }: ToSandbox & { kind: "open" }): void {
  initSync({ module });
  const sandbox = new Sandbox(draft, isFree);
  const missing = log.filter((logged) => !sandbox.repeat(logged)).length;
  sandbox.begin();
  if (landing) sandbox.land(voxelAt(landing.x, landing.y, landing.z));
  else if (stand?.feet) sandbox.resume(stand.feet);
  sandbox.advance(stand?.now ?? 0);
  sandbox.run({
    SetPose: { offset_x: 0, offset_z: 0, yaw: landing ? 0 : (stand?.yaw ?? 0), pitch: 0 },
  } satisfies Command);
  game = { sandbox, zero: performance.now() - sandbox.now() / 1000 };
  report({ missing });
}

function keep(name: string): void {
  try {
    report({ kept: { text: game?.sandbox.keep(name) } });
  } catch (error) {
    report({ kept: { refusal: (error as Error).message } });
  }
}

function report(news?: Partial<FromSandbox>): void {
  if (!game) return;
  const { sandbox, zero } = game;
  sandbox.advance((performance.now() - zero) * 1000);
  const incoming = [...(news?.incoming ?? []), ...(sandbox.batch() as Incoming[])];
  if (news ?? incoming[0]) self.postMessage({ ...news, now: sandbox.now(), incoming } satisfies FromSandbox);
}
