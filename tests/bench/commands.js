// dbt's commands through the API and the `dabble` command, beside both real dbts and DuckDB-Wasm alone.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { formatScenario, openWorkspace } from "dabble";
import { bareStatements, startDuckDbAlone } from "./duckdb-alone.js";
import { timePeer } from "./peers.js";
import { median, NOW, ratio, row, table, time } from "./report.js";

/** @param {import("./main.js").Plan} plan */
export async function benchCommands({ models, commands, against, peers, runs, folder, generate }) {
  const peerHeadings = ["dbt v2", "v2 / Dabble", "dbt v1", "v1 / Dabble", "DuckDB-Wasm alone", "Dabble / alone"];
  table("Models", "Command", "Dabble, warm", "Dabble, process", ...peerHeadings);
  for (const size of models) {
    const { project, files } = await generate(size);
    for (const command of commands) {
      // The first runs warm the engine: V8 optimises wasm only once it has seen it run.
      const { statements } = await runDabble(files, command);
      await median(async () => (await runDabble(files, command)).milliseconds, Math.ceil(1000 / size));
      const dabble = await median(async () => (await runDabble(files, command)).milliseconds, runs);
      let alone;
      if (statements.length > 0) {
        const timeAlone = await startDuckDbAlone(files);
        await median(() => timeAlone(statements), Math.ceil(1000 / size));
        alone = await median(() => timeAlone(statements), runs);
      }
      const whole = timeProcess(files, command, folder);
      const v2 = against.includes("v2") ? await median(() => timePeer(peers, "v2", project, command), runs) : undefined;
      const v1 = against.includes("v1") ? timePeer(peers, "v1", project, command) : undefined;
      const figures = [time(dabble), time(whole), time(v2), ratio(v2, dabble), time(v1), ratio(v1, dabble)];
      row(String(size), command, ...figures, time(alone), ratio(dabble, alone));
    }
  }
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
