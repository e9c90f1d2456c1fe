import { type Changes, isProjectPath } from "dabble/page";
import { session } from "../playground";
import { workspaceStore } from "../state/store";
import { closeTabs, openFile, renameTabs } from "../state/tabs";
import { baseName, count } from "../ui/format";
import { toast, toastError } from "../ui/Toasts";
import { foldersAbove, isFolder } from "./tree";

/** Does something to the files as they are now, and returns its own inverse; so undo keeps edits made since. */
type Operation = () => Operation;

interface Reversal {
  /** What was done, as in "Deleted a.sql". */
  label: string;
  run: Operation;
}

export const useUndo = workspaceStore<{ undo: Reversal[]; redo: Reversal[] }>(() => ({ undo: [], redo: [] }));

const files = () => session.snapshot().files;

const put =
  (changes: Changes): Operation =>
  () => {
    const paths = Object.keys(changes);
    const before = Object.fromEntries(
      paths.map((path) => [path, Object.hasOwn(files(), path) ? (files()[path] ?? null) : null]),
    );
    closeTabs(new Set(paths.filter((path) => changes[path] === null)));
    session.write(changes);
    return put(before);
  };

const move =
  (moves: ReadonlyMap<string, string>): Operation =>
  () => {
    const present = [...moves].filter(([from]) => Object.hasOwn(files(), from));
    const targets = present.map(([, to]) => to);
    checkFree(targets, new Set(moves.keys()));
    const removals = present.map(([from]) => [from, null]);
    const arrivals = present.map(([from, to]) => [to, files()[from]]);
    session.write(Object.fromEntries([...removals, ...arrivals]));
    renameTabs(moves);
    return move(new Map(present.map(([from, to]) => [to, from])));
  };

/** Throws unless each path can become a file, once those in `leaving` have gone. */
function checkFree(paths: string[], leaving: ReadonlySet<string> = new Set()): void {
  const staying = new Set(Object.keys(files()).filter((path) => !leaving.has(path)));
  const folders = new Set([...staying].flatMap(foldersAbove));
  for (const path of paths) {
    if (!isProjectPath(path)) throw new Error("Write a path inside the project, such as models/orders.sql.");
    if (path.startsWith("target/")) throw new Error("target/ is where dbt writes. Choose another folder.");
    if (staying.has(path) || folders.has(`${path}/`)) throw new Error(`${path} already exists.`);
    const file = foldersAbove(path).find((folder) => staying.has(folder.slice(0, -1)));
    if (file) throw new Error(`${file.slice(0, -1)} is a file, not a folder.`);
  }
}

function perform(label: string, operation: Operation): void {
  const run = operation();
  useUndo.setState(({ undo }) => ({ undo: [...undo, { label, run }], redo: [] }));
}

const offerUndo = (label: string) => toast(label, { action: { label: "Undo", run: () => reverse("undo") } });

export function reverse(direction: "undo" | "redo"): void {
  const opposite = direction === "undo" ? "redo" : "undo";
  const stacks = useUndo.getState();
  const last = stacks[direction].at(-1);
  if (!last) return;
  try {
    const inverse = { label: last.label, run: last.run() };
    useUndo.setState({ [direction]: stacks[direction].slice(0, -1), [opposite]: [...stacks[opposite], inverse] });
    if (direction === "redo") offerUndo(last.label);
    else toast(`Undone: ${last.label}`, { action: { label: "Redo", run: () => reverse("redo") } });
  } catch (error) {
    toastError(error);
  }
}

const filesAt = (path: string): string[] =>
  isFolder(path) ? Object.keys(files()).filter((file) => file.startsWith(path)) : [path];

/** Throws, with a message to show, if the path is taken or malformed. */
export function createFile(path: string): void {
  checkFree([path]);
  perform(`Created ${baseName(path)}`, put({ [path]: "" }));
  openFile(path, "focus");
}

/** Renames or moves a file or folder. Throws as `createFile` does. */
export function movePath(from: string, to: string): void {
  if (from === to) return;
  const label = `Moved ${from} to ${to}`;
  perform(label, move(new Map(filesAt(from).map((path) => [path, to + path.slice(from.length)]))));
  offerUndo(label);
}

export function changeFiles(label: string, changes: Changes): void {
  perform(label, put(changes));
}

export function deletePath(path: string): void {
  const doomed = filesAt(path);
  const label = isFolder(path)
    ? `Deleted ${path} and its ${count(doomed.length, "file")}`
    : `Deleted ${baseName(path)}`;
  perform(label, put(Object.fromEntries(doomed.map((file) => [file, null]))));
  offerUndo(label);
}
