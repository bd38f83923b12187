import { type Place, Walker, World } from "hexfall";
import { showNotice, type Notice } from "#game/notice";
import { Game } from "#game/play/game";
import type { Screen } from "#game/play/screen";
import { recall, remember } from "#game/storage";
import type { Stand } from "./project";
import { SandboxLink } from "./sandbox";
import type { Workspace } from "./workspace";

const SAVE_MILLISECONDS = 2000;
const PLANNING = { title: "Planning the world…" };

/** These last even if the browser stores nothing. */
const stands = new Map<string, Stand>();

interface Outing {
  screen: Screen;
  module: WebAssembly.Module;
  /** Where it begins. With none, that is where the last one ended. */
  landing?: Place;
  /** Whether the player flies, and has every block. */
  isFree: boolean;
  /** Ends it. */
  signal: AbortSignal;
  /** Asks for it to end. */
  leave(): void;
  /** Asks for it to go on the other way. */
  toggle(): void;
  /** Hears that the text has gained a structure. */
  onKept(name: string): void;
}

/** Walks in the project's world, with all that has been done there before. */
export async function walk(workspace: Workspace, outing: Outing): Promise<void> {
  const [{ library, project }, { screen, module, landing, isFree, signal }] = [workspace, outing];
  showNotice(document.body, PLANNING);
  const [draft, log] = await Promise.all([workspace.draft(), library.log(project.walk)]);
  let [lack, name] = ["", ""];
  const key = `stand ${project.walk}`;
  const stand = stands.get(key) ?? recall<Stand>(key);
  let asking: Notice | undefined;

  const ask = (detail: string): void => {
    const submit = (given: string): void => link.send({ kind: "keep", name: (name = given.normalize()) });
    asking = {
      title: "Keep the nearest building as a structure",
      detail,
      field: { label: "Its name", value: name, action: "Keep", submit },
      choices: [["Cancel", () => (asking = undefined)]],
    };
  };
  const keep = (text: string): void => {
    if (workspace.project.text !== draft.text) return ask("another tab has changed the text, so begin the walk again");
    workspace.replace({ text }, `"${name}" was kept`);
    outing.onKept(name);
  };
  const link = new SandboxLink({ module, draft, log, stand, landing, isFree }, (news) => {
    if (news.logged) library.appendLog(project.walk, library.nextPlace(), [news.logged]);
    if (news.missing) lack = `Blocks that you placed and this world cannot hold: ${news.missing}. They are kept`;
    if (news.kept?.text) keep(news.kept.text);
    if (news.kept?.refusal) ask(news.kept.refusal);
  });
  const world = await World.open(link);
  const walker = new Walker(world);
  const save = (): void => {
    const { feet, yaw } = walker;
    if (feet) remember(key, stands.set(key, { feet, yaw, now: link.now() }).get(key));
  };
  const timer = setInterval(save, SAVE_MILLISECONDS);
  addEventListener("pagehide", save, { signal });
  const trouble = (): string | undefined => {
    if (!library.projects.has(project.id)) return "another tab has deleted this project";
    return library.trouble;
  };

  const game = new Game(document.body, screen, world, walker, {
    notice: () => (world.params ? asking : PLANNING),
    banner: () => (trouble() ? `Not saved: ${trouble()}` : lack),
    leave: () => outing.leave(),
    key: isFree ? "building" : "studio",
  });
  game.addKey({ code: "KeyG", label: isFree ? "Play by the rules" : "Fly and build", press: () => outing.toggle() });
  game.addKey({ code: "KeyC", label: "Keep as a structure", press: () => ask("It joins the text's `resources`.") });
  document.body.classList.toggle("building", isFree);
  try {
    await new Promise((end, fail) => {
      world.onError = fail;
      void link.failure.then(fail);
      signal.onabort = end;
      if (signal.aborted) end(undefined);
      game.start();
      // For the browser's console.
      Object.assign(globalThis, { hexfall: game });
    });
  } finally {
    clearInterval(timer);
    save();
    game.stop();
  }
}
