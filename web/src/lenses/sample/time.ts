import type { TimeRange } from "dabble/page";
import { toTime } from "../time";

/** Without a time of day where that is midnight, and without seconds where there are none. */
export const shortInstant = (instant: string): string =>
  instant
    .replace(/\.\d+$/, "")
    .replace(/ 00:00:00$/, "")
    .replace(/(\d\d:\d\d):00$/, "$1");

export const rangeText = ({ start, end }: TimeRange): string => `${shortInstant(start)} to ${shortInstant(end)}`;

/** A fixed window, as one types it after --sample. */
export function windowArgument({ start, end }: TimeRange): string {
  const written = (instant: string) => instant.replace(/ 00:00:00$/, "");
  return `{'start': '${written(start)}', 'end': '${written(end)}'}`;
}

/** Where an instant lies among the edges of the bins, which are drawn equally wide: 2.5 is halfway through the third. */
export function positionOf(instant: string, edges: readonly string[]): number {
  const time = toTime(instant);
  const times = edges.map(toTime);
  const bin = times.findLastIndex((edge) => edge <= time);
  const from = times[bin];
  const until = times[bin + 1];
  return from === undefined || until === undefined ? Math.max(0, bin) : bin + (time - from) / (until - from);
}
