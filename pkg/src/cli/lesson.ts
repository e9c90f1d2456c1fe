import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import path from "node:path";
import { LESSON_FILES, readLesson, readLessonZip } from "../lessons/folder.js";
import { editionOf, handedInBy } from "../lessons/hand-in.js";
import { lessonFaults, markHandIn } from "../lessons/play.js";
import { beginLesson, lessonIn } from "../lessons/progress.js";
import type { Lesson } from "../lessons/types.js";
import { printLink } from "./link.js";
import { openScenario } from "./open.js";
import { print, printable } from "./terminal.js";

/** Plays a lesson, and prints its link if it has no faults. Returns the exit code. */
export async function proveLesson(source: string, base: string, python: boolean): Promise<number> {
  const lesson = await openLesson(source);
  const faults = await lessonFaults(lesson, python);
  console.error(
    printable(faults.join("\n") || `"${lesson.title}" has no faults. This is edition ${editionOf(lesson)}.`),
  );
  if (faults.length === 0) await printLink(beginLesson(lesson), base);
  return faults.length === 0 ? 0 : 1;
}

/** Marks a hand-in with the checks in the teacher's own copy of the lesson. Returns the exit code. */
export async function markLesson(source: string, handIn: string, python: boolean): Promise<number> {
  const lesson = await openLesson(source);
  const work = await openScenario(handIn);
  if (!lessonIn(work)) throw new Error("This is not a hand-in: it has no lesson in it.");
  const marks = await markHandIn(lesson, work, python);
  const lines = marks.map(({ part, result }) => `${result.padEnd(15)} ${part.title}`);
  print(printable([`${lesson.title}, by ${handedInBy(work) || "someone"}`, ...lines].join("\n")));
  return marks.some(({ result }) => result === "failed" || result === "not reached") ? 1 : 0;
}

async function openLesson(source: string): Promise<Lesson> {
  if ((await stat(source).catch(() => undefined))?.isDirectory()) {
    const lacking = LESSON_FILES.find((name) => !existsSync(path.join(source, name)));
    if (lacking)
      throw new Error(`${source} has no ${lacking}. A lesson is a folder with ${LESSON_FILES.join(" and ")}.`);
    const [markdown = "", start = ""] = await Promise.all(
      LESSON_FILES.map((name) => readFile(path.join(source, name), "utf8")),
    );
    return readLesson(markdown, start);
  }
  if (/\.zip$/i.test(source)) return readLessonZip(await readFile(source));
  const lesson = lessonIn(await openScenario(source));
  if (!lesson)
    throw new Error(`This is not a lesson. Name a folder with ${LESSON_FILES.join(" and ")}, its zip or its link.`);
  return lesson;
}
