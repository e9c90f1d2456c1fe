import type { SessionState } from "dabble/page";
import { session, watchSession } from "../playground";
import { showArea } from "./layout";
import { workspaceStore } from "./store";

/** Offsets into a file as stored, or just a line. */
export type Place = { from: number; to: number } | { line: number };

interface Tabs {
  paths: string[];
  /** Where the editor should put its cursor and the focus, until it has. */
  reveal?: { path: string; place?: Place };
}

/** The file in the editor. A saved view may name one that is gone. */
export function activeFile({ view, files }: SessionState): string | undefined {
  return view.file !== undefined && Object.hasOwn(files, view.file) ? view.file : undefined;
}

export const useTabs = workspaceStore<Tabs>(() => {
  const path = activeFile(session.snapshot());
  return { paths: path ? [path] : [] };
});

watchSession(activeFile, () => {
  const path = activeFile(session.snapshot());
  const { paths } = useTabs.getState();
  if (path && !paths.includes(path)) useTabs.setState({ paths: [...paths, path] });
});

/** Shows a file. With a place, or `focus`, the keyboard moves into the editor too. */
export function openFile(path: string, place?: Place | "focus"): void {
  if (!Object.hasOwn(session.snapshot().files, path)) return;
  session.setView({ file: path });
  if (place) useTabs.setState({ reveal: { path, place: place === "focus" ? undefined : place } });
  showArea("editor");
}

export function closeTabs(closing: ReadonlySet<string>): void {
  const { paths } = useTabs.getState();
  const { view, files } = session.snapshot();
  const left = paths.filter((path) => !closing.has(path) && Object.hasOwn(files, path));
  useTabs.setState({ paths: left });
  if (view.file !== undefined && closing.has(view.file)) {
    session.setView({ file: left[paths.indexOf(view.file)] ?? left.at(-1) });
  }
}

export function renameTabs(moves: ReadonlyMap<string, string>): void {
  useTabs.setState(({ paths }) => ({ paths: [...new Set(paths.map((path) => moves.get(path) ?? path))] }));
  const file = moves.get(session.snapshot().view.file ?? "");
  if (file) session.setView({ file });
}
