import { describe, expect, test } from "vitest";
import { open, rowsOf } from "../helpers.ts";
import { applyFix, trap, traps } from "../traps/helpers.ts";

const SOURCE = { "models/sources.yml": "sources: [{name: till, database: raw, tables: [{name: sales}]}]" };
const CLEAN = "id,city,price,sold\n1,Cork,1234.5,2024-01-31\n2,Évry,20.25,2024-02-01\n";
const ROWS = [
  ["1", "Cork", 1234.5, "2024-01-31"],
  ["2", "Évry", 20.25, "2024-02-01"],
];
/** Each expression fails unless its column has the right kind of type. */
const typedRows = async (workspace, table) =>
  (await rowsOf(workspace, `select id + 0, city, price + 0, sold + 0 from ${table}`)).map((row) =>
    row.with(2, Number(row[2])),
  );
const UNTIDY = Object.entries({
  semicolons: "id;city;price;sold\n1;Cork;1234.5;2024-01-31\n2;Évry;20.25;2024-02-01\n",
  "a European spreadsheet":
    "\ufeffsep=;\r\nid;city;price;sold\r\n1;Cork;1.234,50;31.01.2024\r\n2;Évry;20,25;01.02.2024\r\n",
  "an American one": 'id,city,price,sold\n1,Cork,"1,234.50",1/31/2024\n2,Évry,20.25,2/1/2024\n',
  "a title": `Sales, by city\n\n${CLEAN}`,
  "a padded title and empty rows": `Sales,,,\n,,,\n${CLEAN},,,\n`,
  "an empty first line": `\n${CLEAN}`,
  "mixed line ends": CLEAN.replace("\n", "\r\n"),
  "a separator after each row": CLEAN.replaceAll("\n", ",\n"),
  "spaces after commas": CLEAN.replaceAll(",", ", "),
  "full-width digits": CLEAN.replace("1234.5", "１２３４．５").replace("2024-01-31", "２０２４／０１／３１"),
  "a row of units": CLEAN.replace("\n", "\n-,,(EUR),\n"),
});

test.for(UNTIDY)("a file loaded on a source reads as the clean file does: %s", async ([, text]) => {
  const workspace = await open(SOURCE);
  const { ok, notes } = await workspace.loadSource("till.sales", { name: "sales.csv", bytes: Buffer.from(text) });
  expect(ok, String(notes)).toBe(true);
  expect(await typedRows(workspace, "raw.till.sales")).toEqual(ROWS);
});

