import type { Mesh } from "three";
import { devices } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { Player } from "./support/player";

test("where pointer lock is refused, a drag looks and clicks dig and build", async ({ flat, play }) => {
  const before = () => (Element.prototype.requestPointerLock = () => Promise.reject(new Error("refused")));
  const player = await play(flat, "Digger", { before });
  const { mouse } = player.page;
  await player.teleport(flat, 90, 8, 10);
  await player.face(90, 0);
  await mouse.click(320, 100);

  await mouse.down();
  await mouse.move(320, 250, { steps: 3 });
  await mouse.up();
  await expect.poll(async () => (await player.aim())?.hit.voxel).toEqual({ x: 91, y: 7, z: 10 });
  await expect(player.page.locator(".target")).toHaveText("grass");
  await mouse.click(320, 250);
  await expect.poll(() => player.blockAt(91, 7, 10)).toBe("air");
  await expect(player.page.locator(".message")).toHaveText("+1 dirt (1)");

  await player.page.locator(".hotbar button", { hasText: "dirt" }).click();
  await mouse.click(320, 250, { button: "right" });
  await expect.poll(() => player.blockAt(91, 7, 10)).toBe("dirt");
  await mouse.click(320, 250, { button: "right" });
  await expect(player.page.locator(".message")).toHaveText("you need 1 dirt, and have 0");
});

test("a click takes the pointer, and a player harvests, crafts, reads the map and travels", async ({ flat, play }) => {
  const oaks = "[[resources]]\nid = 0\nname = 'post'\ntype = 'tree'\nitem = 'wood'\namount = [9, 9]\n";
  const spawn = "shape = [{ block = 'wood', y = [0, 2] }]\nspawns = [{ biome = 'plain', spawn_chance = 0.01 }]";
  await flat.call("set_definition", "posts", `extends = 'flat'\nrules.harvest_per_call = 2\n${oaks}${spawn}`);
  await flat.generate(7, "posts", 2);
  const player = await play(flat, "Maker");
  const { page } = player;

  await page.keyboard.press("KeyT");
  await page.getByRole("button", { name: "Go to dimension 7" }).click();
  await page.waitForFunction(() => hexfall.world.params?.id === 7);
  const [[x, z]] = (await flat.sql("SELECT hex_x, hex_z FROM resource_node WHERE chunk_id = 7001002")) as [
    [number, number],
  ];
  await flat.call("teleport", await player.identity(), 7, x - 1, 8, z);
  await expect.poll(() => player.feet()).toEqual({ x: x - 1, y: 8, z });
  await (await player.settle()).face(90, 0);
  await expect(page.locator(".target")).toHaveText("post · 9 wood left");

  await page.mouse.click(320, 200);
  await page.waitForFunction(() => document.pointerLockElement);
  await page.keyboard.press("KeyE");
  await expect(page.locator(".target")).toHaveText("post · 7 wood left");

  await page.keyboard.press("KeyI");
  await page.waitForFunction(() => !document.pointerLockElement);
  await expect(page.getByRole("button", { name: "Craft glass", exact: true })).toBeDisabled();
  await page.getByRole("button", { name: "Craft planks", exact: true }).click();
  await expect(page.locator(".items li")).toHaveText(["4 planks", "8 torch", "1 wood"]);

  await page.keyboard.press("KeyM");
  const beside = (map: HTMLCanvasElement) => [...map.getContext("2d")!.getImageData(200, 215, 1, 1).data];
  await expect.poll(async () => (await page.locator(".map").evaluate(beside))[3]).toBe(255);

  await flat.call("delete_world", 7);
  await page.waitForFunction(() => hexfall.world.params?.id === 0 && hexfall.walker.feet);
});

test("on a phone the stick walks, a drag looks, and the buttons dig", async ({ flat, play }) => {
  const player = await play(flat, "Thumbs", devices["Pixel 7"]);
  const { page } = player;
  await player.teleport(flat, 90, 8, 24);
  await player.face(90, 0);
  const screen = await page.context().newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...touchPoints: { x: number; y: number }[]) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });

  const stick = (await page.locator(".stick").boundingBox())!;
  await touch("touchStart", { x: stick.x + stick.width / 2, y: stick.y + 5 });
  await expect.poll(async () => (await player.storedFeet(flat)).x).toBeGreaterThan(91);
  await touch("touchEnd");

  await touch("touchStart", { x: 200, y: 250 });
  await touch("touchMove", { x: 200, y: 550 });
  await touch("touchEnd");
  await page.waitForFunction(() => hexfall.walker.pitch < -1.5);
  await page.getByRole("button", { name: "Take" }).tap();
  await expect.poll(async () => (await player.storedFeet(flat)).y).toBe(7);
});

