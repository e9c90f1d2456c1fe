// What the package's public functions accept. A JavaScript caller has no compiler to catch a wrong argument, and a
// wrong value that is recorded spoils every later link and replay.
import * as z from "zod/mini";
import { copyOf } from "./copy.js";
import { isProjectPath } from "./files/paths.js";
import { DEFAULT_NOW, toInstant } from "./scenario/clock.js";
import { SCENARIO, STEPS } from "./scenario/document.js";
import { conform, conformWithin, gitHubAnswer } from "./scenario/schema.js";
import type { Backup, Scenario, Step } from "./scenario/types.js";

/**
 * A copy of the value that the caller cannot change later, or a TypeError that names the argument. The error's `cause`
 * is the reason alone, for a page to show to someone who typed the value.
 */
export function argument<T>(name: string, schema: z.ZodMiniType<T>, value: unknown): T {
  return conform(schema, value, (issue) => {
    const keys = issue.path.map((key) =>
      /^[a-z]\w*$/i.test(String(key)) ? `.${String(key)}` : `[${JSON.stringify(key)}]`,
    );
    const { message } = issue.code === "invalid_key" ? (issue.issues[0] ?? issue) : issue;
    const reason = message.replace(/^Invalid input: /, "");
    return new TypeError(`Invalid argument ${name}${keys.join("")}: ${reason}`, { cause: reason });
  });
}

/** "Object", "Array", "Promise", "Uint8Array" and so on. Unlike instanceof, it knows values from another frame. */
const typeOf = (value: unknown): string => Object.prototype.toString.call(value).slice("[object ".length, -1);

/** The message names the value's type and not the value, which may be a secret. */
export function ofType<T>(expected: string, types: string[]): z.ZodMiniType<T> {
  const error = ({ input }: { input: unknown }) => `expected ${expected}, received ${typeOf(input)}`;
  return z.custom<T>((value) => types.includes(typeOf(value)), { error });
}

/** A value of one of these types, copied. */
const copied = <T>(expected: string, types: string[]) => z.pipe(ofType<T>(expected, types), z.transform(copyOf<T>));

/** zod alone would take a Promise or a Map for an object with no fields, and would refuse `process.env`. */
export function plain<T>(expected: string, schema: z.ZodMiniType<T>): z.ZodMiniType<T> {
  const fields = z.transform((value: object): unknown => ({ ...value }));
  return z.pipe(z.pipe(ofType<object>(expected, ["Object"]), fields), schema);
}

/** An object with these fields and no others. */
export const fields = <Shape extends z.core.$ZodLooseShape>(shape: Shape) => plain("an object", z.strictObject(shape));

export const text = z.string();
export const integer = z.int();
export const flag = z.boolean();
/** A whole number from 0 that fits in 32 bits: a seed, an offset or an index. */
export const natural = z.uint32("expected a whole number from 0 to 4294967295");
export const func = ofType<(...args: unknown[]) => unknown>("a function", ["Function", "AsyncFunction"]);
export const callback = z.optional(func);
export const bytes = copied<Uint8Array>("a Uint8Array", ["Uint8Array"]);
export const zip = z.union([bytes, ofType<Blob>("a Blob", ["Blob", "File"])], "expected a Uint8Array or a Blob");

export const instant = z.pipe(
  text.check(
    z.refine((value) => toInstant(value) !== undefined, {
      error: ({ input }) => `"${input}" is not a time. Write it in UTC, as ${DEFAULT_NOW}.`,
    }),
  ),
  z.transform((value) => toInstant(value) ?? value),
);

const path = text.check(z.refine(isProjectPath, "this is not a path inside the project, like models/a.sql."));

function byPath<Content>(expected: string, types: string[]): z.ZodMiniType<Record<string, Content>> {
  return plain('an object like { "models/a.sql": "select 1" }', z.record(path, copied<Content>(expected, types)));
}

export const files = byPath<string | Uint8Array>("text or a Uint8Array", ["String", "Uint8Array"]);
export const changes = byPath<string | Uint8Array | null>("text, a Uint8Array or null", [
  "String",
  "Uint8Array",
  "Null",
]);
export const env = plain("an object of variables", z.record(text, text));
export const envChanges = plain("an object of variables", z.record(text, z.nullable(text)));
export const target = z.nullish(text);
export const warehouse = SCENARIO.shape.warehouse;
export const sqlOptions = z._default(fields({ dialect: STEPS.sql.shape.dialect }), {});
export const clock = z.optional(instant);
export const view = plain("an object", SCENARIO.shape.view.def.innerType);

/** A step in memory differs from a stored one in its bytes, and in what `dbt deps` keeps on the device. */
const STEP_KINDS = Object.entries<z.ZodMiniType<Step>>({
  ...STEPS,
  dbt: z.extend(STEPS.dbt, { answers: z.optional(z.record(text, gitHubAnswer)), wrote: z.optional(changes) }),
  write: z.extend(STEPS.write, { write: changes }),
  clock: z.extend(STEPS.clock, { clock: instant }),
  env: z.extend(STEPS.env, { env: envChanges }),
});

/** Its first key that names a kind chooses the schema, so that an error is about that kind alone. */
export const step: z.ZodMiniType<Step> = z.pipe(
  ofType<object>('an object like { dbt: "run" }', ["Object"]),
  z.transform((given, { issues }) => {
    const schema = STEP_KINDS.find(([kind]) => kind in given)?.[1];
    if (!schema) {
      const kinds = STEP_KINDS.map(([kind]) => kind).join(", ");
      const message = `expected one of the keys ${kinds}, received ${Object.keys(given).join(", ") || "no key"}`;
      issues.push({ code: "custom", input: given, message });
      return z.NEVER;
    }
    return conformWithin(schema, given, issues);
  }),
);
export const steps = z.array(step);

/** Keeps only what JSON can store, because a link or file stores `meta` as JSON. */
const meta = z.pipe(
  ofType<object>("an object", ["Object"]),
  z.transform((given, { issues }): Record<string, unknown> => {
    try {
      return JSON.parse(JSON.stringify(given));
    } catch {
      issues.push({ code: "custom", input: given, message: "expected data that JSON can hold" });
      return z.NEVER;
    }
  }),
);

/** The fields of a scenario. It may be past the limits of a link or file, and still be replayed. */
export const SCENARIO_FIELDS = {
  ...SCENARIO.shape,
  seed: z.optional(natural),
  env: z.optional(env),
  files,
  steps,
  meta: z.optional(meta),
  backup: z.optional(copied<Backup>("an object", ["Object"])),
};
export const scenario: z.ZodMiniType<Scenario> = plain("a scenario", z.strictObject(SCENARIO_FIELDS));
