import { expect, test } from "./fixtures";

test("the DAG flows left to right, shows kinds and statuses, and focuses on a lineage", async ({ bench, page }) => {
  await bench.open();
  const left = async (name: string) => (await bench.node(name).boundingBox())?.x ?? Number.NaN;
  expect(await left("shop.orders")).toBeLessThan(await left("stg_orders"));
  expect(await left("stg_orders")).toBeLessThan(await left("orders"));

  const look = (name: string) =>
    bench.node(name).evaluate((node) => `${getComputedStyle(node).borderStyle} ${getComputedStyle(node).background}`);
  const looks = await Promise.all(["shop.orders", "genres", "stg_orders", "customers_history"].map(look));
  expect(new Set(looks).size).toBe(4);
  await expect(bench.node("till_best_days")).toHaveAccessibleName("till_best_days, model, disabled");
  await expect(bench.node("till_best_days")).toHaveCSS("text-decoration-line", "line-through");
  await expect(bench.node("best_sellers")).toHaveCSS("border-style", "dashed");

  await bench.run("run -s stg_orders customers", "failed");
  await expect(bench.node("stg_orders")).toHaveAccessibleName("stg_orders, model, succeeded");
  await expect(bench.node("customers")).toHaveAccessibleName("customers, model, failed");

  await bench.node("till_takings").click();
  await expect(bench.editor).toHaveAccessibleName("Source of models/legacy/till_takings.sql");
  await page.getByRole("radio", { name: "Lineage" }).click();
  const nodes = page.getByRole("group", { name: "Nodes" }).getByRole("button");
  await expect(nodes).toHaveCount(3);
  await bench.node("till_takings").press("ArrowLeft");
  await expect(bench.node("stg_till_sales")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(bench.node("till_best_days")).toBeVisible();
});

test("at 2,000 models the tree, DAG and editor work, and draw only what is in view", async ({ bench, page }) => {
  const model = (index: number) => [
    `models/area_${index % 10}/m_${index}.sql`,
    index < 20 ? "select 1 as id" : `select * from {{ ref('m_${Math.floor(index / 5)}') }}`,
  ];
  await bench.openProject(Object.fromEntries(Array.from({ length: 2000 }, (_, index) => model(index))));
  await page.getByLabel("Focus on a node").fill("m_1999");
  await page.keyboard.press("Enter");
  const nodes = page.getByRole("group", { name: "Nodes" }).getByRole("button");
  await expect(nodes).toHaveCount(4);
  await expect(bench.row("m_1999.sql")).toBeInViewport();
  expect(await page.getByRole("treeitem").count()).toBeLessThan(100);

  await page.getByRole("radio", { name: "All" }).click();
  await expect(page.getByText("2,000 nodes")).toBeVisible();
  await expect(bench.node("m_1999")).toBeInViewport();
  expect(await nodes.count()).toBeLessThan(300);
  await bench.write("select {{ 2 ** 5 }}");
  await expect(bench.compiled).toHaveText("select 32");
});
