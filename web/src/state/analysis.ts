import type { Analysis, CompiledFile, CompileView, Diagnostic, Files } from "dabble/page";
import { session, watchSession } from "../playground";
import { errorText } from "../ui/format";
import { coalesced, workspaceStore } from "./store";
import { activeFile } from "./tabs";

interface Compiled extends CompiledFile {
  path: string;
  files: Files;
  /** The same file compiled in full, when the view is sampled or empty. */
  full?: CompiledFile;
}

interface Answers {
  /** `files` is what an answer was computed from, so that its offsets are never applied to newer text. */
  analysis?: Analysis & { files: Files };
  compiled?: Compiled;
  /** Why core could not answer at all. */
  failure?: Diagnostic;
}

/** What core last said about the project and the open file. */
export const useAnswers = workspaceStore<Answers>(() => ({}));

export const useCompileView = workspaceStore<{ mode: CompileView["mode"]; window: string }>(() => ({
  mode: "full",
  window: "3 days",
}));

export function compileView(): CompileView {
  const { mode, window } = useCompileView.getState();
  return mode === "sample" ? { mode, window } : { mode };
}

async function keep(ask: () => Promise<Answers>): Promise<void> {
  const { opened } = session.snapshot();
  if (opened === 0) return;
  const answers = await ask().catch((error): Answers => {
    const hint = "Your files are safe. Undo the last edit, or look for a loop that never ends.";
    return { failure: { severity: "error", code: "no-answer", message: errorText(error), hint, trace: [] } };
  });
  if (opened === session.snapshot().opened) useAnswers.setState({ failure: undefined, ...answers });
}

const compile = coalesced(() =>
  keep(async () => {
    const state = session.snapshot();
    const path = activeFile(state);
    if (!path) return { compiled: undefined };
    const view = compileView();
    const [shown, full] = await Promise.all([
      session.ask("compileFile", path, view),
      view.mode === "full" ? undefined : session.ask("compileFile", path, { mode: "full" }),
    ]);
    return { compiled: { ...shown, full, path, files: state.files } };
  }),
);

const analyze = coalesced(() =>
  keep(async () => {
    const { files } = session.snapshot();
    return { analysis: { ...(await session.ask("analyze")), files } };
  }),
);

/** The whole project's summary is large, so it waits for a pause in typing; compiled SQL does not. */
const TYPING_PAUSE = 200;
let pause: ReturnType<typeof setTimeout> | undefined;

function refresh(): void {
  compile();
  clearTimeout(pause);
  pause = setTimeout(analyze, useAnswers.getState().analysis ? TYPING_PAUSE : 0);
}

watchSession((state) => `${state.opened} ${state.revision}`, refresh);
watchSession(activeFile, compile);
useCompileView.subscribe(compile);
refresh();
