import { readFile } from "node:fs/promises";

/** Compiles the wasm. */
export async function compile(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await readFile(new URL("../wasm/hexfall_bg.wasm", import.meta.url)));
}
