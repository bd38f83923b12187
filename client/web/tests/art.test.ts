import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { Mesh } from "three";
import type { Atmosphere } from "../dist/render/atmosphere";
import { ofHomestead, png } from "./support/art";
import { expect, test } from "./support/fixtures";
import { ROOT } from "./support/host";
import { Player } from "./support/player";

const WORLD = `
extends = "flat"
players.model = "wolf.glb"
sounds.howl = "howl.wav"
items = [{ name = "gem", icon = "wall.png" }, { name = "sword", model = "sword.glb" }]
entities = [{ id = 0, name = "wolf", model = "wolf.glb", height = 4, radius = 1 }, { id = 1, name = "ghost", model = "bad.gltf" }]
blocks = [{ name = "bricks", texture = "wall.png" }, { name = "glass", texture = "grate.png" }]
`;

/** A triangle that passes the check, and has no size. */
const BAD_MODEL = JSON.stringify({
  asset: { version: "2.0" },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [{ type: "VEC3", componentType: 5126, count: 3 }],
});

const files = (wall: number[]) => ({
  "wall.png": png(16, () => wall),
  "grate.png": png(8, (x) => [0, 0, 255, x % 4 ? 0 : 255]),
  "bad.gltf": BAD_MODEL,
  ...Object.fromEntries(["wolf.glb", "sword.glb", "howl.wav"].map((name) => [name, ofHomestead(name)])),
});

/** The red, green and blue of the middle fifth of a frame, a pixel at a time. */
function middle(page: Page) {
  return page.evaluate(() => {
    hexfall.screen.draw();
    const { width, height } = hexfall.screen.canvas;
    const context = new OffscreenCanvas(40, 40).getContext("2d")!;
    context.imageSmoothingEnabled = false;
    context.drawImage(hexfall.screen.canvas, 0.4 * width, 0.4 * height, 0.2 * width, 0.2 * height, 0, 0, 40, 40);
    const { data } = context.getImageData(0, 0, 40, 40);
    return Array.from({ length: 1600 }, (_, n) => [data[4 * n]!, data[4 * n + 1]!, data[4 * n + 2]!]);
  });
}

/** The share of those pixels in which one of the three is far above the others. */
async function share(page: Page, part: number) {
  const isMostly = (pixel: number[]) => pixel.every((other, place) => place === part || pixel[part]! > 2 * other + 20);
  return (await middle(page)).filter(isMostly).length / 1600;
}

/** The loudness of what the game plays in two seconds, in each ear, and the share of it that is treble. */
async function record(page: Page, during?: () => Promise<unknown>) {
  const recording = await page.evaluateHandle(async () => {
    const context = new OfflineAudioContext(2, 88_200, 44_100);
    hexfall.world.sound.playThrough(context);
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    // Its clock stands at half a second for whatever is done meanwhile.
    const [halted, whole] = [context.suspend(0.5), context.startRendering()];
    await halted;
    return { context, whole };
  });
  await during?.();
  return recording.evaluate(async ({ context, whole }) => {
    await context.resume();
    const rendered = await whole;
    const power = (samples: Float32Array) => Math.sqrt(samples.reduce((sum, it) => sum + it * it, 0) / samples.length);
    const [left, right] = [rendered.getChannelData(0), rendered.getChannelData(1)];
    const treble = power(left.slice(22_050).map((sample, n) => sample - left[22_049 + n]!)) / power(left);
    return { left: power(left), right: power(right), treble, peak: left.reduce((most, it) => Math.max(most, it), 0) };
  });
}

