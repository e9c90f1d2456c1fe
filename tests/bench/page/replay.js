// Opening a link, reloading and rewinding, beside DuckDB-Wasm alone in the same browser.
import { readdirSync, readFileSync } from "node:fs";
import { encodeLink } from "dabble";
import { openSource } from "../../../pkg/dist/cli/open.js";
import { median, medians, ratio, row, table, time } from "../report.js";
import { bareDuckDb, callsOf } from "./bare.js";
import { describeLongTasks, startTyping } from "./editing.js";
import { ENDED, seen, settle, takeLongTasks, timeInput, withSite } from "./site.js";

/** @typedef {import("../report.js").Measure} Measure */

const STEPS = 200;
/** The last two steps name a table for themselves, so that seeing it means the warehouse has caught up. */
const tableOf = (/** @type {number} */ step) => `after_step_${step}`;
const caughtUp = (/** @type {number} */ step) => ({ selector: '[role="treeitem"]', text: tableOf(step) });

/**
 * The page's example, and then these steps.
 * @param {import("dabble").Step[]} steps
 * @returns {Promise<import("dabble").Scenario>}
 */
async function example(steps) {
  const { files } = await openSource("web/example/project");
  const setUp = readdirSync("web/example/steps").map((name) => ({
    sql: readFileSync(`web/example/steps/${name}`, "utf8"),
    note: name,
  }));
  const view = { file: "models/marts/orders.sql" };
  return { version: 1, now: "2025-06-30 12:00:00", clockType: "timestamp", files, steps: [...setUp, ...steps], view };
}

/** An afternoon's work: changing rows, taking snapshots, editing a model and building it. */
async function longHistory() {
  const { files, steps } = await example([]);
  const model = "models/marts/daily_sales.sql";
  /** @type {(round: number) => import("dabble").Step[]} */
  const roundOf = (round) => [
    { clock: new Date(Date.UTC(2025, 5, 30, 13, round)).toISOString().slice(0, 19).replace("T", " ") },
    { sql: `update raw.customers set updated_at = now() where id % 40 = ${round}` },
    { dbt: "snapshot" },
    { write: { [model]: `${files[model]}-- ${round}\n` } },
    { dbt: round % 4 === 0 ? "build --exclude tag:legacy" : 'run -s +daily_sales --sample "3 days"' },
  ];
  const rounds = Array.from({ length: STEPS / 5 }, (_, round) => roundOf(round)).flat();
  const end = [
    { sql: `create table ${tableOf(STEPS - 1)} (id int)` },
    { sql: `alter table ${tableOf(STEPS - 1)} rename to ${tableOf(STEPS)}` },
  ];
  return example([...rounds.slice(0, STEPS - steps.length - end.length), ...end]);
}

/** @param {import("../main.js").Plan} plan */
export function benchReplay({ runs }) {
  return withSite(async ({ address, newTab, visit }) => {
    /** @type {<T>(work: (tab: import("./site.js").Page) => Promise<T>) => Promise<T>} */
    const inNewTab = async (work) => {
      const tab = await newTab();
      return work(tab).finally(() => tab.context().close());
    };
    // The server compresses each file when it is first asked for.
    await (await visit()).context().close();
    const openBare = await bareDuckDb(address);
    table("Work", "Dabble", "DuckDB-Wasm alone", "Dabble / alone");
    /** @type {(name: string, ours: Measure, alone: Measure) => Promise<void>} */
    const compare = async (name, ...measures) => {
      const [ours, alone] = await medians(measures, runs);
      row(name, time(ours), time(alone), ratio(ours, alone));
    };

    const boot = () => inNewTab(async (tab) => (await openBare(tab)).booted);
    for (const command of ["snapshot", "build"]) {
      const link = encodeLink(await example([{ dbt: command }]), address);
      const open = () => inNewTab((tab) => tab.goto(link).then(() => seen(tab, { selector: ENDED })));
      await compare(`A link to the example's \`${command}\`, on a first visit`, open, boot);
    }

    const history = await longHistory();
    const calls = await callsOf(history);
    const warmBare = await openBare(await newTab());
    await warmBare.time(calls);

    await inNewTab(async (tab) => {
      await tab.goto(encodeLink(history, address));
      const showWarehouse = () => tab.getByRole("tab", { name: "Warehouse" }).click();
      await showWarehouse();
      await seen(tab, caughtUp(STEPS));
      await tab.getByRole("tab", { name: "History" }).click();
      const press = (/** @type {string} */ name) => tab.getByRole("button", { name, exact: true }).click();
      const rewind = async () => {
        await settle(tab);
        const milliseconds = await timeInput(tab, () => press("One step back"), caughtUp(STEPS - 1));
        await press("One step forward");
        await seen(tab, caughtUp(STEPS));
        return milliseconds;
      };
      const warmSql = () => settle(tab).then(() => warmBare.time(calls));
      await compare(`Rewinding to step ${STEPS - 1} of ${STEPS}`, rewind, warmSql);

      // The edit also makes it a saved workspace.
      await startTyping(tab);
      const reload = () =>
        tab
          .reload()
          .then(showWarehouse)
          .then(() => seen(tab, caughtUp(STEPS)));
      const coldSql = () => inNewTab(async (other) => (await openBare(other)).time(calls));
      await compare(`Reloading ${STEPS} steps, with the boot`, reload, coldSql);

      await tab.reload();
      const timeKey = await startTyping(tab);
      await takeLongTasks(tab);
      const key = await median(timeKey, 9);
      await tab.getByText("Restoring the warehouse").waitFor({ timeout: 100 });
      table("While they replay", "A key to its compiled SQL", "Long tasks");
      row("Typing", time(key), await describeLongTasks(tab));
    });
  });
}
