import type { OutputFate, OutputSize, RowPair, SampleOutputs } from "dabble/page";
import { count, duration, formatNumber } from "../../ui/format";
import { type RowMark, SmallTable } from "../../ui/SmallTable";

const STATUS_BADGES: Record<OutputFate, { tone: RowMark["tone"]; about: string }> = {
  changed: { tone: "warning", about: "changed" },
  extra: { tone: "accent", about: "only in the sample" },
  missing: { tone: "error", about: "missing from the sample" },
  same: { tone: "none", about: "the same" },
};

function markOf({ fate, sampled, full }: RowPair): RowMark {
  const cells = sampled && full ? sampled.flatMap((cell, column) => (cell === full[column] ? [] : [column])) : [];
  return { label: fate, tone: STATUS_BADGES[fate].tone, cells };
}

export function OutputComparison({ outputs }: { outputs: SampleOutputs }) {
  const { columns, key, counts, rows } = outputs;
  const marks = rows.map(markOf);
  // Columns that differ come right after the key, so that they are in view in a narrow pane.
  const rank = (column: number) =>
    key.includes(columns[column] ?? "") ? 0 : marks.some(({ cells }) => cells?.includes(column)) ? 1 : 2;
  const order = columns.map((_, column) => column).sort((a, b) => rank(a) - rank(b));
  const side = (title: string, size: OutputSize, cellsOf: (pair: RowPair) => RowPair["full"]) => (
    <div>
      <h3>
        <strong>{title}</strong>{" "}
        <span className="muted">
          {count(size.rows, "row")} in {duration(size.milliseconds)}
        </span>
      </h3>
      <SmallTable
        label={`${title} rows`}
        columns={order.map((column) => columns[column] ?? "")}
        rows={rows.map(cellsOf).map((cells) => order.map((column) => (cells ? (cells[column] ?? null) : "")))}
        marks={marks.map((mark) => ({ ...mark, cells: mark.cells?.map((column) => order.indexOf(column)) }))}
      />
    </div>
  );
  return (
    <>
      <p className="sample-fates">
        {counts.map(({ fate, rows }) => (
          <span key={fate} className="badge" data-tone={STATUS_BADGES[fate].tone}>
            {formatNumber(rows)} {STATUS_BADGES[fate].about}{" "}
          </span>
        ))}
        <span className="muted">
          {key.length > 0 && `Rows are matched on ${key.join(", ")}.`}
          {key.length === 0 && rows.length > 1 && "No key was found, so whole rows are compared."}
          {counts.reduce((all, { rows }) => all + rows, 0) > rows.length &&
            " Only the first rows of each kind are shown."}
        </span>
      </p>
      <div className="sample-outputs">
        {side("Sampled", outputs.sampled, (pair) => pair.sampled)}
        {side("Full", outputs.full, (pair) => pair.full)}
      </div>
    </>
  );
}
