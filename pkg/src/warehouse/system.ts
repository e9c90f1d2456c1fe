import type { Moment } from "../boundary.js";
import { toMilliseconds } from "../scenario/clock.js";
import { checksum } from "../scenario/digest.js";

const encoder = new TextEncoder();

/**
 * The clock and the random bytes that DuckDB takes from the system, made from the step's moment instead. Core's macros
 * and `setseed` do not reach these: `age(x)` and `uuidv7()` read this clock, and `using sample 10%` these bytes.
 */
export class SimulatedSystem {
  #milliseconds = 0;
  #seed = 0;
  #state = 0;
  /** How often the step has sent each text, by its checksum. */
  readonly #repeats = new Map<number, number>();

  /** Puts this in place of the real system, among the imports of an instance that is about to start. */
  replaceIn(imports: WebAssembly.Imports): void {
    const { env = {}, wasi_snapshot_preview1: wasi = {} } = imports;
    const memory = env.memory as WebAssembly.Memory;
    env.emscripten_date_now = () => this.#milliseconds;
    wasi.random_get = (address: number, length: number) => {
      this.#fill(new Uint8Array(memory.buffer, address >>> 0, length));
      return 0;
    };
  }

  beginStep({ now, seed }: Moment): void {
    this.#milliseconds = toMilliseconds(now);
    this.#seed = seed;
    this.#repeats.clear();
  }

  /** The bytes depend on the SQL and not on its position in the step, so a lens's extra queries change no sample. */
  beginSql(sql: string): void {
    const text = checksum(encoder.encode(sql));
    const repeats = this.#repeats.get(text) ?? 0;
    this.#repeats.set(text, repeats + 1);
    this.#state = checksum(encoder.encode(`${this.#seed} ${repeats} ${text}`));
  }

  /** DuckDB only seeds its own generator with these, so a linear congruential one is enough. */
  #fill(bytes: Uint8Array): void {
    for (const index of bytes.keys()) {
      this.#state = Math.imul(this.#state, 22695477) + 1;
      bytes[index] = this.#state >>> 24;
    }
  }
}
