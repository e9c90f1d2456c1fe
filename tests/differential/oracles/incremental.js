import { DAY, instant } from "../project.js";

/** For each run, the rows that each incremental model holds, in the order of the scenario's queries. */
export function incrementalRows({ history, models }) {
  const tables = models.map(() => undefined);
  return history.flatMap((round) =>
    models.map((model, index) => {
      tables[index] = afterRun(tables[index], model, round);
      return tables[index].rows.map(({ id, price, note, updated_at }) => ({ id, price, note, updated_at }));
    }),
  );
}

function afterRun(table, { config, newerOnly }, { now, rows, wide, refresh }) {
  const isBatched = config.incremental_strategy === "microbatch";
  if (!table || (refresh && config.full_refresh !== false)) {
    return { wide, rows: rows.filter((row) => !isBatched || row.created_at >= config.begin) };
  }
  if (config.on_schema_change === "fail" && wide !== table.wide) return table;
  if (isBatched) {
    const firstDay = instant(Date.parse(`${now}Z`) - config.lookback * DAY).slice(0, 10);
    const isRedone = (row) => row.created_at >= firstDay;
    return { ...table, rows: [...table.rows.filter((row) => !isRedone(row)), ...rows.filter(isRedone)] };
  }
  const isNewer = (row) => table.rows.length > 0 && table.rows.every((old) => row.updated_at > old.updated_at);
  return { ...table, rows: combined(table.rows, newerOnly ? rows.filter(isNewer) : rows, config) };
}

// A row's region never changes, so both of the generator's keys come down to the id.
function combined(old, arrived, config) {
  const isKeyed = config.unique_key !== undefined && config.incremental_strategy !== "append";
  const pairs = (kept, row) => isKeyed && kept.id === row.id && (!config.incremental_predicates || kept.price > 1);
  const matchOf = (kept) => arrived.find((row) => pairs(kept, row));
  if (config.incremental_strategy !== "merge") return [...old.filter((kept) => !matchOf(kept)), ...arrived];

  const isUpdated = ([column]) =>
    config.merge_update_columns?.includes(column) ?? !config.merge_exclude_columns?.includes(column);
  return [
    ...old.map((kept) => ({ ...kept, ...Object.fromEntries(Object.entries(matchOf(kept) ?? {}).filter(isUpdated)) })),
    ...arrived.filter((row) => !old.some((kept) => pairs(kept, row))),
  ];
}
