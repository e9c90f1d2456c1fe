import { createLink, decodeLink, encodeLink, formatScenario, LIMITS, parseScenario, replay } from "dabble";
import fc from "fast-check";
import { deflateSync } from "fflate";
import { describe, expect, test } from "vitest";
import { checksum } from "../../pkg/dist/scenario/digest.js";
import { cases } from "../conformance/cases.ts";
import { NOW, scenarioOf } from "./helpers.ts";

const SEEDED = { seed: 20240710, numRuns: 300 };

const awkward = [
  "no",
  "1_000",
  "~",
  "2024-07-10",
  "0o7",
  "a: b",
  "#",
  " ",
  "\n",
  "\r\n",
  "\t",
  "\ufeff",
  "\u2028",
  "\u0085",
  "'",
  '"',
  "\\",
  "---",
  "<<",
];
const text = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.array(fc.oneof(fc.constantFrom(...awkward), fc.string()), { maxLength: 6 }).map((parts) => parts.join("")),
);
const plain = { noNullPrototype: true };
const path = fc.stringMatching(/^[a-zé_]{1,5}(\/[a-z _]{1,5}){0,2}(\.sql)?$/);
const content = fc.oneof(text, fc.uint8Array());
const name = fc.stringMatching(/^[A-Z]{1,5}$/);
const instant = fc
  .date({ min: new Date("1900-01-01"), max: new Date("2200-01-01"), noInvalidDate: true })
  .map((date) => date.toISOString().slice(0, 19).replace("T", " "));
const warehouse = fc.constantFrom("duckdb", "snowflake", "bigquery", "postgres", "databricks");
const action = fc.oneof(
  ...Object.entries({
    dbt: text,
    sql: text,
    query: text,
    read: path,
    clock: instant,
    target: fc.option(text),
    warehouse: fc.option(warehouse),
    write: fc.dictionary(path, fc.option(content), plain),
    env: fc.dictionary(name, fc.option(text), plain),
  }).map(([kind, value]) => fc.record({ [kind]: value }, plain)),
);
const marks = fc.record(
  { at: instant, note: text, fails: fc.boolean(), stopped: fc.boolean(), digest: text },
  { requiredKeys: [] },
);
const scenario = fc.record(
  {
    version: fc.constantFrom(1, 2),
    warehouse,
    now: instant,
    files: fc.dictionary(path, content, plain),
    steps: fc.array(fc.tuple(action, marks).map((parts) => Object.assign({}, ...parts))),
    title: text,
    seed: fc.integer({ min: 1, max: 2 ** 32 - 1 }),
    clockType: fc.constantFrom("timestamp", "timestamptz"),
    env: fc.dictionary(name, text, { minKeys: 1, ...plain }),
    view: fc.record({ file: path, step: fc.nat() }, plain),
  },
  { requiredKeys: ["version", "now", "files", "steps"], ...plain },
);

/** A link with a true checksum around any bytes. */
function linkAround(deflated) {
  const sum = Buffer.alloc(4);
  sum.writeUInt32BE(checksum(deflated));
  const base64 = Buffer.concat([sum, deflated]).toString("base64").replaceAll("=", "");
  return `#v1.${base64.replaceAll("Z", "Z0").replaceAll("+", "Z1").replaceAll("/", "Z2")}`;
}

