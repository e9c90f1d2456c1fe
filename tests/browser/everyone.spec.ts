import { expect, test } from "./fixtures";

for (const colorScheme of ["light", "dark"] as const) {
  test(`the ${colorScheme} theme has no axe violations`, async ({ bench, page }) => {
    await page.emulateMedia({ colorScheme });
    await bench.open();
    await expect(bench.node("orders")).toBeVisible();
    await bench.expectAccessible();

    await bench.write("{{ config(materialized='table') }} select nonsense from {{ ref('stg_orders') }}");
    await page.getByRole("radio", { name: "Sampled" }).click();
    await bench.run('build --sample "3 days"', "failed");
    await bench.showTable("raw.customers");
    await bench.grid.getByRole("gridcell").first().click();
    await bench.expectAccessible();

    await bench.showTab("Problems");
    await bench.showTab("SQL console");
    await bench.showTab("Search");
    await page.getByLabel("Search files").fill("orders");
    await bench.commandLine.fill("run --s");
    await expect(page.getByRole("listbox", { name: "Completions" })).toBeVisible();
    await bench.expectAccessible();

    for (const opener of [/^Clock/, "Open", "Keyboard shortcuts"]) {
      await bench.button(opener).click();
      await bench.expectAccessible();
      await page.keyboard.press("Escape");
    }
  });
}

test("the theme and the panes' sizes change, and are remembered", async ({ bench, page }) => {
  await bench.open();
  const editor = page.getByRole("region", { name: "Editor" });
  const width = async () => (await editor.boundingBox())?.width ?? 0;
  const before = await width();
  await page.getByRole("separator", { name: "Resize the editor's width" }).press("ArrowRight");
  await expect.poll(width).toBeGreaterThan(before + 20);
  await expect(editor).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await bench.button("Use the dark theme").click();

  await page.reload();
  await expect(editor).toHaveCSS("background-color", "rgb(20, 26, 28)");
  await expect.poll(width).toBeGreaterThan(before + 20);

  const explore = page.getByRole("region", { name: "Explore" });
  await explore.getByRole("button", { name: "Maximise this pane" }).click();
  await expect(explore).toHaveCSS("width", "1440px");
  await bench.node("customers").click();
  await expect(bench.editor).toBeVisible();
});

test("at 390 px one pane shows at a time, and each of them works", async ({ bench, page }) => {
  await page.setViewportSize({ width: 390, height: 780 });
  await bench.open();
  const go = async (name: string) => {
    await page.getByRole("navigation").getByRole("button", { name }).click();
    await expect(page.getByRole("main").getByRole("region")).toHaveAccessibleName(name);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  };
  await bench.run("build -s +stg_albums");
  await bench.expectAccessible();
  await go("Project");
  await bench.row("stg_albums.sql").click();
  await bench.write("select count(*) as genres from {{ ref('genres') }}");
  await go("Compiled");
  await expect(bench.compiled).toContainText('"dev"."genres"');
  await go("Explore");
  await expect(bench.node("stg_albums")).toBeInViewport();
  await go("Editor");
  await bench.button("Preview").click();
  await bench.expectRows([["6"]]);
  await bench.expectAccessible();
});

test("Tab reaches every pane and is never trapped", async ({ bench, page }) => {
  await bench.open();
  await expect(bench.node("orders")).toBeVisible();
  const reached = new Set<string | null>();
  for (let presses = 0; presses < 60; presses += 1) {
    await page.keyboard.press("Tab");
    reached.add(await page.evaluate(() => document.activeElement?.getAttribute("aria-label") ?? null));
  }
  const stops = ["Files", "Source of models/marts/orders.sql", "Compiled SQL", "dbt command", "orders, model"];
  expect([...reached]).toEqual(expect.arrayContaining(stops));

  await page.getByRole("tree").focus();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expect(bench.editor).toHaveAccessibleName("Source of models/marts/marts.yml");
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("seed\n");
  await expect(bench.button("Rows of genres")).toBeVisible();
});

test("text from a project is never HTML", async ({ bench, page }) => {
  const html = "<b id=injected>bold</b>";
  await bench.openProject({
    "models/a.sql": `{{ log('${html}', info=true) }} select '${html}' as "${html}" from {{ ref('b') }}`,
    "models/b.sql": "select 1",
    "models/b.yml": `models:\n  - {name: b, description: "${html}"}\n`,
    "<b id=injected>.md": html,
  });
  await expect(bench.row("<b id=injected>.md")).toBeVisible();
  await expect(await bench.run("run")).toContainText(html);
  await bench.showTable("main.a");
  await bench.expectRows([[html]]);
  await bench.editor.getByText("'b'").hover();
  await expect(page.locator(".code-hover")).toContainText(html);
  await expect(page.locator("#injected")).toHaveCount(0);

  await bench.write(`{{ exceptions.raise_compiler_error('${html}') }}`);
  await bench.showTab("Problems");
  await expect(page.getByRole("list", { name: "Problems" })).toContainText(html);
  await expect(page.locator("#injected")).toHaveCount(0);
});
