//! Materializations: the SQL that turns a compiled node into a table, a view or a test result.
//!
//! Each step that dbt lets a project override goes through [`Scope::call`], under dbt's name for it.

mod contract;
mod csv_types;
mod ddl;
mod foreign_keys;
mod incremental;
mod merge;
mod python;
mod schema_change;
mod seed;
mod snapshot;
pub mod snapshot_sql;
mod snapshot_strategy;
mod strategies;
mod table;
pub mod test;
pub mod unit_test;

use std::sync::{Arc, LazyLock};

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::lock::Locked;
use dabble_jinja::{Value, py};

pub use self::csv_types::{bare_number, seed_rows};
pub use self::ddl::column_addition;
pub use self::snapshot::{SnapshotRun, StagedSnapshotHandler, check_meta_columns};
pub use self::snapshot_strategy::{HISTORY, SOURCE, Strategy};
use self::strategies::strategy_macro;
use crate::adapter::Adapter;
use crate::context::function::Function;
use crate::context::{BuiltIns, Scope, builtins};
use crate::manifest::Node;
pub use crate::manifest::config::HardDeletes;
use crate::manifest::config::{Key, Materialization};
use crate::project::macros::MacroDefinition;
use crate::relation::{Relation, RelationKind};

pub static BUILT_INS: LazyLock<BuiltIns> = LazyLock::new(|| BuiltIns::new(MACROS, ADAPTER_METHODS));

static ADAPTER_METHODS: &[Function] = &[
    Function("get_incremental_strategy_macro(model_context, strategy)", |scope, args| {
        strategy_macro(scope, args.optional_text("strategy").as_deref())
    }),
    Function("get_hard_deletes_behavior(config)", |scope, _| Ok(<&str>::from(HardDeletes::of(scope)?).into())),
];

static MACROS: &[&[Function]] = &[
    BUILT_IN_MATERIALIZATIONS,
    contract::MACROS,
    ddl::MACROS,
    merge::MACROS,
    schema_change::MACROS,
    snapshot_sql::MACROS,
    snapshot_strategy::MACROS,
    strategies::MACROS,
    test::MACROS,
];

/// They are macros too, so that a project's own materialization can wrap one.
static BUILT_IN_MATERIALIZATIONS: &[Function] = &[
    Function("materialization_view_duckdb()", |scope, _| Build::run(scope, |build| build.replace(RelationKind::View))),
    Function("materialization_table_duckdb()", |scope, _| {
        Build::run(scope, |build| build.replace(RelationKind::Table))
    }),
    Function("materialization_incremental_duckdb()", |scope, _| Build::run(scope, Build::incremental)),
    Function("materialization_table_function_duckdb()", |scope, _| Build::run(scope, Build::table_function)),
    Function("materialization_snapshot_default()", |scope, _| Build::run(scope, Build::snapshot)),
    Function("materialization_seed_default()", |scope, _| Build::run(scope, Build::seed)),
];

/// Macros that dbt's materializations call and ours do not. Overriding one would change nothing here, so it is refused.
const UNCALLED_MACROS: [&str; 14] = [
    "statement",
    "create_csv_table",
    "reset_csv_table",
    "load_csv_rows",
    "get_fixture_sql",
    "get_expected_sql",
    "get_unit_test_sql",
    "check_for_schema_changes",
    "sync_column_schemas",
    "get_assert_columns_equivalent",
    "get_table_columns_and_constraints",
    "build_snapshot_staging_table",
    "create_table_options",
    "collect_freshness",
];

pub fn check_overrides(project: &crate::project::Project) -> Result<()> {
    match UNCALLED_MACROS.iter().find_map(|name| builtins::overriding(project, &project.root().name, name)) {
        Some(own) => Err(Diagnostic::unsupported(format_args!("overriding the built-in macro {}", own.name))
            .at(&own.location())
            .hint("Remove or rename it to run this project here.")),
        None => Ok(()),
    }
}

