import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { Player } from "./player";

export const WINDOW = { viewport: { width: 1000, height: 560 } };
export const HEIGHTS = await readFile(new URL("../../../../examples/new-zealand/heights.png", import.meta.url));

/** A page with the studio in it. */
export class Studio {
  constructor(readonly page: Page) {}

  /** Opens a new project. */
  async begin(preset: string, side: number) {
    await this.page.getByLabel("New project").selectOption(preset);
    for (const name of ["Width", "Height"]) await this.page.getByLabel(`${name} in chunks`).fill(String(side));
    return this.drawn();
  }

  async drawn(state = "map") {
    await expect(this.page.locator(".studio")).toHaveAttribute("data-state", state);
    return this;
  }

  async saved() {
    await expect(this.page.locator(".saved")).toHaveText("Saved");
  }

  async reload() {
    await this.saved();
    await this.page.reload();
  }

  async write(text: string) {
    await this.page.locator(".cm-content").click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  /** All of a text that is short enough to be on show. */
  async text() {
    await this.page.locator(".cm-line").first().waitFor();
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  press(name: string) {
    return this.page.getByRole("button", { name, exact: true }).first().click();
  }

  async drop(name: string, content: Buffer | string) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, base64]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], name));
        return transfer;
      },
      [name, Buffer.from(content).toString("base64")] as const,
    );
    await this.page.locator(".cm-content").dispatchEvent("drop", { dataTransfer });
    await expect(this.page.locator(".notice")).toContainText(name.normalize());
  }

  /** The rows of the lists of files and of versions, without the versions' dates. */
  async details() {
    await this.press("Files and versions");
    await this.page.locator("dialog").waitFor();
    const rows = await this.page.locator("dialog li span").allTextContents();
    await this.press("Close");
    return rows.map((row) => row.replace(/ \d+\/\d+\/.*/, "").trim());
  }

  /** Where a spot of a square world is in the window, with the whole world on show. */
  async pixelOf(x: number, z: number) {
    const box = (await this.page.locator(".chart").boundingBox())!;
    const width = Math.min(box.width, box.height / 0.866025);
    return [box.x + box.width / 2 + (x - 0.5) * width, box.y + box.height / 2 + (z - 0.5) * width * 0.866025] as const;
  }

  async click(x: number, z: number) {
    await this.page.mouse.click(...(await this.pixelOf(x, z)));
  }

  /** The red, green and blue at a spot, once the map is drawn. */
  async color(x = 0.06, z = 0.07) {
    await this.drawn();
    const pick = (map: HTMLCanvasElement, [x, y]: readonly [number, number]) => {
      const { left, top } = map.getBoundingClientRect();
      return [
        ...map
          .getContext("2d")!
          .getImageData(x - left, y - top, 1, 1)
          .data.slice(0, 3),
      ];
    };
    return this.page.locator(".chart canvas").evaluate(pick, await this.pixelOf(x, z));
  }

  async isSea() {
    const [red = 0, , blue = 0] = await this.color();
    return blue > 2 * red;
  }

  /** Does what begins a walk, and waits for that walk. */
  async walk(begin: () => Promise<unknown> = () => this.press("Walk")) {
    await this.page.evaluate(() => Reflect.deleteProperty(globalThis, "hexfall"));
    await begin();
    return new Player(this.page).settle();
  }
}
