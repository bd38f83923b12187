import { expect, test } from "./support/fixtures";
import { Player } from "./support/player";

test("a page waits for a server and a world, and plays on through a restart and a reload", async ({
  ownHost: host,
  site,
  visit,
}) => {
  const page = await visit(`${site}?server=${host.url}&quality=0&name=Ana`);
  const notice = page.locator(".notice-screen");
  await expect(notice).toContainText(`Nothing answers at ${host.url}. Start it with scripts/play --web`);
  await host.start();
  await expect(notice).toContainText("generate_world 42 32 32");

  await host.call("generate_world", 42, 256, 256);
  await expect(notice.locator("h1")).toHaveText("Planning the world");
  await expect(notice.locator("progress")).toBeVisible();
  await host.call("delete_world", 0);
  await expect.poll(() => host.sql("SELECT phase FROM world_status")).toEqual([]);
  await host.generate(0, "flat", 4);
  const player = await new Player(page).settle();
  await player.teleport(host, 20, 8, 20);
  const identity = await player.identity();

  await host.stop();
  await expect(page.locator(".banner")).toHaveText("The connection was lost. Reconnecting…");
  await expect(notice).toBeHidden();
  await player.face(0, -60);
  await page.keyboard.press("KeyF");
  await host.start();
  await host.fill([20, 8, 24], [20, 8, 24], "torch");
  await expect.poll(() => player.blockAt(20, 8, 24)).toBe("torch");
  await player.walkEastTo(24);
  await expect.poll(async () => (await player.storedFeet(host)).x).toBeGreaterThanOrEqual(24);
  await expect(page.locator(".banner")).toBeHidden();
  // The key that was pressed with no server dug nothing afterwards.
  expect(await host.sql("SELECT item FROM inventory")).toEqual([["torch"]]);

  await page.reload();
  await player.settle();
  expect(await player.identity()).toEqual(identity);
  expect(await player.feet()).toEqual(await player.storedFeet(host));
  expect(await host.sql("SELECT online FROM player")).toEqual([[true]]);

  await host.call("delete_world", 0);
  await expect(notice).toContainText("This server has no world yet");
  await host.generate(0, "flat", 2);
  await expect.poll(() => host.sql("SELECT name FROM player")).toEqual([["Ana"]]);
  await player.settle();
});

test("a ban ends the game with its reason, as text", async ({ flat, play }) => {
  const player = await play(flat, "Mallory");
  await flat.call("ban", await player.identity(), "<img src=x onerror=alert(1)>");
  await expect(player.page.locator(".notice-screen p")).toContainText("you are banned: <img src=x onerror=alert(1)>");
});

test("a bad address, a missing database, a bad name and no WebGL each say what to do", async ({
  flat,
  site,
  visit,
}) => {
  const says = async (query: string, words: string, before?: () => void) => {
    const page = await visit(`${site}?${query}`, { before });
    await expect(page.locator(".notice-screen p")).toContainText(words);
    await page.close();
  };
  await says("server=ftp://127.0.0.1", "Write one like ?server=https://example.org");
  await says(`server=${flat.url}&database=other`, "has no database named other. Publish the module");
  await says(`server=${flat.url}&name=${"a".repeat(25)}`, "24");
  await says(`server=${flat.url}`, "no WebGL 2. Turn on graphics acceleration", () => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
});

test("a second tab says so, and offers to play there or as somebody else", async ({ flat, play, site }) => {
  const first = await play(flat, "Original");
  const [identity] = await first.identity();
  const page = await first.page.context().newPage();
  await page.goto(`${site}?server=${flat.url}&database=HEXFALL&quality=0&name=Twin`);
  await expect(page.locator(".notice-screen h1")).toHaveText("You are playing in another tab");
  expect(await flat.sql(`SELECT name FROM player WHERE identity = ${identity}`)).toEqual([["Original"]]);

  await page.getByRole("button", { name: "Play here" }).click();
  const second = await new Player(page).settle();
  await first.page.getByRole("button", { name: "Play as somebody else" }).click();
  await first.page.waitForURL(/profile=/);
  await first.page.getByLabel("Your name").fill("Guest");
  await first.page.keyboard.press("Enter");
  await first.settle();
  expect(await first.identity()).not.toEqual([identity]);
  expect(await second.identity()).toEqual([identity]);
});

test("a token that the server refuses gives way to a new identity, and is kept", async ({ flat, play }) => {
  const player = await play(flat, "Stale");
  const key = `hexfall tokens ${flat.url}/ default`;
  const tokens = () => player.page.evaluate((key) => JSON.parse(localStorage.getItem(key)!) as string[], key);
  const [first] = await tokens();
  const forged = `${first!.slice(0, -12)}AAAAAAAAAAAA`;
  await player.page.evaluate(([key, token]) => localStorage.setItem(key, JSON.stringify([token])), [
    key,
    forged,
  ] as const);
  await player.page.reload();
  await player.settle();
  expect(await tokens()).toEqual([expect.not.stringContaining(first!), forged]);
});

test("scripts/play --web prints an address at which the game plays, and Ctrl-C ends it", async ({ ownHost, visit }) => {
  await ownHost.start("play", "--web");
  const address = /Play at (\S+)/.exec(ownHost.output)![1]!;
  expect(address).toBe(`http://127.0.0.1:${ownHost.port + 1}/?server=${ownHost.url}`);
  const page = await visit(address);
  await page.getByLabel("Your name").fill("Ana");
  await page.keyboard.press("Enter");
  await expect(page.locator(".hotbar small")).toHaveText("torch");
  await page.close();
  await ownHost.stop();
  for (const url of [address, ownHost.url]) await expect(fetch(url)).rejects.toThrow("fetch failed");
});
