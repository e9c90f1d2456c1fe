import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DuckDbWarehouse } from "../../../pkg/dist/warehouse/warehouse.js";
import { open, rowsOf } from "../helpers";
import { BY_PRICE, BY_TIME, block, cafe, runOn } from "../snapshot-project";
import { applyFix, trap, traps } from "./helpers";

const history = (workspace) => rowsOf(workspace, "from prices order by all");
const own = (outcome) => traps(outcome).filter((code) => code.startsWith("Snapshot"));

describe("SnapshotHistoryClosed", () => {
  test.for([
    [`${BY_TIME}, hard_deletes='invalidate'`, "build --sample '3 days'", "2 keys: --sample"],
    [
      `${BY_PRICE}, hard_deletes='new_record', dbt_valid_to_current="date '9999-12-31'"`,
      "snapshot --empty",
      "3 keys: --empty",
    ],
  ])("fires with %s under %s, and its fix restores the history", async ([config, command, words]) => {
    const workspace = await cafe(config);
    await runOn(workspace, 10);
    const whole = await history(workspace);
    const found = trap(await runOn(workspace, 11, "", command), "SnapshotHistoryClosed");
    expect(found.message).toContain(words);
    expect(await history(workspace)).not.toEqual(whole);
    await applyFix(workspace, found);
    expect(await history(workspace)).toEqual(whole);
  });

  test("fires where the parent was built from a sample earlier", async () => {
    const config = `${BY_TIME}, hard_deletes='invalidate'`;
    const workspace = await cafe(config, {
      "models/drinks.sql": "from {{ source('raw', 'menu') }}",
      "snapshots/prices.sql": block(config, "ref('drinks')"),
    });
    await runOn(workspace, 10, "", "build");
    await runOn(workspace, 11, "", "run --sample '3 days'");
    expect(trap(await runOn(workspace, 12), "SnapshotHistoryClosed").message).toContain("rows of drinks");
  });

  test.for([
    [BY_TIME, "", "build --sample '3 days'"],
    [`${BY_PRICE}, hard_deletes='invalidate'`, "update raw.menu set price = 7", "build --sample '30 days'"],
    [`${BY_TIME}, hard_deletes='invalidate'`, "delete from raw.menu where id = 1", "build"],
  ])("is quiet with %s after '%s' under %s", async ([config, sql, command]) => {
    const workspace = await cafe(config);
    await runOn(workspace, 10);
    expect(own(await runOn(workspace, 11, sql, command))).toEqual([]);
  });
});

test("duplicate keys fire on the first run and later, but not if the key has another part", async () => {
  const again = "insert into raw.menu values (1, 'iced tea', 5, '2024-07-01')";
  const workspace = await cafe(BY_TIME);
  for (const outcome of [await runOn(workspace, 10, again), await runOn(workspace, 11)]) {
    expect(own(outcome)).toEqual(["SnapshotDuplicateKeys"]);
    expect(trap(outcome, "SnapshotDuplicateKeys").evidence.rows).toEqual([["1", "2"]]);
  }
  await workspace.write({ "snapshots/prices.sql": block(BY_TIME.replace("'id'", "['id', 'drink']")) });
  expect(own(await runOn(workspace, 12))).toEqual([]);
});

test("a NULL in a key fires, but not once it is coalesced", async () => {
  const workspace = await cafe(BY_TIME.replace("'id'", "['id', 'drink']"));
  for (const outcome of [
    await runOn(workspace, 10, "update raw.menu set drink = null where id = 2"),
    await runOn(workspace, 11),
  ]) {
    expect(own(outcome)).toEqual(["SnapshotNullKeys"]);
    expect(trap(outcome, "SnapshotNullKeys").evidence.rows).toEqual([["2, NULL", "1"]]);
  }
  await workspace.write({ "snapshots/prices.sql": block(BY_TIME.replace("'id'", `"id || coalesce(drink, '')"`)) });
  await runOn(workspace, 12, "drop table prices");
  expect(own(await runOn(workspace, 13))).toEqual([]);
});

test("the timestamp strategy misses a change until updated_at advances", async () => {
  const workspace = await cafe(BY_TIME);
  await runOn(workspace, 10);
  const outcome = await runOn(workspace, 11, "update raw.menu set price = 9 where id = 2");
  expect(own(outcome)).toEqual(["SnapshotMissedByTimestamp"]);
  expect(trap(outcome, "SnapshotMissedByTimestamp").evidence.rows).toEqual([["2", "price", "4", "9"]]);
  expect(own(await runOn(workspace, 12, "update raw.menu set updated_at = '2024-07-09'"))).toEqual([]);
});

const IN_YAML = "snapshots:\n  - name: prices\n    relation: source('raw', 'menu')\n    config:";
const DECLARATIONS = [
  ["a block", { "snapshots/prices.sql": block(BY_PRICE) }],
  [
    "YAML",
    {
      "snapshots/prices.sql": "",
      "snapshots/p.yml": `${IN_YAML}\n      unique_key: id\n      strategy: check\n      check_cols:\n        - price\n`,
    },
  ],
  [
    "flow YAML",
    {
      "snapshots/prices.sql": "",
      "snapshots/p.yml": `${IN_YAML} {unique_key: id, strategy: check, check_cols: [price]}\n`,
    },
  ],
];

