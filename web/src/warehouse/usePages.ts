import { useEffect, useRef, useState } from "react";
import { useSession } from "../playground";
import { coalesced } from "../state/store";
import { errorText } from "../ui/format";
import { type Column, countRows, type Row, readRows, type Sort, type Source } from "./rows";

const PAGE = 200;
/** Pages this far from those in view are forgotten. */
const KEPT = 10;

export interface Pages {
  columns: Column[];
  total: number;
  /** The first page, from which column widths are guessed. */
  sample: Row[];
  rowAt: (index: number) => Row | undefined;
}

interface Paging {
  pages?: Pages;
  error?: string;
  loading: boolean;
}

/**
 * Reads a source page by page, as `want` names the rows in view, and afresh when the warehouse changes. One query is
 * under way at a time, so dragging the scrollbar across a million rows costs a few queries and not thousands.
 */
export function usePages(source: Source, sort: Sort | undefined) {
  const revision = useSession((state) => state.warehouseRevision);
  const [paging, setPaging] = useState<Paging>({ loading: true });
  const [attempt, setAttempt] = useState(0);
  const wanted = useRef({ first: 0, last: 0 });
  const load = useRef(() => {});
  /** Stop changes the warehouse's revision too; the query that it ended must not start again by itself. */
  const halted = useRef<string>(undefined);

  // Runs again for each revision of the warehouse.
  useEffect(() => {
    const request = JSON.stringify([attempt, sort]);
    if (halted.current === request) return;
    let current = true;
    let shape: Omit<Pages, "rowAt"> | undefined;
    const cache = new Map<number, Row[]>();

    async function fill() {
      if (!shape) {
        const { columns, rows } = await readRows(source, sort, 0, PAGE);
        if (!current) return;
        shape = { columns, sample: rows, total: rows.length < PAGE ? rows.length : await countRows(source) };
        cache.set(0, rows);
      }
      const { first, last } = wanted.current;
      for (let page = first; page <= last && page * PAGE < shape.total && current; page += 1) {
        if (!cache.has(page)) cache.set(page, (await readRows(source, sort, page * PAGE, PAGE)).rows);
      }
      for (const page of cache.keys()) if (Math.abs(page - first) > KEPT) cache.delete(page);
      const rowAt = (index: number) => cache.get(Math.floor(index / PAGE))?.[index % PAGE];
      if (current) setPaging({ pages: { ...shape, rowAt }, loading: false });
    }

    load.current = coalesced(async () => {
      if (!current) return;
      await fill().catch((error) => {
        if (!current) return;
        current = false;
        const message = errorText(error);
        // A missing table may well be there after the next command.
        if (!isMissingRelation(message)) halted.current = request;
        setPaging({ error: message, loading: false });
      });
    });
    setPaging(({ pages }) => ({ pages, loading: true }));
    load.current();
    return () => {
      current = false;
    };
  }, [source, sort, revision, attempt]);

  function want(firstRow: number, lastRow: number) {
    const [first, last] = [Math.floor(firstRow / PAGE), Math.floor(lastRow / PAGE)];
    if (first === wanted.current.first && last === wanted.current.last) return;
    wanted.current = { first, last };
    load.current();
  }

  return { ...paging, want, retry: () => setAttempt(attempt + 1) };
}

export const isMissingRelation = (message: string): boolean =>
  /^(Catalog|Binder) Error: (Table|Schema|Catalog)\b.* does not exist/.test(message);
