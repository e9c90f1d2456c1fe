import { expect } from "vitest";
import { open } from "./helpers";

export const BY_TIME = "unique_key='id', strategy='timestamp', updated_at='updated_at'";
export const BY_PRICE = "unique_key='id', strategy='check', check_cols=['price']";

export const block = (config, from = "source('raw', 'menu')") =>
  `{% snapshot prices %}\n{{ config(${config}) }}\nselect * from {{ ${from} }}\n{% endsnapshot %}\n`;

/** A menu of three drinks, and the snapshot `prices` of it. */
export async function cafe(config, files = {}) {
  const workspace = await open({
    "models/sources.yml": "sources: [{name: raw, tables: [{name: menu, config: {event_time: updated_at}}]}]",
    "snapshots/prices.sql": block(config),
    ...files,
  });
  await workspace.sql(`create schema raw;
    create table raw.menu (id int, drink varchar, price int, updated_at timestamp);
    insert into raw.menu values (1, 'tea', 2, '2024-07-01'), (2, 'mocha', 4, '2024-07-01'), (3, 'juice', 3, '2024-07-10')`);
  return workspace;
}

/** Changes the source, and runs a command at noon on that day of July. */
export async function runOn(workspace, day, sql = "", command = "snapshot") {
  if (sql) await workspace.sql(sql);
  await workspace.setClock(`2024-07-${day} 12:00:00`);
  const outcome = await workspace.dbt(command);
  expect(outcome.ok, outcome.log).toBe(true);
  return outcome;
}
