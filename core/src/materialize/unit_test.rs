//! Unit tests: runs a model's SQL on fixtures in place of its inputs, and compares the rows.

use std::sync::Arc;

use dabble_jinja::{Value, py};
use indexmap::IndexMap;

use crate::compile::{Compiler, inject};
use crate::context::references::{mock_name, place_of};
use crate::context::{ColumnObject, Mocks, Scope, Stage};
use crate::diagnostic::{Diagnostic, Result};
use crate::json::{Json, JsonExt};
use crate::manifest::{Fixture, Node, NodeId, UnitTest, fixture_rows, read_reference};
use crate::relation::cte_name;
use crate::session::Locked;
use crate::sql::{join, literal, quote};
use crate::warehouse::QueryColumn;

/// How many differing rows a failure shows.
const SHOWN_ROWS: usize = 20;

pub struct Outcome {
    pub sql: String,
    /// The rows that differ, if any do.
    pub difference: Option<String>,
}

fn invalid(message: String) -> Diagnostic {
    Diagnostic::error("BadUnitTest", message)
}

pub fn run(compiler: &Arc<Compiler>, node: &Arc<Node>, test: &UnitTest, model_id: NodeId) -> Result<Outcome> {
    let (manifest, model) = (&compiler.manifest, &compiler.manifest.nodes[model_id]);
    let find = |fixture: &Fixture| match fixture.input.as_str() {
        "this" => Ok(model_id),
        input => manifest
            .find(&node.package, &read_reference(input)?)?
            .ok_or_else(|| invalid(format!("The input {input} of the unit test {} was not found", node.name))),
    };
    let inputs = test.given.iter().map(find).collect::<Result<Vec<_>>>()?;
    let mut scope = Scope::unshared(
        &compiler.session,
        &manifest.project,
        Some(node.clone()),
        Stage::Run { compiler: compiler.clone(), id: None },
    );
    scope.mocks = Some(Mocks { inputs: inputs.clone(), overrides: test.overrides.clone() });
    let scope = Arc::new(scope);
    override_macros(&scope, test);
    if inputs.contains(&model_id) {
        scope.set("this", cte_name(&mock_name(model)));
    }
    let body = model
        .code
        .as_ref()
        .and_then(|code| code.template.as_ref())
        .map_or(Ok(String::new()), |template| scope.render(template))?;
    let reads = std::mem::take(&mut scope.notes.locked().reads);
    let mut ctes = IndexMap::new();
    for (id, fixture) in inputs.iter().zip(&test.given) {
        let name = cte_name(&mock_name(&manifest.nodes[*id]));
        if reads.iter().any(|(read, _)| read == id) || (*id == model_id && body.contains(&name)) {
            ctes.insert(name, input_sql(&scope, compiler, node, *id, fixture)?);
        }
    }
    let (sql, _) = inject(body, &Vec::from_iter(ctes.iter().map(|(name, sql)| (name.as_str(), sql.clone()))));
    compare(&scope, &sql, &fixture_rows(manifest, node, &test.expect)?)
}

/// An overridden macro gives the value; any other name, such as `invocation_id`, becomes it.
fn override_macros(scope: &Arc<Scope>, test: &UnitTest) {
    for (name, value) in test.overrides.get("macros").entries() {
        let (name, value) = (name.text().unwrap_or_default(), value.to_value());
        let bare = name.strip_prefix("dbt.").unwrap_or(&name);
        let is_macro = bare.contains('.')
            || scope.project.macros.visible(&scope.package, bare).is_some()
            || crate::context::builtins::lookup(scope, bare).is_some();
        let stand_in = if is_macro { py::function(move |_, _| Ok(value.clone())) } else { value };
        scope.set(bare, stand_in.clone());
        scope.set(&format!("dbt.{bare}"), stand_in);
    }
}

/// Rows take the types of the real input's columns, so that input must have been built.
fn input_sql(scope: &Arc<Scope>, compiler: &Compiler, test: &Node, id: NodeId, fixture: &Fixture) -> Result<String> {
    let rows = fixture_rows(&compiler.manifest, test, fixture)?;
    if let Json::String(sql) = rows {
        return scope.render_text(&sql);
    }
    let input = &compiler.manifest.nodes[id];
    let columns = scope.adapter().columns(&if input.is_ephemeral() {
        compiler.manifest.relation(input)
    } else {
        place_of(compiler, id)?
    })?;
    if columns.is_empty() {
        let message = format!(
            "The unit test {} needs the columns of {}, which does not exist",
            test.name,
            compiler.manifest.relation(input)
        );
        return Err(invalid(message).hint("Build it first (--empty will do), or give this input `format: sql`."));
    }
    rows_sql(scope, &rows, &columns, &columns, &format!("'{}'", input.name))
}

