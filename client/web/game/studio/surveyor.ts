import type { Draft, Survey } from "./messages";

/** Has a worker look at the latest draft. One that is busy with an older draft is ended. */
export class Surveyor {
  private worker: Worker;
  private isBusy = false;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly onSurvey: (survey: Survey) => void,
  ) {
    this.worker = this.hire();
  }

  survey(draft: Draft): void {
    if (this.isBusy) {
      this.worker.onmessage = null;
      this.worker.terminate();
      this.worker = this.hire();
    }
    this.isBusy = true;
    this.worker.postMessage({ module: this.module, draft });
  }

  private hire(): Worker {
    const worker = new Worker(new URL("./map-worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Survey>): void => {
      this.isBusy = data.kind === "progress";
      this.onSurvey(data);
    };
    worker.postMessage({ module: this.module });
    return worker;
  }
}
