//! Postgres's SQL.

mod collections;
mod dates;
mod formats;
pub mod grammar;
mod json_path;
mod numbers;
mod patterns;
mod text;

use sqlparser::ast::{BinaryOperator, Expr, SelectItem, SetExpr, TableFactor, TrimWhereField};

use crate::translate::expression::last_name;
use crate::translate::from::Joined;
use crate::translate::literal::{next_character, usual_escape};
use crate::translate::rules::{AliasUse, Clause, Function};
use crate::translate::table::table_file;
use crate::translate::{Kind, Result, Rules, Translator, Type, Value};

pub struct Postgres;

impl Rules for Postgres {
    fn table(&self) -> Vec<&'static str> {
        vec![
            table_file!("postgres/operators.txt"),
            table_file!("postgres/numbers.txt"),
            table_file!("postgres/text.txt"),
            table_file!("postgres/dates.txt"),
            table_file!("postgres/collections.txt"),
            table_file!("postgres/json.txt"),
            table_file!("postgres/aggregates.txt"),
        ]
    }

    fn function(&self, name: &str) -> Option<Function> {
        Some(match name {
            "as_item" => collections::as_item,
            "change_at" => collections::change_at,
            "each" => collections::each,
            "each_field" => collections::each_field,
            "each_item" => collections::each_item,
            "each_pair" => collections::each_pair,
            "flat" => collections::flat,
            "item_at" => collections::item_at,
            "json_path" => collections::json_path,
            "one_item" => collections::one_item,
            "row_of" => collections::row_of,
            "sizes" => collections::sizes,
            "sorted_if_distinct" => collections::sorted_if_distinct,
            "with_interval" => dates::with_interval,
            "written_number" => numbers::written_number,
            "path_query" => json_path::query,
            "zipped" => collections::zipped,
            "in_zone" => dates::in_zone,
            "interval_in" => dates::interval_in,
            "read_moment" => dates::read_moment,
            "parse_date" => formats::parse_date,
            "parse_number" => formats::parse_number,
            "parse_timestamp" => formats::parse_timestamp,
            "print_date" => formats::print_date,
            "print_interval" => formats::print_interval,
            "print_number" => formats::print_number,
            "on_ints" => numbers::on_ints,
            "on_numerics" => numbers::on_numerics,
            "at_most_38" => numbers::at_most_38,
            "bits" => numbers::bits,
            "divide" => numbers::divide,
            "float_format" => numbers::float_format,
            "float_text" => numbers::float_text,
            "multiply" => numbers::multiply,
            "number_in" => numbers::number_in,
            "numeric_in_json" => numbers::numeric_in_json,
            "numeric_text" => numbers::numeric_text,
            "on_floats" => numbers::on_floats,
            "sum_of_ints" => numbers::sum_of_ints,
            "to_places" => numbers::to_places,
            "all_groups" => patterns::all_groups,
            "escape_for" => patterns::escape_for,
            "first_group" => patterns::first_group,
            "regexp" => patterns::regexp,
            "regexp_test" => patterns::regexp_test,
            "replace_matches" => patterns::replace_matches,
            "replacement" => patterns::replacement,
            "similar" => patterns::similar,
            "at_least_1" => text::at_least_1,
            "format_text" => text::format_text,
            "split_part_of" => text::split_part_of,
            "substring_of" => text::substring_of,
            "invalid" => |translator, values| Err(translator.invalid(values[0].text().unwrap_or_default())),
            "line_break" => |translator, _| Ok(translator.string(", \n ")),
            "reserved_words" => |translator, _| Ok(translator.string(text::RESERVED_WORDS)),
            "type_of" => |translator, values| {
                let name = match translator.type_of(&values[0]) {
                    _ if values[0].text().is_some() || values[0].is_null() => "unknown".into(),
                    Type::Decimal(..) => "numeric".into(),
                    own => Postgres.type_name(&own),
                };
                Ok(translator.string(&name).not_constant())
            },
            _ => return None,
        })
    }

    fn names_match_case(&self) -> bool {
        true
    }

    fn null_is_largest(&self) -> bool {
        true
    }

    fn alias_use(&self, _: Clause) -> AliasUse {
        AliasUse::Never
    }

    fn type_name(&self, own: &Type) -> String {
        match own {
            &numbers::ANY_SCALE => "numeric",
            Type::Decimal(precision, scale) => return format!("numeric({precision},{scale})"),
            Type::TinyInt => "smallint",
            Type::HugeInt => "numeric",
            Type::Float => "real",
            Type::Double => "double precision",
            Type::Text | Type::Null => "text",
            Type::Bytes => "bytea",
            Type::Json => "jsonb",
            Type::Time => "time without time zone",
            Type::Timestamp => "timestamp without time zone",
            Type::List(item) => return format!("{}[]", self.type_name(item)),
            _ => return own.to_string().to_lowercase(),
        }
        .into()
    }

    fn column_name(&self, expr: &Expr, _: usize) -> String {
        implied_name(expr).or_else(|| weak_name(expr)).unwrap_or("?column?".into())
    }

    fn knows_every_form(&self, name: &str) -> bool {
        matches!(name, "+" | "-" | "*" | "/" | "%")
    }

    fn item_column(&self, function: &str) -> Option<&'static str> {
        function.contains("_array_elements").then_some("value")
    }

    fn number(&self, translator: &mut Translator, written: &str) -> Result<Value> {
        numbers::literal(translator, written)
    }

    fn number_in_literal(&self, text: &str) -> Option<String> {
        text.trim()
            .parse::<f64>()
            .is_ok_and(f64::is_finite)
            .then(|| text.trim().into())
            .filter(|_| !text.contains(['e', 'E']))
    }

    fn common_type(&self, a: &Type, b: &Type) -> Option<Type> {
        (*a == Type::Float && b.is(Kind::Int)).then_some(Type::Float).or_else(|| numbers::common_type(a, b))
    }

    fn expression(&self, translator: &mut Translator, expr: &Expr) -> Option<Result<Value>> {
        let Expr::BinaryOp { left, op, right } = expr else { return None };
        let Expr::Tuple(bounds) = &**right else { return None };
        let (name, first) = match (op, &**left) {
            (BinaryOperator::Overlaps, Expr::Tuple(period)) => ("overlaps", &period[..]),
            (BinaryOperator::Custom(name), value) => (name.as_str(), std::slice::from_ref(value)),
            _ => return None,
        };
        Some(translator.call_on(name, &first.iter().chain(bounds).collect::<Vec<_>>()))
    }

    fn factor(&self, translator: &mut Translator, factor: &TableFactor) -> Option<Result<Joined>> {
        let (name, arguments, alias) = match factor {
            TableFactor::Table { name, args: Some(arguments), alias: Some(alias), .. } => {
                (name, &arguments.args, alias)
            }
            TableFactor::Function { name, args, alias: Some(alias), .. } => (name, args, alias),
            _ => return None,
        };
        let has_types = alias.columns.iter().any(|column| column.data_type.is_some());
        has_types.then(|| collections::records(translator, name, arguments, alias))
    }

    fn escape(&self, text: &str) -> Option<(String, usize)> {
        usual_escape(text).or_else(|| next_character(text))
    }
}

