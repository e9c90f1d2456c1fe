// Whatever removes something can be undone, after a reload too, or asks first.
import { expect, STORY, scenarioOf, test } from "./helpers";

const TWO_FILES = scenarioOf({ "models/a.sql": "select 'a'", "models/b.sql": "select 'b'" });

test("undoing a new file asks before its text goes, and the text comes back after a reload", async ({
  player,
  page,
}) => {
  await player.openLink(TWO_FILES);
  await player.button("New file").click();
  await page.getByRole("textbox", { name: "Path" }).fill("models/fresh.sql");
  await page.keyboard.press("Enter");
  await expect(player.editor).toBeFocused();
  await page.keyboard.type("select 7 as lucky");
  await player.row("fresh.sql").click();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(player.editor).toHaveText("select 7 as lucky");
  await player.button("Undo anyway").click();
  await expect(player.row("fresh.sql")).toHaveCount(0);

  await page.reload();
  await player.row("a.sql").click();
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await player.row("fresh.sql").click();
  await expect(player.editor).toHaveText("select 7 as lucky");
});

test("the editor's undo belongs to the file, and not to its path or to a rewind", async ({ player, page }) => {
  await player.openLink(TWO_FILES);
  await player.write("select 'typed in a'");
  await player.row("a.sql").click();
  await page.keyboard.press("Delete");
  await player.row("b.sql").click();
  await page.keyboard.press("F2");
  await page.keyboard.type("a\n");
  await expect(player.editor).toHaveAccessibleName("Source of models/a.sql");
  await player.editor.press("ControlOrMeta+z");
  await expect(player.editor).toHaveText("select 'b'");

  await player.showTab("History");
  await player.steps.first().click();
  await expect(player.editor).toHaveText("select 'typed in a'");
  await player.editor.press("ControlOrMeta+z");
  await expect(player.editor).toHaveText("select 'typed in a'");
  await expect(player.notices).toContainText("step 1 of 3");

  await player.write("select 'after the rewind'");
  await player.editor.press("ControlOrMeta+z");
  await expect(player.editor).toHaveText("select 'typed in a'");
});

test("text that was typed over is found after a reload, from a file and from the console", async ({ player, page }) => {
  const sql = page.getByRole("textbox", { name: "SQL", exact: true });
  await player.openLink(TWO_FILES);
  await player.write("select 'an hour of work'");
  await player.write("x");
  await player.showTab("SQL console");
  await sql.fill("select 'first query'");
  await sql.fill("select 'second query'");
  await page.reload();
  await player.showTab("SQL console");
  await expect(sql).toHaveText("select 'second query'");

  await player.showTab("History");
  await player.button("Earlier text").click();
  await expect(page.getByRole("textbox", { name: "The chosen text" })).toHaveText("select 'first query'");
  await player.expectAccessible();
  await player.button("Restore").click();
  await expect(sql).toHaveText("select 'first query'");
  await player.button("Earlier text").click();
  await page.getByRole("searchbox", { name: "Search earlier text" }).fill("hour");
  await expect(page.getByRole("list", { name: "Earlier texts" }).getByRole("listitem")).toHaveCount(1);
  await player.button("Restore").click();
  await expect(player.editor).toHaveText("select 'an hour of work'");
});

test("a deleted step and a forgotten history come back after a reload", async ({ player, page }) => {
  await player.openLink(STORY);
  await player.showTab("History");
  await player.changeStep(3, "Delete the step");
  await player.changeStep(2, "Delete the step");
  await player.button(/^Other histories/).click();
  await player.button("Forget this history").first().dblclick();
  await expect(player.button("Bring it back")).toHaveCount(1);
  await player.button("Forget this history").last().click();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await page.reload();
  await player.showTab("History");
  await player.button(/^Other histories/).click();
  await player.button("Show 2 forgotten").click();
  await player.button("Bring it back").last().click();
  await player.expectAccessible();
  await player.button(/Step 3 was deleted/).click();
  await expect(player.steps).toHaveCount(3);
});

test("histories are told apart, share the notes of their common steps, and keep a sender's edit", async ({
  player,
  page,
}) => {
  await player.openLink({ ...STORY, steps: STORY.steps.slice(0, 2) });
  await player.showTab("History");
  for (const word of ["mine", "other", "last"]) {
    await player.steps.nth(1).click();
    await expect(player.editor).toContainText("second");
    await player.write(`select '${word}'`);
    await expect(player.steps).toHaveCount(3);
  }
  await player.changeStep(2, "Add a note");
  await page.getByRole("textbox", { name: "Note" }).fill("They part here");
  await page.keyboard.press("Escape");

  await player.button(/^Other histories/).click();
  await expect(page.getByRole("list", { name: "Other histories" }).getByRole("listitem")).toHaveText([
    /went back to step 2.*a\.sql: select 'other'/,
    /went back to step 2.*a\.sql: select 'mine'/,
  ]);
  await player.button(/select 'mine'/).click();
  await page.reload();
  await player.showTab("History");
  await expect(player.steps.nth(1)).toContainText("They part here");
  await player.button(/^Other histories/).click();
  await player.button(/select 'last'/).click();
  await expect(player.steps.nth(1)).toContainText("They part here");
});

test("undoing the planner's edit keeps what was typed in its files since", async ({ player, page }) => {
  await player.openLink(TWO_FILES);
  await player.showTab("Selection");
  await page.getByRole("radio", { name: /Retire/ }).click();
  await page.getByLabel("What to retire").selectOption("a");
  let expected = "select 'a'";
  for (const way of ["Disable", "Move to analyses/"]) {
    await page.getByRole("region", { name: way }).getByRole("button", { name: "Apply" }).click();
    await player.row("a.sql").click();
    await player.editor.press("ControlOrMeta+End");
    await page.keyboard.insertText(", 2");
    expected += ", 2";
    await player.button("Undo the edit").click();
    await expect(player.editor).toHaveAccessibleName("Source of models/a.sql");
    await expect(player.editor).toHaveText(expected);
  }
});
