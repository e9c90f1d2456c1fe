import { Compartment, type Extension } from "@codemirror/state";
import { ViewPlugin } from "@codemirror/view";
import type { WarehouseName } from "dabble/page";
import { currentWarehouse, watchWarehouse } from "../state/warehouse";

/** The language for the warehouse that the workspace runs as, which changes when that does. */
export function followWarehouse(languageFor: (warehouse: WarehouseName | undefined) => Extension): Extension {
  const compartment = new Compartment();
  const follower = ViewPlugin.define((view) => {
    function follow() {
      const language = languageFor(currentWarehouse());
      if (compartment.get(view.state) !== language) view.dispatch({ effects: compartment.reconfigure(language) });
    }
    // The state of a tab that was in the background may be from before a switch. A view cannot change while it is made.
    const timer = setTimeout(follow);
    const stop = watchWarehouse(() => queueMicrotask(follow));
    return {
      destroy() {
        clearTimeout(timer);
        stop();
      },
    };
  });
  return [compartment.of(languageFor(currentWarehouse())), follower];
}