/// A query of `rows` with the columns `selected`; a column that a row leaves out is null.
fn rows_sql(
    scope: &Arc<Scope>,
    rows: &Json,
    known: &[QueryColumn],
    selected: &[QueryColumn],
    whose: &str,
) -> Result<String> {
    let row_sql = |row: &Json| {
        let cells = row.as_object().into_iter().flatten();
        if let Some((name, _)) =
            cells.clone().find(|(name, _)| !known.iter().any(|column| column.name.eq_ignore_ascii_case(name)))
        {
            let hint = format!("Its columns are: {}.", join(known.iter().map(|column| &column.name), ", "));
            return Err(invalid(format!("Invalid column name '{name}' in the fixture for {whose}")).hint(hint));
        }
        let cell = |column: &QueryColumn| {
            let value =
                match cells.clone().find(|(name, _)| column.name.eq_ignore_ascii_case(name)).map(|(_, value)| value) {
                    None | Some(Json::Null) => "null".into(),
                    Some(Json::String(text)) => literal(text),
                    Some(other) => other.text(),
                };
            let cast = scope
                .call_text("safe_cast", &[Value::from(value), ColumnObject::from(column.clone()).data_type().into()])?;
            Ok(format!("{} as {}", cast.trim(), quote(&column.name)))
        };
        Ok(format!("select {}", selected.iter().map(cell).collect::<Result<Vec<_>>>()?.join(", ")))
    };
    match rows.items() {
        [] => Ok(format!("{} limit 0", row_sql(&Json::Null)?)),
        rows => Ok(rows.iter().map(row_sql).collect::<Result<Vec<_>>>()?.join("\nunion all\n")),
    }
}

/// Compares as multisets, on the columns that the expected rows name.
fn compare(scope: &Arc<Scope>, sql: &str, expected: &Json) -> Result<Outcome> {
    let columns = scope.adapter().describe(sql)?;
    let rows = expected.items().iter().filter_map(Json::as_object);
    if rows.clone().any(|row| Some(row.len()) != rows.clone().next().map(|first| first.len())) {
        return Err(invalid("Each expected row of a unit test must have the same columns".into()));
    }
    let is_named = |column: &&QueryColumn| {
        rows.clone().next().is_none_or(|row| row.keys().any(|name| column.name.eq_ignore_ascii_case(name)))
    };
    let compared: Vec<_> = columns.iter().filter(is_named).cloned().collect();
    let expected_sql = expected
        .as_str()
        .map_or_else(|| rows_sql(scope, expected, &columns, &compared, "the expected output"), |sql| Ok(sql.into()))?;
    let names = join(compared.iter().map(|column| quote(&column.name)), ", ");
    let sql =
        format!("select 1 as side, {names} from (\n{sql}\n)\nunion all\nselect -1, {names} from (\n{expected_sql}\n)");
    let mut surplus: IndexMap<_, i64> = IndexMap::new();
    for mut row in scope.adapter().query(&sql)?.rows {
        let side = row.remove(0);
        *surplus.entry(row).or_default() += if side.as_deref() == Some("1") { 1 } else { -1 };
    }
    let show = |(row, count): (&Vec<Option<String>>, &i64)| {
        let line = format!(
            "{} {}",
            if *count > 0 { "+++" } else { "---" },
            join(row.iter().map(|cell| cell.as_deref().unwrap_or("NULL")), ", ")
        );
        std::iter::repeat_n(line, count.unsigned_abs() as usize)
    };
    let lines = join(surplus.iter().flat_map(show).take(SHOWN_ROWS), "\n  ");
    let heading = join(compared.iter().map(|column| &column.name), ", ");
    let difference =
        (!lines.is_empty()).then(|| format!("actual (+++) differs from expected (---):\n      {heading}\n  {lines}"));
    Ok(Outcome { sql, difference })
}
