// Which values leave. All secrets here are made up.
import { withoutSecrets } from "dabble";
import { describe, expect, test } from "vitest";
import { open, scenarioOf } from "../helpers.ts";
import { resultsOf, send, sendAndReplay, table } from "./helpers.ts";

const RUN = { dbt: "run" };
const KEY = "q7Zp2LmX9vRt4KwB8nYc";
const project = (more) => ({ "dbt_project.yml": `name: shop\nprofile: shop\n${more}` });
const profiles = (fields) => ({
  "profiles.yml": `shop:\n  target: dev\n  outputs:\n    dev: {type: postgres, ${fields}}\n`,
});
const reading = (call) => ({ "models/a.sql": table(`select '{{ ${call} }}' as a`) });

/** A name, a value, and the part of it that must not leave. */
const SECRETS = [
  ["DATABASE_URL", "postgres://ada:horse@host/x", "horse"],
  ["SOURCE", "mysql://ada:12/horse@host/x", "horse"],
  ["REPLICA", "postgres://ada:password@host/x", ":password@"],
  ["TEAMS_WEBHOOK_URL", "https://example.com/hook/horse", "horse"],
  ["WAREHOUSE", "host=db user=ada password=horse", "horse"],
  ["STRIPE_KEY", "abcdefghijkl"],
  ["stripe_api_key", "horse"],
  ["PGPASSWORD", "horse"],
  ["dbPassword", "horse battery"],
  ["DB_PASSWORD_PROD", "918273"],
  ["HASH_SALT", "horse"],
  ["MAILER", KEY],
  ["SF", "Tr0ub4dor&3"],
  ["FEED", `https://example.com/a?sig=${KEY}`, KEY],
  ["ALERTS", ["https://hooks.slack.com", "services", "T0", "B0", KEY].join("/"), KEY],
  ["BILLING", ["sk", "live", "a".repeat(24)].join("_")],
];
const HARMLESS = [
  ["REGION", "eu-west-1"],
  ["START", "2024-07-10T12:00:00Z"],
  ["unique_key", "order_line_id"],
  ["date_key", "20240101"],
  ["region_key", "emea"],
  ["token_column", "access_token_v2"],
  ["password_min_length", "12"],
  ["pass_rate", "0.75"],
  ["mask_passwords", "true"],
  ["GIT_SHA", "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b"],
  ["default_ownerid", "0053p0000071xk2AAB"],
  ["TENANT", "123e4567-e89b-12d3-a456-426614174000"],
  ["API_URL", "https://example.com/v2/orders?page=2"],
  ["FORMAT", "%Y-%m-%d"],
];

/** Each way to give a value a name, with a model that reads it. */
const PLACES = {
  "an environment variable": (name, value) =>
    scenarioOf(reading(`env_var('${name}')`), [RUN], { env: { [name]: value } }),
  "a step's variable": (name, value) => scenarioOf(reading(`env_var('${name}')`), [{ env: { [name]: value } }, RUN]),
  "a var": (name, value) =>
    scenarioOf({ ...project(`vars:\n  ${name}: "${value}"`), ...reading(`var('${name}')`) }, [RUN]),
  "vars.yml": (name, value) =>
    scenarioOf({ "vars.yml": `vars: {shop: {${name}: '${value}'}}`, ...reading(`var('${name}')`) }, [RUN]),
  "--vars": (name, value) => scenarioOf(reading(`var('${name}')`), [{ dbt: `run --vars '{${name}: "${value}"}'` }]),
  "--args": (name, value) =>
    scenarioOf({ "macros/m.sql": `{% macro m(${name}) %}{{ print(${name}) }}{% endmacro %}` }, [
      { dbt: `run-operation m --args='${name}: "${value}"'` },
    ]),
};

describe.for(Object.entries(PLACES))("in %s", ([, place]) => {
  test("a secret stays, and the replay still runs", async () => {
    for (const [name, value, secret = value] of SECRETS) {
      const { everything, received, removed, differsFromStep } = await send(place(name, value));
      expect(everything, name).not.toContain(secret);
      expect(removed.join(), name).toContain(`value of ${name}`);
      expect(differsFromStep, name).toBe(received.steps.length);
      expect((await resultsOf(received)).ok, name).not.toContain(false);
      expect((await withoutSecrets(received)).scenario, name).toEqual(received);
    }
  });

  test("a harmless value goes as it is", async () => {
    for (const [name, value] of HARMLESS) {
      const scenario = place(name, value);
      expect((await withoutSecrets(scenario)).scenario, name).toEqual(scenario);
    }
  });
});

