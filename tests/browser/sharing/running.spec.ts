// Reloads, second tabs and Share while a step runs.
import { decodeLink, encodeLink } from "dabble";
import { expect, Player, STORY, test } from "./helpers";

const ENDLESS = "select count(*) from range(1000000000000000)";

const states = (player) => () =>
  player.log.getByRole("article").evaluateAll((entries) => entries.map((entry) => entry.dataset.state));

async function enter(player, command) {
  await player.commandLine.fill(command);
  await player.commandLine.press("Enter");
}

/** Keeps DuckDB from arriving, and so every command from ending, until the result is called. */
async function holdDuckDb(page) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.context().route(/duckdb-eh.*\.wasm/, (route) => released.then(() => route.continue()));
  return release;
}

test("a running step runs in a second tab too, and the commands behind it outlive a crash", async ({
  player,
  page,
  context,
}) => {
  await player.openLink(STORY);
  await enter(player, `show --inline "${ENDLESS}"`);
  await expect.poll(states(player)).toEqual(["done", "done", "running"]);
  await enter(player, "ls");
  await expect(player.log).toContainText("Waiting its turn");
  await player.saved();

  const second = new Player(await context.newPage());
  await second.page.goto("./");
  await expect.poll(states(second)).toEqual(["done", "done", "running", "waiting"]);
  await second.page.goto("about:blank");

  await enter(player, "compile");
  await player.saved();
  const crashed = page.waitForEvent("crash");
  (await context.newCDPSession(page)).send("Page.crash").catch(() => {});
  await crashed;
  await second.page.goto("./");
  await expect.poll(states(second)).toEqual(["done", "done", "stopped", "done", "done"]);
});

test("a reload during a link's replay goes on with the replay", async ({ player, page }) => {
  await page.goto(`./${encodeLink({ ...STORY, steps: [{ sql: ENDLESS }, ...STORY.steps] })}`);
  await expect.poll(states(player)).toEqual(["running", "waiting", "waiting"]);
  await player.write("select 'mine'");
  await player.saved();
  await page.reload();
  await expect.poll(states(player)).toEqual(["running", "waiting", "waiting"]);
});

test("Share waits for a command and for the tables' digest, however long they take", async ({ player, page }) => {
  const release = await holdDuckDb(page);
  await page.clock.install();
  await page.goto(`./${encodeLink(STORY)}`);
  await enter(player, "ls");
  await player.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("Waiting for DuckDB");
  await page.clock.fastForward(60_000);
  release();
  const { steps, digest } = decodeLink(await page.getByRole("textbox", { name: "Link" }).inputValue());
  expect(steps.at(-1)).toEqual({ dbt: "ls", at: "2024-07-10 12:00:01", digest: expect.any(String) });
  expect(digest).toEqual(expect.any(String));
});

test("a link that is made without waiting has the running step, and not as stopped", async ({ player, page }) => {
  await page.goto(`./${encodeLink({ ...STORY, steps: [{ sql: ENDLESS }] })}`);
  await expect.poll(states(player)).toEqual(["running"]);
  await player.button("Share").click();
  await player.button("Share without waiting").click();
  expect(decodeLink(await page.getByRole("textbox", { name: "Link" }).inputValue()).steps).toEqual([{ sql: ENDLESS }]);
});
