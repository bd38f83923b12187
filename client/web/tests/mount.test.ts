import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, serve, test } from "./support/fixtures";
import { ROOT } from "./support/host";
import { Player } from "./support/player";

const SCRIPT = `
import { mountGame } from "hexfall";
import { BoxGeometry, Mesh, MeshBasicMaterial } from "three";

const game = (globalThis.hexfall = await mountGame(document.body, { hide: ["place"] }));
game.addKey({ code: "KeyC", label: "Greet", press: () => game.call("probe", "tell hello") });
game.addKey({ code: "KeyM", label: "Err", press: () => game.call("probe", "nonsense").catch(() => undefined) });
game.overlay.append(Object.assign(document.createElement("p"), { textContent: "Mine" }));
globalThis.wall = new Mesh(new BoxGeometry(1, 1, 0.1), new MeshBasicMaterial({ color: 0xff0000 }));
game.scene.add(wall);
game.onFrame = () => wall.position.copy(game.camera.localToWorld(wall.position.set(0, 0, -0.3)));
`;

test("a game's own page adds to the stock game, and plays its panels, doors and ladders", async ({
  ownHost: host,
  visit,
  play,
}) => {
  const folder = mkdtempSync(join(tmpdir(), "hexfall-page-"));
  cpSync(join(ROOT, "client/web/template"), folder, { recursive: true });
  cpSync(join(ROOT, "client/web/site/lib"), join(folder, "lib"), { recursive: true });
  const { url, close } = await serve(folder);
  await host.start("serve", "--game", join(ROOT, "e2e/test-game"));
  await host.generate(0, "flat", 2);
  const address = `${url}?server=${host.url}&name=Ana&quality=0`;

  await test.step("the page of new-game", async () => {
    const page = await visit(address);
    await expect(page.getByRole("button", { name: "Claim" })).toBeVisible();
    await page.close();
  });

  writeFileSync(join(folder, "main.js"), SCRIPT);
  const player = await new Player(await visit(address)).settle();
  const { page } = player;
  await test.step("the page's own parts", async () => {
    await expect(page.getByText("Mine")).toBeVisible();
    await expect(page.locator(".place")).toBeHidden();
    await expect(page.locator("body")).toHaveCSS("--accent", "#9be38a");
    await page.keyboard.press("KeyC");
    await expect(page.locator(".chat li").last()).toHaveText("hello");
    await page.keyboard.press("KeyM");
    await expect(page.locator(".message")).toHaveText("no such verb");
    await expect(page.locator(".panel")).toBeHidden();
    const { red, green } = await player.color();
    expect(red).toBeGreaterThan(3 * green);
  });

  await test.step("a command and a panel", async () => {
    await page.keyboard.press("Slash");
    await page.keyboard.type("safe <img src=x>");
    await page.keyboard.press("Enter");
    await expect(page.locator(".panel h2")).toContainText("<b>Safe</b>");
    await expect(page.locator(".dialog p")).toHaveText("<i><img src=x></i>");
    await page.getByLabel("Code").pressSequentially("mic 47");
    await page.keyboard.press("Enter");
    await expect(page.locator(".notes")).toHaveText("You tried mic 47");
    await expect(page.locator(".panel")).toBeHidden();
  });

  await test.step("a door and a ladder", async () => {
    await host.fill([12, 8, 8], [12, 13, 16], "stone");
    await host.fill([12, 8, 12], [12, 10, 12], "air");
    await host.fill([16, 8, 8], [24, 15, 16], "stone");
    await host.fill([15, 8, 12], [15, 15, 12], "wooden_ladder");
    await host.call("give_item", await player.identity(), "door", 1);
    await player.teleport(host, 10, 8, 12);
    const other = await play(host, "Bo");
    await other.teleport(host, 8, 8, 12);
    await expect.poll(() => other.page.evaluate(() => hexfall.walker.others[0]?.held)).toBe("wooden_door");
    await other.page.close();

    await player.face(90, -28);
    await page.keyboard.press("KeyR");
    await expect.poll(() => player.blockAt(12, 10, 12)).toBe("wooden_door");
    await player.face(90, 0);
    await expect(page.locator(".target")).toHaveText("wooden door · U open");
    await page.keyboard.press("KeyU");
    await player.walkEastTo(16);
    expect((await player.feet())!.y).toBeGreaterThan(15);
    expect(await page.evaluate(() => hexfall.walker.corrections)).toBeLessThan(2);
  });

  await page.evaluate(() => hexfall.stop());
  await expect(page.locator("canvas")).toHaveCount(0);
  await expect.poll(() => host.sql("SELECT name FROM player WHERE online = true")).toEqual([]);
  await close();
  rmSync(folder, { recursive: true });
});