describe("an environment variable", () => {
  test("stays if nothing reads it, though a README, a comment or a profile's connection names it", async () => {
    const files = {
      ...profiles("host: \"{{ env_var('A') }}\", password: \"{{ env_var('B') }}\""),
      "README.md": "Set B, with {{ env_var('B') }}",
      "models/a.sql": "-- env_var('C')\nselect 1 {# {{ env_var('D') }} #}",
      "models/a.yml": "# {{ env_var('E') }}\nmodels: [{name: a, description: Needs env_var('F')}]",
    };
    const env = Object.fromEntries([..."ABCDEFG"].map((name) => [name, "horse"]));
    const { everything, differsFromStep } = await sendAndReplay(scenarioOf(files, [RUN], { env }));
    expect(everything).not.toContain("horse");
    expect(differsFromStep).toBeUndefined();
  });

  test.for([
    ["a profile", profiles("password: \"{{ env_var('SF') }}\"")],
    ["a profile that stays", { "ci/profiles.yml": profiles("password: \"{{ env_var('SF') }}\"")["profiles.yml"] }],
    ["a var", project("vars: {db_password: \"{{ env_var('SF') }}\"}")],
    ["a macro", { "macros/m.sql": "{% macro m() %}attach 'postgres://ada:{{ env_var('SF') }}@db'{% endmacro %}" }],
    ["a hook", { "macros/m.sql": "{% macro m() %}create user a password '{{ env_var(\"SF\") }}'{% endmacro %}" }],
  ])("is a secret if %s uses it as a password, whoever else reads it", async ([, files]) => {
    const { everything } = await send(
      scenarioOf({ ...files, ...reading("env_var('SF')") }, [RUN], { env: { SF: "horse" } }),
    );
    expect(everything).not.toContain("horse");
  });

  test("goes if dbt reads it, by a flag, the profile's names or a name that is worked out", async () => {
    const files = {
      ...profiles("schema: \"{{ env_var('ME') }}\", user: \"{{ env_var('ME') }}\""),
      ...reading("env_var('RATE_' ~ target.name | upper) ~ dbt_metadata_envs.JOB"),
    };
    const env = { ME: "ada", RATE_DEV: "7", DBT_TARGET: "dev", DBT_ENV_CUSTOM_ENV_JOB: "night" };
    const { received } = await sendAndReplay(scenarioOf(files, [RUN], { env: { ...env, OTHER: "horse" } }));
    expect(received.env).toEqual(env);
  });

  test("may be read by a package that is yet to be fetched, so a plain value goes", async () => {
    const files = { "packages.yml": "packages: [{package: a/b, version: 1.0.0}]" };
    const { received } = await send(
      scenarioOf(files, [], { env: { AUDIT_SCHEMA: "audit", X: "hunter22", PASS: "a" } }),
    );
    expect(received.env).toEqual({ AUDIT_SCHEMA: "audit", PASS: "REDACTED" });
  });
});

describe("among vars", () => {
  test("only the secret changes, and the file keeps its comments", async () => {
    const vars = (pin, key, other) =>
      project(
        `vars:  # ours\n  pin_secret: ${pin}\n  api: {key: '${key}', page: 2}\n  old: ${other}\n  start: 2024-01-01\n`,
      );
    const model = { "models/a.sql": table("select {{ var('pin_secret') }}, {{ var('api').page }}") };
    const { received } = await send(scenarioOf({ ...vars(123456, KEY, "hunter22"), ...model }, [RUN]));
    expect(received.files).toEqual({ ...vars(0, "REDACTED", "REDACTED"), ...model });
    expect((await resultsOf(received)).ok).toEqual([true]);
  });

  test("a secret that is a SQL literal keeps its quotes", async () => {
    const model = { "models/a.sql": `select {{ var('api_key') }} as a, '${KEY}' as b` };
    const { received } = await send(scenarioOf({ ...project(`vars: {api_key: "'${KEY}'"}`), ...model }, [RUN]));
    expect(received.files).toEqual({
      ...project(`vars: {api_key: "'REDACTED'"}`),
      "models/a.sql": "select {{ var('api_key') }} as a, 'REDACTED' as b",
    });
  });

  test.for([
    "vars:\n  private_key: |\n    horse\n    horse\n",
    'vars:\n  password: "hor\\u0073e"\n',
    "vars:\n  a: &shared horse\n  password: *shared\n",
    "vars:\n  credentials: {user: ada, word: [horse]}\n",
    "vars:\n  password: horse\n  password: other\n",
    "vars:\n  # password: horse\n  a: 1\n",
  ])("a secret stays however it is written: %j", async (vars) => {
    const { everything, received } = await send(scenarioOf(project(vars), [{ dbt: "parse" }]));
    expect(everything).not.toMatch(/hor(s|\\)/);
    expect((await resultsOf(received)).ok).toEqual([true]);
  });

  test.for([
    "run --vars '{db_password:horse}'",
    "run --vars db_password=horse",
    "run --vars '{db_password: horse",
    "run --vars {db_password: horse}",
    'rnu --vars \'{"db_password": "horse"}\'',
    "run --vars “{db_password: horse}”",
    "DB_PASSWORD=horse dbt run",
    "deps --add-package https://ada:horse@example.com/a.git@main --source git",
  ])("a secret stays out of the command %s", async (dbt) => {
    expect((await send(scenarioOf({}, [{ dbt }]))).everything).not.toContain("horse");
  });
});

