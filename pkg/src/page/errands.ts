import type { Remote } from "comlink";
import type { Need } from "../boundary.js";
import type { Step } from "../scenario/types.js";
import type { RunApi } from "./run.worker.js";

/** What a stranger's project may do only once the user agrees. */
export type Guard = Need["kind"];
export const GUARDS: Guard[] = ["python"];

/** What the running command is waiting for. */
export interface Errand {
  need: Need;
  /** For the user's yes, by `session.allow`. `session.stop` is the no. */
  asking: boolean;
}

interface Desk {
  isGuarded(guard: Guard): boolean;
  show(errand: Errand | undefined): void;
}

/** Meets core's needs on the page, asking first where the project is a stranger's. */
export class Errands {
  readonly #desk: Desk;
  #agree: (() => void) | undefined;

  constructor(desk: Desk) {
    this.#desk = desk;
  }

  agree(): void {
    this.#agree?.();
  }

  /** Once `stopped` has fired, nobody waits for the answer. */
  async meet(need: Need, step: Step, remote: Remote<RunApi>, stopped: AbortSignal): Promise<Step> {
    const clear = () => {
      this.#agree = undefined;
      this.#desk.show(undefined);
    };
    stopped.throwIfAborted();
    stopped.addEventListener("abort", clear);
    try {
      if (this.#desk.isGuarded(need.kind)) {
        await new Promise<void>((resolve) => {
          this.#agree = resolve;
          this.#desk.show({ need, asking: true });
        });
      }
      this.#desk.show({ need, asking: false });
      await remote.loadPython();
      return step;
    } finally {
      stopped.removeEventListener("abort", clear);
      if (!stopped.aborted) clear();
    }
  }
}
