// Core with no warehouse: it answers the editor during a run, and before DuckDB has arrived.
import { expose } from "comlink";
import { tablesRead } from "../../wasm/dabble_core.js";
import type { Moment } from "../boundary.js";
import { HostedProject, startCore } from "../core.js";
import type { Changes, Env } from "../scenario/types.js";
import { forRealDbt } from "../share/real-dbt.js";
import { redactWithOutputs } from "../share/redact.js";
import { trimScenario } from "../share/trim.js";
import { callByName } from "./questions.js";

let project: HostedProject | undefined;

const api = {
  forRealDbt,
  tablesRead,
  redactWithOutputs,
  trimScenario,

  start: (core: WebAssembly.Module) => startCore(async () => core),

  /** `env` is given only when it has changed. */
  update(changes: Changes, env: Env | undefined, target: { name: string | undefined } | undefined): void {
    if (env) project?.setEnv(env);
    project ??= new HostedProject({}, env ?? {});
    project.write(changes);
    if (target) project.setTarget(target.name);
  },

  ask(name: string, args: unknown[], moment: Moment): unknown {
    if (!project) throw new Error("The language worker was asked before update().");
    return project.call((core) => callByName(core, name, [...args, moment]));
  },
};

export type LanguageApi = typeof api;
expose(api);
