import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateSync } from "node:zlib";
import { ROOT } from "./host";

/** A square PNG file, from each pixel's red, green, blue and alpha. */
export function png(side: number, pixel: (x: number, y: number) => number[]) {
  const word = (number: number) => Buffer.from(Uint32Array.of(number).buffer).reverse();
  const chunk = (kind: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(kind), data]);
    return [word(data.length), body, word(crc32(body))];
  };
  const places = [...Array(side).keys()];
  const rows = Buffer.from(places.flatMap((y) => [0, ...places.flatMap((x) => pixel(x, y))]));
  const header = Buffer.concat([word(side), word(side), Buffer.of(8, 6, 0, 0, 0)]);
  const chunks = [chunk("IHDR", header), chunk("IDAT", deflateSync(rows)), chunk("IEND", Buffer.of())];
  return Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...chunks.flat()]);
}

export function ofHomestead(name: string) {
  return readFileSync(join(ROOT, "examples/homestead/art", name));
}
