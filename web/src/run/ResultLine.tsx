import type { NodeResult } from "dabble/page";
import { showArtifact } from "../compiled/artifact";
import { STATUSES, useResults } from "../state/results";
import { openFile } from "../state/tabs";
import { count, duration, formatNumber } from "../ui/format";
import { KindIcon } from "../ui/icons";
import { showQuery, showRelationNamed } from "../warehouse/shown";

export function ResultLine({ result, position }: { result: NodeResult; position: string }) {
  const { name, kind, status, failures, runPath, relation, failingRowsSql } = result;
  const { label, tone } = STATUSES[status];
  // target/run keeps only a node's latest SQL, so an older line must not offer it as its own.
  const hasSql = useResults(({ writers }) => runPath !== undefined && writers.get(runPath) === result);
  return (
    <>
      <div className="result">
        <span className="result-number">{position}</span>
        <span className="result-status" data-tone={tone}>
          {label}
          {failures ? ` ${formatNumber(failures)}` : ""}
        </span>
        <KindIcon kind={kind} />
        <button type="button" className="link truncate" title={`${kind} ${name}`} onClick={() => openFile(result.path)}>
          {name}
        </button>
        <span className="spacer" />
        {failingRowsSql && (
          <button
            type="button"
            className="result-action"
            data-tone={tone}
            aria-label={`Failing rows of ${name}`}
            onClick={() => showQuery(`Failing rows of ${name}`, failingRowsSql)}
          >
            Failing rows
          </button>
        )}
        {relation && status === "success" && (
          <button
            type="button"
            className="result-action"
            aria-label={`Rows of ${name}`}
            onClick={() => showRelationNamed(relation)}
          >
            Rows
          </button>
        )}
        {runPath && hasSql && (
          <button
            type="button"
            className="result-action"
            aria-label={`SQL executed for ${name}`}
            onClick={() => showArtifact(runPath, "Executed SQL")}
          >
            SQL
          </button>
        )}
        <span className="result-time">{status === "skipped" ? "" : duration(result.milliseconds)}</span>
      </div>
      {result.sampled.map(({ relation, name, rowsRead, rowsTotal }) => (
        <p key={relation} className="result-detail">
          <Meter share={rowsRead / Math.max(1, rowsTotal)} />
          read {formatNumber(rowsRead)} of {count(rowsTotal, "row")} from {name}
        </p>
      ))}
    </>
  );
}

function Meter({ share }: { share: number }) {
  return (
    <span className="sample-meter" aria-hidden>
      <span style={{ width: `${100 * share}%` }} />
    </span>
  );
}

/** Past this many results, the first of them have scrolled out of view. */
const SCREENFUL = 8;
const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 });

/** The largest inputs that a long run's sample cut down, repeated at its end. */
export function SampleSummary({ results }: { results: NodeResult[] }) {
  if (results.length <= SCREENFUL) return null;
  const inputs = new Map(results.flatMap(({ sampled }) => sampled.map((input) => [input.relation, input] as const)));
  return [...inputs.values()]
    .filter(({ rowsRead, rowsTotal }) => rowsRead < rowsTotal)
    .sort((a, b) => b.rowsTotal - a.rowsTotal)
    .slice(0, 3)
    .map(({ relation, name, rowsRead, rowsTotal }) => (
      <p key={relation} className="log-block log-sample">
        <Meter share={rowsRead / rowsTotal} />
        <span>
          The sample kept <strong>{percent.format(rowsRead / rowsTotal)}</strong> of {name}: {count(rowsRead, "row")}{" "}
          out of {formatNumber(rowsTotal)}
        </span>
      </p>
    ));
}
