import { openWorkspace } from "dabble";
import { expect, test } from "vitest";
import { whyInexact } from "./typedValues";

/** For each type: what is taken, with the text that DuckDB then shows, and what DuckDB would change in silence. */
const CASES = {
  INTEGER: [{ "24.0": "24", " -5 ": "-5", "1e3": "1000", 0: "0" }, ["24.99", "1e-1", "0x10", "007"]],
  BIGNUM: [{ "123456789012345678901234567890": "123456789012345678901234567890" }, ["1.5"]],
  "DECIMAL(6,2)": [{ ".5": "0.50", "1.2500": "1.25", "1.5e1": "15.00" }, ["1.005", "1e-3"]],
  FLOAT: [{ 0.1: "0.1", 16777216: "16777216.0" }, ["16777217", "0.100000001", "1e-60", "1e60"]],
  DOUBLE: [
    { "0.30000000000000004": "0.30000000000000004", "1e+300": "1e+300", "-0.0": "-0.0", nan: "nan" },
    ["9007199254740993", "1e400", "0.1234567890123456789"],
  ],
  DATE: [
    { "2024/1/2": "2024-01-02", "2024-01-02 00:00:00": "2024-01-02", infinity: "infinity" },
    ["25-11-24", "2024-01-02 10:00", "2024-01-02 or so"],
  ],
  TIMESTAMP: [
    { "2024-01-02": "2024-01-02 00:00:00", "2024-01-02T10:00:00.5Z": "2024-01-02 10:00:00.5" },
    ["2024-01-02 10:00:00+02", "2024-01-02 10:00:00.1234567", "24-01-02 10:00"],
  ],
  TIMESTAMP_S: [{ "2024-01-02 10:00:00.000": "2024-01-02 10:00:00" }, ["2024-01-02 10:00:00.6"]],
  "TIMESTAMP WITH TIME ZONE": [{ "2024-01-02 10:00:00+02": "2024-01-02 08:00:00+00" }, ["24-01-02 10:00:00"]],
  TIME: [{ "9:30": "09:30:00" }, ["10:00:00 pm", "10:00:00+02", "2024-01-02 10:00:00"]],
  INTERVAL: [
    { "1 year 2 days 04:05:06.5": "1 year 2 days 04:05:06.5", "1.5 seconds": "00:00:01.5" },
    ["1.5 months", "1.0000005 seconds"],
  ],
  VARCHAR: [{ " 007 ": " 007 " }, []],
};

test("a typed value is taken only if DuckDB stores it as it is", async () => {
  const workspace = await openWorkspace({ files: { "dbt_project.yml": "name: test\nprofile: test\n" } });
  const stored = async (text, type) => (await workspace.sql(`select '${text}'::${type}::varchar`)).rows[0][0];
  for (const [type, [taken, refused]] of Object.entries(CASES)) {
    for (const [text, shown] of Object.entries(taken)) {
      expect(whyInexact(text, { name: "value", type })).toBeUndefined();
      expect(await stored(text, type)).toBe(shown);
      expect(whyInexact(shown, { name: "value", type })).toBeUndefined();
    }
    for (const text of refused) {
      expect(await stored(text, type)).not.toBe(text);
      expect(whyInexact(text, { name: "value", type }), `${text} as ${type}`).toContain(`cannot hold ${text}`);
    }
  }
  await workspace.close();
});
