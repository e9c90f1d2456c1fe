import { createHash } from "node:crypto";
import { encodeLink } from "dabble";
import { PROJECT, zip } from "../fixtures";
import { expect, STORY, test } from "./helpers";
import { host } from "./host";

test.use({ serviceWorkers: "allow" });

/** Hosts the built site. `release` changes its page, as a deployment would. */
async function hostReleases() {
  const site = { release: "first" };
  const hosted = await host((name, body) => {
    if (name === "index.html") return String(body).replace("<title>", `<title>${site.release} `);
    if (name !== "sw.js") return body;
    const revision = createHash("md5").update(site.release).digest("hex");
    return String(body).replace(/(url:"index\.html",revision:")\w+/, `$1${revision}`);
  });
  return Object.assign(site, hosted);
}

test("Reload takes a new version in the tab of a first visit", async ({ player, page }) => {
  const site = await hostReleases();
  await page.goto(site.address);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  site.release = "second";
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await player.button("Reload").click();
  await expect(page).toHaveTitle(/^second/);
  site.close();
});

test("the site updates only as a whole, and works with its host gone", async ({ player, page }) => {
  const site = await hostReleases();
  await page.goto(site.address);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");

  site.release = "second";
  await page.reload();
  await expect(page).toHaveTitle(/^first/);
  await expect(player.notices).toContainText("A new version");
  await player.button("Reload").click();
  await expect(page).toHaveTitle(/^second/);

  site.close();
  await page.goto("about:blank");
  await page.goto(encodeLink(STORY, site.address));
  await player.showTable("main.a");
  await player.expectRows([["second"]]);
  expect(await player.link()).toContain("#v1.");
});

test("Python is kept for use offline, but not a copy that arrived broken", async ({ bench, page, consoleErrors }) => {
  let isBroken = true;
  const site = await host((name, body) => (isBroken && name.includes("python_stdlib") ? body.subarray(0, 1000) : body));
  await page.goto(site.address);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  await page.reload();
  const model = 'def model(dbt, session):\n    return session.sql("select 1")';
  await page.getByLabel("Open zip").setInputFiles(zip({ ...PROJECT, "models/a.py": model }));
  await expect(bench.row("a.py")).toBeVisible();
  await expect(await bench.run("run", "failed")).toContainText("Python could not be started");
  consoleErrors.splice(0);

  isBroken = false;
  await bench.run("run");
  site.close();
  await page.reload();
  await expect(bench.log.locator("article[data-state=done]").last()).toBeVisible();
  await bench.run("run");
});
