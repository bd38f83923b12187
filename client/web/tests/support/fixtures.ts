import { join } from "node:path";
import { type BrowserContext, type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";
import { preview } from "vite";
import { freePort, Host, ROOT } from "./host";
import { Player } from "./player";

export { expect };

interface Visit extends BrowserContextOptions {
  /** Runs in the page before its own scripts. */
  before?: () => void;
  /** Lets it draw as often as it can. */
  isTimed?: boolean;
}

/** A page that draws in software as fast as it can would starve the host and the other pages. */
function drawSeldom() {
  const request = requestAnimationFrame;
  const cancelled = new Set<number>();
  globalThis.requestAnimationFrame = (callback) => {
    const id = window.setTimeout(() => request((time) => cancelled.delete(id) || callback(time)), 70);
    return id;
  };
  globalThis.cancelAnimationFrame = (id) => void cancelled.add(id);
}

/** Serves a folder of static files, under a path of its own. */
export async function serve(outDir: string) {
  const options = { host: "127.0.0.1", port: await freePort() };
  const server = await preview({
    configFile: false,
    base: "/some/folder/",
    appType: "mpa",
    build: { outDir },
    preview: options,
  });
  return { url: server.resolvedUrls!.local[0]!, close: () => server.close() };
}

interface Fixtures {
  /** A host that is not started, for one test. */
  ownHost: Host;
  /** Opens an address in a browser profile of its own. An error in the page fails the test. */
  visit: (url: string, options?: Visit) => Promise<Page>;
  /** Joins a host's game at the lowest quality. */
  play: (host: Host, name: string, options?: Visit) => Promise<Player>;
}

export const test = base.extend<Fixtures, { site: string; flat: Host }>({
  site: [
    async ({}, use) => {
      const { url, close } = await serve(join(ROOT, "client/web/site"));
      await use(url);
      await close();
    },
    { scope: "worker" },
  ],
  /** A host that tests share, with a flat world of 4 x 4 in which feet rest at y = 8. */
  flat: [
    async ({}, use) => {
      const host = await new Host(await freePort()).start();
      await host.generate(0, "flat", 4);
      await use(host);
      await host.remove();
    },
    { scope: "worker" },
  ],
  ownHost: async ({}, use) => {
    const host = new Host(await freePort());
    await use(host);
    await host.remove();
  },
  visit: async ({ browser }, use) => {
    const contexts: BrowserContext[] = [];
    const errors: string[] = [];
    await use(async (url, { before, isTimed, ...options } = {}) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      if (!isTimed) await context.addInitScript(drawSeldom);
      if (before) await context.addInitScript(before);
      const page = await context.newPage();
      page.on("pageerror", ({ stack, message }) => errors.push(stack || message));
      page.on("console", (message) => {
        const isOfNetwork = /WebSocket connection|Failed to load resource/.test(message.text());
        if (/error|ERROR/.test(message.type() + message.text()) && !isOfNetwork) errors.push(message.text());
      });
      await page.goto(url);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(errors).toEqual([]);
  },
  play: ({ site, visit }, use) =>
    use(async (host, name, options) => {
      const query = new URLSearchParams({ server: host.url, name, quality: "0" });
      return new Player(await visit(`${site}?${query}`, options)).settle();
    }),
});
