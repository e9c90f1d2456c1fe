import type { Remote } from "comlink";
import { changesBetween } from "../scenario/state.js";
import type { Changes } from "../scenario/types.js";
import { DisposableWorker, isCrash } from "./disposable-worker.js";
import type { LanguageApi } from "./language.worker.js";
import type { SessionState } from "./state.js";

const PATIENCE_SECONDS = 20;

type Known = Pick<SessionState, "files" | "paths" | "env" | "target">;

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

  async #update(worker: DisposableWorker<LanguageApi>, { files, paths, env, target }: Known): Promise<void> {
    const known = this.#known;
    this.#known = { files, paths, env, target };
    const newEnv = known && Object.keys(changesBetween(known.env, env)).length === 0 ? undefined : env;
    const newTarget = known?.target === target ? undefined : { name: target };
    if (known?.files === files && !newEnv && !newTarget) return;
    const changes = known?.paths === paths ? edits(known, files) : changesBetween(known?.files ?? {}, files);
    await worker.call((remote) => remote.update(changes, newEnv, newTarget));
  }
}

/** On each keystroke, listing a large project's files again would take longer than compiling the one that changed. */
function edits(known: Known, files: Known["files"]): Changes {
  const edited = known.paths.filter((path) => known.files[path] !== files[path]);
  return Object.fromEntries(edited.map((path) => [path, files[path] ?? null]));
}

function spawn(): DisposableWorker<LanguageApi> {
  return new DisposableWorker(new Worker(new URL("./language.worker.js", import.meta.url), { type: "module" }));
}
