import { expect, STORY, scenarioOf, test } from "./helpers";

test("everything done is a step, and edits between commands fold into one", async ({ player }) => {
  await player.openLink(scenarioOf({ "models/a.sql": "select 1" }, [], { view: { file: "models/a.sql" } }));
  await player.write("select 2");
  await player.write("select 3 as id");
  await player.run("run");
  await player.sql("create table t (id int)");
  await player.write("select 4 as id");
  await player.showTab("History");
  await expect(player.steps).toHaveText([/Edit models\/a.sql/, /dbt run/, /create table t/, /Edit models\/a.sql/]);
  await player.expectAccessible();
});

test("going back shows the files and tables as they were, and carrying on keeps the old future", async ({
  player,
  page,
}) => {
  await player.openLink(STORY);
  await player.showTable("main.a");
  await player.expectRows([["second"]]);
  await player.showTab("History");
  await player.steps.first().click();
  await expect(player.editor).toContainText("first");
  await player.expectRows([["first"]]);
  await expect(player.notices).toContainText("step 1 of 3");

  await player.button("One step forward").click();
  await expect(player.editor).toContainText("second");
  await player.expectRows([["first"]]);

  await player.write("{{ config(materialized='table') }} select 'third' as word");
  await player.run("run");
  await player.expectRows([["third"]]);

  await player.saved();
  await page.reload();
  await player.showTab("History");
  await player.button(/^Other histories/).click();
  await player.button(/^Step 3: dbt run/).click();
  await expect(player.editor).toContainText("second");
  await player.showTable("main.a");
  await player.expectRows([["second"]]);
});

test("a step takes a note, and can be deleted and brought back", async ({ player, page }) => {
  await player.openLink(STORY);
  await player.showTable("main.a");
  await player.showTab("History");
  await player.changeStep(3, "Add a note");
  await page.getByRole("textbox", { name: "Note" }).fill("Look <b>here</b>");
  await player.button("Save note").click();
  await expect(player.steps.last()).toContainText("Look <b>here</b>");

  await player.changeStep(2, "Delete the step");
  await expect(player.steps).toHaveCount(2);
  await player.expectRows([["first"]]);
  await expect(player.notices).toBeEmpty();
  await player.button("Undo").click();
  await player.expectRows([["second"]]);
});

test("a step that crashes DuckDB fails alone", async ({ player }) => {
  await player.openLink(STORY);
  await player.sql("drop table a; select repeat('x', 4000000000)");
  await expect(player.log).toContainText("DuckDB crashed");
  await player.showTable("main.a");
  await player.expectRows([["second"]]);
});
