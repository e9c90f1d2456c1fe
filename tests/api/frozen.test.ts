import { readFileSync } from "node:fs";
import { decodeLink, parseScenario, replay } from "dabble";
import { expect, test } from "vitest";

const read = (name) => readFileSync(`tests/frozen/${name}`, "utf8");

const LINKS = ["price", "every-field", "snowflake-profile", "v2-by-profile", "v2-switches"];

test.for(LINKS)("the frozen link %s opens, and replays to its recorded results", async (name) => {
  const scenario = decodeLink(read(`${name}.link`));
  expect(scenario).toEqual(parseScenario(read(`${name}.yml`)));
  const { workspace, steps, tablesDiffer } = await replay(scenario);
  await workspace.close();
  expect(steps.filter(({ differs, unexpected }) => differs || unexpected)).toEqual([]);
  expect(tablesDiffer).toBe(false);
});
