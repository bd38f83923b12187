import { expect, test } from "./support/fixtures";
import { Studio, WINDOW } from "./support/studio";

const FLAT = 'extends = "flat"\n';

test("the studio marks a mistake on its line, redraws its map, and completes keys", async ({ site, visit }) => {
  const studio = new Studio(await visit(site, WINDOW));
  const { page } = studio;
  expect(await studio.isSea()).toBe(true);

  await studio.begin("flat", 3);
  await studio.write(`${FLAT}\n[rules]\nraech = 4\n`);
  await expect(page.locator(".problem")).toContainText(/^line 4: `rules.raech`.*did you mean `reach`/);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("raech = 4");
  await studio.write(`${FLAT}[[biomes]]\nname = "plain"\nbase_color = "#ff0000" # é\n`);
  expect((await studio.color()).slice(1)).toEqual([0, 0]);
  await expect(page.locator(".problem")).toBeHidden();
  await page.getByLabel("Seed").fill("many");
  await expect(page.locator(".problem")).toHaveText("a seed is a whole number from 0 to 18446744073709551615");

  const offered = page.locator(".cm-completionLabel");
  await studio.write(`${FLAT}[[biomes]]\nname = "plain"\nstrata = [\n  { block = "sand", `);
  await page.keyboard.press("Control+Space");
  await expect(offered).toHaveText(["block", "depth", "elevation_range", "ground"]);
  await page.keyboard.type('ground = "d');
  await expect(offered).toHaveText(["dry"]);
  await studio.write(`${FLAT}[rules]\n`);
  await page.keyboard.type("weather.chan");
  await expect(page.locator(".cm-tooltip-autocomplete li")).toHaveText("change_seconds1 to 604800, default 180");
  await expect(page.locator(".cm-completionInfo")).toHaveText("Time between changes of weather");

  const [manual] = await Promise.all([page.waitForEvent("popup"), page.getByText("Manual").click()]);
  await expect(manual.locator("#the-studio")).toBeInViewport();
});

test("the studio says when a worker does not load, and goes on once it does", async ({ site, visit }) => {
  const studio = new Studio(await visit("about:blank", WINDOW));
  const { page } = studio;
  await page.route(/-worker-/, (route) => route.abort());
  await page.goto(site);
  await expect(page.locator(".problem")).toContainText("a part of the studio did not load");
  await page.unroute(/-worker-/);
  await studio.begin("flat", 1);
  await page.route(/-worker-/, (route) => route.abort());
  await studio.press("Walk");
  await expect(page.locator(".notice")).toContainText("a part of the studio did not load");
  await expect(page.locator(".studio")).toBeVisible();
});

test("pointing adds, moves and joins places, and one in the sea is marked", async ({ site, visit }) => {
  const studio = await new Studio(await visit(site, WINDOW)).begin("flat", 4);
  const { page } = studio;
  const text = `${FLAT}land = { shape = "painted", mask = ["###."] } # sea to the east\n`;
  await studio.write(text);
  await studio.drawn();
  await page.mouse.move(...(await studio.pixelOf(0.25, 0.25)));
  await expect(page.getByLabel("Under the pointer")).toHaveText(/^\[0\.2[45]\d, 0\.2[45]\d\] · height \d+ · plain$/);

  await studio.press("Place");
  await page.getByLabel("The place's name").fill("<b>Far Western Harbour");
  await studio.click(0.03, 0.2);
  await studio.click(0.1, 0.2);
  await studio.drawn();
  await studio.press("Road");
  for (const name of ["<b>Far Western Harbour", "Place 1"]) await studio.press(name);
  await studio.press("Start");
  await studio.click(0.3, 0.8);
  await studio.drawn();
  const rounded = async () => (await studio.text()).replace(/0\.\d+/g, (share) => Number(share).toFixed(2));
  expect(await rounded()).toBe(
    `${text}\n[[places]]\nname = "<b>Far Western Harbour"\nat = [0.03, 0.20]\n\n[[places]]\nname = "Place 1"\n` +
      'at = [0.10, 0.20]\n\n[[roads]]\nfrom = "<b>Far Western Harbour"\nto = "Place 1"\n\n[zones]\nstart_at = [0.30, 0.80]\n',
  );
  await expect(page.locator(".names bdi")).toHaveText(["<b>Far Western Harbour", "Place 1"]);
  const [chart, first, second] = await page
    .locator(".chart, .names bdi")
    .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON() as DOMRect));
  expect([first!.left >= chart!.left, first!.bottom <= second!.top]).toEqual([true, true]);

  await page.getByLabel("Place 1").hover();
  await page.mouse.down();
  await page.mouse.move(...(await studio.pixelOf(0.95, 0.5)), { steps: 3 });
  await page.mouse.up();
  await studio.drawn("mistake");
  await expect(page.locator(".problem")).toContainText(
    'line 10: the place "Place 1" cannot be built: it lies in the sea',
  );
  await expect(page.locator(".cm-lintRange-error")).toHaveText(/^at = \[0\.9[45]\d*, 0\.(49|5)\d*\]$/);
  await expect(page.locator(".dot.faulty")).toHaveAttribute("aria-label", "Place 1");
  await studio.press("Undo");
  await studio.drawn();

  await page.getByLabel("Layer").selectOption("Water");
  expect(await studio.color(0.95, 0.5)).toEqual([0x1d, 0x3f, 0x73]);
  await page.mouse.move(...(await studio.pixelOf(0.95, 0.5)));
  await page.mouse.wheel(0, -1200);
  await expect.poll(() => studio.color(0.5, 0.5)).toEqual([0x1d, 0x3f, 0x73]);
  await page.mouse.move(...(await studio.pixelOf(0.1, 0.5)));
  await page.mouse.down();
  await page.mouse.move(...(await studio.pixelOf(3, 0.5)), { steps: 3 });
  await page.mouse.up();
  expect(await studio.color(0.5, 0.5)).not.toEqual([0x1d, 0x3f, 0x73]);
  expect(await rounded()).toContain("start_at = [0.30, 0.80]");
});

