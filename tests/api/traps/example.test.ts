import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { open } from "../helpers.js";
import { traps } from "./helpers.js";

function filesIn(name) {
  const folder = path.join(import.meta.dirname, "../../../web/example", name);
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => path.join(entry.parentPath, entry.name)).sort();
  return paths.map((file) => [path.relative(folder, file).replaceAll("\\", "/"), readFileSync(file, "utf8")]);
}

test("the example shop sets off no trap", async () => {
  const workspace = await open(Object.fromEntries(filesIn("project")), { now: "2025-06-30 12:00:00" });
  for (const [, sql] of filesIn("steps")) await workspace.sql(sql);
  expect(traps(await workspace.ask("analyze"))).toEqual([]);
  const commands = ["build", 'build --sample "3 days"', "build --exclude tag:legacy", "snapshot"];
  for (const [minute, command] of commands.entries()) {
    await workspace.setClock(`2025-06-30 12:0${minute}:00`);
    const outcome = await workspace.dbt(command);
    expect([outcome.ok, traps(outcome)], outcome.log).toEqual([true, []]);
  }
});
