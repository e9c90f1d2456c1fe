//! Expressions that are translated as a whole, because their parts have types that DuckDB lacks.

use sqlparser::ast::{AccessExpr, BinaryOperator, DataType, Expr, Subscript};

use crate::translate::function::plain_arguments;
use crate::translate::{Result, Translator, Type, Value};

pub fn expression(translator: &mut Translator, expr: &Expr) -> Option<Result<Value>> {
    match expr {
        Expr::BinaryOp { left, op, right } => match (&**left, op, &**right) {
            (Expr::Tuple(first), BinaryOperator::Overlaps, Expr::Tuple(second)) => {
                Some(translator.call_on("overlaps", &first.iter().chain(second).collect::<Vec<_>>()))
            }
            (value, BinaryOperator::Custom(name), Expr::Tuple(bounds)) => {
                Some(translator.call_on(name, &[value].into_iter().chain(bounds).collect::<Vec<_>>()))
            }
            (range, BinaryOperator::AtArrow, value) | (value, BinaryOperator::ArrowAt, range) => {
                let range = Range::of(range)?;
                Some(range.bounds(translator).and_then(|mut values| {
                    values.push(translator.expression(value)?);
                    translator.call("_range_contains", &values)
                }))
            }
            (first, BinaryOperator::PGOverlap, second) => {
                let ranges = [Range::of(first)?, Range::of(second)?];
                let bounds: Result<Vec<_>> = ranges.iter().map(|range| range.bounds(translator)).collect();
                Some(bounds.and_then(|bounds| translator.call("_ranges_overlap", &bounds.concat())))
            }
            _ => None,
        },
        Expr::Cast { expr: inner, data_type, .. } => match &**inner {
            Expr::Cast { expr: text, data_type: DataType::Bit(Some(width)), .. } => {
                Some(through_bits(translator, text, *width, data_type))
            }
            Expr::Cast { expr: text, data_type: money, .. } if money.to_string().eq_ignore_ascii_case("money") => {
                let amount =
                    (*data_type == DataType::Numeric(sqlparser::ast::ExactNumberInfo::None)).then_some(text)?;
                Some(translator.call_on("_money", &[amount]))
            }
            _ => None,
        },
        Expr::CompoundFieldAccess { access_chain, .. }
            if matches!(access_chain.last(), Some(AccessExpr::Subscript(Subscript::Index { .. }))) =>
        {
            Some(translator.common_expression(expr).map(|item| match translator.type_of(&item) {
                // An array of two dimensions needs two subscripts. It has no rows of its own.
                Type::List(own) => translator.typed(format!("(case when false then {item}[1] end)"), (*own).clone()),
                _ => item,
            }))
        }
        _ => None,
    }
}

/// The usual way to make a number of a hash: `('x' || md5(id))::bit(32)::int`.
fn through_bits(translator: &mut Translator, text: &Expr, width: u64, target: &DataType) -> Result<Value> {
    let own = translator.data_type(target)?;
    if !matches!(own, Type::Integer | Type::BigInt) || !width.is_multiple_of(4) || width > 64 {
        return Err(translator.unsupported("Postgres's type bit, except between hex digits and an integer"));
    }
    let values =
        [translator.expression(text)?, translator.plain_number(&(width / 4).to_string())?, translator.null(own)];
    translator.call("_hex_as_integer", &values)
}

/// A call such as `daterange(a, b, '[]')`.
struct Range<'e> {
    item: Type,
    arguments: Vec<&'e Expr>,
}

impl<'e> Range<'e> {
    fn of(expr: &'e Expr) -> Option<Self> {
        let Expr::Function(call) = expr else { return None };
        let item = match call.name.to_string().to_ascii_lowercase().as_str() {
            "int4range" | "int8range" => Type::BigInt,
            "numrange" => super::numbers::ANY_SCALE,
            "daterange" => Type::Date,
            "tsrange" => Type::Timestamp,
            "tstzrange" => Type::TimestampTz,
            _ => return None,
        };
        Some(Self { item, arguments: plain_arguments(call) }).filter(|range| matches!(range.arguments.len(), 2 | 3))
    }

    /// The two ends, and whether the upper one is inside.
    fn bounds(&self, translator: &mut Translator) -> Result<Vec<Value>> {
        let values = translator.expressions(self.arguments.iter().copied())?;
        let has_end = match values.get(2).map_or(Some("[)"), Value::text) {
            Some("[)") => false,
            Some("[]") => true,
            _ => return Err(translator.unsupported("a range with other bounds than '[)' and '[]'")),
        };
        Ok(vec![
            translator.cast(&values[0], &self.item)?,
            translator.cast(&values[1], &self.item)?,
            translator.boolean(has_end),
        ])
    }
}
