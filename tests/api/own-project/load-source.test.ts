// How each spelling is read is tested in core/analysis/src/intake/data_file. These tests go on into the warehouse.
import { LIMITS, replay } from "dabble";
import { describe, expect, test } from "vitest";
import { open, rowsOf } from "../helpers.ts";

const sources = (table = "") => ({
  "models/sources.yml": `sources: [{name: raw, tables: [{name: orders, ${table}}]}]`,
});
const load = (workspace, text, answers = undefined, name = "orders.csv") =>
  workspace.loadSource("raw.orders", { name, bytes: Buffer.from(text) }, answers);

async function tableOf(workspace, name = "raw.orders") {
  const { columns, rows } = await workspace.sql(`from ${name}`);
  return [columns.map(({ name, type }) => `${name} ${type}`), ...rows];
}

test("a spreadsheet's export loads with exact values, says what was left out, and replays", async () => {
  const workspace = await open(sources("columns: [{name: SKU, data_type: varchar}]"));
  const text = `Orders,,,,
,,,,
id,sku,amount,placed,seen
12345678901234567890,1.10,"$1,234.50",31-Jan-24,31.01.24 14:05
12345678901234567891,1.1,(500),1-Feb-24,01.02.24 09:00
,Total,734.50,,
`;
  const { ok, notes, preview } = await load(workspace, text);
  expect([ok, notes]).toEqual([true, expect.arrayContaining([expect.stringMatching(/^Line 6 .* left out/)])]);
  const table = [
    ["id VARCHAR", "sku VARCHAR", "amount DECIMAL(18,2)", "placed DATE", "seen TIMESTAMP"],
    ["12345678901234567890", "1.10", "1234.50", "2024-01-31", "2024-01-31 14:05:00"],
    ["12345678901234567891", "1.1", "-500.00", "2024-02-01", "2024-02-01 09:00:00"],
  ];
  expect(await tableOf(workspace)).toEqual(table);
  expect(preview).toMatchObject({ firstRows: table.slice(1), rowCount: 2, headerLine: 3 });
  const replayed = await replay(workspace.scenario());
  expect(await tableOf(replayed.workspace)).toEqual(table);
  await replayed.workspace.close();
});

test("a question changes nothing, and each choice has the answers to call again with", async () => {
  const workspace = await open(sources());
  const text = "id;placed;qty\n1;01/02/2024;1.234\n";
  const first = await load(workspace, text);
  expect(first).toMatchObject({ ok: false, question: { line: 2, text: expect.stringContaining("01/02/2024") } });
  const second = await load(workspace, text, first.question.choices[1].answers);
  expect(second.question.choices.map(({ example }) => example)).toEqual(["1.234", "1234"]);
  expect(workspace.scenario().steps).toEqual([]);
  expect((await load(workspace, text, second.question.choices[1].answers)).ok).toBe(true);
  expect(await rowsOf(workspace, "from raw.orders")).toEqual([["1", "2024-01-02", "1234"]]);
});

test.for([
  ['id,name,price\n1,"TV 55 inch,10\n2,Radio,20\n', "a.csv", /^Line 2 /],
  [Buffer.from("city\nÉvry\n", "latin1"), "a.csv", /not UTF-8 text, from line 2.*"CSV UTF-8"/],
  [Buffer.from("a,b\n1,2\n", "utf16le"), "a.csv", /not UTF-8.*"CSV UTF-8"/],
  ["qty\n24.99\n", "a.csv", /^Line 2 has 24.99 in qty/],
  ["token\nabc\n", "a.csv", /DuckDB cannot read this file.*abc/s],
  ['[{"a": 1},\n{"a": 2,}]', "a.json", /^Line 2 is not valid JSON/],
  ["a,b\n", "a.parquet", /DuckDB cannot read this file/],
  ["PK", "a.xlsx", /"CSV UTF-8"/],
  [Buffer.alloc(LIMITS.dataFileBytes + 1), "a.csv", /at most 50 MB/],
])("a refusal gives its cause, and leaves the earlier table: %#", async ([text, name, said]) => {
  const workspace = await open(sources("columns: [{name: qty, data_type: int}, {name: token, data_type: uuid}]"));
  await load(workspace, "qty\n1\n");
  const before = workspace.scenario();
  const { ok, problem } = await load(workspace, text, {}, name);
  expect([ok, `${problem.message} ${problem.hint}`]).toEqual([false, expect.stringMatching(said)]);
  expect(workspace.scenario()).toEqual(before);
  expect(await rowsOf(workspace, "from raw.orders")).toEqual([["1"]]);
});

