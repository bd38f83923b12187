import { onChange, recall, remember } from "#game/storage";
import type { Draft, Walk } from "./messages";
import { upgraded } from "./upgrade";

type Settings = Omit<Draft, "text" | "files"> & { preset: string };

/** A walk, with the draft that it is in. */
type KeptWalk = Walk & { draft: string; isUnderWay: boolean };

/** The author's work, which outlasts a reload. Each part is stored by itself, so that no tab undoes another's. */
export class Work {
  readonly settings: Settings = { preset: "default", seed: "42", width: 16, height: 16, ...recall("studio settings") };
  /** False once the browser has refused to store something. */
  isSafe = true;
  /** What this tab has written and walked, which lasts even if the browser stores nothing. */
  private readonly texts = new Map<string, string>();
  private readonly files: Record<string, string> = recall("studio files") ?? {};
  private areFilesSafe = true;
  private latestWalk = upgraded(recall<KeptWalk>("studio walk"));

  constructor(readonly presets: Map<string, string>) {}

  /** Each preset has a text of its own, so that a look at another loses nothing. */
  get draft(): Draft {
    const { preset, seed, width, height } = this.settings;
    const text = this.texts.get(this.textKey) ?? recall<string>(this.textKey) ?? this.presets.get(preset) ?? "";
    const files = Object.fromEntries(Object.entries(this.files).filter(([name]) => this.isNamed(name, text)));
    return { text, files, seed, width, height };
  }

  adjust(settings: Partial<Settings>): void {
    this.store("studio settings", Object.assign(this.settings, settings));
  }

  write(text: string): void {
    this.texts.set(this.textKey, text);
    this.store(this.textKey, text);
  }

  /** Keeps a file that the text may name. Those that no text names make room for it. */
  addFile(name: string, base64: string): void {
    const texts = [...this.presets.keys()].map((preset) => recall<string>(`studio text ${preset}`)).join("\n");
    // A walk's deeds are played again, which is right only in the world that they were done in.
    if ((this.files[name] ?? base64) !== base64) this.keep({ draft: "", deeds: [], now: 0, isUnderWay: false });
    this.files[name] = base64;
    const kept = Object.entries(this.files).filter(([other]) => other === name || this.isNamed(other, texts));
    this.areFilesSafe = remember("studio files", Object.fromEntries(kept));
  }

  /** Whether a `.gltf` file that it has names a file. */
  isPartOfModel(name: string): boolean {
    const models = Object.entries(this.files).filter(([model]) => /\.gltf$/i.test(model));
    return models.some(([, base64]) => [name, encodeURI(name)].some((form) => atob(base64).includes(form)));
  }

  /** What a reload would lose, if anything. */
  get warning(): string {
    if (!this.isSafe) return "This browser stores nothing, so download your work";
    return this.areFilesSafe ? "" : "That file is too large for this browser to keep, so drop it again after a reload";
  }

  /** The latest walk if it was in today's draft, and otherwise a new one. */
  walk(): KeptWalk {
    const { files, ...rest } = this.draft;
    const sizes = Object.values(files).map((file) => [file.length, file.slice(-48)]);
    const draft = JSON.stringify([rest, sizes]);
    return this.latestWalk?.draft === draft ? this.latestWalk : { draft, deeds: [], now: 0, isUnderWay: false };
  }

  keep(walk: KeptWalk): void {
    this.latestWalk = walk;
    this.store("studio walk", walk);
  }

  /** Hears that another tab has changed the text on show. */
  onOtherTab(hear: () => void): void {
    onChange((key) => {
      this.texts.delete(key);
      if (key === this.textKey) hear();
    });
  }

  /** Whether a text names a file, or names another that might. */
  private isNamed(name: string, text: string): boolean {
    return text.includes(name) || /\.(toml|gl[bt])/i.test(text);
  }

  private get textKey(): string {
    return `studio text ${this.settings.preset}`;
  }

  private store(key: string, value: unknown): void {
    this.isSafe = remember(key, value);
  }
}