test.for(DECLARATIONS)("an unchecked column and an ignored delete fire, and are fixed in %s", async ([, files]) => {
  const workspace = await cafe("", files);
  await runOn(workspace, 10);
  expect(own(await runOn(workspace, 11, "update raw.menu set drink = 'chai', price = 3 where id = 1"))).toEqual([]);

  const missed = trap(
    await runOn(workspace, 12, "update raw.menu set drink = 'latte' where id = 2"),
    "SnapshotMissedByCheck",
  );
  expect(missed.evidence.rows).toEqual([["2", "drink", "mocha", "latte"]]);
  await applyFix(workspace, missed);
  const outcome = await runOn(workspace, 13, "delete from raw.menu where id = 3");
  expect(own(outcome)).toEqual(["SnapshotDeletesIgnored"]);
  await applyFix(workspace, trap(outcome, "SnapshotDeletesIgnored"));
  expect(own(await runOn(workspace, 14))).toEqual([]);
  expect(await rowsOf(workspace, "select drink from prices where dbt_valid_to is null order by id")).toEqual([
    ["chai"],
    ["latte"],
  ]);
});

test("deletes that are ignored on purpose are no trap", async () => {
  const workspace = await cafe(`${BY_TIME}, hard_deletes='ignore'`);
  await runOn(workspace, 10);
  expect(own(await runOn(workspace, 11, "delete from raw.menu where id = 3"))).toEqual([]);
});

test("a NULL updated_at fires even once it is filled in, but not where the strategy does not read it", async () => {
  const workspace = await cafe(BY_TIME);
  const undated = "update raw.menu set updated_at = null where id = 1";
  expect(trap(await runOn(workspace, 10, undated), "SnapshotNullUpdatedAt").evidence.rows).toEqual([["1", null]]);
  const filled = "update raw.menu set updated_at = '2024-07-11', price = 8 where id = 1";
  expect(own(await runOn(workspace, 11, filled))).toEqual(["SnapshotNullUpdatedAt"]);
  await workspace.write({ "snapshots/prices.sql": block(BY_PRICE) });
  expect(own(await runOn(workspace, 12, `drop table prices; ${undated}`))).toEqual([]);
});

test("a value that is rounded into the old type fires, and one that fits does not", async () => {
  const workspace = await cafe(BY_PRICE);
  await runOn(workspace, 10);
  const retyped = "alter table raw.menu alter price type decimal(6, 2); update raw.menu set price = 5 where id = 1";
  expect(own(await runOn(workspace, 11, retyped))).toEqual([]);
  const outcome = await runOn(workspace, 12, "update raw.menu set price = 4.75 where id = 2");
  expect(own(outcome)).toEqual(["SnapshotRoundedValues"]);
  const found = trap(outcome, "SnapshotRoundedValues");
  expect(found.evidence.rows).toEqual([["2", "price", "5", "4.75"]]);
  await applyFix(workspace, found);
  expect(own(await runOn(workspace, 13))).toEqual([]);
  expect(await rowsOf(workspace, "select price from prices where id = 2 and dbt_valid_to is null")).toEqual([["4.75"]]);
});

test("dbt_valid_to_current fires when it is adopted or changed, and the fix leaves one current version of each key", async () => {
  const workspace = await cafe(BY_PRICE);
  await runOn(workspace, 10);
  for (const [index, year] of [2099, 9999].entries()) {
    await workspace.write({
      "snapshots/prices.sql": block(`${BY_PRICE}, dbt_valid_to_current="timestamp '${year}-01-01'"`),
    });
    const found = trap(await runOn(workspace, 11 + 2 * index), "SnapshotValidToChanged");
    expect((await applyFix(workspace, found)).error).toBeUndefined();
    expect(own(await runOn(workspace, 12 + 2 * index, "update raw.menu set price = price + 1"))).toEqual([]);
    const open =
      "select id, year(dbt_valid_to) from prices where coalesce(dbt_valid_to > '2030-01-01', true) order by id";
    expect(await rowsOf(workspace, open)).toEqual(["1", "2", "3"].map((id) => [id, String(year)]));
  }
});

test("of many keys a share is looked at, and the message says so", async () => {
  const workspace = await cafe(BY_TIME);
  await runOn(workspace, 10, "insert into raw.menu select range, 'tea', 1, '2024-07-01' from range(10, 25000)");
  const outcome = await runOn(
    workspace,
    11,
    "alter table raw.menu alter id type bigint; update raw.menu set price = 2 where id >= 10",
  );
  expect(own(outcome)).toEqual(["SnapshotMissedByTimestamp"]);
  const { message, evidence } = trap(outcome, "SnapshotMissedByTimestamp");
  expect(evidence.rows).toHaveLength(5);
  expect(message).toMatch(/at least 2,\d{3} keys \(one key in 9 was looked at\)/);
});

