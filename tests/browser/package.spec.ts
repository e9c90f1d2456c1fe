// `dabble/page` in someone else's page: the manual's example, bundled as the manual says.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "vite";
import { examples, needsBrowser } from "../docs/examples";
import { expect, test } from "./fixtures";
import { host } from "./sharing/host";

test("the manual's example runs, and its session checks and copies arguments", async ({ page }) => {
  const root = test.info().outputPath("site");
  mkdirSync(root, { recursive: true });
  const exposing = 'import { share } from "dabble/page/share";\nObject.assign(window, { session, library, share });';
  writeFileSync(path.join(root, "main.js"), `${examples.find(needsBrowser).code}\n${exposing}`);
  writeFileSync(
    path.join(root, "index.html"),
    '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>',
  );
  await build({ root, base: "./", configFile: false, logLevel: "error", worker: { format: "es" } });
  const site = await host(undefined, path.join(root, "dist"));
  await page.goto(site.address);
  await page.waitForFunction(() => window.session?.snapshot().history[0]?.state === "done");
  expect(await page.evaluate(async () => (await session.query("from answer")).rows)).toEqual([["42"]]);

  const { named, expected, before, after } = await page.evaluate(async () => {
    const calls = [
      [() => session.write("a.sql", "select 1"), "changes"],
      [() => session.write({ "models/answer.sql": Promise.resolve("") }), 'changes["models/answer.sql"]'],
      [() => session.dbt(["run"]), "commandLine"],
      [() => session.sql(), "sql"],
      [() => session.query(1), "select"],
      [() => session.append([{ sql: "select 1" }, { clock: "tomorrow" }]), "steps[1].clock"],
      [() => session.setClock(Date.now()), "now"],
      [() => session.setTarget(1), "name"],
      [() => session.setEnv({ A: 1 }), "changes.A"],
      [() => session.setView({ step: "1" }), "changes.step"],
      [() => session.goTo("start"), "position"],
      [() => session.removeStep("0"), "index"],
      [() => session.annotate(0, {}), "note"],
      [() => session.ask("hover", "models/answer.sql"), "hover's offset"],
      [() => session.inspect("dbt", "run"), "name"],
      [() => library.create({ files: {}, steps: [], seed: Date.now() }), "scenario.seed"],
      [() => library.rename(7), "name"],
      [() => share(session, {}), "options.title"],
    ];
    const before = session.scenario();
    const named = [];
    for (const [call] of calls) {
      const error = await (async () => call())().catch((error) => error);
      named.push(error instanceof TypeError && error.message.match(/^Invalid argument (.*?):/)?.[1]);
    }
    return { named, expected: calls.map(([, name]) => name), before, after: session.scenario() };
  });
  expect(named).toEqual(expected);
  expect(after).toEqual(before);

  const kept = await page.evaluate(() => {
    const buffer = new Uint8Array([1]);
    session.write({ "a.bin": buffer });
    buffer.fill(2);
    session.scenario().steps.at(-1).write["a.bin"].fill(3);
    return session.snapshot().files["a.bin"][0];
  });
  expect(kept).toBe(1);
  site.close();
});
