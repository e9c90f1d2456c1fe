import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { encodeLink } from "dabble";
import { lookup } from "mrmime";
import { expect, STORY, test } from "./helpers";

test.use({ serviceWorkers: "allow" });

/** Hosts the built site. `release` changes its page, as a deployment would. */
async function host() {
  const site = { release: "first" };
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://host").pathname.replace("/play/", "") || "index.html";
    let body = await readFile(`dist/${name}`);
    if (name === "index.html") body = String(body).replace("<title>", `<title>${site.release} `);
    if (name === "sw.js") {
      const revision = createHash("md5").update(site.release).digest("hex");
      body = String(body).replace(/(url:"index\.html",revision:")\w+/, `$1${revision}`);
    }
    response.setHeader("content-type", lookup(name) ?? "").end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  return Object.assign(site, { address: `http://127.0.0.1:${server.address().port}/play/`, close });
}

test("Reload takes a new version in the tab of a first visit", async ({ player, page }) => {
  const site = await host();
  await page.goto(site.address);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  site.release = "second";
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await player.button("Reload").click();
  await expect(page).toHaveTitle(/^second/);
  site.close();
});

test("the site updates only as a whole, and works with its host gone", async ({ player, page }) => {
  const site = await host();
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
