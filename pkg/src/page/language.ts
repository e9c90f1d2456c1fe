import type { Remote } from "comlink";
import { changesBetween } from "../scenario/state.js";
import type { Changes } from "../scenario/types.js";
import { DisposableWorker, isCrash } from "./disposable-worker.js";
import type { LanguageApi } from "./language.worker.js";
import type { SessionState } from "./state.js";

const TIMEOUT_SECONDS = 20;
const WATCH_MS = 100;

/** How long an answer about files that have since changed may take. A new worker must read the whole project again. */
const outdatedPatienceMs = ({ paths }: ProjectSettings): number => 1000 + paths.length;

class Outdated extends Error {}

type ProjectSettings = Pick<SessionState, "files" | "paths" | "env" | "target" | "warehouse">;

/** The page's end of the language worker. Files go over when a question needs them, and only those that changed. */
export class LanguageClient {
  readonly #core: () => Promise<WebAssembly.Module>;
  readonly #latest: () => ProjectSettings;
  #worker: DisposableWorker<LanguageApi>;
  #interruptions = 0;
  #known: ProjectSettings | undefined;
  #started = false;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(core: () => Promise<WebAssembly.Module>, latest: () => ProjectSettings) {
    this.#core = core;
    this.#latest = latest;
    this.#worker = spawn();
  }

  /**
   * Runs `work` once the worker holds the files as they are now. If those keep it busy until after the next edit, as an
   * endless loop does, the answer is about the newer files.
   */
  call<T>(work: (remote: Remote<LanguageApi>) => Promise<T>): Promise<T> {
    const settings = this.#latest();
    const interruptions = this.#interruptions;
    const answer = this.#turn.then(async () => {
      for (;;) {
        try {
          return await this.#answer(interruptions === this.#interruptions ? settings : this.#latest(), work);
        } catch (error) {
          if (!(error instanceof Outdated)) throw error;
          this.#interruptions += 1;
        }
      }
    });
    this.#turn = answer.catch(() => {});
    return answer;
  }

  async #answer<T>(settings: ProjectSettings, work: (remote: Remote<LanguageApi>) => Promise<T>): Promise<T> {
    if (this.#worker.ended) {
      this.#worker = spawn();
      this.#known = undefined;
      this.#started = false;
    }
    const worker = this.#worker;
    if (!this.#started) {
      const core = await this.#core();
      await worker.call((remote) => remote.start(core));
      this.#started = true;
    }
    const started = performance.now();
    const watchdog = setInterval(() => {
      const waited = performance.now() - started;
      if (waited > outdatedPatienceMs(settings) && this.#latest().files !== settings.files) worker.end(new Outdated());
      else if (waited > TIMEOUT_SECONDS * 1000)
        worker.end(new Error(`Reading the project took more than ${TIMEOUT_SECONDS} seconds, and was stopped.`));
    }, WATCH_MS);
    try {
      const [, answer] = await Promise.all([this.#update(worker, settings), worker.call(work)]);
      return answer;
    } catch (error) {
      if (isCrash(error)) worker.end(error);
      throw error;
    } finally {
      clearInterval(watchdog);
    }
  }

  async #update(worker: DisposableWorker<LanguageApi>, settings: ProjectSettings): Promise<void> {
    const { files, paths, env, target, warehouse } = settings;
    const known = this.#known;
    this.#known = { files, paths, env, target, warehouse };
    const newEnv = known && Object.keys(changesBetween(known.env, env)).length === 0 ? undefined : env;
    const choices = known?.target === target && known?.warehouse === warehouse ? undefined : { target, warehouse };
    if (known?.files === files && !newEnv && !choices) return;
    const changes = known?.paths === paths ? edits(known, files) : changesBetween(known?.files ?? {}, files);
    await worker.call((remote) => remote.update(changes, newEnv, choices));
  }
}

/** On each keystroke, listing a large project's files again would take longer than compiling the one that changed. */
function edits(known: ProjectSettings, files: ProjectSettings["files"]): Changes {
  const edited = known.paths.filter((path) => known.files[path] !== files[path]);
  return Object.fromEntries(edited.map((path) => [path, files[path] ?? null]));
}

function spawn(): DisposableWorker<LanguageApi> {
  return new DisposableWorker(new Worker(new URL("./language.worker.js", import.meta.url), { type: "module" }));
}