test("rain falls in the open and not under a roof, where only a torch gives light", async ({ flat, play }) => {
  const player = await play(flat, "Sheltered", { viewport: { width: 160, height: 100 } });
  await player.page.evaluate(() => (hexfall.screen.fixedLevel = 3));
  await player.page.evaluate(() => (hexfall.world.fixedSky = { hour: 12, rain: 1 }));
  await player.teleport(flat, 60, 8, 110);
  const marks = () => player.page.evaluate(() => hexfall.world.rain.marks);
  await expect.poll(marks).toBeGreaterThan(500);
  // A clock that goes back, or gives no number, stops nothing.
  await player.page.evaluate(() => {
    hexfall.walker.update({}, -5);
    for (const seconds of [-5, NaN, Infinity]) hexfall.world.update(hexfall.screen.camera, seconds);
  });
  for (const seconds of [NaN, Infinity]) {
    const walking = player.page.evaluate((seconds) => hexfall.walker.update({}, seconds), seconds);
    await expect(walking).rejects.toThrow("must be finite numbers");
  }
  await expect.poll(marks).toBeGreaterThan(500);
  expect((await player.color()).green).toBeGreaterThan(100);

  await flat.fill([57, 8, 107], [63, 12, 113], "stone");
  await flat.fill([58, 8, 108], [62, 11, 112], "air");
  await player.teleport(flat, 60, 8, 110);
  await expect.poll(marks).toBe(0);
  expect((await player.color()).green).toBeLessThan(20);
  await flat.fill([60, 11, 110], [60, 11, 110], "torch");
  await expect.poll(async () => (await player.color()).red).toBeGreaterThan(80);
});

test("a low ceiling hides the sky from a level eye in the middle of its cell", async ({ flat, play }) => {
  const player = await play(flat, "Stooped", { viewport: { width: 160, height: 100 } });
  await flat.fill([27, 8, 107], [33, 10, 113], "stone");
  await flat.fill([28, 8, 108], [32, 9, 112], "air");
  await player.teleport(flat, 30, 8, 110);
  await player.page.reload();
  await player.settle();
  await player.page.evaluate(() => (hexfall.world.fixedSky = { hour: 12, rain: 0 }));
  await player.face(90, 0);
  expect((await player.color()).blue).toBeLessThan(15);
});

test("under software rendering a large window is drawn small and near", async ({ flat, site, visit }) => {
  const page = await visit(`${site}?server=${flat.url}&name=Large`, { viewport: { width: 1920, height: 1080 } });
  await new Player(page).settle();
  const drawn = await page.evaluate(() => ({ width: hexfall.screen.canvas.width, distance: hexfall.world.distance }));
  expect(drawn.width).toBeLessThan(1000);
  expect(drawn.distance).toBeLessThan(100);
});

test("the horizon and the map show land that is not generated", async ({ ownHost: host, play }) => {
  await host.start();
  await host.call("set_definition", "lazy", "extends = 'flat'\nrules.pregenerate_chunks = 1");
  await host.generate(0, "lazy", 80);
  const player = await play(host, "Scout");
  const { page } = player;
  const reach = await page.evaluate(async () => {
    const { world, walker, screen } = hexfall;
    screen.renderer.setAnimationLoop(null);
    world.distance = 1400;
    const reach = () => {
      const meshes = world.group.getObjectByName("land")!.children as Mesh[];
      return Math.max(...meshes.map((mesh) => mesh.geometry.boundingBox!.max.x - walker.eye.x));
    };
    while (reach() < 1000) {
      world.update(screen.camera, 0);
      await new Promise((later) => setTimeout(later, 100));
    }
    world.wantsMap = true;
    world.update(screen.camera, 0);
    return reach();
  });
  expect(reach).toBeGreaterThan(1000);
  const opaqueCells = () => {
    const { rgba, step } = hexfall.world.map ?? { rgba: [], step: 0 };
    return [...rgba].filter((byte, n) => n % 4 === 3 && byte === 255).length * step ** 2;
  };
  await expect.poll(() => page.evaluate(opaqueCells)).toBe((80 * 32) ** 2);
  expect(await host.sql("SELECT COUNT(*) AS n FROM chunk_light")).toEqual([[49]]);
});

test("leaving out the sides that face away changes no pixel, in the view or its shadows", async ({
  ownHost: host,
  play,
}) => {
  await host.start();
  await host.generate(0, "highlands", 4);
  const { page } = await play(host, "Scout", { viewport: { width: 160, height: 100 } });
  const { culled, whole } = await page.evaluate(() => {
    const { world, screen } = hexfall;
    const { camera, renderer, canvas } = screen;
    renderer.setAnimationLoop(null);
    [screen.fixedLevel, world.fixedSky] = [3, { hour: 9, rain: 0 }];
    screen.adapt(world, 0);
    camera.position.y += 12;
    world.update(camera, 1000);
    const lookRound = () =>
      [0, 1, 2].map((third) => {
        camera.rotation.set(-0.4, (third * 2 * Math.PI) / 3, 0, "YXZ");
        renderer.shadowMap.needsUpdate = true;
        screen.draw();
        return { picture: canvas.toDataURL(), triangles: renderer.info.render.triangles };
      });
    const culled = lookRound();
    for (const mesh of world.group.getObjectByName("land")!.children)
      mesh.onBeforeRender = mesh.onBeforeShadow = () => undefined;
    return { culled, whole: lookRound() };
  });
  expect(new Set(whole.map(({ picture }) => picture)).size).toBe(3);
  culled.forEach(({ picture, triangles }, third) => {
    expect(picture === whole[third]!.picture).toBe(true);
    expect(triangles).toBeLessThan(whole[third]!.triangles);
  });
});
