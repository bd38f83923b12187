// The two byte formats of docs/light.md.

const VERSION = 1;
const FLIPS = [0x01, 0x03, 0x07, 0x0f, 0x10, 0x30, 0x70, 0xf0];

function open(data: Uint8Array): DataView {
  if (data[0] !== VERSION) throw new Error(`this client reads format ${VERSION}, not ${data[0]}`);
  // The SDK hands out views into a larger buffer.
  return new DataView(data.buffer, data.byteOffset, data.byteLength);
}

function setBits(word: number): number[] {
  return [...Array(32).keys()].filter((bit) => (word >>> bit) & 1);
}

/** A section's light: one byte a voxel, with sunlight in the high nibble. */
export function decodeLight(data: Uint8Array): Uint8Array {
  const view = open(data);
  const light = new Uint8Array(32768);
  const layer = new Uint8Array(1024);
  let at = 1;
  const word = (): number => view.getUint32((at += 4) - 4, true);
  for (let y = 0; y < 32; y++) {
    for (const plane of setBits(view.getUint8(at++)))
      for (const row of setBits(word()))
        for (const col of setBits(word())) layer[row * 32 + col]! ^= FLIPS[plane]!;
    light.set(layer, y * 1024);
  }
  return light;
}

/** A section's edits, from a voxel's index to its block. */
export function decodeEdits(data: Uint8Array): Map<number, number> {
  const view = open(data);
  const blocks = new Map<number, number>();
  for (let at = 1, index = 0; at < data.length; at += 6) {
    index += view.getUint16(at, true);
    const end = index + view.getUint16(at + 2, true);
    while (index < end) blocks.set(index++, view.getUint16(at + 4, true));
  }
  return blocks;
}
