// `cargo dialects` runs every dialect case on native DuckDB. These run again as models, on DuckDB-Wasm.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { open } from "../api/helpers.ts";

/** 1.50 is 1.5, to twelve digits. */
const plain = (cell) => (/^-?\d+\.\d+(e[-+]?\d+)?$/.test(cell) ? String(Number(Number(cell).toPrecision(12))) : cell);
const canonical = (rows) => rows.map((row) => JSON.stringify(row.map(plain))).sort();

test.each(["snowflake", "bigquery", "postgres", "databricks"])(
  "models give the rows that %s gives",
  async (warehouse) => {
    const cases = parse(readFileSync(`tests/dialects/${warehouse}/shared.yml`, "utf8"));
    const files = cases.map(({ sql }, index) => [`models/m${index}.sql`, `{{ config(materialized='table') }}\n${sql}`]);
    const workspace = await open(Object.fromEntries(files), { warehouse });
    const { results } = await workspace.dbt("run");
    for (const [index, { name, rows, fails }] of cases.entries()) {
      const { status, message } = results.find((result) => result.name === `m${index}`);
      expect.soft(status, `${name}: ${message}`).toBe(fails ? "error" : "success");
      if (status === "error") expect.soft(message, name).not.toMatch(/not support|Parser Error|Catalog Error/);
      else
        expect
          .soft(canonical((await workspace.sql(`select * from m${index}`)).rows), name)
          .toEqual(canonical(rows ?? []));
    }
  },
);
