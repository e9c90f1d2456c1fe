// Which files leave. Whatever has PRIVATE in it must not.
import { readFileSync } from "node:fs";
import { decodeLink, parseScenario, readZip, withoutSecrets } from "dabble";
import { describe, expect, test } from "vitest";
import { dabble, folderOf, scenarioOf, zip } from "../helpers.ts";
import { pathsOf, send, sendAndReplay, table } from "./helpers.ts";

const RUN = { dbt: "run" };
const project = (more) => ({ "dbt_project.yml": `name: shop\nprofile: shop\n${more}` });
const profile = (name, fields) => `${name}:\n  target: dev\n  outputs:\n    dev: {type: duckdb, ${fields}}\n`;

test("a file that nothing reads stays, whatever it is called", async () => {
  const paths = [
    ...["set_env.sh", ".vscode/settings.json", ".aws/credentials", "keys/id_rsa", "docker-compose.yml", "README.md"],
    ...["notes.sql", "data/export.csv", "models/.hidden.sql", "models/id_rsa", "seeds/old.json", "ci/profiles.yml"],
  ];
  const files = Object.fromEntries(paths.map((path) => [path, "PRIVATE"]));
  const model =
    "-- from 'data/export.csv'\n/* from 'seeds/old.json' */ select 'data/export.csv' as a, 'docker-compose.yml' as b {# 'data/*.csv' #}";
  const view = { file: "keys/id_rsa", panel: "dag" };
  const { received, removed, everything } = await sendAndReplay(
    scenarioOf({ ...files, "models/a.sql": table(model) }, [RUN], { view }),
  );
  expect(everything).not.toContain("PRIVATE");
  expect(pathsOf(received)).toEqual(["dbt_project.yml", "models/a.sql"]);
  expect(received.view).toEqual({ panel: "dag" });
  expect(removed).toEqual(paths.map((path) => `${path}: the whole file`).sort());
});

describe("a data file goes if SQL reads it", () => {
  const source = (location) => ({
    "models/s.yml": `sources: [{name: s, meta: {external_location: "${location}"}, tables: [{name: sales_2024}]}]`,
    "models/a.sql": table("from {{ source('s', 'sales_2024') }}"),
  });
  const model = (sql) => ({ "models/a.sql": table(sql) });
  test.for([
    ["by its path", model("from './data/sales_2024.csv'")],
    ["by a pattern", model("from read_csv('data/sales_*.csv')")],
    ["through Jinja", model("{% for year in [2024] %} from 'data/sales_{{ year }}.csv' {% endfor %}")],
    ["by a path that is joined", model("{% set path = 'data/' ~ 'sales_2024' ~ '.csv' %} from '{{ path }}'")],
    [
      "through a var",
      { ...project("vars: {file: data/sales_2024.csv}"), ...model("from read_csv('{{ var('file') }}')") },
    ],
    ["as a source", source("data/{name}.csv")],
    ["as a source, with a function", source("read_csv('data/{identifier}.csv')")],
    ["in a step", {}, [{ sql: "create table t as from 'data/sales_2024.csv'" }]],
    ["in a command", {}, [{ dbt: `show --inline "from 'data/sales_2024.csv'"` }]],
  ])("%s", async ([, files, steps = [RUN]]) => {
    const data = { ".gitignore": "data/\n", "data/sales_2024.csv": "a\n1\n", "data/staff.csv": "a\nPRIVATE\n" };
    const { everything } = await sendAndReplay(scenarioOf({ ...data, ...files }, steps));
    expect(everything).not.toContain("PRIVATE");
  });

  test("from outside the project, under source_data", async () => {
    const files = { "source_data/data/a.csv": "a", "data/a.csv": "a", "models/a.sql": "from '../data/a.csv'" };
    const { received } = await send(scenarioOf(files));
    expect(pathsOf(received)).toEqual(["dbt_project.yml", "models/a.sql", "source_data/data/a.csv"]);
  });

  test("but not because a variable names it", async () => {
    const files = { ...project("vars: {file: keys/a.json}"), "keys/a.json": '"PRIVATE"' };
    const { everything } = await send(scenarioOf({ ...files, "models/a.sql": "select '{{ var('file') }}'" }, [RUN]));
    expect(everything).not.toContain("PRIVATE");
  });
});

