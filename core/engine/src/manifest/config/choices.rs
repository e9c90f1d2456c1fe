//! The configs whose value is one of a few words.

use std::fmt;

use dabble_base::json::Json;
use dabble_base::time::Grain;
use strum::{EnumString, IntoStaticStr, VariantNames};

use super::schema::FromConfig;

/// Declares an enum of the words that dbt knows, with the variant `Custom` for one that a project's macros supply.
macro_rules! open_choice {
    ($name:ident { $($variant:ident = $word:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name<'a> {
            $($variant,)*
            Custom(&'a str),
        }

        impl<'a> $name<'a> {
            pub fn named(word: &'a str) -> Self {
                match word {
                    $($word => Self::$variant,)*
                    _ => Self::Custom(word),
                }
            }

            pub const fn name(self) -> &'a str {
                match self {
                    $(Self::$variant => $word,)*
                    Self::Custom(word) => word,
                }
            }
        }

        impl fmt::Display for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.name())
            }
        }

        impl<'a> FromConfig<'a> for Option<$name<'a>> {
            fn read(value: &'a Json) -> Self {
                value.as_str().filter(|word| !word.is_empty()).map($name::named)
            }
        }
    };
}

open_choice!(Materialization {
    View = "view",
    Table = "table",
    Incremental = "incremental",
    Ephemeral = "ephemeral",
    MaterializedView = "materialized_view",
    External = "external",
    TableFunction = "table_function",
    Seed = "seed",
    Snapshot = "snapshot",
    Test = "test",
});

open_choice!(IncrementalStrategy {
    Append = "append",
    DeleteInsert = "delete+insert",
    Merge = "merge",
    Microbatch = "microbatch",
    InsertOverwrite = "insert_overwrite",
    ReplaceWhere = "replace_where",
});

open_choice!(SnapshotStrategy {
    Timestamp = "timestamp",
    Check = "check",
});

impl Materialization<'_> {
    /// The materializations that the editor suggests for a model.
    pub const USUAL: &'static [&'static str] = &[
        Materialization::View.name(),
        Materialization::Table.name(),
        Materialization::Incremental.name(),
        Materialization::Ephemeral.name(),
    ];
}

/// A node that is not built, such as a source, has the empty name.
impl<'a> FromConfig<'a> for Materialization<'a> {
    fn read(value: &'a Json) -> Self {
        Self::named(value.as_str().unwrap_or_default())
    }
}

/// Declares enums that take no other words. Reading any other value gives `None`.
macro_rules! closed_choices {
    ($($(#[$attribute:meta])* $name:ident { $($variant:ident),* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
        #[strum(serialize_all = "snake_case")]
        $(#[$attribute])*
        pub enum $name {
            $($variant,)*
        }

        impl FromConfig<'_> for Option<$name> {
            fn read(value: &Json) -> Self {
                value.as_str()?.parse().ok()
            }
        }
    )*};
}

closed_choices! {
    HardDeletes { Ignore, Invalidate, NewRecord }
    ModelAccess { Private, Protected, Public }
    OnError { Continue, SkipChildren }
    OnSchemaChange { Ignore, Fail, AppendNewColumns, SyncAllColumns }
    StoreFailuresAs { Table, View, Ephemeral }
    #[strum(ascii_case_insensitive)]
    TestSeverity { Warn, Error }
}

impl FromConfig<'_> for Option<Grain> {
    fn read(value: &Json) -> Self {
        value.as_str()?.parse().ok()
    }
}
