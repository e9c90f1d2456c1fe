// One service worker holds one whole version of the site. A newer one waits until every tab has closed or the user
// asks for it, and then every tab reloads, so no page ever mixes the two.
import { registerSW } from "virtual:pwa-register";
import { create } from "zustand";
import { library, watchSession } from "../playground";

export const useUpdate = create<{ install?: () => void }>(() => ({}));

// Only once the first steps have run: it then takes DuckDB from the browser's cache, and does not slow them.
const stopWatching = watchSession(
  (state) => state.warehouseRevision > 0,
  () => {
    stopWatching();
    if (library.snapshot().embedded) return;
    const update = registerSW({
      immediate: true,
      onNeedRefresh: () => useUpdate.setState({ install: () => update() }),
    });
  },
);
