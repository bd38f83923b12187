import type { PerspectiveCamera } from "three";
import type { Dress } from "../meshing/messages.js";
import type { Materials } from "../render/materials.js";
import type { Params } from "../types.js";
import { Figurine } from "./figurine.js";
import { type Files, renumber, Shelf } from "./files.js";
import { Models } from "./models.js";
import { drawBlock, drawModel } from "./pictures.js";
import type { Rig } from "./rig.js";
import { mostTiles, stack } from "./tiles.js";
import type { ArtList, ModelSpec } from "./types.js";

/** What has come is put on this often while more is awaited. Each time, the land may be meshed again. */
const WAIT_MILLISECONDS = 2000;
/** Every WebGL 2 holds this many tiles. */
const LEAST_TILES = 256;
const ICON_SIDE = 192;

/** The small picture of an item or a block. */
export interface Icon {
  /** A `blob:` address, for an `img`. It lasts until the art changes. */
  url: string;
  picture: ImageBitmap;
  /** Whether it comes from a file, and not from a colour. */
  isOwn: boolean;
}

/** A world's textures, models and icons. Each thing has its built-in look until its files are here, and if they cannot be read. */
export class Art {
  /** @internal */
  readonly models = new Models();
  /** @internal The number of each model in the list, or -1. */
  numbers = new Int16Array();
  private list?: ArtList;
  private params?: Params;
  private readonly pictures: Shelf<ImageBitmap>;
  private readonly rigs: Shelf<Rig>;
  private layers: (string | undefined)[] = [];
  private keys: (string | undefined)[] = [];
  private readonly icons = new Map<string, { icon?: Icon; dressing: number }>();
  private readonly portraits = new WeakMap<Figurine, Promise<OffscreenCanvas>>();
  private hand?: Figurine;
  /** The timer for putting on what has come, and how often that has been done. */
  private due?: ReturnType<typeof setTimeout>;
  private dressings = 0;

  /** @internal */
  constructor(
    private readonly files: Files,
    private readonly materials: Materials,
    private readonly onDress: (dress: Dress) => void,
  ) {
    const changed = this.schedule.bind(this);
    const raw = { colorSpaceConversion: "none", premultiplyAlpha: "none" } as const;
    this.pictures = new Shelf(files, (bytes) => createImageBitmap(new Blob([bytes]), raw), changed);
    this.rigs = new Shelf(files, async (bytes) => (await import("./rig.js")).loadRig(bytes), changed);
  }

  /** Whether each file is in use, or has been given up. */
  get isSettled(): boolean {
    return this.due === undefined && this.pictures.isSettled && this.rigs.isSettled;
  }

  /** How many bytes of art and sound have come from the server. Those that the browser had kept do not count. */
  get fetchedBytes(): number {
    return this.files.fetched;
  }

  /** Whether other players are drawn with a model, or with a name whether that item or block is, in their hands. */
  hasModel(held?: string): boolean {
    return this.worn(held) !== undefined;
  }

  /** The `icon` of an item or a block, or else a picture of its model or of the block. It takes a moment to make. */
  icon(name: string): Icon | undefined {
    const entry = this.icons.get(name) ?? { dressing: -1 };
    if (entry.dressing !== this.dressings) {
      const dressing = (entry.dressing = this.dressings);
      const take = (icon?: Icon): void => {
        const isLatest = dressing === entry.dressing;
        URL.revokeObjectURL((isLatest ? entry.icon : icon)?.url ?? "");
        if (isLatest) entry.icon = icon;
      };
      this.icons.set(name, entry);
      this.drawIcon(name).then(take, () => take());
    }
    return entry.icon;
  }

  /** @internal A copy of a held thing's model for the player's own hand. */
  inHand(name: string | undefined): Figurine | undefined {
    const worn = name === undefined ? undefined : this.worn(name);
    if (worn?.spec !== this.hand?.spec) {
      this.hand?.dispose();
      this.hand = worn && new Figurine(worn.rig, worn.spec, this.materials, true);
    }
    return this.hand;
  }

  /** @internal Takes the art of another world, or of a revision. What both have stays. */
  take(list: ArtList, params: Params | undefined): void {
    [this.list, this.params] = [list, params];
    this.pictures.want([...list.textures.flatMap(({ faces }) => faces), ...list.icons.values()]);
    this.rigs.want(list.models.map(({ file }) => file));
    this.dressModels(list);
    this.schedule();
  }

  /** @internal */
  show(camera: PerspectiveCamera, range: number, bodies: () => Float64Array, seconds: number): void {
    if (this.keys.length > 0) this.models.show(camera, range, bodies(), seconds);
  }

