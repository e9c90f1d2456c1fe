import { expect, scenarioOf, test } from "./sharing/helpers";

const ENDLESS = 'show --inline "select count(*) from range(1000000000000000) where hash(range) = 1"';

async function openTable(player, select) {
  const files = { "models/s.yml": "sources:\n  - {name: main, tables: [{name: pets}]}\n" };
  await player.openLink(scenarioOf(files, [{ sql: `create table pets as ${select}` }]));
  await player.showTable("main.pets");
  await expect(player.grid).toHaveAttribute("aria-readonly", "false");
}

const cell = (player, name) => player.grid.getByRole("gridcell", { name, exact: true });

async function typeIn(player, name, text) {
  await cell(player, name).dblclick();
  await player.page.keyboard.type(text);
}

test("a cell is saved however it is left, and the cursor stays on its row", async ({ player, page }) => {
  await openTable(player, "select range as id, 'pet ' || range as kind from range(500)");
  await typeIn(player, "pet 0", "by tab");
  await player.showTab("DAG");
  await player.showTab("Data");
  await expect(cell(player, "by tab")).toBeVisible();

  await typeIn(player, "pet 1", "by scrolling");
  await page.mouse.wheel(0, 3000);
  await expect(player.log).toContainText(`set "kind" = 'by scrolling'`);
  await expect(player.grid).toBeFocused();
  await page.keyboard.press("ControlOrMeta+Home");
  await typeIn(player, "pet 2", "not this");
  await page.keyboard.press("Escape");

  await player.grid.getByRole("columnheader", { name: "kind" }).click();
  await expect.poll(async () => (await player.rows())[0]).toEqual(["1", "by scrolling"]);
  await typeIn(player, "pet 10", "zebra\n");
  const cursor = player.grid.locator('[role="row"][data-cursor="true"]');
  await expect(cursor).toHaveAttribute("aria-rowindex", "501");
  await expect(cursor).toHaveText("10zebra");
  await expect(cursor).toBeInViewport();

  await player.button("Delete the row").dblclick();
  await expect(player.grid).toHaveAttribute("aria-rowcount", "500");
  await player.button("Undo").click();
  await expect(player.grid).toHaveAttribute("aria-rowcount", "501");
  await expect(player.log).not.toContainText("not this");
});

test("a cell that is being typed in outlives a reload", async ({ player, page }) => {
  await openTable(player, "select 1 as id, 'cat' as kind");
  await player.run("ls");
  await player.saved();
  await typeIn(player, "cat", "lynx");
  await page.reload();
  await player.expectRows([["1", "lynx"]]);
});

test("edits made during a run keep their place among the commands", async ({ player }) => {
  await openTable(player, "select 1 as id, 'cat' as kind, 2.25 as price");
  await player.commandLine.fill(ENDLESS);
  await player.commandLine.press("Enter");
  await expect(player.log.getByRole("article").last()).toHaveAttribute("data-state", "running");
  await typeIn(player, "2.25", "3.5\n");
  await typeIn(player, "cat", "lynx\n");
  await player.expectRows([["1", "lynx", "3.5"]]);
  await player.commandLine.fill('show --inline "select kind, price from pets"');
  await player.commandLine.press("Enter");
  await player.button("Stop").click();
  await expect(player.page.getByRole("grid", { name: "dbt show" })).toBeVisible();
  await player.expectRows([["lynx", "3.50"]]);
});

test("a value that its column would change is refused, and can be corrected", async ({ player, page }) => {
  await openTable(player, "select 1 as id, 20 as price, date '2024-01-31' as born, [7] as litters");
  await typeIn(player, "20", "24.99\n");
  await expect(page.getByRole("alert")).toContainText("price cannot hold 24.99 exactly");
  await expect(page.getByRole("textbox", { name: "price" })).toHaveValue("24.99");
  await player.expectAccessible();
  for (let presses = 0; presses < 3; presses += 1) await page.keyboard.press("Backspace");
  await page.keyboard.press("Enter");

  await typeIn(player, "2024-01-31", "25-11-24");
  await player.commandLine.click();
  await expect(page.getByText("“25-11-24” was not saved")).toBeVisible();
  await typeIn(player, "[7]", "[1.5]\n");
  await expect(page.getByText(/“\[1.5\]” was not saved.*It would become \[2\]/)).toBeVisible();
  await player.button("Dismiss").click();
  await typeIn(player, "[7]", "[1,2]\n");
  await player.expectRows([["1", "24", "2024-01-31", "[1, 2]"]]);

  await player.button("Add a row").click();
  await page.getByLabel("id integer").fill("2.5");
  await player.button("Add row").click();
  await expect(page.getByRole("alert")).toContainText("id cannot hold 2.5 exactly");
  await page.keyboard.press("Escape");
  await player.button("Add a row").click();
  await expect(page.getByLabel("id integer")).toHaveValue("2.5");
  await page.getByLabel("id integer").fill("2");
  await player.button("Add row").dblclick();
  await expect(page.getByRole("dialog")).toBeHidden();
  await player.run("ls");
  await expect(player.grid).toHaveAttribute("aria-rowcount", "3");
});
