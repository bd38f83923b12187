import { expect, test } from "./support/fixtures";

test("two pages see each other's steps, names and torches", async ({ flat, play }) => {
  const [ana, bob] = [await play(flat, "<b>Ana</b>"), await play(flat, "Bob")];
  // Chunks meet between x = 21 and x = 22 in this row.
  await ana.teleport(flat, 19, 8, 20);
  await bob.teleport(flat, 34, 8, 20);
  await bob.face(270, 0);
  await expect(bob.page.locator(".name")).toHaveText("<b>Ana</b>");

  await ana.walkEastTo(23);
  const gap = async () => {
    const [eye, [seen]] = [
      await ana.page.evaluate(() => hexfall.walker.eye),
      await bob.page.evaluate(() => hexfall.walker.others),
    ];
    return seen ? Math.hypot(seen.feet.x - eye.x, seen.feet.z - eye.z) : Infinity;
  };
  await expect.poll(gap).toBeLessThan(0.05);

  await ana.face(90, -40);
  const { x, y, z } = (await ana.aim())!.hit.before;
  await ana.page.keyboard.press("KeyR");
  await expect.poll(() => bob.blockAt(x, y, z)).toBe("torch");
  expect(await bob.page.evaluate((at) => hexfall.world.lightAt(at), { x: x + 2, y, z })).toEqual({
    sunlight: 15,
    blockLight: 13,
  });
  await expect(ana.page.locator(".hotbar b")).toHaveText("7");

  await bob.face(270, -40);
  const { before } = (await bob.aim())!.hit;
  await bob.page.keyboard.press("KeyR");
  await expect.poll(() => ana.blockAt(before.x, before.y, before.z)).toBe("torch");
  await ana.page.close();
  await expect(bob.page.locator(".name")).toHaveCount(0);
});

test("a page that watched edits at a chunk's corner has the same meshes as a fresh one", async ({ flat, play }) => {
  const watcher = await play(flat, "Watcher");
  await watcher.teleport(flat, 44, 8, 92);
  const untouched = await watcher.meshes();

  // Four chunks meet at (16, 96), and two sections at y = 0 and at y = 32.
  await flat.fill([13, -3, 93], [19, 7, 99], "air");
  await flat.fill([13, -3, 93], [19, 1, 96], "water");
  await flat.fill([14, 31, 94], [18, 32, 98], "stone");
  await flat.fill([16, -3, 97], [16, -3, 97], "torch");
  await flat.fill([15, 8, 95], [17, 8, 96], "glass");
  await flat.fill([14, 31, 94], [18, 32, 95], "air");
  await expect.poll(() => watcher.blockAt(18, 32, 95)).toBe("air");
  await flat.fill([16, 30, 96], [16, 30, 96], "lamp");
  await expect.poll(() => watcher.blockAt(16, 30, 96)).toBe("lamp");
  const watched = await (await watcher.settle()).meshes();

  const fresh = await play(flat, "Fresh");
  await fresh.teleport(flat, 44, 8, 92);
  expect(await fresh.meshes()).toEqual(watched);
  const changed = Object.keys(watched).filter((name) => watched[name] !== untouched[name]);
  expect(new Set(changed.map((name) => name.split(" ")[1]))).toEqual(new Set(["2002", "2003", "3002", "3003"]));

  const meshed = watcher.page.evaluate(
    () =>
      new Promise((told) => (hexfall.world.onMeshed = (sections) => told(sections.map(({ chunk, y }) => [chunk, y])))),
  );
  await watcher.feet();
  await flat.fill([40, 7, 80], [40, 7, 80], "air");
  expect(await meshed).toEqual([[2003, 0]]);
});
