import type { Relation } from "dabble/page";
import { CircleSlash, Download, LoaderCircle, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "../ui/Button";
import { ErrorNote } from "../ui/ErrorNote";
import { count } from "../ui/format";
import { toastError } from "../ui/Toasts";
import { AddRowDialog } from "./AddRowDialog";
import { downloadCsv } from "./csv";
import { type Cell, Grid } from "./Grid";
import { deleteRow, updateCell } from "./rowEdits";
import type { Sort, Source } from "./rows";
import { isMissingRelation, usePages } from "./usePages";
import "./warehouse.css";

interface Props {
  title: string;
  badge?: string;
  /** Must keep its identity from one render to the next. */
  source: Source;
  /** The table, if its rows can be edited. */
  editable?: Relation;
  /** Shown in place of the error when a table that the query reads is not there. */
  whenUnbuilt?: (error: string) => ReactNode;
}

/** A grid of rows, with its title, count and tools. */
export function RowsView({ title, badge, source, editable, whenUnbuilt }: Props) {
  const [sort, setSort] = useState<Sort>();
  const [cursor, setCursor] = useState<Cell>();
  const [adding, setAdding] = useState(false);
  const [saving, setSaving] = useState(false);
  const { pages, error, loading, want, retry } = usePages(source, sort);
  const row = cursor && pages?.rowAt(cursor.row);
  const column = cursor && pages?.columns[cursor.column];
  const value = cursor && row?.[cursor.column];

  function cycleSort(index: number) {
    if (source.sql === undefined || !pages) return;
    const same = sort?.column === index;
    setSort(same && sort.descending ? undefined : { column: index, descending: same, width: pages.columns.length });
    setCursor({ row: -1, column: index });
  }

  return (
    <>
      <div className="toolbar rows-toolbar">
        <h2 className="truncate">{title}</h2>
        {badge && <span className="badge">{badge}</span>}
        <span className="muted rows-count" role="status">
          {pages && count(pages.total, "row")}
        </span>
        {(loading || saving) && <LoaderCircle className="spin muted" role="img" aria-label="Loading" />}
        <span className="spacer" />
        {editable && (
          <>
            <IconButton size="small" label="Add a row" icon={Plus} onPress={() => setAdding(true)} />
            <IconButton
              size="small"
              label="Set the cell to NULL"
              icon={CircleSlash}
              isDisabled={typeof value !== "string" || loading}
              onPress={() => row && column && updateCell(editable, row, column, null).catch(toastError)}
            />
            <IconButton
              size="small"
              label="Delete the row"
              icon={Trash2}
              isDisabled={!row || loading}
              onPress={() => {
                setCursor(undefined);
                if (row) deleteRow(editable, row).catch(toastError);
              }}
            />
          </>
        )}
        <IconButton
          size="small"
          label="Download as CSV"
          icon={Download}
          isDisabled={!pages}
          isPending={saving}
          onPress={() => {
            setSaving(true);
            downloadCsv(title, source, sort)
              .catch(toastError)
              .finally(() => setSaving(false));
          }}
        />
      </div>
      {error &&
        ((isMissingRelation(error) && whenUnbuilt?.(error)) || (
          <div className="scroll rows-message">
            <ErrorNote error={error} mono />
            <Button size="small" onPress={() => (sort ? setSort(undefined) : retry())}>
              Try again
            </Button>
          </div>
        ))}
      {pages && (
        <Grid
          label={title}
          pages={pages}
          sort={sort}
          cursor={cursor}
          onCursor={setCursor}
          onSort={cycleSort}
          onRowsInView={want}
          onEdit={editable && ((row, column, text) => updateCell(editable, row, column, text).catch(toastError))}
        />
      )}
      {value && isLong(value) ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <pre className="rows-foot" tabIndex={0}>
          {value.slice(0, 100_000)}
        </pre>
      ) : (
        editable && pages && <p className="rows-foot muted">Double-click a cell, or press Enter on it, to edit it.</p>
      )}
      {adding && editable && <AddRowDialog table={editable} like={row} onClose={() => setAdding(false)} />}
    </>
  );
}

/** Too long to be sure that its cell shows all of it. */
const isLong = (value: string): boolean => value.length > 30 || value.includes("\n");