describe("any scenario", () => {
  test("comes back from its link, which is letters and digits alone", () => {
    fc.assert(
      fc.property(scenario, (original) => {
        const link = encodeLink(original, "https://example.com/dabble/#old");
        expect(link).toMatch(/^https:\/\/example\.com\/dabble\/#v1\.[A-Za-z0-9]+$/);
        expect(decodeLink(link)).toEqual(original);
      }),
      SEEDED,
    );
  });

  test("comes back from its YAML", () => {
    fc.assert(
      fc.property(scenario, (original) => {
        expect(parseScenario(formatScenario(original))).toEqual(original);
      }),
      SEEDED,
    );
  });

  test("says that it is damaged when its link is cut or changed", () => {
    fc.assert(
      fc.property(scenario, fc.nat(), (original, place) => {
        const link = encodeLink(original);
        // The last letter may hold bits that base64 does not use.
        const at = 3 + (place % (link.length - 5));
        const changed = `${link.slice(0, at + 1)}${link[at + 1] === "a" ? "b" : "a"}${link.slice(at + 2)}`;
        expect(() => decodeLink(link.slice(0, at))).toThrow("cut short or damaged");
        if (at + 2 < link.length) expect(() => decodeLink(changed)).toThrow("cut short or damaged");
      }),
      SEEDED,
    );
  });
});

describe("a link", () => {
  test("of any bytes or JSON is refused with a reason", () => {
    const deflatedJson = fc.json().map((json) => deflateSync(Buffer.from(json)));
    fc.assert(
      fc.property(fc.oneof(fc.uint8Array(), deflatedJson), (bytes) => {
        expect(() => decodeLink(linkAround(bytes))).toThrow(/damaged|not a valid scenario/);
      }),
      SEEDED,
    );
  });

  test("survives a sentence's punctuation and a mail's line breaks", () => {
    const original = scenarioOf({}, [{ dbt: "build" }]);
    const link = encodeLink(original);
    expect(decodeLink(`${link}).`)).toEqual(original);
    expect(decodeLink(`${link.slice(0, 20)}%0A${link.slice(20)}`)).toEqual(original);
  });

  test("that inflates past the limit is refused, and so is making one", () => {
    expect(() => decodeLink(linkAround(deflateSync(new Uint8Array(2 * LIMITS.linkBytes))))).toThrow("more than 20 MB");
    expect(() => encodeLink(scenarioOf({ "seeds/a.csv": "a".repeat(LIMITS.linkBytes) }))).toThrow("at most 20 MB");
  });

  test("of a later version asks for a newer Dabble", () => {
    expect(() => decodeLink("#v2.abc")).toThrow("needs a newer Dabble");
  });

  test("tells when its replay differs", async () => {
    const { workspace } = await replay(
      scenarioOf({}, [{ sql: "create table t as select 1 as a" }, { query: "select 1" }]),
    );
    const sent = { ...workspace.scenario(), digest: await workspace.digestTables() };
    await workspace.close();
    const differences = async (received) => {
      const { workspace, steps, tablesDiffer } = await replay(decodeLink(encodeLink(received)));
      await workspace.close();
      return [...steps.map(({ differs }) => differs), tablesDiffer];
    };
    const changed = (index, action) => ({
      ...sent,
      steps: sent.steps.with(index, { ...sent.steps[index], ...action }),
    });
    expect(await differences(sent)).toEqual([false, false, false]);
    expect(await differences(changed(1, { query: "select 2" }))).toEqual([false, true, false]);
    expect(await differences(changed(0, { sql: "create table t as select 2 as a" }))).toEqual([false, false, true]);
  });
});

test.for([
  ["files: [", /line 1/],
  ["steps: []", /At files/],
  ["files: {../a.sql: x}", /At files > \.\.\/a\.sql: not a path inside the project/],
  ["files: {}\nsteps: [{dbt: run}, {dtb: run}]", /At step 2: expected one of dbt, sql/],
  ["files: {}\nsteps: [{dbt: run, sql: select 1}]", /At step 1: .*"sql"/],
  ["files: {}\nsteps: [{clock: tomorrow}]", new RegExp(`At step 1 > clock: .*${NOW}`)],
  ["files: {}\nwarehouse: redshift", /At warehouse: expected one of duckdb, snowflake/],
  ["version: 3\nfiles: {}", /newer Dabble/],
])("the bad scenario %j is told its place and cause", ([yaml, message]) => {
  expect(() => parseScenario(yaml)).toThrow(message);
});

describe("conformance cases", () => {
  test("have a median link of under 600 characters", () => {
    const lengths = cases.map(({ scenario }) => encodeLink(scenario(), "https://example.com/dabble/").length);
    expect(lengths.sort((a, b) => a - b)[lengths.length >> 1]).toBeLessThan(600);
  });

  test("come back from a link as they were or, where something private was left out, with the same results", async () => {
    const digests = async (each) => {
      const { workspace } = await replay(each);
      await workspace.close();
      return workspace.scenario().steps.map(({ digest }) => digest);
    };
    for (const { name, scenario } of cases) {
      const [sent, received] = [scenario(), decodeLink(await createLink(scenario()))];
      if (encodeLink(received) === encodeLink(sent)) expect(received.steps, name).toEqual(sent.steps);
      else expect(await digests(received), name).toEqual(await digests(sent));
    }
  });
});
