import { WAREHOUSES, type WarehouseName } from "dabble/page";
import { useSyncExternalStore } from "react";
import { session, watchSession } from "../playground";
import { toast } from "../ui/Toasts";
import { useAnswers } from "./analysis";

/** What the workspace runs as. Undefined until core has read the profile. */
export const currentWarehouse = (): WarehouseName | undefined =>
  session.snapshot().warehouse ?? useAnswers.getState().choice?.warehouse;

/** Calls `listener` whenever that changes. Returns the way to stop. */
export function watchWarehouse(listener: () => void): () => void {
  let last = currentWarehouse();
  function check() {
    if (last === currentWarehouse()) return;
    last = currentWarehouse();
    listener();
  }
  const stops = [watchSession((state) => state.warehouse, check), useAnswers.subscribe(check)];
  return () => {
    for (const stop of stops) stop();
  };
}

export const useWarehouse = (): WarehouseName | undefined => useSyncExternalStore(watchWarehouse, currentWarehouse);

/** Records the switch as a step, and says what it did to the tables. Undefined leaves the choice to the profile. */
export function switchWarehouse(name: WarehouseName | undefined): void {
  const before = currentWarehouse();
  const after = name ?? useAnswers.getState().choice?.byProfile ?? "duckdb";
  if (name === session.snapshot().warehouse) return;
  session.setWarehouse(name);
  const { opened, history, position } = session.snapshot();
  const step = history[position - 1]?.step;
  function undo() {
    const state = session.snapshot();
    const index = state.history.findLastIndex((entry) => entry.step === step);
    if (state.opened === opened && index >= 0) session.removeStep(index);
  }
  const hasDropped = before !== after && history.slice(0, position).some(({ step }) => "dbt" in step || "sql" in step);
  const tables = hasDropped ? " Views and what dbt built are dropped. Your other tables are kept." : "";
  toast(`It now runs as ${WAREHOUSES[after]}.${tables}`, { action: { label: "Undo", run: undo } });
}
