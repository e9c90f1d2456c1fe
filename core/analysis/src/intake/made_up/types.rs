//! The types that a made-up value can have, and how the evidence for them is counted.

use dabble_sql::Dialect;

use crate::intake::kind::Kind;

/// Where the evidence is even, the earlier type is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Type {
    Text,
    Integer,
    Decimal,
    Timestamp,
    Date,
    /// BigQuery's DATETIME, which it never mixes with a TIMESTAMP.
    DateTime,
    Boolean,
    Time,
    Json,
    List,
    Struct,
    Bytes,
    Interval,
}

pub const NUMBERS: &[Type] = &[Type::Integer, Type::Decimal];
pub const TIMES: &[Type] = &[Type::Timestamp, Type::Date, Type::DateTime];

impl Type {
    /// A type as any warehouse writes it.
    pub fn written(name: &str, dialect: Dialect) -> Option<Self> {
        let name = name.trim().to_lowercase();
        let is_snowflake = dialect == Dialect::Snowflake;
        let starts = [
            ("array object", Self::Json, is_snowflake),
            ("array", Self::List, true),
            ("struct record", Self::Struct, true),
            ("datetime", Self::DateTime, dialect == Dialect::BigQuery),
            ("timestamp datetime", Self::Timestamp, true),
            ("date", Self::Date, true),
            ("time", Self::Time, true),
            ("bool", Self::Boolean, true),
            ("interval", Self::Interval, true),
            ("int bigint smallint tinyint hugeint byteint long short", Self::Integer, true),
            ("number", Self::Integer, !name.contains(',') || name.ends_with("0)")),
            ("num dec float double real bignum bigdec", Self::Decimal, true),
            ("json variant", Self::Json, true),
            ("varchar char text string nvarchar", Self::Text, true),
            ("byte blob binary", Self::Bytes, true),
        ];
        if name.ends_with("[]") {
            return Some(Self::List);
        }
        let fits = |words: &str| words.split(' ').any(|word| name.starts_with(word));
        starts.into_iter().find(|(words, _, applies)| *applies && fits(words)).map(|(_, found, _)| found)
    }

    /// What a column's name suggests.
    pub fn of_name(name: &str) -> Option<Self> {
        Some(match Kind::of_name(name)? {
            Kind::Key | Kind::Integer => Self::Integer,
            Kind::Decimal => Self::Decimal,
            Kind::Boolean => Self::Boolean,
            Kind::Date => Self::Date,
            Kind::Timestamp => Self::Timestamp,
            Kind::Text => Self::Text,
        })
    }

    /// The types that can be compared with this one, or stand beside it in a union.
    pub fn partners(&self, dialect: Dialect) -> &[Self] {
        match self {
            Self::Integer | Self::Decimal => NUMBERS,
            Self::Date | Self::DateTime if dialect == Dialect::BigQuery => &[Self::Date, Self::DateTime],
            Self::Date | Self::Timestamp if dialect != Dialect::BigQuery => TIMES,
            _ => std::slice::from_ref(self),
        }
    }

    /// Whether a value of this type can be written as `text`.
    pub fn reads(self, text: &str) -> bool {
        match self {
            Self::Text => true,
            Self::Integer => text.parse::<i64>().is_ok(),
            Self::Decimal => text.parse::<f64>().is_ok_and(|number| number.abs() < 1e15),
            Self::Boolean => text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false"),
            _ => false,
        }
    }
}

/// A count for each type.
#[derive(Clone, Copy, Default)]
pub struct Votes([u16; <Type as strum::VariantArray>::VARIANTS.len()]);

impl Votes {
    pub fn add(&mut self, types: &[Type], weight: u16) {
        for voted in types {
            self.0[*voted as usize] = self.of(*voted).saturating_add(weight);
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            *own = own.saturating_add(other);
        }
    }

    pub fn of(&self, voted: Type) -> u16 {
        self.0[voted as usize]
    }

    pub fn without(mut self, voted: Type) -> Self {
        self.0[voted as usize] = 0;
        self
    }

    /// The type with the most votes in the first count. Each later count settles a tie.
    pub fn winner<const N: usize>(counts: [&Self; N]) -> Option<Type> {
        let score = |candidate: &Type| counts.map(|votes| votes.of(*candidate));
        let all = <Type as strum::VariantArray>::VARIANTS.iter().copied();
        all.rev().max_by_key(score).filter(|best| score(best) != [0; N])
    }
}
