// One save, as plain data.
import { fromBase64, toBase64 } from "../scenario/bytes.js";
import { executes } from "../scenario/state.js";
import type { Step, View } from "../scenario/types.js";
import type { Guard } from "./errands.js";
import type { Entry } from "./history.js";
import type { Origin, Work } from "./state.js";

export interface WorkspaceSummary {
  id: string;
  name: string;
  /** Milliseconds since 1970. */
  updated: number;
}

/** The small part, written on every change. Steps are named by their entries' ids. */
export interface Head extends WorkspaceSummary {
  /** Goes up with each edit, so that a tab can tell when another has made one. */
  revision: number;
  /** The tab that made that edit. */
  editor: string;
  history: number[];
  futures: number[][];
  position: number;
  view: View;
  realTime: boolean;
  guards?: Guard[];
  /** Steps that have never been seen to end here. */
  unproven: number[];
  /** One of those, if it was running. */
  running?: number;
}

/** What this tab knows storage to hold of one workspace, so that a keystroke writes one step and no more. */
export interface Slot {
  id: string;
  /** 0 before the first save. */
  revision: number;
  steps: Map<number, Step>;
}

export function newSlot(): Slot {
  return { id: randomId(), revision: 0, steps: new Map() };
}

export interface Draft {
  head: Head;
  /** The revision that it changes. */
  base: number;
  /** In the first save only. */
  origin?: Origin;
  steps: [id: number, step: Step][];
  dropped: number[];
}

const randomId = (): string => crypto.getRandomValues(new BigUint64Array(1)).join();
const THIS_TAB = randomId();

/** What has changed since the slot was saved, and the slot as it will be afterwards. */
export function draftOf(slot: Slot, name: string, work: Work, edited: boolean): { draft: Draft; saved: Slot } {
  const entries = [...work.futures.flat(), ...work.history];
  const steps = new Map(entries.map(({ id, step }) => [id, step]));
  const ids = (list: Entry[]) => list.map(({ id }) => id);
  const proven = new Set(ids(entries.filter((entry) => entry.proven || !executes(entry.step))));
  const isNew = slot.revision === 0;
  const head: Head = {
    id: slot.id,
    name,
    updated: Date.now(),
    revision: slot.revision + (edited || isNew ? 1 : 0),
    editor: THIS_TAB,
    history: ids(work.history),
    futures: work.futures.map(ids),
    position: work.position,
    view: work.view,
    realTime: work.realTime,
    guards: work.guards,
    unproven: [...steps.keys()].filter((id) => !proven.has(id)),
    running: work.history.find((entry) => entry.state === "running" && !entry.proven)?.id,
  };
  const draft = {
    head,
    base: slot.revision,
    origin: isNew ? work.origin : undefined,
    steps: [...steps].filter(([id, step]) => slot.steps.get(id) !== step),
    dropped: [...slot.steps.keys()].filter((id) => !steps.has(id)),
  };
  return { draft, saved: { id: slot.id, revision: head.revision, steps } };
}

const STASH = "dabble-unsaved:";

/** A page that is going cannot wait for IndexedDB, so its last draft goes to localStorage, for the next page to save. */
export function stash(draft: Draft): void {
  const bytesAsText = (_: string, value: unknown) =>
    value instanceof Uint8Array ? { "\\bytes": toBase64(value) } : value;
  try {
    localStorage.setItem(STASH + THIS_TAB, JSON.stringify(draft, bytesAsText));
  } catch {
    // Full or blocked. The user has been asked whether to leave.
  }
}

/** For a page that has come back after all, and will save by itself. */
export function dropStash(): void {
  localStorage.removeItem(STASH + THIS_TAB);
}

export async function takeStashed(save: (draft: Draft) => Promise<unknown>): Promise<void> {
  // No path holds a backslash, so this key is never a file's.
  const textAsBytes = (_: string, value: Record<string, string> | null) =>
    value?.["\\bytes"] === undefined ? value : fromBase64(value["\\bytes"]);
  for (const [key, json] of Object.entries<string>(localStorage).filter(([key]) => key.startsWith(STASH))) {
    // If storage is still full, the draft waits for another day, and the saved workspaces open meanwhile.
    await save(JSON.parse(json, textAsBytes)).then(
      () => localStorage.removeItem(key),
      () => {},
    );
  }
}
