import { LIMITS, readZip } from "dabble";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { open, rowsOf } from "./helpers.ts";

const repeated = (item, times) => Array(times).fill(item).join(", ");
const LAUGHS = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${repeated(`*a${n}`, 9)}]`).join("\n");

test.for([
  ["aliases of aliases", "models/a.yml", `a0: &a0 x\n${LAUGHS}`, "YamlLimit"],
  ["aliases of a long list", "models/a.yml", `a: &a [${repeated(1, 2000)}]\nb: [${repeated("*a", 600)}]`, "YamlLimit"],
  ["aliases of a long text", "models/a.yml", `a: &a "${"x".repeat(1e6)}"\nb: [${repeated("*a", 5000)}]`, "YamlLimit"],
  ["deep YAML", "models/a.yml", `a: ${"[".repeat(200)}${"]".repeat(200)}`, "YamlLimit"],
  ["a million brackets", "models/a.yml", `a: ${"[".repeat(1e6)}`, "YamlLimit"],
  ["Jinja's steps", "models/a.sql", "{% for i in range(9999) %}{% set x = 'x' * 60000000 %}{% endfor %}", "JinjaLimit"],
  ["Jinja's recursion", "models/a.sql", "{% for x in [1] recursive %}{{ loop([1]) }}{% endfor %}", "JinjaLimit"],
  ["Jinja's output", "models/a.sql", "{% for i in range(100) %}{{ 'x' * 1000000 }}{% endfor %}", "JinjaLimit"],
  ["Jinja's lists", "models/a.sql", "{{ [1] * 6000000 }}", "JinjaLimit"],
])("past the limit on %s a command is refused, and the workspace lives on", async ([, path, text, code]) => {
  const workspace = await open({ [path]: text });
  const { ok, diagnostics } = await workspace.dbt("compile");
  expect([ok, diagnostics[0]?.code, diagnostics[0]?.span.path]).toEqual([false, code, path]);
  await workspace.write({ [path]: null, "models/b.sql": "select 1" });
  expect((await workspace.dbt("run")).ok).toBe(true);
});

test("a warehouse out of memory fails that node, says what to do, and keeps its tables", async () => {
  const workspace = await open({
    "models/big.sql": "{{ config(materialized='table') }} select md5(range::varchar) from range(1e9::bigint)",
  });
  const [[limit]] = await rowsOf(workspace, "select current_setting('memory_limit')");
  expect(Number.parseFloat(limit)).toBeCloseTo(LIMITS.warehouseBytes / 2 ** 30, 1);
  await workspace.sql("create table kept as select 1; set memory_limit = '20MB'");
  expect((await workspace.dbt("run")).log).toMatch(/Out of Memory[\s\S]*lives in memory.*--sample/);
  expect(await rowsOf(workspace, "from kept")).toEqual([["1"]]);
});

test("a zip of too many files is refused", async () => {
  const limit = LIMITS.projectFiles;
  const zip = zipSync(Object.fromEntries(["dbt_project.yml", "a", "b"].map((path) => [path, new Uint8Array()])));
  try {
    LIMITS.projectFiles = 2;
    await expect(readZip(zip)).rejects.toThrow("has 3 files");
  } finally {
    LIMITS.projectFiles = limit;
  }
});
