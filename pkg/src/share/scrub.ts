/** A plain word, so that the YAML or SQL which held the secret still parses. */
export const MASK = "REDACTED";

export function scrub(text: string, secrets: string[]): string {
  return secrets.reduce((scrubbed, secret) => scrubbed.replaceAll(secret, MASK), text);
}

/** A copy of plain data with the secrets struck out of every string in it. Keys and bytes stay as they are. */
export function scrubDeep<T>(value: T, secrets: string[]): T {
  if (secrets.length === 0 || value === null || value instanceof Uint8Array) return value;
  if (typeof value === "string") return scrub(value, secrets) as T;
  if (Array.isArray(value)) return value.map((item) => scrubDeep(item, secrets)) as T;
  if (typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, scrubDeep(item, secrets)])) as T;
}
