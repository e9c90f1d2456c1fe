// Times Dabble beside both real dbts and DuckDB-Wasm alone, in one run, since only ratios outlive a machine's mood.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { openSource } from "../../pkg/dist/cli/open.js";
import { benchCommands } from "./commands.js";
import { benchCore } from "./core.js";
import { benchData } from "./data.js";
import { benchPage } from "./page.js";

const USAGE = `npm run bench -- [options]
  --parts a,b           default core,commands,data,page
  --models 200,2000     sizes of the generated projects (default 200)
  --seed N              the generator's seed (default: a new one each run)
  --commands a,b        default parse,ls,compile,build
  --against v1,v2       which real dbts to run (default both; "none" for neither)
  --runs N              each figure is the median of this many (default 5; dbt v1 runs once)
  --generator FILE      writes a project, given FOLDER MODELS SEED (default ../shared/bench/make-project)
  --peers FOLDER        holds v1/, v2/ and duckdb/ (default: what ../shared/peers/install prints)`;

const { values: options } = parseArgs({
  options: {
    parts: { type: "string", default: "core,commands,data,page" },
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

const folder = mkdtempSync(path.join(tmpdir(), "dabble-bench-"));
const findPeers = () => options.peers ?? execFileSync("../shared/peers/install", { encoding: "utf8" }).trim();

/** @typedef {typeof plan} Plan */
const plan = {
  folder,
  models: options.models.split(",").map(Number),
  commands: options.commands.split(","),
  against: options.against.split(","),
  peers: options.against === "none" ? "" : findPeers(),
  runs: Number(options.runs),
  /** @param {number} models */
  async generate(models) {
    const project = mkdtempSync(path.join(folder, "project-"));
    execFileSync(options.generator, [project, String(models), options.seed]);
    return { project, files: (await openSource(project)).files };
  },
};

console.log(`Seed ${options.seed}; Node ${process.version}; ${cpus().length} x ${cpus()[0]?.model}`);
try {
  const parts = { core: benchCore, commands: benchCommands, data: benchData, page: benchPage };
  for (const [name, bench] of Object.entries(parts)) if (options.parts.split(",").includes(name)) await bench(plan);
} finally {
  rmSync(folder, { recursive: true });
}
