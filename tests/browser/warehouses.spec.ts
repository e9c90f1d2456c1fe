import { PROJECT, zip } from "./fixtures";
import { expect, Player, scenarioOf, test } from "./sharing/helpers";

const runsAs = (player, title) => expect(player.button(`Runs as: ${title}`)).toBeVisible();

test("a switch by keyboard changes the answers, and outlives undo, a reload and a link", async ({ player, page }) => {
  const files = {
    "models/sources.yml": "sources: [{name: raw, tables: [{name: orders}]}]",
    "models/labels.sql": "select id, concat(item, null) as label from {{ source('raw', 'orders') }}",
  };
  const steps = [
    { sql: "create schema raw; create table raw.orders as select 1 as id, 'tea' as item" },
    { dbt: "run" },
  ];
  await player.openLink(scenarioOf(files, steps, { view: { file: "models/labels.sql" } }));
  async function chooseSnowflake() {
    await player.button("Runs as: DuckDB").press("Enter");
    await page.keyboard.type("s");
    await page.keyboard.press("Enter");
    await runsAs(player, "Snowflake");
  }
  await chooseSnowflake();
  await expect(page.getByText(/what dbt built are dropped/)).toBeVisible();
  await player.button("Undo").click();
  await player.showTable("main.labels");
  await player.expectRows([["1", "tea"]]);

  await chooseSnowflake();
  await player.showTable("RAW.ORDERS");
  await player.grid.getByRole("gridcell", { name: "1", exact: true }).dblclick();
  await page.keyboard.type("7");
  await page.keyboard.press("Enter");
  await player.run("run");
  await expect(player.compiled).toContainText("concat(item, null)");
  await page.getByRole("radio", { name: "DuckDB" }).click();
  await expect(page.getByRole("textbox", { name: "DuckDB's SQL" })).toContainText("LABEL");
  await player.saved();
  await page.reload();

  const recipient = new Player(await page.context().newPage());
  await recipient.page.goto((await player.link()).replace("#", "?embed#"));
  await runsAs(recipient, "Snowflake");
  await recipient.sql("grant select on labels to reader; select id, iff(label is null, 'none', label) from labels");
  await recipient.expectRows([["7", "none"]]);
  await expect(recipient.log).toContainText("no effect");
  await expect(recipient.notices).toBeEmpty();
});

test("a project with no profile is recognised, or else the page asks and an error offers", async ({ player, page }) => {
  await player.openProject({ "models/a.sql": "select safe_divide(1, 0) as n # it's null\nfrom (select 1)" });
  await runsAs(player, "BigQuery");
  await expect(player.editor.locator(".code-comment")).toHaveText("# it's null");
  await expect(player.editor.locator(".code-string")).toHaveCount(0);
  await player.run("run");

  await page.getByLabel("Open zip").setInputFiles(zip({ ...PROJECT, "models/a.sql": "select iff(true, 1, 0) as n" }));
  await expect(player.notices).toContainText("It may be Snowflake: it has iff() in models/a.sql");
  await runsAs(player, "DuckDB");
  await player.expectAccessible();
  const failed = await player.run("run", "failed");
  await failed.getByRole("button", { name: "Run as Snowflake" }).click();
  await player.run("run");
});
