import "./small-table.css";

export interface RowMark {
  /** A word in a column of its own, so that colour is not the only sign. */
  label: string;
  tone: "ok" | "warning" | "error" | "accent" | "none";
  /** The cells to pick out, by column. */
  cells?: readonly number[];
}

interface Props {
  label: string;
  columns: readonly string[];
  rows: readonly (readonly (string | null)[])[];
  marks?: readonly (RowMark | undefined)[];
}

/** A few rows, all of them in the document. The grid is for many. */
export function SmallTable({ label, columns, rows, marks }: Props) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to focus
    // biome-ignore lint/a11y/useSemanticElements: a section would be one more landmark for each table
    <div className="small-table" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {marks && (
              <th scope="col">
                <span className="sr-only">Mark</span>
              </th>
            )}
            {columns.map((column, index) => (
              <th key={index} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => {
            const mark = marks?.[index];
            return (
              <tr key={index} data-tone={mark?.tone}>
                {marks && <td>{mark && <span className="badge">{mark.label}</span>}</td>}
                {row.map((cell, column) => (
                  <td key={column} title={cell ?? undefined} data-marked={mark?.cells?.includes(column) || undefined}>
                    {cell ?? <i className="muted">NULL</i>}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
