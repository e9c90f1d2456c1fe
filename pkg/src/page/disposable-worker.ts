import { type Remote, wrap } from "comlink";

/** A worker that can be ended at any moment. Calls under way then reject, where comlink's would wait for ever. */
export class DisposableWorker<Api> {
  readonly #worker: Worker;
  readonly #remote: Remote<Api>;
  readonly #waiting = new Set<(reason: Error) => void>();
  readonly #ending = new AbortController();
  /** Fires when the worker is ended. */
  readonly signal = this.#ending.signal;
  #ended: Error | undefined;

  constructor(worker: Worker) {
    this.#worker = worker;
    this.#remote = wrap<Api>(worker);
    worker.addEventListener("error", (event) => {
      this.end(new Error(event.message || "A part of Dabble could not be downloaded. Reload the page to try again."));
    });
  }

  get ended(): boolean {
    return this.#ended !== undefined;
  }

  call<T>(work: (remote: Remote<Api>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#ended) return reject(this.#ended);
      this.#waiting.add(reject);
      work(this.#remote)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  end(reason: Error): void {
    this.#ended ??= reason;
    this.#worker.terminate();
    this.#ending.abort(reason);
    for (const reject of this.#waiting) reject(reason);
  }
}

/** Comlink keeps an error's name, but not its class. */
export const isCrash = (error: unknown): error is Error => error instanceof Error && error.name === "Crash";