test("a definition's textures, models, icons and sounds show, change in a live world, and are fetched once", async ({
  ownHost: host,
  play,
}) => {
  await host.start("serve", "--game", join(ROOT, "e2e/test-game"));
  host.upload(WORLD, files([255, 0, 0, 255]), "art");
  await host.generate(0, "art", 2);
  const player = await play(host, "Ana");
  const { page } = player;
  const sky = (hour: number, rain = 0) =>
    page.evaluate(([hour, rain]) => (hexfall.world.fixedSky = { hour, rain, wind: [0, 0] }), [hour, rain]);
  await page.evaluate(() => (hexfall.world.rain.isEnabled = false));
  await sky(12);
  await player.teleport(host, 10, 8, 12);
  await player.face(90, 0);

  await test.step("textures, with cut-outs, at the lowest quality and at a full one", async () => {
    await host.fill([14, 8, 8], [14, 13, 16], "bricks");
    await expect.poll(() => share(page, 0)).toBeGreaterThan(0.9);
    await host.fill([12, 8, 12], [12, 11, 12], "glass");
    for (const level of [2, 0]) {
      await page.evaluate((level) => (hexfall.screen.fixedLevel = level), level);
      await player.settle();
      await expect.poll(async () => Math.min(await share(page, 0), await share(page, 2))).toBeGreaterThan(0.2);
    }
    await host.fill([12, 8, 12], [12, 11, 12], "air");
    host.upload(WORLD, files([0, 255, 0, 255]));
    await expect.poll(() => share(page, 1)).toBeGreaterThan(0.9);
  });

  await test.step("icons", async () => {
    for (const item of ["gem", "sword", "bricks"]) await host.call("give_item", await player.identity(), item, 1);
    for (const item of ["gem", "sword", "bricks"]) {
      await expect(page.locator(`.swatch.pictured[data-thing=${item}]`)).toBeVisible();
      const drawn = await page.evaluate((item) => {
        const context = new OffscreenCanvas(32, 32).getContext("2d")!;
        context.drawImage(hexfall.world.art.icon(item)!.picture, 0, 0, 32, 32);
        return context.getImageData(0, 0, 32, 32).data.filter((byte, n) => n % 4 === 3 && byte > 128).length;
      }, item);
      expect(drawn).toBeGreaterThan(40);
    }
  });

  await test.step("a model moves, takes the light where it stands, and one that cannot be loaded is a box", async () => {
    await host.call("probe", "spawn wolf 12 8 12; spawn ghost 4 8 12");
    await expect.poll(() => share(page, 1)).toBeLessThan(0.7);
    expect(await player.models()).toEqual([0]);
    expect(await page.evaluate(() => (hexfall.world.group.getObjectByName("entities") as Mesh).count)).toBe(1);
    const grey = async () => {
      const fur = (await middle(page)).filter(([red, green]) => red! >= green! * 0.7);
      return fur.reduce((sum, [red]) => sum + red!, 0) / fur.length;
    };
    const byDay = await grey();
    await host.fill([6, 13, 6], [18, 13, 18], "stone");
    await host.fill([6, 14, 6], [18, 14, 18], "stone");
    await expect.poll(grey).toBeLessThan(byDay * 0.8);
    await sky(0);
    await expect.poll(grey).toBeLessThan(30);
    await host.fill([11, 8, 11], [11, 8, 11], "torch");
    await expect.poll(grey).toBeGreaterThan(60);
    const [[id]] = (await host.sql("SELECT id FROM world_entity WHERE kind = 0")) as [[number]];
    await host.call("probe", `clip idle ${id}`);
    await expect.poll(() => player.models(), { intervals: [50] }).toEqual([1]);

    const other = await play(host, "Bo");
    await other.teleport(host, 8, 8, 14);
    await expect.poll(() => player.models()).toHaveLength(2);
    await other.page.close();
  });

  await test.step("nothing plays before a gesture", async () => {
    expect(await page.evaluate(() => hexfall.world.sound.context === undefined)).toBe(true);
    await page.keyboard.press("KeyH");
    await page.waitForFunction(() => hexfall.world.sound.context?.state === "running");
  });

  await test.step("rain follows the sky, and is muffled under a roof", async () => {
    const calm = await record(page);
    await sky(12, 1);
    await page.waitForFunction(() => (hexfall.world["atmosphere"] as Atmosphere).uniforms.wetness.value > 0.7);
    const indoors = await record(page);
    await player.teleport(host, 30, 8, 12);
    const outdoors = await record(page);
    expect(outdoors.left).toBeGreaterThan(5 * calm.left);
    expect(outdoors.left).toBeGreaterThan(2 * indoors.left);
    expect(indoors.left).toBeGreaterThan(1.5 * calm.left);
    expect(outdoors.treble).toBeGreaterThan(2 * indoors.treble);
  });

  await test.step("a placement, the game's sound from its side, and the volume", async () => {
    await page.evaluate(() => {
      hexfall.world.fixedSky = { rain: 0, wind: [0, 0] };
      (hexfall.world["atmosphere"] as Atmosphere).advance({ hour: 12, rain: 0, wind: [0, 0] }, 0, true);
    });
    await player.face(0, 0);
    const hear = (name: string, act: () => Promise<void>) =>
      record(page, async () => {
        const heard = await page.evaluateHandle(() => {
          const names: string[] = [];
          const { sound } = hexfall.world;
          const play = sound.play.bind(sound);
          sound.play = (name, at) => (names.push(name), play(name, at));
          return names;
        });
        await act();
        await expect.poll(() => heard.jsonValue()).toContain(name);
      });
    const quiet = await record(page);
    const knock = await hear("place_wood", () => host.fill([31, 8, 12], [31, 8, 12], "planks"));
    expect(knock.peak).toBeGreaterThan(3 * quiet.peak);
    const howl = () => hear("howl", () => host.call("probe", "sound howl 35 8 12"));
    const loud = await howl();
    expect(loud.right).toBeGreaterThan(3 * loud.left);
    await page.getByLabel("Volume").fill("0.4");
    expect((await howl()).right / loud.right).toBeCloseTo(0.25, 1);
  });

  await test.step("a second visit fetches nothing", async () => {
    expect(await page.evaluate(() => hexfall.world.art.fetchedBytes)).toBeGreaterThan(80_000);
    await page.reload();
    await new Player(page).settle();
    const kept = await page.evaluate(() => [
      hexfall.world.art.fetchedBytes,
      hexfall.world.art.hasModel(),
      hexfall.world.sound.volume,
    ]);
    expect(kept).toEqual([0, true, 0.4]);
  });
});

