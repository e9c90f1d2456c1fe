import { instant } from "../project.js";

/** For each window, the ids that each built model holds, in the order of the scenario's queries. */
export function sampledIds({ sources, models, windows }) {
  return windows.flatMap((window) => {
    const nodes = new Map(sources.map((source) => [source.name, source]));
    for (const model of models) {
      const { type, rows, timed } = nodes.get(model.parent);
      const read = timed && !model.rendered ? rows.filter((row) => isInside(row.happened_at, type, window)) : rows;
      nodes.set(model.name, { type, rows: read, timed: model.timed });
    }
    const built = models.filter((model) => model.materialized !== "ephemeral");
    return built.map(({ name }) => nodes.get(name).rows.map(({ id }) => ({ id })));
  });
}

// The edges are text literals, which take the column's type: a date cuts off their time, and text keeps their offset.
function isInside(time, type, { start, end }) {
  const edge = (moment) =>
    ({ date: instant(moment).slice(0, 10), varchar: `${instant(moment)}+00:00` })[type] ?? instant(moment);
  return time !== null && time >= edge(start) && time < edge(end);
}
