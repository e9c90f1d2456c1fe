//! `adapter` in Jinja.

use std::sync::Arc;

use dabble_base::diagnostic::{Diagnostic, Result};
use dabble_jinja::minijinja::value::{Object, ObjectRepr};
use dabble_jinja::{Error, ErrorKind, State, Value, py};

use super::column_object::ColumnClass;
use super::function::{self, Args, Function, blank, none};
use super::relation_object::RelationClass;
use super::runtime_config::RuntimeConfig;
use super::statements::{self, Response};
use super::{BuiltIns, ColumnObject, Scope, builtins, other_adapters, unsupported};
use crate::adapter_type::AdapterType;
use crate::relation::{PARTS, Relation};
use crate::warehouse::QueryResult;

#[derive(Debug)]
pub struct AdapterObject(pub Arc<Scope>);

/// Methods that need no warehouse.
static PURE: &[Function] = &[
    Function("dispatch(macro_name, macro_namespace)", |scope, args| {
        builtins::dispatch(scope, &args.text("macro_name")?, args.optional_text("macro_namespace").as_deref())
    }),
    Function("convert_type(agate_table, col_idx)", |scope, args| {
        let types = args.value("agate_table").get_attr("column_types");
        let kind = types.and_then(|types| types.get_item(&args.value("col_idx"))).unwrap_or_default();
        let names @ [.., text] = AdapterType::of(scope.dialect()).column_types.of_seeds;
        let place =
            ["Integer", "Number", "Date", "DateTime", "Boolean"].iter().position(|name| *name == py::type_name(&kind));
        Ok(place.map_or(text, |place| names[place]).into())
    }),
    Function("type()", |scope, _| Ok(scope.dialect().name().into())),
    Function("quote(identifier)", |scope, args| Ok(scope.dialect().quote(&args.text("identifier")?).into())),
    Function("quote_as_configured(identifier, quote_key)", |scope, args| {
        let name = args.text("identifier")?;
        let key = args.text("quote_key")?;
        let is_quoted =
            PARTS.iter().zip(scope.project.quoting.quoted).any(|(part, is_quoted)| *part == key && is_quoted);
        Ok(if is_quoted { scope.dialect().quote(&name) } else { name }.into())
    }),
    Function("quote_seed_column(column, quote_config)", |scope, args| {
        let name = args.text("column")?;
        let by_default = AdapterType::of(scope.dialect()).quotes_seed_columns;
        Ok(if args.get("quote_config").map_or(by_default, Value::is_true) {
            scope.dialect().quote(&name)
        } else {
            name
        }
        .into())
    }),
    Function("escape_sql_string(value)", |_, args| Ok(args.text("value")?.replace('\'', "''").into())),
    Function("is_motherduck()", |_, _| Ok(false.into())),
    Function("is_ducklake(relation)", |_, _| Ok(false.into())),
    Function("disable_transactions()", |_, _| Ok(false.into())),
    Function("external_root()", |scope, _| Ok(py::from_json(&scope.project.target.public["external_root"]))),
    Function("valid_incremental_strategies()", |_, _| {
        Ok(py::list(["append", "delete+insert", "merge", "microbatch"].map(Value::from)))
    }),
    Function("warn_once(msg)", |scope, args| scope.warn_once(&args.text("msg")?).and_then(|()| none())),
    Function("use_ducklake_table_workarounds(relation)", |_, _| Ok(false.into())),
    Function("uses_remote_temp_schema(relation)", |_, _| Ok(false.into())),
    Function("catalog_supports_native_partitioned_by(relation)", |_, _| Ok(false.into())),
    Function("catalog_rebuilds_indexes_on_alter(relation)", |_, _| Ok(true.into())),
    Function("catalog_supports_drop_cascade(relation)", |_, _| Ok(true.into())),
    Function("catalog_supports_foreign_keys(database)", |_, _| Ok(true.into())),
    Function("catalog_supports_rename(relation)", |_, _| Ok(true.into())),
    Function("catalog_supports_transactions(relation)", |_, _| Ok(true.into())),
    Function("get_binding_char()", |_, _| Ok("?".into())),
    Function("batch_id_for_model(model)", |_, args| {
        let start = args.value("model").get_attr("batch").and_then(|batch| batch.get_attr("event_time_start"));
        let start = start.ok().filter(Value::is_true).map(|start| py::str(&start)).unwrap_or_default();
        Ok(start.replace(['-', ':', '+'], "").replace(' ', "_").into())
    }),
    // DuckDB's strings have no length to widen.
    Function("expand_target_column_types(from_relation, to_relation)", |_, _| none()),
];