test.for([
  ["SnapshotMissedByTimestamp", "update raw.menu set price = 2 where id % 200 = 0"],
  ["SnapshotDuplicateKeys", "insert into raw.menu from raw.menu where id % 200 = 0"],
  ["SnapshotDeletesIgnored", "delete from raw.menu where id % 200 = 0"],
  ["SnapshotNullUpdatedAt", "update raw.menu set updated_at = null where id % 200 = 0"],
  ["SnapshotNullKeys", "insert into raw.menu values (null, 'tea', 1, '2024-07-01')"],
])("among many keys, %s still fires after %s", async ([code, sql]) => {
  const workspace = await cafe(BY_TIME);
  const many = "insert into raw.menu select range, 'tea', 1, '2024-07-01' from range(10, 25000)";
  expect(own(await runOn(workspace, 10, many))).toEqual([]);
  expect(own(await runOn(workspace, 11, sql))).toEqual([code]);
});

test.for([
  BY_TIME,
  `${BY_PRICE}, hard_deletes='new_record', dbt_valid_to_current="date '9999-12-31'"`,
  BY_TIME.replace("'id'", "['id', 'drink']"),
])("a snapshot with no fault costs one query, after its result: %s", async (config) => {
  const workspace = await cafe(config);
  await runOn(workspace, 10);
  await workspace.sql("update raw.menu set price = 7, updated_at = '2024-07-11' where id = 1");
  await workspace.setClock("2024-07-11 12:00:00");
  const spies = ["scalars", "query"].map((method) => vi.spyOn(DuckDbWarehouse.prototype, method));
  onTestFinished(() => void vi.restoreAllMocks());
  await workspace.dbt("snapshot", ({ type }) => type === "finished" && vi.clearAllMocks());
  expect(spies.flatMap((spy) => spy.mock.calls)).toHaveLength(1);
});

test("two keys that swap a value are two missed changes", async () => {
  const workspace = await cafe(BY_TIME);
  await runOn(workspace, 10);
  const outcome = await runOn(workspace, 11, "update raw.menu set price = 6 - price where id < 3");
  expect(trap(outcome, "SnapshotMissedByTimestamp").message).toContain("2 keys, in price");
});

describe("SnapshotOutsidePaths", () => {
  test.for([
    ["snapshot/prices.sql", block(BY_TIME)],
    ["models/prices.sql", block(BY_TIME)],
    ["history/prices.yml", `${IN_YAML} {unique_key: id, strategy: check, check_cols: all}\n`],
  ])("fires for %s, and the fix moves it", async ([path, text]) => {
    const workspace = await cafe("");
    await workspace.write({ "snapshots/prices.sql": null, [path]: text });
    const found = trap(await workspace.dbt("snapshot"), "SnapshotOutsidePaths");
    expect(found.span.path).toBe(path);
    await applyFix(workspace, found);
    expect(own(await runOn(workspace, 10))).toEqual([]);
    expect(await history(workspace)).toHaveLength(3);
  });

  test("is quiet about other snapshot paths, ignored files and other projects", async () => {
    const snapshot = block(BY_TIME, "'raw.menu'");
    const workspace = await open({
      "dbt_project.yml": "name: shop\nprofile: shop\nsnapshot-paths: [history]\n",
      "history/prices.sql": snapshot,
      ".dbtignore": "attic/\n",
      "attic/prices.sql": snapshot,
      "other/dbt_project.yml": "name: other\n",
      "other/snapshots/prices.sql": snapshot,
    });
    expect(own(await workspace.dbt("parse"))).toEqual([]);
  });
});

describe("SnapshotWithoutBlock", () => {
  const proper = (comment = "") =>
    `{% snapshot prices %}\n${comment}{{ config(${BY_TIME}) }}\nselect * from {{ source('raw', 'menu') }}\n{% endsnapshot %}\n`;
  test.for([
    [`snapshot prices {\n-- é }\nconfig(${BY_TIME})\nselect * from source('raw', 'menu');\n}\n`, proper("-- é }\n")],
    [`snapshot prices {\n{ config(${BY_TIME}) }\nselect * from {{ source('raw', 'menu') }}\n}\n`, proper()],
    [`{{ config(${BY_TIME}) }}\nselect * from {{ source('raw', 'menu') }}`, proper("\n")],
  ])("rewrites %s", async ([written, rewritten]) => {
    const workspace = await cafe("", { "snapshots/prices.sql": written });
    expect((await runOn(workspace, 10)).results).toEqual([]);
    await applyFix(workspace, trap(await workspace.ask("analyze"), "SnapshotWithoutBlock"));
    expect(await workspace.read("snapshots/prices.sql")).toBe(rewritten);
    expect(own(await runOn(workspace, 11))).toEqual([]);
    expect(await history(workspace)).toHaveLength(3);
  });

  test("is quiet about comments, and about models that share the folder", async () => {
    const workspace = await cafe(BY_TIME, {
      "dbt_project.yml": "name: shop\nprofile: shop\nsnapshot-paths: [snapshots, models]\n",
      "models/one.sql": "select 1 as one",
      "snapshots/old.sql": `-- snapshot old { select 1 }\n{# ${block(BY_TIME)} #}`,
    });
    expect(own(await workspace.dbt("parse"))).toEqual([]);
  });
});
