// The browser's rows of docs/performance.md. e2e/examples/bench/web.rs gives the methods.

import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { ofHomestead, png } from "./support/art";
import { expect, test } from "./support/fixtures";
import { type Host, ROOT } from "./support/host";
import { Player } from "./support/player";
import { installProbe } from "./support/probe";

const WINDOW = { viewport: { width: 1280, height: 720 }, isTimed: true };

function row(measure: string, result: string, target = "", isMet?: boolean) {
  console.log(`| ${measure} | ${result} | ${target} | ${isMet === undefined ? "" : isMet ? "met" : "**missed**"} |`);
}

function percentile(values: number[], share: number) {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)]!;
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

test("the browser", async ({ ownHost: host, site, visit }) => {
  await host.start();
  await host.generate(0, "default", 32);
  await (await play(await visit("about:blank", { ...WINDOW, before: installProbe }), site, host)).page.close();
  await studio(await visit(site, WINDOW));
});

test("the browser with art", async ({ ownHost: host, site, visit }) => {
  await host.start("serve", "--game", join(ROOT, "e2e/test-game"));
  host.upload(...textured(), "art");
  await host.generate(0, "art", 32);
  row("**With 64 textured blocks**", "");
  const player = await play(await visit("about:blank", { ...WINDOW, before: installProbe }), site, host);
  await herd(player, host);
  await player.page.reload();
  await player.settle();
  const bytes = await player.page.evaluate(() => hexfall.world.art.fetchedBytes);
  row("Art downloaded on a second visit", `${bytes} bytes`, "none", bytes === 0);
});

test("a crossing", async ({ ownHost: host, site, visit }) => {
  await host.start("serve", "--databases", "2");
  await Promise.all([host.generate(0, "default", 32), host.of("hexfall-2").generate(1, "default", 32)]);
  const page = await visit(`${site}?server=${host.url}&name=Bo&quality=4`, { ...WINDOW, before: installProbe });
  const seconds: number[] = [];
  for (let crossing = 1; crossing <= 10; crossing++) {
    await new Player(page).settle();
    await page.waitForTimeout(2000);
    const taken = page.evaluate(async (dimension) => {
      const began = performance.now();
      await hexfall.walker.travel(dimension);
      await new Promise<void>((drawn) => (hexfall.onFrame = () => hexfall.world.params?.id === dimension && drawn()));
      return (performance.now() - began) / 1000;
    }, crossing % 2);
    seconds.push(await taken);
  }
  const [median, most] = [percentile(seconds, 0.5), Math.max(...seconds)];
  const result = `${median.toFixed(2)} s, and ${most.toFixed(2)} at most`;
  row("A crossing to another database, until its first frame", result, "1.5 s", most <= 1.5);
});

async function play(page: Page, site: string, host: Host) {
  await download(page, `${site}?server=${host.url}&name=Bo&quality=4`);
  const player = await new Player(page).settle();
  await walking(player);
  await edits(player, host);
  await longWalk(player, host);
  return player;
}

/** The default world, with a tile of noise on each of its blocks and on some more. Those that let light in have holes. */
function textured(): [string, Record<string, Buffer>] {
  const presets = readFileSync(join(ROOT, "shared/worldgen/presets/blocks.toml"), "utf8").split("[[blocks]]").slice(1);
  const own = presets.filter((block) => !/name = "(air|water)"/.test(block));
  const blocks = Array.from({ length: 64 }, (_, n) => own[n] ?? `id = ${200 + n}\nname = "extra ${n}"`);
  const tile = (block: string) =>
    png(32, () => [
      ...randomBytes(3).map((byte) => 64 + (byte & 56)),
      block.includes("opacity") && Math.random() < 0.3 ? 0 : 255,
    ]);
  const entries = blocks.map(
    (block, n) => `[[blocks]]\n${block.match(/^(id|name) = .*$/gm)!.join("\n")}\ntexture = "${n}.png"`,
  );
  const text = ['extends = "default"', ...entries, '[[entities]]\nid = 0\nname = "wolf"\nmodel = "wolf.glb"'].join(
    "\n",
  );
  return [
    text,
    { ...Object.fromEntries(blocks.map((block, n) => [`${n}.png`, tile(block)])), "wolf.glb": ofHomestead("wolf.glb") },
  ];
}

/** Fifty wolves walk round in front of the player, in the rain. */
async function herd(player: Player, host: Host) {
  await host.fill([50, 59, 325], [80, 59, 345], "stone");
  await player.teleport(host, 52, 60, 335);
  await player.face(90, -10);
  await host.call(
    "probe",
    Array.from({ length: 50 }, (_, n) => `spawn wolf ${62 + (n % 10)} 60 ${331 + 2 * Math.floor(n / 10)}`).join(";"),
  );
  await expect.poll(() => player.models()).toHaveLength(50);
  const each = await frameTime(player.page, async () => {
    for (let tick = 0; tick < 60; tick++)
      await Promise.all([host.call("probe", "tick"), player.page.waitForTimeout(250)]);
  });
  row("Main thread's time for a frame, with 50 animated models in view", `${each.toFixed(1)} ms`, "6 ms", each <= 6);
}

