import * as dabble from "dabble";
import * as lessons from "dabble/lessons";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { INSPECTIONS, QUESTIONS } from "../../pkg/dist/page/questions.js";
import { NOW, open, PROJECT, rowsOf, scenarioOf } from "./helpers.ts";

const { createLink, decodeLink, encodeLink, formatScenario, LIMITS, openWorkspace, replay } = dabble;
const MODEL = { "models/a.sql": "select 1 as id" };
const SCENARIO = scenarioOf(MODEL);
const LESSON = { title: "", summary: "", markdown: "", start: SCENARIO, parts: [] };

async function expectRefusal(call, name) {
  const error = await (async () => call())().then(
    () => undefined,
    (error) => error,
  );
  expect(error, String(call)).toBeInstanceOf(TypeError);
  expect(error.message, String(call)).toContain(`Invalid argument ${name}:`);
}

test("a workspace names a wrong argument, and changes nothing", async () => {
  const w = await open(MODEL);
  const before = w.scenario();
  const calls = [
    [() => w.write({ "models/a.sql": Promise.resolve("select 2") }), 'changes["models/a.sql"]'],
    [() => w.write({ "b.sql": "", "models/a.sql": new ArrayBuffer(8) }), 'changes["models/a.sql"]'],
    [() => w.write({ "models/a.sql": undefined }), 'changes["models/a.sql"]'],
    [() => w.write({ "../a.sql": "" }), 'changes["../a.sql"]'],
    [() => w.write("a.sql", "select 2"), "changes"],
    [() => w.write(new Map([["a.sql", ""]])), "changes"],
    [() => w.dbt(["run"]), "commandLine"],
    [() => w.dbt("run", "--full-refresh"), "onEvent"],
    [() => w.sql(), "sql"],
    [() => w.select(1), "sql"],
    [() => w.read(["models/a.sql"]), "path"],
    [() => w.setClock(new Date()), "now"],
    [() => w.setTarget({ name: "prod" }), "name"],
    [() => w.apply("run"), "step"],
    [() => w.apply({ dbtt: "run" }), "step"],
    [() => w.apply({ dbt: "run", sql: "select 1" }), "step"],
    [() => w.apply({ dbt: "run", at: "noon" }), "step.at"],
    [() => w.apply({ dbt: "deps", answers: { a: 1 } }), "step.answers.a"],
    [() => w.apply({ clock: "tomorrow" }), "step.clock"],
    [() => w.apply({ env: { A: 1 } }), "step.env.A"],
    [() => w.ask("hover", "models/a.sql", "3"), "hover's offset"],
    [() => w.ask("compileFile", "models/a.sql"), "compileFile's view"],
    [() => w.ask("toString"), "name"],
    [() => w.ask("sampleJoins", {}), "name"],
    [() => w.inspect("dbt", "run"), "name"],
    [() => w.inspect("sampleJoins", { uniqueId: "model.shop.a" }), "sampleJoins's request.window"],
    [() => w.snapshotLens(), "name"],
    [() => w.snapshotLens("s").fates("last"), "run"],
    [() => w.snapshotLens("s").compare({ strategy: "check" }), "rules.hardDeletes"],
  ];
  for (const [call, name] of calls) await expectRefusal(call, name);
  await expect(w.ask("analyze", "models/a.sql")).rejects.toThrow('The call is ask("analyze")');
  expect(w.scenario()).toEqual(before);
  expect([await w.read("models/a.sql"), await w.catalog()]).toEqual(["select 1 as id", []]);
});

test("each function names a wrong argument", async () => {
  const calls = [
    [() => openWorkspace(), "options"],
    [() => openWorkspace(PROJECT), "options.files"],
    [() => openWorkspace({ files: { "a.sql": null } }), 'options.files["a.sql"]'],
    [() => openWorkspace({ files: PROJECT, seed: Date.now() }), "options.seed"],
    [() => openWorkspace({ files: PROJECT, now: "today" }), "options.now"],
    [() => openWorkspace({ files: PROJECT, env: { A: undefined } }), "options.env.A"],
    [() => openWorkspace({ files: PROJECT, python: "false" }), "options.python"],
    [() => openWorkspace({ files: PROJECT, ofline: true }), "options"],
    [() => replay(Promise.resolve(SCENARIO)), "scenario"],
    [() => replay(scenarioOf({}, [{ sql: "select 1" }, { dbt: ["run"] }])), "scenario.steps[1].dbt"],
    [() => replay(SCENARIO, { python: true }), "onStep"],
    [() => replay(SCENARIO, undefined, true), "permissions"],
    [() => createLink({ ...SCENARIO, seed: -1 }), "scenario.seed"],
    [() => createLink(SCENARIO, new URL("https://example.com")), "base"],
    [() => encodeLink({ ...SCENARIO, view: { step: 1.5 } }), "scenario.view.step"],
    [() => encodeLink({ ...SCENARIO, meta: { big: 1n } }), "scenario.meta"],
    [() => decodeLink(undefined), "link"],
    [() => formatScenario("files: {}"), "scenario"],
    [() => dabble.parseScenario(Buffer.from("files: {}")), "yaml"],
    [() => dabble.exportZip({ files: PROJECT }), "scenario.steps"],
    [() => dabble.withoutSecrets(null), "scenario"],
    [() => dabble.readZip(new ArrayBuffer(8)), "zip"],
    [() => dabble.readGitHub({}), "address"],
    [() => dabble.lessonFaults("lesson.md"), "lesson"],
    [() => dabble.lessonFaults(LESSON, { python: false }), "python"],
    [() => dabble.markHandIn(LESSON, "#v1.abc"), "handIn"],
    [() => dabble.judgeAttempt(LESSON, SCENARIO, []), "task.kind"],
    [() => lessons.readLesson("# A lesson"), "start"],
    [() => lessons.readLessonZip("lesson.zip"), "zip"],
    [() => lessons.writeLessonZip(SCENARIO), "lesson.title"],
    [() => lessons.beginLesson(undefined), "lesson"],
    [() => lessons.handedIn(SCENARIO, 7), "name"],
  ];
  for (const [call, name] of calls) await expectRefusal(call, name);
});

