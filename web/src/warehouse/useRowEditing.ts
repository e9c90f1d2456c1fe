import type { Entry, Relation } from "dabble/page";
import { useState } from "react";
import { session } from "../playground";
import { isWarehouseFree } from "../state/analysis";
import { errorText } from "../ui/format";
import { toast, toastError } from "../ui/Toasts";
import type { Cell } from "./Grid";
import { deleteRow, type ShownRow, updateCell } from "./rowEdits";
import type { Row } from "./rows";
import type { Pages } from "./usePages";

/** Whether the tables are as they were at this revision, and nothing is on its way that could change them. */
const isUnchangedSince = (revision: number): boolean =>
  session.snapshot().warehouseRevision === revision && isWarehouseFree();

/** The step stays in the history, from where it can be deleted after a reload too. */
function offerUndo(message: string, { id }: Entry): void {
  const { opened } = session.snapshot();
  function undo() {
    const state = session.snapshot();
    const index = state.history.findIndex((entry) => entry.id === id);
    if (state.opened === opened && index >= 0) session.removeStep(index);
  }
  toast(message, { action: { label: "Undo", run: undo } });
}

/** The changes that can be made to the rows on show. `showRow` draws a changed row until its step has run. */
export function useRowEditing(
  table: Relation | undefined,
  pages: Pages | undefined,
  showRow: (index: number, row: Row) => void,
) {
  const [opened] = useState(() => session.snapshot().opened);
  if (!table || !pages) return undefined;

  const rowAt = (index: number): ShownRow => {
    const values = pages.rowAt(index);
    if (!values || opened !== session.snapshot().opened) throw new Error("Its row is no longer in the grid.");
    return { table, values, hasKey: pages.hasKeyColumn && isUnchangedSince(pages.revision) };
  };

  const setCell = async (cell: Cell, value: string | null): Promise<void> => {
    const column = pages.columns[cell.column];
    if (!column) return;
    try {
      const row = rowAt(cell.row);
      const step = updateCell(row, column, value);
      showRow(cell.row, row.values.with(cell.column, value));
      const entry = await step;
      if (value === null) offerUndo(`${column.name} is set to NULL.`, entry);
    } catch (error) {
      // An error stays until it is dismissed, so the text can still be copied from it.
      toastError(`“${value ?? "NULL"}” was not saved. ${errorText(error)}`);
    }
  };

  const removeRow = (index: number): Promise<void> =>
    deleteRow(rowAt(index)).then((entry) => offerUndo("The row is deleted.", entry), toastError);

  return { setCell, removeRow };
}
