import { changesBetween, describeStep, difference, type Entry } from "dabble/page";
import { session } from "../playground";
import { baseName, count } from "../ui/format";

/** More than this many characters do not fit in a row. */
const LONGEST = 300;

export const formatTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" }).format;

interface Description {
  /** Its first step that the open history does not have. */
  title: string;
  ending?: string;
  /** How its last files differ from those of the open history. */
  file?: string;
}

/** What tells a history apart from the open one, and from others that left it at the same step. */
export function describeHistory(entries: Entry[]): Description {
  const { history } = session.snapshot();
  const first = entries.findIndex(({ id }, index) => history[index]?.id !== id);
  const firstDifferent = entries[first];
  const last = entries.at(-1);
  if (!firstDifferent || !last) return { title: `Ends after step ${entries.length}` };
  return {
    title: `Step ${first + 1}: ${describeEntry(firstDifferent)}`,
    ending: last === firstDifferent ? undefined : `Ends with: ${describeEntry(last)}`,
    file: describeFiles(entries, history),
  };
}

const describeEntry = ({ step }: Entry): string =>
  `${describeStep(step)}${step.note ? ` (${step.note})` : ""}`.slice(0, LONGEST);

function describeFiles(entries: Entry[], open: Entry[]): string | undefined {
  const ours = session.filesAfter(open.length, open);
  const changes = Object.entries(changesBetween(ours, session.filesAfter(entries.length, entries)));
  const [path, theirs] = changes.findLast(([, content]) => typeof content === "string") ?? changes[0] ?? [];
  if (path === undefined) return undefined;
  const more = changes.length > 1 ? ` and ${count(changes.length - 1, "other file")}` : "";
  if (typeof theirs !== "string") return `${theirs === null ? "Without" : "Another"} ${baseName(path)}${more}`;
  const own = ours[path];
  return `${baseName(path)}${more}: ${lineAt(theirs, difference(typeof own === "string" ? own : "", theirs).head)}`;
}

/** The text from the start of the line that holds `offset`, as one line. */
export function lineAt(text: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - 40), offset);
  const line = before.slice(before.lastIndexOf("\n") + 1) + text.slice(offset, offset + LONGEST);
  return line.replace(/\s+/g, " ").trim();
}
