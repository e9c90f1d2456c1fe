// The built site in Chromium, as `dabble serve` sends it: what it downloads, and how long commands take to show.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chromium } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { findChromium } from "../../scripts/chromium.js";
import { median, megabytes, row, table, time } from "./report.js";

/** @typedef {import("@playwright/test").Page} Page */

/** @param {import("./main.js").Plan} plan */
export async function benchPage(plan) {
  const server = spawn(process.execPath, ["pkg/dist/cli/main.js", "serve", "--port", "0"]);
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const [announcement] = await once(server.stdout, "data");
    const page = await browser.newPage({ serviceWorkers: "block", viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(300_000);
    await downloads(page, String(announcement).match(/http\S+/)?.[0] ?? "");
    await commands(page, plan);
  } finally {
    await browser.close();
    server.kill();
  }
}

/**
 * DuckDB is held back until compiled SQL and the DAG are on screen, which shows that they do not need it.
 * @param {Page} page
 * @param {string} address
 */
async function downloads(page, address) {
  let bytes = 0;
  page.context().on("response", (response) => {
    bytes += Number(response.headers()["content-length"] ?? 0);
  });
  /** @type {() => void} */
  let release = () => {};
  const released = new Promise((resolve) => {
    release = () => resolve(undefined);
  });
  await page.context().route(/duckdb|run\.worker/, (route) => released.then(() => route.continue()));
  await page.goto(address);
  await page.getByRole("textbox", { name: "Compiled SQL" }).getByText("select").first().waitFor();
  await page.getByRole("group", { name: "Nodes" }).getByRole("button").first().waitFor();
  table("Downloaded, gzipped, until", "Size");
  row("The editor, compiled SQL and the DAG work", megabytes(bytes));
  release();
  await timeCommand(page, "build");
  row("The first build has run", megabytes(bytes));
}

/**
 * @param {Page} page
 * @param {import("./main.js").Plan} plan
 */
async function commands(page, { models, commands, runs, generate }) {
  table("Models", "Command", "In the page, from Enter to the last line");
  for (const size of models) {
    const { files } = await generate(size);
    const entries = Object.entries(files).map(([name, data]) => [
      name,
      typeof data === "string" ? strToU8(data) : data,
    ]);
    const buffer = Buffer.from(zipSync(Object.fromEntries(entries)));
    for (const command of commands) {
      const inNewWorkspace = async () => {
        await page.getByLabel("Open zip").setInputFiles({ name: "bench.zip", mimeType: "application/zip", buffer });
        await page.getByRole("log", { name: "Run log" }).getByRole("article").first().waitFor({ state: "detached" });
        // The DAG is laid out on opening, and would otherwise share the processor with the command.
        await page.getByRole("group", { name: "Nodes" }).getByRole("button").first().waitFor();
        return timeCommand(page, command);
      };
      await inNewWorkspace();
      row(String(size), command, time(await median(inNewWorkspace, runs)));
    }
  }
}

/**
 * @param {Page} page
 * @param {string} command
 */
async function timeCommand(page, command) {
  const line = page.getByRole("textbox", { name: "dbt command" });
  await line.fill(command);
  const watching = await page.evaluateHandle(() => {
    let started = 0;
    addEventListener("keydown", () => (started = performance.now()), { capture: true, once: true });
    const milliseconds = new Promise((resolve, reject) => {
      const observer = new MutationObserver(() => {
        const last = [...document.querySelectorAll('[role="log"] article')].at(-1);
        const state = started && last?.textContent?.includes("dbt") && last.getAttribute("data-state");
        if (state !== "done" && state !== "failed") return;
        observer.disconnect();
        if (state === "done") resolve(performance.now() - started);
        else reject(new Error(last?.textContent ?? ""));
      });
      observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-state"] });
    });
    return { milliseconds };
  });
  await line.press("Enter");
  return Number(await watching.evaluate(({ milliseconds }) => milliseconds));
}
