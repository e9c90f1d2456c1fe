// The sample lens is asked first, and then held to what the run does.
import { expect, test } from "vitest";
import { open, rowsOf } from "../api/helpers.js";
import { randomFrom } from "./random.js";
import { samplingScenario } from "./sampling.js";

const SEEDS = Array.from({ length: 12 }, (_, seed) => seed);

test.for(SEEDS)("the sample lens's counts are those of the run that follows, seed %i", async (seed) => {
  const random = randomFrom(seed);
  const { files, now, steps, facts } = samplingScenario(random);
  const [left, right] = [random.pick(facts.models), random.pick(facts.models)];
  const joined = `{{ config(materialized='table') }}
    with others as (select id from {{ ref('${right.name}') }})
    select l.id, r.id as other from {{ ref('${left.name}') }} as l left join others as r on r.id = l.id + 1`;
  const workspace = await open({ ...files, "models/joined.sql": joined }, { now });
  await workspace.sql(steps[0].sql);
  await workspace.dbt("run");
  const full = new Map(await rowsOf(workspace, "from joined"));

  // The second look reads parents that the first run left sampled.
  for (const withParents of [true, false]) {
    const request = { uniqueId: "model.shop.joined", window: random.pick(facts.windows).text, withParents };
    const { command, inputs } = (await workspace.inspect("sampleInputs", request, undefined)).found;
    const [join] = (await workspace.inspect("sampleJoins", request)).found;
    const outputs = (await workspace.inspect("sampleOutputs", request)).found;

    const { ok, results } = await workspace.dbt(command, () => {});
    expect(ok).toBe(true);
    const sampled = await rowsOf(workspace, "from joined");
    const lost = sampled.filter(([id, other]) => other !== full.get(id)).length;
    expect(inputs.filter((input) => input.problem)).toEqual([]);
    expect(inputs.findLast(({ name }) => name === left.name).rowsKept).toBe(sampled.length);
    for (const { name, rowsRead, rowsTotal } of results.at(-1).sampled) {
      expect(inputs).toContainEqual(expect.objectContaining({ name, fate: "filtered", rowsKept: rowsRead, rowsTotal }));
    }
    expect([join.problem, join.rowsLost]).toEqual([undefined, lost]);
    const counts = { changed: lost, missing: full.size - sampled.length, same: sampled.length - lost };
    expect(outputs).toMatchObject({
      sampled: { rows: sampled.length },
      full: { rows: full.size },
      counts: Object.entries(counts).flatMap(([fate, rows]) => (rows > 0 ? [{ fate, rows }] : [])),
    });
  }
});

test.for(SEEDS.slice(0, 4))("a comma join loses the rows that the run then lacks, seed %i", async (seed) => {
  const random = randomFrom(seed);
  const { files, now, steps, facts } = samplingScenario(random);
  const [left, right] = [random.pick(facts.models), random.pick(facts.models)];
  const joined = `{{ config(materialized='table') }}
    select l.id from {{ ref('${left.name}') }} as l, (select id as other from {{ ref('${right.name}') }}) as r
    where other = l.id + 1`;
  const kept = `{{ config(materialized='table') }} select id from {{ ref('${left.name}') }}`;
  const workspace = await open({ ...files, "models/joined.sql": joined, "models/kept.sql": kept }, { now });
  await workspace.sql(steps[0].sql);
  await workspace.dbt("run");
  await workspace.sql("create table whole as from joined");

  const request = { uniqueId: "model.shop.joined", window: random.pick(facts.windows).text, withParents: true };
  const { command } = (await workspace.inspect("sampleInputs", request, undefined)).found;
  const [{ problem, rowsLost }] = (await workspace.inspect("sampleJoins", request)).found;
  await workspace.dbt(command.replace("+joined", "+joined kept"));
  const lost = await rowsOf(workspace, "from kept semi join whole using (id) anti join joined using (id)");
  expect([problem, rowsLost]).toEqual([undefined, lost.length]);
});
