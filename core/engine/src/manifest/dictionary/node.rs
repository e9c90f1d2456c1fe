//! A node as dbt's manifest shows it. The same dictionary serves `model`, `graph`, `ls --output json` and `state:`.

use dabble_base::json::{self, Json, JsonExt, Map};
use dabble_base::text::join;
use dabble_base::time::iso_text;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::semantic;
use crate::manifest::config::{self, Key};
use crate::manifest::{
    Column, Detail, Fixture, MacroUse, Manifest, Node, NodeId, Reference, ResourceType, Source, UnitTest,
};
use crate::project::Project;

/// dbt identifies a seed larger than this by its path, and not by its content.
const MAX_HASHED_SEED: usize = 1 << 20;

/// `links` is absent while the node is still being parsed.
pub fn node_json(project: &Project, node: &Node, links: Option<(&Manifest, NodeId)>) -> Json {
    let parents = links
        .iter()
        .flat_map(|(manifest, id)| manifest.graph.parents(*id).map(|parent| &*manifest.nodes[parent].unique_id));
    let macros = node.called_macros.iter().map(|used| match used {
        MacroUse::Own(definition) => definition.unique_id(),
        MacroUse::BuiltIn(name) => format!("macro.dbt.{name}"),
    });
    let mut all = json!({
        "name": &*node.name,
        "resource_type": node.kind,
        "package_name": &*node.package,
        "path": node.path,
        "original_file_path": project.package(&node.package).own_path(&node.file.path),
        "unique_id": &*node.unique_id,
        "fqn": node.fqn,
        "description": node.description,
        "config": node.config.to_json(),
        "created_at": 0.0,
    });
    if node.kind != ResourceType::Source {
        all["depends_on"] = json!({"macros": macros.collect::<Vec<_>>(), "nodes": parents.collect::<Vec<_>>()});
    }
    if node.kind != ResourceType::UnitTest {
        all["unrendered_config"] = unrendered_config(project, node).into();
    }
    let own = match &node.detail {
        Detail::Source(source) => source_json(project, node, source),
        Detail::UnitTest(test) => unit_test_json(test),
        Detail::Described(properties) => semantic::described_json(node, properties, links),
        _ => executable_json(project, node, links.map(|(manifest, _)| manifest)),
    };
    json::extend(&mut all, own);
    if node.kind == ResourceType::Seed {
        all["depends_on"].as_object_mut().map(|depends_on| depends_on.remove("nodes"));
    }
    all
}

/// Here each layer replaces the one before, key by key.
fn unrendered_config(project: &Project, node: &Node) -> Map {
    let none = Map::new();
    let from_yaml = node.patch.as_ref().map_or(&none, |patch| &patch.unrendered_config);
    config::layers(
        project,
        |package| &package.unrendered_configs,
        (node.kind, &node.fqn),
        [from_yaml, &node.inline_config],
    )
    .flat_map(Map::clone)
    .collect()
}

pub(super) fn references_json(node: &Node) -> [Json; 3] {
    let mut refs = Vec::new();
    let mut sources = Vec::new();
    let mut metrics = Vec::new();
    for reference in &node.references {
        match reference {
            Reference::Ref { package, name, version } => {
                refs.push(json!({"name": name, "package": package, "version": version}))
            }
            Reference::Source { source, table } => sources.push(json!([source, table])),
            Reference::Metric(name) => metrics.push(json!([name])),
            Reference::Measure(_) | Reference::SemanticModel(_) => {}
        }
    }
    [refs.into(), sources.into(), metrics.into()]
}

fn columns_json(node: &Node) -> Json {
    let column_json = |column: &Column| {
        let mut all = json!({
            "name": column.name, "description": column.description, "meta": column.meta, "data_type": column.data_type,
            "constraints": column.constraints, "quote": column.quote,
            "config": {"meta": column.meta, "tags": column.tags},
            "tags": column.tags, "granularity": null, "dimension": null, "entity": null, "doc_blocks": [],
        });
        json::extend(&mut all, column.extra.clone().into());
        (column.name.clone(), all)
    };
    node.columns.iter().map(column_json).collect()
}

fn checksum(node: &Node, original_path: &str) -> Json {
    let bytes = node.file.bytes().trim_ascii();
    let hash = |text: String| json!({"name": "sha256", "checksum": format!("{:x}", Sha256::digest(text))});
    let text = || String::from_utf8_lossy(bytes);
    match node.kind {
        _ if node.generic_test().is_some() => json!({"name": "none", "checksum": ""}),
        ResourceType::Seed if bytes.len() > MAX_HASHED_SEED => json!({"name": "path", "checksum": original_path}),
        ResourceType::Seed => hash(text().replace("\r\n", "\n").replace('\r', "\n")),
        _ => hash(join(text().split_whitespace(), " ")),
    }
}