test("a model that a server has made to name an address fetches nothing", async ({ flat, play }) => {
  const { page } = await play(flat, "Cy");
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  const outcome = await page.evaluate((text) => {
    const model = JSON.parse(text) as { accessors: object[] };
    Object.assign(model.accessors[0]!, { bufferView: 0 });
    const outside = {
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      buffers: [{ uri: `${location.origin}/bait.bin`, byteLength: 36 }],
    };
    const bytes = new TextEncoder().encode(JSON.stringify({ ...model, ...outside }));
    const rigs = hexfall.world.art["rigs"] as { decode(bytes: Uint8Array): Promise<unknown> };
    return rigs.decode(bytes).catch(({ message }: Error) => message);
  }, BAD_MODEL);
  expect([outcome, asked.filter((url) => url.includes("bait"))]).toEqual(["it names something outside itself", []]);
});

test("the studio takes art by a drop, and shows it in a walk", async ({ site, visit }) => {
  const page = await visit(`${site}?quality=0`);
  await page.locator(".studio[data-state=map]").waitFor();
  const text = 'extends = "flat"\n[[blocks]]\nname = "grass"\ntexture = "lawn.png"\n[players]\nmodel = "wolf.glb"\n';
  const dropped = {
    "lawn.png": png(4, () => [255, 0, 0, 255]),
    "wolf.glb": ofHomestead("wolf.glb"),
    "world.toml": Buffer.from(text),
  };
  for (const [name, buffer] of Object.entries(dropped))
    await page.locator("input[type=file]").setInputFiles({ name, buffer, mimeType: "" });
  await expect(page.locator(".cm-content")).toContainText("wolf.glb");
  await page.locator(".studio[data-state=map]").waitFor();
  await page.getByRole("button", { name: "Walk" }).click();
  const player = await new Player(page).settle();
  await player.face(0, -60);
  await expect.poll(() => share(page, 0)).toBeGreaterThan(0.9);
  expect(await page.evaluate(() => hexfall.world.art.hasModel())).toBe(true);
});
