import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { Player } from "./support/player";

const OPTIONS = { viewport: { width: 900, height: 500 } };

async function write(page: Page, text: string) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** The red, green and blue of a place on the map, once that is drawn. */
async function mapColor(page: Page) {
  await expect(page.locator(".studio")).toHaveAttribute("data-state", "map");
  const pick = (map: HTMLCanvasElement) => [...map.getContext("2d")!.getImageData(50, 50, 1, 1).data.slice(0, 3)];
  return page.locator(".chart canvas").evaluate(pick);
}

test("the studio marks a mistake on its line, redraws its map, and gives the file", async ({ site, visit }) => {
  const page = await visit(site, OPTIONS);
  // The sea, as `hexfall map --size 16 --pixels 768` has it.
  expect(await mapColor(page)).toEqual([34, 92, 144]);

  await page.getByLabel("Preset").selectOption("flat");
  await page.getByLabel("Width in chunks").fill("3");
  await write(page, 'extends = "flat"\n\n[rules]\nraech = 4\n');
  await expect(page.locator(".problem")).toContainText(/^line 4: `rules.raech`.*did you mean `reach`/);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("raech = 4");

  const red = 'extends = "flat"\n[[biomes]]\nname = "plain"\nbase_color = "#ff0000" # é\n';
  await write(page, red);
  expect((await mapColor(page)).slice(1)).toEqual([0, 0]);
  await expect(page.locator(".problem")).toBeHidden();

  await page.getByLabel("Seed").fill("many");
  await expect(page.locator(".problem")).toHaveText("a seed is a whole number from 0 to 18446744073709551615");
  await page.getByLabel("Seed").fill("18446744073709551615");
  await page.getByLabel("Preset").selectOption("highlands");
  await page.getByLabel("Preset").selectOption("flat");
  await page.locator(".cm-content").press("ControlOrMeta+z");
  const otherTab = await page.context().newPage();
  await otherTab.goto(site);
  await otherTab.getByLabel("Preset").selectOption("highlands");
  await write(otherTab, "# mine");
  await page.getByLabel("Width in chunks").fill("4");
  await page.getByLabel("Width in chunks").fill("3");
  await otherTab.close();
  await page.reload();
  await expect(page.getByLabel("Seed")).toHaveValue("18446744073709551615");
  await expect(page.getByLabel("Width in chunks")).toHaveValue("3");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download").click()]);
  expect([download.suggestedFilename(), await readFile(await download.path(), "utf8")]).toEqual(["world.toml", red]);

  await page.getByLabel("Preset").selectOption("highlands");
  await expect(page.locator(".cm-content")).toHaveText("# mine");

  const open = (buffer: Buffer) =>
    page.locator("[type=file]").setInputFiles({ name: "mine.toml", mimeType: "", buffer });
  await open(Buffer.from('\uFEFFextends = "flat"\r\nrules.reach = 0\r\n'));
  await expect(page.locator(".cm-lintRange-error")).toHaveText("rules.reach = 0");
  await open(Buffer.from("# caf\xe9", "latin1"));
  await expect(page.locator(".problem")).toHaveText("mine.toml is not UTF-8 text; save it as UTF-8");
});

