import type { Remote } from "comlink";
import type { Need } from "../boundary.js";
import type { Answers } from "../needs.js";
import type { RunApi } from "./run.worker.js";

/** What a stranger's project may do only once the user agrees. */
export type Guard = Need["kind"];
export const GUARDS: Guard[] = ["python", "packages"];

/** What the running command is waiting for. */
export interface PendingNeed {
  need: Need;
  /** For the user's yes, by `session.allow`. `session.stop` is the no. */
  asking: boolean;
  /** How many of its requests have been answered. */
  done?: number;
}

interface NeedHost {
  isGuarded(guard: Guard): boolean;
  show(pending: PendingNeed | undefined): void;
}

/** Meets core's needs on the page, asking first where the project is a stranger's. */
export class NeedResolver {
  readonly #host: NeedHost;
  #agree: (() => void) | undefined;

  constructor(host: NeedHost) {
    this.#host = host;
  }

  agree(): void {
    this.#agree?.();
  }

  /** Once `stopped` has fired, nobody waits for the answer. */
  async meet(need: Need, remote: Remote<RunApi>, stopped: AbortSignal): Promise<Answers> {
    const clear = () => {
      this.#agree = undefined;
      this.#host.show(undefined);
    };
    stopped.throwIfAborted();
    stopped.addEventListener("abort", clear);
    let asking = false;
    const show = (done?: number) => stopped.aborted || this.#host.show({ need, asking, done });
    const permit = async () => {
      stopped.throwIfAborted();
      if (!this.#host.isGuarded(need.kind)) return;
      asking = true;
      await new Promise<void>((resolve) => {
        this.#agree = resolve;
        show();
      });
      asking = false;
      show();
    };
    try {
      show();
      if (need.kind === "python") {
        await permit();
        return await remote.loadPython().then(() => ({}));
      }
      const [{ fetchAnswers }, { browserSource }] = await Promise.all([
        import("../github/packages.js"),
        import("../github/browser-source.js"),
      ]);
      // The site's own packages tell nobody else of the visit, so they need no yes.
      return await fetchAnswers(need.requests, browserSource, { stopped, onProgress: show, permit });
    } finally {
      stopped.removeEventListener("abort", clear);
      if (!stopped.aborted) clear();
    }
  }
}
