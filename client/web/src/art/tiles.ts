import { DataArrayTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping, SRGBColorSpace } from "three";

/** Tiles are scaled down until they have at most so many texels along a side, and in all. */
const [LONGEST_SIDE, MOST_TEXELS] = [512, 2 ** 24];

/** How many tiles this browser can hold in one texture. */
export function mostTiles(): number {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  const most = Number(gl?.getParameter(gl.MAX_ARRAY_TEXTURE_LAYERS) ?? 256);
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return most;
}

/** All the tiles as the layers of one texture, so that they add no draw calls. */
export function stack(tiles: (ImageBitmap | undefined)[]): DataArrayTexture {
  const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));
  const most = Math.min(LONGEST_SIDE, 2 ** Math.floor(Math.log2(MOST_TEXELS / tiles.length) / 2));
  // At a common multiple of their sizes, each pixel of each stays a square.
  const side = tiles.reduce(
    (side, { width } = { width: 1 } as ImageBitmap) => Math.min((side * width) / divisor(side, width), most),
    1,
  );
  const context = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
  const texels = new Uint8Array(4 * side * side * tiles.length);
  tiles.forEach((tile, layer) => {
    if (!tile || !context) return;
    Object.assign(context, {
      imageSmoothingEnabled: tile.width > side,
      imageSmoothingQuality: "high",
      globalCompositeOperation: "copy",
    });
    context.drawImage(tile, 0, 0, side, side);
    texels.set(fillHoles(context.getImageData(0, 0, side, side).data), 4 * side * side * layer);
  });
  const texture = new DataArrayTexture(texels, side, side, tiles.length);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  [texture.minFilter, texture.magFilter] = [LinearMipmapLinearFilter, LinearFilter];
  return Object.assign(texture, {
    colorSpace: SRGBColorSpace,
    generateMipmaps: true,
    anisotropy: 8,
    needsUpdate: true,
  });
}

/** Gives what is clear the mean colour of the rest. It would be black, and darken every edge. */
function fillHoles(texels: Uint8ClampedArray): Uint8ClampedArray {
  const [sums, holes] = [new Float64Array(3), [] as number[]];
  for (let at = 0; at < texels.length; at += 4) {
    if (texels[at + 3] === 0) holes.push(at);
    else for (let part = 0; part < 3; part++) sums[part] = (sums[part] ?? 0) + (texels[at + part] ?? 0);
  }
  const mean = sums.map((sum) => sum / (texels.length / 4 - holes.length));
  for (const at of holes) texels.set(mean, at);
  return texels;
}
