// The only lesson code that every visit loads: whether a lesson is open, and the address that names it.

import { create } from "zustand";
import { session, useSession, watchSession } from "../playground";
import { toastError } from "../ui/Toasts";

const parameters = () => new URLSearchParams(location.search);
const wantedLesson = () => (location.hash ? null : parameters().get("lesson"));

/** `opening` holds the workbench back while the lesson in the address is on its way. */
export const useLessonRoute = create(() => ({
  catalogue: parameters().has("lessons"),
  opening: wantedLesson() !== null,
}));

export const showCatalogue = (catalogue: boolean) => useLessonRoute.setState({ catalogue });

export const inLesson = (): boolean => typeof session.workspaceData().origin.meta?.lesson === "string";
export const useInLesson = (): boolean => useSession(inLesson);

/** The address with this lesson in it, or with none. */
export function addressOf(id: string | undefined): string {
  const kept = parameters();
  kept.delete("lessons");
  kept.delete("lesson");
  const search = [kept.toString(), id && `lesson=${id}`].filter(Boolean).join("&");
  return location.pathname + (search && `?${search}`);
}

async function followAddress(): Promise<void> {
  const id = wantedLesson();
  try {
    if (id !== null) await (await import("./opening")).openLesson(id);
  } catch (error) {
    toastError(error);
    showCatalogue(true);
  }
  useLessonRoute.setState({ opening: false });
}

watchSession(
  (state) => state.opened,
  () => {
    if (session.snapshot().opened === 1) void followAddress();
    // A reload must not bring back a lesson that has been left.
    else if (!inLesson()) history.replaceState(history.state, "", addressOf(undefined) + location.hash);
  },
);
addEventListener("popstate", followAddress);
