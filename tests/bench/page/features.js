// The page's other features, each on a small input and a large one.
import { median, row, table, time } from "../report.js";
import { describeLongTasks } from "./editing.js";
import { ENDED, openProject, settle, takeLongTasks, timeInput, withSite } from "./site.js";

/** @param {import("../main.js").Plan} plan */
export function benchFeatures({ models, runs, generate }) {
  return withSite(async ({ visit }) => {
    const tab = await visit();
    const button = (/** @type {string} */ name) => tab.getByRole("button", { name, exact: true });
    table("Feature", "Input", "Time", "Long tasks");
    /** @type {(feature: string, input: string, measure: () => Promise<number>, times?: number) => Promise<void>} */
    const report = async (feature, input, measure, times = runs) => {
      await settle(tab);
      await takeLongTasks(tab);
      const milliseconds = await median(measure, times);
      row(feature, input, time(milliseconds), await describeLongTasks(tab));
    };

    for (const size of models) {
      const { name, files } = await generate(size);
      await report("A zip to its DAG", name, () => openProject(tab, files));
      const layOut = async () => {
        const status = { selector: '.dag-toolbar [role="status"]', text: " nodes" };
        await tab.getByRole("radio", { name: "All" }).click();
        return timeInput(tab, async () => {}, status);
      };
      await report("Laying out the whole DAG", name, layOut, 1);
      const share = () => timeInput(tab, () => button("Share").click(), { selector: ".share-exports" });
      await report("Making a link", name, share, 1);
      const exportZip = async () => {
        const started = performance.now();
        await Promise.all([tab.waitForEvent("download"), button("Zip for real dbt").click()]);
        return performance.now() - started;
      };
      await report("Exporting a zip", name, exportZip);
      await tab.keyboard.press("Escape");
    }

    for (const rows of [1000, 1_000_000]) {
      const [input, name] = [`${rows.toLocaleString("en")} rows`, `rows_${rows}`];
      await tab.getByRole("tab", { name: "SQL console" }).click();
      const count = (await tab.locator(ENDED).count()) + 1;
      await tab
        .getByRole("textbox", { name: "SQL", exact: true })
        .fill(
          `create table ${name} as select range as id, printf('item %07d', (range * 7919) % ${rows}) as item from range(${rows})`,
        );
      await timeInput(tab, () => button("Run SQL").click(), { selector: ENDED, count });
      await tab.getByRole("tab", { name: "Warehouse" }).click();
      const cell = (/** @type {number} */ item) => ({
        selector: `[aria-label$="${name}"] [role="gridcell"]`,
        text: `item ${String(item).padStart(7, "0")}`,
      });
      const open = () => tab.getByRole("treeitem", { name: new RegExp(`^${name} `) }).click();
      await report("Opening a table", input, () => timeInput(tab, open, cell(0)), 1);
      const grid = tab.getByRole("grid");
      const toEnd = () =>
        grid
          .getByRole("gridcell")
          .first()
          .click()
          .then(() => tab.keyboard.press("ControlOrMeta+End"));
      await report("Going to its last row", input, () => timeInput(tab, toEnd, cell(((rows - 1) * 7919) % rows)), 1);
      const sort = () => grid.getByRole("columnheader", { name: "item" }).click();
      await report("Sorting it", input, () => timeInput(tab, sort, cell(rows - 1)), 1);
    }
  });
}
