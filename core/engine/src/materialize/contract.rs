//! Contracts: the check of a model's columns, and a table created with its constraints.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{Json, JsonExt};
use dabble_base::text::join;
use dabble_jinja::{Value, py};

use crate::context::function::{Function, blank};
use crate::context::{ColumnObject, Scope};
use crate::manifest::config::Key;
use crate::manifest::{Column, Node, read_reference};
use crate::relation::Relation;
use crate::sql::quote;
use crate::warehouse::QueryColumn;

pub static MACROS: &[Function] = &[
    Function("default__get_assert_columns_equivalent(sql)", |scope, args| {
        check(scope, &args.text("sql")?).and_then(|()| blank())
    }),
    Function("default__get_table_columns_and_constraints()", |scope, _| {
        scope.node.as_ref().map_or_else(blank, |node| definition(scope, node).map(Value::from))
    }),
];

fn column_name(column: &Column) -> String {
    if column.quote == Some(true) { quote(&column.name) } else { column.name.clone() }
}

fn data_type(scope: &Scope, node: &Node, column: &Column) -> Result<String> {
    let missing = || {
        Diagnostic::error(
            Code::BadContract,
            format!("The contract of {} needs a data_type for the column {}", node.name, column.name),
        )
        .at(&column.at)
    };
    let declared = column.data_type.as_deref().ok_or_else(missing)?;
    Ok(if node.config.aliases_types() {
        ColumnObject::translate_type(declared, scope.dialect())
    } else {
        declared.into()
    })
}

pub fn enforce(scope: &Arc<Scope>, sql: &str) -> Result<()> {
    if scope.node.as_ref().is_some_and(|node| node.config.enforces_contract()) {
        scope.call("get_assert_columns_equivalent", &[sql.into()])?;
    }
    Ok(())
}

/// Under an enforced contract, the query must give the declared columns with the declared types, in any order.
fn check(scope: &Arc<Scope>, sql: &str) -> Result<()> {
    scope.refuse_overrides(&["assert_columns_equivalent", "format_columns", "format_column"])?;
    let Some(node) = scope.node.as_ref().filter(|node| node.config.enforces_contract() && scope.executes()) else {
        return Ok(());
    };
    let describe = |arguments: &[Value]| {
        scope.call("get_column_schema_from_query", arguments).map(|columns| ColumnObject::read_list(&columns))
    };
    let actual = describe(&[sql.into(), py::from_json(&node.config[Key::SqlHeader])])?;
    for column in node.columns.iter() {
        data_type(scope, node, column)?;
    }
    let mut declared = Vec::new();
    if !node.columns.is_empty() {
        let columns = scope.lookup("model").unwrap_or_default().get_attr("columns").unwrap_or_default();
        declared = describe(&[scope.call("get_empty_schema_sql", &[columns])?])?;
    }
    let is_unsized = |column: &&Column| {
        column
            .data_type
            .as_ref()
            .is_some_and(|name| ["numeric", "decimal", "number"].contains(&name.trim().to_lowercase().as_str()))
    };
    if let Some(column) = node.columns.iter().find(is_unsized) {
        scope.warn(Diagnostic::warning(
            Code::JinjaLogWarning,
            format!("The numeric column {} has no precision and scale, so its values may be rounded", column.name),
        ))?;
    }
    let breach = |QueryColumn { name, data_type: dtype }: &QueryColumn| match declared
        .iter()
        .find(|own| own.name == *name)
    {
        None => Some(format!("{name} ({dtype}) is missing in the contract")),
        Some(own) if own.data_type == *dtype => None,
        Some(own) => Some(format!("{name} is {dtype}, but the contract says {}: a data type mismatch", own.data_type)),
    };
    let mut breaches: Vec<_> = actual.iter().filter_map(breach).collect();
    let absent = declared.iter().filter(|column| actual.iter().all(|other| other.name != column.name));
    breaches
        .extend(absent.map(|column| format!("{} ({}) is missing in the definition", column.name, column.data_type)));
    if breaches.is_empty() {
        return Ok(());
    }
    let message =
        format!("The model {} has an enforced contract that failed:\n  - {}", node.name, breaches.join("\n  - "));
    Err(Diagnostic::error(Code::ContractBreach, message)
        .hint("Make the query's columns and the YAML's agree in name and data_type."))
}

pub fn create_table(scope: &Arc<Scope>, node: &Node, relation: &Relation, options: &str, sql: &str) -> Result<String> {
    let names = join(node.columns.iter().map(column_name), ", ");
    scope.refuse_overrides(&["get_column_names", "get_select_subquery"])?;
    let definition = scope.call_text("get_table_columns_and_constraints", &[])?;
    Ok(format!(
        "create table {relation} {definition}{options};\ninsert into {relation} ({names}) (\n  select {names} from \
         (\n    {sql}\n  ) as model_subq\n);\n"
    ))
}

fn definition(scope: &Scope, node: &Node) -> Result<String> {
    scope.refuse_overrides(&["table_columns_and_constraints"])?;
    let mut lines = Vec::new();
    for column in &node.columns {
        let constraints =
            column.constraints.iter().map(|constraint| clause(scope, constraint, None)).collect::<Result<Vec<_>>>()?;
        lines.push(join(
            [column_name(column), data_type(scope, node, column)?.into()]
                .into_iter()
                .chain(constraints.into_iter().flatten()),
            " ",
        ));
    }
    for constraint in node.model_constraints() {
        let name = constraint["name"].text_if_set().map_or(String::new(), |name| format!("constraint {name} "));
        lines.extend(
            clause(scope, constraint, Some(&constraint["columns"].texts().join(", ")))?.map(|clause| name + &clause),
        );
    }
    Ok(format!("(\n  {}\n)", lines.join(",\n  ")))
}

/// `columns` is given for a constraint of the whole model.
fn clause(scope: &Scope, constraint: &Json, columns: Option<&str>) -> Result<Option<String>> {
    let expression = constraint["expression"].text_if_set();
    let list = columns.map_or(String::new(), |columns| format!(" ({columns})"));
    let keyword = |keyword: &str| Some(format!("{keyword} {}{list}", expression.as_deref().unwrap_or_default()));
    Ok(match constraint["type"].as_str().unwrap_or_default() {
        "check" => expression.map(|condition| format!("check ({condition})")),
        "not_null" if columns.is_none() => keyword("not null"),
        "unique" => keyword("unique"),
        "primary_key" => keyword("primary key"),
        "foreign_key" => {
            let opening = columns.map_or(String::new(), |_| format!("foreign key{list} "));
            foreign_table(scope, constraint)?.or(expression).map(|target| format!("{opening}references {target}"))
        }
        "custom" => expression,
        _ => None,
    })
}

/// DuckDB does not accept a database name in a REFERENCES clause.
fn foreign_table(scope: &Scope, constraint: &Json) -> Result<Option<String>> {
    let (Some(to), Some(execution), true) =
        (constraint["to"].as_str(), scope.execution(), constraint["to_columns"].truthy())
    else {
        return Ok(None);
    };
    let table = execution
        .manifest
        .find(&scope.package, &read_reference(to)?)?
        .map(|id| execution.manifest.relation(&execution.manifest.nodes[id]));
    Ok(table.map(|table| {
        format!("{} ({})", Relation { database: None, ..table }.render(), constraint["to_columns"].texts().join(", "))
    }))
}
