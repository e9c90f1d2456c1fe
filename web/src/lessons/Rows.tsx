import { type Cell, explainQueryError, MOST_ROWS, matchRows, selectFirstRows } from "dabble/lessons";
import type { QueryResult } from "dabble/page";
import { useEffect, useState } from "react";
import { session, useSession } from "../playground";
import { reader } from "./player";

interface Props {
  caption: string;
  result: QueryResult;
  /** Marks the rows that should not be there, and adds those that are missing. */
  wanted?: Cell[][];
}

export function Rows({ caption, result: { columns, rows }, wanted }: Props) {
  const { matched, missing = [] } = wanted ? matchRows(rows, wanted) : {};
  const line = (cells: Cell[], key: string, fault?: string) => (
    <tr key={key} data-fault={fault}>
      {cells.map((cell, column) => (
        <td key={column}>{cell === null ? <i className="muted">NULL</i> : shorten(String(cell))}</td>
      ))}
      {wanted && <td className="lesson-fault">{fault}</td>}
    </tr>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <figure className="lesson-rows" aria-label={caption} tabIndex={0}>
      <table>
        <caption>{caption}</caption>
        <thead>
          <tr>
            {columns.map(({ name }, column) => (
              <th key={column}>{name}</th>
            ))}
            {wanted && (
              <th>
                <span className="sr-only">Fault</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {rows
            .slice(0, MOST_ROWS)
            .map((row, at) => line(row, `found ${at}`, matched?.[at] === false ? "extra" : undefined))}
          {missing.map((row, at) => line(row, `missing ${at}`, "missing"))}
        </tbody>
      </table>
      {rows.length + missing.length === 0 && <p className="muted">No rows</p>}
      {rows.length > MOST_ROWS && <p className="muted">Only the first {MOST_ROWS} rows are shown.</p>}
    </figure>
  );
}

/** The pane is narrow, and a timestamp's seconds are seldom the point. */
const shorten = (text: string): string => text.replace(/^(\d{4}-\d\d-\d\d \d\d:\d\d):00$/, "$1");

/** A query's rows, kept up to date with the warehouse. */
export function LiveRows({ query }: { query: string }) {
  const caption = useCaption(query);
  const revision = useSession((state) => state.warehouseRevision);
  const [answer, setAnswer] = useState<{ result?: QueryResult; error?: string }>({});
  useEffect(() => {
    let wanted = true;
    selectFirstRows(reader, query).then(
      (result) => wanted && setAnswer({ result }),
      (error) => wanted && setAnswer({ error: explainQueryError(error, query) }),
    );
    return () => {
      wanted = false;
    };
  }, [query, revision]);
  if (answer.result) return <Rows caption={caption} result={answer.result} />;
  return <p className="lesson-rows-waiting muted">{answer.error ?? `Loading ${caption}…`}</p>;
}

/** The tables that a query reads, as a caption for its rows. */
export function useCaption(query: string): string {
  const [found, setFound] = useState<{ query: string; tables: string[] }>();
  useEffect(() => {
    // If core cannot answer, the plain caption stays.
    session
      .withCore((core) => core.tablesRead(query))
      .then(
        (tables) => setFound({ query, tables }),
        () => {},
      );
  }, [query]);
  return [...new Set(found?.query === query ? found.tables : [])].join(", ") || "Rows";
}
