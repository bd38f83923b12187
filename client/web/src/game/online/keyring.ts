import { recall, remember } from "../storage.js";
import type { Address } from "./address.js";

/** The entries of this visit, which last even if the browser stores nothing. */
const known = new Map<string, string[]>();

/**
 * A profile's tokens for one database, the latest first. None is ever dropped.
 *
 * A database can have a token sent to any host that it names, and one host can have strangers' databases. So an entry
 * is `DATABASE~TOKEN`. A bare token, as earlier releases stored, serves any database of its host, and leaves that
 * host only for the first that it is used with.
 */
export class Keyring {
  private readonly key: string;
  private readonly mark: string;

  constructor({ server, database }: Address, profile: string) {
    [this.key, this.mark] = [`tokens ${server.href} ${profile}`, `${database}~`];
  }

  get tokens(): string[] {
    const { entries, mark } = this;
    const own = entries.filter((entry) => entry.startsWith(mark)).map((entry) => entry.slice(mark.length));
    const all = [...own, ...entries.filter((entry) => !entry.includes("~"))];
    return all.filter((token) => !entries.includes(`!${mark}${token}`));
  }

  add(token: string): void {
    this.put([...new Set([this.mark + token, ...this.entries])]);
  }

  /** Passes over `token` from now on. It may still be somebody in another game. */
  retire(token = ""): void {
    this.put([`!${this.mark}${token}`, ...this.entries]);
  }

  /** Makes `token` the database's own unless it is another's, and says whether it is. */
  claim(token: string): boolean {
    if (!this.entries.some((entry) => entry.endsWith(`~${token}`))) this.add(token);
    return this.entries.includes(this.mark + token);
  }

  private get entries(): string[] {
    return (known.get(this.key) ?? recall<string[]>(this.key) ?? []).filter((entry) => typeof entry === "string");
  }

  private put(entries: string[]): void {
    if (!remember(this.key, entries)) known.set(this.key, entries);
  }
}
