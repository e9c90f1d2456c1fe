import type { Missing, Outcome } from "./boundary.js";

/** A wasm trap or a panic. The instance that raised it cannot be used again, and only a replay restores its state. */
export class Crash extends Error {
  override name = "Crash";
}

/** A query failed because it names something that is not in the warehouse. */
export class MissingError extends Error {
  readonly missing: Missing;

  constructor(message: string, missing: Missing) {
    super(message);
    this.missing = missing;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** How a command that crashed or was stopped ends. */
export function abandonedOutcome(reason: string): Outcome {
  const log = `${reason}\nThe warehouse is as it was before this command.`;
  return { ok: false, results: [], printed: [], log, diagnostics: [] };
}
