import { expect, test } from "./fixtures";

test("the command line takes a blog's paste, remembers, completes and corrects", async ({ bench, page }) => {
  await bench.open();
  const pasted = await bench.run("$ dbt run \\\n  –-select stg_orders \\\n  —sample “3 days”");
  await expect(pasted).toContainText("read 323 of 60,000 rows");
  await expect(await bench.run("biuld", "failed")).toContainText(/did you mean.*build/i);

  await bench.commandLine.fill("");
  await bench.commandLine.press("ArrowUp");
  await expect(bench.commandLine).toHaveValue("biuld");
  await bench.commandLine.press("ArrowDown");
  await expect(bench.commandLine).toHaveValue("");

  await page.keyboard.type("ls --sel");
  await page.getByRole("option", { name: /^--select\b/ }).click();
  await expect(bench.commandLine).toHaveValue(/^ls --select ?$/);
  await page.keyboard.type(" tag:le");
  await expect(page.getByRole("option")).toHaveText([/legacy/]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(bench.log).toContainText("shop.legacy.till_takings");
});

test("a log line leads to the SQL that ran, and the target switch moves the schema", async ({ bench, page }) => {
  await bench.open();
  await page.getByRole("radio", { name: "prod" }).click();
  await expect(bench.compiled).toContainText('"prod"."stg_orders"');
  await bench.run("run -s stg_orders");
  await bench.button("SQL executed for stg_orders").click();
  await expect(page.getByRole("textbox", { name: "Executed SQL" })).toContainText(/create\s+table.*"prod"/is);
  await bench.button("Rows of stg_orders").click();
  await expect(page.getByRole("grid", { name: "prod.stg_orders" })).toHaveAttribute("aria-rowcount", "60001");

  await bench.run("show -s stg_orders --limit 2");
  await expect(page.getByRole("grid", { name: "dbt show" })).toHaveAttribute("aria-rowcount", "3");
});

test("a failed test opens its failing rows and marks its model", async ({ bench }) => {
  await bench.openProject({
    "models/a.sql": "select unnest([1, 2, 2]) as id",
    "models/a.yml": "models:\n  - name: a\n    columns:\n      - {name: id, data_tests: [unique]}\n",
  });
  await expect(await bench.run("build", "failed")).toContainText("FAIL 1");
  await expect(bench.node("a")).toHaveAccessibleName("a, model, has a failing test");
  await bench.button("Failing rows of unique_a_id").click();
  await bench.expectRows([["2", "2"]]);
});

const ENDLESS = {
  SQL: "select count(*) as n from range(1000000000000000) where hash(range) = 1",
  Jinja: `{% if execute and flags.WHICH == 'run' %}{% for a in range(9999) %}{% for b in range(9999) %}
    {% do run_query('select count(*) from range(10000000)') %}{% endfor %}{% endfor %}{% endif %} select 1 as n`,
};

for (const [kind, body] of Object.entries(ENDLESS)) {
  test(`Stop ends endless ${kind} and restores the warehouse, and the next command waits`, async ({ bench, page }) => {
    await bench.openProject({
      "models/before.sql": "select 1 as id",
      "models/endless.sql": `{{ config(materialized='table') }} -- {{ ref('before') }}\n${body}`,
      "models/later.sql": "select 2 as id",
    });
    await bench.sql("create table kept as select 42 as answer");
    await bench.commandLine.fill("run -s +endless");
    await bench.commandLine.press("Enter");
    // The first result has streamed in while the second node runs.
    await expect(bench.button("Rows of before")).toBeVisible();
    await expect(page.getByRole("progressbar", { name: "Running" })).toHaveAttribute("aria-valuetext", "1 of 2");
    await bench.commandLine.fill("run -s later");
    await bench.commandLine.press("Enter");
    await expect(bench.log).toContainText("Waiting its turn");

    await bench.button("Stop").click();
    await expect(bench.log.getByRole("img", { name: "Stopped" })).toBeVisible();
    await expect(bench.button("Rows of later")).toBeVisible();
    await bench.showTab("Warehouse");
    await expect(page.getByRole("treeitem")).toHaveText(["main", /^kept/, /^later/]);
  });
}

test("Stop ends an endless preview, which then stays stopped", async ({ bench }) => {
  await bench.openProject({ "models/a.sql": ENDLESS.SQL });
  await bench.sql("select 1");
  await bench.button("Preview").click();
  await expect(bench.page.getByRole("img", { name: "Loading" })).toBeVisible();
  await bench.button("Stop").click();
  await expect(bench.button("Try again")).toBeVisible();
  await bench.run("compile");
});

test("the log follows a long run to its summary", async ({ bench }) => {
  const model = (index) => [`models/m_${index}.sql`, `select ${index} as id`];
  await bench.openProject(Object.fromEntries(Array.from({ length: 200 }, (_, index) => model(index))));
  const entry = await bench.run("run");
  await expect(entry.getByText("Done. PASS=200")).toBeInViewport();
});
