import { defineConfig, type UserConfig } from "vite";
import { manual } from "./manual.ts";

/** The package and Three.js as modules that a page can import with no bundler of its own. */
const LIB: UserConfig["build"] = {
  outDir: "../site/lib",
  modulePreload: false,
  rolldownOptions: {
    input: { hexfall: "dist/index.js", three: "game/three.ts" },
    preserveEntrySignatures: "exports-only",
    output: { entryFileNames: "[name].js" },
  },
};

export default defineConfig(({ mode }) => ({
  root: "game",
  // The site works from any folder of any host.
  base: "./",
  build: {
    outDir: "../site",
    emptyOutDir: true,
    target: "es2022",
    chunkSizeWarningLimit: 1000,
    ...(mode === "lib" && LIB),
  },
  plugins: mode === "lib" ? [] : [manual()],
  worker: { format: "es" },
}));