async function download(page: Page, url: string) {
  const files: Promise<Buffer>[] = [];
  let [rows, isCounting] = [0, true];
  page.on("response", (response) => isCounting && response.url().startsWith("http") && files.push(response.body()));
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => (rows += isCounting ? payload.length : 0)),
  );
  await page.goto(url);
  await page.waitForFunction(() => globalThis.hexfall?.screen.renderer.info.render.frame > 0);
  const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(2)} MB`;
  const report = async (measure: string, target: number) => {
    const streamed = rows;
    const all = (await Promise.all(files)).reduce((sum, file) => sum + gzipSync(file).length, streamed);
    row(measure, `${megabytes(all)}, of which rows are ${megabytes(streamed)}`, `${target} MB`, all <= target * 1e6);
  };
  await report("Download before the first frame, compressed", 1.5);
  await new Player(page).settle();
  await report("The same until all that it sees is loaded", 2);
  isCounting = false;
}

/** The mean milliseconds of the main thread for each frame, while `during` runs. */
async function frameTime(page: Page, during: () => Promise<void>) {
  const profiler = await page.context().newCDPSession(page);
  await profiler.send("Performance.enable", { timeDomain: "threadTicks" });
  const sample = async () => {
    const { metrics } = await profiler.send("Performance.getMetrics");
    const frames = await page.evaluate(() => hexfall.screen.renderer.info.render.frame);
    // What is not style or layout includes the promises in which the SDK reads its messages.
    const seconds = (name: string) => metrics.find((metric) => metric.name === name)!.value;
    return { frames, seconds: seconds("TaskDuration") - seconds("RecalcStyleDuration") - seconds("LayoutDuration") };
  };
  const before = await sample();
  await during();
  const after = await sample();
  return ((after.seconds - before.seconds) * 1000) / (after.frames - before.frames);
}

async function walking(player: Player) {
  const { page } = player;
  await page.evaluate(() => (hexfall.world.fixedSky = { rain: 0.6 }));
  await player.face(330, 0);
  const from = await page.evaluate(() => hexfall.walker.eye);
  const each = await frameTime(page, async () => {
    await page.keyboard.down("KeyW");
    await page.waitForTimeout(20_000);
    await page.keyboard.up("KeyW");
  });
  const to = await page.evaluate(() => hexfall.walker.eye);
  const result = `${each.toFixed(1)} ms, over ${Math.hypot(to.x - from.x, to.z - from.z).toFixed(0)} cells in the rain`;
  row("Main thread's time for a frame, walking", result, "4 ms", each <= 4);
}

async function edits(player: Player, host: Host) {
  await player.teleport(host, 62, 60, 335);
  const { x, y, z } = (await player.feet())!;
  const results: { wait: number; sections: number }[] = [];
  for (let n = 0; n < 40; n++) {
    const meshed = player.page.evaluate(
      () =>
        new Promise<(typeof results)[number]>((tell) => {
          probe.arrivedAt = undefined;
          hexfall.world.onMeshed = ({ length }) =>
            tell({ wait: performance.now() - probe.arrivedAt!, sections: length });
        }),
    );
    await player.feet();
    // Digs and torches take turns, along a line that crosses a chunk's border.
    const at = [x + 2 + (n >> 1), n % 2 ? y + 9 : y - 25, z];
    await host.fill(at, at, n % 2 ? "torch" : "air");
    results.push(await meshed);
    await player.settle();
  }
  const waits = results.map(({ wait }) => wait);
  const sections = mean(results.map(({ sections }) => sections)).toFixed(1);
  const result = `${percentile(waits, 0.5).toFixed(0)} ms, and ${Math.max(...waits).toFixed(0)} at most; ${sections} sections`;
  row("From an edit's arrival to its new mesh", result, "50 ms", Math.max(...waits) <= 50);
}

/** Goes to and fro across the island a chunk at a time, and looks round at every stop. */
async function longWalk(player: Player, host: Host) {
  const { page } = player;
  const browser = await page.context().newCDPSession(page);
  await page.evaluate(() => {
    hexfall.world.onMeshed = (sections, milliseconds) => {
      probe.meshing += milliseconds;
      probe.chunks += new Set(sections.map(({ chunk }) => chunk)).size;
    };
  });
  const views: Awaited<ReturnType<typeof lookRound>> = [];
  const memories: number[][] = [];
  const alone: number[] = [];
  const LAP = 50;
  for (let step = 0; step <= 5 * LAP; step++) {
    // A rectangle of 16 by 9 chunks.
    const along = step % LAP;
    const [across, down] = [
      Math.min(along, 16, Math.max(41 - along, 0)),
      Math.min(Math.max(along - 16, 0), 9, LAP - along),
    ];
    const z = (11 + down) * 32 + 16;
    await player.teleport(host, (8 + across) * 32 + 16 - z / 2, 100, z);
    if (step < LAP) views.push(...(await lookRound(page)));
    if (step < LAP && step % 10 === 0) alone.push(await meshAgain(page));
    if (along > 0 || step === 0) continue;
    await lookRound(page);
    await browser.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await browser.send("Runtime.getHeapUsage");
    const wasm = await page.evaluate(() => probe.memory!.buffer.byteLength);
    const bytes = await page.evaluate(() => [...probe.buffers.values()].reduce((sum, size) => sum + size, 0));
    memories.push([usedSize + backingStorageSize + wasm, bytes]);
  }

  const { meshing, chunks } = await page.evaluate(() => ({ meshing: probe.meshing, chunks: probe.chunks }));
  row("Meshing a chunk, in wasm", `${mean(alone).toFixed(2)} ms`, "1 ms", mean(alone) <= 1);
  row("The same while the page and the host stream", `${(meshing / chunks).toFixed(1)} ms`);
  const count = (measure: string, values: number[], target?: number) => {
    const [median, most] = [percentile(values, 0.5), Math.max(...values)];
    const words = (count: number) => count.toLocaleString("en");
    row(
      measure,
      `${words(median)}, and ${words(most)} at most`,
      target ? words(target) : "",
      target ? most <= target : undefined,
    );
  };
  count(
    "Draw calls in view",
    views.map(({ calls }) => calls),
    120,
  );
  count(
    "Triangles in view",
    views.map(({ triangles }) => triangles),
    600_000,
  );
  count(
    "Draw calls for the shadow map",
    views.map(({ shadowCalls }) => shadowCalls),
  );
  count(
    "Triangles for the shadow map",
    views.map(({ shadowTriangles }) => shadowTriangles),
  );
  const growth = (part: number) =>
    [memories[0]!, memories.at(-1)!].map((memory) => memory[part]! / 1e6) as [number, number];
  for (const [part, name] of ["The page's heap", "GPU buffers"].entries()) {
    const [first, last] = growth(part);
    row(
      `${name} over a walk of 200 chunks`,
      `${first.toFixed(0)} MB, then ${last.toFixed(0)} MB`,
      "flat",
      last <= first * 1.05,
    );
  }
}

/** The milliseconds for each chunk, when the worker decodes and meshes them all again and nothing else runs. */
function meshAgain(page: Page) {
  return page.evaluate(async () => {
    const { world } = hexfall;
    const [frame, onMeshed] = [hexfall.frame.bind(hexfall), world.onMeshed];
    const total = { milliseconds: 0, chunks: 0 };
    hexfall.frame = () => undefined;
    world.onMeshed = (sections, milliseconds) => {
      total.milliseconds += milliseconds;
      total.chunks += new Set(sections.map(({ chunk }) => chunk)).size;
    };
    world["hear"]({ kind: "revised" });
    while (!world.isSettled) await new Promise((later) => setTimeout(later, 100));
    hexfall.frame = frame;
    world.onMeshed = onMeshed;
    return total.milliseconds / total.chunks;
  });
}

function lookRound(page: Page) {
  return page.evaluate(() => {
    const { walker, world, screen } = hexfall;
    const { shadowMap, info } = screen.renderer;
    return [0, 1, 2, 3].map(() => {
      walker.update({ turn: Math.PI / 2, tilt: -walker.pitch }, 0);
      walker.aimCamera(screen.camera);
      world.update(screen.camera, 0);
      const draw = (withShadows: boolean) => {
        shadowMap.needsUpdate = withShadows;
        screen.draw();
        return { ...info.render };
      };
      const [view, all] = [draw(false), draw(true)];
      return { ...view, shadowCalls: all.calls - view.calls, shadowTriangles: all.triangles - view.triangles };
    });
  });
}

async function studio(page: Page) {
  const drawn = () => page.waitForSelector(".studio[data-state=map]");
  await drawn();
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+End");
  const seconds: number[] = [];
  for (let n = 0; n < 5; n++) {
    const started = performance.now();
    await page.keyboard.insertText("\n");
    await expect(page.locator(".studio")).not.toHaveAttribute("data-state", "map");
    await page.waitForFunction(() => document.querySelector(".studio[data-state=map]"));
    seconds.push((performance.now() - started) / 1000);
  }
  const median = percentile(seconds, 0.5);
  row("The studio's map of 16 x 16, after an edit", `${median.toFixed(2)} s`, "1 s", median <= 1);
}
