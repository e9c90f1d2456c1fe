// One source history under several random incremental models.
import { arrive, randomHistory } from "./history.js";
import { configCall, projectFile, sourcesFile } from "./project.js";

const NEWER_ONLY = "{% if is_incremental() %} where updated_at > (select max(updated_at) from {{ this }}) {% endif %}";

export function incrementalScenario(random) {
  const history = randomHistory(random).map((round, index) => ({
    ...round,
    refresh: index > 0 && random.chance(0.15),
  }));
  const models = random.several(3, 4, (index) => ({ name: `inc${index}`, ...randomModel(random) }));
  const files = {
    "dbt_project.yml": projectFile({ models: { "+materialized": "incremental" } }),
    "models/sources.yml": sourcesFile([{ name: "items", config: { event_time: "created_at" } }]),
  };
  for (const { name, config, newerOnly } of models) {
    files[`models/${name}.sql`] =
      `${configCall(config)}\nselect * from {{ source('raw', 'items') }}\n${newerOnly ? NEWER_ONLY : ""}`;
  }
  return {
    about: "A random source history under random incremental strategies.",
    files,
    steps: history.flatMap((round) => [
      ...arrive(round),
      { dbt: round.refresh ? "run --full-refresh" : "run" },
      ...models.map(({ name }) => ({ query: `select * from ${name}` })),
    ]),
    facts: { history, models },
  };
}

function randomModel(random) {
  const strategy = random.pick([undefined, "append", "delete+insert", "merge", "merge", "microbatch"]);
  const common = {
    incremental_strategy: strategy,
    on_schema_change: random.pick([undefined, "ignore", "append_new_columns", "sync_all_columns", "fail"]),
  };
  if (strategy === "microbatch") {
    const batches = {
      event_time: "created_at",
      batch_size: "day",
      begin: "2024-07-08",
      lookback: random.between(1, 2),
    };
    return { config: { ...common, ...batches }, newerOnly: false };
  }
  const predicate = strategy === "merge" ? "DBT_INTERNAL_DEST.price > 1" : "price > 1";
  const config = {
    ...common,
    unique_key: random.pick([undefined, "id", "id", ["id", "region"]]),
    full_refresh: random.chance(0.15) ? false : undefined,
    incremental_predicates: random.chance(0.2) ? [predicate] : undefined,
    ...(strategy === "merge" &&
      random.pick([{}, { merge_update_columns: ["price", "updated_at"] }, { merge_exclude_columns: ["price"] }])),
  };
  return { config, newerOnly: random.chance(0.5) };
}
