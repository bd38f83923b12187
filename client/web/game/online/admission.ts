import { isTemporary, type Walker, type World, type WorldStatus } from "hexfall";
import type { Notice } from "../curtain";

/** How long to wait before joining again: after a refusal that will pass, and after one that somebody must lift. */
const [SHORT_PAUSE, LONG_PAUSE] = [1000, 10_000];

/** Gets the player into a world and back into one, and says what stands in the way. */
export class Admission {
  private isJoined = false;
  private dueAt = 0;
  private refusal?: Error;
  private error?: Error;

  constructor(
    private readonly world: World,
    private readonly walker: Walker,
    private name?: string,
  ) {
    world.onError = (error) => (this.error = error);
  }

  /** Starts again, on a new connection. */
  reset(): void {
    [this.isJoined, this.dueAt, this.error] = [false, 0, undefined];
  }

  /** Joins if that is due. Call it each frame. */
  notice(): Notice | undefined {
    const { me } = this.walker;
    const { worlds } = this.world;
    if (this.error) {
      const detail = `${this.error.message}. Check that it holds a Hexfall module as new as this page.`;
      return { title: "This database cannot be read", detail };
    }
    if (me === undefined || !worlds) return this.walker.feet ? undefined : { title: "Connecting…" };

    // A ban hides a player from every chunk, and the refusal of their join gives its reason.
    if (this.isJoined && (!me || me.chunkId < 0)) [this.isJoined, this.dueAt] = [false, 0];
    this.walker.isLive = this.isJoined;
    // A player whose only world is deleted loses their row, and the name in it.
    if (this.isJoined) return void (this.name = me?.name);
    if (!worlds.some(isOpen)) return waitingFor(worlds);
    if (performance.now() >= this.dueAt) void this.join();
    if (this.refusal && !isTemporary(this.refusal)) {
      const detail = `The server says: ${this.refusal.message}. Ask whoever runs it. This page keeps trying.`;
      return { title: "You cannot join", detail };
    }
    return this.walker.feet ? undefined : { title: "Joining…", detail: this.refusal?.message };
  }

  private async join(): Promise<void> {
    this.dueAt = Infinity;
    try {
      await this.walker.join(this.name ?? this.walker.me?.name ?? `Walker ${Math.floor(Math.random() * 1000)}`);
      [this.isJoined, this.refusal] = [true, undefined];
    } catch (refusal) {
      this.refusal = refusal as Error;
      this.dueAt = performance.now() + (isTemporary(this.refusal) ? SHORT_PAUSE : LONG_PAUSE);
    }
  }
}

function isOpen({ phase }: WorldStatus): boolean {
  return phase === "ready" || phase === "generating";
}

function waitingFor(worlds: WorldStatus[]): Notice {
  const planning = worlds.find(({ phase }) => phase === "planning");
  if (planning)
    return { title: "Planning the world", detail: "You join when it is ready.", progress: planning.progress };
  const failed = worlds.find(({ phase }) => phase === "failed");
  if (failed) {
    const detail = `${failed.error}. Its owner can clear it with delete_world ${failed.dimension}, and make another.`;
    return { title: "The world failed to generate", detail };
  }
  const detail =
    "Its owner makes one with: scripts/spacetime call hexfall generate_world 42 32 32. You join when it is ready.";
  return { title: "This server has no world yet", detail };
}
