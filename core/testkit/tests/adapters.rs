//! Jinja renders as under dbt's adapters for Snowflake, BigQuery, Postgres and Databricks.

use std::collections::BTreeMap;
use std::fs;

use dabble_engine::results::Status;
use dabble_sql::Dialect;
use dabble_testkit::{TestProject, checkout};

/// By command, and then by node.
type Recording = BTreeMap<String, BTreeMap<String, String>>;

fn folded(sql: &str) -> String {
    sql.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn project_as(dialect: Dialect, files: &[(&str, &str)]) -> TestProject {
    let mut project = TestProject::new(files);
    project.workspace.set_warehouse(Some(dialect));
    project
}

/// tests/adapters/record makes the recordings.
#[test]
fn compiled_sql_is_the_real_adapters() {
    let folder = checkout().join("tests/adapters");
    let mut project = TestProject::new(&[]);
    for path in glob::glob(&format!("{}/project/**/*.*", folder.display())).unwrap().flatten() {
        let name = path.strip_prefix(folder.join("project")).unwrap().to_string_lossy().into_owned();
        project.write(&name, &fs::read_to_string(path).unwrap());
    }
    let mut differences = Vec::new();
    for adapter in Dialect::TRANSLATED.map(Dialect::name) {
        let recording = fs::read_to_string(folder.join(format!("{adapter}.json"))).unwrap();
        for (command, nodes) in serde_json::from_str::<Recording>(&recording).unwrap() {
            let results = project.run(&format!("{command} --target {adapter}")).report.results;
            for (id, real) in nodes {
                let own = results.iter().find(|result| *result.unique_id == id).and_then(|it| it.compiled.as_deref());
                let own = folded(own.unwrap_or_default());
                if own != real {
                    differences.push(format!("{adapter}, {command}, {id}\n  Dabble: {own}\n  dbt:    {real}"));
                }
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn duckdb_can_be_chosen_over_the_profiles_type() {
    let profile = "shop:\n  target: dev\n  outputs:\n    dev: {type: snowflake, database: db, schema: s}";
    let model = "select concat('a', null) as c, '{{ target.type }} {{ this }}' as t";
    let mut project = TestProject::new(&[("profiles.yml", profile), ("models/m.sql", model)]);
    assert_eq!(project.workspace.warehouse(), Dialect::Snowflake);
    project.workspace.set_warehouse(Some(Dialect::DuckDb));
    project.run("run");
    assert_eq!(project.rows("from s.m"), [["a", r#"duckdb "db"."s"."m""#]]);
}

#[test]
fn a_field_of_the_profile_that_cannot_be_rendered_counts_as_not_set() {
    let profile = "shop:\n  target: dev\n  outputs:\n    dev:\n      type: snowflake\n      \
                   role: \"{{ env_var('ROLE') }}\"\n      warehouse: \"{{ env_var('SIZE', 'small') }}\"";
    let mut project = TestProject::new(&[("profiles.yml", profile)]);
    let results = project.run("compile --inline '{{ target.role }} {{ target.warehouse }}'").report.results;
    assert_eq!(results[0].compiled.as_deref(), Some("None small"));
}

#[test]
fn columns_and_results_are_as_each_warehouse_gives_them() {
    let show = "{% macro show() %}\
        {% for c in adapter.get_columns_in_relation(api.Relation.create(target.database, 'main', 't')) %}\
        {{ print(c.name ~ ' ' ~ c.data_type) }}{% endfor %}\
        {% set found = run_query('select id from t') %}{{ print([found.column_names[0], found[0][0]]) }}{% endmacro %}";
    let expected = [
        ["ID NUMBER(38,0)", "NAME character varying(16777216)", "AT TIMESTAMP_NTZ", "['ID', 1]"],
        ["id NUMERIC", "name STRING", "at DATETIME", "['id', Decimal('1')]"],
        ["id numeric(38,0)", "name text", "at timestamp without time zone", "['id', Decimal('1')]"],
        ["id decimal(38,0)", "name string", "at timestamp", "['id', Decimal('1')]"],
    ];
    for (dialect, expected) in Dialect::TRANSLATED.into_iter().zip(expected) {
        let mut project = project_as(dialect, &[("macros/show.sql", show)]);
        let [id, name, at] = ["id", "name", "at"].map(|name| dialect.fold(name));
        let table = format!(
            "create table main.t ({id} decimal(38), {name} text, \"{at}\" timestamp); insert into main.t ({id}) values (1)"
        );
        project.query_duckdb(&table).unwrap();
        assert_eq!(project.run("run-operation show").transcript.printed, expected);
    }
}

#[test]
fn a_seed_takes_what_bigquerys_load_job_takes() {
    let types = "seeds: [{name: s, config: {column_types: {size: float, seen: timestamp}}}]";
    let files = [("seeds/s.csv", "size,seen\n1.5,2024-01-02 03:04\n"), ("seeds/s.yml", types)];
    let mut project = project_as(Dialect::BigQuery, &files);
    project.run("seed");
    assert_eq!(project.rows("select * from main.s"), [["1.5", "2024-01-02 03:04:00+00"]]);
}

#[test]
fn a_views_column_is_described_whatever_case_it_is_stored_in() {
    let model = "{{ config(persist_docs={'columns': true}) }} select 1 as id";
    let described = "models: [{name: m, columns: [{name: id, description: The key}]}]";
    let mut project = project_as(Dialect::Snowflake, &[("models/m.sql", model), ("models/m.yml", described)]);
    project.run("run");
    assert_eq!(project.rows("select comment from information_schema.columns where table_name = 'M'"), [["The key"]]);
}

#[test]
fn freshness_and_show_read_a_source_in_another_database() {
    let source = "sources:\n- {name: raw, database: landing, tables: [{name: t}], config: {loaded_at_field: seen, \
                  freshness: {warn_after: {count: 1, period: hour}}}}";
    for dialect in Dialect::TRANSLATED {
        let mut project = project_as(dialect, &[("models/sources.yml", source)]);
        project.rows(
            "create schema landing.raw; create table landing.raw.t as \
             select timestamp '2024-07-10 09:00:00' as seen union all select timestamp '2024-07-10 08:00:00'",
        );
        let results = project.run("source freshness").report.results;
        assert_eq!(results[0].status, Status::Warn);
        assert_eq!(results[0].freshness.as_ref().unwrap().loaded_at.to_string(), "2024-07-10 09:00:00");
        let shown = project.run(r#"show --limit 1 --inline "select * from {{ source('raw', 't') }}""#).report.preview;
        assert_eq!(shown.unwrap().rows.len(), 1);
    }
}

#[test]
fn a_bare_name_is_in_the_connections_default_schema() {
    let expected = [(Dialect::Snowflake, "dev"), (Dialect::Postgres, "public"), (Dialect::Databricks, "dev")];
    for (dialect, schema) in expected {
        let model = "{{ config(post_hook='create table made as select 1 as id') }} select 1 as id";
        let profile = "shop: {target: dev, outputs: {dev: {type: duckdb, schema: dev}}}";
        let mut project = project_as(dialect, &[("models/m.sql", model), ("profiles.yml", profile)]);
        project.run("run");
        assert_eq!(project.rows(&format!("select count(*) from made, {schema}.made as same")), [["1"]]);
    }
}

#[test]
fn an_override_can_call_the_adapters_own_version() {
    let own = "{% macro snowflake__get_columns_in_relation(relation) %}\
               {{ return(dbt.snowflake__get_columns_in_relation(relation)[1:]) }}{% endmacro %}";
    let mut project = project_as(Dialect::Snowflake, &[("macros/own.sql", own), ("seeds/s.csv", "a,b\n1,2\n")]);
    project.run("seed");
    let shown =
        project.run(r#"compile --inline "{{ adapter.get_columns_in_relation(ref('s')) | join(attribute='name') }}""#);
    assert_eq!(shown.report.results[0].compiled.as_deref(), Some("B"));
}
