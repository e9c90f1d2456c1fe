import { useSyncExternalStore } from "react";

function media(query: string): () => boolean {
  const list = matchMedia(query);
  const subscribe = (listener: () => void) => {
    list.addEventListener("change", listener);
    return () => list.removeEventListener("change", listener);
  };
  return function useMatches() {
    return useSyncExternalStore(subscribe, () => list.matches);
  };
}

export const useNarrow = media("(width < 900px)");
/** For a lesson and every pane of the workbench side by side. */
export const useTooNarrowForLesson = media("(width < 1200px)");
export const usePrefersDark = media("(prefers-color-scheme: dark)");
