//! The shapes that dbt requires of YAML values. In these checks, an empty value is different from a missing one.

use std::sync::Arc;

use super::{Data, Yaml};
use crate::diagnostic::{Code, Diagnostic, Result, nearest};

pub type Fields = &'static [(&'static str, Shape)];

pub enum Shape {
    Any,
    Text,
    Flag,
    Whole,
    /// One of these words, which are separated by a comma and a space.
    OneOf(&'static str),
    OrNull(&'static Shape),
    List(&'static Shape),
    /// A dictionary that may have other keys too.
    Open(&'static [Fields]),
    Closed(&'static [Fields]),
}

pub const DICTIONARY: Shape = Shape::Open(&[]);
pub const TEXTS: Shape = Shape::List(&Shape::Text);
pub const TEXT_OR_NULL: Shape = Shape::OrNull(&Shape::Text);
pub const FLAG_OR_NULL: Shape = Shape::OrNull(&Shape::Flag);
pub const QUOTING: Shape = Shape::Closed(&[&[
    ("database", FLAG_OR_NULL),
    ("schema", FLAG_OR_NULL),
    ("identifier", FLAG_OR_NULL),
    ("column", FLAG_OR_NULL),
]]);

impl Shape {
    /// Checks `value`, which is written under `key`.
    pub fn check(&self, code: Code, file: &Arc<str>, key: &Yaml, value: &Yaml) -> Result<()> {
        let invalid = |at: &Yaml, what: &str| {
            Diagnostic::error(code, format!("`{}` {what}", at.text().unwrap_or_default())).at(&at.location(file))
        };
        let wanted = match (self, &value.data) {
            (Self::Any, _)
            | (Self::OrNull(_), Data::Null)
            | (Self::Text, Data::Text(_) | Data::Date(_) | Data::Timestamp(_))
            | (Self::Flag, Data::Bool(_))
            | (Self::Whole, Data::Integer(_)) => return Ok(()),
            (Self::OneOf(words), Data::Text(text)) if words.split(", ").any(|word| word == text) => return Ok(()),
            (Self::OrNull(shape), _) => return shape.check(code, file, key, value),
            (Self::List(shape), Data::List(items)) => {
                return items.iter().try_for_each(|item| shape.check(code, file, key, item));
            }
            (Self::Open(groups) | Self::Closed(groups), Data::Map(entries)) => {
                for (inner, value) in entries {
                    let name = inner.as_str().unwrap_or_default();
                    match field(groups, name) {
                        Some(shape) => shape.check(code, file, inner, value)?,
                        None if matches!(self, Self::Open(_)) => {}
                        None => {
                            let mut error = invalid(inner, "is not a key that dbt allows here");
                            if field(groups, "config").is_some() {
                                error = error.hint("If it is a config, it goes under `config:`.");
                            }
                            return Err(error.suggest_at(
                                &inner.location(file),
                                name,
                                groups.iter().copied().flatten().map(|(known, _)| *known),
                            ));
                        }
                    }
                }
                return Ok(());
            }
            (Self::Text, _) => "text",
            (Self::Flag, _) => "true or false",
            (Self::Whole, _) => "a whole number",
            (Self::OneOf(words), _) => &format!("one of {words}"),
            (Self::List(_), _) => "a list",
            (Self::Open(_) | Self::Closed(_), _) => "a dictionary",
        };
        Err(match value.text() {
            Some(given) => invalid(key, &format!("takes {wanted}, not '{given}'")),
            None => invalid(key, &format!("takes {wanted}, but is empty")).hint("Fill it in, or remove it."),
        })
    }

    /// dbt passes over a key that it does not know in an open dictionary, so a slip in one loses all that is under it.
    pub fn find_misspelt(&self, file: &Arc<str>, value: &Yaml, found: &mut Vec<Diagnostic>) {
        match self {
            Self::OrNull(shape) => shape.find_misspelt(file, value, found),
            Self::List(shape) => value.items().iter().for_each(|item| shape.find_misspelt(file, item, found)),
            Self::Open(groups) | Self::Closed(groups) => {
                for (key, inner) in value.entries() {
                    match field(groups, key.as_str().unwrap_or_default()) {
                        Some(shape) => shape.find_misspelt(file, inner, found),
                        None if matches!(self, Self::Open(_)) => {
                            found.extend(misspelt(file, key, groups.iter().copied().flatten().map(|(name, _)| *name)))
                        }
                        None => {}
                    }
                }
            }
            _ => {}
        }
    }
}

/// Advice about a key that is none of `known`, if it is very near one. Other tools keep keys of their own in these files.
pub fn misspelt<'a>(file: &Arc<str>, key: &Yaml, known: impl Iterator<Item = &'a str>) -> Option<Diagnostic> {
    let typed = key.as_str()?;
    let meant = nearest(typed, known).filter(|near| strsim::osa_distance(near, &typed.to_lowercase()) <= 2)?;
    let message = format!("dbt does not know the key `{typed}`, and ignores all that is under it");
    Some(Diagnostic::advice(Code::MisspeltProperty, message).correct(key.location(file), meant))
}

/// This runs for every key of every column, and plain loops are faster in a build that is optimised for size.
fn field(groups: &[Fields], name: &str) -> Option<&'static Shape> {
    for group in groups {
        for (known, shape) in *group {
            if *known == name {
                return Some(shape);
            }
        }
    }
    None
}
