import { exportZip, formatScenario, parseScenario } from "dabble";
import { strFromU8, unzipSync } from "fflate";
import { loadPyodide } from "pyodide";
import { expect, test } from "vitest";
import { scenarioOf } from "./helpers.ts";

test("the zip says which Python it needs, and its script stops an older one with those words", async () => {
  const zip = unzipSync(await exportZip(scenarioOf({})));
  for (const name of ["README.md", "requirements.txt"])
    expect(strFromU8(zip[`dabble/${name}`])).toContain("Python 3.11");
  const python = await loadPyodide();
  python.globals.set("script", strFromU8(zip["dabble/replay.py"]));
  const asOlderPython = `
import sys
sys.version_info = (3, 10, 0)
try:
    exec(script)
except SystemExit as stopped:
    message = stopped.code
message`;
  expect(python.runPython(asOlderPython)).toContain("needs Python 3.11");
});

test.for([
  ["=", '"="'],
  ["<<", '"<<"'],
  [" \n", '"\\ \\n"'],
  ["a\tb", '"a\\tb"'],
  ["a\u2028b\x85\x7f", '"a\\u2028b\\u0085\\u007f"'],
])("%j, which Python's YAML reader refuses or changes when it is bare, is written as %s", ([value, written]) => {
  const yaml = formatScenario(scenarioOf({}, [], { env: { A: value } }));
  expect(yaml).toContain(`A: ${written}\n`);
  expect(parseScenario(yaml).env.A).toBe(value);
});
