//! SQL that Jinja runs: `statement`, `run_query`, hooks, and their results.

use std::fmt;
use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::lock::Locked;
use dabble_jinja::minijinja::value::Object;
use dabble_jinja::{Value, agate, py};
use serde_json::json;

use super::Scope;
use super::function::{Args, Function, blank, misuse, none};
use super::nodes::to_dict;
use crate::adapter_type::{AdapterType, Transactions};
use crate::warehouse::{QueryColumn, QueryResult};

pub(super) static MEMBERS: &[Function] = &[
    Function("load_result(name)", |scope, args| {
        let name = args.text("name")?;
        match scope.notes.locked().results.get_mut(&name) {
            None => none(),
            Some(result) if name == "main" => Ok(result.clone().into()),
            Some(result) => result.take().ok_or_else(|| {
                misuse(format!("The statement result named '{name}' has already been loaded into a variable"))
            }),
        }
    }),
    Function("store_result(name, response, agate_table)", |scope, args| {
        store(scope, args.text("name")?, args.value("response"), args.get("agate_table"))
    }),
    Function("store_raw_result(name, message, code, rows_affected, agate_table)", |scope, args| {
        let response = Response {
            message: args.optional_text("message").unwrap_or_default(),
            code: args.value("code"),
            rows_affected: args.value("rows_affected"),
        };
        store(scope, args.text("name")?, Value::from_object(response), args.get("agate_table"))
    }),
    Function("write(payload)", |scope, args| {
        scope.notes.locked().main_sql = Some(args.text("payload")?);
        blank()
    }),
];

pub(super) static MACROS: &[Function] = &[
    Function("run_query(sql)", |scope, args| match scope.executes() {
        true => fetch(scope, &args.text("sql")?, false),
        false => Ok(py::undefined("run_query gives no table while dbt parses; use its result under {% if execute %}")),
    }),
    Function("run_hooks(hooks, inside_transaction)", |scope, args| {
        let in_transaction = args.flag("inside_transaction", true);
        for hook in
            args.json("hooks").as_array().into_iter().flatten().filter(|hook| hook["transaction"] == in_transaction)
        {
            if !in_transaction && scope.executes() && begins_by_itself(scope) {
                scope.adapter().commit()?;
            }
            let written = hook["sql"].as_str().unwrap_or_default();
            let sql = scope.render_text(written).map_err(|error| error.in_config_text(written))?;
            if scope.executes() && !sql.trim().is_empty() {
                execute(scope, sql.trim(), in_transaction).map_err(|error| error.in_config_text(written))?;
            }
        }
        blank()
    }),
];

pub(super) fn statement(scope: &Arc<Scope>) -> Value {
    let scope = scope.clone();
    py::function(move |state, args| {
        let args = Args::bind("statement(name, fetch_result, auto_begin, language, caller)", args)?;
        if !scope.executes() {
            return Ok(blank()?);
        }
        if args.optional_text("language").is_some_and(|language| language != "sql") {
            return Err(Diagnostic::unsupported("a statement in any language but SQL").into());
        }
        let sql = py::str(
            &args
                .get("caller")
                .ok_or_else(|| misuse("statement needs a body: {% call statement() %} ... {% endcall %}"))?
                .call(state, &[])?,
        );
        let name = args.optional_text("name");
        if name.as_deref() == Some("main") {
            scope.notes.locked().main_sql = Some(sql.clone());
        }
        let table = run(&scope, &sql, args.flag("auto_begin", true), args.flag("fetch_result", false))?;
        Ok(name.map_or_else(blank, |name| store(&scope, name, Response::ok(), Some(&table)))?)
    })
}

fn begins_by_itself(scope: &Scope) -> bool {
    AdapterType::of(scope.dialect()).transactions == Transactions::UntilFirstCommit
}

/// Runs SQL that a user wrote, and says whether there was any.
fn prepare(scope: &Scope, sql: &str, begins: bool) -> Result<bool> {
    if !scope.session.invocation.introspect {
        return Err(Diagnostic::error(
            Code::NoIntrospection,
            "This macro queries the warehouse, which --no-introspect forbids",
        ));
    }
    let mut tokens = dabble_sql::tokens(sql, scope.dialect());
    let first = tokens.next();
    let is_query = first.as_ref().is_some_and(|word| word.is_any(&["select", "with", "from"]));
    let only_reads = is_query && (!sql.contains(';') || tokens.all(|token| !token.is(";")));
    if begins || (!only_reads && begins_by_itself(scope)) {
        scope.adapter().begin()?;
    }
    if !only_reads {
        scope.adapter().mark_touched();
    }
    Ok(first.is_some())
}

pub fn execute(scope: &Scope, sql: &str, begins: bool) -> Result<()> {
    if prepare(scope, sql, begins)? { scope.adapter().execute(sql) } else { Ok(()) }
}

pub(super) fn query(scope: &Scope, sql: &str, begins: bool) -> Result<QueryResult> {
    if prepare(scope, sql, begins)? { scope.adapter().query(sql) } else { Ok(QueryResult::default()) }
}

/// Runs a materialization's main query, and keeps its rows for `load_result`.
pub fn fetch_main(scope: &Scope, sql: &str) -> Result<()> {
    let rows = fetch(scope, sql, true)?;
    store(scope, "main".into(), Response::ok(), Some(&rows)).map(drop)
}

fn fetch(scope: &Scope, sql: &str, begins: bool) -> Result<Value> {
    query(scope, sql, begins).map(|result| table(scope, &result))
}

fn run(scope: &Scope, sql: &str, begins: bool, fetches: bool) -> Result<Value> {
    if fetches {
        fetch(scope, sql, begins)
    } else {
        execute(scope, sql, begins).map(|()| table(scope, &QueryResult::default()))
    }
}

pub fn table(scope: &Scope, result: &QueryResult) -> Value {
    let gives_integers = AdapterType::of(scope.dialect()).reads_whole_decimals_as_integers;
    let typed = |QueryColumn { name, data_type }: &QueryColumn| {
        let is_integer = gives_integers && data_type.starts_with("DECIMAL(") && data_type.ends_with(",0)");
        (name.clone(), if is_integer { "HUGEINT".into() } else { data_type.clone() })
    };
    let columns: Vec<_> = result.columns.iter().map(typed).collect();
    agate::table(&columns, &result.rows)
}

fn store(scope: &Scope, name: String, response: Value, rows: Option<&Value>) -> Result<Value> {
    let rows = rows.cloned().unwrap_or_else(|| table(scope, &QueryResult::default()));
    let result = py::dict([("response", response), ("data", agate::rows_as_tuples(&rows)), ("table", rows)]);
    scope.notes.locked().results.insert(name, Some(result));
    blank()
}

/// The adapter's response to a statement. DuckDB's adapter says only "OK".
pub(super) struct Response {
    message: String,
    code: Value,
    rows_affected: Value,
}

impl Response {
    pub fn ok() -> Value {
        Value::from_object(Self { message: "OK".into(), code: Value::from(()), rows_affected: Value::from(()) })
    }
}

impl Object for Response {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        match key.as_str()? {
            "_message" => Some(self.message.as_str().into()),
            "code" => Some(self.code.clone()),
            "rows_affected" => Some(self.rows_affected.clone()),
            "query_id" => Some(().into()),
            "to_dict" => {
                let [code, rows] = [&self.code, &self.rows_affected].map(py::to_json);
                Some(to_dict(
                    json!({"_message": self.message, "code": code, "rows_affected": rows, "query_id": null}).into(),
                ))
            }
            _ => None,
        }
    }

    fn is_true(self: &Arc<Self>) -> bool {
        true
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for Response {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}
