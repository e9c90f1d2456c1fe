// One source history under several random snapshot configs.
import { arrive, randomHistory } from "./history.js";
import { configCall, projectFile, sourcesFile, yaml } from "./project.js";

export function snapshotScenario(random) {
  const history = randomHistory(random);
  const snapshots = ["ignore", "invalidate", "new_record"].map((hard_deletes, index) => ({
    name: `snap${index}`,
    inYaml: random.chance(0.5),
    config: { ...randomConfig(random), hard_deletes },
  }));
  const files = { "dbt_project.yml": projectFile(), "models/sources.yml": sourcesFile([{ name: "items" }]) };
  const relation = "source('raw', 'items')";
  for (const { name, inYaml, config } of snapshots) {
    const block = `{% snapshot ${name} %}\n${configCall(config)}\nselect * from {{ ${relation} }}\n{% endsnapshot %}`;
    if (inYaml) files[`snapshots/${name}.yml`] = yaml({ snapshots: [{ name, relation, config }] });
    else files[`snapshots/${name}.sql`] = block;
  }
  return {
    about: "A random source history under each snapshot delete mode.",
    files,
    steps: history.flatMap((round) => [
      ...arrive(round),
      { dbt: random.pick(["snapshot", "snapshot", "build"]) },
      ...snapshots.map(({ name }) => ({ query: `select * from ${name}` })),
    ]),
    facts: { history, snapshots },
  };
}

function randomConfig(random) {
  return {
    unique_key: random.pick(["id", "id", ["id", "region"], "region || '-' || id"]),
    ...random.pick([
      { strategy: "timestamp", updated_at: "updated_at" },
      { strategy: "timestamp", updated_at: "updated_at" },
      { strategy: "check", check_cols: "all" },
      { strategy: "check", check_cols: ["price"] },
      { strategy: "check", check_cols: ["price", "note"] },
    ]),
    ...(random.chance(0.3) && { dbt_valid_to_current: "timestamp '9999-12-31'" }),
    ...(random.chance(0.25) && { snapshot_meta_column_names: { dbt_valid_to: "ended_at", dbt_scd_id: "version_id" } }),
  };
}
