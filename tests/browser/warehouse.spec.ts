import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures";

test("a million rows scroll to their end and sort in DuckDB", async ({ bench, page }) => {
  await bench.open();
  await bench.sql("create table raw.big as select range as id, range % 7 as day from range(1000000)");
  await bench.showTable("raw.big");
  await expect(bench.row("big 1,000,000 rows in raw")).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await expect(bench.row("day BIGINT")).toBeVisible();

  await bench.grid.evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await expect(bench.grid.getByRole("gridcell", { name: "999999" })).toBeInViewport();
  expect((await bench.rows()).length).toBeLessThan(60);

  const day = bench.grid.getByRole("columnheader", { name: "day" });
  await day.click();
  await expect.poll(async () => (await bench.rows()).at(-1)).toEqual(["999998", "6"]);
  await day.click();
  await expect(day).toHaveAttribute("aria-sort", "descending");
  await page.keyboard.press("ControlOrMeta+Home");
  await expect.poll(async () => (await bench.rows())[0]).toEqual(["6", "6"]);
});

test("values are exact, NULL is not the empty string, and a CSV holds no formula", async ({ bench, page }) => {
  await bench.open();
  await bench.sql(`select 9007199254740993 as big, -12345678901234567.89::decimal(20, 2) as money,
    timestamp '2024-02-29 23:59:59.000001' as instant, null as nothing, '' as blank, '=1+1' as "@sum", 'a,"b"' as text;`);
  await bench.expectRows([
    ["9007199254740993", "-12345678901234567.89", "2024-02-29 23:59:59.000001", "NULL", "", "=1+1", 'a,"b"'],
  ]);
  await expect(bench.grid.getByRole("gridcell", { name: "empty string" })).toHaveCount(1);

  const download = page.waitForEvent("download");
  await bench.button("Download as CSV").click();
  expect(readFileSync(await (await download).path(), "utf8").split("\r\n")).toEqual([
    "big,money,instant,nothing,blank,'@sum,text",
    `9007199254740993,-12345678901234567.89,2024-02-29 23:59:59.000001,,"",'=1+1,"a,""b"""`,
    "",
  ]);

  await bench.sql("select nonsense");
  await expect(page.getByRole("alert")).toContainText("Binder Error");
});

test("a query's CSV has all its rows, whatever follows its semicolon", async ({ bench, page }) => {
  await bench.open();
  await bench.sql("select range as n, ';' as mark from range(12000); -- it's all of them\n/* ; */ ;");
  await expect(bench.grid.getByRole("columnheader", { name: "mark" })).toBeVisible();
  const download = page.waitForEvent("download");
  await bench.button("Download as CSV").click();
  const lines = readFileSync(await (await download).path(), "utf8").split("\r\n");
  expect([lines.length, lines.at(-2)]).toEqual([12002, '11999,";"']);
});

test("a source's rows are edited, added and deleted, each as a recorded step", async ({ bench, page }) => {
  await bench.openProject({ "models/s.yml": "sources:\n  - {name: main, tables: [{name: pets}]}\n" });
  await bench.sql(`create table pets as from (values (1, 'cat'), (1, 'cat'), (2, 'dog')) as pets(id, kind);
    create table other as select 1 as id`);
  await bench.showTable("main.other");
  await expect(bench.grid).toHaveAttribute("aria-readonly", "true");
  await bench.showTable("main.pets");
  const cell = (name: string) => bench.grid.getByRole("gridcell", { name, exact: true });

  await cell("cat").first().click();
  await page.keyboard.press("Enter");
  await page.keyboard.type("o'possum\n");
  await bench.expectRows([
    ["1", "o'possum"],
    ["1", "cat"],
    ["2", "dog"],
  ]);
  await cell("2").dblclick();
  await page.keyboard.type("two\n");
  await expect(page.getByRole("status").filter({ hasText: "Conversion Error" })).toBeVisible();
  await bench.button("Dismiss").click();

  await cell("cat").click();
  await bench.button("Delete the row").click();
  await expect(cell("cat")).toHaveCount(0);
  await bench.button("Add a row").click();
  await page.keyboard.type("3");
  await page.keyboard.press("Tab");
  await page.keyboard.type("hare\n");
  await expect(cell("hare")).toBeVisible();
  await cell("dog").click();
  await bench.button("Set the cell to NULL").click();
  await bench.expectRows([
    ["1", "o'possum"],
    ["2", "NULL"],
    ["3", "hare"],
  ]);
  await expect(bench.log).toContainText(`update "warehouse"."main"."pets" set "kind" = null where "id" = 2`);
  await expect(bench.log).toContainText(`insert into "warehouse"."main"."pets" values (3, 'hare')`);
});
