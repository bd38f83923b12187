import { expect, type Page } from "@playwright/test";
import type { Voxel } from "hexfall";
import type { InstancedBufferGeometry, Mesh } from "three";
import type { Game } from "#game/play/game";
import type { Host } from "./host";

declare global {
  var hexfall: Game;
}

/** A page with the game in it. */
export class Player {
  constructor(readonly page: Page) {}

  /** Waits until they are in a world, and all that they can see is drawn. */
  async settle() {
    await this.page.waitForFunction(() => globalThis.hexfall?.walker.feet && hexfall.world.isSettled);
    await expect(this.page.locator(".notice-screen")).toBeHidden();
    return this;
  }

  /** As a reducer takes it. */
  async identity() {
    return [`0x${await this.page.evaluate(() => hexfall.world.identity)}`];
  }

  feet() {
    return this.page.evaluate(() => hexfall.walker.feet);
  }

  blockAt(x: number, y: number, z: number) {
    return this.page.evaluate((voxel) => hexfall.world.blockAt(voxel), { x, y, z });
  }

  aim() {
    return this.page.evaluate(() => hexfall.walker.aim());
  }

  /** Where the server has them. */
  async storedFeet(host: Host): Promise<Voxel> {
    const [identity] = await this.identity();
    const [[x, y, z]] = (await host.sql(`SELECT hex_x, y, hex_z FROM player WHERE identity = ${identity}`)) as [
      number[],
    ];
    return { x: x!, y: y!, z: z! };
  }

  async teleport(host: Host, x: number, y: number, z: number) {
    await host.call("teleport", await this.identity(), 0, x, y, z);
    const feet = await this.storedFeet(host);
    await expect.poll(() => this.feet()).toEqual(feet);
    await this.page.waitForFunction(({ x, z }) => Math.abs(hexfall.walker.eye.x - x - z / 2) < 0.3, feet);
    await this.settle();
  }

  /** Turns to a compass bearing and a pitch, in degrees. */
  async face(yaw: number, pitch: number) {
    await this.page.evaluate(
      async ([yaw, pitch]) => {
        const { walker } = hexfall;
        walker.update({ turn: (yaw * Math.PI) / 180 - walker.yaw, tilt: (pitch * Math.PI) / 180 - walker.pitch }, 0);
        await new Promise(requestAnimationFrame);
      },
      [yaw, pitch] as const,
    );
  }

  /** Holds W until their feet are at least as far east as axial `x`. */
  async walkEastTo(x: number) {
    await this.face(90, 0);
    await this.page.keyboard.down("KeyW");
    await this.page.waitForFunction((x) => (hexfall.walker.feet?.x ?? -Infinity) >= x, x);
    await this.page.keyboard.up("KeyW");
  }

  /** A digest of every buffer of each mesh, by the mesh's name. */
  meshes() {
    return this.page.evaluate(async () => {
      const digest = async ({ name, geometry: { attributes, index } }: Mesh) => {
        const arrays = [index!.array, attributes.position!.array, attributes.paint!.array];
        const hash = await crypto.subtle.digest("SHA-256", await new Blob(arrays as BlobPart[]).arrayBuffer());
        return [name, new Uint8Array(hash).join()] as const;
      };
      const meshes = hexfall.world.group.getObjectByName("land")!.children as Mesh[];
      return Object.fromEntries(await Promise.all(meshes.map(digest)));
    });
  }

  /** For each copy of a model that is drawn, the weight of the clip that it plays beside its idle one. */
  models() {
    return this.page.evaluate(() =>
      hexfall.world.group.getObjectByName("models")!.children.flatMap(({ children: [mesh] }) => {
        const { instanceCount, attributes } = (mesh as Mesh<InstancedBufferGeometry>).geometry;
        return Array.from({ length: instanceCount }, (_, copy) => attributes.third!.getY(copy));
      }),
    );
  }

  /** The mean red, green and blue of a frame. */
  color() {
    return this.page.evaluate(() => {
      hexfall.screen.draw();
      const { width, height } = hexfall.screen.canvas;
      const context = new OffscreenCanvas(width, height).getContext("2d")!;
      context.drawImage(hexfall.screen.canvas, 0, 0);
      const { data } = context.getImageData(0, 0, width, height);
      const mean = (part: number) =>
        data.reduce((sum, byte, n) => sum + (n % 4 === part ? byte : 0), 0) / (width * height);
      return { red: mean(0), green: mean(1), blue: mean(2) };
    });
  }
}
