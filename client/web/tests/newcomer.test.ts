import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { Player } from "./support/player";

const BLOCKS = ["stone", "dirt", "wood", "leaves", "glass", "sand", "snow", "planks", "bricks", "coral", "crystal"];

/** The controls of `within` that a tap in their middle would miss, even after scrolling. */
function unreachable(page: Page, within: string) {
  return page.evaluate((within) => {
    const controls = [...document.querySelectorAll<HTMLElement>(`${within} :is(button, input, select, .stick)`)];
    const isMissed = (control: HTMLElement) => {
      if (control.closest(".sheet")) control.scrollIntoView({ block: "center" });
      const { x, y, width, height } = control.getBoundingClientRect();
      const isWhole = x >= 0 && y >= 0 && x + width <= innerWidth && y + height <= innerHeight;
      const zooms = control.matches("input, select") && parseFloat(getComputedStyle(control).fontSize) < 16;
      const found = document.elementFromPoint(x + width / 2, y + height / 2);
      return !isWhole || zooms || Math.min(width, height) < 26 || !control.contains(found);
    };
    const shown = controls.filter((control) => control.checkVisibility());
    return shown.length === 0
      ? ["none"]
      : shown.filter(isMissed).map((control) => control.ariaLabel ?? control.textContent);
  }, within);
}

test("a newcomer is asked their name and can mend it, and a link does not undo a change", async ({
  flat,
  site,
  visit,
}) => {
  const page = await visit(`${site}?server=${flat.url}&quality=0`);
  const [player, field] = [new Player(page), page.getByLabel("Your name")];
  const name = async () => (await player.settle()).page.evaluate(() => hexfall.walker.name);
  await field.fill("a".repeat(25));
  await page.getByRole("button", { name: "Play" }).click();
  await expect(page.locator(".notice-screen p")).toContainText("24");
  await expect(field).toHaveValue("a".repeat(25));
  await field.fill("Ada");
  await page.keyboard.press("Enter");
  expect(await name()).toBe("Ada");

  await page.goto(`${page.url()}&name=Linked`);
  expect(await name()).toBe("Linked");
  await page.keyboard.press("KeyH");
  await field.fill("Changed");
  await page.keyboard.press("Enter");
  await expect.poll(name).toBe("Changed");
  await page.reload();
  expect(await name()).toBe("Changed");
});

test("the hotbar has nine places, is arranged, and outlasts a reload; crafts come in bulk", async ({ flat, play }) => {
  const player = await play(flat, "Collector");
  const { page } = player;
  const labels = () => page.locator(".hotbar small").allTextContents();
  for (const block of BLOCKS) await flat.call("give_item", await player.identity(), block, 12);
  await page.keyboard.press("KeyI");
  await page.getByRole("button", { name: "Craft planks, all" }).click();
  await expect(page.locator(".items")).toContainText("60 planks");
  await page.locator(".panel").getByRole("button", { name: "Place 2" }).click();
  await page.getByRole("button", { name: "Put torch there" }).click();
  await page.locator(".panel").getByRole("button", { name: "Place 9" }).click();
  await page.getByRole("button", { name: "Put crystal there" }).click();
  await page.keyboard.press("Escape");
  await expect.poll(async () => (await labels()).slice(8)).toEqual(["crystal"]);
  expect((await labels()).indexOf("torch")).toBe(1);
  const before = await labels();
  await page.reload();
  await player.settle();
  await expect.poll(labels).toEqual(before);
});

test("every control can be reached at every size, and chat has a button", async ({ flat, play }) => {
  const player = await play(flat, "Thumbs2", { hasTouch: true, isMobile: true, viewport: { width: 320, height: 568 } });
  const { page } = player;
  for (const block of BLOCKS) await flat.call("give_item", await player.identity(), block, 120);
  await expect(page.locator(".hotbar button")).toHaveCount(9);
  for (const [width, height] of [
    [320, 568],
    [568, 320],
    [844, 390],
    [1024, 768],
  ] as const) {
    await page.setViewportSize({ width, height });
    expect(await unreachable(page, ".game"), `${width}`).toEqual([]);
    for (const name of ["items", "map", "travel", "help"]) {
      await page.getByRole("button", { name, exact: true }).tap();
      expect(await unreachable(page, ".panel"), `${width} ${name}`).toEqual([]);
      await page.getByRole("button", { name: "Close", exact: true }).tap();
    }
    await page.getByRole("button", { name: "chat" }).tap();
    await page.keyboard.type(`at ${width}`);
    await page
      .getByLabel("Say")
      .dispatchEvent("keydown", { key: "Escape", code: "Escape", isComposing: true, bubbles: true });
    expect(await unreachable(page, ".chat"), `${width} chat`).toEqual([]);
    await page.getByRole("button", { name: "Send" }).tap();
    await expect(page.locator(".chat li").last()).toHaveText(`Thumbs2: at ${width}`);
  }
});

test("Space jumps, the start zone shows its edge in plain words, and going back asks first", async ({ flat, play }) => {
  const player = await play(flat, "Leaper");
  const { page } = player;
  const start = (await player.feet())!;
  await player.face(90, -60);
  await page.keyboard.press("KeyF");
  await expect(page.locator(".message")).toHaveText("nobody may build or dig at the start; walk a little way out");
  await page.waitForFunction(() => hexfall.screen.scene.getObjectByName("fence")?.visible);

  await flat.fill([72, 8, 46], [90, 10, 54], "stone");
  await player.teleport(flat, 71, 8, 50);
  await player.face(90, 0);
  for (const key of ["KeyW", "Space"]) await page.keyboard.down(key);
  await page.waitForFunction(() => hexfall.walker.feet!.x > 72);
  for (const key of ["KeyW", "Space"]) await page.keyboard.up(key);
  await expect.poll(async () => (await player.storedFeet(flat)).x).toBeGreaterThan(72);
  await expect.poll(async () => (await player.storedFeet(flat)).y).toBe(11);

  await page.keyboard.press("KeyT");
  await page.getByRole("button", { name: "Back to the start" }).click();
  await expect(page.locator(".panel")).toContainText("Go back to the start?");
  expect((await player.storedFeet(flat)).x).toBeGreaterThan(72);
  await page.getByRole("button", { name: "Go back" }).click();
  await expect.poll(() => player.feet()).toEqual(start);
});
