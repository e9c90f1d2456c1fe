//! Which values dbt accepts for a config, and the form that it gives them.

use dabble_base::json::{self, Json, JsonExt};
use serde_json::json;

use super::Materialization;

#[derive(Clone, Copy)]
pub(super) enum Type {
    Any,
    Flag,
    OptionalFlag,
    OneOf(&'static [&'static str]),
    OptionalOneOf(&'static [&'static str]),
    OneOfInAnyCase(&'static [&'static str]),
    OptionalWholeNumber,
    /// Any value, but a number becomes text.
    Name,
    /// Any value, which becomes text.
    Sql,
    /// Only a string.
    Text,
    /// Only a list of strings.
    Texts,
    /// One value or a list, which becomes a list of strings.
    Tags,
    Dictionary,
    /// A dictionary that is given the keys of its default, and no others.
    Record,
    /// A record whose `enforced` is a flag.
    Contract,
    /// Any value. For a source, a dictionary is a record.
    Freshness,
    Hooks,
    /// Any name for a model. A seed, a snapshot or a test must keep its default.
    MaterializationName,
}

impl Type {
    /// What the value should have been, if it is not of this type.
    pub fn expected(self, value: &Json, default: &Json) -> Option<String> {
        let is_hook = |hook: &Json| hook.is_string() || hook.get("sql").is_some();
        let expected = match self {
            Self::OptionalFlag | Self::OptionalOneOf(_) | Self::OptionalWholeNumber if value.is_null() => return None,
            Self::Flag | Self::OptionalFlag if !value.is_boolean() => "true or false",
            Self::OneOf(words) | Self::OptionalOneOf(words) => return expected_word(words, &value.text()),
            Self::OneOfInAnyCase(words) => return expected_word(words, &value.text().to_lowercase()),
            Self::OptionalWholeNumber if whole_number(value).is_none() => "a whole number",
            Self::Text if !value.is_string() => "a string",
            Self::Texts if !value.is_array() || !value.items().iter().all(Json::is_string) => "a list of strings",
            Self::Dictionary | Self::Record | Self::Contract if !value.is_object() => "a dictionary",
            Self::Contract if value.get("enforced").is_some_and(|enforced| !enforced.is_boolean()) => {
                "a dictionary whose `enforced` is true or false"
            }
            Self::Hooks if !value.items().iter().all(is_hook) => "SQL, a dictionary with `sql`, or a list of those",
            Self::MaterializationName if default != Materialization::View.name() && value != default => {
                default.as_str()?
            }
            _ => return None,
        };
        Some(expected.into())
    }

    pub fn normalise(self, value: &mut Json, default: &Json) {
        match self {
            Self::Tags => *value = value.texts().into(),
            Self::OptionalWholeNumber if value.is_string() => *value = whole_number(value).into(),
            Self::Name if value.is_number() => *value = value.text().into(),
            Self::Sql | Self::MaterializationName if !value.is_string() => *value = value.text().into(),
            Self::Record | Self::Contract | Self::Freshness if value.is_object() && default.is_object() => {
                *value = json::fill(default.clone(), value)
            }
            Self::Hooks => *value = value.items().iter().map(full_hook).collect(),
            _ => {}
        }
    }
}

fn expected_word(words: &[&str], given: &str) -> Option<String> {
    let (last, others) = words.split_last().filter(|_| !words.contains(&given))?;
    Some(format!("{} or {last}", others.join(", ")))
}

fn whole_number(value: &Json) -> Option<i64> {
    value.text().trim().parse().ok()
}

/// before_begin() and macros like it give a hook as JSON text.
fn full_hook(hook: &Json) -> Json {
    let given = hook.as_str().map_or(hook.clone(), |text| {
        serde_json::from_str(text).ok().filter(Json::is_object).unwrap_or_else(|| json!({"sql": text}))
    });
    json::fill(json!({"sql": "", "transaction": true, "index": null}), &given)
}
