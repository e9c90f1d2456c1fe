import { expect, test } from "./fixtures";

const PROFILE = `test:
  target: dev
  outputs:
    dev: { type: duckdb, path: warehouse.duckdb, schema: dev }
    prod: { type: duckdb, path: warehouse.duckdb, schema: prod }
`;

test("a broken model stays listed until it is mended, wherever that is", async ({ bench, page }) => {
  await bench.openProject({
    "macros/money.sql": "{% macro money(n) %}\n{{ n }}::decimel\n{% endmacro %}",
    "models/a.sql": "select 1 as id",
    "models/b.sql": "select {{ money(1) }} as total",
    "models/c.sql": "select {{ var('vat_rte') }} as rate",
    "profiles.yml": PROFILE,
  });
  const problems = page.getByRole("list", { name: "Problems" }).getByRole("listitem");
  await bench.showTab("Problems");
  await expect(problems).toHaveText([/vat_rte.*models\/c.sql:1/]);

  await bench.run("run -s b", "failed");
  await bench.run("run -s a");
  await bench.showTab("Problems");
  await expect(problems).toHaveText([/decimel.*macros\/money.sql:2/s, /vat_rte/]);
  await expect(bench.node("a")).toHaveAccessibleName(/succeeded/);

  await page.getByRole("radio", { name: "prod" }).click();
  await expect(bench.node("a")).toHaveAccessibleName("a, model");
  await expect(problems).toHaveText([/vat_rte/]);
  await page.getByRole("radio", { name: "dev" }).click();
  await expect(bench.node("a")).toHaveAccessibleName(/succeeded/);

  await problems
    .getByRole("button", { name: /money.sql:2/ })
    .first()
    .click();
  await expect(bench.editor.locator(".cm-lintRange-error")).toHaveText("decimel");
  await bench.write("{% macro money(n) %}{{ n }}::decimal{% endmacro %}");
  await expect(problems).toHaveText([/vat_rte/]);
  await bench.row("dbt_project.yml").click();
  await bench.write("name: test\nprofile: test\nvars: {vat_rte: 1}\nmodels: {+materialized: tabel}");
  await expect(problems).toHaveText([/'tabel'.*dbt_project.yml:4/]);
  await bench.button("Change to 'table'").click();
  await expect(page.getByText("No problems")).toBeVisible();
});

test("a preview's error quotes the model's line and underlines it", async ({ bench, page }) => {
  await bench.openProject({ "models/a.sql": "select\n  'it''s' as text,\n  nonsense\nfrom range(3)" });
  const underlined = bench.editor.locator(".cm-lintRange-error");
  await bench.editor.press("ControlOrMeta+Enter");
  await expect(underlined).toHaveText("nonsense");
  await expect(page.locator(".rows-message")).toContainText(/SQL: nonsense.*models\/a.sql:3:3/s);
  await expect(page.locator(".rows-message")).not.toContainText("query(");
  await bench.write("select 1");
  await expect(underlined).toHaveCount(0);
});

test("the compiled pane does not wait for an endless loop that has been mended", async ({ bench, page }) => {
  await bench.openProject({ "models/a.sql": "select 1" });
  await expect(bench.compiled).toHaveText("select 1");
  const worker = page.workers().find((worker) => worker.url().includes("language"));
  const ended = new Promise((resolve) => worker.once("close", resolve));
  await bench.write(
    "{% for a in range(99999) %}{% for b in range(99999) %}{% set c = [a, b] | join %}{% endfor %}{% endfor %}",
  );
  await bench.write("select 2");
  await expect(bench.compiled).toHaveText("select 2");
  await ended;
  await expect(page.getByText(/took more than/)).toHaveCount(0);
});
