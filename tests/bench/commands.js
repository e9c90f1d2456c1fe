// dbt's commands through the page, the API and the `dabble` command, beside both real dbts and DuckDB-Wasm alone.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { formatScenario, openWorkspace } from "dabble";
import { bareStatements, startDuckDbAlone } from "./duckdb-alone.js";
import { openProject, timeCommand, withSite } from "./page/site.js";
import { median, NOW, ratio, row, table, time, timed, warmMedian, warmMedians } from "./report.js";

/** @param {import("./main.js").Plan} plan */
export async function benchCommands({ models, commands, runs, scratch, generate, realProjects, timeDbt }) {
  const projects = [...(await Promise.all(models.map(generate))), ...(await realProjects())];
  const ratios = ["v2 / page", "v2 / API", "API / alone"];
  table("Project", "Command", "Page", "API", "Process", "dbt v2", "dbt v1", "DuckDB-Wasm alone", ...ratios);
  await withSite(async ({ visit }) => {
    const tab = await visit();
    for (const project of projects) {
      const { name, files } = project;
      for (const command of commands) {
        const first = await runInNode(files, command);
        if (!first) continue;
        const inNode = async () => (await runInNode(files, command))?.milliseconds;
        const bare = command === "build" ? [await bareBuild(files, first.statements)] : [];
        const [api, alone] = await warmMedians([inNode, ...bare], runs);
        // The page parses a project on opening it. With other vars, the command must parse it again.
        const inPage = () => openProject(tab, files).then(() => timeCommand(tab, `${command} --vars {}`));
        const page = await warmMedian(inPage, runs);
        const whole = await median(() => timeProcess(files, command, scratch), Math.min(runs, 3));
        const [v2, v1] = [await timeDbt("v2", project, command), await timeDbt("v1", project, command)];
        const times = [page, api, whole, v2, v1, alone].map(time);
        row(name, command, ...times, ratio(v2, page), ratio(v2, api), ratio(api, alone));
      }
    }
  });
}

/**
 * From files to results, in a workspace that is new to the project.
 * @param {import("dabble").Files} files
 * @param {string} command
 */
async function runInNode(files, command) {
  const started = performance.now();
  const workspace = await openWorkspace({ files, now: NOW, offline: true });
  const outcome = await workspace.dbt(command);
  const milliseconds = performance.now() - started;
  const statements = outcome.ok && command === "build" ? await bareStatements(workspace, outcome.results) : [];
  await workspace.close();
  if (outcome.ok) return { milliseconds, statements };
  console.error(`Dabble's ${command} failed: ${outcome.log.slice(-400)}`);
  return undefined;
}

/**
 * Its time is undefined where a build is more than its nodes' SQL, as when hooks make the tables that they read.
 * @param {import("dabble").Files} files
 * @param {string[]} statements
 */
async function bareBuild(files, statements) {
  const timeStatements = await startDuckDbAlone(files);
  return () => {
    try {
      return timeStatements(statements);
    } catch {
      return undefined;
    }
  };
}

/**
 * `dabble run`, with Node's start and the engine's.
 * @param {import("dabble").Files} files
 * @param {string} command
 * @param {string} scratch
 */
function timeProcess(files, command, scratch) {
  const file = path.join(scratch, "scenario.yml");
  writeFileSync(file, formatScenario({ version: 1, now: NOW, files, steps: [{ dbt: command }] }));
  return timed(() => execFileSync(process.execPath, ["pkg/dist/cli/main.js", "run", file], { stdio: "ignore" }));
}
