import type { Place } from "hexfall";
import { Screen } from "#game/play/screen";
import { walk } from "./walk";
import type { Workspace } from "./workspace";

/** What the browser's history has for a walk. */
type State = { isFree: boolean } | null;

/** What walks need of the studio. */
interface Home {
  /** Shows or hides it. */
  show(isShown: boolean): void;
  fail(error: Error): void;
  offer(structure: string): void;
}

/** Makes each walk a page of the browser's history, so that Back leaves it and a reload goes on with it. */
export class Outings {
  private screen?: Screen;
  private ending?: AbortController;
  private latest = Promise.resolve();

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly workspace: Workspace,
    private readonly quality: string | undefined,
    private readonly home: Home,
  ) {
    addEventListener("popstate", () => {
      // That page's address may name an earlier project, which a reload would open.
      workspace.open(workspace.project);
      this.follow();
    });
    this.follow();
  }

  begin(landing: Place | undefined, isFree: boolean): void {
    history[history.state ? "replaceState" : "pushState"]({ isFree } satisfies State, "");
    this.follow(landing);
  }

  private follow(landing?: Place): void {
    this.ending?.abort();
    const [state, { signal }] = [history.state as State, (this.ending = new AbortController())];
    let isLeaving = false;
    const leave = (): void => {
      if (!isLeaving && !signal.aborted) history.back();
      isLeaving = true;
    };
    const go = async (): Promise<void> => {
      this.home.show(!state);
      if (!state || signal.aborted) return;
      const [{ module }, { isFree }, screen] = [this, state, (this.screen ??= new Screen(this.quality))];
      const toggle = (): void => this.begin(undefined, !isFree);
      const onKept = (name: string): void => (this.home.offer(name), leave());
      await walk(this.workspace, { screen, module, landing, isFree, signal, leave, toggle, onKept });
    };
    this.latest = this.latest.then(go).catch((error: Error) => (this.home.fail(error), leave()));
  }
}
