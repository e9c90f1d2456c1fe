// Loads a data file on a source. The API and the page both come through here, and core makes every decision.
import * as z from "zod/mini";
import { bytes, fields, natural, plain, text } from "./arguments.js";
import type { Diagnostic, LoadAnswers, LoadPlan, LoadPreview, LoadQuestion } from "./boundary.js";
import { LIMITS, megabytes } from "./limits.js";
import type { Step } from "./scenario/types.js";

export interface DataFile {
  /** Its ending tells CSV, JSON and Parquet apart. */
  name: string;
  bytes: Uint8Array;
}

export interface LoadResult {
  /** If false, nothing has changed, and there is a `problem` or a `question`. */
  ok: boolean;
  /** What was changed, left out or may surprise, each as a sentence. */
  notes: string[];
  problem?: Diagnostic;
  /** Each of its choices has the `answers` to call again with. */
  question?: LoadQuestion;
  preview?: LoadPreview;
}

const dateOrder = z.optional(z.enum(["dmy", "mdy", "ymd"]));
const columnAnswers = fields({
  name: z.optional(text),
  type: z.optional(text),
  dateOrder,
  century: z.optional(z.enum(["past", "future"])),
  percent: z.optional(z.enum(["whole", "fraction"])),
});

/** @internal */
export const dataFile: z.ZodMiniType<DataFile> = fields({ name: text, bytes });
/** @internal */
export const loadAnswers: z.ZodMiniType<LoadAnswers> = fields({
  delimiter: z.optional(z.enum([",", ";", "\t", "|"])),
  headerLine: z.optional(natural),
  keepLines: z._default(z.array(natural), []),
  skipLines: z._default(z.array(natural), []),
  decimalMark: z.optional(z.enum([".", ","])),
  dateOrder,
  columns: z._default(plain("an object of columns", z.record(text, columnAnswers)), {}),
});

/** The two operations that loading needs, which a workspace and a page's session both provide. */
export interface Loader {
  planLoad(source: string, name: string, bytes: Uint8Array, answers: LoadAnswers): Promise<LoadPlan>;
  /** Records a step, and gives its error if it fails. */
  take(step: Step): Promise<string | undefined>;
}

export const refusal = (message: string): LoadPlan => ({
  notes: [],
  problem: { severity: "error", code: "BadDataFile", message, trace: [] },
});

/** The refusal of a file that is too large to be read at all. */
export function refuseIfTooLarge(size: number): LoadPlan | undefined {
  if (size <= LIMITS.dataFileBytes) return undefined;
  return refusal(`A file for a source can be at most ${megabytes(LIMITS.dataFileBytes)}`);
}

/** Changes nothing. */
export async function planLoad(
  loader: Loader,
  source: string,
  file: DataFile,
  answers: LoadAnswers,
): Promise<LoadPlan> {
  return refuseIfTooLarge(file.bytes.length) ?? loader.planLoad(source, file.name, file.bytes, answers);
}

/** Takes the steps of a plan, if it has any. */
export async function applyPlan(loader: Loader, { steps, ...plan }: LoadPlan, file: DataFile): Promise<LoadResult> {
  if (!steps) return { ok: false, ...plan };
  const { path, sql } = steps;
  let error = await loader.take({ write: { [path]: steps.text ?? file.bytes } });
  if (error === undefined && sql !== undefined) error = await loader.take({ sql, dialect: "duckdb" });
  // Core has read the file with the same query, so only Stop or a full warehouse ends here.
  if (error !== undefined) throw new Error(error);
  return { ok: true, ...plan };
}
