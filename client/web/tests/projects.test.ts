import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { expect, test } from "./support/fixtures";
import { Player } from "./support/player";
import { HEIGHTS, Studio, WINDOW } from "./support/studio";

const FLAT = 'extends = "flat"\n';

test("a text that a drop replaces comes back by Undo, and after a reload by its version", async ({ site, visit }) => {
  const studio = await new Studio(await visit(site, WINDOW)).begin("flat", 2);
  const { page } = studio;
  await studio.write(`${FLAT}# mine`);
  await studio.drop("other.toml", Buffer.from(`\uFEFF${FLAT}# café\r\n`, "utf16le"));
  expect(await studio.text()).toBe(`${FLAT}# café\n`);
  await studio.press("Undo");
  expect(await studio.text()).toBe(`${FLAT}# mine`);
  await studio.press("Redo");
  await studio.drop("bad.toml", Buffer.from("# caf\xe9", "latin1"));
  await expect(page.locator(".notice")).toHaveText("bad.toml: line 1: not UTF-8 text; save the file as UTF-8");
  await studio.press("Shuffle");

  await studio.begin("highlands", 3);
  await studio.reload();
  await page.getByLabel("Project", { exact: true }).selectOption({ label: "flat" });
  await expect(page.getByLabel("Width in chunks")).toHaveValue("2");
  expect(await studio.text()).toBe(`${FLAT}# café\n`);
  await studio.press("Files and versions");
  await studio.press("Go back to before other.toml came");
  await expect.poll(() => studio.text()).toBe(`${FLAT}# mine`);
  await expect(page.getByLabel("Seed")).toHaveValue("42");
  expect((await studio.details()).slice(1, 3)).toEqual(["Before going back", "Before a shuffle"]);
});

test("a dropped picture is used though a comment names it, and a removed one comes back", async ({ site, visit }) => {
  const studio = await new Studio(await visit(site, WINDOW)).begin("flat", 4);
  const comment = '[land]\n# height_map = "heights.png"';
  await studio.write(FLAT + comment);
  expect(await studio.isSea()).toBe(false);
  await studio.drop("heights.png", HEIGHTS);
  expect(await studio.text()).toBe(FLAT + comment.replace("\n", '\nheight_map = "heights.png"\n'));
  expect(await studio.isSea()).toBe(true);

  const accented = `${FLAT}land.height_map = "maps/côte.png"`;
  await studio.write(accented);
  await expect(studio.page.locator(".problem")).toContainText('"maps/côte.png": the project has no such file');
  await studio.drop("co\u0302te.png", HEIGHTS);
  await studio.reload();
  expect([await studio.text(), await studio.isSea()]).toEqual([accented, true]);

  await studio.press("Files and versions");
  await studio.press("Remove côte.png");
  await studio.drawn("mistake");
  await studio.press("Go back to before côte.png was removed");
  expect(await studio.isSea()).toBe(true);
});

test("with the storage full, the page says what is not saved, and draws no older file", async ({ site, visit }) => {
  const page = await visit("about:blank", WINDOW);
  const browser = await page.context().newCDPSession(page);
  const allow = (quotaSize: number) =>
    browser.send("Storage.overrideQuotaForOrigin", { origin: new URL(site).origin, quotaSize });
  await allow(2_000_000);
  await page.goto(site);
  const studio = await new Studio(page).begin("flat", 2);
  await studio.write(FLAT);
  await studio.drop("heights.png", HEIGHTS);
  await studio.saved();
  await studio.drop("heights.png", Buffer.concat([HEIGHTS, randomBytes(3_000_000)]));
  const warning = "Not saved: heights.png is not kept, as the browser's storage is full. Download keeps your work";
  await expect(page.locator(".saved")).toHaveText(/^Not saved: .*storage is full/);
  await page.locator(".cm-content").press("ControlOrMeta+End");
  await page.keyboard.type("# typed");
  await page.getByLabel("Seed").fill("7");
  await studio.drawn();
  await expect(page.locator(".saved")).toHaveText(/^Not saved: .*storage is full/);
  // Chromium may go on counting the write that failed, and then refuses the text too until there is room.
  await allow(100_000_000);
  await expect(page.locator(".saved")).toHaveText(warning);

  const dialogs: string[] = [];
  page.on("dialog", (dialog) => void (dialogs.push(dialog.type()), dialog.accept()));
  await page.reload();
  await expect(page.locator(".problem")).toContainText('"heights.png": the project has no such file');
  await expect(page.getByLabel("Seed")).toHaveValue("7");
  expect([dialogs, (await studio.text()).endsWith("# typed")]).toEqual([["beforeunload"], true]);
  expect((await studio.details())[0]).toBe("heights.png was not kept, so drop it again");
});

test("a browser that stores nothing says so, and keeps each project while the page is open", async ({
  site,
  visit,
}) => {
  const before = () =>
    (indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    });
  const studio = await new Studio(await visit(site, { ...WINDOW, before })).begin("flat", 2);
  await studio.write(`${FLAT}# mine`);
  await studio.begin("caverns", 2);
  await studio.page.getByLabel("Project", { exact: true }).selectOption({ label: "flat" });
  expect(await studio.text()).toBe(`${FLAT}# mine`);
  await expect(studio.page.locator(".saved")).toContainText("Not saved: this browser stores nothing");
});

