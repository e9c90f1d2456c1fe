import * as check from "../arguments.js";
import { digest } from "../scenario/digest.js";
import type { Scenario, Step } from "../scenario/types.js";
import { judge } from "./judge.js";
import { progressOf } from "./progress.js";
import type { Lesson, Part, ProjectReader, TakenStep } from "./types.js";

export interface Mark {
  part: Part;
  result: "passed" | "solution used" | "failed" | "right" | "wrong at first" | "not reached";
  /** How many steps had happened when it was judged. */
  position?: number;
}

/** Moves forward until this many steps have run, and returns them with their results. */
type Seek = (position: number) => Promise<TakenStep[]>;

export function handedIn(scenario: Scenario, name: string): Scenario {
  scenario = check.argument("scenario", check.scenario, scenario);
  return { ...scenario, meta: { ...scenario.meta, handedInBy: check.argument("name", check.text, name) } };
}

export function handedInBy({ meta }: Pick<Scenario, "meta">): string | undefined {
  return typeof meta?.handedInBy === "string" ? meta.handedInBy : undefined;
}

/** Tells one edition of a lesson from another. */
export const editionOf = (lesson: Lesson): string => digest(lesson.markdown);

/** Runs each task's checks again at the step where the history says they passed, because a history can be edited. */
export async function markWork(lesson: Lesson, steps: Step[], reader: ProjectReader, seek: Seek): Promise<Mark[]> {
  const progress = progressOf(lesson, steps);
  const marks: Mark[] = [];
  for (const [index, part] of lesson.parts.entries()) {
    if (part.kind === "reading") continue;
    const reached = progress[index];
    if (!reached) {
      marks.push({ part, result: "not reached" });
      continue;
    }
    const position = reached.done ?? progress[index + 1]?.begun ?? steps.length;
    if (part.kind === "task") {
      const { passed } = await judge(part, reader, (await seek(position)).slice(reached.begun));
      marks.push({ part, position, result: !passed ? "failed" : reached.usedSolution ? "solution used" : "passed" });
    } else {
      const [first] = reached.chosen;
      const result = first === undefined ? "not reached" : part.choices[first]?.right ? "right" : "wrong at first";
      marks.push({ part, position, result });
    }
  }
  return marks;
}
