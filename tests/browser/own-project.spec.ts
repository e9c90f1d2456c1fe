import type { Locator } from "@playwright/test";
import { expect, PROJECT, test, zip } from "./fixtures";

async function drop(target: Locator, name: string, bytes: Buffer) {
  const dataTransfer = await target.page().evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...bytes]] as const,
  );
  await target.dispatchEvent("dragover", { dataTransfer });
  await target.dispatchEvent("drop", { dataTransfer });
}

const SNOWFLAKE_PROJECT = {
  ...PROJECT,
  "profiles.yml": `test:
  target: dev
  outputs:
    dev: {type: snowflake, database: analytics, schema: "{{ env_var('MY_SCHEMA') }}", password: Hunter-22}
    prod: {type: snowflake, database: analytics, schema: live, password: Hunter-22}
`,
  "models/sources.yml":
    "\ufeffsources:\r\n  - name: till\r\n    database: raw\r\n    tables: [{name: sales}, {name: buyers}]\r\n",
  "models\\été 2024\\takings.sql": `{{ config(materialized='table', cluster_by=['sold']) }}
    select sold, price, b.id as buyer from {{ source('till', 'sales') }} s
    join {{ source('till', 'buyers') }} b on b.id = s.buyer_id order by 1`,
  "models/flagged.sql": "select iff(true, 1, 0) as flag",
  "seeds/cities.csv": "id;city\n1;Cork\n",
};

test("a Snowflake project with no data is led, step by step, to a build that replays", async ({ bench, page }) => {
  await bench.open();
  await drop(bench.log, "shop.zip", zip(SNOWFLAKE_PROJECT).buffer);
  await expect(page.getByText("credentials out of its profiles.yml")).toBeVisible();
  await bench.row("profiles.yml").click();
  await expect(bench.editor).toContainText("live");
  await expect(bench.editor).not.toContainText("Hunter");

  await bench.button("See what to do").click();
  const checkup = page.getByRole("tabpanel", { name: "Checkup" });
  await checkup.getByLabel("MY_SCHEMA").fill("me");
  await page.keyboard.press("Enter");
  await expect(checkup.getByRole("heading")).toHaveText([
    "The project parses",
    "Environment variables",
    "Give 2 sources some data",
    "Tidy 1 seed",
    "Translate 1 file to DuckDB's dialect",
  ]);
  await expect(checkup).toContainText("written for Snowflake");
  await bench.expectAccessible();

  await drop(bench.node("till.sales"), "old.csv", Buffer.from("city\nÉvry\n", "latin1"));
  await expect(page.getByRole("alert")).toContainText("not UTF-8 text, from line 2");
  await bench.button("Close").click();
  const sales = checkup.getByRole("listitem").filter({ hasText: "till.sales" });
  await drop(sales, "export.csv", Buffer.from("Sales\r\n\r\nbuyer_id;price;sold\r\n7;1,50;01/02/2024\r\n;;\r\n"));
  await bench.button("Day first 2024-02-01").click();
  await expect(sales).toContainText(/1 row.*semicolons/);
  await bench.button("Make up rows for 1 source").click();
  await expect(checkup).toContainText("Every source has a table");
  await bench.button("Tidy cities.csv").click();
  await expect(checkup).not.toContainText("Tidy");

  const entry = await bench.run("dbt build", "failed");
  await expect(entry).toContainText("iff() belongs to the dialect of Snowflake");
  await expect(bench.button(/^Workspace: /)).toHaveAttribute("data-saving", "saved");
  await page.reload();
  await bench.showTable("me.takings");
  await bench.expectRows([["2024-02-01", "1.5", "7"]]);
  await bench.showTable("me.cities");
  await bench.expectRows([["1", "Cork"]]);
});

test("missing packages, tabs, an extension and a limit are each named, and the page lives on", async ({
  bench,
  page,
}) => {
  await bench.openProject({
    "packages.yml": "packages: [{package: someone/tools, version: 1.0.0}]",
    "models/a.yml": "models:\n\t- name: a\n",
    "models/a.sql": "select current_date - 1 = (now() - interval 1 day)::date as same",
  });
  await bench.button("See what to do").click();
  const checkup = page.getByRole("tabpanel", { name: "Checkup" });
  await expect(checkup).toContainText("someone/tools");
  await bench.row("packages.yml").click();
  await bench.write("packages: []");
  await expect(checkup).toContainText("YAML does not allow tabs");
  await bench.row("a.yml").click();
  await bench.write(`a: ${"[".repeat(200)}${"]".repeat(200)}`);
  await expect(checkup).toContainText("past Dabble's limit");
  await bench.write("models: []");
  await expect(checkup).toContainText("Nothing in its files stands in the way");

  await bench.sql("load spatial");
  await expect(bench.log).toContainText("DuckDB's spatial extension");
  await bench.run("dbt run");
  await bench.showTable("main.a");
  await bench.expectRows([["true"]]);
});
