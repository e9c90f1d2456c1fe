// Core by itself, as the editor's worker holds it: growth with the project, and one edit.
import { HostedProject } from "../../pkg/dist/core.js";
import { loadCore } from "../../pkg/dist/engine.js";
import init from "../../pkg/wasm/dabble_core.js";
import { megabytes, NOW, ratio, row, table, time, timed, warmMedian } from "./report.js";

const MOMENT = { now: NOW, seed: 0 };

/**
 * Wasm's memory never shrinks, so this runs before the other parts, and from small to large.
 * @param {import("./main.js").Plan} plan
 */
export async function benchCore({ runs, generate, timeDbt }) {
  await loadCore();
  // Core is loaded by now, so this only hands over its exports.
  const { memory } = await init({ module_or_path: "" });
  table("Models", "Files to DAG", "Core's memory", "One edit to its SQL", "dbt v2 parse", "v2 / edit");
  for (const size of [2000, 20000]) {
    const project = await generate(size);
    const { files } = project;
    const parse = () => {
      const started = performance.now();
      const core = new HostedProject(files, {});
      core.call((inner) => inner.analyze(MOMENT));
      const milliseconds = performance.now() - started;
      core.free();
      return milliseconds;
    };
    const parsed = await warmMedian(parse, runs);

    const core = new HostedProject(files, {});
    const file = Object.keys(files).find((name) => /marts.*\.sql$/.test(name)) ?? "";
    let edits = 0;
    const edit = () => {
      core.write({ [file]: `${files[file]}-- ${edits++}\n` });
      const { nodes } = core.call((inner) => inner.compileFile(file, { mode: "full" }, MOMENT));
      if (nodes.length === 0) throw new Error(`${file} did not compile`);
    };
    const edited = await warmMedian(() => timed(edit), 11);
    core.free();
    const v2 = size === 2000 ? await timeDbt("v2", project, "parse") : undefined;
    row(String(size), time(parsed), megabytes(memory.buffer.byteLength), time(edited), time(v2), ratio(v2, edited));
  }
}