/// Builds a model, seed or snapshot, and gives the adapter's word on it, such as `OK` or `INSERT 3`.
pub fn materialize(scope: &Arc<Scope>, node: &Node) -> Result<String> {
    if node.is_python() {
        python::check(scope, node)?;
    }
    let materialization = node.config.materialized();
    let name = materialization.name();
    let callee = own_materialization(scope, name).map(|own| own.value.clone()).or_else(|| {
        ["duckdb", "default"]
            .iter()
            .find_map(|adapter| builtins::lookup(scope, &format!("materialization_{name}_{adapter}")))
    });
    let callee = callee.ok_or_else(|| match materialization {
        Materialization::External | Materialization::MaterializedView => {
            Diagnostic::unsupported(format_args!("the {name} materialization")).hint("Use materialized='table'.")
        }
        _ => Diagnostic::error(Code::UnknownMaterialization, format!("There is no materialization named '{name}'"))
            .suggest(name, Materialization::USUAL.iter().copied()),
    });
    let returned = scope.call_value(&callee.map_err(|error| error.at(&node.place_of(name)))?, &[])?;
    let faulty =
        |fault: &str| Diagnostic::error(Code::BadMaterialization, format!("The materialization '{name}' {fault}"));
    let relations = returned.get_attr("relations").ok().filter(|relations| !relations.is_undefined());
    let relations = relations.and_then(|relations| relations.try_iter().ok());
    for relation in relations.ok_or_else(|| faulty("must end with return({'relations': [target_relation]})"))? {
        if let Some(relation) = relation.downcast_object_ref() {
            scope.adapter().remember(relation);
        }
    }
    let main = scope.notes.locked().results.get("main").cloned().flatten();
    let main = main.ok_or_else(|| faulty("never ran a statement named 'main'"))?;
    Ok(py::str(&main.get_attr("response").unwrap_or_default()))
}

/// Builds a node as a view of `original`, in place of its own code.
pub fn view_of(mut scope: Scope, node: Node, original: &Relation) -> Result<String> {
    let mut view = Node { detail: Default::default(), ..node };
    view.config.set(Key::Materialized, Materialization::View.name());
    let view = scope.node.insert(view.into()).clone();
    scope.set_compiled(&format!("select * from {original}").into());
    materialize(&scope.into(), &view)
}

/// The duckdb variant comes before the default one, and only the root project may replace a built-in.
pub fn own_materialization<'a>(scope: &'a Scope, name: &str) -> Option<&'a Arc<MacroDefinition>> {
    let project = &scope.project;
    let [specific, default] = ["duckdb", "default"].map(|adapter| format!("materialization_{name}_{adapter}"));
    let is_built_in = |name: &str| scope.built_ins.contains(name);
    let is_guarded = (is_built_in(&specific) || is_built_in(&default) || name == "test")
        && project.flag("require_explicit_package_overrides_for_builtin_materializations") != Some(false);
    let packages = &project.packages[..if is_guarded { 1 } else { project.packages.len() }];
    let find = |name: &str| packages.iter().find_map(|package| project.macros.get(&package.name, name));
    find(&specific).or_else(|| find(&default).filter(|_| !is_built_in(&specific)))
}

/// One run of a built-in materialization.
struct Build<'a> {
    scope: &'a Arc<Scope>,
    node: &'a Node,
    adapter: &'a Adapter,
    this: Relation,
    /// What stood under that name when the run began.
    existing: Option<Relation>,
    sql: Value,
}

impl<'a> Build<'a> {
    fn run(
        scope: &'a Arc<Scope>,
        materialization: impl FnOnce(&Self) -> Result<Option<RelationKind>>,
    ) -> Result<Value> {
        let node = scope
            .node
            .as_ref()
            .ok_or_else(|| Diagnostic::error(Code::Jinja, "A materialization can be called only for a node"))?;
        let this = node.relation(scope.project.quoting);
        let existing = scope.adapter().find(&this)?;
        let build = Self {
            scope,
            node,
            adapter: scope.adapter(),
            this,
            existing,
            sql: scope.lookup("sql").unwrap_or_default(),
        };
        let built = materialization(&build)?.map(|kind| build.this.of_kind(kind).into());
        Ok(py::dict([("relations", py::list(built))]))
    }

