// core/analysis/tests/warehouses.rs covers each warehouse. This covers what crosses the boundary.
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
