// A backup as plain data: a scenario's document with one more field. What is read here may be a stranger's input.
import * as z from "zod/mini";
import { isProjectPath } from "../files/paths.js";
import { check, fromDocument, toDocument, toStep, writeStep } from "./document.js";
import { fileChange, gitHubAnswer } from "./schema.js";
import type { Backup, Scenario } from "./types.js";

const text = z.string();
const time = z.int().check(z.gte(0), z.lte(Date.UTC(9999, 0)));
const steps = z.array(z.record(text, z.unknown()));
const details = z.array(
  z.strictObject({
    index: z.uint32(),
    change: z.optional(fileChange),
    answers: z.optional(z.record(text, gitHubAnswer)),
  }),
);
const otherHistory = z.strictObject({
  reason: z.optional(text),
  left: z.optional(time),
  forgotten: z.optional(z.boolean()),
  sharedSteps: z.uint32(),
  steps,
  details,
});
const earlierText = z.strictObject({
  kind: z.enum(["file", "note", "console", "command"]),
  path: z.optional(text.check(z.refine(isProjectPath, "not a path inside the project"))),
  replaced: time,
  head: z.uint32(),
  middle: text,
  tail: z.uint32(),
});

const DOCUMENT = z.looseObject({
  steps,
  backup: z.strictObject({
    realTime: z.boolean(),
    consoleText: text,
    details,
    otherHistories: z.array(otherHistory),
    earlierTexts: z.array(earlierText),
  }),
});

export const isBackupDocument = (document: unknown): boolean =>
  typeof document === "object" && document !== null && "backup" in document;

/** The steps are read apart from the scenario, as a workspace may have more of them than a scenario's limit. */
export function fromBackupDocument(document: unknown): Scenario {
  const { steps, backup, ...start } = check(DOCUMENT, document, []);
  const otherHistories = backup.otherHistories.map((other, number) => ({
    ...other,
    steps: other.steps.map((step, index) => toStep(step, [`other history ${number + 1}`, `step ${index + 1}`])),
  }));
  return {
    ...fromDocument(start),
    steps: steps.map((step, index) => toStep(step, [`step ${index + 1}`])),
    backup: { ...backup, otherHistories },
  };
}

export function toBackupDocument(scenario: Scenario, backup: Backup): Record<string, unknown> {
  const otherHistories = backup.otherHistories.map((other) => ({ ...other, steps: other.steps.map(writeStep) }));
  return { ...toDocument(scenario), backup: { ...backup, otherHistories } };
}
