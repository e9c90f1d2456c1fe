// One service worker holds one whole version of the site. A newer one waits until every tab has closed or the user
// asks for it, and then every tab reloads, so no page ever mixes the two.
import { registerSW } from "virtual:pwa-register";
import { create } from "zustand";
import { library, watchSession } from "../playground";

export const useUpdate = create<{ install?: () => void }>(() => ({}));

const reload = () => location.reload();

function register(): void {
  const activateWaitingVersion = registerSW({
    immediate: true,
    onNeedRefresh() {
      // The plugin's own reload leaves out a tab that was opened before there was any service worker.
      navigator.serviceWorker.addEventListener("controllerchange", reload);
      useUpdate.setState({ install });
    },
    onNeedReload() {},
  });

  async function install(): Promise<void> {
    const registration = await navigator.serviceWorker.getRegistration();
    // None is waiting if the new version took over and the user chose to stay on the page.
    if (registration?.waiting) await activateWaitingVersion();
    else reload();
  }
}

// Register only after the first steps have run. The service worker then takes DuckDB from the browser's cache, and does
// not slow those steps down.
const stopWatching = watchSession(
  (state) => state.warehouseRevision > 0,
  () => {
    stopWatching();
    if (!library.snapshot().embedded) register();
  },
);
