// Makes up rows for sources, and tidies seeds. Both are recorded as steps, so they can be replayed, rewound and shared.
import { type Answer, applyMadeUpRows, type LoadAnswers, type LoadQuestion } from "dabble/page";
import { session } from "../playground";
import { workspaceStore } from "../state/store";
import { count, errorText } from "../ui/format";
import { toast } from "../ui/Toasts";

type FixDialog =
  | { title: string; message: string; hint?: string }
  | { title: string; question: LoadQuestion; answer: (answers: LoadAnswers) => void };

interface FixState {
  dialog?: FixDialog;
  isMakingRows?: boolean;
  /** The file that each source's rows came from, by the source's unique id. */
  notes: Record<string, string>;
}

export const useFixState = workspaceStore<FixState>(() => ({ notes: {} }));
export const showFixDialog = (dialog: FixDialog | undefined) => useFixState.setState({ dialog });

export function setSourceNote(sources: string[], note: string): void {
  const added = Object.fromEntries(sources.map((source) => [source, note]));
  useFixState.setState(({ notes }) => ({ notes: { ...notes, ...added } }));
}

/** Runs `work`, and shows why if it fails. Its `plan` gives up if another workspace has opened meanwhile. */
async function attempt(
  title: string,
  work: (plan: <T>(asked: Promise<Answer<T>>) => Promise<T | undefined>) => Promise<void>,
): Promise<void> {
  const { opened } = session.snapshot();
  showFixDialog(undefined);
  await work(async (asked) => {
    const answer = await asked;
    if (opened !== session.snapshot().opened) return undefined;
    if (answer.problem) showFixDialog({ title, ...answer.problem });
    return answer.found;
  }).catch((error) => showFixDialog({ title, message: errorText(error) }));
}

/** Without `names`, it makes every table that is missing. */
export async function makeUpRows(names?: string[]): Promise<void> {
  if (useFixState.getState().isMakingRows) return;
  useFixState.setState({ isMakingRows: true });
  const { opened } = session.snapshot();
  await attempt("Dabble could not make up rows", async (plan) => {
    const found = await plan(session.inspect("planMadeUpRows", names));
    if (!found) return;
    const { made, failed, unread } = await applyMadeUpRows({ found }, async ({ sql, dialect }) => {
      const entry = await session.sql(sql, { dialect });
      if (entry.step.stopped || opened !== session.snapshot().opened) throw new Error("It was stopped.");
      return entry.error;
    });
    if (failed.length > 0) {
      const message = failed.map(({ name, error }) => `${name}: ${error}`).join("\n");
      showFixDialog({ title: `Dabble could not make up ${count(failed.length, "table")}`, message });
    } else if (made.length === 0) {
      toast("Dabble found no table that it can make up.");
    } else if (unread.length > 0) {
      toast(`Columns may be missing for ${count(unread.length, "node")} that Dabble could not compile or read.`);
    }
  });
  useFixState.setState({ isMakingRows: false });
}

export function tidySeed(path: string, answers: LoadAnswers = {}): Promise<void> {
  return attempt(`${path} could not be tidied`, async (plan) => {
    const before = session.snapshot().files[path];
    const tidied = await plan(session.ask("tidySeed", path, answers));
    if (!tidied || session.snapshot().files[path] !== before) return;
    const { text, question } = tidied;
    if (text !== undefined) session.write({ [path]: text });
    if (question)
      showFixDialog({ title: `How should ${path} be read?`, question, answer: (next) => tidySeed(path, next) });
  });
}
