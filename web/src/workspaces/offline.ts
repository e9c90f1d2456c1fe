// One service worker holds one whole version of the site. A newer one waits until every tab has closed or the user
// asks for it, and then every tab reloads, so no page ever mixes the two.
import { registerSW } from "virtual:pwa-register";
import { create } from "zustand";
import { library, watchSession } from "../playground";

export const useUpdate = create<{ install?: () => void }>(() => ({}));

// Only once DuckDB has arrived, so that the worker takes it from the browser's cache and not the network again.
const stopWatching = watchSession(
  (state) => state.engine.kind === "ready",
  () => {
    stopWatching();
    if (library.snapshot().embedded) return;
    const update = registerSW({
      immediate: true,
      onNeedRefresh: () => useUpdate.setState({ install: () => update() }),
    });
  },
);
