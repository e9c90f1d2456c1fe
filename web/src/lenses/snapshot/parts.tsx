// What the lens's views have in common.
import { type Diagnostic, LensError, type SnapshotHistory, type SnapshotLens } from "dabble/page";
import { LoaderCircle } from "lucide-react";
import { useEffect, useState } from "react";
import { DiagnosticCard } from "../../problems/DiagnosticCard";
import { Button } from "../../ui/Button";
import { count, formatNumber } from "../../ui/format";
import { Interrupted } from "../Interrupted";
import { type Inspection, useInspection } from "../useInspection";
import type { PastRun } from "./runs";

export interface ViewProps {
  lens: SnapshotLens;
  runs: PastRun[];
  search: string;
}

/** How many keys are listed at first, and at most. */
export const FIRST_KEYS = 50;
const MOST_KEYS = 1000;

type LensRequest<Answer> = Inspection<Answer> & { problem?: Diagnostic };

export function useLens<Answer>(
  ask: () => Promise<Answer>,
  inputs: readonly unknown[],
  delay = 0,
): LensRequest<Answer> {
  const explain = (error: unknown) => {
    if (error instanceof LensError) return { problem: error.diagnostic };
    throw error;
  };
  const { answer, ...state } = useInspection<{ answer?: Answer; problem?: Diagnostic }>(
    () => ask().then((answer) => ({ answer }), explain),
    inputs,
    delay,
  );
  return { ...answer, ...state };
}

/** `value`, once it has not changed for this many milliseconds. */
export function useDebounced<Value>(value: Value, milliseconds: number): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return settled;
}

/** Shown in place of an answer that has not arrived, or that failed. */
export function NoAnswer({
  problem,
  error,
  retry,
  pending,
  progressText,
}: LensRequest<unknown> & { progressText: string }) {
  if (!pending && (problem || error)) {
    return (
      <div className="snapshot-waiting">
        {problem && <DiagnosticCard diagnostic={problem} />}
        {error && <Interrupted error={error} retry={retry} />}
      </div>
    );
  }
  return (
    <p className="snapshot-waiting muted" role="status">
      <LoaderCircle className="spin" aria-hidden />
      {progressText}
    </p>
  );
}

interface MoreProps {
  shown: number;
  total: number;
  onLimit: (limit: number) => void;
}

export function More({ shown, total, onLimit }: MoreProps) {
  if (shown >= total) return null;
  return (
    <p className="snapshot-more muted">
      {formatNumber(shown)} of {count(total, "key")}. Search to find any other.
      {shown < MOST_KEYS && (
        <Button size="small" onPress={() => onLimit(Math.min(MOST_KEYS, shown * 4))}>
          Show more
        </Button>
      )}
    </p>
  );
}

/** The counts double as the chart's legend. */
export function Totals({ totals }: Pick<SnapshotHistory, "totals">) {
  const marks = [
    ["delete", totals.deleted, "deleted"],
    ["gap", totals.gaps, "with a gap"],
    ["overlap", totals.overlaps, "with an overlap"],
  ] as const;
  return (
    <p className="snapshot-totals">
      <span>
        {count(totals.keys, "key")}, {count(totals.versions, "version")}
      </span>
      {marks.map(
        ([mark, keys, words]) =>
          keys > 0 && (
            <span key={mark}>
              <i data-mark={mark} />
              {formatNumber(keys)} {words}
            </span>
          ),
      )}
    </p>
  );
}

/** The columns whose values the chart already shows, as a lane's key or as the start of a bar. */
export function redundantColumns({ columns, timeColumns, lanes }: SnapshotHistory): ReadonlySet<string> {
  const repeatsKey = (place: number) =>
    lanes.every(({ key, versions }) => key.split(", ").includes(versions[0]?.values[place] ?? "NULL") || !versions[0]);
  const repeatsStart = (column: string, place: number) =>
    timeColumns.includes(column) && lanes.some(({ versions }) => versions[0]?.values[place] === versions[0]?.stored[0]);
  return new Set(columns.filter((column, place) => repeatsKey(place) || repeatsStart(column, place)));
}
