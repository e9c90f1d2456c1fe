// Gives made-up rows to the tables that a project reads. The API and the page both come through here.
import type { Answer, Diagnostic, MadeUpRows, MadeUpTable } from "./boundary.js";

export interface MadeUpResult {
  /** False if there is a `problem`, or if any table failed. */
  ok: boolean;
  /** The sources, other tables and functions that were made. */
  made: string[];
  failed: { name: string; error: string }[];
  /** The nodes that could not be compiled or read whole, so that the columns they use may be missing. */
  unread: string[];
  /** Why nothing was made. */
  problem?: Diagnostic;
}

/** `take` records a step, and gives its error if it fails. */
export async function applyMadeUpRows(
  { found, problem }: Answer<MadeUpRows>,
  take: (step: { sql: string; dialect: "duckdb" }) => Promise<string | undefined>,
): Promise<MadeUpResult> {
  if (!found) return { ok: false, made: [], failed: [], unread: [], problem };
  const made: string[] = [];
  const failed: MadeUpResult["failed"] = [];

  // All the tables are one step. If it fails, each half is tried alone, so that one table cannot stop the others.
  const make = async (tables: MadeUpTable[]): Promise<void> => {
    const [first] = tables;
    if (!first) return;
    const error = await take({ sql: [found.heading, ...tables.map(({ sql }) => sql)].join("\n"), dialect: "duckdb" });
    if (error === undefined) {
      made.push(...tables.map(({ name }) => name));
    } else if (tables.length === 1) {
      failed.push({ name: first.name, error });
    } else {
      const half = Math.ceil(tables.length / 2);
      await make(tables.slice(0, half));
      await make(tables.slice(half));
    }
  };
  await make(found.tables);
  return { ok: failed.length === 0, made, failed, unread: found.unread };
}
