// A lesson as an argument. Its parts come from the reader of lesson.md, so only their outline is checked again.
import * as z from "zod/mini";
import { fields, scenario, text } from "../arguments.js";
import { copyOf } from "../copy.js";
import type { Lesson, Part, Task } from "./types.js";

function partOf<Kind extends Part>(kinds: Kind["kind"][]): z.ZodMiniType<Kind> {
  const outline = z.looseObject({ kind: z.enum(kinds), title: text, setup: z.array(z.unknown()) });
  return z.pipe(
    outline,
    z.transform((part) => copyOf(part) as unknown as Kind),
  );
}

export const task = partOf<Task>(["task"]);
export const lesson: z.ZodMiniType<Lesson> = fields({
  title: text,
  summary: text,
  markdown: text,
  start: scenario,
  parts: z.array(partOf<Part>(["reading", "task", "question", "trap"])),
});
