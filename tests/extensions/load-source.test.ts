// The files that need DuckDB's extensions: Parquet, and JSON with lists and objects in it.
import { replay } from "dabble";
import { expect, test } from "vitest";
import { open, rowsOf } from "../api/helpers.ts";

const sources = (table = "") => ({
  "models/sources.yml": `sources: [{name: raw, tables: [{name: orders, ${table}}]}]`,
});
const typesOf = ({ preview }) => preview.columns.map(({ name, type }) => `${name} ${type}`);

test("lists and objects in JSON get types that keep their digits", async () => {
  const workspace = await open(sources());
  const text = `[{"lines": [{"sku": "007", "price": 0.1}, {"price": 19.99}], "extra": {"n": 12345678901234567890}},
    {"lines": [], "extra": null}]`;
  const loaded = await workspace.loadSource("raw.orders", { name: "orders.json", bytes: Buffer.from(text) });
  expect(typesOf(loaded)).toEqual(["lines STRUCT(sku VARCHAR, price DECIMAL(18,2))[]", "extra JSON"]);
  expect(await rowsOf(workspace, "select lines[1].sku, lines[2].price, extra from raw.orders")).toEqual([
    ["007", "19.99", '{"n": 12345678901234567890}'],
    [null, null, null],
  ]);
});

async function parquet() {
  const workspace = await open();
  await workspace.sql("copy (select 7 as id, 24.99::double as price, '007' as zip) to 'a.parquet'");
  const [[hex]] = await rowsOf(workspace, "select hex(content) from read_blob('a.parquet')");
  return { name: "orders.parquet", bytes: Buffer.from(hex, "hex") };
}

test("a Parquet file keeps its types but for the declared ones, and replays", async () => {
  const workspace = await open(sources("columns: [{name: price, data_type: 'number(10,2)'}, {name: sold}]"));
  const loaded = await workspace.loadSource("raw.orders", await parquet(), { columns: { zip: { name: "code" } } });
  expect(typesOf(loaded)).toEqual(["id INTEGER", "price DECIMAL(10,2)", "code VARCHAR"]);
  expect(loaded.preview.missingColumns).toEqual(["sold"]);
  const replayed = await replay(workspace.scenario());
  expect(await rowsOf(replayed.workspace, "from raw.orders")).toEqual([["7", "24.99", "007"]]);
  await replayed.workspace.close();
});

test("a declared type that would round a Parquet value is refused", async () => {
  const workspace = await open(sources("columns: [{name: price, data_type: integer}]"));
  const { problem } = await workspace.loadSource("raw.orders", await parquet());
  expect([problem.message, workspace.scenario().steps]).toEqual([expect.stringMatching(/price .*24\.99/), []]);
});

test("a Parquet file mends an external_location", async () => {
  const workspace = await open(sources("meta: {external_location: \"read_parquet('data/*.parquet')\"}"));
  await workspace.loadSource("raw.orders", await parquet());
  const { log } = await workspace.dbt(`show --inline "select price from {{ source('raw', 'orders') }}"`);
  expect(log).toContain("24.99");
});
