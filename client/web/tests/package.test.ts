import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { build } from "vite";
import { expect, serve, test } from "./support/fixtures";
import { ROOT } from "./support/host";

/** Whether a screenshot is more red than green, just left of its middle. */
function isRed(page: Page, png: Buffer) {
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(160, 100).getContext("2d")!;
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      const [red, green] = context.getImageData(76, 51, 1, 1).data;
      return red! > green!;
    },
    [...png],
  );
}

test("the example builds outside the checkout from npm pack, and shows a live world", async ({ flat, visit }) => {
  const folder = mkdtempSync(join(tmpdir(), "hexfall-example-"));
  const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
  try {
    cpSync(join(ROOT, "examples/typescript"), folder, {
      recursive: true,
      filter: (path) => !path.endsWith("node_modules"),
    });
    expect(readFileSync(join(folder, "src/page.ts"), "utf8").split("\n").length).toBeLessThan(60);
    const tarball = run("npm", "pack", "--silent", join(ROOT, "client/web")).trim();
    run("npm", "pkg", "set", `dependencies.hexfall=file:${tarball}`);
    run("npm", "install", "--include=dev", "--silent", "--ignore-scripts", "--prefer-offline", "--no-audit");
    run("node_modules/.bin/tsc", "--noEmit");
    run("node_modules/.bin/vite", "build", "--base", "./", "--logLevel", "error");

    const { url, close } = await serve(join(folder, "dist"));
    const page = await visit(`${url}?server=${flat.url}`, { viewport: { width: 160, height: 100 } });
    const clicked = async () => page.mouse.click(80, 50).then(() => page.title());
    await expect.poll(clicked).toBe("grass, in sunlight 15");

    const [[x, z]] = (await flat.sql("SELECT start_x, start_z FROM world_status WHERE dimension = 0")) as [
      [number, number],
    ];
    await flat.fill([x - 4, 7, z - 4], [x + 4, 7, z + 4], "roof_tiles");
    await expect.poll(clicked).toBe("roof_tiles, in sunlight 15");
    await expect.poll(async () => isRed(page, await page.screenshot())).toBe(true);
    await page.close();
    await close();
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test("no edit is lost when the SDK lets small messages overtake large ones", async ({ flat, visit }) => {
  const outDir = mkdtempSync(join(tmpdir(), "hexfall-own-game-"));
  const root = join(ROOT, "client/web/tests/support/own-game");
  await build({ root, configFile: false, base: "./", logLevel: "error", build: { outDir }, worker: { format: "es" } });
  const { url, close } = await serve(outDir);
  const page = await visit(`${url}#${flat.url}`);
  await page.waitForFunction(() => globalThis.ownGame?.voxels);
  await page.evaluate(() => setInterval(() => ownGame.voxels!.follow({ x: 20, y: 8, z: 90 }), 20));

  // Each brick is laid, and the one before it taken away, while the chunks are on their way.
  const places = Array.from({ length: 30 }, (_, n) => ({ x: n - 35, y: 20, z: 104 }));
  for (const [n, { x, y, z }] of places.entries()) {
    await flat.fill([x, y, z], [x + 1, y, z], n % 2 ? "air" : "bricks");
    if (n % 5 === 0) await flat.sql("UPDATE world_packing SET due_at = 0");
    await page.waitForTimeout(100);
  }
  const blocks = () => page.evaluate((places) => places.map((at) => ownGame.voxels!.blockAt(at)), places);
  await expect.poll(blocks).toEqual(places.map((_, n) => (n % 2 ? "air" : "bricks")));
  expect(await page.evaluate(() => ownGame.slowMessages)).toBeGreaterThan(1);
  await page.close();
  await close();
  rmSync(outDir, { recursive: true });
});
