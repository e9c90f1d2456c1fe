//! What the declaration of a config says.

use dabble_base::json::{Json, JsonExt};

use super::merging::Merging;
use super::{Key, ResourceType, Type};

pub(super) type Kinds = &'static [ResourceType];

pub(super) struct Schema {
    pub value_type: Type,
    pub merging: Merging,
    /// The default as JSON, for each kind of node that always has this config. The first matching entry is used.
    pub defaults: &'static [(Kinds, &'static str)],
    /// The kinds of node for which the editor offers it.
    pub kinds: Kinds,
    pub offer: Offer,
}

/// What the editor offers as a config's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Offer {
    Nothing,
    Flag,
    Words(&'static [&'static str]),
    Columns,
    Tags,
}

impl Schema {
    pub const fn new(value_type: Type) -> Self {
        let offer = match value_type {
            Type::Flag | Type::OptionalFlag => Offer::Flag,
            Type::OneOf(words) | Type::OptionalOneOf(words) | Type::OneOfInAnyCase(words) => Offer::Words(words),
            Type::Tags => Offer::Tags,
            _ => Offer::Nothing,
        };
        Self { value_type, merging: Merging::Replace, defaults: &[], kinds: &[], offer }
    }

    pub const fn on(self, kinds: Kinds) -> Self {
        Self { kinds, ..self }
    }

    pub const fn defaults(self, defaults: &'static [(Kinds, &'static str)]) -> Self {
        Self { defaults, ..self }
    }

    pub const fn merges(self, merging: Merging) -> Self {
        Self { merging, ..self }
    }

    pub const fn offers(self, offer: Offer) -> Self {
        Self { offer, ..self }
    }
}

impl Key {
    /// The configs that the editor offers for a kind of node.
    pub fn offered_for(kind: ResourceType) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |key| key.schema().kinds.contains(&kind))
    }

    /// The values that the editor offers, which are none for a config that it does not offer.
    pub fn offer(self) -> Offer {
        if self.schema().kinds.is_empty() { Offer::Nothing } else { self.schema().offer }
    }

    /// What `value` should have been, as in "a dictionary", if it does not have this config's type.
    pub fn expected(self, value: &Json) -> Option<String> {
        self.schema().value_type.expected(value, &Json::Null)
    }

    /// Its name in the dictionary of a node's config.
    pub const fn stored_name(self) -> &'static str {
        match self {
            Self::PreHook => "pre-hook",
            Self::PostHook => "post-hook",
            _ => self.name(),
        }
    }
}

/// A type that Rust code can read a config as.
pub(super) trait FromConfig<'a> {
    fn read(value: &'a Json) -> Self;
}

impl FromConfig<'_> for Option<bool> {
    fn read(value: &Json) -> Self {
        value.as_bool()
    }
}

impl FromConfig<'_> for Option<i64> {
    fn read(value: &Json) -> Self {
        value.as_i64()
    }
}

/// Only a string counts, even an empty one.
impl<'a> FromConfig<'a> for Option<&'a str> {
    fn read(value: &'a Json) -> Self {
        value.as_str()
    }
}

/// What Jinja would write for the value, unless Python takes it for false.
impl FromConfig<'_> for Option<String> {
    fn read(value: &Json) -> Self {
        value.text_if_set()
    }
}

/// What Jinja would write for the value.
impl FromConfig<'_> for String {
    fn read(value: &Json) -> Self {
        value.text()
    }
}

/// A single value is a list of one.
impl FromConfig<'_> for Vec<String> {
    fn read(value: &Json) -> Self {
        value.texts()
    }
}

/// Makes `Key`, and the methods of `Config`, from the table in `keys.rs`.
macro_rules! configs {
    ($(#[doc = $help:literal] $key:ident $name:ident $(: $read_as:ty)? = $schema:expr;)*) => {
        /// A config that Dabble knows. A project may set others too.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key {
            $(#[doc = $help] $key,)*
        }

        impl Key {
            pub const ALL: &[Self] = &[$(Self::$key,)*];

            /// Both spellings of a hook are accepted, such as `pre_hook` and `pre-hook`.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($name) => Some(Self::$key),)*
                    _ => [Self::PreHook, Self::PostHook].into_iter().find(|hook| hook.stored_name() == name),
                }
            }

            /// Its name as users write it.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$key => stringify!($name),)*
                }
            }

            /// One line for the editor.
            pub fn help(self) -> &'static str {
                let help = match self {
                    $(Self::$key => $help,)*
                };
                help.trim_start()
            }

            pub(super) fn schema(self) -> &'static Schema {
                static SCHEMAS: &[Schema] = &[$($schema,)*];
                &SCHEMAS[self as usize]
            }
        }

        impl Config {
            $($(
                #[doc = $help]
                pub fn $name(&self) -> $read_as {
                    FromConfig::read(&self[Key::$key])
                }
            )?)*
        }
    };
}

pub(super) use configs;
