//! Functions that the project's SQL calls in a schema, and that neither a hook nor the warehouse has. Each is made up
//! as a function that gives null, in the type that its callers need.

use dabble_base::text::join;
use dabble_engine::adapter::Adapter;
use dabble_engine::manifest::Manifest;
use dabble_engine::relation::Relation;
use dabble_sql::ast::Function;
use dabble_sql::{Dialect, arguments, type_name};

use super::choices::Choices;
use super::lineage::Lineage;
use super::slots::SlotId;
use super::terms::Term;
use super::types::Type;
use super::{MADE_UP, MadeUpTable};
use crate::intake::kind::is_one_of;
use crate::intake::sources::{schema_sql, stored};

/// The first parts of the names of the warehouses' own functions.
const BUILT_IN: &str = "safe net ml ai obj hll_count kll_quantiles keys aead snowflake pg_catalog system builtin";

/// The parts of a function's name in lower case, and the number of its arguments.
pub type Call = (Vec<String>, usize);

impl Lineage {
    /// The result of a call, if the function may have to be made up.
    pub fn own_function(&mut self, call: &Function) -> Option<Term> {
        let path: Vec<_> = call.name.0.iter().filter_map(|part| Some(part.as_ident()?.value.to_lowercase())).collect();
        let [.., schema, name] = &path[..] else { return None };
        let is_hooks = self.places.made_by_hooks.iter().any(|own| own.ends_with(&[schema.clone(), name.clone()]));
        let is_bare_hooks = self.places.made_by_hooks.contains(&vec![name.clone()]);
        if self.dialect == Dialect::DuckDb || is_one_of(&path[0], BUILT_IN) || is_hooks || is_bare_hooks {
            return None;
        }
        let slots = &mut self.slots;
        let result = self.functions.entry((path, arguments(call).len())).or_insert_with(|| slots.add_table(""));
        Some(Term::of_slots(vec![*result]))
    }
}

/// `None` if the warehouse has the function.
pub fn plan(
    manifest: &Manifest,
    adapter: &Adapter,
    choices: &Choices,
    relation: &Relation,
    (count, result): (usize, SlotId),
) -> Option<MadeUpTable> {
    let name = relation.render();
    if adapter.translate(&format!("select {name}({})", join(vec!["null"; count], ", "))).is_ok() {
        return None;
    }
    let returns = type_name(duckdb_type(choices.stored(result)), adapter.dialect());
    let parameters = join((0..count).map(|index| format!("a{index} any type")), ", ");
    // DuckDB forgets the type of an expression on a constant null, so this one depends on an argument.
    let null = if count == 0 { "null" } else { "case when a0 is null then null end" };
    let create =
        format!("create function if not exists {name}({parameters}) return cast({null} /* {MADE_UP} */ as {returns})");
    let sql = format!("{}\n{};", schema_sql(manifest, &stored(relation)), adapter.translate(&create).ok()?);
    Some(MadeUpTable { name: format!("{}.{}()", relation.schema.as_deref()?, relation.name()), sql })
}

/// The names of the functions that were made up.
pub fn made_up_functions(adapter: &Adapter) -> Vec<String> {
    if adapter.dialect() == Dialect::DuckDb {
        return Vec::new();
    }
    let name = "lower(schema_name) || '.' || split_part(function_name, '/', 1) || '()'";
    let from = format!("from duckdb_functions() where contains(macro_definition, '{MADE_UP}') order by all");
    adapter.select(&[name], &from).unwrap_or_default().concat()
}

fn duckdb_type(chosen: Type) -> &'static str {
    match chosen {
        Type::Integer => "BIGINT",
        Type::Decimal => "DOUBLE",
        Type::Boolean => "BOOLEAN",
        Type::Date => "DATE",
        Type::Timestamp | Type::DateTime => "TIMESTAMP",
        Type::Json => "JSON",
        Type::List => "VARCHAR[]",
        _ => "VARCHAR",
    }
}