/// Methods that give an empty list while parsing.
static LISTING: &[Function] = &[
    Function("get_columns_in_relation(relation)", |scope, args| scope.column_objects(args.value("relation"))),
    Function("get_columns_in_table(schema, identifier)", |scope, args| {
        scope.column_objects(in_target(scope, args, "identifier"))
    }),
    Function("get_pseudocolumns_for_relation(relation)", |_, _| Ok(py::list([]))),
    Function("get_missing_columns(from_relation, to_relation)", |scope, args| {
        let from = scope.column_objects(args.relation("from_relation")?)?;
        let to = scope.columns(&args.relation("to_relation")?)?;
        let is_missing = |column: &Value| {
            let name = column.get_attr("name").unwrap_or_default();
            to.iter().all(|other| name.as_str() != Some(&other.name))
        };
        Ok(py::list(from.try_iter().into_iter().flatten().filter(is_missing)))
    }),
    Function("get_column_schema_from_query(sql)", |scope, args| {
        ColumnObject::of_query(scope.adapter(), &args.text("sql")?).map(ColumnObject::list)
    }),
];

/// Methods that give none while parsing.
static ACTING: &[Function] = &[
    Function("get_relation(database, schema, identifier)", |scope, args| {
        Ok(scope.adapter().find(&named(scope, args).without_written_quotes())?.into())
    }),
    Function("check_schema_exists(database, schema)", |scope, args| {
        let schema = named(scope, args).information_schema(None);
        let arguments = [("information_schema", schema.into()), ("schema", args.value("schema"))];
        let counts = scope.call_for_adapter("check_schema_exists", arguments)?;
        let count = counts.get_item_by_index(0).and_then(|row| row.get_item_by_index(0));
        Ok(count.is_ok_and(|count| count.is_true()).into())
    }),
    Function("already_exists(schema, name)", |scope, args| {
        Ok(scope.adapter().find(&in_target(scope, args, "name"))?.is_some().into())
    }),
    Function("ensure_transaction()", |scope, _| scope.adapter().begin().and_then(|()| none())),
    Function("commit()", |scope, _| scope.adapter().commit().and_then(|()| none())),
    Function("create_schema(relation)", |scope, args| {
        committed(scope, "create_schema", args.relation("relation")?.without_identifier())
    }),
    Function("drop_schema(relation)", |scope, args| {
        let schema = args.relation("relation")?.without_identifier();
        scope.adapter().forget(&schema);
        committed(scope, "drop_schema", schema)
    }),
    Function("drop_relation(relation)", |scope, args| {
        scope.drop_relation(&args.relation("relation")?).and_then(|()| none())
    }),
    Function("truncate_relation(relation)", |scope, args| {
        scope.truncate_relation(&args.relation("relation")?).and_then(|()| none())
    }),
    Function("rename_relation(from_relation, to_relation)", |scope, args| {
        scope.rename_relation(&args.relation("from_relation")?, &args.relation("to_relation")?).and_then(|()| none())
    }),
    Function("cache_added(relation)", |scope, args| {
        scope.adapter().remember(&args.relation("relation")?);
        blank()
    }),
    Function("cache_dropped(relation)", |scope, args| {
        scope.adapter().forget(&args.relation("relation")?);
        blank()
    }),
    Function("cache_renamed(from_relation, to_relation)", cache_renamed),
    Function("add_query(sql, auto_begin, bindings, abridge_sql_log)", |scope, args| match args.get("bindings") {
        Some(_) => Err(Diagnostic::unsupported("bindings in adapter.add_query")),
        None => statements::execute(scope, &args.text("sql")?, args.flag("auto_begin", true)).and_then(|()| none()),
    }),
];

