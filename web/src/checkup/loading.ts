// Gives sources their data, and tidies seeds. Each ends in recorded steps, so it replays, rewinds and is shared.
import { type Answer, type Convention, LIMITS, megabytes, type Question } from "dabble/page";
import { session } from "../playground";
import { workspaceStore } from "../state/store";
import { count, errorText } from "../ui/format";
import { toast } from "../ui/Toasts";
import { lacksExtension } from "./checkup";

type Interruption =
  | { title: string; message: string; hint?: string }
  | { title: string; question: Question; answer: (choice: Convention) => void };

interface Loading {
  interruption?: Interruption;
  /** What was done to each source's file, by the source's unique id. */
  notes: Record<string, string>;
}

export const useLoading = workspaceStore<Loading>(() => ({ notes: {} }));
export const interrupt = (interruption: Interruption | undefined) => useLoading.setState({ interruption });

export const MADE_UP = "Made up.";

/** Runs `work`, and shows why if it fails. Its `plan` gives up if another workspace has opened meanwhile. */
async function attempt(
  title: string,
  work: (plan: <T>(asked: Promise<Answer<T>>) => Promise<T | undefined>) => Promise<void>,
): Promise<void> {
  const { opened } = session.snapshot();
  interrupt(undefined);
  await work(async (asked) => {
    const answer = await asked;
    if (opened !== session.snapshot().opened) return undefined;
    if (!answer.problem) return answer.found;
    interrupt({ title, ...answer.problem });
  }).catch((error) => interrupt({ title, message: errorText(error) }));
}

async function runSql(sql: string): Promise<void> {
  const { error } = await session.sql(sql);
  if (error) throw new Error(error);
}

export function loadFile(source: string, file: File, choices: Convention[] = []): Promise<void> {
  return attempt(`${file.name} could not be loaded`, async (plan) => {
    if (file.size > LIMITS.dataFileBytes) {
      throw new Error(`A source takes a file of at most ${megabytes(LIMITS.dataFileBytes)}.`);
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    const load = await plan(session.ask("planLoad", source, file.name, bytes, choices));
    if (!load) return;
    const { path, tidied, sql, needs } = load;
    if (needs && lacksExtension(session.snapshot().engine, needs)) {
      throw new Error(
        `It needs DuckDB's ${needs} extension, which this build of Dabble lacks. Save it as CSV or, to get the extension, run \`npm run build\` online.`,
      );
    }
    if (tidied?.question) {
      const answer = (choice: Convention) => loadFile(source, file, [...choices, choice]);
      return interrupt({ title: `How should ${file.name} be read?`, question: tidied.question, answer });
    }
    const text = path.endsWith(".json") ? await file.text() : tidied?.text;
    session.write({ [path]: text ?? bytes });
    await runSql(sql);
    const tidying = tidied?.notes.length ? [`Tidied, as ${tidied.notes.join("; ")}.`] : [];
    const remarks = tidied?.remarks.length ? [`Note that ${tidied.remarks.join("; ")}.`] : [];
    const note = [`From ${file.name}.`, ...tidying, ...remarks].join(" ");
    useLoading.setState(({ notes }) => ({ notes: { ...notes, [source]: note } }));
    toast(`Loaded ${file.name}, and saved it as ${path}`);
  });
}

export function makeStandIns(sources: string[]): Promise<void> {
  return attempt("No stand-in rows could be made", async (plan) => {
    const standIns = await plan(session.ask("planStandIns", sources));
    if (!standIns) return;
    await runSql(standIns.sql);
    const { unread } = standIns;
    if (unread.length > 0)
      toast(`Columns may be missing for ${count(unread.length, "node")} that Dabble could not compile or read.`);
    const made = Object.fromEntries(sources.map((source) => [source, MADE_UP]));
    useLoading.setState(({ notes }) => ({ notes: { ...notes, ...made } }));
  });
}

export function tidySeed(path: string, choices: Convention[] = []): Promise<void> {
  return attempt(`${path} could not be tidied`, async (plan) => {
    const before = session.snapshot().files[path];
    const tidied = await plan(session.ask("tidySeed", path, choices));
    if (!tidied || session.snapshot().files[path] !== before) return;
    if (!tidied.question) return session.write({ [path]: tidied.text });
    const answer = (choice: Convention) => tidySeed(path, [...choices, choice]);
    interrupt({ title: `How should ${path} be read?`, question: tidied.question, answer });
  });
}
