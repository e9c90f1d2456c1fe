//! The built-in `dbt` package, which is partly Jinja and partly Rust, and `adapter.dispatch`.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use dabble_base::diagnostic::{BUILT_IN, Code, Diagnostic, Result};
use dabble_base::files::File;
use dabble_jinja::minijinja::value::{Enumerator, Object};
use dabble_jinja::{Error, State, Value, as_macro, py};
use dabble_sql::Dialect;
use rustc_hash::FxHashMap;

use super::function::{self, Args, Function, misuse};
use super::{Scope, naming, other_adapters, statements};
use crate::adapter_type::AdapterType;
use crate::manifest::MacroUse;
use crate::project::Project;
use crate::project::macros::MacroDefinition;

macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../macros/", $name)))),*] };
}

enum BuiltIn {
    Jinja(Arc<MacroDefinition>),
    Rust(&'static Function),
    /// The macro `NAME`, which finds and calls an implementation such as `default__NAME`. The value is the name of one.
    Dispatcher(&'static str),
}

type Macros = FxHashMap<&'static str, BuiltIn>;

/// The `dbt` package. The materializations are macros in it, so a later stage builds the package and passes it in.
pub struct BuiltIns {
    rust: Vec<&'static [Function]>,
    /// By `Dialect`. Each is made when a project first runs as that warehouse.
    by_adapter: [OnceLock<Macros>; 5],
    /// Methods of `adapter` that only materializations have a use for.
    pub(super) adapter_methods: &'static [Function],
}

static JINJA_MACROS: LazyLock<Vec<Arc<MacroDefinition>>> = LazyLock::new(|| {
    let sources = sources!(
        "collections.sql",
        "columns.sql",
        "comments.sql",
        "date_ranges.sql",
        "dates.sql",
        "generic_tests.sql",
        "hooks.sql",
        "relations.sql",
        "series.sql",
        "text.sql",
        "types.sql"
    );
    read_macros(&sources)
});

/// The macros that an adapter has in addition to `JINJA_MACROS`, or in place of them.
fn adapter_macros(dialect: Dialect) -> &'static [Arc<MacroDefinition>] {
    static READ: [OnceLock<Vec<Arc<MacroDefinition>>>; 5] = [const { OnceLock::new() }; 5];
    let sources = match dialect {
        Dialect::DuckDb => return &[],
        Dialect::Snowflake => sources!("adapters/shared.sql", "adapters/snowflake.sql"),
        Dialect::BigQuery => sources!("adapters/shared.sql", "adapters/bigquery.sql"),
        Dialect::Postgres => sources!("adapters/shared.sql", "adapters/postgres.sql"),
        Dialect::Databricks => sources!("adapters/shared.sql", "adapters/databricks.sql"),
    };
    READ[dialect as usize].get_or_init(|| read_macros(&sources))
}

fn read_macros(sources: &[(&str, &str)]) -> Vec<Arc<MacroDefinition>> {
    let read = |(name, text): &(&str, &str)| {
        MacroDefinition::read_all(&"dbt".into(), &File::new(&format!("{BUILT_IN}{name}"), text.as_bytes()))
    };
    sources.iter().flat_map(|source| read(source).expect("the built-in macros are well formed")).collect()
}

impl BuiltIns {
    /// The context's own macros, and `more`.
    pub(crate) fn new(more: &[&'static [Function]], adapter_methods: &'static [Function]) -> Self {
        let rust = [&[naming::MACROS, statements::MACROS], more].concat();
        Self { rust, by_adapter: Default::default(), adapter_methods }
    }

    fn macros(&self, dialect: Dialect) -> &Macros {
        self.by_adapter[dialect as usize].get_or_init(|| {
            let of_catalog = if dialect == Dialect::DuckDb { &[] } else { other_adapters::MACROS };
            let rust = self.rust.iter().copied().flatten().chain(of_catalog);
            let mut macros: Macros = rust.map(|function| (function.name(), BuiltIn::Rust(function))).collect();
            let jinja = JINJA_MACROS.iter().chain(adapter_macros(dialect));
            macros.extend(jinja.map(|definition| (&*definition.name, BuiltIn::Jinja(definition.clone()))));
            for adapter in AdapterType::of(dialect).dispatch_order.iter().rev().chain(&["duckdb"]) {
                let implemented = |name: &&'static str| Some((name.strip_prefix(adapter)?.strip_prefix("__")?, *name));
                let dispatched: Vec<_> = macros.keys().filter_map(implemented).collect();
                for (name, implementation) in dispatched {
                    macros.entry(name).or_insert(BuiltIn::Dispatcher(implementation));
                }
            }
            macros
        })
    }

    /// The names that every adapter has.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.macros(Dialect::DuckDb).keys().copied()
    }

