import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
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
    run("npm", "install", "--silent", "--ignore-scripts", "--prefer-offline", "--no-audit");
    run("node_modules/.bin/tsc", "--noEmit");
    run("node_modules/.bin/vite", "build", "--base", "./", "--logLevel", "error");

    const { url, close } = await serve(join(folder, "dist"));
    const page = await visit(`${url}?server=${flat.url}`, { viewport: { width: 160, height: 100 } });
    const clicked = async () => page.mouse.click(80, 50).then(() => page.title());
    await expect.poll(clicked).toBe("grass, in sunlight 15");

    const [[x, z]] = (await flat.sql("SELECT start_x, start_z FROM world_status WHERE dimension = 0")) as [
      [number, number],
    ];
    await flat.fill([x - 4, 7, z - 4], [x + 4, 7, z + 4], "bricks");
    await expect.poll(clicked).toBe("bricks, in sunlight 15");
    await expect.poll(async () => isRed(page, await page.screenshot())).toBe(true);
    await page.close();
    await close();
  } finally {
    rmSync(folder, { recursive: true });
  }
});
