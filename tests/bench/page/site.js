// The built site in Chromium, as `dabble serve` sends it, and the stopwatch that runs inside the page.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import { findChromium } from "../../../scripts/browsers.js";

/**
 * @typedef {import("@playwright/test").Page} Page
 * @typedef {{ address: string, newTab: () => Promise<Page>, visit: () => Promise<Page> }} Site
 */

/**
 * Each tab is a first visit's: it has no cache and no saved workspace.
 * @param {(site: Site) => Promise<void>} work
 */
export async function withSite(work) {
  const server = spawn(process.execPath, ["pkg/dist/cli/main.js", "serve", "--port", "0"]);
  const announced = once(server.stdout, "data");
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const address = String(await announced).match(/http\S+/)?.[0] ?? "";
    const newTab = async () => {
      const tab = await browser.newPage({ serviceWorkers: "block", viewport: { width: 1440, height: 900 } });
      tab.setDefaultTimeout(300_000);
      await tab.addInitScript(installStopwatch);
      return tab;
    };
    const visit = async () => {
      const tab = await newTab();
      await tab.goto(address);
      await timeCommand(tab, "parse");
      return tab;
    };
    await work({ address, newTab, visit });
  } finally {
    await browser.close();
    server.kill();
  }
}

/**
 * Times are taken in the page, as a round trip to the benchmark would be longer than some of them.
 * @typedef {{ selector: string, text?: string, count?: number }} Sight
 * @typedef {{ lastInput: number, longTasks: PerformanceEntry[], seen: (sight: Sight) => Promise<number> }} Stopwatch
 */
function installStopwatch() {
  /** @type {Stopwatch} */
  const stopwatch = {
    lastInput: 0,
    longTasks: [],
    seen: ({ selector, text = "", count = 1 }) =>
      new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`${selector} did not appear in two minutes.`)), 120_000);
        const look = () => {
          const found = [...document.querySelectorAll(selector)];
          if (found.filter((element) => !text || element.textContent?.includes(text)).length < count) return;
          observer.disconnect();
          resolve(performance.now());
        };
        const observer = new MutationObserver(look);
        observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
        look();
      }),
  };
  for (const type of ["keydown", "pointerup", "change"]) {
    addEventListener(type, ({ timeStamp }) => Object.assign(stopwatch, { lastInput: timeStamp }), { capture: true });
  }
  new PerformanceObserver((list) => stopwatch.longTasks.push(...list.getEntries())).observe({ type: "longtask" });
  Object.assign(globalThis, { stopwatch });
}

/**
 * When something is first in the document, counted from the start of navigation.
 * @param {Page} tab
 * @param {Sight} sight
 * @returns {Promise<number>}
 */
export const seen = (tab, sight) => tab.evaluate((sight) => Reflect.get(globalThis, "stopwatch").seen(sight), sight);

/**
 * From the last key, click or file that `act` gives, until something is in the document.
 * @param {Page} tab
 * @param {() => Promise<unknown>} act
 * @param {Sight} sight
 */
export async function timeInput(tab, act, sight) {
  const [shown] = await Promise.all([seen(tab, sight), act()]);
  return shown - (await tab.evaluate(() => Reflect.get(globalThis, "stopwatch").lastInput));
}

/**
 * The tasks of over 50 ms that the page's thread has run since this was last asked.
 * @param {Page} tab
 * @returns {Promise<number[]>}
 */
export const takeLongTasks = (tab) =>
  tab.evaluate(() => {
    /** @type {Stopwatch} */
    const { longTasks } = Reflect.get(globalThis, "stopwatch");
    return longTasks.splice(0).map(({ duration }) => duration);
  });

export const ENDED = '[role="log"] article:is([data-state="done"], [data-state="failed"])';
export const DAG_NODE = '[aria-label="Nodes"] button';

/**
 * From Enter to the log's last line.
 * @param {Page} tab
 * @param {string} command
 */
export async function timeCommand(tab, command) {
  const line = tab.getByRole("textbox", { name: "dbt command" });
  await line.fill(command);
  await settle(tab);
  const count = (await tab.locator(ENDED).count()) + 1;
  const milliseconds = await timeInput(tab, () => line.press("Enter"), { selector: ENDED, count });
  const entry = tab.locator(ENDED).last();
  if ((await entry.getAttribute("data-state")) === "failed") throw new Error(await entry.innerText());
  return milliseconds;
}

/**
 * Opens the files from a zip, as a new workspace, and gives the time until its DAG is drawn.
 * @param {Page} tab
 * @param {import("dabble").Files} files
 */
export async function openProject(tab, files) {
  const entries = Object.entries(files).map(([name, data]) => [name, typeof data === "string" ? strToU8(data) : data]);
  // From a file, as Playwright would decode a buffer on the page's thread.
  const zip = path.join(tmpdir(), `dabble-bench-${process.pid}.zip`);
  writeFileSync(zip, zipSync(Object.fromEntries(entries)));
  const oldNode = await tab.locator(DAG_NODE).first().elementHandle();
  await tab.getByLabel("Open zip").setInputFiles(zip);
  await oldNode?.waitForElementState("hidden");
  return timeInput(tab, async () => {}, { selector: DAG_NODE }).finally(() => rmSync(zip));
}

/**
 * The pause that a person makes, in which the page finishes what the last input began.
 * @param {Page} tab
 */
export const settle = (tab) => tab.waitForTimeout(600);
