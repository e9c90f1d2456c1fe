//! Each type that crosses the boundary is declared in this crate, as a mirror of an inner one. So an inner name can
//! change without breaking a program, and the compiler checks that each field is still there.

use std::collections::BTreeMap;
use std::sync::Arc;

use dabble_base::files::Files;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// An inner type that JavaScript can be given. `files` turn places in bytes into places in UTF-16.
pub trait Export {
    type Mirror: Serialize;
    fn export(&self, files: &Files) -> Self::Mirror;
}

/// An inner type that JavaScript can give.
pub trait Import {
    type Mirror: DeserializeOwned;
    fn import(mirror: Self::Mirror) -> Self;
}

/// Declares mirrors, each as `struct Name = inner::Type { fields }` or `enum Name = inner::Type { plain variants }`.
/// Fields and variants have the inner type's names, which JavaScript sees in camel case unless serde renames them.
macro_rules! exported {
    ($($(#[$doc:meta])* $kind:ident $name:ident = $inner:path { $($body:tt)* })*) => {$(
        $crate::mirror::declare!([serde::Serialize] $(#[$doc])* $kind $name { $($body)* });
        $crate::mirror::implement!(Export $kind $name = $inner { $($body)* });
    )*};
}

/// As `exported`, for what comes in.
macro_rules! imported {
    ($($(#[$doc:meta])* $kind:ident $name:ident = $inner:path { $($body:tt)* })*) => {$(
        $crate::mirror::declare!([serde::Deserialize] $(#[$doc])* $kind $name { $($body)* });
        $crate::mirror::implement!(Import $kind $name = $inner { $($body)* });
    )*};
}

/// As `exported`, for what goes both ways.
macro_rules! exchanged {
    ($($(#[$doc:meta])* $kind:ident $name:ident = $inner:path { $($body:tt)* })*) => {$(
        $crate::mirror::declare!([serde::Serialize, serde::Deserialize] $(#[$doc])* $kind $name { $($body)* });
        $crate::mirror::implement!(Export $kind $name = $inner { $($body)* });
        $crate::mirror::implement!(Import $kind $name = $inner { $($body)* });
    )*};
}

macro_rules! declare {
    ([$($derive:path),*] $(#[$doc:meta])* $kind:ident $name:ident $body:tt) => {
        $(#[$doc])*
        #[derive($($derive,)* tsify::Tsify)]
        #[serde(rename_all = "camelCase")]
        pub $kind $name $body
    };
}

macro_rules! implement {
    (Export struct $name:ident = $inner:path { $($(#[$_attribute:meta])* $field:ident: $_type:ty,)* }) => {
        impl $crate::mirror::Export for $inner {
            type Mirror = $name;
            fn export(&self, files: &dabble_base::files::Files) -> $name {
                $name { $($field: $crate::mirror::Export::export(&self.$field, files),)* }
            }
        }
    };
    (Export enum $name:ident = $inner:path { $($(#[$_attribute:meta])* $variant:ident,)* }) => {
        impl $crate::mirror::Export for $inner {
            type Mirror = $name;
            fn export(&self, _: &dabble_base::files::Files) -> $name {
                match self { $(Self::$variant => $name::$variant,)* }
            }
        }
    };
    (Import struct $name:ident = $inner:path { $($(#[$_attribute:meta])* $field:ident: $_type:ty,)* }) => {
        impl $crate::mirror::Import for $inner {
            type Mirror = $name;
            fn import(mirror: $name) -> Self {
                Self { $($field: $crate::mirror::Import::import(mirror.$field),)* }
            }
        }
    };
    (Import enum $name:ident = $inner:path { $($(#[$_attribute:meta])* $variant:ident,)* }) => {
        impl $crate::mirror::Import for $inner {
            type Mirror = $name;
            fn import(mirror: $name) -> Self {
                match mirror { $($name::$variant => Self::$variant,)* }
            }
        }
    };
}

pub(crate) use {declare, exchanged, exported, implement, imported};

macro_rules! unchanged {
    ($($plain:ty),*) => {$(
        impl Export for $plain {
            type Mirror = Self;
            fn export(&self, _: &Files) -> Self {
                self.clone()
            }
        }

        impl Import for $plain {
            type Mirror = Self;
            fn import(mirror: Self) -> Self {
                mirror
            }
        }
    )*};
}

unchanged!(bool, u32, u64, usize, i64, f64, String);

impl Export for str {
    type Mirror = String;
    fn export(&self, _: &Files) -> String {
        self.to_owned()
    }
}

impl<T: Export + ?Sized> Export for &T {
    type Mirror = T::Mirror;
    fn export(&self, files: &Files) -> T::Mirror {
        T::export(self, files)
    }
}

impl<T: Export + ?Sized> Export for Arc<T> {
    type Mirror = T::Mirror;
    fn export(&self, files: &Files) -> T::Mirror {
        T::export(self, files)
    }
}

impl<T: Export> Export for Option<T> {
    type Mirror = Option<T::Mirror>;
    fn export(&self, files: &Files) -> Self::Mirror {
        self.as_ref().map(|value| value.export(files))
    }
}

impl<T: Export> Export for Vec<T> {
    type Mirror = Vec<T::Mirror>;
    fn export(&self, files: &Files) -> Self::Mirror {
        self.iter().map(|item| item.export(files)).collect()
    }
}

impl<T: Export, const N: usize> Export for [T; N]
where
    [T::Mirror; N]: Serialize,
{
    type Mirror = [T::Mirror; N];
    fn export(&self, files: &Files) -> Self::Mirror {
        self.each_ref().map(|item| item.export(files))
    }
}

impl<A: Export, B: Export> Export for (A, B) {
    type Mirror = (A::Mirror, B::Mirror);
    fn export(&self, files: &Files) -> Self::Mirror {
        (self.0.export(files), self.1.export(files))
    }
}

impl<T: Export> Export for BTreeMap<String, T> {
    type Mirror = BTreeMap<String, T::Mirror>;
    fn export(&self, files: &Files) -> Self::Mirror {
        self.iter().map(|(key, value)| (key.clone(), value.export(files))).collect()
    }
}

impl<T: Import> Import for Option<T> {
    type Mirror = Option<T::Mirror>;
    fn import(mirror: Self::Mirror) -> Self {
        mirror.map(T::import)
    }
}

impl<T: Import> Import for Vec<T> {
    type Mirror = Vec<T::Mirror>;
    fn import(mirror: Self::Mirror) -> Self {
        mirror.into_iter().map(T::import).collect()
    }
}

impl<T: Import> Import for BTreeMap<String, T> {
    type Mirror = BTreeMap<String, T::Mirror>;
    fn import(mirror: Self::Mirror) -> Self {
        mirror.into_iter().map(|(key, value)| (key, T::import(value))).collect()
    }
}
