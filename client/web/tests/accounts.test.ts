import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, serve, test } from "./support/fixtures";
import { ROOT } from "./support/host";
import { Player } from "./support/player";
import { signIn, startProvider } from "./support/provider";

const mine = async (page: Page) => {
  await new Player(page).settle();
  return page.evaluate(() => [hexfall.walker.name, hexfall.walker.feet?.x, hexfall.walker.items.get("gem")]);
};

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

test("a guest signs in and keeps all, a second chooses, and a sign-in expires, renews and ends", async ({
  flat,
  visit,
}) => {
  const folder = mkdtempSync(join(tmpdir(), "hexfall-site-"));
  cpSync(join(ROOT, "client/web/site"), folder, { recursive: true });
  const [index, stock] = [join(folder, "index.html"), readFileSync(join(folder, "index.html"), "utf8")];
  const site = await serve(folder);
  const provider = await startProvider(site.url);
  const open = async (scope: string) => {
    const settings = `data-server="${flat.url}" data-authority="${provider.authority}" data-client-id="game" data-scope="${scope}"`;
    writeFileSync(index, stock.replace("<body", `<body ${settings}`));
    const page = await visit(`${site.url}?quality=0&server=http://127.0.0.1:1`);
    // The provider's own pages ask for a font.
    await page.route(/fonts\.googleapis/, (route) => route.abort());
    return page;
  };
  const playAsGuest = async (page: Page, name: string, x: number) => {
    await page.getByLabel("Your name").fill(name);
    await press(page, "Play");
    const player = await new Player(page).settle();
    await player.teleport(flat, x, 8, 20);
    await flat.call("give_item", await player.identity(), "gem", x);
    await page.waitForFunction(() => Object.keys(localStorage).some((key) => key.startsWith("hexfall offer")));
    await press(page, "help");
    return player.identity();
  };

  const first = await open("openid");
  const guest = await playAsGuest(first, "Ana", 20);
  await signIn(first, "ana");
  await expect.poll(() => mine(first)).toEqual(["Ana", 20, 20]);
  expect(await new Player(first).identity()).not.toEqual(guest);
  expect(await flat.sql(`SELECT name FROM player WHERE identity = ${guest[0]}`)).toEqual([]);
  expect(first.url()).toContain("quality=0");

  await test.step("an expired sign-in says so, and makes nobody a guest", async () => {
    await first.clock.setSystemTime(Date.now() + 2 * 3600_000);
    await first.reload();
    await expect(first.locator(".notice-screen")).toContainText("your sign-in has expired");
    await press(first, "Sign out");
    await press(first, "Yes, sign me out");
    await expect(first.locator(".notice-screen h1")).toHaveText("You are signed out");
    await press(first, "Play as a new guest");
    await expect(first.getByRole("button", { name: "help" })).toBeVisible();
    await first.close();
  });

  const second = await open("openid offline_access");
  await playAsGuest(second, "Bo", 30);
  await test.step("the account's own player is played, and the guest waits", async () => {
    provider.seconds = 15;
    await signIn(second, "ana");
    await press(second, "Play as Ana");
    provider.seconds = 3600;
    expect(await mine(second)).toEqual(["Ana", 20, 20]);
    await expect(async () => {
      await second.reload();
      expect([await mine(second), provider.renewals]).toEqual([["Ana", 20, 20], 1]);
    }).toPass({ intervals: [4000] });
    await press(second, "help");
    await press(second, "Sign out");
    await press(second, "Yes, sign me out");
    expect(await mine(second)).toEqual(["Bo", 30, 30]);
  });

  await test.step("or the guest carries on, with the items of both", async () => {
    await second.waitForFunction(() => !JSON.stringify({ ...localStorage }).includes("declinedBy"));
    await press(second, "help");
    await signIn(second, "ana");
    await press(second, "Carry on as Bo");
    await expect.poll(() => mine(second)).toEqual(["Bo", 30, 50]);
  });
  provider.close();
  await second.close();
  await site.close();
  rmSync(folder, { recursive: true });
});

test("a recovery code brings a guest to another browser, which is asked to keep them", async ({
  flat,
  site,
  visit,
  play,
}) => {
  const before = () => void (navigator.storage.persist = () => Promise.resolve(Boolean((document.title = "kept"))));
  const player = await play(flat, "Cy", { before });
  await player.teleport(flat, 40, 8, 20);
  await expect(player.page).toHaveTitle("kept");
  await press(player.page, "help");
  await press(player.page, "Recovery code");
  const code = await player.page.getByLabel("Your recovery code").inputValue();
  await player.page.close();

  const page = await visit(`${site}?server=${flat.url}&quality=0`);
  await press(page, "Use a recovery code");
  await page.getByLabel("Recovery code").fill(code.slice(0, -9));
  await press(page, "Recover");
  await expect(page.locator(".notice-screen h1")).toHaveText("This server does not know that code");
  await press(page, "Go on");
  await page.getByLabel("Recovery code").fill(` ${code.slice(0, 70)} ${code.slice(70)}`);
  await press(page, "Recover");
  expect(await mine(page)).toEqual(["Cy", 40, undefined]);
});