test("two tabs share one project's changes, and keep a version where they clash", async ({ site, visit }) => {
  const one = await new Studio(await visit(site, WINDOW)).begin("flat", 2);
  await one.write(FLAT);
  await one.saved();
  const [two, deaf] = [new Studio(await one.page.context().newPage()), new Studio(await one.page.context().newPage())];
  // As a tab is that the browser has put to sleep.
  await deaf.page.addInitScript(() => Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }));
  for (const tab of [two, deaf]) await tab.page.goto(one.page.url()).then(() => tab.drawn());

  await one.drop("heights.png", HEIGHTS);
  await two.page.getByLabel("Seed").fill("7");
  await expect(one.page.getByLabel("Seed")).toHaveValue("7");
  await expect.poll(() => two.isSea()).toBe(true);
  await deaf.write(`${FLAT}# asleep`);
  await expect(deaf.page.getByLabel("Seed")).toHaveValue("7");
  await expect.poll(() => one.text()).toBe(`${FLAT}# asleep`);
  await one.press("Files and versions");
  await one.press("Go back to before a change in another tab");
  await expect.poll(() => two.text()).toContain('height_map = "heights.png"');

  await two.begin("caverns", 3);
  await one.reload();
  expect(await one.isSea()).toBe(true);
  one.page.on("dialog", (dialog) => void dialog.accept());
  await one.press("Files and versions");
  await one.press("Delete project");
  await expect(two.page.getByLabel("Project", { exact: true }).locator("option")).toHaveText(["caverns", "default"]);
});

test("a zip has the whole project, for the studio and for the command", async ({ site, visit }, { outputDir }) => {
  const studio = await new Studio(await visit(`${site}?quality=0`, WINDOW)).begin("flat", 3);
  await studio.write(FLAT);
  await studio.page.getByLabel("Seed").fill("18446744073709551615");
  await studio.drop("heights.png", HEIGHTS);
  const text = await studio.drawn().then(() => studio.text());
  const player = await studio.walk(() => studio.press("Build"));
  await player.face(90, -45);
  const { before: at } = (await player.aim())!.hit;
  await studio.page.keyboard.press("KeyR");
  await expect.poll(() => player.blockAt(at.x, at.y, at.z)).toBe("torch");
  await studio.press("studio");
  const [download] = await Promise.all([studio.page.waitForEvent("download"), studio.press("Download")]);
  const file = `${outputDir}/${download.suggestedFilename()}`;
  await download.saveAs(file);

  const report = execFileSync(process.env.HEXFALL_COMMAND!, ["check", file], { encoding: "utf8" });
  expect(report).toMatch(/18446744073709551615.*3 ?x ?3|3 ?x ?3.*18446744073709551615/s);
  const other = new Studio(await visit(`${site}?quality=0`, WINDOW));
  await other.drawn();
  await other.drop("flat.zip", await readFile(file));
  await expect(other.page.getByLabel("Seed")).toHaveValue("18446744073709551615");
  expect([await other.text(), await other.isSea()]).toEqual([text, true]);
  expect(await (await other.walk()).blockAt(at.x, at.y, at.z)).toBe("torch");
});

test("the texts, the files and the walk that format 2 stored open as projects", async ({ site, visit }) => {
  const page = await visit(`${site}manual/browser.html`, WINDOW);
  const [settings, feet] = [
    { seed: "9", width: 2, height: 2 },
    { x: 5, y: 8, z: 8 },
  ];
  const deeds = [
    { now: 1e6, feet, call: { reducer: "dig", args: { x: 6, y: 7, z: 8 } } },
    { now: 2e6, feet, call: { reducer: "placeBlock", args: { x: 4, y: 8, z: 8, block: "torch" } } },
  ];
  const stored = {
    settings: { preset: "flat", ...settings },
    "text flat": FLAT,
    "text highlands": `${FLAT}land.height_map = "heights.png"`,
    files: { "heights.png": HEIGHTS.toString("base64") },
    walk: { draft: JSON.stringify([{ text: FLAT, ...settings }, []]), deeds, feet, now: 3e6, isUnderWay: false },
  };
  await page.evaluate((stored) => {
    for (const [key, value] of Object.entries(stored)) localStorage[`hexfall studio ${key}`] = JSON.stringify(value);
  }, stored);
  await page.goto(`${site}?quality=0`);
  const studio = await new Studio(page).drawn();
  await studio.reload();
  const projects = page.getByLabel("Project", { exact: true });
  await expect(projects.locator("option")).toHaveText(["flat", "highlands"]);
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual(["hexfall stand 2-flat"]);
  await projects.selectOption({ label: "highlands" });
  expect(await studio.isSea()).toBe(true);
  await projects.selectOption({ label: "flat" });
  await expect(page.getByLabel("Seed")).toHaveValue("9");
  await studio.press("Walk");
  const player = await new Player(page).settle();
  expect([await player.blockAt(6, 7, 8), await player.blockAt(4, 8, 8)]).toEqual(["air", "torch"]);
});
