import type { Files } from "dabble/page";

export interface Match {
  from: number;
  to: number;
  line: number;
  before: string;
  text: string;
  after: string;
}

export interface Found {
  path: string;
  matches: Match[];
}

export const MOST_RESULTS = 300;

/** Files whose path holds the query, then files whose text does; letter case counts only if the query has capitals. */
export function searchFiles(files: Files, query: string): { found: Found[]; cut: boolean } {
  const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), /\p{Lu}/u.test(query) ? "g" : "gi");
  const paths = Object.keys(files).sort();
  const named = new Set(paths.filter((path) => path.search(pattern) >= 0));
  const found: Found[] = [];
  let room = MOST_RESULTS;
  for (const path of new Set([...named, ...paths])) {
    const text = files[path];
    const matches = typeof text === "string" ? matchesIn(text, pattern, room) : [];
    if (matches.length === 0 && !named.has(path)) continue;
    found.push({ path, matches });
    room -= Math.max(1, matches.length);
    if (room <= 0) return { found, cut: true };
  }
  return { found, cut: false };
}

function matchesIn(text: string, pattern: RegExp, limit: number): Match[] {
  const matches: Match[] = [];
  let line = 1;
  let lineStart = 0;
  for (const { index: from, 0: match } of text.matchAll(pattern)) {
    for (let end = text.indexOf("\n", lineStart); end >= 0 && end < from; end = text.indexOf("\n", lineStart)) {
      line += 1;
      lineStart = end + 1;
    }
    const to = from + match.length;
    const lead = text.slice(Math.max(lineStart, from - 200), from).trimStart();
    const before = lead.length > 12 ? `…${lead.slice(-11)}` : lead;
    const after = text.slice(to, to + 80).replace(/\r?\n.*/s, "");
    matches.push({ from, to, line, before, text: match, after });
    if (matches.length >= limit) break;
  }
  return matches;
}
