import { replay } from "dabble";
import { describe, expect, test } from "vitest";
import { open, rowsOf } from "../helpers.ts";
import { applyFix, trap, traps } from "../traps/helpers.ts";

const SOURCE = { "models/sources.yml": "sources: [{name: till, database: raw, tables: [{name: sales}]}]" };
const CLEAN = "id,city,price,sold\n1,Cork,1234.5,2024-01-31\n2,Évry,20.25,2024-02-01\n";
const TABLE = {
  columns: ["id", "city", "price", "sold"].map((name) => ({
    name,
    type: expect.not.stringMatching(name === "city" ? /^$/ : /VARCHAR/),
  })),
  rows: [
    ["1", "Cork", "1234.5", "2024-01-31"],
    ["2", "Évry", "20.25", "2024-02-01"],
  ],
};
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

const plan = (workspace, text, choices = [], name = "sales.csv") =>
  workspace.ask("planLoad", "source.shop.till.sales", name, Buffer.from(text), choices);

async function load(workspace, text, choices = []) {
  const { path, tidied, sql } = (await plan(workspace, text, choices)).found;
  await workspace.write({ [path]: tidied.text });
  await workspace.sql(sql);
  return workspace.sql("from raw.till.sales");
}

describe("a file dropped on a source", () => {
  test.for(UNTIDY)("reads as the clean file does: %s", async ([, text]) => {
    const workspace = await open(SOURCE);
    expect(await load(workspace, text)).toEqual(TABLE);
    expect(await load(workspace, text)).toEqual(await load(workspace, CLEAN));
  });

  test("is there again after a replay", async () => {
    const workspace = await open(SOURCE);
    await load(workspace, CLEAN);
    const replayed = await replay(workspace.scenario());
    expect(await replayed.workspace.sql("from raw.till.sales")).toEqual(TABLE);
    await replayed.workspace.close();
  });

  test.for([
    ["id,sold\n1,01/02/2024\n", "01/02/2024", { dayFirst: "2024-02-01", monthFirst: "2024-01-02" }],
    ["id,sold_on\n1,45322\n", "45322", { dateSerial: "2024-01-31", plainNumber: "45322" }],
    ["id;price\n1;1,234\n", "1,234", { decimalPoint: "1234", decimalComma: "1.234" }],
    ["id;price\n1;1.234\n", "1.234", { decimalPoint: "1.234", decimalComma: "1234" }],
  ])("is asked about where it reads two ways: %j", async ([text, cell, readings]) => {
    const workspace = await open(SOURCE);
    expect((await plan(workspace, text)).found.tidied.question).toMatchObject({
      line: 2,
      cell,
      readings: Object.entries(readings),
    });
    for (const [choice, value] of Object.entries(readings))
      expect((await load(workspace, text, [choice])).rows).toEqual([["1", value]]);
  });

  test("reads an accountant's negatives, and names the cell that keeps a column text", async () => {
    const workspace = await open(SOURCE);
    const text = "a,b\n(7.75),1\n1.50-,2\nN/A,about 3\n#DIV/0!,4\n";
    expect((await load(workspace, text)).rows.map(([a]) => a)).toEqual(["-7.75", "-1.5", null, null]);
    expect((await plan(workspace, text)).found.tidied.remarks).toEqual(["b may stay text, as it holds about 3"]);
  });

  test("keeps text that only looks like a number or a date", async () => {
    const row = ["007", "555 123 456", "1.2.10", "$5", " a "];
    expect((await load(await open(SOURCE), `a,b,c,d,e\n${row}\n`)).rows).toEqual([row]);
  });

  test.for([
    ["a,b\n1,2\n\n3,4,5\n6,7\n", "Line 4 has 3 cells"],
    [`${CLEAN}Total,,1254.75,\n`, "Line 4 looks like a total"],
    [`${CLEAN}\nExported on Monday\n`, "Line 5 has one cell"],
    [Buffer.from(CLEAN, "latin1"), "not UTF-8 text, from line 3"],
    [Buffer.from("a,b\n1,2\n", "utf16le"), "not UTF-8"],
    ["\n", "empty"],
  ])("is refused with its cause: %#", async ([text, message]) => {
    expect((await plan(await open(SOURCE), text)).problem.message).toContain(message);
  });
});

describe("a seed", () => {
  test.for(UNTIDY)("that dbt misreads says so, and its fix loads the clean table: %s", async ([, text]) => {
    const workspace = await open({ "seeds/sales.csv": text });
    await applyFix(workspace, trap(await workspace.dbt("seed"), "SeedMisread"));
    expect(traps(await workspace.dbt("seed --full-refresh"))).toEqual([]);
    expect(await workspace.sql("from sales")).toEqual(TABLE);
  });

  test("is left alone if it is clean, or configured for what it is", async () => {
    const workspace = await open({
      "seeds/clean.csv": CLEAN,
      "seeds/tags.csv": 'tags\na|b\n"Smith, J"\n',
      "seeds/alike.csv": "salary,lap_time,date_key,end_date\n45322,45322,45322,20240131\n",
      "seeds/codes.csv": "zip,unit\nK1A,kg\n10115,m\n10117,m\n10119,s\n10178,s\n",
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
    expect(trap(await workspace.dbt("seed"), "SeedMisread").message).toContain("line 4 looks like a total");
  });

  test("that holds a spreadsheet's date serials is offered the dates", async () => {
    const workspace = await open({ "seeds/a.csv": "sold_on,seen_at\n45322,45322\n45323,45323.4270833333\n" });
    const found = trap(await workspace.dbt("seed"), "SeedMisread");
    expect(found.message).toContain("sold_on has spreadsheet dates such as 45322, for 2024-01-31");
    await applyFix(workspace, found);
    expect(traps(await workspace.dbt("seed --full-refresh"))).toEqual([]);
    expect(await rowsOf(workspace, "select *, typeof(seen_at) from a")).toEqual([
      ["2024-01-31", "2024-01-31 00:00:00", "TIMESTAMP"],
      ["2024-02-01", "2024-02-01 10:15:00", "TIMESTAMP"],
    ]);
  });

  test.for([
    ["about 5", "line 6 has about 5 in price, which makes the whole column text"],
    ["$5", "line 6 has $5 in price, which dbt takes for a number"],
  ])("with %s among its prices is shown that cell", async ([cell, said]) => {
    const workspace = await open({ "seeds/a.csv": `price\n1\n2\n3\n4\n${cell}\n` });
    expect(trap(await workspace.dbt("seed"), "SeedMisread").message).toContain(said);
  });

  test("whose dates read two ways gets no guess for a fix", async () => {
    const workspace = await open({ "seeds/sales.csv": "id,sold\n1,01/02/2024\n" });
    const { message, fix } = trap(await workspace.dbt("seed"), "SeedMisread");
    expect([message, fix]).toEqual([expect.stringContaining("2024-02-01 or 2024-01-02"), undefined]);
    expect((await workspace.ask("tidySeed", "seeds/sales.csv", ["dayFirst"])).found.text).toBe(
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
