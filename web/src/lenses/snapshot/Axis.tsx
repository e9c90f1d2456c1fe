import { toTime } from "../time";
import type { PastRun } from "./runs";
import { type Scale, toInstant } from "./scale";

/** Beyond this many, only some runs are labelled. */
const MAX_LABELS = 6;

/** The runs along the top of a chart, each with what tells its time from the one before. */
export function Axis({ scale, runs }: { scale: Scale; runs: PastRun[] }) {
  const knots = scale.knots.slice(0, -1);
  const every = Math.ceil(knots.length / MAX_LABELS);
  const labelled = knots.filter((_, index) => index % every === 0);
  return (
    <div className="snapshot-axis">
      {labelled.map((knot, index) => {
        const numbers = runs.filter(({ at }) => toTime(at) === knot).map(({ number }) => number);
        const [instant, before] = [toInstant(knot), toInstant(labelled[index - 1] ?? 0)];
        const sameDay = instant.slice(0, 10) === before.slice(0, 10);
        const next = scale.place(labelled[index + 1] ?? Number.POSITIVE_INFINITY);
        const width = `${100 * (next - scale.place(knot))}%`;
        return (
          <span key={knot} style={{ left: scale.percent(knot), width }} title={instant}>
            <b>{numbers.length > 0 ? `Run ${numbers.join(", ")}` : "\u00a0"}</b>
            <time>{sameDay ? instant.slice(11, 19) : instant.slice(0, 10)}</time>
            <time aria-hidden>{sameDay ? instant.slice(11, 16) : instant.slice(0, 4)}</time>
          </span>
        );
      })}
    </div>
  );
}
