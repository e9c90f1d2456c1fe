// Random DAGs, with disabled nodes, under random selectors.
import { configCall, projectFile, rawTable, sourcesFile, yaml } from "./project.js";

const FOLDERS = ["staging", "marts", "marts/finance", "legacy"];
const TAGS = ["daily", "hourly", "pii"];
const MATERIALIZATIONS = ["view", "table", "table", "ephemeral"];
const SOURCES = ["orders", "visits"];

export function selectionScenario(random) {
  const models = randomModels(random);
  const tests = random.several(2, 5, (index) => randomTest(random, models, index));
  const exposure = { name: "report", parents: [random.pick(models.filter((model) => model.enabled)).name] };
  const selections = ["ls --output name", "ls --output name", "build"].map((command) => ({
    command,
    select: random.chance(0.85) ? randomUnion(random, models) : [],
    exclude: random.chance(0.5) ? randomUnion(random, models).slice(0, 2) : [],
    indirect: random.pick([undefined, "eager", "cautious", "buildable", "empty"]),
  }));
  const tables = SOURCES.map((name) => rawTable(name, { id: "int" }, [{ id: 1 }, { id: 2 }]));
  return {
    about: "A random DAG with disabled nodes, under random selectors.",
    files: filesOf(models, tests, exposure),
    steps: [
      { sql: tables.join(";\n") },
      ...selections.map((selection) => ({ dbt: commandLine(selection) })),
      { query: "select table_name, table_type from information_schema.tables where table_schema = 'main'" },
    ],
    facts: { sources: SOURCES, models, tests, exposure, selections },
  };
}

function randomModels(random) {
  const models = [];
  // Now and then an enabled model keeps a disabled parent, which dbt must refuse.
  const careless = random.chance(0.15);
  for (let index = 0, count = random.between(6, 11); index < count; index++) {
    const parents = random.some(models, 1.4 / (index + 1));
    const orphaned = !careless && parents.some((parent) => !parent.enabled);
    models.push({
      name: `m${index}`,
      folder: random.pick(FOLDERS),
      tags: random.some(TAGS, 0.3),
      materialized: random.pick(MATERIALIZATIONS),
      parents: parents.length > 0 ? parents.map((parent) => parent.name) : [random.pick(SOURCES)],
      enabled: index === 0 || !(orphaned || random.chance(0.12)),
      configuredIn: random.pick(["sql", "properties", "project"]),
    });
  }
  return models;
}

function randomTest(random, models, index) {
  const kind = random.pick(["not_null", "accepted_values", "relationships", "singular"]);
  const count = kind === "relationships" || kind === "singular" ? 2 : 1;
  return {
    name: `t${index}`,
    kind,
    parents: random.several(count, count, () => random.pick(models).name),
    tags: random.some(TAGS, 0.1),
    severity: random.pick(["error", "error", "warn"]),
  };
}

function randomUnion(random, models) {
  return random.several(1, 3, () => random.several(1, random.chance(0.3) ? 2 : 1, () => randomTerm(random, models)));
}

function randomTerm(random, models) {
  const model = random.pick(models);
  const [method, value] = random.pick([
    ["", model.name],
    ["", model.name],
    ["", model.folder.replace("/", ".")],
    ["tag", random.pick(TAGS)],
    ["path", `models/${model.folder}`],
    ["source", `raw.${random.pick(SOURCES)}`],
    ["config.materialized", model.materialized],
    ["exposure", "report"],
  ]);
  if (random.chance(0.1)) return { method, value, up: 0, down: 0, at: true };
  const depth = () => random.pick([0, 0, 0, 1, 2, Infinity, Infinity]);
  return { method, value, up: depth(), down: depth(), at: false };
}

function commandLine({ command, select, exclude, indirect }) {
  const steps = (depth) => (depth === Infinity ? "" : depth);
  const term = ({ method, value, up, down, at }) =>
    [at && "@", up && `${steps(up)}+`, method && `${method}:`, value, down && `+${steps(down)}`]
      .filter(Boolean)
      .join("");
  const flag = (name, union) => union.length > 0 && `${name} ${union.map((all) => all.map(term).join(",")).join(" ")}`;
  return [command, flag("--select", select), flag("--exclude", exclude), indirect && `--indirect-selection ${indirect}`]
    .filter(Boolean)
    .join(" ");
}

function filesOf(models, tests, exposure) {
  const read = (name) => (SOURCES.includes(name) ? `{{ source('raw', '${name}') }}` : `{{ ref('${name}') }}`);
  const selectFrom = (parents, operator) => parents.map((name) => `select id from ${read(name)}`).join(` ${operator} `);
  const files = { "models/sources.yml": sourcesFile(SOURCES.map((name) => ({ name }))) };
  const byFolder = {};
  const properties = models.map(({ name, folder, tags, materialized, enabled, parents, configuredIn }) => {
    const config = { tags, materialized, enabled };
    const header = configuredIn === "sql" ? `${configCall(config)}\n` : "";
    files[`models/${folder}/${name}.sql`] = header + selectFrom(parents, "union");
    if (configuredIn === "project") folderIn(byFolder, folder)[name] = config;
    const generic = tests.filter((test) => test.kind !== "singular" && test.parents[0] === name).map(genericTest);
    return { name, ...(configuredIn === "properties" && { config }), columns: [{ name: "id", data_tests: generic }] };
  });
  for (const { name, tags, severity, parents } of tests.filter((test) => test.kind === "singular")) {
    files[`tests/${name}.sql`] = `${configCall({ tags, severity })}\n${selectFrom(parents, "except")}`;
  }
  const depends_on = exposure.parents.map((name) => `ref('${name}')`);
  const exposures = [{ name: exposure.name, type: "dashboard", owner: { name: "Finance" }, depends_on }];
  files["models/properties.yml"] = yaml({ models: properties, exposures });
  return { "dbt_project.yml": projectFile({ models: { shop: byFolder } }), ...files };
}

function folderIn(tree, path) {
  return path.split("/").reduce((parent, name) => {
    parent[name] ??= {};
    return parent[name];
  }, tree);
}

function genericTest({ name, kind, parents, tags, severity }) {
  const given = { accepted_values: { values: [1] }, relationships: { to: `ref('${parents[1]}')`, field: "id" } }[kind];
  return { [kind]: { name, arguments: given, config: { tags, severity } } };
}
