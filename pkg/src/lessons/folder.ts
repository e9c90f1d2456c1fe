import * as check from "../arguments.js";
import { messageOf } from "../errors.js";
import { unzipSome, writeZip } from "../files/zip.js";
import { LIMITS, megabytes } from "../limits.js";
import { toContent } from "../scenario/bytes.js";
import { formatScenario, parseScenario } from "../scenario/yaml.js";
import * as checkLesson from "./arguments.js";
import { parseLesson } from "./parse.js";
import type { Lesson } from "./types.js";

export const LESSON_FILES = ["lesson.md", "start.yml"] as const;

/** A lesson from the texts of its folder's two files. */
export function readLesson(markdown: string, start: string): Lesson {
  check.argument("markdown", check.text, markdown);
  check.argument("start", check.text, start);
  let scenario: Lesson["start"];
  try {
    scenario = parseScenario(start);
  } catch (error) {
    throw new Error(`start.yml: ${messageOf(error)}`);
  }
  return parseLesson(markdown.replace(/^\uFEFF/, ""), scenario);
}

/** The lesson in a zip of its folder. Only its two files are inflated. */
export async function readLessonZip(zip: Uint8Array): Promise<Lesson> {
  zip = check.argument("zip", check.bytes, zip);
  const nameOf = (path: string) => path.split(/[/\\]/).at(-1);
  const seen = new Set<string | undefined>();
  const refusals: string[] = [];
  const files = await unzipSome(zip, (path, size) => {
    const name = nameOf(path);
    if (!LESSON_FILES.some((wanted) => wanted === name)) return false;
    if (seen.has(name)) refusals.push("This zip holds several lessons. Zip each lesson's folder on its own.");
    if (size > LIMITS.linkBytes) refusals.push(`${name} is larger than ${megabytes(LIMITS.linkBytes)}.`);
    seen.add(name);
    return refusals.length === 0;
  });
  if (refusals.length > 0) throw new Error(refusals[0]);
  const [markdown = "", start = ""] = LESSON_FILES.map((name) => {
    const bytes = Object.entries(files).find(([path]) => nameOf(path) === name)?.[1];
    if (!bytes) throw new Error(`There is no ${name} here. A lesson is a folder with ${LESSON_FILES.join(" and ")}.`);
    const content = toContent(bytes);
    if (typeof content !== "string") throw new Error(`${name} is not UTF-8 text. Save it as UTF-8.`);
    return content;
  });
  return readLesson(markdown, start);
}

export async function writeLessonZip(lesson: Lesson): Promise<Uint8Array> {
  const { markdown, start } = check.argument("lesson", checkLesson.lesson, lesson);
  return writeZip({ "lesson.md": markdown, "start.yml": formatScenario(start) });
}