test("no argument to ask or inspect crashes core", async () => {
  const workspace = await open(MODEL);
  const request = { uniqueId: "model.shop.a", window: "3 days" };
  const objects = [{}, { mode: "full" }, request, { start: "", end: "x" }, { limit: 2 ** 32 - 1 }, new Uint8Array(2)];
  const values = [
    undefined,
    null,
    true,
    -1,
    0.5,
    0,
    2 ** 32 - 1,
    "",
    "\ud800",
    "models/a.sql",
    [],
    ["x"],
    [{}],
    ...objects,
  ];
  let answered = 0;
  for (const [method, signatures] of [
    ["ask", QUESTIONS],
    ["inspect", INSPECTIONS],
  ]) {
    for (const [name, parameters] of Object.entries(signatures)) {
      // Each value in each place, with values that pass in the others.
      const passing = parameters.map(([, schema]) => values.findLast((value) => schema.safeParse(value).success));
      for (const args of passing.flatMap((_, index) => values.map((value) => passing.with(index, value)))) {
        await workspace[method](name, ...args).then(
          () => answered++,
          (error) => expect(error, `${name} ${JSON.stringify(args)}`).toBeInstanceOf(TypeError),
        );
      }
    }
  }
  expect(answered).toBeGreaterThan(100);
});

test("a scenario's start, process.env and a Buffer are accepted", async () => {
  const files = { ...PROJECT, "models/a.sql": Buffer.from("select '{{ env_var('PATH') }}'") };
  const workspace = await open(files, { ...SCENARIO, files, env: process.env });
  await workspace.dbt("run");
  expect(await rowsOf(workspace, "from a")).toEqual([[process.env.PATH]]);
});

test("changing an argument or a result later does not change the history", async () => {
  const buffer = Buffer.from("select 1");
  const opening = open({ "models/a.sql": buffer });
  buffer.write("select 2");
  const workspace = await opening;
  const step = { env: { A: "first" } };
  const pending = [workspace.write({ "models/b.sql": buffer }), workspace.apply(step)];
  buffer.write("select 3");
  step.env.A = "second";
  await Promise.all(pending);

  const given = workspace.scenario();
  given.files["models/a.sql"].fill(0);
  given.steps[1].env.A = "third";
  const { files, steps } = workspace.scenario();
  const texts = [files["models/a.sql"], steps[0].write["models/b.sql"]].map((bytes) => Buffer.from(bytes).toString());
  expect([...texts, steps[1].env.A]).toEqual(["select 1", "select 2", "first"]);
});

test("a listener that throws rejects the call, after the command has ended and been recorded", async () => {
  const workspace = await open(MODEL);
  await expect(workspace.dbt("run", () => JSON.parse("{"))).rejects.toThrow(SyntaxError);
  expect(workspace.scenario().steps).toEqual([{ dbt: "run", digest: expect.any(String) }]);
  expect(await rowsOf(workspace, "from a")).toEqual([["1"]]);
});

test("a clock step ends real time, as setClock does", async () => {
  const workspace = await open({}, { now: undefined });
  await workspace.apply({ clock: NOW });
  expect(await rowsOf(workspace, "select now()::timestamp")).toEqual([[NOW]]);
});

describe("no link is made that would be refused", () => {
  const steps = (length) => Array.from({ length }, () => ({ read: "a" }));
  const files = (length) => Object.fromEntries(Array.from({ length }, (_, index) => [`${index}.md`, ""]));

  test.for([
    ["steps", (over) => scenarioOf({}, steps(LIMITS.steps + over))],
    ["files", (over) => scenarioOf(files(LIMITS.projectFiles - 1 + over))],
    ["MB", (over) => scenarioOf({ "a.bin": new Uint8Array(LIMITS.linkBytes * 0.75 - 1000 + over * 1000) })],
  ])("at the limit of %s", ([unit, make]) => {
    expect(decodeLink(encodeLink(make(0))).version).toBe(1);
    expect(() => encodeLink(make(1))).toThrow(new RegExp(`at most \\d+ ${unit}`));
  });

  test("by createLink, nor a file by formatScenario", async () => {
    const tooLong = scenarioOf({}, steps(LIMITS.steps + 1));
    await expect(createLink(tooLong)).rejects.toThrow(RangeError);
    expect(() => formatScenario(tooLong)).toThrow(RangeError);
  });

  test("whatever a field holds", () => {
    const fields = ["version", "title", "now", "clockType", "seed", "env", "files", "steps", "view", "digest", "meta"];
    const keys = fc.constantFrom("dbt", "write", "clock", "env", "at", "fails", "step", "a.sql", "", "__proto__");
    const values = fc.anything({
      key: keys,
      maxKeys: 2,
      maxDepth: 2,
      withTypedArray: true,
      withDate: true,
      withMap: true,
    });
    let made = 0;
    const property = fc.property(fc.constantFrom(...fields), values, (field, value) => {
      let link: string;
      try {
        link = encodeLink({ ...SCENARIO, [field]: value });
      } catch (error) {
        return void expect(error.message).toContain(`Invalid argument scenario.${field}`);
      }
      made += decodeLink(link).version;
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
    expect(made).toBeGreaterThan(100);
  });
});
