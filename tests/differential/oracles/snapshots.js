/** For each run, the versions that each snapshot takes for live, in the order of the scenario's queries. */
export function liveVersions({ history, snapshots }) {
  const live = snapshots.map(() => new Map());
  return history.flatMap(({ rows, wide }) =>
    snapshots.map(({ config }, index) => {
      const versions = live[index];
      for (const row of rows.map((source) => ({ ...source, wide }))) {
        if (!versions.has(row.id) || hasChanged(config, versions.get(row.id), row)) versions.set(row.id, row);
      }
      const deleted = [...versions.keys()].filter((id) => !rows.some((row) => row.id === id));
      if (config.hard_deletes !== "ignore") for (const id of deleted) versions.delete(id);
      return [...versions.values()].map(({ id, price, note, updated_at }) => ({ id, price, note, updated_at }));
    }),
  );
}

function hasChanged({ strategy, check_cols }, old, row) {
  if (strategy === "timestamp") return row.updated_at > old.updated_at;
  const checked = check_cols === "all" ? Object.keys(row) : check_cols;
  return checked.some((column) => old[column] !== row[column]);
}

/** Whether a row of a snapshot is neither closed nor a delete marker. */
export function isLive(row) {
  const end = row.dbt_valid_to ?? row.ended_at ?? null;
  return (end === null || end.startsWith("9999")) && row.dbt_is_deleted !== "True";
}
