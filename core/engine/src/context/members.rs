//! The members of a node's context.

use std::fmt;
use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{self, Json};
use dabble_jinja::minijinja::value::Object;
use dabble_jinja::{Error, State, Value, py};
use serde_json::json;

use super::adapter_object::AdapterObject;
use super::column_object::ColumnClass;
use super::config_object::ConfigObject;
use super::function::{self, Args, Function, blank, misuse};
use super::nodes::{entries, jinja_json, node_object, omit_none, to_value};
use super::relation_object::RelationClass;
use super::{Scope, Stage, references, statements, unsupported, vars};
use crate::log::ParseMessage;
use crate::manifest::config::Key;
use crate::manifest::{Node, ResourceType};
use crate::project::base_context;

pub(super) fn lookup(scope: &Arc<Scope>, name: &str) -> Option<Value> {
    let own = || scope.clone();
    let target = &scope.project.target;
    let none = || Value::from(());
    Some(match name {
        "ref" => references::function(scope, references::read_ref),
        "source" => references::function(scope, references::read_source),
        "metric" => references::function(scope, references::read_metric),
        "var" => vars::var(scope),
        "config" => Value::from_object(ConfigObject(own())),
        "adapter" => Value::from_object(AdapterObject(own())),
        "execute" => scope.executes().into(),
        "this" if scope.node.as_ref()?.kind == ResourceType::Operation || scope.mocks.is_some() => none(),
        "this" => scope.this()?.into(),
        "target" | "env" => py::from_json(&target.public),
        "database" => scope.node.as_ref().map_or(Some(&target.database), |node| node.database.as_ref()).cloned().into(),
        "schema" => scope.node.as_ref().map_or(Some(&target.schema), |node| node.schema.as_ref()).cloned().into(),
        "project_name" => scope.project.root().name.clone().into(),
        "model" => {
            let model = model(scope);
            scope.set("model", model.clone());
            model
        }
        "graph" => scope.execution().map_or_else(|| py::dict::<&str>([]), |execution| execution.graph()),
        "selected_resources" => {
            scope.execution().map_or_else(|| py::list([]), |execution| execution.selected_resources())
        }
        "defer_relation" => match &scope.stage {
            Stage::Run { execution, id: Some(id) } => execution.deferred.get(id).cloned().into(),
            _ => none(),
        },
        "pre_hooks" => scope.hooks(Key::PreHook),
        "post_hooks" => scope.hooks(Key::PostHook),
        "source_node" if scope.node.as_ref()?.kind == ResourceType::Source => scope.node_object(),
        // The Jinja engine has these, so that YAML files see them too.
        "return" | "tojson" | "fromjson" | "set" | "set_strict" | "zip" | "zip_strict" | "local_md5"
        | "diff_of_two_dicts" => dabble_jinja::global(name)?,
        "sql" | "compiled_code" => none(),
        "modules" => {
            scope.session.note_clock_or_flags_read();
            py::modules(&scope.clock)
        }
        "sql_now" => "now()".into(),
        "api" => py::dict([
            ("Relation", Value::from_object(RelationClass(scope.project.quoting))),
            ("Column", Value::from_object(ColumnClass(scope.dialect()))),
        ]),
        "column" => Value::from_object(ColumnClass(scope.dialect())),
        "context" => scope.globals(),
        "builtins" => Value::from_object(Members { scope: own(), lookup }),
        "exceptions" => Value::from_object(Members { scope: own(), lookup: exception }),
        "validation" => py::dict([("any", Value::from_object(AnyValidator))]),
        "dbt_metadata_envs" => {
            let custom =
                scope.session.env.iter().filter_map(|(name, value)| {
                    Some((name.strip_prefix("DBT_ENV_CUSTOM_ENV_")?, value.as_str().into()))
                });
            py::dict(custom)
        }
        "render" => py::function(|state, args| {
            let [text] = py::bind("render", args, ["string"])?;
            Ok(dabble_jinja::render_str_in(state, &py::str(&text.unwrap_or_default()))?.into())
        }),
        "try_or_compiler_error" => py::function(|state, args| match args {
            [message, callee, rest @ ..] => callee.call(state, rest).map_err(|_| misuse(py::str(message)).into()),
            _ => Err(py::error("try_or_compiler_error takes a message and a function")),
        }),
        _ => match function::find(FUNCTIONS, name).or_else(|| function::find(statements::MEMBERS, name)) {
            Some(function) => function.bound_to(scope),
            None => {
                let flags = scope.project.root().settings.get("flags");
                return base_context::lookup_under(flags, &scope.session, name)
                    .or_else(|| unsupported::CONTEXT.member(name));
            }
        },
    })
}

