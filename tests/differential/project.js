// The pieces of text that every kind of scenario is written with.
import { stringify } from "yaml";

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

export const instant = (milliseconds) => new Date(milliseconds).toISOString().slice(0, 19).replace("T", " ");

// Every string is quoted, as dbt reads YAML 1.1, where a plain 2024-07-01 is a date.
export const yaml = (value) => stringify(value, { defaultStringType: "QUOTE_DOUBLE", defaultKeyType: "PLAIN" });

export const projectFile = (settings = {}) => yaml({ name: "shop", profile: "shop", ...settings });

export const sourcesFile = (tables) => yaml({ sources: [{ name: "raw", tables }] });

export function configCall(config) {
  const given = Object.entries(config).filter(([, value]) => value !== undefined);
  // dbt refuses a config() with nothing in it.
  if (given.length === 0) return "";
  return `{{ config(${given.map(([key, value]) => `${key}=${JSON.stringify(value)}`).join(", ")}) }}`;
}

/** SQL that makes raw.NAME hold just these rows. `columns` maps each name to its type. */
export function rawTable(name, columns, rows) {
  const literal = (value) => (value === null ? "null" : `'${value}'`);
  const declared = Object.entries(columns).map(([column, type]) => `${column} ${type}`);
  const tuples = rows.map((row) => `(${Object.keys(columns).map((column) => literal(row[column]))})`);
  const statements = ["create schema if not exists raw", `create or replace table raw.${name} (${declared})`];
  if (rows.length > 0) statements.push(`insert into raw.${name} values ${tuples.join(", ")}`);
  return statements.join(";\n");
}
