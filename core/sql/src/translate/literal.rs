//! Numbers and strings as the user wrote them.

use sqlparser::ast::{self, ValueWithSpan};

use super::types::MAX_DIGITS;
use super::{Constant, Result, Translator, Type, Value};
use crate::Dialect;
use crate::brackets::bytes_of;

impl Translator<'_> {
    pub fn literal(&mut self, written: &ValueWithSpan) -> Result<Value> {
        use ast::Value::*;
        self.move_to(written.span);
        match &written.value {
            Null => Ok(self.null(Type::Null)),
            Boolean(is_true) => Ok(self.boolean(*is_true)),
            Number(digits, is_long) => {
                self.rules.number(self, &[digits.as_str(), if *is_long { "L" } else { "" }].concat())
            }
            SingleQuotedString(text) if self.dialect == Dialect::Postgres => Ok(self.string(text)),
            SingleQuotedString(text)
            | DoubleQuotedString(text)
            | TripleSingleQuotedString(text)
            | TripleDoubleQuotedString(text) => {
                let text = self.unescape(text, written)?;
                Ok(self.string(&text))
            }
            SingleQuotedRawStringLiteral(text)
            | DoubleQuotedRawStringLiteral(text)
            | TripleSingleQuotedRawStringLiteral(text)
            | TripleDoubleQuotedRawStringLiteral(text)
            | EscapedStringLiteral(text)
            | UnicodeStringLiteral(text)
            | NationalStringLiteral(text) => Ok(self.string(text)),
            DollarQuotedString(quoted) => Ok(self.string(&quoted.value)),
            HexStringLiteral(digits) => {
                let digits = self.string(digits);
                self.call("hex literal", &[digits])
            }
            Placeholder(name) => self.placeholder(name),
            other => Err(self.unsupported(format!("the literal {other}"))),
        }
    }

    /// sqlparser reads escapes by MySQL's rules, so the string is read again from the statement.
    fn unescape(&self, parsed: &str, written: &ValueWithSpan) -> Result<String> {
        let source = self.source.get(bytes_of(written.span)).unwrap_or_default();
        if !source.contains('\\') {
            return Ok(parsed.into());
        }
        let is_triple =
            matches!(written.value, ast::Value::TripleSingleQuotedString(_) | ast::Value::TripleDoubleQuotedString(_));
        let marks = if is_triple { 3 } else { 1 };
        let mark = &source[..1];
        let plain = |part: &str| if is_triple { part.into() } else { part.replace(&mark.repeat(2), mark) };
        let mut text = String::new();
        let mut rest = &source[marks..source.len() - marks];
        while let Some((before, after)) = rest.split_once('\\') {
            let (meaning, length) = self.rules.escape(after).ok_or_else(|| {
                let letter = after.chars().next().unwrap_or_default();
                self.invalid(format!(
                    "The string has the escape \\{letter}, which is not valid. Write \\\\ for a backslash."
                ))
            })?;
            text.extend([plain(before), meaning]);
            rest = &after[length..];
        }
        Ok(text + &plain(rest))
    }

    /// The smallest of INTEGER, BIGINT and DECIMAL that holds the number, or DOUBLE if it has an exponent.
    pub fn plain_number(&mut self, written: &str) -> Result<Value> {
        let written = written.replace('_', "");
        let digits = written.trim_start_matches('-');
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let precision = (whole.trim_start_matches('0').len() + fraction.len()).max(1);
        let own = match () {
            () if written.parse::<f64>().is_err() => return Err(self.unsupported(format!("the number {written}"))),
            () if written.parse::<i32>().is_ok() => Type::Integer,
            () if written.parse::<i64>().is_ok() => Type::BigInt,
            () if digits.contains(['e', 'E']) => Type::Double,
            () if precision <= MAX_DIGITS.into() => Type::Decimal(precision as u8, fraction.len() as u8),
            () => return Err(self.unsupported(format!("a number of over {MAX_DIGITS} digits"))),
        };
        Ok(self.number(&written, own))
    }

    /// A number of this type. `written` is a plain number, with no suffix.
    pub fn number(&mut self, written: &str, own: Type) -> Value {
        let sql = match own {
            Type::Integer if written.bytes().all(|byte| byte.is_ascii_digit()) => written.into(),
            _ if written.bytes().all(|byte| byte.is_ascii_digit()) && written.len() < 19 => format!("{written}::{own}"),
            _ => format!("'{written}'::{own}"),
        };
        self.constant(sql, own, Constant::Number(written.into()))
    }
}

/// The escapes that C has, which Snowflake, BigQuery and Databricks mostly share. `None` for any other.
pub fn usual_escape(text: &str) -> Option<(String, usize)> {
    let coded = |start: usize, digits: usize, radix: u32| {
        let code = u32::from_str_radix(text.get(start..start + digits)?, radix).ok()?;
        Some((char::from_u32(code)?, start + digits))
    };
    let (meaning, length) = match text.chars().next()? {
        'b' => ('\u{8}', 1),
        'f' => ('\u{c}', 1),
        'n' => ('\n', 1),
        'r' => ('\r', 1),
        't' => ('\t', 1),
        'x' => coded(1, 2, 16)?,
        'u' => coded(1, 4, 16)?,
        'U' => coded(1, 8, 16)?,
        '0' => coded(0, 3, 8).unwrap_or(('\0', 1)),
        '1'..='3' => coded(0, 3, 8)?,
        same @ ('\\' | '\'' | '"') => (same, 1),
        _ => return None,
    };
    Some((meaning.into(), length))
}

/// For a warehouse that drops a backslash which starts no escape.
pub fn next_character(text: &str) -> Option<(String, usize)> {
    text.chars().next().map(|next| (next.into(), next.len_utf8()))
}
