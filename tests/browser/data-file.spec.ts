import { expect, test } from "./fixtures";

const EXPORT =
  "Sales report;;;\n\nOrder ID;version;price;sold\n1;1.10;1.007,25;01/02/2024\n2;1.1;(500);02/02/2024\nTotal;;507,25;\n";

test("a file is shown before it is loaded and can be corrected, and a missing external file is mended", async ({
  bench,
  page,
}) => {
  await bench.openProject({
    "models/sources.yml": `sources: [{name: raw, tables: [{name: sales},
      {name: shops, meta: {external_location: data/shops.csv}}]}]`,
    "models/a.sql": "select order_id, version, price, sold from {{ source('raw', 'sales') }} order by 1",
    "models/b.sql": "select city from {{ source('raw', 'shops') }}",
  });
  const choose = async (source: string, text: string) => {
    const chooser = page.waitForEvent("filechooser");
    await bench.button(`Load a file into ${source}`).click();
    await (await chooser).setFiles({ name: "export.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  };
  await bench.button("See what to do").click();
  const checkup = page.getByRole("tabpanel", { name: "Checkup" });
  const dialog = page.getByRole("dialog");
  const cells = dialog.getByRole("table", { name: "First rows" }).getByRole("cell");

  await choose("raw.sales", EXPORT);
  await expect(bench.button(/^Load$/)).toBeDisabled();
  await bench.button("Month first 2024-01-02").click();
  await expect(cells).toHaveText(["1", "1.10", "1007.25", "2024-01-02", "2", "1.1", "-500.00", "2024-02-02"]);
  await expect(dialog).toContainText("The file lacks order_id");
  await bench.expectAccessible();
  await bench.button("Keep line 6").click();
  await expect(bench.button("Load 3 rows")).toBeEnabled();
  await bench.button("Cancel").click();
  await expect(bench.row("source_data")).toBeHidden();

  await choose("raw.sales", EXPORT);
  await dialog.getByLabel("Dates").selectOption("Day first");
  await dialog.getByLabel("Type of price").selectOption("Whole number");
  await expect(dialog.getByRole("alert")).toContainText("Line 4 has 1.007,25 in price");
  await bench.button("Undo the last change").click();
  await dialog.getByLabel("Name of Order ID").fill("order_id");
  await bench.button("Load 2 rows").dblclick();
  await expect(checkup).toContainText("Every source has a table");

  await expect(checkup).toContainText("It reads data/shops.csv");
  await choose("raw.shops", "id;city\n1;Cork\n");
  await bench.button("Load 1 row").click();
  await expect(checkup).not.toContainText("missing data file");
  await bench.run("run");
  await bench.showTable("main.a");
  await bench.expectRows([
    ["1", "1.10", "1007.25", "2024-02-01"],
    ["2", "1.1", "-500.00", "2024-02-02"],
  ]);
});
