// What a first visit downloads.
import { megabytes, row, table } from "../report.js";
import { DAG_NODE, seen, timeCommand, withSite } from "./site.js";

/** DuckDB is held back until compiled SQL and the DAG are on screen, which shows that they do not need it. */
export function benchDownloads() {
  return withSite(async ({ address, newTab }) => {
    const tab = await newTab();
    let bytes = 0;
    tab.context().on("response", (response) => {
      bytes += Number(response.headers()["content-length"] ?? 0);
    });
    /** @type {import("@playwright/test").Route[]} */
    const held = [];
    await tab.context().route(/duckdb|run\.worker/, (route) => held.push(route));
    await tab.goto(address);
    await seen(tab, { selector: '[aria-label="Compiled SQL"]', text: "select" });
    await seen(tab, { selector: DAG_NODE });
    table("Downloaded, gzipped, until", "Size");
    row("The editor, compiled SQL and the DAG work (the aim is 3 MB at most)", megabytes(bytes));
    await Promise.all(held.map((route) => route.continue()));
    await timeCommand(tab, "build");
    row("The first build has run", megabytes(bytes));
  });
}
