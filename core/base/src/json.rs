//! Plain data, as configs and artifacts hold it, read the way Python reads it.

use dabble_jinja::py;
pub use serde_json::Value as Json;

pub type Map = serde_json::Map<String, Json>;

pub trait JsonExt {
    fn truthy(&self) -> bool;
    /// Python's `str()`.
    fn text(&self) -> String;
    /// The value as a list. Null is an empty list, and any other single value is a list of one item.
    fn items(&self) -> &[Json];

    fn texts(&self) -> Vec<String> {
        self.items().iter().map(JsonExt::text).collect()
    }

    fn text_if_set(&self) -> Option<String> {
        self.truthy().then(|| self.text())
    }
}

impl JsonExt for Json {
    fn truthy(&self) -> bool {
        match self {
            Json::Null => false,
            Json::Bool(value) => *value,
            Json::Number(number) => number.as_f64() != Some(0.0),
            Json::String(text) => !text.is_empty(),
            Json::Array(items) => !items.is_empty(),
            Json::Object(map) => !map.is_empty(),
        }
    }

    fn text(&self) -> String {
        match self {
            Json::String(text) => text.clone(),
            other => py::str(&py::from_json(other)),
        }
    }

    fn items(&self) -> &[Json] {
        match self {
            Json::Null => &[],
            Json::Array(items) => items,
            single => std::slice::from_ref(single),
        }
    }
}

/// The entries of an object; anything else has none.
pub fn object(value: Json) -> Map {
    match value {
        Json::Object(map) => map,
        _ => Map::new(),
    }
}

/// Sets each of `entries` on the object `base`.
pub fn extend(base: &mut Json, entries: Json) {
    match base {
        Json::Object(map) => map.extend(object(entries)),
        other => *other = entries,
    }
}

/// `defaults`, with the values that `given` has for the same keys.
pub fn fill(mut defaults: Json, given: &Json) -> Json {
    for (key, value) in defaults.as_object_mut().into_iter().flatten() {
        if let Some(given) = given.get(key).filter(|given| !given.is_null()) {
            *value = given.clone();
        }
    }
    defaults
}

pub fn deep_merge(base: &mut Json, update: &Json) {
    match (base, update) {
        (Json::Object(base), Json::Object(update)) => {
            for (key, value) in update {
                deep_merge(base.entry(key).or_insert(Json::Null), value);
            }
        }
        (Json::Array(base), Json::Array(update)) => {
            base.splice(0..0, update.iter().cloned());
        }
        (base, update) => *base = update.clone(),
    }
}

/// `json.dumps` with its defaults: spaces after separators, and only ASCII.
pub fn dumps(value: &Json) -> String {
    py::dumps(&py::from_json(value)).unwrap_or_else(|_| value.to_string())
}

/// As a file holds it, where every key is text.
pub fn to_text(value: &Json) -> String {
    value.to_string().replace(py::KEY_MARK, "")
}

pub fn drop_nulls(value: &mut Json) {
    if let Json::Object(map) = value {
        map.retain(|_, value| !value.is_null());
    }
}
