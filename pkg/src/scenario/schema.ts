// What the readers of scenarios and of lessons share.
import * as z from "zod/mini";
import en from "zod/v4/locales/en.js";

/** YAML reads an unquoted 5 or true as something other than text. */
export const scalar = z.pipe(z.union([z.string(), z.number(), z.boolean()], "expected text"), z.transform(String));

/** The value as the schema reads it. Of several faults, `refusal` words the first. */
export function conform<T>(schema: z.ZodMiniType<T>, value: unknown, refusal: (issue: z.core.$ZodIssue) => Error): T {
  const result = schema.safeParse(value, { error: en().localeError });
  if (result.success) return result.data;
  const [first] = result.error.issues;
  throw first ? refusal(first) : result.error;
}