static FUNCTIONS: &[Function] = &[
    Function("log(msg, info)", |scope, args| print_if(args.flag("info", false), scope, args)),
    Function("print(msg)", |scope, args| {
        scope.session.note_clock_or_flags_read();
        print_if(scope.session.invocation.print, scope, args)
    }),
    Function("env_var(var, default)", |scope, args| {
        let mocked =
            scope.mocks.as_ref().and_then(|mocks| mocks.overrides.get("env_vars").find(&args.text("var").ok()?));
        mocked.map_or_else(
            || base_context::env_var(&scope.session, &args.text("var")?, args.given("default"), false),
            |value| Ok(value.to_value()),
        )
    }),
    Function("adapter_macro(name)", |_, _| Err(misuse("dbt no longer has adapter_macro. Use adapter.dispatch"))),
    Function("function(name, package)", |_, _| Err(Diagnostic::unsupported("user-defined functions"))),
    Function("load_agate_table()", |_, _| {
        Err(Diagnostic::unsupported("load_agate_table(), which a project's own seed materialization needs"))
    }),
];

fn print_if(is_shown: bool, scope: &Scope, args: &Args) -> Result<Value> {
    if is_shown {
        scope.log_message(ParseMessage::Printed(args.text("msg")?))?;
    }
    blank()
}

impl Scope {
    fn node_json(&self, node: &Node) -> Json {
        match &self.stage {
            Stage::Run { execution, id: Some(id) } => execution.nodes.json(*id, node),
            _ => jinja_json(&self.project, node, None),
        }
    }

    pub(super) fn node_object(&self) -> Value {
        self.node.as_ref().map(|node| node_object(&self.project, node, self.node_json(node))).into()
    }

    /// `pre_hooks` or `post_hooks`.
    pub fn hooks(&self, key: Key) -> Value {
        let mut hooks = self.config()[key].clone();
        omit_none(&mut hooks);
        if hooks.is_null() && self.node.is_some() { py::list([]) } else { py::from_json(&hooks) }
    }
}

/// `model`: the node as a dictionary, without the keys that are unset.
fn model(scope: &Scope) -> Value {
    let Some(node) = &scope.node else {
        return py::dict([("resource_type", "macro".into()), ("package_name", scope.package.clone().into())]);
    };
    let mut model = scope.node_json(node);
    if let Some(sql) = scope.local("sql") {
        json::extend(&mut model, json!({"compiled": true, "compiled_code": sql.as_str()}));
    }
    if let Some(sql) = model.get("compiled_code").cloned() {
        model["compiled_sql"] = sql;
    }
    omit_none(&mut model);
    for column in
        model.get_mut("columns").and_then(Json::as_object_mut).into_iter().flat_map(|columns| columns.values_mut())
    {
        if let Some(data_type) = column["data_type"].as_str().filter(|_| node.config.aliases_types()) {
            column["data_type"] = super::ColumnObject::translate_type(data_type, scope.dialect()).into();
        }
    }
    let Some(batch) = &scope.batch else { return to_value(&model) };
    let config =
        py::dict([entries(&model["config"]), batch.configs().map(|(key, time)| (key.into(), time)).into()].concat());
    let batch = py::dict([
        ("id", batch.label.replace('-', "").into()),
        ("event_time_start", py::datetime(batch.window.start, true)),
        ("event_time_end", py::datetime(batch.window.end, true)),
    ]);
    py::dict([entries(&model), vec![("config".into(), config), ("batch".into(), batch)]].concat())
}

