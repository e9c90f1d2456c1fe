// Core must have been started.
import { strikeOut } from "../../wasm/dabble_core.js";

/** A copy of plain data with the secrets removed from every string in it. Keys and bytes stay as they are. */
export function scrub<T>(value: T, secrets: string[]): T {
  return secrets.length === 0 ? value : withStrings(value, strikeOut(stringsIn(value), secrets));
}

export function stringsIn(value: unknown): string[] {
  const strings: string[] = [];
  mapStrings(value, (text) => strings.push(text));
  return strings;
}

/** A copy with other strings, given in the order of `stringsIn`. */
export function withStrings<T>(value: T, strings: string[]): T {
  let next = 0;
  return mapStrings(value, () => strings[next++]) as T;
}

function mapStrings(value: unknown, change: (text: string) => unknown): unknown {
  if (typeof value === "string") return change(value);
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return value;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)]));
}
