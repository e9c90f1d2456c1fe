//! Giving a source its table, from a file.

use dabble_base::diagnostic::{Code, DatabaseError, Diagnostic, Result};
use dabble_base::files::{File, split_extension};
use dabble_engine::adapter::attach_sql;
use dabble_engine::manifest::{Manifest, Node, NodeId, ResourceType};
use dabble_engine::relation::Relation;
use dabble_engine::session::Moment;
use dabble_engine::sql::literal;
use dabble_engine::workspace::Workspace;

use super::tidy::{self, Choices, Tidied};

/// The form in which `tidy` writes. Only the types are left to sniff, from every row.
const CSV_OPTIONS: &str =
    ", header = true, delim = ',', quote = '\"', escape = '\"', dateformat = '%Y-%m-%d', sample_size = -1";

/// Two steps of a scenario: write the file, then run the SQL.
pub struct Load {
    pub path: String,
    /// Absent for a file that is written as it came.
    pub tidied: Option<Tidied>,
    pub sql: String,
    /// The DuckDB extension that reads the file.
    pub needs: Option<&'static str>,
}

pub fn plan_load(
    workspace: &mut Workspace,
    source: &str,
    file: &File,
    choices: &Choices,
    moment: Moment,
) -> Result<Load> {
    let manifest = workspace.edited_manifest(moment)?;
    let node = manifest.nodes.iter().find(|node| *node.unique_id == *source && node.source().is_some());
    let node = node.ok_or_else(|| Diagnostic::error(Code::MissingSource, format!("There is no {source}")))?;
    let (extension, reader, options) = match split_extension(&file.path).1.to_lowercase().as_str() {
        "csv" | "tsv" | "txt" => ("csv", "read_csv", CSV_OPTIONS),
        "json" | "jsonl" | "ndjson" => file.text().map(|_| ("json", "read_json", ", sample_size = -1"))?,
        "parquet" => ("parquet", "read_parquet", ""),
        _ => {
            let message = format!("A source takes a CSV, JSON or Parquet file, and {} is none of them", file.path);
            return Err(Diagnostic::error(Code::BadDataFile, message).hint("From a spreadsheet, save as CSV UTF-8."));
        }
    };
    let tidied = (extension == "csv").then(|| tidy::tidy(file, &tidy::Rules::raw(choices))).transpose()?;
    let name = node.search_name().replace(|c: char| !c.is_alphanumeric() && !"._-".contains(c), "_");
    let path = format!("source_data/{name}.{extension}");
    let select = format!("from {reader}({}{options})", literal(&path));
    let needs = tidied.is_none().then_some(extension);
    Ok(Load { sql: create_sql(&manifest, node, &select), path, tidied, needs })
}

/// Makes the source's table, and the catalog and schema that it stands in.
pub(super) fn create_sql(manifest: &Manifest, source: &Node, select: &str) -> String {
    let table = Relation::new([source.database.clone(), source.schema.clone(), Some(source.alias.clone())], [true; 3]);
    let elsewhere = source.database.as_deref().filter(|database| *database != &*manifest.project.target.database);
    let attach = elsewhere.map_or(String::new(), |database| attach_sql(database) + ";\n");
    let (schema, table) = (table.without_identifier().render(), table.render());
    format!("{attach}create schema if not exists {schema};\ncreate or replace table {table} as\n{select};")
}

/// Tells a node that failed for want of a source's table how to get one.
pub(super) fn missing_table(error: Diagnostic, manifest: &Manifest, id: NodeId) -> Diagnostic {
    let (table, schema, catalog) = match error.database_error.as_ref().filter(|_| error.hint.is_none()) {
        Some(DatabaseError::MissingTable { name, missing_schema, .. }) => (Some(name), missing_schema.as_ref(), None),
        Some(DatabaseError::MissingSchema(name)) => (None, Some(name), None),
        Some(DatabaseError::MissingCatalog(name)) => (None, None, Some(name)),
        _ => return error,
    };
    let is_named = |name: Option<&str>, missing: Option<&String>| {
        name.zip(missing).is_some_and(|(name, missing)| name.to_lowercase() == missing.to_lowercase())
    };
    let near = || manifest.graph.parents(id).chain([id]).map(|id| &manifest.nodes[id]);
    let missing = near().find(|node| {
        node.kind == ResourceType::Source
            && (is_named(Some(&node.alias), table)
                || is_named(node.schema.as_deref(), schema)
                || is_named(node.database.as_deref(), catalog))
    });
    match missing {
        Some(source) => error.hint(format!(
            "The source {} has no table yet. Create it with SQL or, in the Checkup tab, drop a CSV on it or give it \
             stand-in rows.",
            source.search_name()
        )),
        None if catalog.is_some() && !near().any(|node| is_named(node.database.as_deref(), catalog)) => error.hint(
            "The SQL names a database that is not here. Declare its table as a source and read it with source(), \
                 and the Checkup tab can give it data.",
        ),
        None => error,
    }
}
