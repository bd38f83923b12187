import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./support/fixtures";
import { type Host, ROOT } from "./support/host";

interface Run {
  cell: number;
  bottom: number;
  top: number;
  kind: number;
  value: number;
}

interface Decoders {
  decodeLight: (data: Uint8Array, light: Uint8Array) => void;
  decodeEdits: (data: Uint8Array, blocks: Map<number, number>, flows: Map<number, number>) => void;
  decodeUnderground: (data: Uint8Array) => Iterable<Run>;
}

/** The JavaScript of docs/light.md. */
async function manualsDecoders() {
  const blocks = readFileSync(join(ROOT, "docs/light.md"), "utf8").split("```js\n").slice(1);
  const code = blocks.map((block) => block.split("```")[0]).join("");
  const module = `${code}export { decodeLight, decodeEdits, decodeUnderground };`;
  return (await import(`data:text/javascript,${encodeURIComponent(module)}`)) as Decoders;
}

async function data(host: Host, table: string, condition: string) {
  const rows = (await host.sql(`SELECT data FROM ${table} WHERE ${condition}`)) as [string][];
  return rows.map(([hex]) => Buffer.from(hex, "hex"));
}

test("a player starts in a cavern and floods a hole, and the manual's decoders read the same", async ({
  ownHost: host,
  play,
}) => {
  await host.start();
  await host.generate(0, "caverns", 4);
  const player = await play(host, "Miner", { viewport: { width: 160, height: 100 } });
  const { page } = player;
  expect(await player.feet()).toEqual({ x: 32, y: 66, z: 64 });
  await page.evaluate(() => (hexfall.screen.fixedLevel = 3));
  await page.evaluate(() => (hexfall.world.fixedSky = { hour: 12, rain: 1 }));
  await expect.poll(() => page.evaluate(() => hexfall.world.rain.marks)).toBe(0);
  expect((await player.color()).blue).toBeLessThan(40);

  const dry = await player.meshes();
  await host.fill([34, 64, 66], [36, 65, 66], "air");
  await host.fill([34, 65, 66], [34, 65, 66], "water");
  await expect.poll(() => player.blockAt(36, 64, 66)).toBe("water");
  await expect.poll(() => player.meshes()).not.toEqual(dry);

  // The section from (32, 64, 64), whose chunk is (2, 2).
  const shown = await page.evaluate(() =>
    Array.from({ length: 32768 }, (_, index) => {
      const z = 64 + ((index >> 5) & 31);
      const voxel = { x: 64 + (index & 31) - (z >> 1), y: 64 + (index >> 10), z };
      const { sunlight, blockLight } = hexfall.world.lightAt(voxel)!;
      return { block: hexfall.world.blockAt(voxel), light: 16 * sunlight + blockLight };
    }),
  );
  const { decodeLight, decodeEdits, decodeUnderground } = await manualsDecoders();
  const section = "chunk_id = 2003 AND section_y = 2";
  const light = new Uint8Array(32768);
  for (const row of await data(host, "section_light", section)) decodeLight(row, light);
  expect(new Set(light).size).toBeGreaterThan(8);
  expect(light.findIndex((level, index) => level !== shown[index]!.light)).toBe(-1);

  const [blocks, flows] = [new Map<number, number>(), new Map<number, number>()];
  for (const row of await data(host, "section_edit", section)) decodeEdits(row, blocks, flows);
  const hole = [67, 68, 69, 1091, 1092, 1093];
  expect([...blocks.keys()].sort((a, b) => a - b)).toEqual(hole);
  expect(hole.map((index) => flows.get(index))).toEqual([24, 24, 23, undefined, 24, 23]);

  const ore = [...decodeUnderground((await data(host, "world_underground", "chunk_id = 2003"))[0]!)]
    .filter(({ kind, value }) => kind === 2 && value === 98)
    .flatMap(({ cell, bottom, top }) =>
      Array.from({ length: top - bottom }, (_, up) => (bottom + up - 64) * 1024 + cell),
    )
    .filter((index) => index >= 0 && index < 32768);
  expect(ore.length).toBeGreaterThan(0);
  expect(ore.sort((a, b) => a - b)).toEqual(shown.flatMap(({ block }, index) => (block === "copper_ore" ? index : [])));
});
