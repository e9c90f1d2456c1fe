// Workspaces in IndexedDB. docs/scenarios.md gives the layout, which every later release must still read.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { executes, withoutResult } from "../scenario/state.js";
import type { Step, View } from "../scenario/types.js";
import { type Entry, newEntry } from "./history.js";
import type { Origin, Work } from "./state.js";

export interface WorkspaceSummary {
  id: string;
  name: string;
  /** Milliseconds since 1970. */
  updated: number;
}

/** The small part, written on every change. Steps are named by their entries' ids. */
interface Head extends WorkspaceSummary {
  /** Goes up with each edit, so that a tab can tell when another has made one. */
  revision: number;
  history: number[];
  futures: number[][];
  position: number;
  view: View;
  realTime: boolean;
  /** Steps that have never been seen to end here. */
  unproven: number[];
  /** One of those, if it was running. */
  running?: number;
}

interface Schema extends DBSchema {
  heads: { key: string; value: Head };
  origins: { key: string; value: Origin };
  steps: { key: [workspace: string, id: number]; value: Step };
}

const STORES = ["heads", "origins", "steps"] as const;
const stepsOf = (id: string) => IDBKeyRange.bound([id, 0], [id, Number.POSITIVE_INFINITY]);

/** What this tab knows storage to hold of one workspace, so that a keystroke writes one step and no more. */
export interface Slot {
  id: string;
  /** 0 before the first save. */
  revision: number;
  steps: Map<number, Step>;
}

export function newSlot(): Slot {
  return { id: crypto.getRandomValues(new BigUint64Array(1)).join(), revision: 0, steps: new Map() };
}

export class Storage {
  readonly #database: IDBPDatabase<Schema>;

  private constructor(database: IDBPDatabase<Schema>) {
    this.#database = database;
  }

  static async open(): Promise<Storage> {
    const database = await openDB<Schema>("dabble", 1, {
      upgrade(created) {
        for (const name of STORES) created.createObjectStore(name);
      },
    });
    return new Storage(database);
  }

  /** The most recently changed first. */
  async list(): Promise<WorkspaceSummary[]> {
    const heads = await this.#database.getAll("heads");
    return heads.map(({ id, name, updated }) => ({ id, name, updated })).sort((a, b) => b.updated - a.updated);
  }

  async load(id: string): Promise<{ name: string; work: Work; slot: Slot } | undefined> {
    const transaction = this.#database.transaction(STORES);
    const [head, origin, keys, values] = await Promise.all([
      transaction.objectStore("heads").get(id),
      transaction.objectStore("origins").get(id),
      transaction.objectStore("steps").getAllKeys(stepsOf(id)),
      transaction.objectStore("steps").getAll(stepsOf(id)),
    ]);
    if (!head || !origin) return undefined;
    const steps = new Map(values.map((step, index) => [keys[index]?.[1] ?? 0, step]));
    const unproven = new Set(head.unproven);
    const entries = (ids: number[]): Entry[] => {
      // A step that was running when the tab went may be why it went, and the steps after it were never tried.
      const hung = head.running === undefined ? -1 : ids.indexOf(head.running);
      return ids.flatMap((entryId, index) => {
        const step = steps.get(entryId);
        if (!step) return [];
        if (!unproven.has(entryId)) return [{ ...newEntry(entryId, step), proven: true }];
        return [newEntry(entryId, hung >= 0 && index >= hung ? { ...withoutResult(step), stopped: true } : step)];
      });
    };
    const { name, revision, position, view, realTime } = head;
    const work = {
      origin,
      history: entries(head.history),
      futures: head.futures.map(entries),
      position,
      view,
      realTime,
    };
    return { name, work, slot: { id, revision, steps } };
  }

  /**
   * Writes what has changed, all or nothing. Gives false, having written nothing, if another tab has edited or deleted
   * the workspace since this one read it.
   */
  async save(slot: Slot, name: string, work: Work, edited: boolean): Promise<boolean> {
    const { id } = slot;
    const transaction = this.#database.transaction(STORES, "readwrite");
    // A failure reaches the caller through whichever request meets it first.
    transaction.done.catch(() => {});
    const stored = await transaction.objectStore("heads").get(id);
    if ((stored?.revision ?? 0) !== slot.revision) return false;

    const entries = [...work.futures.flat(), ...work.history];
    const steps = new Map(entries.map((entry) => [entry.id, entry.step]));
    const ids = (list: Entry[]) => list.map((entry) => entry.id);
    const proven = new Set(ids(entries.filter((entry) => entry.proven || !executes(entry.step))));
    const changed = edited || !stored;
    const head: Head = {
      id,
      name,
      updated: changed ? Date.now() : stored.updated,
      revision: slot.revision + (changed ? 1 : 0),
      history: ids(work.history),
      futures: work.futures.map(ids),
      position: work.position,
      view: work.view,
      realTime: work.realTime,
      unproven: [...steps.keys()].filter((entryId) => !proven.has(entryId)),
      running: work.history.find((entry) => entry.state === "running" && !entry.proven)?.id,
    };
    const store = transaction.objectStore("steps");
    try {
      const writes: Promise<unknown>[] = [];
      if (!stored) writes.push(transaction.objectStore("origins").put(work.origin, id));
      for (const [entryId, step] of steps)
        if (slot.steps.get(entryId) !== step) writes.push(store.put(step, [id, entryId]));
      for (const entryId of slot.steps.keys()) if (!steps.has(entryId)) writes.push(store.delete([id, entryId]));
      // Last, so that it never names a step that could not be written.
      writes.push(transaction.objectStore("heads").put(head, id));
      transaction.commit();
      await Promise.all([...writes, transaction.done]);
    } catch (error) {
      throw transaction.error ?? error;
    }
    Object.assign(slot, { revision: head.revision, steps });
    return true;
  }

  async remove(id: string): Promise<void> {
    const transaction = this.#database.transaction(STORES, "readwrite");
    await Promise.all([
      transaction.objectStore("heads").delete(id),
      transaction.objectStore("origins").delete(id),
      transaction.objectStore("steps").delete(stepsOf(id)),
      transaction.done,
    ]);
  }
}
