import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { formatScenario, readLesson, solved } from "dabble/lessons";

const ROOT = path.join(import.meta.dirname, "../../web/lessons");

/** The playground's own lessons, each with the conformance case that its solutions make. */
export const lessons = readdirSync(ROOT, { recursive: true, encoding: "utf8" })
  .filter((name) => path.basename(name) === "lesson.md")
  .sort()
  .map((name) => {
    const folder = path.dirname(name);
    const id = folder.replace(/[/\\]\d+-/, "/");
    const read = (file) => readFileSync(path.join(ROOT, folder, file), "utf8");
    const lesson = () => readLesson(read("lesson.md"), read("start.yml"));
    return {
      id,
      lesson,
      casePath: path.join(import.meta.dirname, "../conformance/lessons", `${id}.yml`),
      caseText() {
        // Without the prose, so that rewording a lesson leaves its recording good. All its SQL is DuckDB's.
        const { now, env, files, steps } = solved(lesson(), { withChecks: true });
        const about = `The solutions and checks of the lesson ${id}. tests/lessons/write-cases.js writes this file.`;
        return formatScenario({
          version: 1,
          about,
          now,
          env,
          files,
          steps: steps.map(({ note, dialect, ...step }) => step),
        });
      },
    };
  });
