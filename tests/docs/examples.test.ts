import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";
import * as api from "dabble";
import { expect, onTestFinished, test } from "vitest";
import { INSPECTIONS, QUESTIONS } from "../../pkg/dist/page/questions.js";
import { example } from "../../web/src/example.ts";
import { dabble, folderOf, open, rowsOf } from "../api/helpers.ts";
import { exampleIn, examples, needsBrowser } from "./examples.ts";

/** The `workspace` of an example that opens none: the playground's shop, built, with a snapshot that has run. */
async function builtShop() {
  const scenario = example();
  const { workspace, steps } = await api.replay({ ...scenario, steps: [...scenario.steps, { dbt: "build" }] });
  onTestFinished(() => workspace.close());
  expect(steps.filter(({ ok }) => !ok)).toEqual([]);
  return workspace;
}

/** A line that awaits something, what it takes from the result, and a comment beside or under it. */
const AWAITING = /^(const (?:\{ (.*?) \}|.*?) = )?(await .*?);(?:\s*\/\/ (.*))?$/gm;

/** A call must succeed and have the fields that are taken from it. A comment that is a value must be its result. */
function checkResult(result, taken, comment) {
  expect(result?.problem).toBeUndefined();
  expect(result?.ok).not.toBe(false);
  const shown = comment.match(/^\{ ([\w, ]+) \}/)?.[1];
  for (const field of (taken || shown)?.split(", ") ?? []) expect([result].flat()[0]).toHaveProperty(field);
  if (/^[[{'].*["'].*[\]}']$/.test(comment) && !comment.includes("...")) {
    expect(taken ? result[taken] : result).toEqual(runInThisContext(`(${comment})`));
  }
  return result;
}

const scripts = examples.filter((each) => ["js", "ts"].includes(each.language) && !needsBrowser(each));

test.for(scripts)("an example of $page runs, and gives what it shows: $code", async ({ code }) => {
  const body = code
    .replace(/^import (.*) from "dabble";/m, "const $1 = api;")
    .replace(AWAITING, (_, declaration = "", taken = "", call, comment = "") => {
      return `${declaration}checkResult(${call}, ${JSON.stringify(taken)}, ${JSON.stringify(comment)});`;
    });
  const run = runInThisContext(`async (api, workspace, checkResult) => {{\n${body}\n}}`);
  await run(api, code.startsWith("import") ? undefined : await builtShop(), checkResult);
  expect.hasAssertions();
});

test("the example of a scenario replays", async () => {
  const { workspace, steps } = await api.replay(api.parseScenario(exampleIn("docs/scenarios.md", "yaml")));
  await workspace.close();
  expect(steps.at(-1).rows.rows).toEqual([
    ["3", "2024-07-11 08:00:00"],
    ["4", null],
  ]);
});

test("the example of a lesson has no faults, by the command that the manual gives", async () => {
  const page = "docs/lessons.md";
  const folder = folderOf({ "start.yml": exampleIn(page, "yaml"), "lesson.md": exampleIn(page, "markdown") });
  const [, ...args] = exampleIn(page, "sh").split(" ");
  const ended = await dabble(...args.map((word) => (word === "my-lesson/" ? folder : word)));
  expect(ended).toMatchObject({ code: 0, stdout: expect.stringContaining("https://example.com/dabble/#v1.") });
});

test("the example of a Python model runs, and runs again", async () => {
  const workspace = await open({
    "models/stg_orders.sql": "from (values (1, 5), (2, 0), (3, 9)) as orders(id, total)",
    "models/ranked.py": exampleIn("docs/python.md", "python"),
  });
  expect([(await workspace.dbt("run")).ok, (await workspace.dbt("run")).ok]).toEqual([true, true]);
  expect(await rowsOf(workspace, "select id, place from ranked order by id")).toEqual([
    ["1", "2"],
    ["3", "1"],
  ]);
});

test.for([
  ["ask", QUESTIONS],
  ["inspect", INSPECTIONS],
])("the manual lists each question of %s, with its arguments", ([method, signatures]) => {
  const sections = readFileSync("docs/questions.md", "utf8").split(/^## /m);
  const section = sections.find((text) => text.startsWith(`\`${method}\``));
  const rows = [...section.matchAll(/^\| `(\w+)` \|([^|]*)\|/gm)];
  expect(Object.fromEntries(rows.map(([, name, args]) => [name, args.match(/\w+/g) ?? []]))).toEqual(
    Object.fromEntries(Object.entries(signatures).map(([name, args]) => [name, args.map(([argument]) => argument)])),
  );
});
