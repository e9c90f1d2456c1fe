import type { Diagnostic, Entry, Files, SessionState } from "dabble/page";
import { create } from "zustand";
import { session, watchSession } from "../playground";
import { useAnswers } from "./analysis";
import { openFile } from "./tabs";

export interface Problem extends Diagnostic {
  /** The files as they were when it was found. */
  files: Files;
}

/** All that is wrong now: in the project, in the open file, and in the last command. */
export const useProblems = create<{ problems: Problem[] }>(() => ({ problems: [] }));

const lastCommand = ({ history, position }: SessionState): Entry | undefined =>
  history.findLast((entry, index) => index < position && "dbt" in entry.step && entry.outcome !== undefined);

const wholeFiles = (fix: Diagnostic["fix"]) => (fix?.step && "write" in fix.step ? fix.step.write : {});
const fixedPaths = (fix: Diagnostic["fix"]): string[] => [
  ...(fix?.edits.map(({ path }) => path) ?? []),
  ...Object.keys(wholeFiles(fix)),
];

/** A command's diagnostic holds until one of the files that it points at is edited. */
function fromLastCommand(state: SessionState): Problem[] {
  const entry = lastCommand(state);
  if (!entry?.outcome) return [];
  const since = state.history.slice(state.history.indexOf(entry) + 1, state.position);
  const edited = (path: string) => since.some(({ step }) => "write" in step && Object.hasOwn(step.write, path));
  return entry.outcome.diagnostics
    .filter(({ span, fix }) => span && !edited(span.path) && !fixedPaths(fix).some(edited))
    .map((diagnostic) => ({ ...diagnostic, files: state.files }));
}

function collect(): void {
  const { analysis, compiled, failure } = useAnswers.getState();
  const state = session.snapshot();
  const found = (answer?: { diagnostics: Diagnostic[]; files: Files }): Problem[] =>
    answer?.diagnostics.map((diagnostic) => ({ ...diagnostic, files: answer.files })) ?? [];
  const all = [
    ...(failure ? [{ ...failure, files: state.files }] : []),
    ...found(analysis),
    ...fromLastCommand(state),
    ...found(compiled).filter(({ span }) => span),
  ];
  const distinct = new Map(all.map((problem) => [identity(problem), problem]));
  const problems = [...distinct.values()].sort((a, b) => a.severity.localeCompare(b.severity));
  if (problems.length > 0 || useProblems.getState().problems.length > 0) useProblems.setState({ problems });
}

export const identity = ({ code, span, message }: Diagnostic): string =>
  [code, span?.path, span?.line, message].join("\n");

useAnswers.subscribe(collect);
watchSession((state) => lastCommand(state)?.outcome, collect);

/** Applies a problem's fix, unless a file has changed since the fix was worked out. */
export function applyFix({ fix, files }: Pick<Problem, "fix" | "files">): void {
  const current = session.snapshot().files;
  if (!fix || fixedPaths(fix).some((path) => current[path] !== files[path])) return;
  const changes = new Map<string, string | null>(Object.entries(wholeFiles(fix)));
  for (const { path, from, to, text } of fix.edits.toSorted((a, b) => b.from - a.from)) {
    const before = changes.get(path) ?? current[path] ?? "";
    if (typeof before === "string") changes.set(path, before.slice(0, from) + text + before.slice(to));
  }
  session.changeFiles(Object.fromEntries(changes), { kind: "do", label: fix.title });
  const [first] = fix.edits;
  if (first) openFile(first.path, { from: first.from, to: first.from + first.text.length });
  const [written] = Object.entries(wholeFiles(fix)).find(([, text]) => text !== null) ?? [];
  if (written) openFile(written);
}
