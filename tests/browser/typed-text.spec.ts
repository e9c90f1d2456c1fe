import { expect, STORY, scenarioOf, test } from "./sharing/helpers";

test("text in a dialog or a field outlives Escape, a click outside and a reload", async ({ player, page }) => {
  await player.openLink({ ...STORY, env: { REGION: "eu" } });
  const fields = [
    ["Path", "models/half_typed", () => player.button("New file").click()],
    ["Date and time, UTC", "2031-02", () => player.button(/^Clock/).click()],
    [
      "Address of a public repository",
      "owner/na",
      async () => {
        await player.button("Open").click();
        await page.getByRole("menuitem", { name: "From GitHub" }).click();
      },
    ],
    ["REGION", "asia", () => player.showTab("Checkup")],
    ["dbt command", "run --sel", () => player.showTab("Run log")],
  ];
  for (const [name, text, open] of fields) {
    await open();
    await page.getByRole("textbox", { name }).fill(text);
    await page.keyboard.press("Escape");
  }
  await player.button("New file").click();
  await page.mouse.click(5, 500);
  await expect(page.getByRole("dialog")).toBeHidden();

  // The first edit gives the workspace a lasting place, and its drafts must follow.
  await player.write("select 1");
  await player.saved();
  await page.reload();
  for (const [name, text, open] of fields) {
    await open();
    await expect(page.getByRole("textbox", { name })).toHaveValue(text);
    await page.keyboard.press("Escape");
  }

  await player.button("New file").click();
  await player.button("Cancel").click();
  await player.button("New file").click();
  await expect(page.getByRole("textbox", { name: "Path" })).toHaveValue("models/new_model.sql");
});

test("a command that is left half typed or cancelled stays within reach", async ({ player, page }) => {
  await player.openLink(STORY);
  await player.commandLine.fill("build --half");
  await page.reload();
  await player.replayed(2);
  await expect(player.commandLine).toHaveValue("build --half");
  await player.commandLine.press("ArrowUp");
  await expect(player.commandLine).toHaveValue("run");

  const endless = 'show --inline "select count(*) from range(1000000000000000) where hash(range) = 1"';
  for (const line of [endless, "ls -s a"]) {
    await player.commandLine.fill(line);
    await player.commandLine.press("Enter");
    await expect(player.log.getByRole("article").last()).toHaveAttribute("data-state", "running");
  }
  await player.button("Cancel").click();
  await player.button("Stop").click();
  for (const line of ["ls -s a", endless, "build --half", "run"]) {
    await player.commandLine.press("ArrowUp");
    await expect(player.commandLine).toHaveValue(line);
  }
});

test("Enter takes a completion only if the user chose one", async ({ player, page }) => {
  const files = { "models/a.sql": "", "models/orders.sql": "select 1 as order_id, 1 as quantity, 'new' as status" };
  await player.openLink(scenarioOf(files, [], { view: { file: "models/a.sql" } }));
  const start = "select * from {{ ref('orders') }} ";
  async function typeUntilOffered(text, completion) {
    await player.write(start + text.slice(0, -1));
    await page.keyboard.type(text.slice(-1));
    await expect(page.getByRole("option", { name: completion }).first()).toBeVisible();
    // The editor ignores keys for a moment after the list opens.
    await page.waitForTimeout(100);
  }
  const lines = player.editor.locator(".cm-line");
  for (const [text, completion] of [
    ["where quantity = 1 or", "order_id"],
    ["group by status", "status"],
  ]) {
    await typeUntilOffered(text, completion);
    await page.keyboard.press("Enter");
    await expect(lines).toHaveText([start + text, ""]);
  }
  for (const keys of [["Tab"], ["ArrowDown", "Enter"]]) {
    await typeUntilOffered("where quan", "quantity");
    for (const key of keys) await page.keyboard.press(key);
    await expect(lines).toHaveText([`${start}where quantity`]);
  }

  await player.showTab("SQL console");
  const sql = page.getByRole("textbox", { name: "SQL", exact: true });
  await sql.pressSequentially("select 1 or\n");
  await expect(sql.locator(".cm-line")).toHaveText(["select 1 or", ""]);

  await player.commandLine.pressSequentially("ls -s or");
  await expect(page.getByRole("option", { name: "orders" })).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(player.log.getByText(/^(dbt )?ls -s or$/)).toBeVisible();
});