/// The name that Postgres gives a column after what it holds.
fn implied_name(expr: &Expr) -> Option<String> {
    let word = match expr {
        Expr::Function(call) => return last_part(&call.name.to_string()),
        Expr::Nested(inner) | Expr::Cast { expr: inner, .. } | Expr::Collate { expr: inner, .. } => {
            return implied_name(inner);
        }
        Expr::Case { else_result: Some(inner), .. } => return implied_name(inner),
        Expr::CompoundFieldAccess { root, .. } if last_name(expr).is_none() => return implied_name(root),
        Expr::Subquery(query) if let SetExpr::Select(select) = &*query.body => {
            return match select.projection.first()? {
                SelectItem::ExprWithAlias { alias, .. } => last_part(&alias.to_string()),
                SelectItem::UnnamedExpr(inner) => implied_name(inner),
                _ => None,
            };
        }
        Expr::Array(_) => "array",
        Expr::Tuple(_) => "row",
        Expr::Exists { negated: false, .. } => "exists",
        Expr::Extract { .. } => "extract",
        Expr::Position { .. } => "position",
        Expr::Overlay { .. } => "overlay",
        Expr::AtTimeZone { .. } => "timezone",
        Expr::Ceil { .. } => "ceil",
        Expr::Floor { .. } => "floor",
        Expr::Substring { shorthand: true, .. } => "substr",
        Expr::Substring { .. } => "substring",
        Expr::Trim { trim_where: Some(TrimWhereField::Leading), .. } => "ltrim",
        Expr::Trim { trim_where: Some(TrimWhereField::Trailing), .. } => "rtrim",
        Expr::Trim { .. } => "btrim",
        _ => return last_part(&last_name(expr)?.to_string()),
    };
    Some(word.into())
}

fn last_part(written: &str) -> Option<String> {
    let last = written.rsplit('.').next()?;
    Some(if last.starts_with('"') { last.trim_matches('"').into() } else { last.to_ascii_lowercase() })
}

/// The name for an expression that holds nothing with a name. A cast gives Postgres's inner name of its type.
fn weak_name(expr: &Expr) -> Option<String> {
    let written = match expr {
        Expr::Nested(inner) => return weak_name(inner),
        Expr::Case { .. } => "case".into(),
        Expr::Interval(_) => "interval".into(),
        Expr::Cast { data_type, .. } => data_type.to_string(),
        Expr::TypedString(typed) => typed.data_type.to_string(),
        _ => return None,
    };
    let name = written.split(['(', '[']).next()?.to_ascii_lowercase();
    let inner = match name.as_str() {
        "smallint" => "int2",
        "int" | "integer" => "int4",
        "bigint" => "int8",
        "real" => "float4",
        "float" | "double precision" => "float8",
        "decimal" => "numeric",
        "boolean" => "bool",
        "char" | "character" => "bpchar",
        "character varying" => "varchar",
        "timestamp with time zone" => "timestamptz",
        other => other.split(' ').next()?,
    };
    Some(inner.into())
}
