//! The defaults that `keys.rs` declares, read once for each kind of node.

use std::sync::LazyLock;

use dabble_base::json::{Json, Map};
use strum::IntoEnumIterator;

use super::{Key, ResourceType};

struct Defaults {
    /// In the order of `Key::ALL`.
    by_key: Vec<Option<Json>>,
    dictionary: Map,
}

static DEFAULTS: LazyLock<Vec<Defaults>> = LazyLock::new(|| ResourceType::iter().map(Defaults::of).collect());

impl Key {
    pub fn default_for(self, kind: ResourceType) -> Option<&'static Json> {
        DEFAULTS[kind as usize].by_key[self as usize].as_ref()
    }
}

pub(super) fn dictionary(kind: ResourceType) -> &'static Map {
    &DEFAULTS[kind as usize].dictionary
}

impl Defaults {
    fn of(kind: ResourceType) -> Self {
        let default = |key: &Key| {
            let (_, text) = key.schema().defaults.iter().find(|(kinds, _)| kinds.contains(&kind))?;
            Some(serde_json::from_str(text).expect("each default in keys.rs is JSON"))
        };
        let by_key: Vec<Option<Json>> = Key::ALL.iter().map(default).collect();
        let entry = |key: &Key| Some((key.stored_name().to_owned(), by_key[*key as usize].clone()?));
        let dictionary = first_keys(kind).iter().chain(Key::ALL).filter_map(entry).collect();
        Self { by_key, dictionary }
    }
}

/// A macro can see the order of a dictionary. For these kinds of node, dbt's order is not that of `keys.rs`.
fn first_keys(kind: ResourceType) -> &'static [Key] {
    use Key::*;
    match kind {
        ResourceType::Source => &[Enabled, EventTime, Freshness, LoadedAtField, LoadedAtQuery, Meta],
        ResourceType::UnitTest => &[Tags, Meta],
        ResourceType::Metric | ResourceType::SemanticModel => &[Enabled, Group],
        ResourceType::SavedQuery => &[Enabled, Group, Meta, ExportAs],
        _ => &[],
    }
}
