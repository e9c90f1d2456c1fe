// core/analysis/tests/warehouses.rs covers each warehouse. These cover what crosses the boundary.
import { expect, onTestFinished, test } from "vitest";
import { open, rowsOf } from "../helpers";
import { applyFix, trap } from "./helpers";

test("on BigQuery, a snapshot's past runs are told, and a fix in DuckDB's SQL applies", async () => {
  const workspace = await open(
    {
      "seeds/people.csv": "id,name\n1,Ann\n2,Bo\n",
      "snapshots/history.sql": `{% snapshot history %}
        {{ config(unique_key='\`id\`', strategy='check', check_cols='all', hard_deletes='invalidate') }}
        select * from {{ ref('people') }}{% endsnapshot %}`,
    },
    { warehouse: "bigquery" },
  );
  await workspace.dbt("build");
  await workspace.apply({ clock: "2024-07-11 12:00:00" });
  await applyFix(workspace, trap(await workspace.dbt("snapshot --empty"), "SnapshotHistoryClosed"));

  const lens = workspace.snapshotLens("history");
  onTestFinished(() => lens.close());
  expect(await rowsOf(workspace, await lens.asOf("2024-07-12 00:00:00"))).toHaveLength(2);
  const [, emptied] = await lens.runs();
  expect((await lens.fates(emptied.step)).groups).toMatchObject([{ count: 2 }]);
});

test("an error that DuckDB finds in a row is at the user's line, and quotes the user's SQL", async () => {
  const model = `{{ config(materialized='table') }}
    with a as (select 2147483647 as n)
    select n::integer
      + n::integer as total from a`;
  const workspace = await open({ "models/m.sql": model }, { warehouse: "postgres" });
  const { ok, log } = await workspace.dbt("run");
  expect(ok).toBe(false);
  expect(log).toContain("models/m.sql");
  expect(log).not.toMatch(/"a_\d+"/);
});
