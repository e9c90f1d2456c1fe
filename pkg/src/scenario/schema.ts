// What the readers of scenarios and of lessons share.
import * as z from "zod/mini";
import en from "zod/v4/locales/en.js";

/** YAML reads an unquoted 5 or true as something other than text. */
export const scalar = z.pipe(z.union([z.string(), z.number(), z.boolean()], "expected text"), z.transform(String));

export const gitHubAnswer = z.union([
  z.strictObject({ found: z.string() }),
  z.strictObject({ stale: z.string() }),
  z.literal("absent"),
  z.strictObject({ failed: z.string() }),
]);

export const fileChange = z.strictObject({ kind: z.enum(["do", "undo", "redo"]), label: z.string() });

const IN_ENGLISH = { error: en().localeError };

/** The value as the schema reads it. If it is invalid, `refusal` makes the error for its first fault. */
export function conform<T>(schema: z.ZodMiniType<T>, value: unknown, refusal: (issue: z.core.$ZodIssue) => Error): T {
  const result = schema.safeParse(value, IN_ENGLISH);
  if (result.success) return result.data;
  const [first] = result.error.issues;
  throw first ? refusal(first) : result.error;
}

/** For a transform that chooses a schema: the value as that reads it, with its faults added to the transform's own. */
export function conformWithin<T>(schema: z.ZodMiniType<T>, value: unknown, issues: z.core.$ZodRawIssue[]): T {
  const result = schema.safeParse(value, IN_ENGLISH);
  if (result.success) return result.data;
  issues.push(...(result.error.issues as z.core.$ZodRawIssue[]));
  return z.NEVER;
}
