//! What the project says of a source's column, in its YAML and in the SQL around each use.

use dabble_engine::sql::Token;

use crate::intake::kind::{Kind, is_one_of};

/// All that the project says of one column of a source.
#[derive(Clone, Default)]
pub struct Clues {
    pub name: String,
    pub declared: Option<Kind>,
    pub used_as: Option<Kind>,
    /// Given to a string function, or declared as text, so a date or number must come as text.
    pub is_string: bool,
    pub is_unique: bool,
    pub is_joined: bool,
    /// The only values that it may have, as SQL.
    pub accepted: Vec<String>,
    /// Values that SQL compares it with.
    pub compared: Vec<String>,
}

impl Clues {
    pub fn kind(&self) -> Kind {
        let by_name = Kind::of_name(&self.name);
        let is_key = self.is_joined || self.is_unique || by_name == Some(Kind::Key);
        let is_time = |kind: Option<Kind>| matches!(kind, Some(Kind::Date | Kind::Timestamp));
        // Times are added to and compared, as numbers are.
        let used_as =
            self.used_as.filter(|kind| *kind != Kind::Decimal || !(is_time(by_name) || by_name == Some(Kind::Integer)));
        match self.declared.filter(|kind| *kind != Kind::Text).or(used_as).or(by_name) {
            Some(Kind::Integer | Kind::Decimal) | None if is_key => Kind::Key,
            Some(Kind::Text) if self.is_joined => Kind::Key,
            kind => kind.unwrap_or(Kind::Text),
        }
    }

    /// Learns from the tokens before and after one use of the column.
    pub fn see_use(&mut self, before: &[Token], after: &[Token]) {
        let back = |steps: usize| before.len().checked_sub(steps).map_or("", |index| before[index].text);
        let next = |index: usize| after.get(index).map_or("", |token| token.text);
        let function = if back(1) == "(" { back(2) } else { "" };
        let operator =
            after.iter().take_while(|token| is_one_of(token.text, "= < > ! not in between ( like ilike")).count();
        let operand = if operator > 0 { next(operator) } else { "" };
        let is_listed = operator > 0 && next(operator - 1) == "(";
        if next(0) == "=" || (is_listed && next(0).eq_ignore_ascii_case("in")) {
            let operands =
                after[operator..].iter().take_while(|token| is_literal(token.text) || (is_listed && token.text == ","));
            let values = operands.filter(|token| token.text != "," && token.text != "''");
            self.compared
                .extend(values.take(if is_listed { usize::MAX } else { 1 }).map(|token| token.text.to_owned()));
        }
        let is_like = is_one_of(next(0), "like ilike");
        self.is_string |= is_like || is_one_of(function, STRING_FUNCTIONS);
        let cast = match (next(0), next(1)) {
            (":", ":") => Kind::of_type(next(2)),
            (word, kind) if word.eq_ignore_ascii_case("as") && function.to_lowercase().ends_with("cast") => {
                Kind::of_type(kind)
            }
            _ => None,
        };
        let is_sign = |text: &str| matches!(text, "*" | "/" | "+" | "-");
        let is_dated = operand.len() >= 12 && dabble_base::time::parse_iso(operand.trim_matches('\'')).is_some();
        let found = match () {
            _ if next(0) == "-" && next(1) == ">" || function.to_lowercase().starts_with("json") => Some(Kind::Json),
            _ if is_one_of(function, "timestamp_seconds from_unixtime to_timestamp") => Some(Kind::Epoch(1)),
            _ if is_one_of(function, "timestamp_millis epoch_ms") => Some(Kind::Epoch(1000)),
            _ if is_one_of(function, "date year month strftime") || is_dated => Some(Kind::Timestamp),
            _ if back(1) == "," && back(3) == "(" && is_one_of(back(4), TIME_FUNCTIONS) => Some(Kind::Timestamp),
            _ if back(1).eq_ignore_ascii_case("from") || is_one_of(next(1), "interval") => Some(Kind::Timestamp),
            _ if is_one_of(function, "sum avg round abs") && next(0) == ")" => Some(Kind::Decimal),
            _ if is_sign(next(0)) || is_sign(back(1)) => Some(Kind::Decimal),
            _ if is_one_of(operand, "true false") || (is_one_of(next(0), "is") && is_one_of(next(1), "true false")) => {
                Some(Kind::Boolean)
            }
            _ if is_one_of(back(1), "when where not") && (after.is_empty() || is_one_of(next(0), "then and or )")) => {
                Some(Kind::Boolean)
            }
            _ if operand.starts_with(|c: char| c.is_ascii_digit()) => Some(Kind::Integer),
            _ if operand.starts_with('\'') && !is_like => Some(Kind::Text),
            _ => None,
        };
        // A cast is the surest sign, but anything can be cast to text.
        self.used_as = cast.filter(|kind| *kind != Kind::Text).or(self.used_as).or(found);
    }
}

const STRING_FUNCTIONS: &str = "lower upper trim ltrim rtrim length len left right substr substring replace split_part \
    strptime regexp_replace regexp_extract regexp_matches";
const TIME_FUNCTIONS: &str = "date_trunc date_part date_diff datediff";

fn is_literal(text: &str) -> bool {
    (text.len() > 1 && text.starts_with('\'') && text.ends_with('\'')) || text.bytes().all(|byte| byte.is_ascii_digit())
}