test("an unknown source and a view are refused, and a wrong argument is a TypeError", async () => {
  const workspace = await open(sources());
  const file = { name: "a.csv", bytes: Buffer.from("a\n1\n") };
  expect((await workspace.loadSource("raw.order", file)).problem.hint).toContain("raw.orders");
  await expect(workspace.loadSource("raw.orders", { name: "a.csv", bytes: "a" })).rejects.toThrow(/file\.bytes/);
  await expect(workspace.loadSource("raw.orders", file, { dateOrder: "day" })).rejects.toThrow(TypeError);
  expect(workspace.scenario().steps).toEqual([]);
  await workspace.sql("create schema raw; create view raw.orders as select 1");
  expect((await workspace.loadSource("raw.orders", file)).problem.message).toContain("is a view");
});

test("it takes effect before a later call", async () => {
  const workspace = await open(sources());
  const [, rows] = await Promise.all([load(workspace, "a\n1\n"), rowsOf(workspace, "from raw.orders")]);
  expect(rows).toEqual([["1"]]);
});

test("columns that the project reads and the file lacks are named, and a column can be renamed", async () => {
  const workspace = await open({
    ...sources("columns: [{name: order_id, data_type: varchar}]"),
    "models/a.sql": "with o as (select * from {{ source('raw', 'orders') }}) select order_id, Amount, status from o",
  });
  const text = 'Order ID,amount,it\'s "x"\n1,2,3\n';
  const { notes, preview } = await load(workspace, text);
  expect(preview.missingColumns).toEqual(["order_id", "status"]);
  expect(notes[0]).toContain('order_id (the file has "Order ID"), status');
  await load(workspace, text, { columns: { "Order ID": { name: "order_id" }, amount: { type: "double" } } });
  expect((await tableOf(workspace))[0]).toEqual(["order_id VARCHAR", "amount DOUBLE", 'it\'s "x" BIGINT']);
});

test("a flat JSON file keeps its digits, its strings and its nulls", async () => {
  const workspace = await open(sources());
  const text = '{"id": 12345678901234567890, "price": 0.10, "zip": "007"}\n{"price": 2, "zip": ""}\n';
  await load(workspace, text, {}, "orders.ndjson");
  expect(await tableOf(workspace)).toEqual([
    ["id VARCHAR", "price DECIMAL(18,2)", "zip VARCHAR"],
    ["12345678901234567890", "0.10", "007"],
    [null, "2.00", ""],
  ]);
});

describe("a source with an external_location", () => {
  const reading = (location) => ({
    ...sources(`meta: {external_location: "${location}"}`),
    "models/a.sql": "select sum(qty)::int from {{ source('raw', 'orders') }}",
  });
  const missing = async (workspace) => (await workspace.ask("checkup")).missingFiles.map(({ file }) => file);

  test.for([
    ["data/{name}.csv", "data/orders.csv", "data/orders.csv"],
    ["read_csv('./data/o.csv', delim = ';')", "./data/o.csv", "data/o.csv"],
    ["data/orders_*.csv", "data/orders_*.csv", "data/orders_export.csv"],
    ["../shared/*.csv", "../shared/*.csv", "source_data/shared/export.csv"],
  ])("is in the checkup until a file mends it: %s", async ([location, named, path]) => {
    const workspace = await open(reading(location));
    expect(await missing(workspace)).toEqual([named]);
    expect((await workspace.dbt("run")).log).toContain("Checkup");
    for (const qty of [2, 5]) {
      expect((await load(workspace, `id;qty\n1;${qty}\n`, {}, "export.csv")).ok).toBe(true);
      expect((await workspace.dbt("run")).ok).toBe(true);
      expect(await rowsOf(workspace, "from a")).toEqual([[String(qty)]]);
    }
    expect([await missing(workspace), await workspace.read(path)]).toEqual([[], expect.stringContaining("qty")]);
  });

  test.for([
    ["s3://bucket/orders.csv", "not one file that Dabble can write"],
    ["data/orders.parquet", "another kind of file"],
  ])("refuses a file that it would not read: %s", async ([location, said]) => {
    const workspace = await open(reading(location));
    expect(await missing(workspace)).toEqual([location]);
    expect((await load(workspace, "qty\n1\n")).problem.message).toContain(said);
  });
});
