import init, { __wbg_reset_state, Project } from "../wasm/dabble_core.js";
import { Crash, messageOf } from "./errors.js";
import { once } from "./once.js";
import type { Changes, Env, Files, WarehouseName } from "./scenario/types.js";

/**
 * Counts core's wasm instances. All projects of a thread share one instance, so a crash in one project loses them all.
 */
let generation = 0;

export const startCore = once(async (compile: () => Promise<WebAssembly.Module>) => {
  await init({ module_or_path: compile() });
});

/** One of core's projects. */
export class HostedProject {
  readonly #project: Project;
  readonly #generation = generation;

  constructor(files: Files, env: Env) {
    this.#project = new Project(env);
    this.write(files);
  }

  get lost(): boolean {
    return this.#generation !== generation;
  }

  /** Calls core. Core reports failures as values, so whatever is thrown is a panic or a trap. */
  call<T>(work: (project: Project) => T): T {
    try {
      return work(this.#project);
    } catch (error) {
      generation += 1;
      __wbg_reset_state();
      throw new Crash(`Dabble's core crashed: ${messageOf(error)}`, { cause: error });
    }
  }

  write(changes: Changes): void {
    const { paths, lengths, bytes } = pack(changes);
    if (lengths.length === 0) return;
    this.call((project) => project.write(paths, lengths, bytes));
  }

  setTarget(name: string | undefined): void {
    this.call((project) => project.setTarget(name));
  }

  /** This changes no table. A runner uses core's `switchWarehouse`, which does. */
  setWarehouse(name: WarehouseName | undefined): void {
    this.call((project) => project.setWarehouse(name));
  }

  setEnv(env: Env): void {
    this.call((project) => project.setEnv(env));
  }

  free(): void {
    if (!this.lost) this.#project.free();
  }
}

const encoder = new TextEncoder();

/** Packs all files into three values, because a call into wasm costs more than copying the bytes. */
function pack(changes: Changes): { paths: string; lengths: Int32Array; bytes: Uint8Array } {
  const contents = Object.values(changes);
  const room = (content: Changes[string]) => (content?.length ?? 0) * (typeof content === "string" ? 3 : 1);
  const bytes = new Uint8Array(contents.reduce((total, content) => total + room(content), 0));
  let end = 0;
  const lengths = Int32Array.from(contents, (content) => {
    if (content === null) return -1;
    const start = end;
    if (typeof content === "string") {
      end += encoder.encodeInto(content, bytes.subarray(end)).written;
    } else {
      bytes.set(content, end);
      end += content.length;
    }
    return end - start;
  });
  return { paths: Object.keys(changes).join("\n"), lengths, bytes: bytes.subarray(0, end) };
}