fn exception(scope: &Arc<Scope>, name: &str) -> Option<Value> {
    static EXCEPTIONS: &[Function] = &[
        Function("warn(msg, node)", |scope, args| {
            scope.warn(Diagnostic::warning(Code::JinjaLogWarning, args.text("msg")?)).and_then(|()| blank())
        }),
        Function("relation_wrong_type(relation, expected_type, model)", |_, args| {
            Err(wrong_type(&args.relation("relation")?, &args.text("expected_type")?))
        }),
        Function("missing_config(model, name)", |_, args| {
            Err(misuse(format!("The required config '{}' is not set", args.text("name")?)))
        }),
        Function("missing_materialization(model, adapter_type)", |_, _| {
            Err(misuse("The materialization was not found"))
        }),
        Function("warn_snapshot_timestamp_data_types(snapshot_time_data_type, updated_at_data_type)", |scope, args| {
            let [clock, column] = [args.text("snapshot_time_data_type")?, args.text("updated_at_data_type")?];
            let message = format!("A snapshot's updated_at is a {column}, while its deletes are dated with a {clock}");
            scope.warn(Diagnostic::warning(Code::SnapshotTimestampWarning, message)).and_then(|()| blank())
        }),
        Function("missing_relation(relation, model)", |_, args| {
            Err(misuse(format!("Relation {} not found", args.text("relation")?)))
        }),
        Function("column_type_missing(column_names)", |_, args| {
            Err(misuse(format!("A contract needs a data_type for each column: {}", args.text("column_names")?)))
        }),
    ];
    let raise = |_: &mut State, args: &[Value]| {
        let (positional, named) = py::split_kwargs(args);
        let message = positional.first().or(named.first().map(|(_, value)| value)).map(py::str);
        Err(Diagnostic::error(Code::Raised, message.unwrap_or_default().trim()).into())
    };
    function::find(EXCEPTIONS, name)
        .map(|function| function.bound_to(scope))
        .or_else(|| name.starts_with("raise_").then(|| py::function(raise)))
}

pub fn wrong_type(relation: &crate::relation::Relation, expected: &str) -> Diagnostic {
    let kind = relation.kind.map_or("relation", Into::into);
    Diagnostic::error(
        Code::RelationWrongType,
        format!("{} should be a {expected}, but it exists as a {kind}", relation.render()),
    )
    .hint("Drop it, and run again.")
}

/// A part of the context that is itself a dictionary.
struct Members {
    scope: Arc<Scope>,
    lookup: fn(&Arc<Scope>, &str) -> Option<Value>,
}

impl Object for Members {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        (self.lookup)(&self.scope, key.as_str()?)
    }

    fn is_true(self: &Arc<Self>) -> bool {
        true
    }

    fn call_method(self: &Arc<Self>, state: &mut State, method: &str, args: &[Value]) -> Result<Value, Error> {
        function::call_entry(|name| (self.lookup)(&self.scope, name), state, method, args)
    }
}

impl fmt::Debug for Members {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.scope.fmt(f)
    }
}

/// `validation.any(a, b)` makes a check that a value is one of those.
#[derive(Debug)]
struct AnyValidator;

impl Object for AnyValidator {
    fn call(self: &Arc<Self>, _: &mut State, allowed: &[Value]) -> Result<Value, Error> {
        let allowed = allowed.to_vec();
        Ok(py::function(move |_, args| match args {
            [value] if !allowed.contains(value) => Err(py::error(format!(
                "Expected value \"{}\" to be one of {}",
                py::str(value),
                py::str(&py::list(allowed.clone()))
            ))),
            _ => Ok(Value::from(())),
        }))
    }
}