describe("what .gitignore excludes", () => {
  const files = {
    ".gitignore": "*.csv\n!seeds/\n!seeds/public.csv\nprofiles.yml\ndbt_packages/\nmacros/local_*\n",
    "models/.gitignore": "/scratch/\n!scratch/mine.sql\n",
    "profiles.yml": profile("shop", "schema: ada"),
    "packages.yml": "packages: [{package: a/tools, version: 1.0.0}]",
    "dbt_packages/tools/dbt_project.yml": "name: tools",
    "dbt_packages/tools/macros/one.sql": "{% macro one() %}1{% endmacro %}",
    "dbt_packages/tools/integration_tests/profiles.yml": "PRIVATE",
    "macros/local_used.sql": "{% macro two() %}2{% endmacro %}",
    "macros/local_grants.sql": "{% macro grant_me() %}{{ print('mine') }}{% endmacro %}",
    "seeds/public.csv": "a\n1\n",
    "seeds/used.csv": "a\n1\n",
    "seeds/salaries.csv": "a\n1\n",
    "seeds/seeds.yml": "seeds: [{name: salaries, columns: [{name: a, data_tests: [unique]}]}]",
    "models/a.sql": table("select {{ tools.one() }}, {{ two() }} from {{ ref('used') }}"),
    "models/scratch/mine.sql": table("select 1"),
  };
  const OPTIONAL = ["macros/local_grants.sql", "models/scratch/mine.sql", "seeds/salaries.csv"];
  test.for([
    [[], []],
    [["build -s +a"], []],
    [["parse", "seed -s used", "show -s a"], []],
    [["seed"], ["seeds/salaries.csv"]],
    [["run -s mine"], ["models/scratch/mine.sql"]],
    [["run-operation grant_me"], ["macros/local_grants.sql"]],
  ])("goes only as far as %j needs it", async ([commands, needed]) => {
    const { received, leftOut } = await sendAndReplay(
      scenarioOf(
        files,
        commands.map((dbt) => ({ dbt })),
      ),
    );
    expect(OPTIONAL.filter((path) => path in received.files)).toEqual(needed);
    expect(pathsOf(received)).toEqual(expect.arrayContaining(["seeds/public.csv", "seeds/used.csv", "profiles.yml"]));
    expect(leftOut.filter(({ reason }) => reason === "gitIgnored")).toHaveLength(OPTIONAL.length - needed.length);
    expect(JSON.stringify(received)).not.toContain("PRIVATE");
  });
});

test("the .gitignore files above a project count too, in a zip and in a repository", async () => {
  const repository = {
    ".git/HEAD": "",
    ".gitignore": "*.csv\n/dbt/shop/models/mine.sql\n# PRIVATE",
    "dbt/.gitignore": "!public.csv",
    "dbt/shop/dbt_project.yml": "name: shop",
    "dbt/shop/models/mine.sql": "select 'PRIVATE'",
    "dbt/shop/seeds/staff.csv": "PRIVATE",
    "dbt/shop/seeds/public.csv": "a",
  };
  const [{ scenario }] = await readZip(zip(repository));
  expect(pathsOf(scenario)).toHaveLength(4);
  const { stdout } = await dabble("link", `${folderOf(repository)}/dbt/shop`);
  for (const received of [(await send(scenario)).received, decodeLink(stdout)]) {
    expect(pathsOf(received)).toEqual(["dbt_project.yml", "seeds/public.csv"]);
    expect(received.meta).toBeUndefined();
  }
});

describe("what was removed before any step read it", () => {
  test("stays, and the steps keep their numbers", async () => {
    const steps = [
      { sql: "create table raw as select 1 as a" },
      { write: { "models/a.sql": table("from raw"), "models/oops.sql": null, ...project("") } },
      { write: { "models/PRIVATE.sql": "select 1" }, note: "A slip" },
      { env: { REGION: "eu" } },
      { write: { "models/PRIVATE.sql": null } },
      RUN,
      { write: { "models/b.sql": "select 'PRIVATE'" } },
      { write: { "models/b.sql": "select 2" } },
    ];
    const files = {
      ...project("# PRIVATE"),
      "models/a.sql": "select 'PRIVATE'",
      "models/oops.sql": "select 'PRIVATE'",
      "models/b.sql": table("select '{{ env_var('REGION') }}'"),
    };
    const { received, sent, removed } = await sendAndReplay(scenarioOf(files, steps, { env: { REGION: "PRIVATE" } }));
    expect(sent).not.toContain("PRIVATE");
    expect(sent).not.toContain("oops");
    expect(received.steps[2]).toEqual({ write: {}, note: "A slip" });
    expect(received.files["models/a.sql"]).toBe(table("from raw"));
    expect(removed).toEqual(expect.arrayContaining(["models/a.sql: an earlier version", "An earlier value of REGION"]));
  });

  test("does not include what a step has read", async () => {
    const steps = [RUN, { write: { "models/a.sql": null, "models/b.sql": table("select 2") } }, RUN];
    const scenario = scenarioOf({ "models/a.sql": table("select 1"), "models/b.sql": table("select 1") }, steps);
    expect((await sendAndReplay(scenario)).received).toEqual(scenario);
  });

  test("includes models that only `dbt deps` or a mistyped command came across", async () => {
    const steps = [{ dbt: "deps" }, { dbt: "rnu", fails: true }, { write: { "models/a.sql": "select 1" } }, RUN];
    const { sent } = await sendAndReplay(scenarioOf({ "models/a.sql": "select 'PRIVATE'" }, steps));
    expect(sent).not.toContain("PRIVATE");
  });

  test("does not include the profile that told a SQL step its database", async () => {
    const steps = [
      { sql: "create table t as select current_database() as name" },
      { write: { "profiles.yml": profile("shop", "path: second.duckdb") } },
    ];
    await sendAndReplay(scenarioOf({ "profiles.yml": profile("shop", "path: first.duckdb") }, steps));
  });
});

