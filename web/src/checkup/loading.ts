// Loads a data file into a source. The user sees how the file is read, corrects that, and then loads it.
import {
  applyPlan,
  type DataFile,
  type LoadAnswers,
  type Loader,
  type LoadPlan,
  planLoad,
  refusal,
  refuseIfTooLarge,
} from "dabble/page";
import { session } from "../playground";
import { workspaceStore } from "../state/store";
import { errorText } from "../ui/format";
import { toast } from "../ui/Toasts";
import { setSourceNote, showFixDialog } from "./fixes";

export interface Loading {
  source: string;
  file: File;
  answers: LoadAnswers;
  /** The answers before each correction, the latest last. */
  earlier: LoadAnswers[];
  /** While `isReading`, this is still the plan for the previous answers. */
  plan?: LoadPlan;
  isReading?: boolean;
  /** The user has pressed Load, and the file is loaded once it is read. */
  isConfirmed?: boolean;
  data?: DataFile;
}

export const useLoading = workspaceStore<{ loading?: Loading }>(() => ({}));

const current = (): Loading | undefined => useLoading.getState().loading;
const show = (loading: Loading | undefined): void => useLoading.setState({ loading });

const loader: Loader = {
  planLoad: (...args) => session.inspect("planLoad", ...args),
  async take(step) {
    if ("write" in step) session.write(step.write);
    return "sql" in step ? (await session.sql(step.sql, { dialect: step.dialect })).error : undefined;
  },
};

export const cancelLoading = (): void => show(undefined);

export function loadFile(source: string, file: File): Promise<void> {
  showFixDialog(undefined);
  return read({ source, file, answers: {}, earlier: [] });
}

/** Reads the file again, with these answers in place of the earlier ones. */
export function correct(answers: LoadAnswers): void {
  const loading = current();
  if (loading) void read({ ...loading, answers, earlier: [...loading.earlier, loading.answers] });
}

export function undoCorrection(): void {
  const loading = current();
  const answers = loading?.earlier.at(-1);
  if (loading && answers) void read({ ...loading, answers, earlier: loading.earlier.slice(0, -1) });
}

async function read(loading: Loading): Promise<void> {
  const { source, file, answers } = loading;
  show({ ...loading, isReading: true, isConfirmed: false });
  let data = loading.data;
  let plan = refuseIfTooLarge(file.size);
  try {
    if (!plan) {
      data ??= { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
      plan = await planLoad(loader, source, data, answers);
    }
  } catch (error) {
    plan = refusal(errorText(error));
  }
  // The user may have closed the dialog, or corrected something else.
  const now = current();
  if (now?.answers !== answers) return;
  show({ ...now, plan, data, isReading: false, isConfirmed: false });
  if (now.isConfirmed) await confirmLoading();
}

export async function confirmLoading(): Promise<void> {
  const loading = current();
  if (loading?.isReading) return show({ ...loading, isConfirmed: true });
  if (!loading?.plan?.steps || !loading.data) return;
  const { source, plan, data } = loading;
  const { path } = loading.plan.steps;
  const { opened } = session.snapshot();
  show(undefined);
  const failure = await applyPlan(loader, plan, data).then(() => undefined, errorText);
  if (opened !== session.snapshot().opened) return;
  if (failure !== undefined) return showFixDialog({ title: `${data.name} could not be loaded`, message: failure });
  setSourceNote([source], [`From ${data.name}.`, ...plan.notes].join(" "));
  toast(`Loaded ${data.name}, and saved it as ${path}`);
}
