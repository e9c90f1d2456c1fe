//! `ref` and `source`: the one place where a relation gets its sample filter.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::lock::Locked;
use dabble_jinja::{Value, py};
use serde_json::json;

use super::adapter_object::AdapterObject;
use super::function::misuse;
use super::relation_object::RelationClass;
use super::runtime_config::RuntimeConfig;
use super::{Execution, Scope, Stage, unsupported};
use crate::manifest::{Node, NodeId, Reference, ResourceType};
use crate::relation::{EventTimeFilter, Relation};

fn names(callee: &str, args: &[Value]) -> Result<Vec<String>> {
    let text = |value: &Value| {
        value
            .as_str()
            .map(String::from)
            .ok_or_else(|| misuse(format!("The arguments of {callee}() must be strings, not {}", py::repr(value))))
    };
    py::split_kwargs(args).0.iter().map(text).collect()
}

pub fn read_ref(args: &[Value]) -> Result<Reference> {
    // The package may be given as none.
    let mut names = names("ref", if args.len() > 1 && args[0].is_none() { &args[1..] } else { args })?;
    let version =
        py::split_kwargs(args).1.into_iter().find(|(key, value)| (key == "version" || key == "v") && value.is_true());
    match (names.pop(), names.pop(), names.pop()) {
        (Some(name), package, None) => {
            Ok(Reference::Ref { package, name, version: version.map(|(_, value)| py::to_json(&value)) })
        }
        _ => Err(misuse("ref() takes a name, or a package and a name")),
    }
}

pub fn read_source(args: &[Value]) -> Result<Reference> {
    let [source, table] = names("source", args)?
        .try_into()
        .map_err(|_| misuse("source() takes exactly two arguments: the source's name and the table's"))?;
    Ok(Reference::Source { source, table })
}

pub fn read_metric(args: &[Value]) -> Result<Reference> {
    names("metric", args)?.pop().map(Reference::Metric).ok_or_else(|| misuse("metric() takes a name"))
}

pub(super) fn function(scope: &Arc<Scope>, read: fn(&[Value]) -> Result<Reference>) -> Value {
    let caller = scope.clone();
    let scope = scope.clone();
    let attribute = move |name: &str| match name {
        "config" => Some(RuntimeConfig::of_root(&scope.session, &scope.project)),
        "current_project" => Some(scope.project.root().name.clone().into()),
        "model" => Some(scope.node_object()),
        "db_wrapper" => Some(Value::from_object(AdapterObject(scope.clone()))),
        "Relation" => Some(Value::from_object(RelationClass(scope.project.quoting))),
        "resolve_limit" => Some(scope.execution().filter(|it| it.empty && scope.mocks.is_none()).map(|_| 0).into()),
        _ => unsupported::REF.member(name),
    };
    let function = py::function(move |_, args| Ok(resolve(&caller, read(args)?)?));
    py::Record::new("Resolver", attribute).called_as(function).into()
}

fn resolve(scope: &Scope, reference: Reference) -> Result<Value> {
    let Stage::Run { execution, id: own_id } = &scope.stage else {
        scope.notes.locked().references.push(reference);
        // While parsing, dbt answers every ref with the node's own relation.
        return Ok(scope.this().into());
    };
    let manifest = &execution.manifest;
    let id = manifest.find(&scope.package, &reference)?.ok_or_else(|| match &scope.node {
        Some(node) => manifest.not_found(node, &reference),
        None => Diagnostic::error(Code::MissingRef, format!("{reference} was not found")),
    })?;
    let target = &manifest.nodes[id];
    if target.kind == ResourceType::Metric {
        return Ok(py::from_json(&json!({"metric_name": &*target.name, "package_name": &*target.package})));
    }
    let relation = match (&scope.mocks, &scope.node) {
        (Some(mocks), _) if mocks.inputs.contains(&id) => Relation::cte(&mock_name(target), scope.dialect()),
        (Some(_), _) => {
            let message = format!("The model reads {reference}, but the unit test gives no input for it");
            return Err(Diagnostic::error(Code::BadUnitTest, message)
                .hint("Add it under `given:`, with `rows: []` if it does not matter."));
        }
        (None, None) if target.is_ephemeral() => {
            return Err(misuse(format!("An operation cannot refer to the ephemeral model {}", target.name)));
        }
        (None, Some(node))
            if target.kind != ResourceType::Source
                && own_id.is_some_and(|own| manifest.graph.parents(own).all(|parent| parent != id)) =>
        {
            let message = format!("dbt could not see, while parsing, that {} depends on {reference}", node.name);
            let hint = format!(
                "dbt can miss a ref that is inside a condition. Add this line at the top: -- depends_on: {{{{ \
                     {reference} }}}}"
            );
            return Err(Diagnostic::error(Code::HiddenRef, message).hint(hint));
        }
        _ => Relation {
            empty: execution.empty,
            filter: event_time_filter(scope, execution, target),
            ..relation_to_read(execution, id)?
        },
    };
    scope.notes.locked().reads.push((id, relation.clone()));
    Ok(relation.into())
}

/// The name of the CTE that stands in for a unit test's input.
pub fn mock_name(input: &Node) -> String {
    if input.source().is_some() { input.search_name().replace('.', "__") } else { input.alias.to_string() }
}

/// Under `--defer`, a parent that is not built here is read from the other state.
pub fn relation_to_read(execution: &Execution, id: NodeId) -> Result<Relation> {
    let node = &execution.manifest.nodes[id];
    if node.is_ephemeral() {
        return Ok(Relation::cte(&node.alias, execution.manifest.project.target.dialect));
    }
    let own = execution.manifest.relation(node);
    let Some(deferred) = execution.deferred.get(&id) else { return Ok(own) };
    let is_favoured = execution.session.invocation.favor_state && !execution.selected.contains(id);
    Ok(if is_favoured || execution.session.adapter.find(&own)?.is_none() { deferred.clone() } else { own })
}

/// The filter uses the `event_time` of the node that is read. Only the refs of models and snapshots are filtered.
fn event_time_filter(scope: &Scope, execution: &Execution, target: &Node) -> Option<EventTimeFilter> {
    let window = match (scope.batch.as_ref().map(|batch| batch.window), execution.sample) {
        (Some(batch), Some(sample)) => batch.intersect(sample),
        (batch, sample) => batch.or(sample)?,
    };
    scope.node.as_ref().filter(|reader| matches!(reader.kind, ResourceType::Model | ResourceType::Snapshot))?;
    Some(EventTimeFilter { column: target.event_time_column(scope.dialect())?, window })
}
