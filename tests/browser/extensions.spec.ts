import { execFile } from "node:child_process";
import { rmSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { encodeLink } from "dabble";
import { copyOfBuild } from "../extensions/builds";
import { expect, scenarioOf, test } from "./sharing/helpers";
import { host } from "./sharing/host";

const IN_TOKYO = "select now() at time zone 'Asia/Tokyo' as moment";
const EMPTY = scenarioOf({});

test("ICU downloads beside DuckDB, and the progress bar waits for it", async ({ player, page, context }) => {
  const asked = [];
  await context.route(/(duckdb-eh|icu).*\.wasm/, (route) => asked.push(route));
  await page.goto(`./${encodeLink(EMPTY)}`);
  await expect.poll(() => asked.length).toBe(2);
  const [duckdb, icu] = asked.toSorted((a, b) => a.request().url().localeCompare(b.request().url()));
  expect(icu.request().resourceType()).toBe("fetch");

  await duckdb.continue();
  const bar = page.getByRole("progressbar", { name: "Loading DuckDB" });
  await expect(bar).toHaveAttribute("aria-valuenow", /^8\d$/);
  await icu.continue();
  await expect(bar).toBeHidden();
  await player.sql(IN_TOKYO);
  await player.expectRows([["2024-07-10 21:00:00"]]);
  expect(asked).toHaveLength(2);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("an ICU file that arrives broken stops only the SQL that needs it, and no cache keeps it", async ({
    player,
    page,
    consoleErrors,
  }) => {
    let isBroken = true;
    const site = await host((name, body) => (isBroken && name.includes("icu") ? body.subarray(0, 100_000) : body));
    await page.goto(encodeLink(EMPTY, site.address));
    await player.sql("select 1");
    await player.expectRows([["1"]]);
    await player.sql(IN_TOKYO);
    await expect(player.log).toContainText(/icu extension.*could not be downloaded/);
    // The service worker starts to install, finds the file broken, and gives up.
    const registrations = () => page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length);
    await expect.poll(() => page.evaluate(async () => (await caches.keys()).length)).toBeGreaterThan(0);
    await expect.poll(registrations).toBe(0);

    isBroken = false;
    await page.reload();
    await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
    site.close();
    await page.reload();
    await player.replayed(2);
    await player.sql(IN_TOKYO);
    await player.expectRows([["2024-07-10 21:00:00"]]);
    expect(consoleErrors.splice(0).filter((error) => !/integrity|Failed to fetch|net::ERR/.test(error))).toEqual([]);
  });
});

test("the site built without extensions works, names what it lacks, and its links open here", async ({
  player,
  page,
  baseURL,
}) => {
  const copy = copyOfBuild();
  await promisify(execFile)(path.resolve("node_modules/.bin/vite"), ["build"], { cwd: copy });
  const site = await host(undefined, path.join(copy, "dist"));
  const files = {
    "models/dated.sql": "select (now() - interval 1 day)::date as day, typeof(now()) as type",
    "models/keyed.sql": "select json_extract('{}', 'a') as a",
  };
  await page.goto(encodeLink(scenarioOf(files), site.address));
  await player.run("run -s dated");
  const link = await player.link();
  await page.keyboard.press("Escape");
  await expect(await player.run("run -s keyed", "failed")).toContainText(/json extension [^.]*\. To get it/);

  await page.goto(link.replace(site.address, baseURL));
  await player.replayed(1);
  await player.showTable("main.dated");
  await player.expectRows([["2024-07-09", "TIMESTAMP"]]);
  site.close();
  rmSync(copy, { recursive: true });
});
