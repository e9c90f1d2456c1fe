//! The SQL of one stand-in column, for row `n` from 1. Rows are in order of time, and the last is a few hours old.

use chrono::NaiveDateTime;
use dabble_base::text::join;
use dabble_engine::sql::literal;

use super::clues::Clues;
use crate::intake::kind::Kind;

pub const ROWS: usize = 200;
/// So that the rows span 30 days.
const MINUTES_APART: usize = 216;
/// Times that come after a row's creation.
const LATER: [&str; 9] = ["updat", "modif", "load", "sync", "end", "ship", "deliver", "clos", "dropoff"];

pub struct Table<'a> {
    pub name: &'a str,
    pub now: NaiveDateTime,
    pub seed: u32,
}

impl Table<'_> {
    pub fn value(&self, clues: &Clues) -> String {
        let kind = clues.kind();
        let name = clues.name.to_lowercase();
        let salt = literal(&format!(" {} {name} {}", self.name, self.seed));
        // md5, since hash() may change with DuckDB's version.
        let below = |limit: &str| format!("(md5_number_lower(n || {salt}) % {limit})::integer");
        let choose = |values: &[String]| format!("[{}][1 + {}]", join(values, ", "), below(&values.len().to_string()));
        let later = if LATER.iter().any(|word| name.contains(word)) { 60 } else { 0 };
        let now = self.now.format("%Y-%m-%d %H:%M:%S");
        let time = format!("timestamp '{now}' - to_minutes(({} - n) * {MINUTES_APART} - {later})", ROWS + 1);
        let is_own_key = clues.is_unique || self.is_own_key(&name);
        let value = match kind {
            _ if !clues.accepted.is_empty() && !clues.is_unique => return choose(&clues.accepted),
            Kind::Key if is_own_key => "n::integer".into(),
            // Every table's keys start at 1. So this key exists in every table, in a row that is not later than this
            // one.
            Kind::Key => format!("1 + {}", below("n::ubigint")),
            Kind::Integer | Kind::Text if !clues.compared.is_empty() && !clues.is_unique => {
                let is_text = clues.compared.iter().any(|value| value.starts_with('\''));
                let mut values: Vec<_> =
                    clues.compared.iter().filter(|value| value.starts_with('\'') == is_text).cloned().collect();
                values.push(if is_text { "'other'" } else { "1" }.into());
                values.sort();
                values.dedup();
                return choose(&values);
            }
            Kind::Integer if name.ends_with("year") => format!("year({time})::integer"),
            Kind::Integer => format!("1 + {}", below("20")),
            Kind::Decimal => format!("((100 + {}) / 100)::decimal(18, 2)", below("9900")),
            Kind::Boolean if name.contains("deleted") => format!("{} = 0", below("20")),
            Kind::Boolean => format!("{} = 0", below("2")),
            Kind::Date if clues.is_unique => format!("date '{}' - ({ROWS} - n)::integer", self.now.date()),
            Kind::Date => format!("({time})::date"),
            Kind::Timestamp => time,
            Kind::Epoch(scale) => format!("epoch({time})::bigint * {scale}"),
            Kind::Json => return "'{}'".into(),
            Kind::Text if name.contains("email") => return "'person' || n || '@example.com'".into(),
            Kind::Text => {
                let is_own = clues.is_unique || name.ends_with("name");
                let number = if is_own { "n".into() } else { format!("(1 + {})", below("5")) };
                return format!("{} || {number}", literal(&format!("{name} ")));
            }
        };
        if clues.is_string { format!("({value})::varchar") } else { value }
    }

    /// A join to this table would lose rows unless one key column has every number. The first key is used for that.
    pub fn ensure_own_key(&self, columns: &mut [Clues]) {
        let is_own = |clues: &Clues| clues.is_unique || self.is_own_key(&clues.name.to_lowercase());
        if !columns.iter().any(is_own) {
            let first = columns.iter_mut().find(|clues| clues.kind() == Kind::Key && clues.accepted.is_empty());
            if let Some(clues) = first {
                clues.is_unique = true;
            }
        }
    }

    /// `id`, or `order_id` in `raw_orders`.
    fn is_own_key(&self, column: &str) -> bool {
        let stem = column.trim_end_matches("id").trim_end_matches("key").trim_end_matches('_');
        let table = self.name.to_lowercase();
        stem.is_empty() || [&table, table.trim_end_matches('s')].iter().any(|table| table.ends_with(stem))
    }
}
