import { toTime } from "../time";
import type { PastRun } from "./runs";
import { type Scale, toInstant } from "./scale";

/** Beyond this many, only some runs are labelled. */
const MAX_LABELS = 6;

/**
 * The run labels along the top of a chart. Each shows its date, or its time if the previous label has the same date.
 */
export function Axis({ scale, runs }: { scale: Scale; runs: PastRun[] }) {
  const boundaries = scale.boundaries.slice(0, -1);
  const every = Math.ceil(boundaries.length / MAX_LABELS);
  const labelled = boundaries.filter((_, index) => index % every === 0);
  return (
    <div className="snapshot-axis">
      {labelled.map((boundary, index) => {
        const numbers = runs.filter(({ at }) => toTime(at) === boundary).map(({ number }) => number);
        const instant = toInstant(boundary);
        const before = toInstant(labelled[index - 1] ?? 0);
        const sameDay = instant.slice(0, 10) === before.slice(0, 10);
        const next = scale.place(labelled[index + 1] ?? Number.POSITIVE_INFINITY);
        const width = `${100 * (next - scale.place(boundary))}%`;
        return (
          <span key={boundary} style={{ left: scale.percent(boundary), width }} title={instant}>
            <b>{numbers.length > 0 ? `Run ${numbers.join(", ")}` : "\u00a0"}</b>
            <time>{sameDay ? instant.slice(11, 19) : instant.slice(0, 10)}</time>
            <time aria-hidden>{sameDay ? instant.slice(11, 16) : instant.slice(0, 4)}</time>
          </span>
        );
      })}
    </div>
  );
}
