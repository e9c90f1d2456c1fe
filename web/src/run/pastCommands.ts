import { session } from "../playground";
import { getDraft, setDraft } from "../state/drafts";

const TYPED = "typed commands";
const MOST_KEPT = 100;

/** A command line, and how many steps there were before it. */
interface Past {
  line: string;
  place: number;
}

const typed = (): Past[] => getDraft<Past[]>(TYPED) ?? [];

/** Keeps a line within reach of the Up key, even if it is cancelled or never run. */
export function rememberCommand(line: string): void {
  if (!line.trim()) return;
  const others = typed().filter((past) => past.line !== line);
  setDraft(TYPED, [...others, { line, place: session.snapshot().history.length }].slice(-MOST_KEPT));
}

/** Earlier command lines, newest first, each once. */
export function pastCommands(): string[] {
  const { history } = session.snapshot();
  const recorded = history.flatMap(({ step }, place) => ("dbt" in step ? [{ line: step.dbt, place }] : []));
  const oldestFirst = [...typed(), ...recorded].sort((a, b) => a.place - b.place);
  return [...new Set(oldestFirst.map(({ line }) => line).reverse())];
}
