// The browser's pictures in docs/images, for scripts/pictures.

import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { ROOT } from "./support/host";
import { Player } from "./support/player";

const WINDOW = { viewport: { width: 1280, height: 720 } };
/** One that is near would be seen in its old chunk too. */
const FAR_DEER = "SELECT id FROM world_entity WHERE kind = 0 AND hex_z > 230";
const image = (name: string) => ({ path: join(ROOT, "docs/images", name) });

/** Software takes seconds over a frame of high quality, so only `shoot` draws one. */
async function pose(page: Page, sky: { hour: number; rain: number }) {
  await page.waitForFunction(() => globalThis.hexfall?.walker.feet);
  const draw = await page.evaluateHandle((sky) => {
    const draw = hexfall.screen.draw.bind(hexfall.screen);
    hexfall.screen.draw = () => undefined;
    hexfall.world.fixedSky = sky;
    return draw;
  }, sky);
  const shoot = async (name: string) => {
    await expect(page.locator(".message")).toBeHidden();
    await draw.evaluate((draw) => {
      hexfall.screen.renderer.setAnimationLoop(null);
      draw();
    });
    await page.screenshot(image(name));
  };
  return { player: new Player(page), shoot };
}

test("the game, with another player", async ({ ownHost: host, site, visit, play }) => {
  await host.start();
  await host.generate(0, "default", 32);
  const friend = await play(host, "Ana");
  await friend.teleport(host, 462, 60, 700);
  await friend.face(110, 0);

  const page = await visit(`${site}?server=${host.url}&name=Bo&quality=4`, WINDOW);
  const { player, shoot } = await pose(page, { hour: 16.6, rain: 0.3 });
  for (const item of ["planks", "bricks", "glass", "stone"])
    await host.call("give_item", await player.identity(), item, 24);
  await player.teleport(host, 468, 60, 699);
  await player.face(262, 2);
  await expect(page.locator(".name")).toHaveText("Ana");
  await shoot("browser.png");
});

test("Homestead", async ({ ownHost: host, site, visit }) => {
  await host.start("serve", "--game", join(ROOT, "examples/homestead"));
  await host.ready(0);
  const page = await visit(`${site}?server=${host.url}&name=Bo&quality=4`, WINDOW);
  const { player, shoot } = await pose(page, { hour: 15, rain: 0.1 });
  for (const item of ["berries", "chest", "sapling", "banner"])
    await host.call("give_item", await player.identity(), item, 3);
  await player.teleport(host, 31, 3, 93);
  await player.face(76, 0);
  await expect(page.locator(".message")).toBeHidden();
  await page.evaluate(() => hexfall.walker.say("They stay if you bring berries."));
  const [[first], [second]] = (await host.sql(FAR_DEER)) as [[number], [number]];
  await host.sql(
    `UPDATE world_entity SET hex_x = 34, y = 4, hex_z = 94, chunk_id = 2003, facing = 2 WHERE id = ${first}`,
  );
  await host.sql(
    `UPDATE world_entity SET hex_x = 36, y = 3, hex_z = 89, chunk_id = 2003, facing = 5 WHERE id = ${second}`,
  );
  // Sessions hear nothing of SQL, but they do of a fall in the chunk.
  for (const block of ["glass", "air"]) await host.fill([34, 9, 94], [34, 9, 94], block);
  await page.waitForFunction((wanted) => hexfall.world.entities.some(({ id }) => id === wanted), second);
  await expect(page.locator(".chat li").last()).toContainText("berries");
  await shoot("homestead.png");
});

test("Homestead's art", async ({ ownHost: host, site, visit }) => {
  await host.start("serve", "--game", join(ROOT, "examples/homestead"));
  await host.ready(0);
  const page = await visit(`${site}?server=${host.url}&name=Bo&quality=4`, WINDOW);
  const { player, shoot } = await pose(page, { hour: 17.4, rain: 0 });
  for (const item of ["sword", "bow", "berries", "venison", "chest", "banner", "planks", "bricks"])
    await host.call("give_item", await player.identity(), item, 1);
  // A yard, and a wall with posts behind it.
  await host.fill([28, 3, 88], [42, 16, 99], "air");
  await host.fill([28, 0, 88], [42, 2, 99], "grass");
  await host.fill([35, 2, 90], [39, 2, 96], "bricks");
  await host.fill([39, 3, 90], [39, 6, 96], "planks");
  for (const z of [90, 96]) await host.fill([39, 3, z], [39, 7, z], "wood");
  for (const [block, ...at] of [
    ["chest", 37, 3, 92],
    ["banner", 36, 3, 96],
    ["torch", 38, 3, 94],
    ["wood", 35, 3, 90],
    ["sapling", 36, 3, 91],
  ] as const)
    await host.fill(at, at, block);
  await player.teleport(host, 32, 3, 93);
  await player.face(90, -4);
  await page.locator(".swatch[data-thing=sword]").click();
  await expect(page.locator(".message")).toBeHidden();
  const [[id]] = (await host.sql(FAR_DEER)) as [[number]];
  await host.sql(
    `UPDATE world_entity SET kind = 2, hex_x = 35, y = 4, hex_z = 94, chunk_id = 2003, facing = 3 WHERE id = ${id}`,
  );
  for (const block of ["glass", "air"]) await host.fill([35, 9, 94], [35, 9, 94], block);
  await page.waitForFunction((wanted) => hexfall.world.entities.some(({ id: own }) => own === wanted), id);
  await player.settle();
  await shoot("art.png");
});

test("the studio", async ({ site, visit }) => {
  const page = await visit(site, WINDOW);
  await expect(page.locator(".studio")).toHaveAttribute("data-state", "map");
  await page.screenshot(image("studio.png"));
});
