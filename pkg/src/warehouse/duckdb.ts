import type { DuckDBBindings, DuckDBConnection } from "@duckdb/duckdb-wasm/blocking";
import { platform } from "#platform";
import { allowUnsigned } from "../../duckdb/extensions.js";
import { Crash, messageOf } from "../errors.js";
import { LIMITS, megabytes } from "../limits.js";
import type { DuckDbFiles } from "../platform/duckdb-files.js";
import { explainMissingExtension, owners, sandboxedRuntime, withoutNetwork } from "./sandbox.js";
import { SimulatedSystem } from "./system.js";

/** @internal */
export type ArrowTable = ReturnType<DuckDBConnection["query"]>;

/** DuckDB's advice on running out of memory is to spill to a disk, which a tab does not have. */
function explain(message: string, extensions: string[]): string {
  const shortage = message.match(/^.*(Out of Memory Error|could not allocate block|failed to pin block).*/)?.[0];
  if (!shortage) return explainMissingExtension(message, extensions);
  const advice = "Drop tables that you do not need, or build less with --select, --sample or --empty.";
  return `${shortage}\nThe warehouse lives in memory, and may use ${megabytes(LIMITS.warehouseBytes)}. ${advice}`;
}

/** One instance of DuckDB-Wasm, holding one database in memory, with no way to the network or the machine's files. */
export class DuckDb {
  readonly #bindings: DuckDBBindings;
  readonly #extensionFiles: DuckDbFiles["extensions"];
  /** The extensions that this instance can load. */
  readonly extensions: string[];
  /** Set by a wasm trap or a fatal error, and never cleared. */
  crash: Crash | undefined;
  readonly system = new SimulatedSystem();

  private constructor(bindings: DuckDBBindings, extensionFiles: DuckDbFiles["extensions"]) {
    this.#bindings = bindings;
    this.#extensionFiles = extensionFiles;
    this.extensions = Object.keys(extensionFiles);
  }

  static async start({ module, extensions }: DuckDbFiles): Promise<DuckDb> {
    const { createDuckDB, VoidLogger } = platform.duckdb;
    const runtime = sandboxedRuntime();
    const unused = { mainModule: "", mainWorker: "" };
    const bindings = await createDuckDB({ mvp: unused, eh: unused }, new VoidLogger(), runtime);
    const duckdb = new DuckDb(bindings, extensions);
    await new Promise((resolve, reject) => {
      // The library's own loader would fetch and compile the module again, and never report a failure.
      const instantiateWasm = (imports: WebAssembly.Imports, done: (...made: unknown[]) => void) => {
        Object.assign(globalThis, { DUCKDB_RUNTIME: runtime });
        duckdb.system.replaceIn(imports);
        WebAssembly.instantiate(module, imports)
          .then((instance) => done(instance, module))
          .catch(reject);
        return [];
      };
      Object.assign(bindings, { instantiateWasm })
        .instantiate(() => {})
        .then(resolve, reject);
    });
    owners.set(Reflect.get(bindings, "mod"), bindings);
    duckdb.reset();
    return duckdb;
  }

  /** Forgets every table, setting, connection and file. */
  reset(): void {
    this.call((bindings) => {
      bindings.open({ allowUnsignedExtensions: allowUnsigned, query: { castBigIntToDouble: false } });
      // Files outlive the database.
      bindings.dropFiles();
    });
  }

  /**
   * Every call into the instance goes through here. A failed statement throws an Error, and a trap a Crash.
   * @internal DuckDB-Wasm's own types do not compile, so they are kept out of the package's.
   */
  call<T>(work: (bindings: DuckDBBindings) => T): T {
    if (this.crash) throw this.crash;
    try {
      return withoutNetwork(this.#extensionFiles, () => work(this.#bindings));
    } catch (error) {
      const message = messageOf(error);
      const reported = error instanceof Error && error.name === "Error";
      if (reported && !/^(FATAL|INTERNAL) Error/.test(message)) throw new Error(explain(message, this.extensions));
      const hint = "A value too large for memory, or some 300 views stacked on each other, can do this.";
      this.crash = new Crash(`DuckDB crashed: ${message}${reported ? "" : `. ${hint}`}`, { cause: error });
      throw this.crash;
    }
  }
}
