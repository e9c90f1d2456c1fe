//! Materializations: the SQL that turns a compiled node into a table, a view or a test result.
//!
//! Where dbt calls a macro, the code here calls it too, or else refuses a project's own version of it.

mod build;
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
pub(crate) mod test;
pub(crate) mod unit_test;

use std::sync::{Arc, LazyLock};

use dabble_base::diagnostic::{Code, ConfigClue, Diagnostic, Result};
use dabble_base::lock::Locked;
use dabble_jinja::{Value, py};

use self::build::Build;
pub use self::csv_types::{bare_number, seed_rows};
pub use self::ddl::column_addition;
pub use self::snapshot::{SnapshotRun, StagedSnapshotHandler, check_meta_columns};
pub use self::snapshot_strategy::{HISTORY, SOURCE, Strategy};
use self::strategies::strategy_macro;
use crate::context::function::Function;
use crate::context::{BuiltIns, Scope, builtins};
use crate::manifest::Node;
pub use crate::manifest::config::HardDeletes;
use crate::manifest::config::{self, Key, Materialization};
use crate::project::macros::MacroDefinition;
use crate::relation::{Relation, RelationKind};

pub static BUILT_INS: LazyLock<BuiltIns> = LazyLock::new(|| BuiltIns::new(MACROS, ADAPTER_METHODS));

static ADAPTER_METHODS: &[Function] = &[
    Function("valid_snapshot_target(relation, column_names)", snapshot::check_target),
    Function("assert_valid_snapshot_target_given_strategy(relation, column_names, strategy)", snapshot::check_target),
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

/// The materializations are also macros, so that a project's own materialization can call one.
static BUILT_IN_MATERIALIZATIONS: &[Function] = &[
    Function("materialization_view_duckdb()", |scope, _| Build::run(scope, |build| build.replace(RelationKind::View))),
    Function("materialization_table_duckdb()", |scope, _| {
        Build::run(scope, |build| build.replace(RelationKind::Table))
    }),
    Function("materialization_incremental_duckdb()", |scope, _| Build::run(scope, Build::incremental)),
    Function("materialization_table_function_duckdb()", |scope, _| Build::run(scope, Build::table_function)),
    Function("materialization_snapshot_default()", |scope, _| Build::run(scope, Build::snapshot)),
    Function("materialization_seed_default()", |scope, _| Build::run(scope, Build::seed)),
    Function("materialization_test_default()", |scope, _| Build::run(scope, test::materialization)),
];

/// Builds a model, seed or snapshot, and returns the adapter's response, such as `OK` or `INSERT 3`.
pub fn materialize(scope: &Arc<Scope>, node: &Node) -> Result<String> {
    scope.refuse_overrides(&["statement"])?;
    if node.is_python() {
        python::check(scope, node)?;
    }
    let name = node.config.materialized().name();
    let returned = scope.call_value(&find_materialization(scope, node)?, &[])?;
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

/// The macro that builds a node.
pub fn find_materialization(scope: &Arc<Scope>, node: &Node) -> Result<Value> {
    let materialization = node.config.materialized();
    let name = materialization.name();
    let callee = own_materialization(scope, name).map(|own| own.value.clone()).or_else(|| {
        ["duckdb", "default"]
            .iter()
            .find_map(|adapter| builtins::lookup(scope, &format!("materialization_{name}_{adapter}")))
    });
    callee.ok_or_else(|| {
        let clue = ConfigClue::Name(Key::Materialized.name().into());
        let place = config::place_of(&scope.project, &scope.session.files, node, &clue);
        let unknown =
            Diagnostic::error(Code::UnknownMaterialization, format!("There is no materialization named '{name}'"));
        let usual = Materialization::USUAL.iter().copied();
        let error = match (materialization, place.as_ref().and_then(|place| place.value.as_ref())) {
            (Materialization::External | Materialization::MaterializedView, _) => {
                Diagnostic::unsupported(format_args!("the {name} materialization")).hint("Use materialized='table'.")
            }
            (_, Some(value)) => unknown.suggest_at(value, name, usual),
            (_, None) => unknown.suggest(name, usual),
        };
        error.at(place.as_ref().map_or(&node.at, |place| place.most_exact()))
    })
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
    let is_guarded = (is_built_in(&specific) || is_built_in(&default))
        && project.flag("require_explicit_package_overrides_for_builtin_materializations") != Some(false);
    let packages = &project.packages[..if is_guarded { 1 } else { project.packages.len() }];
    let find = |name: &str| packages.iter().find_map(|package| project.macros.get(&package.name, name));
    find(&specific).or_else(|| find(&default).filter(|_| !is_built_in(&specific)))
}
