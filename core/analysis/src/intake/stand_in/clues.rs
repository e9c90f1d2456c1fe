//! What the project says of a source's column, in its YAML and in the SQL around each use.

use dabble_base::time::parse_iso;
use dabble_sql::ast::{BinaryOperator, Expr, InTarget, Value};
use dabble_sql::{ColumnUse, function_name};

use crate::intake::kind::{Kind, is_one_of};

/// Everything that the project says about one column of a source.
#[derive(Clone, Default)]
pub struct Clues {
    pub name: String,
    pub declared: Option<Kind>,
    pub used_as: Option<Kind>,
    /// Whether the column is passed to a string function or declared as text. A date or a number must then be written
    /// as text.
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

    /// Learns from the expression around one use of the column.
    pub fn see_use(&mut self, used: &ColumnUse) {
        let found = match used.parent {
            _ if used.is_condition => Some(Kind::Boolean),
            // A cast is the best sign of a column's type, except a cast to text, which works on any type.
            Some((Expr::Cast { data_type, .. }, _)) => {
                let cast = Kind::of_type(&data_type.to_string()).filter(|kind| *kind != Kind::Text);
                self.used_as = cast.or(self.used_as);
                None
            }
            Some((parent, place)) => self.see_parent(parent, place),
            None => None,
        };
        self.used_as = self.used_as.or(found);
    }

    /// The column is at `place` among the operands of `parent`.
    fn see_parent(&mut self, parent: &Expr, place: usize) -> Option<Kind> {
        match parent {
            Expr::BinaryOp { left, op, right } => {
                let other = if place == 0 { right } else { left };
                if *op == BinaryOperator::Eq {
                    self.compared.extend(literal(other));
                }
                kind_beside(op, other)
            }
            Expr::In { target: InTarget::List(values), negated, .. } if place == 0 => {
                self.compared.extend(values.iter().filter(|_| !negated).filter_map(literal));
                kind_of_value(values.first()?)
            }
            Expr::Between { low, .. } if place == 0 => kind_of_value(low),
            Expr::Extract { .. } | Expr::AtTimeZone { .. } if place == 0 => Some(Kind::Timestamp),
            Expr::Like { .. } | Expr::ILike { .. } | Expr::Trim { .. } | Expr::Substring { .. } if place == 0 => {
                self.is_string = true;
                None
            }
            Expr::Function(call) => {
                let name = function_name(call);
                self.is_string |= place == 0 && is_one_of(&name, STRING_FUNCTIONS);
                let is_time = is_one_of(&name, TIME_FUNCTIONS);
                if is_time { Some(Kind::Timestamp) } else { kind_taken_by(&name).filter(|_| place == 0) }
            }
            _ => None,
        }
    }
}

/// What a function's first argument must be.
fn kind_taken_by(function: &str) -> Option<Kind> {
    Some(match function {
        _ if function.starts_with("json") => Kind::Json,
        "timestamp_seconds" | "from_unixtime" | "to_timestamp" => Kind::Epoch(1),
        "timestamp_millis" | "epoch_ms" => Kind::Epoch(1000),
        "date" | "year" | "month" | "strftime" => Kind::Timestamp,
        "sum" | "avg" | "round" | "abs" => Kind::Decimal,
        _ => return None,
    })
}

/// What a column must be that has `other` on the other side of an operator.
fn kind_beside(operator: &BinaryOperator, other: &Expr) -> Option<Kind> {
    use BinaryOperator::*;
    match operator {
        Arrow | LongArrow => Some(Kind::Json),
        Plus | Minus if matches!(other, Expr::Interval(_)) => Some(Kind::Timestamp),
        Plus | Minus | Multiply | Divide | DuckIntegerDivide => Some(Kind::Decimal),
        Eq | NotEq | Lt | LtEq | Gt | GtEq => kind_of_value(other),
        _ => None,
    }
}

fn kind_of_value(expr: &Expr) -> Option<Kind> {
    const DATE_LENGTH: usize = "2024-01-31".len();
    match expr {
        Expr::TypedString(typed) => Kind::of_type(&typed.data_type.to_string()),
        Expr::Value(literal) => match &literal.value {
            Value::Boolean(_) => Some(Kind::Boolean),
            Value::Number(..) => Some(Kind::Integer),
            Value::SingleQuotedString(text) if text.len() >= DATE_LENGTH && parse_iso(text).is_some() => {
                Some(Kind::Timestamp)
            }
            Value::SingleQuotedString(_) => Some(Kind::Text),
            _ => None,
        },
        _ => None,
    }
}

const STRING_FUNCTIONS: &str = "lower upper trim ltrim rtrim length len left right substr substring replace split_part \
    strptime regexp_replace regexp_extract regexp_matches";
const TIME_FUNCTIONS: &str = "date_trunc date_part date_diff datediff";

/// A whole number or a string that is not empty, as SQL.
fn literal(expr: &Expr) -> Option<String> {
    let Expr::Value(literal) = expr else { return None };
    match &literal.value {
        Value::Number(digits, _) if digits.bytes().all(|byte| byte.is_ascii_digit()) => Some(digits.clone()),
        Value::SingleQuotedString(text) if !text.is_empty() => Some(dabble_engine::sql::literal(text)),
        _ => None,
    }
}
