//! Exposures and the semantic layer in the manifest, where the short forms of YAML are written out.

use dabble_base::json::{self, Json, JsonExt, fill};
use serde_json::json;

use super::node::references_json;
use crate::manifest::config::Key;
use crate::manifest::{Manifest, Node, NodeId, ResourceType};

pub(super) fn described_json(node: &Node, given: &Json, links: Option<(&Manifest, NodeId)>) -> Json {
    let [refs, sources, metrics] = references_json(node);
    let config = &node.config;
    let mut all = match node.kind {
        ResourceType::Exposure => {
            let mut all = fill(json!({"type": null, "label": null, "maturity": null, "url": null}), given);
            all["owner"] = owner_json(&given["owner"]);
            json::extend(
                &mut all,
                json!({"meta": config[Key::Meta], "tags": node.tags, "sources": sources, "metrics": metrics}),
            );
            all
        }
        ResourceType::Metric => json!({
            "label": given["label"].as_str().unwrap_or(&node.name), "type": given["type"],
            "type_params": type_params(given), "filter": filter(&given["filter"]),
            "time_granularity": given["time_granularity"], "sources": [], "metrics": [], "group": config[Key::Group],
            "meta": config[Key::Meta], "tags": node.tags,
        }),
        ResourceType::SemanticModel => semantic_model(given, links),
        _ => saved_query(node, given),
    };
    all["refs"] = refs;
    all
}

pub(super) fn owner_json(given: &Json) -> Json {
    let mut owner = json!({"email": null, "name": null});
    json::extend(&mut owner, json::object(given.clone()).into());
    owner
}

fn filter(given: &Json) -> Json {
    let filters = given.items().iter().map(|sql| json!({"where_sql_template": sql}));
    given.truthy().then(|| json!({"where_filters": filters.collect::<Json>()})).into()
}

/// A measure or metric that another metric uses, given by name or in full.
fn input(given: &Json) -> Json {
    let name = given.get("name").unwrap_or(given);
    given.truthy().then(|| json!({"name": name, "filter": filter(&given["filter"]), "alias": given["alias"]})).into()
}

/// "7 days"
fn window(given: &Json) -> Json {
    let Some((count, unit)) = given.as_str().and_then(|text| text.split_once(' ')) else { return Json::Null };
    json!({"count": count.parse::<i64>().unwrap_or_default(), "granularity": unit.trim_end_matches('s')})
}

fn type_params(metric: &Json) -> Json {
    let params = metric.get("type_params").unwrap_or(metric);
    let conversion = &params["conversion_type_params"];
    let cumulative = &params["cumulative_type_params"];
    let measures = [&params["measure"], &conversion["base_measure"], &conversion["conversion_measure"]];
    json!({
        "measure": input(&params["measure"]),
        "input_measures": measures.into_iter().flat_map(JsonExt::items).map(input).collect::<Json>(),
        "numerator": input(&params["numerator"]),
        "denominator": input(&params["denominator"]),
        "expr": params["expr"].text_if_set(),
        "window": window(&params["window"]),
        "grain_to_date": params["grain_to_date"],
        "metrics": params["metrics"].items().iter().chain(params["input_metrics"].items()).map(input).collect::<Json>(),
        "conversion_type_params": conversion.truthy().then(|| json!({
            "base_measure": input(&conversion["base_measure"]),
            "conversion_measure": input(&conversion["conversion_measure"]),
            "entity": conversion["entity"], "window": window(&conversion["window"]),
        })),
        "cumulative_type_params": cumulative.truthy().then(|| json!({
            "window": window(&cumulative["window"]), "grain_to_date": cumulative["grain_to_date"],
        })),
    })
}

fn semantic_model(given: &Json, links: Option<(&Manifest, NodeId)>) -> Json {
    let elements = |key: &str, own: Json| -> Json {
        let element = |element: &Json| {
            let mut all = fill(json!({"name": null, "description": null, "label": null}), element);
            json::extend(&mut all, fill(own.clone(), element));
            all["expr"] = (!element["expr"].is_null()).then(|| element["expr"].text()).into();
            all
        };
        given[key].items().iter().map(element).collect()
    };
    let relation = links.and_then(|(manifest, id)| {
        let model = &manifest.nodes[manifest.graph.parents(id).next()?];
        Some(json!({
            "alias": &*model.alias, "schema_name": model.schema.as_deref(), "database": model.database.as_deref(),
            "relation_name": manifest.relation(model).render(),
        }))
    });
    let mut all = fill(json!({"model": null, "label": null, "defaults": null, "primary_entity": null}), given);
    let measure = json!({"agg": null, "create_metric": false, "agg_params": null, "agg_time_dimension": null});
    all["node_relation"] = relation.into();
    all["entities"] = elements("entities", json!({"type": null, "role": null}));
    all["measures"] = elements("measures", measure);
    all["dimensions"] = elements("dimensions", json!({"type": null, "is_partition": false, "type_params": null}));
    all
}

fn saved_query(node: &Node, given: &Json) -> Json {
    let mut params =
        fill(json!({"metrics": [], "group_by": [], "order_by": [], "limit": null}), &given["query_params"]);
    params["where"] = filter(&given["query_params"]["where"]);
    let export = |export: &Json| {
        let own = &export["config"];
        let export_as = own.get(Key::ExportAs.name()).unwrap_or(&node.config[Key::ExportAs]);
        json!({
            "name": export["name"],
            "config": {"export_as": export_as, "schema_name": own["schema"], "alias": own["alias"]},
        })
    };
    json!({
        "query_params": params, "exports": given["exports"].items().iter().map(export).collect::<Json>(),
        "label": given["label"], "group": node.config[Key::Group], "tags": node.tags,
    })
}
