import type { Entry } from "dabble/page";
import { create } from "zustand";
import { session, watchSession } from "../playground";

/** A command with more events than this is shown a few times a second, which leaves the processor to the run. */
const MANY_EVENTS = 300;
const PACE_MS = 250;

/** The steps that have happened, up to and including the one that is running. */
export const useHappened = create<{ entries: Entry[] }>(() => ({ entries: [] }));

let pending: ReturnType<typeof setTimeout> | undefined;

function publish(): void {
  clearTimeout(pending);
  pending = undefined;
  const { history, position } = session.snapshot();
  useHappened.setState({ entries: history.slice(0, position) });
}

function pace(): void {
  const running = session.snapshot().history.findLast((entry) => entry.state === "running");
  if (running && running.events.length > MANY_EVENTS) pending ??= setTimeout(publish, PACE_MS);
  else publish();
}

watchSession((state) => state.history, pace);
watchSession((state) => state.position, pace);
publish();
