import { defineConfig } from "vite";

export default defineConfig({
  root: "game",
  // The site works from any folder of any host.
  base: "./",
  build: { outDir: "../site", emptyOutDir: true, target: "es2022", chunkSizeWarningLimit: 1000 },
  worker: { format: "es" },
});
