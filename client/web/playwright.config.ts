import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const name = process.env.HEXFALL_CHROMIUM ?? "chromium";
const executablePath = execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();

export default defineConfig({
  testDir: "tests",
  workers: 2,
  // Tests wait for states, so these only end one that has hung.
  timeout: 600_000,
  expect: { timeout: 120_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    viewport: { width: 640, height: 400 },
    actionTimeout: 120_000,
    launchOptions: { executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] },
  },
  projects: [
    { name: "tests", testMatch: "*.test.ts" },
    { name: "bench", testMatch: "bench.ts" },
    { name: "pictures", testMatch: "pictures.ts" },
  ],
});
