/** Compiles the wasm. A bundler copies the file that this names. */
export function compile(): Promise<WebAssembly.Module> {
  return WebAssembly.compileStreaming(fetch(new URL("../wasm/hexfall_bg.wasm", import.meta.url)));
}
