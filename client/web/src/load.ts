import { compile } from "#binary";
import { default as instantiate } from "./wasm/hexfall.js";

let loading: Promise<WebAssembly.Module> | undefined;

/** Makes the wasm's functions ready, once. A worker can instantiate the module that this gives. */
export function load(): Promise<WebAssembly.Module> {
  loading ??= compile().then(async (module) => {
    await instantiate({ module_or_path: module });
    return module;
  });
  return loading;
}
