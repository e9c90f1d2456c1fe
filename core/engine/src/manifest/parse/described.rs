//! Nodes that YAML alone defines and that never run: exposures, and the semantic layer.

use dabble_base::diagnostic::Result;
use dabble_base::json::{self, Json, JsonExt};
use dabble_base::yaml::Yaml;
use serde_json::json;

use super::properties::Entry;
use super::{Parser, read_reference};
use crate::manifest::{Detail, Reference, ResourceType, config};

const EXPOSURE_TYPES: [&str; 5] = ["dashboard", "notebook", "analysis", "ml", "application"];

impl Parser<'_> {
    fn add_described(&mut self, kind: ResourceType, entry: &Entry, properties: Json, references: Vec<Reference>) {
        let yaml = entry.yaml;
        let mut node = self.draft(
            kind,
            &entry.name,
            self.fqn(self.relative, &[&entry.name]),
            self.at(yaml.find("name").unwrap_or(yaml)),
        );
        let beside_config =
            ["tags", "meta"].into_iter().filter_map(|key| Some((key.to_owned(), yaml.find(key)?.to_json())));
        for (key, value) in beside_config.chain(yaml.get("config").to_map()) {
            config::merge(&mut node.inline_config, &key, &value);
        }
        node.description = yaml.get("description").text().unwrap_or_default();
        node.references = references;
        node.detail = Detail::Described(properties);
        let node = self.configure(node);
        self.add(node);
    }

    fn reference(&self, yaml: &Yaml) -> Result<Reference> {
        read_reference(&yaml.text().unwrap_or_default()).map_err(|error| error.at(&self.at(yaml)))
    }

    pub(super) fn exposure_entry(&mut self, entry: &Entry) -> Result<()> {
        self.require_owner(entry)?;
        if !entry.yaml.get("type").as_str().is_some_and(|kind| EXPOSURE_TYPES.contains(&kind)) {
            return Err(self.invalid(
                entry.yaml,
                format!("The exposure {} needs a `type`, one of: {}", entry.name, EXPOSURE_TYPES.join(", ")),
            ));
        }
        let references =
            self.list(entry.yaml, "depends_on")?.iter().map(|text| self.reference(text)).collect::<Result<_>>()?;
        self.add_described(ResourceType::Exposure, entry, entry.yaml.to_json(), references);
        Ok(())
    }

    pub(super) fn semantic_model_entry(&mut self, entry: &Entry) -> Result<()> {
        let model = self.reference(entry.yaml.get("model"))?;
        self.add_described(ResourceType::SemanticModel, entry, entry.yaml.to_json(), vec![model]);
        for measure in self
            .list(entry.yaml, "measures")?
            .iter()
            .filter(|measure| measure.get("create_metric").as_bool() == Some(true))
        {
            let name = self.name_of(measure, "measures")?;
            let metric = json!({"name": name, "label": measure.get("label").text().unwrap_or(name.clone()),
                "type": "simple", "type_params": {"measure": name}});
            let yaml = &Yaml::from_json(&metric, &measure.range);
            self.metric_entry(&Entry { name, yaml, unrendered: yaml }, None)?;
        }
        Ok(())
    }

    /// The newer form, in which a model's entry holds its semantic model and simple metrics.
    pub(super) fn embedded_semantics(&mut self, model: &Entry) -> Result<()> {
        let settings = model.yaml.get("semantic_model");
        if settings.is_null() || settings.as_bool().or(settings.get("enabled").as_bool()) == Some(false) {
            return Ok(());
        }
        let name = settings.get("name").text().unwrap_or_else(|| model.name.clone());
        let reference = Reference::to_model(&model.name, None);
        let mut properties = json!({"model": reference.to_string(),
            "defaults": {"agg_time_dimension": model.yaml.get("agg_time_dimension").text()}});
        for (key, plural) in [("entity", "entities"), ("dimension", "dimensions")] {
            let of_column = |column: &Yaml| {
                let given = column.find(key)?.to_json();
                let mut element = json!({"name": column.get("name").text(), "type": given.as_str()});
                json::extend(&mut element, json::object(given).into());
                Some(element)
            };
            properties[plural] = model.yaml.get("columns").items().iter().filter_map(of_column).collect();
        }
        self.add_described(
            ResourceType::SemanticModel,
            &Entry { name: name.clone(), yaml: settings, unrendered: settings },
            properties,
            vec![reference],
        );
        for yaml in self.list(model.yaml, "metrics")? {
            self.metric_entry(&Entry { name: self.name_of(yaml, "metrics")?, yaml, unrendered: yaml }, Some(&name))?;
        }
        Ok(())
    }

    pub(super) fn metric_entry(&mut self, entry: &Entry, semantic_model: Option<&str>) -> Result<()> {
        let metric = entry.yaml.to_json();
        let params = &metric["type_params"];
        let conversion = &params["conversion_type_params"];
        let cumulative = &params["cumulative_type_params"];
        let name = |input: &Json| input.get("name").unwrap_or(input).text();
        let measures = [&params["measure"], &conversion["base_measure"], &conversion["conversion_measure"]];
        let older_inputs = [&params["numerator"], &params["denominator"], &params["metrics"], &cumulative["metric"]];
        let newer_inputs =
            ["numerator", "denominator", "input_metrics", "input_metric", "base_metric", "conversion_metric"]
                .map(|key| &metric[key]);
        let mut references: Vec<_> =
            measures.into_iter().flat_map(JsonExt::items).map(|measure| Reference::Measure(name(measure))).collect();
        references.extend(
            older_inputs
                .into_iter()
                .chain(newer_inputs)
                .flat_map(JsonExt::items)
                .map(|input| Reference::Metric(name(input))),
        );
        if references.is_empty() {
            let semantic_model = semantic_model.ok_or_else(|| {
                self.invalid(
                    entry.yaml,
                    format!("The metric {} names no measure or metric to be computed from", entry.name),
                )
            })?;
            references.push(Reference::SemanticModel(semantic_model.into()));
        }
        self.add_described(ResourceType::Metric, entry, metric, references);
        Ok(())
    }

    pub(super) fn saved_query_entry(&mut self, entry: &Entry) -> Result<()> {
        let metrics = entry.yaml.get("query_params").get("metrics").texts();
        self.add_described(
            ResourceType::SavedQuery,
            entry,
            entry.yaml.to_json(),
            metrics.into_iter().map(Reference::Metric).collect(),
        );
        Ok(())
    }
}
