//! What a project needs, to run on real dbt as it does in Dabble.

use dabble_base::json::{self, Json};
use dabble_base::yaml::{self, Yaml};
use dabble_engine::command::{self, Invocation, Line};
use dabble_engine::manifest::Manifest;
use dabble_engine::manifest::config::Key;
use dabble_engine::project::{DEFAULT_DATABASE, Role, database_of, is_read, load_root};
use dabble_engine::session::Moment;
use dabble_engine::sql::{Dialect, tokens};
use dabble_engine::workspace::Workspace;
use serde_json::json;

use super::profile::named;

/// A database that is there in Dabble though no profile attaches it.
pub struct Attachment {
    pub database: String,
    /// With none, it is for every target.
    pub target: Option<String>,
}

pub struct Additions {
    pub attachments: Vec<Attachment>,
    /// Each with its path.
    pub files: Vec<(String, &'static str)>,
}

const PARTITION_MACRO: &str = "duckdb__get_partitioned_by";
const NO_PARTITIONS: &str =
    "{# dbt-duckdb refuses BigQuery's form of partition_by. With this it is ignored, as in Dabble. #}
{% macro duckdb__get_partitioned_by(relation, temporary) %}{{ return(none) }}{% endmacro %}
";

/// For the nodes under each target, and for the databases that the SQL steps attach in memory.
pub fn additions_for_real_dbt(workspace: &Workspace, steps: &[String], moment: Moment) -> Additions {
    let by_steps = steps.iter().flat_map(|sql| attached_in_memory(sql));
    let mut attachments: Vec<_> = by_steps.map(|database| Attachment { database, target: None }).collect();
    let mut fork = workspace.fork();
    let mut files = Vec::new();
    let targets = fork.edited_manifest(moment).map(|manifest| manifest.project.target.choices.clone());
    for target in targets.unwrap_or_default() {
        fork.set_target(Some(target.clone()));
        // A target that does not parse builds nothing.
        let Ok(manifest) = fork.edited_manifest(moment) else { continue };
        for database in manifest.other_databases() {
            attachments.push(Attachment { database, target: Some(target.clone()) });
        }
        files.extend(partition_macro_path(&manifest).map(|path| (path, NO_PARTITIONS)));
    }
    Additions { attachments, files }
}

/// `None` if the project has no use for the macro, or has it already.
fn partition_macro_path(manifest: &Manifest) -> Option<String> {
    let project = &manifest.project;
    // With a DuckDB profile, Dabble refuses it too.
    let is_ignored = !project.target.has_profile || project.target.written_for.is_some();
    let is_needed = is_ignored
        && manifest.nodes.iter().any(|node| node.config[Key::PartitionBy].is_object())
        && !project.macros.iter().any(|definition| *definition.name == *PARTITION_MACRO);
    let (_, folder) = project.root().paths.iter().find(|(role, _)| is_needed && *role == Role::Macros)?;
    Some(format!("{folder}dabble_partition_by.sql"))
}

fn attached_in_memory(sql: &str) -> Vec<String> {
    let words: Vec<_> = tokens(sql).map(|token| token.text).collect();
    let attaches = words.windows(3).filter(|words| words[0] == "':memory:'" && words[1].eq_ignore_ascii_case("as"));
    attaches.map(|words| words[2].trim_matches('"').into()).collect()
}

/// The warehouse that a command runs as, which its `--target` may decide.
pub fn warehouse_of_command(workspace: &Workspace, line: &str, moment: Moment) -> Dialect {
    let by_command = || {
        let Line::Command(arguments) = command::read(line, workspace.env()).ok()? else { return None };
        let session = workspace.idle_session(Invocation::new(line, &arguments, moment.now).ok()?, moment);
        Some(load_root(&session, &mut Vec::new()).ok()?.0.dialect)
    };
    by_command().unwrap_or_else(|| workspace.warehouse())
}

/// The same targets, databases and schemas as Dabble uses. With no `warehouse`, each target keeps its own.
pub fn profile_for_real_dbt(
    project: &str,
    profiles: Option<&str>,
    warehouse: Option<Dialect>,
    attachments: &[Attachment],
) -> String {
    let convert = |target: &str, output: &Yaml| {
        let dialect = warehouse.or_else(|| output.get("type").as_str()?.parse().ok()).unwrap_or_default();
        if let Some(converted) = on_server(output, dialect) {
            return converted;
        }
        let own = attachments.iter().filter(|attachment| attachment.target.as_ref().is_none_or(|name| name == target));
        on_duckdb(output, own.map(|attachment| format!("{}.duckdb", attachment.database)).collect())
    };
    let converted: Json = match profiles.and_then(|text| Yaml::from_argument(text).ok()).filter(Yaml::is_map) {
        Some(profiles) => named(&profiles)
            .map(|(name, profile)| {
                let target = profile.get("target").text().unwrap_or_else(|| "default".into());
                let outputs =
                    named(profile.get("outputs")).map(|(name, output)| (name.clone(), convert(&name, output)));
                (name, json!({"target": target, "outputs": outputs.collect::<Json>()}))
            })
            .collect(),
        None => {
            let name = Yaml::from_argument(project).ok().and_then(|project| project.get("profile").text());
            let profile = json!({"target": "dev", "outputs": {"dev": convert("dev", &Yaml::default())}});
            json!({name.unwrap_or_else(|| "default".into()): profile})
        }
    };
    yaml::write(&converted)
}

/// The user fills in the credentials. `None` for DuckDB.
fn on_server(output: &Yaml, dialect: Dialect) -> Option<Json> {
    let first = |keys: &[&str]| keys.iter().find_map(|key| output.get(key).text());
    let database = first(&["database", "dbname", "catalog", "project"]).unwrap_or_else(|| DEFAULT_DATABASE.into());
    let schema = first(&["schema", "dataset"]).unwrap_or_else(|| "main".into());
    let (mut converted, credentials): (_, &[&str]) = match dialect {
        Dialect::DuckDb => return None,
        Dialect::Snowflake => (json!({"database": database}), &["account", "user", "password", "warehouse"]),
        Dialect::BigQuery => (json!({"project": database, "method": "oauth"}), &[]),
        Dialect::Postgres => (json!({"dbname": database, "port": 5432}), &["host", "user", "password"]),
        Dialect::Databricks => (json!({"catalog": database}), &["host", "http_path", "token"]),
    };
    json::extend(&mut converted, json!({"schema": schema, "type": dialect.name(), "threads": 1}));
    for key in credentials {
        let variable = format!("{}_{key}", dialect.name()).to_uppercase();
        converted[key] = format!("{{{{ env_var('{variable}') }}}}").into();
    }
    Some(converted)
}

/// Each database is a DuckDB file beside the project.
fn on_duckdb(output: &Yaml, more_files: Vec<String>) -> Json {
    let first = |keys: &[&str]| keys.iter().find_map(|key| output.get(key).text());
    let file_of = |path: String| if path.contains("{{") { path } else { format!("{}.duckdb", database_of(&path)) };
    let path = match first(&["database", "dbname", "catalog", "project"]) {
        Some(database) => format!("{database}.duckdb"),
        None if output.get("type").as_str() == Some("duckdb") => file_of(first(&["path"]).unwrap_or_default()),
        None => format!("{DEFAULT_DATABASE}.duckdb"),
    };
    let schema = first(&["schema", "dataset"]).unwrap_or_else(|| "main".into());
    let declared = output.get("attach").items().iter().filter_map(|attachment| {
        let by_alias = attachment.get("alias").text().map(|alias| format!("{alias}.duckdb"));
        by_alias.or_else(|| attachment.get("path").text().map(file_of))
    });
    // DuckDB names a database for its file, in any letter case.
    let mut files = vec![path];
    for file in declared.chain(more_files) {
        if !files.iter().any(|known| known.eq_ignore_ascii_case(&file)) {
            files.push(file);
        }
    }
    let mut converted = json!({"type": "duckdb", "path": files[0], "schema": schema, "threads": 1});
    if files.len() > 1 {
        converted["attach"] = files[1..].iter().map(|path| json!({"path": path})).collect();
    }
    if output.get("settings").is_map() {
        let settings = named(output.get("settings")).filter(|(name, _)| is_read(name));
        converted["settings"] = settings.map(|(name, value)| (name, value.to_json())).collect();
    }
    converted
}
