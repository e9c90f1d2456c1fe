// Workspaces in IndexedDB. docs/scenarios.md gives the layout, which every later release must still read.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { withoutResult } from "../scenario/state.js";
import type { Step } from "../scenario/types.js";
import { type Draft, type Head, type Slot, takeStashed, type WorkspaceSummary } from "./draft.js";
import { type Entry, newEntry } from "./history.js";
import type { Origin, Work } from "./state.js";

interface Schema extends DBSchema {
  heads: { key: string; value: Head };
  origins: { key: string; value: Origin };
  steps: { key: [workspace: string, id: number]; value: Step };
}

const STORES = ["heads", "origins", "steps"] as const;
const stepsOf = (id: string) => IDBKeyRange.bound([id, 0], [id, Number.POSITIVE_INFINITY]);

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
    const storage = new Storage(database);
    await takeStashed((draft) => storage.write(draft));
    return storage;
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
    const { name, revision, position, view, realTime, guards } = head;
    const work = {
      origin,
      history: entries(head.history),
      futures: head.futures.map(entries),
      position,
      view,
      realTime,
      guards,
    };
    return { name, work, slot: { id, revision, steps } };
  }

  /** All or nothing. Gives false, having written nothing, if another tab has edited or deleted the workspace. */
  async write({ head, base, origin, steps, dropped }: Draft): Promise<boolean> {
    const { id } = head;
    const transaction = this.#database.transaction(STORES, "readwrite");
    // A failure reaches the caller through whichever request meets it first.
    transaction.done.catch(() => {});
    const stored = await transaction.objectStore("heads").get(id);
    if ((stored?.revision ?? 0) !== base && stored?.editor !== head.editor) return false;

    const store = transaction.objectStore("steps");
    // Looking around and replaying are saved too, but are no reason for another tab to make a copy.
    const unedited = stored && head.revision === base && { updated: stored.updated, editor: stored.editor };
    try {
      const writes = [
        origin && transaction.objectStore("origins").put(origin, id),
        ...steps.map(([stepId, step]) => store.put(step, [id, stepId])),
        ...dropped.map((stepId) => store.delete([id, stepId])),
        transaction.objectStore("heads").put({ ...head, ...unedited }, id),
      ];
      transaction.commit();
      await Promise.all([...writes, transaction.done]);
    } catch (error) {
      throw transaction.error ?? error;
    }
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
