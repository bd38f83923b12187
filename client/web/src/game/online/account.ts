import { isTemporary, type Walker, type World } from "../../core.js";
import type { Notice } from "../notice.js";
import { button, element, say } from "../dom.js";
import { recall, remember } from "../storage.js";
import type { Dialer } from "./dial.js";
import type { SignIn } from "./sign-in.js";

type Choices = NonNullable<Notice["choices"]>;

/** How an account can adopt this browser's guest, and any account that has chosen to, or not to. */
interface Offer {
  code: string;
  name: string;
  takenBy?: string;
  declinedBy?: string;
}

/** A way to another database closes after this long. */
const PATIENCE_MILLISECONDS = 12_000;

/** What keeps a player from being lost: a guest's recovery code, and their way into an account. */
export class Account {
  private offer?: Offer;
  /** The name under which the guest has been offered, since they last began to play. */
  private offeredAs?: string;
  /** Until this time an adoption is under way. */
  private busyUntil = 0;
  private isRecovering = false;
  private hasAskedToPersist = false;
  private trouble?: string;

  constructor(
    private readonly dialer: Dialer,
    private readonly key: string,
    private readonly hasAccounts: boolean,
    private readonly signIn?: SignIn,
  ) {
    this.offer = recall<Offer>(key);
    this.trouble = signIn?.failure && `You are not signed in: ${signIn.failure}`;
  }

  /** Whether the account has yet to adopt or to leave this browser's guest. Nobody may join until then. */
  isUndecided({ identity }: World): boolean {
    return this.dialer.route.isSignedIn === true && this.offer !== undefined && this.offer.declinedBy !== identity;
  }

  /** Anything of its own that stands before the game. Call it in every frame. */
  notice(world: World, walker: Walker): Notice | undefined {
    const { kind } = walker.standing;
    this.look(walker);
    if (this.trouble) return { title: this.trouble, choices: [["Go on", () => (this.trouble = undefined)]] };
    if (this.isRecovering) return this.recovering();
    if (kind === "Adopted") {
      const afresh = (): void => (this.dialer.keyring.retire(this.dialer.route.token), location.reload());
      const choices: Choices = [...this.waysIn(), ["Play as a new guest", afresh]];
      return { title: "You are signed out", detail: "The guest who played here has an account now.", choices };
    }
    const isSettled = kind === "Watching" || kind === "Playing";
    return this.offer && isSettled && this.isUndecided(world) ? this.decide(world, walker, this.offer) : undefined;
  }

  /** Has the account adopt the guest, or asks whether it should. */
  private decide(world: World, walker: Walker, offer: Offer): Notice | undefined {
    const [{ identity, session }, guest, own] = [world, offer.name, walker.name ?? "your account's player"];
    const adopt = (): void => this.adopt(world, walker, offer);
    const decline = (): void => this.keep({ ...offer, declinedBy: identity });
    // The account gets to the guest's database only by adopting them.
    if (offer.takenBy === identity && offer.code.startsWith(`${session?.database()}-`)) return void this.keep();
    if (Date.now() < this.busyUntil) return { title: `Fetching ${guest}…` };
    if (offer.takenBy === identity) {
      const choices: Choices = [
        ["Try again", adopt],
        ["Go on without", decline],
      ];
      return { title: `${guest} cannot be reached`, detail: "They stay this browser's guest.", choices };
    }
    if (walker.standing.kind === "Watching" && !session?.hasJoined()) return void adopt();
    return {
      title: "Your account has a player already",
      detail: `Play as ${own}, and ${guest} stays in this browser for when you sign out. Or carry on as ${guest}, with the items of both, in place of ${own}.`,
      choices: [
        [`Play as ${own}`, decline],
        [`Carry on as ${guest}`, adopt],
      ],
    };
  }

  private keep(offer?: Offer): void {
    remember(this.key, (this.offer = offer) ?? null);
  }

  /** For a player who cannot be proved to the server. */
  unproven(cause: string): Notice {
    const { signIn } = this;
    const out: Choices = signIn ? [["Sign out", () => this.attempt(signIn.leave())]] : [];
    const detail = `The cause: ${cause}. Your player is safe.`;
    return { title: "You cannot get in", detail, choices: [...this.waysIn(true), ...out] };
  }

  /** The ways to be somebody who has played before. */
  waysIn(isAgain = false): Choices {
    const { signIn } = this;
    const entering: Choices = signIn ? [["Sign in", () => this.attempt(signIn.enter())]] : [];
    if (isAgain) return entering;
    return this.dialer.route.isSignedIn ? [] : [...entering, ["Use a recovery code", () => (this.isRecovering = true)]];
  }

  /** Its part of the help panel. */
  section(): HTMLElement {
    const [{ signIn }, { isSignedIn, token = "" }] = [this, this.dialer.route];
    const words = element("span", {}, isSignedIn ? "You are signed in." : "You are a guest, kept in this browser.");
    const row = element("div", { className: "setting" }, words);
    const code = element("input", { readOnly: true, ariaLabel: "Your recovery code", value: token });
    const copy = (): void => {
      code.select();
      // A page that came over plain HTTP has no clipboard, and the code is selected all the same.
      void navigator.clipboard?.writeText(token).catch(() => undefined);
    };
    const show = (): void => {
      say(words, "Keep this secret. It brings your player to another browser, or to hexfall play --recover.");
      row.replaceChildren(words, code, button("Copy", copy));
    };
    if (!isSignedIn) row.append(button("Recovery code", show));
    else if (signIn) row.append(button("Sign out", () => this.attempt(signIn.leave())));
    row.append(...this.waysIn().map(([label, choose]) => button(label, choose)));
    return row;
  }

  /** Keeps a guest's offer up to date, and asks the browser to keep them. */
  private look(walker: Walker): void {
    const { standing, name = "" } = walker;
    if (standing.kind !== "Playing" || this.dialer.route.isSignedIn) return (this.offeredAs = undefined);
    if (!this.hasAskedToPersist) void navigator.storage?.persist?.();
    this.hasAskedToPersist = true;
    if (!this.hasAccounts || this.offeredAs === name) return;
    this.offeredAs = name;
    walker.offer().then(
      (code) => remember(this.key, { code, name } satisfies Offer),
      () => setTimeout(() => (this.offeredAs = undefined), 2000),
    );
  }

  private adopt({ identity }: World, walker: Walker, offer: Offer): void {
    this.busyUntil = Date.now() + PATIENCE_MILLISECONDS;
    walker.adopt(offer.code).then(
      () => this.keep({ ...offer, takenBy: identity }),
      (refusal: Error) => {
        if (isTemporary(refusal)) return (this.busyUntil = Date.now() + 1000);
        this.trouble = `${offer.name} stays a guest: ${refusal.message}`;
        this.keep();
      },
    );
  }

  private recovering(): Notice {
    const check = (isKnown: boolean): void => {
      if (!isKnown) throw new Error("This server does not know that code");
      location.reload();
    };
    const submit = (code: string): void => this.attempt(this.dialer.recover(code).then(check));
    return {
      title: "Use a recovery code",
      detail: "Its player takes the place of any in this browser, so keep that one's code first.",
      field: { label: "Recovery code", value: "", action: "Recover", submit },
      choices: [["Back", () => (this.isRecovering = false)]],
    };
  }

  private attempt(work: Promise<void>): void {
    work.catch(({ message }: Error) => (this.trouble = message));
  }
}
