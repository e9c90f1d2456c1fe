import { type Entry, isQueued } from "dabble/page";
import { create } from "zustand";
import { session, watchSession } from "../playground";

/** A replay, or a command with more events than this, is shown a few times a second, to leave the processor to the run. */
const MANY_EVENTS = 300;
const PACE_MS = 250;

/** The steps that are in effect, without the commands that wait their turn. */
export const usePastSteps = create<{ entries: Entry[] }>(() => ({ entries: [] }));

let pending: ReturnType<typeof setTimeout> | undefined;

function publish(): void {
  clearTimeout(pending);
  pending = undefined;
  const { history, position } = session.snapshot();
  usePastSteps.setState({ entries: history.slice(0, position).filter((entry) => !isQueued(entry)) });
}

function pace(): void {
  const { history, activity } = session.snapshot();
  const running = history.findLast((entry) => entry.state === "running");
  if (activity.kind === "replaying" || (running && running.events.length > MANY_EVENTS))
    pending ??= setTimeout(publish, PACE_MS);
  else publish();
}

watchSession((state) => state.history, pace);
watchSession((state) => state.position, publish);
watchSession((state) => state.opened, publish);
watchSession((state) => state.activity.kind, publish);
publish();
