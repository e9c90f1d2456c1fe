// Brings tests/conformance/lessons up to date, and prints the cases that must now be recorded on real dbt.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { lessons } from "./lessons.js";

for (const { casePath, caseText } of lessons) {
  const text = caseText();
  const recording = casePath.replace(/\.yml$/, ".json");
  if (!existsSync(casePath) || readFileSync(casePath, "utf8") !== text) {
    mkdirSync(path.dirname(casePath), { recursive: true });
    rmSync(recording, { force: true });
    writeFileSync(casePath, text);
  }
  if (!existsSync(recording)) console.log(path.relative(".", casePath));
}
