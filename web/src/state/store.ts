import { create } from "zustand";
import { watchSession } from "../playground";

/** A store that starts afresh whenever another workspace opens. */
export function workspaceStore<State extends object>(initial: () => State) {
  const store = create<State>(initial);
  watchSession(
    (state) => state.opened,
    () => store.setState(initial(), true),
  );
  return store;
}

/** Wraps `work` so that calls never overlap. All calls that are made while it runs cause one more run afterwards. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}
