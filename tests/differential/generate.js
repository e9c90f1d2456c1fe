// Writes random conformance cases, to be recorded on real dbt and then checked against Dabble.
// Usage: node tests/differential/generate.js FOLDER COUNT [FIRST_SEED]
// Then: tests/tools/record FOLDER/*.yml && cargo conformance FOLDER/
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { incrementalScenario } from "./incremental.js";
import { randomFrom } from "./random.js";
import { samplingScenario } from "./sampling.js";
import { selectionScenario } from "./selection.js";
import { snapshotScenario } from "./snapshots.js";

const KINDS = Object.entries({
  selection: selectionScenario,
  sampling: samplingScenario,
  snapshot: snapshotScenario,
  incremental: incrementalScenario,
});

const [folder, ...numbers] = process.argv.slice(2);
const [count, firstSeed = 0] = numbers.map(Number);
if (![count, firstSeed].every((number) => Number.isInteger(number) && number >= 0)) {
  console.error("usage: node tests/differential/generate.js FOLDER COUNT [FIRST_SEED]");
  process.exit(2);
}

mkdirSync(folder, { recursive: true });
for (let seed = firstSeed; seed < firstSeed + count; seed++) {
  const [kind, scenarioFrom] = KINDS[seed % KINDS.length];
  const { facts: _facts, ...scenario } = scenarioFrom(randomFrom(seed));
  // Version 1.1 quotes the clocks, which the recorder would otherwise read as datetimes.
  const text = stringify(scenario, { version: "1.1", lineWidth: 0 });
  writeFileSync(join(folder, `${String(seed).padStart(4, "0")}-${kind}.yml`), text);
}
console.log(`wrote ${count} cases to ${folder}`);
