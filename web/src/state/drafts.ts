// A draft is text that is typed and not submitted yet. It is kept when its dialog or pane closes, and after a reload.
// It stays in this browser, and is not part of the scenario.
import { library } from "../playground";
import { preferences } from "./preferences";
import { workspaceStore } from "./store";

type Drafts = Record<string, unknown>;

const keyOf = (workspace: string) => `drafts:${workspace}`;

/** The example or a link has no lasting id until it is changed, so until then its name stands for it. */
function storageKey(): string {
  const { saving, name, id } = library.snapshot();
  return keyOf(saving === "untouched" ? name : id);
}

let key = storageKey();
const isKept = () => !library.snapshot().embedded;
const stored = (): Drafts => JSON.parse((isKept() && preferences.getItem(key)) || "{}");

const useDrafts = workspaceStore<Drafts>(() => {
  key = storageKey();
  return stored();
});

function store(changes: Drafts): void {
  // Merged with what is there, which another tab may have added to.
  if (isKept()) preferences.setItem(key, JSON.stringify({ ...stored(), ...changes }));
}

export const getDraft = <Value = string>(name: string) => useDrafts.getState()[name] as Value | undefined;

/** Undefined forgets the draft. */
export function setDraft(name: string, value: unknown): void {
  useDrafts.setState({ [name]: value });
  store({ [name]: value });
}

/** Like `useState`, for what is typed in a field. Until something is, the value is `initial`. */
export function useDraft<Value>(name: string, initial: Value): [Value, (value: Value | undefined) => void] {
  const value = useDrafts((drafts) => drafts[name] as Value | undefined);
  return [value ?? initial, (changed) => setDraft(name, changed)];
}

export const forgetDrafts = (workspace: string): void => preferences.removeItem(keyOf(workspace));

let last = library.snapshot();
library.subscribe(() => {
  const before = last;
  last = library.snapshot();
  // The drafts follow a workspace that is saved for the first time, or that goes on as a copy.
  queueMicrotask(() => {
    if (key === storageKey()) return;
    if (before.saving === "untouched") preferences.removeItem(key);
    key = storageKey();
    store(useDrafts.getState());
  });
});
