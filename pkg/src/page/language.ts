import type { Remote } from "comlink";
import { changesBetween, type Settings } from "../scenario/state.js";
import { DisposableWorker, isCrash } from "./disposable-worker.js";
import type { LanguageApi } from "./language.worker.js";

const PATIENCE_SECONDS = 20;

type Known = Omit<Settings, "now">;

/** The page's end of the language worker. Files go over when a question needs them, and only those that changed. */
export class Language {
  readonly #core: () => Promise<WebAssembly.Module>;
  #worker: DisposableWorker<LanguageApi>;
  #known: Known | undefined;
  #started = false;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(core: () => Promise<WebAssembly.Module>) {
    this.#core = core;
    this.#worker = spawn();
  }

  /** Runs `work` once the worker holds `settings`. */
  call<T>(settings: Known, work: (remote: Remote<LanguageApi>) => Promise<T>): Promise<T> {
    const answer = this.#turn.then(() => this.#answer(settings, work));
    this.#turn = answer.catch(() => {});
    return answer;
  }

  async #answer<T>(settings: Known, work: (remote: Remote<LanguageApi>) => Promise<T>): Promise<T> {
    if (this.#worker.ended) [this.#worker, this.#known, this.#started] = [spawn(), undefined, false];
    const worker = this.#worker;
    if (!this.#started) {
      const core = await this.#core();
      await worker.call((remote) => remote.start(core));
      this.#started = true;
    }
    const tooSlow = () => new Error(`Reading the project took more than ${PATIENCE_SECONDS} seconds, and was stopped.`);
    const watchdog = setTimeout(() => worker.end(tooSlow()), PATIENCE_SECONDS * 1000);
    try {
      const [, answer] = await Promise.all([this.#update(worker, settings), worker.call(work)]);
      return answer;
    } catch (error) {
      if (isCrash(error)) worker.end(error);
      throw error;
    } finally {
      clearTimeout(watchdog);
    }
  }

  async #update(worker: DisposableWorker<LanguageApi>, { files, env, target }: Known): Promise<void> {
    const known = this.#known;
    this.#known = { files, env, target };
    const newEnv = known && Object.keys(changesBetween(known.env, env)).length === 0 ? undefined : env;
    const newTarget = known?.target === target ? undefined : { name: target };
    if (known?.files === files && !newEnv && !newTarget) return;
    await worker.call((remote) => remote.update(changesBetween(known?.files ?? {}, files), newEnv, newTarget));
  }
}

function spawn(): DisposableWorker<LanguageApi> {
  return new DisposableWorker(new Worker(new URL("./language.worker.js", import.meta.url), { type: "module" }));
}
