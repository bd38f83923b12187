import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { ROOT } from "./support/host";

const CLIENT = process.env.HEXFALL_COMMAND ?? join(ROOT, "target/release/hexfall");

interface Report {
  issues: { messages: { severity: number }[] };
  info: { totalTriangleCount: number; materialCount: number };
}
const validator = createRequire(import.meta.url)("gltf-validator") as {
  validateBytes(bytes: Uint8Array): Promise<Report>;
};

for (const ending of ["glb", "gltf"]) {
  test(`an exported .${ending} passes Khronos's validator with no error or warning`, async () => {
    const file = test.info().outputPath(`world.${ending}`);
    const said = execFileSync(CLIENT, ["export", "--radius=1", "-o", file], { encoding: "utf8" });
    const { issues, info } = await validator.validateBytes(readFileSync(file));
    expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
    expect(said).toContain(`Wrote ${info.totalTriangleCount} triangles`);
    expect(info.totalTriangleCount).toBeGreaterThan(50_000);
  });
}
