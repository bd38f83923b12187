import { join } from "node:path";
import type { Mesh } from "three";
import { expect, test } from "./support/fixtures";
import { ROOT } from "./support/host";

test("examples/homestead plays: its portal, a pickaxe, a chest, deer, goals, health and the chat", async ({
  ownHost: host,
  play,
}) => {
  await host.start("serve", "--game", join(ROOT, "examples/homestead"));
  await host.ready(0);
  await host.ready(1);
  const player = await play(host, "<i>Ana</i>");
  const { page } = player;
  const [target, lines] = [page.locator(".target"), page.locator(".chat li")];
  await expect(page.locator(".meters")).toHaveText("20 health");

  await page.keyboard.press("Enter");
  await page.keyboard.type("<b>wasd</b> mitt");
  await page.keyboard.press("Enter");
  await expect(lines.last()).toHaveText("<i>Ana</i>: <b>wasd</b> mitt");
  await expect(page.locator(".panel")).toBeHidden();

  const start = (await player.feet())!;
  await host.fill([5, 59, 13], [12, 59, 19], "stone");
  await host.fill([10, 61, 16], [10, 61, 16], "gold_ore");
  await host.fill([6, 61, 16], [6, 61, 16], "chest");
  await player.teleport(host, 8, 60, 16);
  await player.face(90, 0);
  await expect(target).toHaveText("gold ore · needs pickaxe");
  await host.call("give_item", await player.identity(), "pickaxe", 1);
  await expect(target).toHaveText("gold ore");
  await page.keyboard.press("KeyF");
  await expect(page.locator(".work")).toBeVisible();
  await expect.poll(() => player.blockAt(10, 61, 16)).toBe("air");

  await host.call("give_item", await player.identity(), "gold", 2);
  await player.face(270, 0);
  await expect(target).toHaveText("chest · U open");
  await page.keyboard.press("KeyU");
  await page.getByLabel("How many to move").fill("1");
  await page.getByLabel("Store gold").click();
  await expect.poll(() => host.sql("SELECT amount FROM inventory WHERE item = 'gold'")).toEqual([[1]]);
  await expect(page.locator(".transfer")).toContainText("gold1StoreTake1");
  await page.keyboard.press("Escape");
  await expect(page.locator(".panel")).toBeHidden();
  await expect(page.locator(".notes li").first()).toHaveText("○ Craft a sword");
  await page.getByRole("button", { name: "Go home" }).click();
  await expect(page.locator(".message")).toHaveText("you have no home; place a banner");

  // A deer is put in a pen, where it stays under the crosshair.
  // Sessions hear nothing of SQL, so one that was in sight would be seen in both places.
  const [[id]] = (await host.sql("SELECT id FROM world_entity WHERE kind = 0 AND hex_z >= 96 LIMIT 1")) as [[number]];
  await player.face(90, 0);
  // A tick may come between these calls, and let it out.
  await expect(async () => {
    await host.fill([9, 60, 15], [11, 64, 17], "glass");
    await host.fill([10, 61, 16], [10, 63, 16], "air");
    await host.fill([9, 61, 16], [9, 61, 16], "air");
    await host.sql(`UPDATE world_entity SET hex_x = 10, y = 61, hex_z = 16, chunk_id = 1 WHERE id = ${id}`);
    // They do hear of its fall.
    await host.fill([10, 60, 16], [10, 60, 16], "air");
    await expect(target).toHaveText("deer · U feed", { timeout: 10_000 });
  }).toPass({ timeout: 120_000 });
  const boxes = () => (hexfall.world.group.getObjectByName("entities") as Mesh).count;
  expect(await page.evaluate(boxes)).toBe(15);
  await page.keyboard.press("KeyF");
  await expect
    .poll(() => page.evaluate(() => hexfall.world.entities.flatMap((it) => it.meter?.value ?? [])))
    .toEqual([9]);

  await player.teleport(host, start.x, start.y, start.z);
  await expect(target).toHaveText("rift · portal · U enter");
  await page.keyboard.press("KeyU");
  await page.waitForFunction(() => hexfall.world.params?.id === 1 && hexfall.walker.feet);
});