describe("dbt's folders", () => {
  const files = { "sql/a.sql": table("select 1"), "models/old.sql": "select 'PRIVATE'" };

  test.for([
    ["as dbt_project.yml names them", "model-paths: [sql]"],
    ["from Jinja", "model-paths: [\"{{ env_var('FOLDER') }}\"]"],
  ])("are found %s", async ([, paths]) => {
    const { sent } = await sendAndReplay(
      scenarioOf({ ...files, ...project(paths) }, [RUN], { env: { FOLDER: "sql" } }),
    );
    expect(sent).not.toContain("PRIVATE");
  });

  test.for([
    ["is not YAML", project("model-paths:\n  - sql\nvars:\n  db_password: PRIVATE one\n models: [")],
    ["has no name", { "dbt_project.yml": "model-paths: [sql]" }],
    [
      "has a profile that does not parse",
      { ...project("model-paths: [sql]"), "profiles.yml": "a: [password: PRIVATE" },
    ],
  ])("are found, and the run fails alike, if the project %s", async ([, broken]) => {
    const { sent, received } = await sendAndReplay(scenarioOf({ ...files, ...broken }, [{ ...RUN, fails: true }]));
    expect(sent).not.toContain("PRIVATE");
    expect(pathsOf(received)).toContain("sql/a.sql");
  });

  test("may change between steps", async () => {
    const steps = [RUN, { write: project("model-paths: [sql]") }, RUN];
    await sendAndReplay(scenarioOf({ "sql/a.sql": table("select 1"), "models/b.sql": table("select 2") }, steps));
  });

  test("leave out what .dbtignore hides", async () => {
    const { sent } = await sendAndReplay(scenarioOf({ ".dbtignore": "old.sql", ...files }, [RUN]));
    expect(sent).not.toContain("PRIVATE");
  });

  test("are those of each project and local package that a command uses", async () => {
    const others = {
      "tests_project/dbt_project.yml": "name: checks\nprofile: checks",
      "tests_project/packages.yml": "packages: [{local: ../tools}]",
      "tests_project/models/a.sql": table("select {{ tools.one() }}"),
      "ci/profiles.yml": profile("checks", "schema: ci, password: PRIVATE") + profile("client", "schema: PRIVATE"),
      "tools/dbt_project.yml": "name: tools\nmacro-paths: [jinja]",
      "tools/jinja/one.sql": "{% macro one() %}1{% endmacro %}",
      "tools/deploy.sh": "PRIVATE",
      "unused/dbt_project.yml": "name: PRIVATE",
      "unused/models/a.sql": "select 'PRIVATE'",
    };
    const steps = ["deps", "run"].map((name) => ({ dbt: `${name} --project-dir tests_project --profiles-dir ci` }));
    const { received } = await sendAndReplay(scenarioOf(others, steps));
    expect(JSON.stringify(received)).not.toContain("PRIVATE");
  });
});

test("a read step brings its file along, unless that is hidden, ignored or holds a secret", async () => {
  const files = {
    "notes.md": "Hello",
    ".env": "A=PRIVATE",
    ".gitignore": "mine.txt",
    "mine.txt": "PRIVATE",
    "compose.yml": "db:\n  password: PRIVATE",
  };
  const steps = Object.keys(files).map((read) => ({ read }));
  const { received } = await send(scenarioOf(files, steps));
  expect(pathsOf(received)).toEqual(["dbt_project.yml", "notes.md"]);
});

test("a backup's other histories and erased text stay", async () => {
  const backedUp = parseScenario(readFileSync("tests/frozen/backup.yml", "utf8"));
  expect(backedUp.backup).toBeDefined();
  expect((await withoutSecrets(backedUp)).scenario.backup).toBeUndefined();
});