test("a click on the map walks there under the rules, and a reload loses nothing", async ({ site, visit }) => {
  const page = await visit(`${site}?quality=0`, OPTIONS);
  await page.getByLabel("Preset").selectOption("flat");
  for (const side of ["Width", "Height"]) await page.getByLabel(`${side} in chunks`).fill("4");
  await mapColor(page);
  const map = (await page.locator(".chart canvas").boundingBox())!;
  await page.mouse.click(map.x + map.width / 2 + 100, map.y + map.height / 2);

  const player = await new Player(page).settle();
  const { x, y, z } = (await player.feet())!;
  const cellsPerPixel = Math.max(128 / map.width, (128 * 0.866) / map.height);
  expect(Math.abs(x + z / 2 - 64 - 100 * cellsPerPixel)).toBeLessThan(1.5);
  expect([y, z]).toEqual([8, 64]);

  await player.face(90, -45);
  await page.keyboard.press("KeyF");
  await expect.poll(() => player.blockAt(x + 1, 7, z)).toBe("air");
  await player.face(270, -45);
  await page.keyboard.press("KeyR");
  await expect.poll(() => player.blockAt(x - 1, 8, z)).toBe("torch");
  await player.walkEastTo(x + 3);

  await page.reload();
  await player.settle();
  expect((await player.feet())!.x).toBeGreaterThanOrEqual(x + 3);
  expect([await player.blockAt(x + 1, 7, z), await player.blockAt(x - 1, 8, z)]).toEqual(["air", "torch"]);
  await expect(page.locator(".hotbar b")).toHaveText(["7", "1"]);

  await page.keyboard.press("KeyT");
  for (const name of ["Back to the start", "Go back"]) await page.getByRole("button", { name }).click();
  await page.waitForFunction(() => hexfall.walker.feet?.x === hexfall.world.start?.x);
  await player.face(90, -45);
  await page.keyboard.press("KeyF");
  await expect(page.locator(".message")).toContainText("at the start");
  await page.getByRole("button", { name: "studio" }).click();
  await expect(page.locator(".cm-content")).toContainText('extends = "flat"');

  await page.getByLabel("Seed").fill("a slip");
  await page.getByRole("button", { name: "Walk" }).click();
  await expect(page.locator(".problem")).toBeVisible();
  await page.getByLabel("Seed").fill("42");
  await mapColor(page);
  await page.getByRole("button", { name: "Walk" }).click();
  await expect(page.locator(".hotbar b")).toHaveText(["7", "1"]);
});

test("a walk that was stored in format 2 has all that was built on it", async ({ site, visit }) => {
  const page = await visit(`${site}?quality=0`, OPTIONS);
  await page.getByLabel("Preset").selectOption("flat");
  for (const side of ["Width", "Height"]) await page.getByLabel(`${side} in chunks`).fill("2");
  await mapColor(page);
  await page.getByRole("button", { name: "Walk" }).click();
  const player = await new Player(page).settle();
  await page.addInitScript(() => {
    const [key, feet] = ["hexfall studio walk", { x: 5, y: 8, z: 8 }];
    const deeds = [
      { now: 1e6, feet, call: { reducer: "dig", args: { x: 6, y: 7, z: 8 } } },
      { now: 2e6, feet, call: { reducer: "placeBlock", args: { x: 4, y: 8, z: 8, block: "torch" } } },
    ];
    localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage.getItem(key)!), deeds, feet, now: 3e6 }));
  });
  await page.reload();
  await player.settle();
  expect([await player.blockAt(6, 7, 8), await player.blockAt(4, 8, 8)]).toEqual(["air", "torch"]);
});

test("the studio completes keys and words, and takes a dropped height map", async ({ site, visit }) => {
  const page = await visit(site, OPTIONS);
  const offered = page.locator(".cm-completionLabel");
  await write(page, 'extends = "flat"\n[[biomes]]\nname = "plain"\nstrata = [\n  { block = "sand", ');
  await page.keyboard.press("Control+Space");
  await expect(offered).toHaveText(["block", "depth", "elevation_range", "ground"]);
  await page.keyboard.type('ground = "d');
  await expect(offered).toHaveText(["dry"]);
  await write(page, 'extends = "flat"\n[rules]\n');
  await page.keyboard.type("weather.chan");
  await expect(page.locator(".cm-tooltip-autocomplete")).toHaveText("change_seconds1 to 604800, default 180");

  await write(page, 'extends = "flat"\nland.height_map = "heights.png"\n');
  await expect(page.locator(".problem")).toContainText('cannot use "heights.png": drop that file on the studio');
  await write(page, 'extends = "flat"\n');
  const isSea = async () => (([red = 0, , blue = 0]) => blue > 2 * red)(await mapColor(page));
  expect(await isSea()).toBe(false);
  const bytes = [...(await readFile(new URL("../../../examples/new-zealand/heights.png", import.meta.url)))];
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(bytes)], "heights.png"));
    return transfer;
  }, bytes);
  await page.locator(".cm-content").dispatchEvent("drop", { dataTransfer });
  await expect(page.locator(".cm-content")).toHaveText('extends = "flat"[land]height_map = "heights.png"');
  await expect.poll(isSea).toBe(true);
  await page.reload();
  expect(await isSea()).toBe(true);
});
