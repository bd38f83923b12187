import type { Walker } from "../../core.js";
import type { Notice } from "../notice.js";
import { recall, remember } from "../storage.js";

/** The last name that a link has given, and the last that the player has had. */
interface Names {
  linked?: string;
  own?: string;
}

/** Finds a player's name: in a link that they have not followed before, on the server, or by asking them. */
export class Naming {
  private readonly names: Names;
  private hasBegun = false;
  private tried?: string;

  constructor(
    private readonly walker: Walker,
    private readonly key: string,
    private readonly linked: string | undefined,
    private readonly title: string,
  ) {
    this.names = { ...recall<Names>(key) };
    if (linked && linked !== this.names.linked) this.play(linked);
  }

  /** Adds a field to `notice` when a name is needed, and for a newcomer these other `choices`. Call it in every frame. */
  amend(notice: Notice | undefined, choices: Notice["choices"]): Notice | undefined {
    const { walker, names } = this;
    const { standing, name } = walker;
    if (standing.kind === "Playing" && !this.hasBegun) this.play(undefined);
    else if (standing.kind === "Playing" && (name !== names.own || (this.linked && this.linked !== names.linked))) {
      remember(this.key, Object.assign(names, { own: name, linked: this.linked ?? names.linked }));
    }
    const field = {
      label: "Your name",
      value: this.tried ?? "",
      action: "Play",
      submit: (name: string) => this.play(name),
    };
    if (standing.kind === "Watching" && !this.hasBegun) {
      if (typeof names.own !== "string")
        return { title: this.title, detail: "What shall the others call you?", field, choices };
      this.play(names.own);
    }
    const mayMend = standing.kind === "Refused" && !standing.detail.startsWith("you are banned");
    return notice && mayMend ? { ...notice, detail: `The server says: ${standing.detail}.`, field } : notice;
  }

  private play(name: string | undefined): void {
    [this.hasBegun, this.tried] = [true, name];
    this.walker.play(name);
  }
}
