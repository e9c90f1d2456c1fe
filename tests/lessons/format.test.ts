import { readFileSync } from "node:fs";
import path from "node:path";
import { decodeLink, encodeLink, judgeAttempt, lessonFaults, markHandIn, readZip } from "dabble";
import {
  beginLesson,
  handedIn,
  lessonIn,
  milestone,
  readLesson,
  readLessonZip,
  stepsToEnter,
  withoutLesson,
} from "dabble/lessons";
import { strToU8 } from "fflate";
import { expect, test } from "vitest";
import { dabble, folderOf, zip } from "../api/helpers.ts";

// The manual's example is the lesson under test.
const ROOT = path.join(import.meta.dirname, "../..");
const manual = readFileSync(path.join(ROOT, "docs/lessons.md"), "utf8");
const START = /```yaml\n(.*?)```/s.exec(manual)[1];
const MARKDOWN = /````markdown\n(.*?)````/s.exec(manual)[1];
const lesson = readLesson(MARKDOWN, START);
const [task] = lesson.parts;

function changed(from, to) {
  expect(MARKDOWN).toContain(from);
  return readLesson(MARKDOWN.replace(from, to), START);
}

function handIn(...steps) {
  const begun = beginLesson(lesson);
  return handedIn({ ...begun, steps: [...begun.steps, ...steps] }, "Wren");
}

test("the manual's lesson has no faults", async () => {
  expect(await lessonFaults(lesson)).toEqual([]);
});

test.for([
  ["query: select name from hens\n", "query: select 'Pip'\n", "Step 1: its checks pass before its solution."],
  ["kind = 'hen'", "kind = 'goose'", 'Step 1: check 1 does not hold. It found [["Rex"]]'],
  ["kind = 'Hen'", "name = 'Pip'", "Step 1: mistake 1 passes the checks."],
  ["rows: [[0]]", "rows: [[7]]", "Step 1: mistake 1 gets other feedback: Filter on `kind`."],
  ["rows: [[Pip]]}", "rows: []}", "Step 2: expectation 1 does not hold."],
  ["- dbt: run --empty", "- dbt: run --emtpy", "failed, and has no `fails: true`."],
])("playing finds an unsound lesson: %s as %s", async ([from, to, fault]) => {
  expect((await lessonFaults(changed(from, to))).join("\n")).toContain(fault);
});

test.for([
  ["# Counting hens", "Counting hens", "must begin with its title"],
  ["hint: Add a `where`.\n", "", 'step 1 ("Only the hens"): at hint'],
  ["    rows: [[Pip]]\n", "", "at checks > 1: `query` and `rows` go together"],
  ["right: true, ", "", "exactly one must have `right: true`"],
  ["- dbt: run --empty", "- shell: ls", "at run > 1"],
  ["yaml question", "yaml quiz", "there is no `yaml quiz` block"],
  ["## An empty run\n", "", "a step has one task"],
  ["{models/hens.sql:", "{../hens.sql:", "not a path inside the project"],
  ["Filter a model", "x".repeat(100_000), "longer than"],
])("a bad lesson.md gets its place and cause: %s", ([from, to, message]) => {
  expect(() => changed(from, to)).toThrow(message);
});

test("a lesson's Python runs only when allowed", async () => {
  const files = {
    ...lesson.start.files,
    "models/a.py": 'def model(dbt, session):\n    return session.sql("select 1")',
  };
  expect((await lessonFaults({ ...lesson, start: { ...lesson.start, files } })).join()).toContain("`dbt run` failed");
});

test("feedback names the nearest cause", async () => {
  const edit = (sql) => ({ write: { "models/hens.sql": sql } });
  const on = async (...attempt) => await judgeAttempt(task, lesson.start, attempt);
  expect((await on()).feedback.say).toContain("Nothing has run");
  expect((await on(edit("select 1"))).feedback.say).toContain("has not run yet");
  expect((await on(edit("select nme from raw.birds"), { dbt: "run" })).feedback.error).toContain("nme");
  expect((await on({ dbt: "compile" })).findings[0].found).toBe(
    "There is no table or view named hens in the warehouse.",
  );
  expect((await on(edit("select 1 as id"), { dbt: "run" })).findings[0].found).toBe("There is no column named name.");
  expect((await on(edit("select 'Pip' as name from range(2)"), { dbt: "run" })).passed).toBe(false);
});

test("a check cannot change the warehouse", async () => {
  const checks = [
    { query: "select 1); drop table raw.birds; select * from (select 1", rows: [[1]] },
    { query: "select count(*) from raw.birds", rows: [[2]] },
  ];
  const { findings } = await judgeAttempt({ ...task, checks }, lesson.start, []);
  expect(findings.map(({ holds }) => holds)).toEqual([false, true]);
});

test("a zip gives its one lesson, or says what is wrong", async () => {
  const folder = { "hens/lesson.md": `\uFEFF${MARKDOWN.replaceAll("\n", "\r\n")}`, "hens/start.yml": START };
  expect((await readLessonZip(zip({ ...folder, "__MACOSX/hens/._lesson.md": "x" }))).parts).toEqual(lesson.parts);
  await expect(readLessonZip(zip({ "lesson.md": MARKDOWN }))).rejects.toThrow("There is no start.yml");
  await expect(readLessonZip(zip({ ...folder, "geese/lesson.md": "" }))).rejects.toThrow("several lessons");
  await expect(readLessonZip(zip({ ...folder, "hens/start.yml": "steps: []" }))).rejects.toThrow("start.yml: ");
  await expect(readZip(zip(folder))).rejects.toThrow("This is a lesson");
  await expect(readLessonZip(strToU8("hello"))).rejects.toThrow("not a zip");
});

test("work in a link still holds the lesson as it began, and can shed it", () => {
  const work = decodeLink(encodeLink(handIn(...task.solution, milestone(0, "done"))));
  expect(beginLesson(lessonIn(work)).steps).toEqual(beginLesson(lesson).steps);
  expect(withoutLesson(work).steps).toEqual([...lesson.start.steps, ...task.solution]);
  expect(lessonIn(withoutLesson(work))).toBeUndefined();
});

test("a hand-in is marked by running the checks, and not by what it claims", async () => {
  const results = async (...steps) => (await markHandIn(lesson, handIn(...steps))).map(({ result }) => result);
  const passed = [...task.solution, milestone(0, "done"), ...stepsToEnter(lesson, 1)];
  expect(await results(...passed, milestone(1, "chose 2"), { sql: "drop view hens" })).toEqual(["passed", "right"]);
  expect(
    await results(milestone(0, "solution used"), ...passed, milestone(1, "chose 1"), milestone(1, "chose 2")),
  ).toEqual(["solution used", "wrong at first"]);
  expect(await results({ dbt: "run" }, milestone(0, "done"))).toEqual(["failed", "not reached"]);
});

test("dabble lesson proves a folder, prints its link and marks a hand-in", async () => {
  const folder = folderOf({ "lesson.md": MARKDOWN, "start.yml": START });

  expect(lessonIn(decodeLink((await dabble("lesson", folder)).stdout.trim())).parts).toEqual(lesson.parts);
  expect(await dabble("lesson", folder, encodeLink(handIn(...task.solution)))).toMatchObject({
    code: 1,
    stdout: "Counting hens, by Wren\npassed          Only the hens\nnot reached     An empty run\n",
  });
});
