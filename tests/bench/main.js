// Times Dabble beside both real dbts and DuckDB-Wasm alone, in one run, since only ratios outlive a machine's mood.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { formatScenario, openWorkspace } from "dabble";
import { openSource } from "../../pkg/dist/cli/open.js";
import { bareStatements, startDuckDbAlone } from "./duckdb-alone.js";
import { timePeer } from "./peers.js";

const USAGE = `npm run bench -- [options]
  --models 200,2000     sizes of the generated projects (default 200)
  --seed N              the generator's seed (default: a new one each run)
  --commands a,b        default parse,ls,compile,build
  --against v1,v2       which real dbts to run (default both; "none" for neither)
  --runs N              each figure is the median of this many (default 5; dbt v1 runs once)
  --generator FILE      writes a project, given FOLDER MODELS SEED (default ../shared/bench/make-project)
  --peers FOLDER        holds v1/, v2/ and duckdb/ (default: what ../shared/peers/install prints)`;

const { values: options } = parseArgs({
  options: {
    models: { type: "string", default: "200" },
    seed: { type: "string", default: String(1 + Math.floor(Math.random() * 1e6)) },
    commands: { type: "string", default: "parse,ls,compile,build" },
    against: { type: "string", default: "v1,v2" },
    runs: { type: "string", default: "5" },
    generator: { type: "string", default: "../shared/bench/make-project" },
    peers: { type: "string" },
    help: { type: "boolean" },
  },
});
if (options.help || !existsSync(options.generator)) {
  console.log(options.help ? USAGE : `There is no generator at ${options.generator}.\n\n${USAGE}`);
  process.exit(options.help ? 0 : 2);
}

const NOW = "2024-07-10 12:00:00";
const against = options.against.split(",");
const peers =
  options.against === "none"
    ? ""
    : (options.peers ?? execFileSync("../shared/peers/install", { encoding: "utf8" }).trim());

/**
 * @param {() => Promise<number | undefined> | number | undefined} time
 * @param {number} runs
 */
async function median(time, runs = Number(options.runs)) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const milliseconds = await time();
    if (milliseconds === undefined) return undefined;
    times.push(milliseconds);
  }
  return times.sort((a, b) => a - b)[runs >> 1];
}

/**
 * From files to results, in a workspace that is new to the project.
 * @param {import("dabble").Files} files
 * @param {string} command
 */
async function runDabble(files, command) {
  const started = performance.now();
  const workspace = await openWorkspace({ files, now: NOW, offline: true });
  const outcome = await workspace.dbt(command);
  const milliseconds = performance.now() - started;
  if (!outcome.ok) throw new Error(`Dabble's ${command} failed:\n${outcome.log.slice(-1000)}`);
  const statements = command === "build" ? await bareStatements(workspace, outcome.results) : [];
  await workspace.close();
  return { milliseconds, statements };
}

/**
 * `dabble run`, with Node's start and the engine's.
 * @param {import("dabble").Files} files
 * @param {string} command
 * @param {string} folder
 */
function timeProcess(files, command, folder) {
  const file = path.join(folder, "scenario.yml");
  writeFileSync(file, formatScenario({ version: 1, now: NOW, files, steps: [{ dbt: command }] }));
  const started = performance.now();
  execFileSync(process.execPath, ["pkg/dist/cli/main.js", "run", file], { stdio: "ignore" });
  return performance.now() - started;
}

/** @param {number | undefined} milliseconds */
const time = (milliseconds) =>
  milliseconds === undefined ? "-" : `${milliseconds.toFixed(milliseconds < 100 ? 1 : 0)} ms`;

/** @type {(a: number | undefined, b: number | undefined) => string} */
const ratio = (a, b) => (a && b ? `${(a / b).toFixed(2)}x` : "-");

/** @param {string[]} cells */
const row = (cells) => console.log(`| ${cells.join(" | ")} |`);

/**
 * @param {string} models
 * @param {string} folder
 */
async function bench(models, folder) {
  const project = path.join(folder, `project-${models}`);
  execFileSync(options.generator, [project, models, options.seed]);
  const { files } = await openSource(project);
  for (const command of options.commands.split(",")) {
    // The first two runs warm the engine: V8 optimises wasm only once it has seen it run.
    await runDabble(files, command);
    const { statements } = await runDabble(files, command);
    const dabble = await median(async () => (await runDabble(files, command)).milliseconds);
    let alone;
    if (statements.length > 0) {
      const timeAlone = await startDuckDbAlone(files);
      await median(() => timeAlone(statements), 2);
      alone = await median(() => timeAlone(statements));
    }
    const whole = timeProcess(files, command, folder);
    const v2 = against.includes("v2") ? await median(() => timePeer(peers, "v2", project, command)) : undefined;
    const v1 = against.includes("v1") ? timePeer(peers, "v1", project, command) : undefined;
    const figures = [time(dabble), time(whole), time(v2), ratio(v2, dabble), time(v1), ratio(v1, dabble)];
    row([models, command, ...figures, time(alone), ratio(dabble, alone)]);
  }
}

console.log(`Seed ${options.seed}; Node ${process.version}; ${cpus().length} x ${cpus()[0]?.model}\n`);
const HEADINGS = [
  "Models",
  "Command",
  "Dabble, warm",
  "Dabble, process",
  "dbt v2",
  "v2 / Dabble",
  "dbt v1",
  "v1 / Dabble",
  "DuckDB-Wasm alone",
  "Dabble / alone",
];
row(HEADINGS);
row(HEADINGS.map(() => "---"));
const folder = mkdtempSync(path.join(tmpdir(), "dabble-bench-"));
try {
  for (const models of options.models.split(",")) await bench(models, folder);
} finally {
  rmSync(folder, { recursive: true });
}
