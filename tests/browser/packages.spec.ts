import { StandIn, units } from "../github";
import { PROJECT, zip } from "./fixtures";
import { test as base, expect, Player } from "./sharing/helpers";

const SHOP = {
  ...PROJECT,
  "packages.yml": 'packages:\n  - package: acme/units\n    version: ">=1.0.0"\n',
  "models/a.sql": "select {{ units.version() }} as version",
};

/** GitHub's two hosts lead to the stand-in. The page's own policy still judges each request. */
function connect(context, github) {
  return context.route(/^https:/, async (route) => {
    const { origin, pathname, search } = new URL(route.request().url());
    const host = { "https://api.github.com": "api", "https://raw.githubusercontent.com": "raw" }[origin];
    await route.fulfill({ response: await route.fetch({ url: github.hosts[host] + pathname + search }) });
  });
}

const test = base.extend({
  github: [
    async ({ context }, use) => {
      const github = await StandIn.start();
      await connect(context, github);
      await use(github);
      github.stop();
    },
    { auto: true },
  ],
});

/** The browser reports every 404 and 503, and these tests cause some. */
function forgive(consoleErrors) {
  consoleErrors.splice(0, Infinity, ...consoleErrors.filter((error) => !/status of (404|503)/.test(error)));
}

test("a project from GitHub installs its packages, which survive a rewind, a reload and a link", async ({
  browser,
  page,
  player,
  github,
  consoleErrors,
}) => {
  const within = Object.entries(SHOP).map(([path, text]) => [`dbt/shop/${path}`, text]);
  github.repositories["acme/data"] = { main: {}, "fix/dates": Object.fromEntries(within) };
  await player.open();
  await player.button("Open").click();
  await page.getByRole("menuitem", { name: "From GitHub…" }).click();
  await page.getByLabel("Address of a public repository").fill("https://github.com/acme/data/tree/fix/dates/dbt");
  await player.expectAccessible();
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/models/a.sql", (route) => held.then(() => route.fallback()));
  await player.button("Open project").click();
  await expect(page.getByRole("progressbar", { name: "Reading files" })).toContainText("2 of 3");
  release();
  await expect(player.button(/^Workspace: shop/)).toBeVisible();
  forgive(consoleErrors);

  await expect(await player.run("deps")).toContainText("Installed acme/units 2.0.0");
  await expect(player.compiled).toContainText("select '2.0.0' as version");
  await player.run("run");

  github.requests = [];
  await player.showTab("History");
  await page.getByRole("list", { name: "Steps" }).getByRole("button").first().click();
  await expect(player.row("package-lock.yml")).toBeHidden();
  await player.button("Back to the latest").click();
  await expect(player.row("package-lock.yml")).toBeVisible();
  await player.saved();
  await page.reload();
  await player.showTab("Run log");
  await player.replayed(2);
  await player.showTable("main.a");
  await player.expectRows([["2.0.0"]]);
  await player.run("deps");
  expect(github.requests).toEqual([]);

  const link = await player.link();
  github.publish("units", "3.0.0", units("3.0.0"));
  const context = await browser.newContext();
  await connect(context, github);
  const guest = new Player(await context.newPage());
  await guest.page.goto(link);
  await expect(guest.notices).toContainText("wants to fetch packages from GitHub: acme/units");
  expect(github.requests).toEqual([]);
  await guest.button("Fetch packages").click();
  await guest.replayed(3);
  await guest.showTable("main.a");
  await guest.expectRows([["2.0.0"]]);
  await expect(guest.notices).toBeEmpty();
  await context.close();
});

test("a package that cannot be fetched is named and taken as a zip, and a git package brings its own", async ({
  page,
  player,
  github,
  consoleErrors,
}) => {
  github.refusal = [503];
  await player.openProject(SHOP);
  await expect(await player.run("deps", "failed")).toContainText("acme/units could not be fetched");
  forgive(consoleErrors);
  await player.expectAccessible();

  const wrapped = Object.entries(units("zipped")).map(([path, text]) => [`dbt-units-main/${path}`, text]);
  const chooser = page.waitForEvent("filechooser");
  await player.button("Add the zip of acme/units").click();
  await (await chooser).setFiles(zip(Object.fromEntries(wrapped)));
  await player.replayed(2);
  await expect(player.log).toContainText("Kept acme/units");
  await expect(player.notices).toBeEmpty();
  await expect(player.compiled).toContainText("select 'zipped' as version");

  github.refusal = undefined;
  await player.row("packages.yml").click();
  await player.write("packages: [{git: 'https://github.com/acme/tools.git', revision: v1, subdirectory: dbt}]");
  const installed = /Installed github.com\/acme\/tools\/dbt.*Installed acme\/units 1\.0\.0/s;
  await expect(await player.run("deps")).toContainText(installed);
  forgive(consoleErrors);
});
