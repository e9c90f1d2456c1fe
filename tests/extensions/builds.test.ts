import { execFile } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { encodeLink } from "dabble";
import { describe, expect, onTestFinished, test } from "vitest";
import { extensions } from "../../pkg/duckdb/extensions.js";
import { folderOf, scenarioOf } from "../api/helpers.ts";
import { copyOfBuild } from "./builds.ts";

const ICU = readFileSync(extensions.icu.url);
const JSON_EXTENSION = readFileSync(extensions.json.url);

function build(files) {
  const copy = copyOfBuild(files);
  onTestFinished(() => rmSync(copy, { recursive: true }));
  return copy;
}

const node = (cwd, code, env = {}) =>
  promisify(execFile)(process.execPath, ["--input-type=module", "-e", code], { cwd, env: { ...process.env, ...env } });

/** Replays a link in a build. Gives the steps' results, and the link that this build would send on. */
async function openIn(folder, link) {
  const code = `import { createLink, decodeLink, replay } from "dabble";
    const { workspace, steps, tablesDiffer } = await replay(decodeLink(process.env.LINK));
    const link = await createLink({ ...workspace.scenario(), digest: await workspace.digestTables() });
    console.log(JSON.stringify({ steps, tablesDiffer, link }));`;
  return JSON.parse((await node(folder, code, { LINK: link })).stdout);
}

describe("a link between the two builds", () => {
  const stamped = { "models/a.sql": "{{ config(materialized='table') }} select now() - interval 1 day as moment" };
  const steps = [{ dbt: "run" }, { query: "select moment, typeof(moment) from a" }];
  const link = encodeLink(scenarioOf(stamped, steps));

  test("made without the extensions, gives the same tables with them", async () => {
    const sent = await openIn(build(), link);
    const got = await openIn(".", sent.link);
    expect(got.steps[1].rows.rows).toEqual([["2024-07-09 12:00:00", "TIMESTAMP"]]);
    expect(got).toMatchObject({ tablesDiffer: false, steps: [{ differs: false }, { differs: false }] });
  });

  test("made with them, opens without them, and says what differs and why", async () => {
    const sent = await openIn(".", link);
    expect(sent.steps[1].rows.rows).toEqual([["2024-07-09 12:00:00+00", "TIMESTAMP WITH TIME ZONE"]]);
    const got = await openIn(build(), sent.link);
    expect(got).toMatchObject({ tablesDiffer: true, steps: [{ ok: true }, { ok: true, differs: true }] });
    expect(got.steps[0].outcome.log).toContain("lacks DuckDB's icu extension");
  });
});

test("the build without extensions does date arithmetic, and names each extension that SQL needs", async () => {
  const needs = {
    icu: "select now() at time zone 'Asia/Tokyo'",
    json: "select '[1]' ->> 0",
    parquet: "copy (select 1) to 'a.parquet'",
  };
  const queries = ["select (now() - interval 1 day)::date", ...Object.values(needs)].map((sql) => ({ sql }));
  const [dates, ...refused] = (await openIn(build(), encodeLink(scenarioOf({}, queries)))).steps;
  expect(dates.rows.rows).toEqual([["2024-07-09"]]);
  expect(refused.map(({ error }) => error.match(/DuckDB's (\w+) extension.*this build of Dabble lacks/)?.[1])).toEqual(
    Object.keys(needs),
  );
});

/** The file with the signature at its end blanked. */
const unsigned = (bytes) => Buffer.concat([bytes.subarray(0, -256), Buffer.alloc(256)]);

test("a build made without DABBLE_EXTENSIONS refuses an unsigned extension", async () => {
  const link = encodeLink(scenarioOf({}, [{ sql: "load json" }]));
  const { steps } = await openIn(build({ json: unsigned(JSON_EXTENSION) }), link);
  expect(steps[0].error).toContain("signature");
});

describe("the build", () => {
  async function gather(env) {
    const out = folderOf({});
    const code = `await (await import("./scripts/extensions.js")).gatherExtensions(${JSON.stringify(out)})`;
    const { stderr } = await node(".", code, { DABBLE_OFFLINE: "1", DABBLE_CACHE: folderOf({}), ...env });
    const list = readFileSync(path.join(out, "extensions.js"), "utf8");
    return { stderr, kept: list.match(/\w+(?=: \{ url)/g), allowsUnsigned: list.includes("allowUnsigned = true") };
  }

  test("keeps those of a folder that load, and names the others", async () => {
    const folder = folderOf({
      // Valid wasm, but another extension's.
      "icu.duckdb_extension.wasm": JSON_EXTENSION,
      "json.duckdb_extension.wasm": unsigned(JSON_EXTENSION),
    });
    const { stderr, kept, allowsUnsigned } = await gather({ DABBLE_EXTENSIONS: folder });
    expect({ kept, allowsUnsigned }).toEqual({ kept: ["json"], allowsUnsigned: true });
    expect(stderr).toMatch(/without DuckDB's icu .*cannot load.*\n.*without DuckDB's parquet .*there is no/);
  });

  test("deletes a cached file that is cut short or unsigned", async () => {
    const files = {
      "extensions/v1.4.3/icu.duckdb_extension.wasm": ICU.subarray(0, 100_000),
      "extensions/v1.4.3/json.duckdb_extension.wasm": unsigned(JSON_EXTENSION),
    };
    const cache = folderOf(files);
    const built = await gather({ DABBLE_EXTENSIONS: "", DABBLE_CACHE: cache });
    expect(built).toMatchObject({ kept: null, allowsUnsigned: false });
    expect(Object.keys(files).filter((name) => existsSync(path.join(cache, name)))).toEqual([]);
  });

  test("stops at a folder that does not exist", async () => {
    await expect(gather({ DABBLE_EXTENSIONS: "no/such/folder" })).rejects.toThrow("which does not exist");
  });
});