describe("code", () => {
  const SQL = "select 'latest' as test, 91234567 as a, 123456 as b, 'postgres' as c, 'hunter223' as ada_2x";

  test.for(["test", "123456", "postgres", "hunter22", "ada_2x"])(
    "is unchanged if a password is %s",
    async (password) => {
      const files = { ...profiles(`password: "${password}"`), ".env": `TOKEN=${password}`, "models/a.sql": table(SQL) };
      const steps = [RUN, { dbt: "test", note: "The latest test" }, { query: SQL }];
      const { received } = await sendAndReplay(scenarioOf(files, steps, { env: { API_TOKEN: password } }));
      expect(received.files["models/a.sql"]).toBe(table(SQL));
      expect(received.steps).toEqual(steps);
    },
  );

  test("about passwords and tokens is unchanged", async () => {
    const files = {
      ...project("seeds: {shop: {users: {+column_types: {password: varchar(255), token: text}}}}"),
      "seeds/users.csv": `password,token\nTr0ub4dor&3,${KEY}\n`,
      "models/a.sql": table(`select password as secret from {{ ref('users') }} where token = '${KEY}'`),
      "models/profiles.yml": "models: # ours\n  - name: a\n    description: 'The password: never shown'",
    };
    const scenario = scenarioOf(files, [{ dbt: "build" }]);
    expect((await sendAndReplay(scenario)).received).toEqual(scenario);
  });

  test("loses a secret that is known from elsewhere, as do notes and titles", async () => {
    const files = { "set_env.sh": `export API_TOKEN="${KEY}"`, "models/a.sql": table(`select 1 -- ${KEY}`) };
    const more = { title: KEY, about: `(${KEY})`, meta: { deep: [KEY] } };
    const { everything } = await sendAndReplay(scenarioOf(files, [{ ...RUN, note: `I used ${KEY}.` }], more));
    expect(everything).not.toContain(KEY);
  });

  test.for(['{% set k = "KEY" %}', "select KEY", "-- KEY {{ 1 }}"])("loses it in %s too", async (code) => {
    const files = { ".env": `API_TOKEN=${KEY}`, "models/a.sql": code.replace("KEY", KEY) };
    expect((await send(scenarioOf(files))).everything).not.toContain(KEY);
  });

  test("in YAML loses a password, and still parses", async () => {
    const sources = (password) => `sources: [{name: s, meta: {password: ${password}, a: 1}, tables: [{name: t}]}]`;
    const { received } = await send(scenarioOf({ "models/s.yml": sources("Hunter-22") }));
    expect(received.files["models/s.yml"]).toBe(sources("REDACTED"));
  });

  test("loses a credential that is written out in it", async () => {
    const steps = [{ sql: "attach 'postgres://ada:horse@db/x'" }, { sql: `create secret (type s3, secret '${KEY}')` }];
    const files = { "macros/m.sql": "{% macro m() %}{{ env_var('DB_PASSWORD', 'Tr0ub4dor&3') }}{% endmacro %}" };
    expect((await send(scenarioOf(files, steps))).everything).not.toMatch(/horse|q7Zp|Tr0ub/);
  });

  test("that is not UTF-8 stays whole if it holds a secret", async () => {
    const bytes = (text) => Uint8Array.from(Buffer.from(text, "latin1"));
    const files = { "seeds/a.csv": bytes(`é\n${KEY}`), "seeds/b.csv": bytes("é\n1") };
    const { received } = await send(scenarioOf(files, [], { env: { TOKEN: KEY } }));
    expect(received.files).toEqual({ ...project(""), "seeds/b.csv": files["seeds/b.csv"] });
  });
});

test("digests go until a step reads a secret, and that step says so", async () => {
  const workspace = await open({}, { env: { HASH_SALT: "horse" } });
  await workspace.sql("select 1");
  await workspace.write(reading("env_var('HASH_SALT')"));
  await workspace.dbt("run");
  await workspace.sql("from a");
  const { received, differsFromStep } = await send({ ...workspace.scenario(), digest: await workspace.digestTables() });
  expect(differsFromStep).toBe(3);
  expect(received.steps.map(({ digest }) => digest !== undefined)).toEqual([true, false, false, false]);
  expect(received.digest).toBeUndefined();
  expect(received.steps[2].note).toContain("may differ");
});