fn executable_json(project: &Project, node: &Node, manifest: Option<&Manifest>) -> Json {
    let config = &node.config;
    let patch = node.patch.as_deref();
    let has_relation = node.is_relational(project.parse_flags.store_failures) && !node.is_ephemeral();
    let patch_path =
        patch.map(|patch| format!("{}://{}", patch.package, project.package(&patch.package).own_path(&patch.at.file)));
    let mut all = json!({
        "database": node.database.as_deref(),
        "schema": node.schema.as_deref().unwrap_or_default(),
        "alias": &*node.alias,
        "checksum": checksum(node, project.package(&node.package).own_path(&node.file.path)),
        "tags": node.tags,
        "columns": columns_json(node),
        "meta": config[Key::Meta],
        "group": manifest.map_or(config.group(), |manifest| manifest.group_of(node)),
        "docs": json::fill(json!({"show": true, "node_color": null}), &config[Key::Docs]),
        "patch_path": patch_path,
        "build_path": null,
        "relation_name": has_relation.then(|| node.relation(project.quoting).render()),
        "raw_code": node.raw_code(),
        "doc_blocks": [],
    });
    if node.kind == ResourceType::Seed {
        all["root_path"] = project.package(&node.package).folder.trim_end_matches('/').into();
        return all;
    }
    let [refs, sources, metrics] = references_json(node);
    let language = if node.is_python() { "python" } else { "sql" };
    let contract =
        json::fill(json!({"enforced": false, "alias_types": true, "checksum": null}), &config[Key::Contract]);
    let code = json!({
        "language": language, "refs": refs, "sources": sources, "metrics": metrics, "functions": [],
        "compiled_path": null, "contract": contract,
    });
    json::extend(&mut all, code);
    let own = match &node.detail {
        Detail::Hook { index } => json!({"index": index}),
        Detail::GenericTest(test) => {
            let kwargs: Map = test
                .arguments
                .iter()
                .map(|(name, value)| (name.clone(), value.to_json()))
                .chain([("model".into(), test.model_argument().into())])
                .collect();
            let prefix = test.namespace.as_ref().map_or(String::new(), |namespace| format!("{namespace}."));
            json!({
                "raw_code": format!("{{{{ {prefix}test_{}(**_dbt_generic_test_kwargs) }}}}", test.name),
                "column_name": test.column,
                "file_key_name": test.entry,
                "attached_node": manifest.and_then(|manifest| Some(&*manifest.attached_node(node)?.unique_id)),
                "test_metadata": {"name": test.name, "kwargs": kwargs, "namespace": test.namespace},
            })
        }
        _ if node.kind == ResourceType::Model => json!({
            "access": config[Key::Access],
            "constraints": node.model_constraints(),
            "version": node.version().map(|version| &version.number),
            "latest_version": node.version().map(|version| &version.latest),
            "deprecation_date": patch.and_then(|patch| patch.deprecation_date).map(|date| iso_text(date) + "+00:00"),
            "primary_key": manifest.map_or(Vec::new(), |manifest| primary_key(manifest, node)),
            "time_spine": patch.filter(|patch| patch.entry.is_map()).map(|patch| patch.entry.to_json()),
        }),
        _ => json!({}),
    };
    json::extend(&mut all, own);
    all
}

/// The primary key, taken from a constraint if there is one. Otherwise the columns tested as unique and not null, or
/// else those tested as unique.
fn primary_key(manifest: &Manifest, model: &Node) -> Vec<String> {
    let is_key = |constraint: &&Json| constraint["type"] == "primary_key";
    let of_model = model.model_constraints().iter().find(is_key).map(|constraint| constraint["columns"].texts());
    let of_column = || {
        model
            .columns
            .iter()
            .find(|column| column.constraints.iter().any(|constraint| is_key(&constraint)))
            .map(|column| vec![column.name.clone()])
    };
    of_model.or_else(of_column).unwrap_or_else(|| {
        let id = manifest.named(&model.name).find(|id| manifest.nodes[*id].unique_id == model.unique_id);
        let tested = |name: &str| -> Vec<String> {
            let tests = id
                .into_iter()
                .flat_map(|id| manifest.graph.children(id))
                .filter_map(|child| manifest.nodes[child].generic_test());
            let arguments = tests.filter(|test| test.name == name).flat_map(|test| &test.arguments);
            let columns = arguments.filter(|(key, _)| key == "column_name" || key == "combination_of_columns");
            columns.flat_map(|(_, value)| value.texts()).collect()
        };
        let mut unique = [tested("unique"), tested("unique_combination_of_columns")].concat();
        let not_null = tested("not_null");
        unique.sort();
        unique.dedup();
        let both: Vec<_> = unique.iter().filter(|column| not_null.contains(column)).cloned().collect();
        if both.is_empty() { unique } else { both }
    })
}

fn source_json(project: &Project, node: &Node, source: &Source) -> Json {
    let [database, schema, identifier, column] = source.quoting;
    let mut all = json!({
        "database": node.database.as_deref(),
        "schema": node.schema.as_deref(),
        "source_name": source.source_name,
        "identifier": &*node.alias,
        "quoting": {"database": database, "schema": schema, "identifier": identifier, "column": column},
        "loaded_at_field": node.config[Key::LoadedAtField],
        "loaded_at_query": node.config[Key::LoadedAtQuery],
        "freshness": node.config[Key::Freshness],
        "columns": columns_json(node),
        "meta": node.config[Key::Meta],
        "tags": node.tags,
        "patch_path": null,
        "relation_name": node.relation(project.quoting).render(),
        "doc_blocks": [],
    });
    json::extend(&mut all, source.properties.clone());
    all
}

fn unit_test_json(test: &UnitTest) -> Json {
    let fixture_json = |fixture: &Fixture| json!({"rows": fixture.rows, "format": <&str>::from(fixture.format), "fixture": fixture.file});
    let input_json = |fixture: &Fixture| {
        let mut input = json!({"input": fixture.input});
        json::extend(&mut input, fixture_json(fixture));
        input
    };
    let overrides = || json::fill(json!({"macros": {}, "vars": {}, "env_vars": {}}), &test.overrides.to_json());
    let versions = || json::fill(json!({"include": null, "exclude": null}), &test.versions);
    json!({
        "model": test.model,
        "given": test.given.iter().map(input_json).collect::<Json>(),
        "expect": fixture_json(&test.expect),
        "overrides": test.overrides.is_map().then(overrides),
        "versions": test.versions.is_object().then(versions),
        "version": test.version,
    })
}
