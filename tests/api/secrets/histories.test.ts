// Random histories, and the playground's own lessons.
import { withoutSecrets } from "dabble";
import { beginLesson, solved } from "dabble/lessons";
import { expect, test } from "vitest";
import { randomFrom } from "../../differential/random.js";
import { lessons } from "../../lessons/lessons.js";
import { scenarioOf } from "../helpers.ts";
import { resultsOf, send, table } from "./helpers.ts";

/** Edits and commands in any order. Each text has a mark of its own, and `isRead` holds those that a step met. */
function randomHistory(seed) {
  const random = randomFrom(seed);
  let marks = 0;
  const [present, isRead] = [new Map(), new Set()];
  const mark = (name) => present.set(name, `mark_${++marks}_x`).get(name);
  const remove = (name) => {
    present.delete(name);
    return null;
  };
  const write = () => {
    const path = random.pick(["models/a.sql", "models/b.sql", "notes/a.sql", "deploy.sh", "dbt_project.yml"]);
    if (path === "dbt_project.yml") return { [path]: `name: shop\nprofile: shop\n# ${mark(path)}` };
    return { [path]: random.chance(0.3) ? remove(path) : table(`select '${mark(path)}' as a`) };
  };
  const setVariable = () => {
    const name = random.pick(["REGION", "UNUSED"]);
    return { [name]: random.chance(0.3) ? remove(name) : mark(name) };
  };
  const readProject = () => {
    for (const [name, text] of present) if (/^(models|dbt_project|REGION)/.test(name)) isRead.add(text);
  };
  const startFiles = Object.fromEntries(Object.entries(write()).filter(([, text]) => text !== null));
  const files = { "models/region.sql": table("select '{{ env_var('REGION', 'eu') }}' as a"), ...startFiles };
  const env = { REGION: mark("REGION") };
  const steps = random.several(3, 12, (index) =>
    random.pick([
      () => ({ write: write() }),
      () => ({ write: write() }),
      () => ({ env: setVariable() }),
      () => ({ sql: `create table t${index} as select current_database()` }),
      () => {
        readProject();
        return { dbt: "run" };
      },
    ])(),
  );
  readProject();
  return { scenario: scenarioOf(files, steps, { env }), isRead };
}

test("of a random history, exactly what was read leaves, and it gives the same results", async () => {
  for (let seed = 0; seed < 40; seed++) {
    const { scenario, isRead } = randomHistory(seed);
    const { received, sent } = await send(scenario);
    expect(new Set(sent.match(/mark_\d+_x/g)), `seed ${seed}`).toEqual(isRead);
    expect(await resultsOf(received), `seed ${seed}`).toEqual(await resultsOf(scenario));
  }
});

test.for(lessons)("the lesson $id is whole in a link", async ({ lesson }) => {
  const begun = beginLesson(lesson());
  expect((await withoutSecrets(begun)).scenario).toEqual(begun);
  expect((await withoutSecrets(solved(lesson()))).differsFromStep).toBeUndefined();
});
