import { join } from "node:path";
import { Voxels, Walker } from "hexfall/voxels";
import { DbConnection } from "#game/bindings/index";
import { expect, test } from "./support/fixtures";
import { ROOT } from "./support/host";
import { Player } from "./support/player";

test("Homestead's portal leads to another database, and a link to either finds the player", async ({
  ownHost: island,
  site,
  play,
}) => {
  await island.start("serve", "--game", join(ROOT, "examples/homestead"), "--databases", "2");
  const caverns = island.of("hexfall-2");
  await Promise.all([island.ready(0), caverns.ready(1)]);
  const player = await play(island, "Ana");
  const { page } = player;
  const counts = (rows: string) => Promise.all([island, caverns].map(async (db) => (await db.sql(rows)).length));
  for (const stack of Object.entries({ wood: 1, iron: 2 }))
    await island.call("give_item", await player.identity(), ...stack);
  await page.evaluate(() => hexfall.walker.craft("sword"));
  await page.getByRole("button", { name: "Travel" }).click();
  await expect(page.locator(".panel li")).toHaveText([/The island/]);
  await page.keyboard.press("Escape");

  const usePortal = async (host: typeof island, dimension: number) => {
    const [[x, y, z]] = (await host.sql(
      `SELECT start_x, start_y, start_z FROM world_status WHERE dimension = ${dimension}`,
    )) as [[number, number, number]];
    await host.call("teleport", await player.identity(), dimension, x, y, z);
    await player.face(90, 0);
    await expect(page.locator(".target")).toHaveText("rift · portal · U enter");
    await page.keyboard.press("KeyU");
    await page.waitForFunction((left) => hexfall.world.params?.id === 1 - left && hexfall.walker.feet, dimension);
    await player.settle();
    await expect(page.locator(".notes li").first()).toHaveText("✓ Craft a sword");
    await expect(page.locator(".meters")).toHaveText("20 health");
  };
  await usePortal(island, 0);
  expect(await counts("SELECT * FROM player")).toEqual([0, 1]);

  for (const database of ["hexfall", "hexfall-2"]) {
    await page.goto(`${site}?server=${island.url}&database=${database}&quality=0`);
    await new Player(page).settle();
    const mine = await page.evaluate(() => [hexfall.world.dimension, hexfall.walker.name, [...hexfall.walker.items]]);
    expect(mine).toEqual([1, "Ana", Object.entries({ sword: 1, torch: 8 })]);
  }
  await usePortal(caverns, 1);
  expect([await counts("SELECT * FROM player"), await counts("SELECT * FROM inventory")]).toEqual([
    [1, 0],
    [2, 0],
  ]);
});

test("the package follows its walker from database to database, in Node.js", async ({ ownHost: host }) => {
  await host.start("serve", "--databases", "2");
  const second = host.of("hexfall-2");
  await Promise.all([host.generate(0, "flat", 1), second.generate(1, "flat", 1)]);
  const connection = await new Promise<DbConnection>((opened) =>
    DbConnection.builder().withUri(host.url).withModuleName("hexfall-2").onConnect(opened).build(),
  );
  const world = (await Voxels.open(connection)).useBindings(DbConnection);
  const walker = new Walker(world);
  const frames = setInterval(() => walker.update({}, 0.02), 20);
  try {
    await walker.join("Ana");
    expect([await host.sql("SELECT name FROM player"), await second.sql("SELECT name FROM player")]).toEqual([
      [["Ana"]],
      [],
    ]);
    await walker.travel(1);
    await expect.poll(() => [world.params?.id, walker.feet?.y, walker.items.get("torch")]).toEqual([1, 8, 8]);
    expect(await host.sql("SELECT name FROM player")).toEqual([]);
    const lost = new Promise<void>((hear) => (world.onLost = hear));
    await host.stop();
    await lost;
  } finally {
    clearInterval(frames);
    world.dispose();
    connection.disconnect();
  }
});