    fn hooks(&self, key: Key, in_transaction: bool) -> Result<()> {
        if self.node.config.hooks(key).any(|hook| hook.in_transaction == in_transaction) {
            self.scope.call("run_hooks", &[py::from_json(&self.node.config[key]), in_transaction.into()])?;
        }
        Ok(())
    }

    fn pre_hooks(&self) -> Result<()> {
        self.hooks(Key::PreHook, false)?;
        self.hooks(Key::PreHook, true)
    }

    /// Whether building takes nothing but one statement, which then needs no transaction around it.
    fn is_plain(&self) -> bool {
        let config = &self.node.config;
        let has_extras = self.node.is_python()
            || config.has_hooks()
            || config.enforces_contract()
            || [Key::SqlHeader, Key::Indexes, Key::PersistDocs, Key::TableProperties]
                .into_iter()
                .any(|key| config.has(key));
        let steps = ["create_table_as", "create_view_as", "get_create_view_as_sql", "persist_docs", "apply_grants"];
        !has_extras && !steps.iter().any(|name| self.scope.overrides(name))
    }

    /// Notes the statement that target/run shows.
    fn record_main(&self, sql: &str, response: &str) -> Result<()> {
        self.scope.notes.locked().main_sql = Some(sql.into());
        self.scope.call("store_raw_result", &["main".into(), response.into()]).map(drop)
    }

    fn main(&self, sql: &str) -> Result<()> {
        self.record_main(sql, "OK")?;
        if self.node.config.has(Key::SqlHeader) {
            self.adapter.mark_touched();
        }
        self.adapter.execute(sql)
    }

    fn create_table_sql(&self, temporary: bool, relation: &Relation, select: &Value) -> Result<String> {
        let select = if self.node.is_python() { &self.run_python()? } else { select };
        self.scope.call_text("create_table_as", &[temporary.into(), relation.clone().into(), select.clone()])
    }

    fn full_refresh(&self) -> Result<bool> {
        Ok(self.scope.call("should_full_refresh", &[])?.is_true())
    }

    /// Indexes for a new table, grants, comments, post-hooks, and the commit.
    fn finish(&self, kind: RelationKind, is_new: bool) -> Result<Option<RelationKind>> {
        let (config, built) = (&self.node.config, self.this.of_kind(kind));
        let relation = Value::from(built.clone());
        let is_wanted = |key: Key, name: &str| config.has(key) || self.scope.overrides(name);
        // dbt's table alone runs its post-hooks before the comments; every other runs them after.
        let hooks_first = config.materialized() == Materialization::Table;
        if is_new && kind == RelationKind::Table && config.has(Key::Indexes) {
            self.scope.call("create_indexes", std::slice::from_ref(&relation))?;
        }
        if hooks_first {
            self.hooks(Key::PostHook, true)?;
        }
        if is_wanted(Key::Grants, "apply_grants") {
            self.scope.call(
                "apply_grants",
                &[relation.clone(), py::from_json(&config[Key::Grants]), self.existing.is_some().into()],
            )?;
        }
        if is_wanted(Key::PersistDocs, "persist_docs") {
            self.scope.call(
                "persist_docs",
                &[relation, self.scope.lookup("model").unwrap_or_default(), true.into(), true.into()],
            )?;
        }
        if !hooks_first {
            self.hooks(Key::PostHook, true)?;
        }
        self.adapter.commit()?;
        self.adapter.remember(&built);
        self.hooks(Key::PostHook, false)?;
        Ok(Some(kind))
    }
}