    /// Whether it is one of `names`.
    pub fn contains(&self, name: &str) -> bool {
        self.macros(Dialect::DuckDb).contains_key(name)
    }

    /// The parameters of one of `names`.
    pub fn parameters(&self, name: &str) -> Vec<String> {
        match &self.macros(Dialect::DuckDb)[name] {
            BuiltIn::Jinja(definition) => definition.jinja.parameters(),
            BuiltIn::Rust(function) => function::parameters(function.0).map(String::from).collect(),
            BuiltIn::Dispatcher(implementation) => self.parameters(implementation),
        }
    }

    /// dbt passes every argument to an implementation by position, so its parameters may have any names.
    fn by_position(
        &self,
        dialect: Dialect,
        name: &str,
        state: &mut State,
        args: &[Value],
    ) -> Result<Vec<Value>, Error> {
        match &self.macros(dialect)[name] {
            BuiltIn::Jinja(definition) => definition.jinja.bind(state, args),
            BuiltIn::Rust(function) => {
                let args = Args::bind(function.0, args)?;
                Ok(function::parameters(function.0).map(|name| args.value(name)).collect())
            }
            BuiltIn::Dispatcher(implementation) => self.by_position(dialect, implementation, state, args),
        }
    }
}

pub fn lookup(scope: &Arc<Scope>, name: &str) -> Option<Value> {
    if name == "statement" {
        return Some(statements::statement(scope));
    }
    let macros = scope.built_ins.macros(scope.dialect());
    // Where DuckDB has its own implementation, that serves as the default too.
    let for_duckdb = || macros.get_key_value(&*["duckdb__", name.strip_prefix("default__")?].concat());
    let (name, built_in) = macros.get_key_value(name).or_else(for_duckdb)?;
    scope.note_macro(MacroUse::BuiltIn(name));
    Some(match built_in {
        BuiltIn::Jinja(definition) => definition.value.clone(),
        BuiltIn::Rust(function) => {
            let scope = scope.clone();
            py::function(move |_, args| Ok(as_macro(|| function.call(&scope, args))?))
        }
        BuiltIn::Dispatcher(_) => {
            let scope = scope.clone();
            py::function(move |state, args| {
                as_macro(|| match own_implementation(&scope.project, name) {
                    Some(definition) => {
                        let args = scope.built_ins.by_position(scope.dialect(), name, state, args)?;
                        scope.use_macro(definition).call(state, &args)
                    }
                    None => dispatch(&scope, name, Some("dbt"))?.call(state, args),
                })
            })
        }
    })
}

/// A project may call its adapter's own version of a macro, such as `snowflake__create_table_as`. Where Dabble has one
/// version for all adapters, that is the one. Dispatch does not look here, or it would pass over a project's default.
pub(super) fn by_adapter_name(scope: &Arc<Scope>, name: &str) -> Option<Value> {
    let (adapter, bare) = name.split_once("__").filter(|_| scope.dialect() != Dialect::DuckDb)?;
    let mut from_there = AdapterType::of(scope.dialect()).dispatch_order.iter().skip_while(|own| **own != adapter);
    from_there.find_map(|adapter| lookup(scope, &format!("{adapter}__{bare}")))
}

/// The project's implementation of a built-in macro, if dispatch would come to it first.
fn own_implementation<'a>(project: &'a Project, name: &str) -> Option<&'a Arc<MacroDefinition>> {
    if !project.macros.has_implementations {
        return None;
    }
    let order = project.macros.search_order("dbt").unwrap_or(std::slice::from_ref(&project.root().name));
    let mut packages = order.iter().take_while(|package| &***package != "dbt");
    let adapter = AdapterType::of(project.target.dialect);
    packages.find_map(|package| adapter.implementations(name).find_map(|name| project.macros.get(package, &name)))
}