describe("a seed", () => {
  test.for(UNTIDY)("that dbt misreads says so, and its fix loads the clean table: %s", async ([, text]) => {
    const workspace = await open({ "seeds/sales.csv": text });
    await applyFix(workspace, trap(await workspace.dbt("seed"), "SeedMisread"));
    expect(traps(await workspace.dbt("seed --full-refresh"))).toEqual([]);
    expect(await typedRows(workspace, "sales")).toEqual(ROWS);
  });

  test("is left alone if it is clean, or configured for what it is", async () => {
    const workspace = await open({
      "seeds/clean.csv": CLEAN,
      "seeds/tags.csv": 'tags\na|b\n"Smith, J"\n',
      "seeds/alike.csv": "salary,lap_time,date_key,end_date\n45322,45322,45322,20240131\n",
      "seeds/codes.csv": "zip,unit\nK1A,kg\n10115,m\n10117,m\n10119,s\n10178,s\n",
      "seeds/sparse.csv": "name,city,age\nAnn,Cork,30\nTotal Wine,Bonn,41\nZoe,,\n",
      "seeds/years.csv": "2023,2024\n2001,2002\n",
      "seeds/times.csv": "seen,ratio\n2024-01-31T10:00:00Z,1e-3\n2024-01-31T10:00:00.5Z,1.250\n",
      "seeds/signs.csv": "price\n$5\n",
      "seeds/meant.csv": "id;sold;paid_on\n1;31/01/2024;45322\n",
      "seeds/seeds.yml": `seeds: [{name: signs, config: {fast: false}},
        {name: meant, config: {delimiter: ';', column_types: {sold: varchar, paid_on: integer}}}]`,
    });
    expect(traps(await workspace.dbt("seed"))).toEqual([]);
    expect(await rowsOf(workspace, "from meant")).toEqual([["1", "31/01/2024", "45322"]]);
  });

  test("whose times dbt leaves as text is rewritten, and a total is pointed out", async () => {
    const workspace = await open({ "seeds/a.csv": "seen\n2024-01-31\n2024-01-31 10:00:00.5\n" });
    await applyFix(workspace, trap(await workspace.dbt("seed"), "SeedMisread"));
    await workspace.dbt("seed --full-refresh");
    expect(await rowsOf(workspace, "select typeof(seen), max(seen) from a group by 1")).toEqual([
      ["TIMESTAMP", "2024-01-31 10:00:00.5"],
    ]);
    await workspace.write({ "seeds/b.csv": `${CLEAN}Total,,1254.75,\n` });
    expect(trap(await workspace.dbt("seed"), "SeedMisread").message).toContain("Line 4 (Total, 1254.75) is a total");
  });

  test("that holds a spreadsheet's date serials is offered the dates", async () => {
    const workspace = await open({ "seeds/a.csv": "sold_on,seen_at\n45322,45322\n45323,45323.4270833333\n" });
    const found = trap(await workspace.dbt("seed"), "SeedMisread");
    expect(found.message).toContain("sold_on has 45322 on line 2, which means 2024-01-31");
    await applyFix(workspace, found);
    expect(traps(await workspace.dbt("seed --full-refresh"))).toEqual([]);
    expect(await rowsOf(workspace, "select *, typeof(seen_at) from a")).toEqual([
      ["2024-01-31", "2024-01-31 00:00:00", "TIMESTAMP"],
      ["2024-02-01", "2024-02-01 10:15:00", "TIMESTAMP"],
    ]);
  });

  test.for([
    ["about 5", "Line 6 has about 5 in price, which makes the whole column text"],
    ["$5", "price has $5 on line 6, which means 5"],
  ])("with %s among its prices is shown that cell", async ([cell, said]) => {
    const workspace = await open({ "seeds/a.csv": `price\n1\n2\n3\n4\n${cell}\n` });
    expect(trap(await workspace.dbt("seed"), "SeedMisread").message).toContain(said);
  });

  test("whose dates read two ways gets no guess for a fix", async () => {
    const workspace = await open({ "seeds/sales.csv": "id,sold\n1,01/02/2024\n" });
    const { message, fix } = trap(await workspace.dbt("seed"), "SeedMisread");
    expect([message, fix]).toEqual([expect.stringContaining("2024-02-01 or 2024-01-02"), undefined]);
    expect((await workspace.ask("tidySeed", "seeds/sales.csv", { dateOrder: "dmy" })).found.text).toBe(
      "id,sold\n1,2024-02-01\n",
    );
  });
});

test.for(["models/a.sql", "models/a.yml", "macros/a.sql", "seeds/a.csv", "profiles.yml"])(
  "%s in another encoding is named, with its line",
  async (path) => {
    const { ok, log } = await (await open({ [path]: Buffer.from("a\ncafé\n", "latin1") })).dbt("build");
    expect([ok, log]).toEqual([false, expect.stringMatching(new RegExp(`${path}.*not UTF-8 text, from line 2`))]);
  },
);

test.each([
  ["models/a.yml", "```yaml\nmodels:\n  - name: a\n```\n", "Markdown"],
  ["models/a.yml", "version:\u00a02\nmodels:\n  - name: a\n", "no-break space"],
  ["dbt_project.yml", "# To do\n", "dbt_project.yml is empty"],
])("%s as pasted or left unfinished gets a message that names the cause", async (path, text, cause) => {
  const workspace = await open({ "models/a.sql": "select 1", [path]: text });
  expect(await workspace.dbt("parse")).toMatchObject({ ok: false, log: expect.stringContaining(cause) });
});