  /** @internal */
  dispose(): void {
    this.list = undefined;
    for (const figurine of [...this.models.figurines, this.hand]) figurine?.dispose();
    for (const { icon } of this.icons.values()) URL.revokeObjectURL(icon?.url ?? "");
  }

  private schedule(): void {
    const isAllHere = this.pictures.isSettled && this.rigs.isSettled;
    if (isAllHere) clearTimeout(this.due);
    if (isAllHere || this.due === undefined)
      this.due = setTimeout(() => this.putOn(), isAllHere ? 0 : WAIT_MILLISECONDS);
  }

  private putOn(): void {
    this.due = undefined;
    if (!this.list) return;
    this.dressings++;
    this.onDress([...this.dressBlocks(this.list), ...this.dressModels(this.list)]);
  }

  private worn(held: string | undefined): Figurine | undefined {
    const isIt = ({ wearer }: ModelSpec): boolean =>
      wearer === "Player" ? held === undefined : held !== undefined && wearer.Held === held;
    return this.models.figurines[this.numbers[this.list?.models.findIndex(isIt) ?? -1] ?? -1];
  }

  private dressBlocks({ textures }: ArtList): [Dress[0], Dress[1]] {
    const ready = textures.filter(({ faces }) => faces.every((hash) => this.pictures.get(hash)));
    const layers = renumber(
      this.layers,
      ready.flatMap(({ faces }) => faces),
    );
    if (layers.length > LEAST_TILES) layers.splice(mostTiles());
    if (layers.join() !== this.layers.join()) this.materials.tile(stack(layers.map((hash) => this.pictures.get(hash))));
    this.layers = layers;
    const fitting = ready.filter(({ faces }) => faces.every((hash) => layers.includes(hash)));
    // The shader takes the lowest bit for whether it is centred.
    const tiles = new Map(
      fitting.map(({ block, faces, isCentred }) => [
        block,
        faces.map((hash) => 2 * layers.indexOf(hash) + 2 + Number(isCentred)),
      ]),
    );
    return [tiles, fitting.filter(({ isSheer }) => isSheer).map(({ block }) => block)];
  }

  private dressModels({ models: specs }: ArtList): [Dress[2], Dress[3]] {
    const ready = new Map(specs.filter(({ file }) => this.rigs.get(file)).map((spec) => [JSON.stringify(spec), spec]));
    const [keys, { models }] = [renumber(this.keys, [...ready.keys()]), this];
    models.figurines = keys.map((key, number) => {
      if (key === this.keys[number]) return models.figurines[number];
      models.figurines[number]?.dispose();
      const spec = ready.get(key ?? "");
      const rig = this.rigs.get(spec?.file);
      const made = spec && rig && new Figurine(rig, spec, this.materials);
      if (made) models.group.add(made);
      return made;
    });
    [this.keys, this.numbers] = [keys, Int16Array.from(specs, (spec) => keys.indexOf(JSON.stringify(spec)))];
    const worn = (kind: "Block" | "Resource"): Map<number, number> =>
      new Map(
        [...ready].flatMap(([key, { wearer }]) => {
          const id = wearer === "Player" ? undefined : wearer[kind];
          return id === undefined ? [] : [[id, keys.indexOf(key)]];
        }),
      );
    return [worn("Block"), worn("Resource")];
  }

  private async drawIcon(name: string): Promise<Icon | undefined> {
    const [{ list, pictures }, worn] = [this, this.worn(name)];
    if (worn && !this.portraits.has(worn)) this.portraits.set(worn, drawModel(worn.rig, worn.spec.turn));
    const block = this.params?.blockDefinitions.find((it) => it.name === name);
    const [top, sides] = list?.textures.find((it) => it.name === name)?.faces.map((hash) => pictures.get(hash)) ?? [];
    const own =
      pictures.get(list?.icons.get(name)) ?? (worn ? await this.portraits.get(worn) : block?.solid ? undefined : sides);
    const source = own ?? (block && drawBlock(block.color, block.solid, top, sides));
    if (!source) return undefined;
    // Pixel art is enlarged here, so that it stays crisp however it is then scaled.
    const longest = Math.max(source.width, source.height);
    const times = longest < ICON_SIDE ? Math.ceil(ICON_SIDE / longest) : ICON_SIDE / longest;
    const canvas = new OffscreenCanvas(Math.ceil(source.width * times), Math.ceil(source.height * times));
    const context = canvas.getContext("2d");
    Object.assign(context ?? {}, { imageSmoothingEnabled: times < 1, imageSmoothingQuality: "high" });
    context?.drawImage(source, 0, 0, canvas.width, canvas.height);
    const url = URL.createObjectURL(await canvas.convertToBlob());
    return { url, picture: canvas.transferToImageBitmap(), isOwn: (own ?? sides) !== undefined };
  }
}
