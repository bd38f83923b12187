import { compile } from "#binary";
import { default as instantiate } from "./wasm/hexfall.js";

let loading: Promise<WebAssembly.Module> | undefined;

/** Makes the wasm's functions ready, once. A worker can instantiate the module that this gives. */
export function load(): Promise<WebAssembly.Module> {
  loading ??= (async (): Promise<WebAssembly.Module> => {
    const module = await compile();
    await instantiate({ module_or_path: module });
    return module;
  })().catch((error: unknown) => {
    // The next call tries again.
    loading = undefined;
    throw error;
  });
  return loading;
}
