import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";

export const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));

/** A port that is free, as is the one after it. */
export async function freePort(): Promise<number> {
  const listen = (port: number) => createServer().listen(port, "127.0.0.1");
  const first = listen(0);
  await once(first, "listening");
  const { port } = first.address() as AddressInfo;
  const second = listen(port + 1);
  const isFree = await once(second, "listening").then(Boolean, () => false);
  await Promise.all([first, second].map((server) => new Promise((closed) => server.close(closed))));
  return isFree ? port : freePort();
}

/** A real host with the sample module, run by the project's scripts on a folder of its own. */
export class Host {
  /** What the script has printed. */
  output = "";
  private readonly data = mkdtempSync(join(tmpdir(), "hexfall-"));
  private script?: ChildProcess;
  private token = "";
  database = "hexfall";

  constructor(readonly port: number) {}

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  async start(script = "serve", ...options: string[]) {
    const place = ["--port", String(this.port), "--data", this.data];
    // In a group of its own, as a terminal would run it.
    const child = (this.script = spawn(join(ROOT, "scripts", script), [...options, ...place], { detached: true }));
    this.output = "";
    await new Promise<void>((ready, fail) => {
      const hear = (text: Buffer) => (this.output += text.toString()).includes("Ctrl-C stops") && ready();
      child.stdout.on("data", hear);
      child.stderr.on("data", hear);
      child.on("exit", () => fail(new Error(this.output)));
    });
    this.token = execFileSync(join(ROOT, "scripts/spacetime"), ["--data", this.data, "token"]).toString().trim();
    return this;
  }

  /** Another database of the same host. */
  of(database: string) {
    return Object.assign(Object.create(this) as Host, { database });
  }

  /** Presses Ctrl-C. */
  async stop() {
    const { script } = this;
    this.script = undefined;
    if (script?.pid === undefined || script.exitCode !== null) return;
    process.kill(-script.pid, "SIGINT");
    await once(script, "exit");
  }

  async remove() {
    await this.stop();
    rmSync(this.data, { recursive: true });
  }

  /** Calls a reducer as the owner. */
  async call(reducer: string, ...args: unknown[]) {
    await this.post(`call/${reducer}`, JSON.stringify(args), "application/json");
  }

  /** Each row as a list of its columns. */
  async sql(query: string) {
    const [result] = JSON.parse(await this.post("sql", query, "text/plain")) as { rows: unknown[][] }[];
    return result?.rows ?? [];
  }

  async generate(dimension: number, definition: string, side: number) {
    await this.call("generate_dimension", dimension, definition, 42, side, side);
    await this.ready(dimension);
  }

  async ready(dimension: number) {
    const phase = () => this.sql(`SELECT phase FROM world_status WHERE dimension = ${dimension}`);
    await expect.poll(phase, { intervals: [100] }).toEqual([["ready"]]);
  }

  /** Runs `hexfall upload` on a definition with these files beside it, to change the world in dimension 0 or else to store it. */
  upload(text: string, files: Record<string, Buffer | string>, name?: string) {
    for (const [file, bytes] of Object.entries({ ...files, "world.toml": text }))
      writeFileSync(join(this.data, file), bytes);
    const command = process.env.HEXFALL_COMMAND ?? join(ROOT, "target/release/hexfall");
    const env = { ...process.env, HEXFALL_TOKEN: this.token, HEXFALL_HOME: this.data };
    const options = ["--server", this.url, name ? `--name=${name}` : "--update"];
    execFileSync(command, ["upload", join(this.data, "world.toml"), ...options], { env });
  }

  fill(from: number[], to: number[], block: string) {
    return this.call("fill_blocks", 0, ...from, ...to, block);
  }

  private async post(path: string, body: string, type: string) {
    const headers = { Authorization: `Bearer ${this.token}`, "Content-Type": type, Connection: "close" };
    const response = await fetch(`${this.url}/v1/database/${this.database}/${path}`, { method: "POST", headers, body });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path}: ${text}`);
    return text;
  }
}
