// Medians, and the Markdown tables that the benchmark prints.

export const NOW = "2024-07-10 12:00:00";

/**
 * @param {() => Promise<number | undefined> | number | undefined} time
 * @param {number} runs
 */
export async function median(time, runs) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const milliseconds = await time();
    if (milliseconds === undefined) return undefined;
    times.push(milliseconds);
  }
  return times.sort((a, b) => a - b)[runs >> 1];
}

/**
 * V8 optimises wasm only once it has seen it run, so the first runs are not counted: 8 of them, or 3 seconds' worth.
 * @type {typeof median}
 */
export async function warmMedian(time, runs) {
  for (let [run, spent] = [0, 0]; run < 8 && spent < 3000; run++) spent += (await time()) ?? Number.POSITIVE_INFINITY;
  return median(time, runs);
}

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