/// The macro that stands in for a built-in one in the nodes of `package`, by name or by dispatch.
pub fn overriding<'a>(project: &'a Project, package: &str, name: &str) -> Option<&'a Arc<MacroDefinition>> {
    project.macros.visible(package, name).or_else(|| own_implementation(project, name))
}

pub fn dispatch(scope: &Arc<Scope>, name: &str, namespace: Option<&str>) -> Result<Value> {
    if let Some((package, bare)) = name.split_once('.') {
        return Err(misuse(format!(
            "adapter.dispatch takes the package as a separate argument: adapter.dispatch('{bare}', \
                 '{package}')"
        )));
    }
    let macros = &scope.project.macros;
    // A project that runs as another warehouse than its own may have only its own warehouse's version.
    let written_for = scope.project.target.written_for.as_ref().filter(|adapter| *adapter != scope.dialect().name());
    let own = written_for.map(|adapter| format!("{adapter}__{name}"));
    let candidates: Vec<_> = AdapterType::of(scope.dialect()).implementations(name).chain(own).collect();
    let in_package = |package: &str| candidates.iter().find_map(|candidate| defined_in(scope, package, candidate));
    let found = match namespace.map(|namespace| (namespace, macros.search_order(namespace))) {
        Some((_, Some(order))) => order.iter().find_map(|package| in_package(package)),
        Some((namespace, None)) if namespace == "dbt" || macros.of_package(namespace).is_some() => {
            in_package(&scope.project.root().name).or_else(|| in_package(namespace))
        }
        _ => candidates.iter().find_map(|candidate| scope.lookup_past_locals(candidate)),
    };
    found.ok_or_else(|| {
        let message = format!(
            "In dispatch: no macro named '{name}' was found in the namespace '{}'",
            namespace.unwrap_or("None")
        );
        Diagnostic::error(Code::JinjaUndefined, message).hint(format!("dbt looks for {}.", candidates.join(", then ")))
    })
}

fn in_namespace(scope: &Arc<Scope>, package: &str, name: &str) -> Option<Value> {
    let mocked = scope.mocks.as_ref().and_then(|_| scope.local(&format!("{package}.{name}")));
    let of_adapter = || by_adapter_name(scope, name).filter(|_| package == "dbt");
    mocked.or_else(|| defined_in(scope, package, name)).or_else(of_adapter)
}

/// A unit test's overrides do not reach dispatch, which looks here.
fn defined_in(scope: &Arc<Scope>, package: &str, name: &str) -> Option<Value> {
    if package == "dbt" { lookup(scope, name) } else { Some(scope.use_macro(scope.project.macros.get(package, name)?)) }
}

/// A package's name, used as a prefix for its macros.
pub(super) fn namespace(scope: &Arc<Scope>, name: &str) -> Option<Value> {
    let exists = name == "dbt" || scope.project.macros.of_package(name).is_some_and(|macros| !macros.is_empty());
    exists.then(|| Value::from_object(Namespace { scope: scope.clone(), package: name.into() }))
}

struct Namespace {
    scope: Arc<Scope>,
    package: String,
}

impl Object for Namespace {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        in_namespace(&self.scope, &self.package, key.as_str()?)
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(match self.scope.project.macros.of_package(&self.package) {
            Some(macros) => macros.keys().cloned().map(Value::from).collect(),
            None => self.scope.built_ins.names().map(Value::from).collect(),
        })
    }

    fn call_method(self: &Arc<Self>, state: &mut State, method: &str, args: &[Value]) -> Result<Value, Error> {
        function::call_entry(|name| in_namespace(&self.scope, &self.package, name), state, method, args)
    }
}

impl fmt::Debug for Namespace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "<package {}>", self.package)
    }
}
