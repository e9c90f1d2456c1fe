//! The table of configs holds together. The recorded cases check its contents against dbt.

use dabble_engine::manifest::config::{Key, Materialization, ModelAccess, Offer, OnSchemaChange, TestSeverity};
use dabble_engine::manifest::{Config, ResourceType};
use serde_json::json;
use strum::IntoEnumIterator;

#[test]
fn each_config_is_found_by_its_names() {
    for key in Key::ALL.iter().copied() {
        assert_eq!(Key::named(key.name()), Some(key));
        assert_eq!(Key::named(key.stored_name()), Some(key));
    }
}

#[test]
fn each_default_and_each_offered_word_has_the_type_of_its_config() {
    // Which materializations are allowed depends on the kind of node.
    for key in Key::ALL.iter().copied().filter(|key| *key != Key::Materialized) {
        let mut values: Vec<_> = ResourceType::iter().filter_map(|kind| key.default_for(kind).cloned()).collect();
        if let Offer::Words(words) = key.offer() {
            values.extend(words.iter().map(|word| json!(word)));
        }
        for value in values {
            assert_eq!(key.expected(&value), None, "{} does not take {value}", key.name());
        }
    }
}

#[test]
fn typed_reads_apply_the_defaults() {
    let mut model = Config::empty(ResourceType::Model);
    assert_eq!(model.materialized(), Materialization::View);
    assert_eq!(model.access(), Some(ModelAccess::Protected));
    assert_eq!(model.on_schema_change(), Some(OnSchemaChange::Ignore));
    assert_eq!(Config::empty(ResourceType::Test).severity(), Some(TestSeverity::Error));

    model.set(Key::Materialized, "our_own");
    assert_eq!(model.materialized(), Materialization::Custom("our_own"));
}

#[test]
fn there_are_no_configs_without_a_node() {
    assert_eq!(Config::none().to_json(), json!({}));
}