test("a click on the map walks there under the rules, and what is built outlasts any change", async ({
  site,
  visit,
}) => {
  const studio = await new Studio(await visit(`${site}?quality=0`, WINDOW)).begin("flat", 4);
  const { page } = studio;
  const player = await studio.walk(() => studio.click(0.75, 0.5));
  const { x, y, z } = (await player.feet())!;
  expect(Math.abs(x + z / 2 - 96)).toBeLessThan(1.5);
  expect([y, z]).toEqual([8, 64]);

  await player.face(90, -45);
  await page.keyboard.press("KeyF");
  await expect.poll(() => player.blockAt(x + 1, 7, z)).toBe("air");
  await player.face(270, -45);
  await page.keyboard.press("KeyR");
  await expect.poll(() => player.blockAt(x - 1, 8, z)).toBe("torch");
  await player.walkEastTo(x + 3);
  const built = async () => [await player.blockAt(x + 1, 7, z), await player.blockAt(x - 1, 8, z)];

  await studio.walk(() => page.reload());
  expect((await player.feet())!.x).toBeGreaterThanOrEqual(x + 3);
  expect(await built()).toEqual(["air", "torch"]);
  await expect(page.locator(".hotbar b")).toHaveText(["7", "1"]);

  await page.keyboard.press("KeyT");
  for (const name of ["Back to the start", "Go back"]) await page.getByRole("button", { name }).click();
  await page.waitForFunction(() => hexfall.walker.feet?.x === hexfall.world.start?.x);
  await player.face(90, -45);
  await page.keyboard.press("KeyF");
  await expect(page.locator(".message")).toContainText("at the start");
  await page.goBack();
  await expect(page.locator(".cm-content")).toContainText('extends = "flat"');

  await page.getByLabel("Width in chunks").fill("1");
  await studio.drawn();
  await studio.walk();
  await expect(page.locator(".banner")).toHaveText(
    "Blocks that you placed and this world cannot hold: 1. They are kept",
  );
  await studio.press("studio");
  await page.getByLabel("Width in chunks").fill("4");
  await studio.write(`${FLAT}# The start is now where the torch is.\nzones.start_at = [0.75, 0.5]`);
  await studio.drawn();
  await studio.walk(() => studio.click(0.7, 0.4));
  expect(await built()).toEqual(["air", "torch"]);
});

test("a builder flies with every block, and keeps what they built as a structure", async ({ site, visit }) => {
  const studio = await new Studio(await visit(`${site}?quality=0`, WINDOW)).begin("flat", 2);
  const { page } = studio;
  await studio.write(FLAT);
  await studio.drawn();
  const player = await studio.walk(() => studio.press("Build"));
  const { x, z } = (await player.feet())!;
  await page.keyboard.down("Space");
  await page.waitForFunction(() => hexfall.walker.feet!.y > 9);
  await page.keyboard.up("Space");
  await page.evaluate(
    async ({ x, z }) => {
      for (const y of [8, 9]) await hexfall.walker.place({ x: x + 2, y, z }, "bricks");
      await hexfall.walker.place({ x: x + 3, y: 8, z }, "grass");
    },
    { x, z },
  );
  expect((await player.feet())!.y).toBeGreaterThan(9);

  await studio.walk(() => page.keyboard.press("KeyG"));
  expect([(await player.feet())!.y, await player.blockAt(x + 3, 8, z)]).toEqual([8, "grass"]);
  await expect(page.locator(".hotbar b")).toHaveText(["8"]);
  await page.keyboard.press("KeyC");
  await page.locator(".notice-screen input").fill("gate");
  await studio.press("Keep");
  await expect(page.getByLabel("What stands there")).toHaveValue("gate");
  expect(await studio.text()).toContain('legend = { b = "bricks", g = "grass" }');
  await studio.drawn();
  await studio.click(0.25, 0.25);
  await studio.drawn();
  await studio.press("Visit");
  await studio.walk(() => studio.click(0.25, 0.4));
  const blocks = [player.blockAt(7, 8, 16), player.blockAt(7, 9, 16), player.blockAt(8, 8, 16)];
  expect(await Promise.all(blocks)).toEqual(["bricks", "bricks", "grass"]);

  await page.goBack();
  await studio.begin("flat", 1);
  const address = page.url();
  await page.goForward();
  await expect(page).toHaveURL(address);
});
