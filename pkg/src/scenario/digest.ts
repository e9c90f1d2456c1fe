import type { Outcome, QueryResult } from "../boundary.js";

/** Rows that a step's digest covers, and that the page keeps of a result. */
export const RESULT_ROWS = 10_000;

/** 32-bit FNV-1a. It notices accidents, and is no defence against forgery. */
export function checksum(bytes: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (const byte of bytes) hash = Math.imul(hash ^ byte, 0x01000193);
  return hash >>> 0;
}

/** Four digits in base 36. */
export function digest(text: string): string {
  return (checksum(new TextEncoder().encode(text)) % 36 ** 4).toString(36).padStart(4, "0");
}

/** Covers what must equal dbt's, and leaves out wording, timing and order, which a later release may change. */
export function digestResult({ ok, outcome, rows }: { ok: boolean; outcome?: Outcome; rows?: QueryResult }): string {
  const facts = [
    ...(outcome?.results.map(({ uniqueId, status, failures }) => [uniqueId, status, failures || 0]) ?? []),
    ...(outcome?.printed ?? []),
    ...(rows?.rows.slice(0, RESULT_ROWS) ?? []),
  ];
  return digest([ok, ...facts.map((fact) => JSON.stringify(fact)).sort()].join("\n"));
}
