// Medians, and the Markdown tables that the benchmark prints.

export const NOW = "2024-07-10 12:00:00";

/** @typedef {() => Promise<number | undefined> | number | undefined} Measure Undefined if the work failed. */

/**
 * The measures take turns, so that a change in the machine's pace touches them alike.
 * @param {Measure[]} measures
 * @param {number} runs
 */
export async function medians(measures, runs) {
  const times = measures.map(() => /** @type {number[]} */ ([]));
  for (let run = 0; run < runs; run++) {
    for (const [index, measure] of measures.entries()) times[index]?.push((await measure()) ?? Number.NaN);
  }
  return times.map((each) => (each.some(Number.isNaN) ? undefined : each.sort((a, b) => a - b)[runs >> 1]));
}

/**
 * V8 optimises wasm only once it has seen it run, so the first runs are not counted: 8 of them, or 3 seconds' worth.
 * @type {typeof medians}
 */
export async function warmMedians(measures, runs) {
  for (const measure of measures) {
    for (let [run, spent] = [0, 0]; run < 8 && spent < 3000; run++) spent += (await measure()) ?? 3000;
  }
  return medians(measures, runs);
}

/** @type {(measure: Measure, runs: number) => Promise<number | undefined>} */
export const median = async (measure, runs) => (await medians([measure], runs))[0];

/** @type {typeof median} */
export const warmMedian = async (measure, runs) => (await warmMedians([measure], runs))[0];

/** @param {() => unknown} work */
export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** @param {number | undefined} milliseconds */
export const time = (milliseconds) =>
  milliseconds === undefined ? "-" : `${milliseconds.toFixed(milliseconds < 100 ? 1 : 0)} ms`;

/** @type {(a: number | undefined, b: number | undefined) => string} */
export const ratio = (a, b) => (a && b ? `${(a / b).toFixed(2)}x` : "-");

/** @param {number} bytes */
export const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

/** @param {string[]} cells */
export const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** @param {string[]} headings */
export function table(...headings) {
  console.log();
  row(...headings);
  row(...headings.map(() => "---"));
}
