// biome-ignore-all lint/a11y/useSemanticElements: rows are placed absolutely, which table elements do not allow
// biome-ignore-all lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the grid holds the focus
import { ArrowDown, ArrowUp } from "lucide-react";
import { type KeyboardEvent, type Ref, useEffect, useId, useImperativeHandle, useMemo } from "react";
import { formatNumber } from "../ui/format";
import { CellEditor } from "./CellEditor";
import { isNumeric, type Sort } from "./rows";
import type { Pages } from "./usePages";
import { HEADER_HEIGHT, ROW_HEIGHT, useRowWindow } from "./useRowWindow";

/** Row -1 is the header. */
export interface Cell {
  row: number;
  column: number;
}

interface Props {
  label: string;
  pages: Pages;
  sort: Sort | undefined;
  cursor: Cell | undefined;
  onCursor: (cell: Cell) => void;
  onSort: (column: number) => void;
  onRowsInView: (first: number, last: number) => void;
  /** Present if cells can be edited. */
  editor?: {
    /** The cell that is being edited. */
    cell: Cell | undefined;
    open: (cell: Cell) => void;
    canSave: (cell: Cell, text: string) => boolean;
    close: (cell: Cell, text: string | undefined) => void;
  };
  ref: Ref<GridHandle>;
}

export interface GridHandle {
  /** Scrolls after a row that has moved, if it was in view. */
  followRow: (from: number, to: number) => void;
}

const CHARACTER = 7.3;
const PADDING = 22;
/** No cell is wide enough to show more. */
const SHOWN_CHARACTERS = 200;

function columnWidths({ columns, sample, total }: Pages): number[] {
  return columns.map((column, index) => {
    const values = sample.map((row) => row[index]?.length ?? "NULL".length);
    // Numbers further down are often longer, as ids are.
    const slack = isNumeric(column) && total > sample.length ? String(total).length - 2 : 0;
    const longest = Math.max(column.name.length + 2, column.type.length * 0.85, Math.max(0, ...values) + slack);
    return Math.ceil(Math.min(48, longest) * CHARACTER) + PADDING;
  });
}