static EXECUTE: Function = Function("execute(sql, auto_begin, fetch, limit)", |scope, args| {
    let sql = args.text("sql")?;
    let begins = args.flag("auto_begin", false);
    let mut result = QueryResult::default();
    if scope.executes() && args.flag("fetch", false) {
        result = statements::query(scope, &sql, begins)?;
        result.rows.truncate(args.value("limit").as_usize().filter(|limit| *limit > 0).unwrap_or(usize::MAX));
    } else if scope.executes() {
        statements::execute(scope, &sql, begins)?;
    }
    let table = statements::table(scope, &result);
    Ok(py::tuple([Response::ok(), table]))
});

/// The signature of each.
pub fn adapter_methods(built_ins: &BuiltIns) -> impl Iterator<Item = &'static str> {
    [PURE, LISTING, ACTING, built_ins.adapter_methods]
        .into_iter()
        .flatten()
        .chain([&EXECUTE])
        .map(|function| function.0)
}

fn named(scope: &Scope, args: &Args) -> Relation {
    let [database, schema, identifier] = PARTS.map(|part| args.optional_text(part).map(Arc::from));
    Relation::new([database, schema, identifier], scope.project.quoting)
}

/// For the older methods, which take no database.
fn in_target(scope: &Scope, args: &Args, identifier: &str) -> Relation {
    let [schema, identifier] = ["schema", identifier].map(|part| args.optional_text(part).map(Arc::from));
    Relation::new([Some(scope.project.target.database.clone()), schema, identifier], scope.project.quoting)
}

fn committed(scope: &Arc<Scope>, macro_name: &str, schema: Relation) -> Result<Value> {
    scope.call_for_adapter(macro_name, [("relation", schema.into())])?;
    scope.adapter().commit().and_then(|()| none())
}

fn cache_renamed(scope: &Arc<Scope>, args: &Args) -> Result<Value> {
    scope.adapter().forget(&args.relation("from_relation")?);
    scope.adapter().remember(&args.relation("to_relation")?);
    blank()
}

impl AdapterObject {
    fn method(&self, name: &str) -> Option<Value> {
        let scope = &self.0;
        let when_running = |functions, while_parsing: fn() -> Value| {
            let function = function::find(functions, name)?;
            Some(if scope.executes() {
                function.bound_to(scope)
            } else {
                py::function(move |_, _| Ok(while_parsing()))
            })
        };
        let pure = function::find(other_adapters::methods(scope.dialect()), name)
            .or_else(|| function::find(PURE, name))
            .or_else(|| (name == EXECUTE.name()).then_some(&EXECUTE));
        pure.map(|function| function.bound_to(scope))
            .or_else(|| when_running(LISTING, || py::list([])))
            .or_else(|| when_running(ACTING, || Value::from(())))
            .or_else(|| when_running(scope.built_ins.adapter_methods, || Value::from(())))
    }
}

impl Object for AdapterObject {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let project = &self.0.project;
        match key.as_str()? {
            "Relation" => Some(Value::from_object(RelationClass(project.quoting))),
            "Column" => Some(Value::from_object(ColumnClass(self.0.dialect()))),
            "config" => Some(RuntimeConfig::of_root(&self.0.session, project)),
            "behavior" => Some(py::dict(
                self.0.behavior_flags().map(|(name, is_on)| (name, Value::from_object(BehaviorFlag(is_on)))),
            )),
            name => self
                .method(name)
                .or_else(|| unsupported::ADAPTER.member(name))
                .or_else(|| unsupported::of_other_adapter(self.0.dialect()).member(name)),
        }
    }

    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn call_method(self: &Arc<Self>, state: &mut State, method: &str, args: &[Value]) -> Result<Value, Error> {
        self.method(method).ok_or(ErrorKind::UnknownMethod)?.call(state, args)
    }
}

#[derive(Debug)]
struct BehaviorFlag(bool);

impl Object for BehaviorFlag {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        (key.as_str()? == "no_warn").then_some(self.0.into())
    }

    fn is_true(self: &Arc<Self>) -> bool {
        self.0
    }
}
