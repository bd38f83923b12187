// The browser's pictures in docs/images, for scripts/pictures.

import { join } from "node:path";
import { expect, test } from "./support/fixtures";
import { ROOT } from "./support/host";
import { Player } from "./support/player";

const WINDOW = { viewport: { width: 1280, height: 720 } };
const image = (name: string) => ({ path: join(ROOT, "docs/images", name) });

test("the game, with another player", async ({ ownHost: host, site, visit, play }) => {
  await host.start();
  await host.generate(0, "default", 32);
  const friend = await play(host, "Ana");
  await friend.teleport(host, 462, 60, 700);
  await friend.face(110, 0);

  const page = await visit(`${site}?server=${host.url}&name=Bo&quality=4`, WINDOW);
  await page.waitForFunction(() => globalThis.hexfall?.walker.feet);
  // Software takes seconds over a frame like this, so only the last is drawn.
  const draw = await page.evaluateHandle(() => {
    const draw = hexfall.screen.draw.bind(hexfall.screen);
    hexfall.screen.draw = () => undefined;
    hexfall.world.fixedSky = { hour: 16.6, rain: 0.3 };
    return draw;
  });
  const player = new Player(page);
  for (const item of ["planks", "bricks", "glass", "stone"])
    await host.call("give_item", await player.identity(), item, 24);
  await player.teleport(host, 468, 60, 699);
  await player.face(262, 2);
  await expect(page.locator(".name")).toHaveText("Ana");
  await expect(page.locator(".message")).toBeHidden();
  await draw.evaluate((draw) => {
    hexfall.screen.renderer.setAnimationLoop(null);
    draw();
  });
  await page.screenshot(image("browser.png"));
});

test("the studio", async ({ site, visit }) => {
  const page = await visit(site, WINDOW);
  await expect(page.locator(".studio")).toHaveAttribute("data-state", "map");
  await page.screenshot(image("studio.png"));
});
