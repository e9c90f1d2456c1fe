import type { PartialRelation } from "dabble/page";
import { session, watchSession } from "../../playground";
import { withoutQuotes } from "../../state/catalog";
import { coalesced, workspaceStore } from "../../state/store";
import { toTime } from "../time";
import { rangeText } from "./time";
import "./badge.css";

/** The relations that hold sampled or empty data, by `database.schema.name` in lower case. */
const usePartials = workspaceStore<{ partials: ReadonlyMap<string, PartialRelation> }>(() => ({ partials: new Map() }));

const keyOf = ({ database, schema, name }: PartialRelation): string => `${database}.${schema}.${name}`.toLowerCase();

watchSession(
  (state) => state.warehouseRevision,
  coalesced(async () => {
    const { opened } = session.snapshot();
    const found = await session.inspect("partialRelations").catch(() => undefined);
    if (!found || opened !== session.snapshot().opened) return;
    usePartials.setState({ partials: new Map(found.map((partial) => [keyOf(partial), partial])) });
  }),
);

export const usePartialRelations = () => usePartials((state) => state.partials);

/** Looks a node up by its relation, so that it does not get the badge of another target's table. */
export const usePartialNode = (relation: string | undefined) =>
  usePartials(({ partials }) => partials.get(withoutQuotes(relation ?? "").toLowerCase()));

export function partialText({ window, through, hasGrown }: PartialRelation): string {
  const origin = window ? `a sample of ${rangeText(window)}` : "--empty";
  return `${hasGrown ? "first built" : "built"} from ${origin}${through ? `, through ${through}` : ""}`;
}

const day = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" });

function label({ window }: PartialRelation): string {
  if (!window) return "empty";
  const start = toTime(window.start);
  const end = toTime(window.end);
  return start < end ? day.formatRange(start, end - 1).replace(/\s–\s/, "–") : "no rows";
}

/** Hidden from screen readers, so the element that shows it must have `partialText` in its own accessible name. */
export function SampleBadge({ partial }: { partial: PartialRelation }) {
  const text = partialText(partial);
  return (
    <span className="badge sample-badge" data-tone="warning" data-label={label(partial)} title={text} aria-hidden />
  );
}