export function Grid({ label, pages, sort, cursor, onCursor, onSort, onRowsInView, editor, ref }: Props) {
  const { columns, total, rowAt } = pages;
  const id = useId();
  const { scroller, height, first, last, rowsInView, topOf, reveal } = useRowWindow(total);
  const editing = editor?.cell;
  const isDrawn = (row: number) => row >= first && row <= last;
  useImperativeHandle(ref, () => ({ followRow: (from, to) => isDrawn(from) && reveal(to) }));
  // Scrolling away from the editor leaves it, as a click elsewhere does. Its row stays drawn until it has saved.
  useEffect(() => {
    if (editing && !isDrawn(editing.row)) scroller.current?.focus({ preventScroll: true });
  });
  useEffect(() => onRowsInView(first, Math.max(first, last)), [first, last, onRowsInView]);

  const gutter = Math.ceil(formatNumber(total).length * CHARACTER) + PADDING;
  const widths = useMemo(() => columnWidths(pages), [pages]);
  const template = [gutter, ...widths].map((width) => `${width}px`).join(" ");
  const cellId = ({ row, column }: Cell) => `${id}-${row}-${column}`;
  const isAt = (cell: Cell | undefined, row: number, column: number) => cell?.row === row && cell.column === column;

  function moveTo(row: number, column: number) {
    const cell = {
      row: Math.max(-1, Math.min(total - 1, row)),
      column: Math.max(0, Math.min(columns.length - 1, column)),
    };
    onCursor(cell);
    if (cell.row >= 0) reveal(cell.row);
    const box = scroller.current;
    const left = widths.slice(0, cell.column).reduce((sum, width) => sum + width, 0);
    const right = left + gutter + (widths[cell.column] ?? 0);
    if (box) box.scrollLeft = Math.min(left, Math.max(box.scrollLeft, right - box.clientWidth));
  }

  function activate(cell: Cell) {
    if (cell.row < 0) onSort(cell.column);
    else if (rowAt(cell.row)) editor?.open(cell);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget) return;
    const { row, column } = cursor ?? { row: -1, column: 0 };
    const far = event.ctrlKey || event.metaKey;
    const actions: Record<string, () => void> = {
      ArrowUp: () => moveTo(far ? 0 : row - 1, column),
      ArrowDown: () => moveTo(far ? total : row + 1, column),
      ArrowLeft: () => moveTo(row, column - 1),
      ArrowRight: () => moveTo(row, column + 1),
      PageUp: () => moveTo(Math.max(0, row - rowsInView), column),
      PageDown: () => moveTo(row + rowsInView, column),
      Home: () => moveTo(far ? 0 : row, 0),
      End: () => moveTo(far ? total : row, columns.length),
      Enter: () => activate({ row, column }),
      F2: () => activate({ row, column }),
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  const rows = Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);
  if (editing && editing.row < first) rows.unshift(editing.row);
  if (editing && editing.row > last) rows.push(editing.row);
  const cursorInView = cursor && (cursor.row < 0 || isDrawn(cursor.row));
  return (
    <div
      ref={scroller}
      className="scroll grid"
      role="grid"
      aria-label={label}
      aria-rowcount={total + 1}
      aria-readonly={!editor}
      aria-activedescendant={cursorInView ? cellId(cursor) : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onFocus={(event) => !cursor && event.target.matches(":focus-visible") && onCursor({ row: -1, column: 0 })}
      onCopy={(event) => {
        if (editing || !cursor) return;
        event.clipboardData.setData("text/plain", rowAt(cursor.row)?.[cursor.column] ?? "");
        event.preventDefault();
      }}
    >
      <div
        className="grid-head"
        role="row"
        aria-rowindex={1}
        style={{ gridTemplateColumns: template, height: HEADER_HEIGHT }}
      >
        <div className="grid-gutter" aria-hidden />
        {columns.map((column, index) => {
          const direction = sort?.column === index ? (sort.descending ? "descending" : "ascending") : undefined;
          const Arrow = sort?.descending ? ArrowDown : ArrowUp;
          return (
            <div
              key={index}
              id={cellId({ row: -1, column: index })}
              role="columnheader"
              aria-sort={direction}
              data-numeric={isNumeric(column)}
              data-cursor={isAt(cursor, -1, index)}
              onClick={() => onSort(index)}
            >
              <strong>
                <span className="truncate">{column.name}</span>
                {direction && <Arrow aria-hidden />}
              </strong>{" "}
              <small className="truncate">{column.type.toLowerCase()}</small>
            </div>
          );
        })}
      </div>
      <div className="grid-body" role="rowgroup" style={{ height, width: widths.reduce((a, b) => a + b, gutter) }}>
        {rows.map((index) => {
          const row = rowAt(index);
          return (
            <div
              key={index}
              role="row"
              aria-rowindex={index + 2}
              aria-busy={!row}
              data-cursor={cursor?.row === index}
              style={{ gridTemplateColumns: template, top: topOf(index), height: ROW_HEIGHT }}
            >
              <div className="grid-gutter" aria-hidden data-number={formatNumber(index + 1)} />
              {columns.map((column, place) => (
                <div
                  key={place}
                  id={cellId({ row: index, column: place })}
                  role="gridcell"
                  data-numeric={isNumeric(column)}
                  data-cursor={isAt(cursor, index, place)}
                  onMouseDown={() => onCursor({ row: index, column: place })}
                  onDoubleClick={() => activate({ row: index, column: place })}
                >
                  {row && editing && isAt(editing, index, place) ? (
                    <CellEditor
                      label={column.name}
                      value={row[place] ?? null}
                      canSave={(text) => editor.canSave(editing, text)}
                      onDone={(text) => editor.close(editing, text)}
                      onLeave={() => scroller.current?.focus()}
                    />
                  ) : (
                    row && <Value value={row[place] ?? null} />
                  )}
                </div>
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}

function Value({ value }: { value: string | null }) {
  if (value === null) return <span className="grid-null">NULL</span>;
  if (value === "") return <span className="grid-blank" role="img" aria-label="empty string" />;
  return value.slice(0, SHOWN_CHARACTERS).replace(/\r?\n/g, "↵");
}
