//! Variants, arrays and objects, which are stored as JSON.

use std::collections::BTreeMap;

use super::numbers::plain_digits;
use crate::brackets::MAX_BRACKETS;
use crate::translate::literal::{next_character, usual_escape};
use crate::translate::text::{join, literal};
use crate::translate::{Result, Translator, Type, Value};

/// Stands for a SQL null in an array. JSON's own null is a value.
const UNDEFINED: &str = "NaN";

pub fn make_array(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let items = values.iter().map(|value| translator.call("_item", std::slice::from_ref(value)));
    let items = items.collect::<Result<Vec<_>>>()?;
    Ok(translator.typed(format!("json_array({})", join(items, ", ")), Type::Json))
}

/// A list of structs, from arguments that are keys and values in turn.
pub fn make_pairs(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let mut pairs = Vec::new();
    for pair in values.chunks(2) {
        let [key, value] = pair else { return Err(translator.invalid("An object needs a value for each key.")) };
        let key = translator.cast(key, &Type::Text)?;
        pairs.push(format!("{{'key': {key}, 'value': {}}}", translator.cast(value, &Type::Json)?));
    }
    Ok(translator.value(format!("[{}]", pairs.join(", "))))
}

/// The arguments are a list, a start and a lambda. The result has the common type of the start and of the lambda.
pub fn reduce_array(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let [list, start, lambda] = values else { return Err(translator.invalid("REDUCE takes three arguments.")) };
    let item = translator.name("null::json", Type::Json);
    let next = translator.apply_lambda(lambda, &[start.not_constant(), item])?;
    let own = translator.common_type(&[start.not_constant(), next])?;
    let start = translator.cast(start, &own)?;
    translator.fold_lambda(list, &start, lambda)
}

/// DuckDB's path to one key. In a path that starts with `$`, a key `*` means every key.
pub fn key_path(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let path = match values[0].text().unwrap_or_default() {
        key @ ("" | "*") => format!("/{key}"),
        key => format!("$.\"{}\"", key.replace('\\', "\\\\").replace('"', "\\\"")),
    };
    Ok(translator.string(&path))
}

/// The arguments are a variant and a path such as `a."b c"[0]['d']`.
pub fn follow_path(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let path = values[1].text().unwrap_or_default();
    let mut value = values[0].clone();
    let mut rest = path;
    while !rest.is_empty() {
        let (key, after) = path_step(translator, rest)
            .ok_or_else(|| translator.invalid(format!("Invalid extraction path '{path}'.")))?;
        value = translator.call("get", &[value, key])?;
        rest = after.strip_prefix(['.', ':']).unwrap_or(after);
    }
    Ok(value)
}

fn path_step<'a>(translator: &mut Translator, path: &'a str) -> Option<(Value, &'a str)> {
    let quoted = [("['", "']"), ("[\"", "\"]"), ("\"", "\"")];
    if let Some((key, rest)) = quoted.iter().find_map(|(start, end)| path.strip_prefix(start)?.split_once(end)) {
        return Some((translator.string(key), rest));
    }
    if let Some((index, rest)) = path.strip_prefix('[').and_then(|inner| inner.split_once(']')) {
        return Some((translator.plain_number(index.trim()).ok()?, rest));
    }
    let (key, rest) = path.split_at(path.find(['.', ':', '[']).unwrap_or(path.len()));
    (!key.is_empty()).then(|| (translator.string(key), rest))
}

/// PARSE_JSON of a literal. Inside TRY, a text that is not JSON gives null.
pub fn read_json(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let text = values[0].text().unwrap_or_default();
    let mut reader = Reader { rest: text };
    let sql = match reader.value(0).filter(|_| reader.rest.trim().is_empty()) {
        Some(json) if json == UNDEFINED => "null".into(),
        Some(json) => literal(&json),
        None => translator.fail(literal(&format!("Error parsing JSON: {text}"))).to_string(),
    };
    Ok(translator.typed(format!("{sql}::json"), Type::Json))
}

/// Reads JSON as leniently as Snowflake does, and writes it strictly, with each object's keys in order.
struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn take(&mut self, mark: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn value(&mut self, depth: usize) -> Option<String> {
        if depth > MAX_BRACKETS {
            None
        } else if self.take('[') {
            self.array(depth + 1)
        } else if self.take('{') {
            self.object(depth + 1)
        } else if self.rest.starts_with(['"', '\'']) {
            self.string().map(|text| json_string(&text))
        } else {
            match self.word().to_ascii_lowercase().as_str() {
                "" | "undefined" => Some(UNDEFINED.into()),
                word @ ("true" | "false" | "null") => Some(word.into()),
                word if word.contains('e') => word.parse::<f64>().ok().map(|number| format!("{number:e}")),
                word => plain_digits(word),
            }
        }
    }

    fn array(&mut self, depth: usize) -> Option<String> {
        if self.take(']') {
            return Some("[]".into());
        }
        let mut items = vec![self.value(depth)?];
        while self.take(',') {
            items.push(self.value(depth)?);
        }
        self.take(']').then(|| format!("[{}]", items.join(",")))
    }

    fn object(&mut self, depth: usize) -> Option<String> {
        let mut pairs = BTreeMap::new();
        while !self.take('}') {
            let key = if self.rest.starts_with(['"', '\'']) { self.string()? } else { self.word().into() };
            let value = self.take(':').then(|| self.value(depth))??;
            let is_new = pairs.insert(key, if value == UNDEFINED { "null".into() } else { value }).is_none();
            if !is_new || !(self.take(',') || self.rest.starts_with('}')) {
                return None;
            }
        }
        Some(format!("{{{}}}", join(pairs.iter().map(|(key, value)| format!("{}:{value}", json_string(key))), ",")))
    }

    fn word(&mut self) -> &'a str {
        let end = self.rest.find(|c: char| !c.is_alphanumeric() && !"_+-.".contains(c)).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest;
        word
    }

    fn string(&mut self) -> Option<String> {
        let mark = self.rest.chars().next()?;
        let mut rest = &self.rest[1..];
        // JSON spells a rare character as two escapes, each a unit of UTF-16.
        let mut units = Vec::new();
        loop {
            let (plain, after) = rest.split_at(rest.find([mark, '\\'])?);
            units.extend(plain.encode_utf16());
            rest = &after[1..];
            if after.starts_with(mark) {
                self.rest = rest;
                return String::from_utf16(&units).ok();
            } else if let Some(digits) = rest.strip_prefix('u') {
                units.push(u16::from_str_radix(digits.get(..4)?, 16).ok()?);
                rest = &digits[4..];
            } else {
                let (meaning, length) = usual_escape(rest).or_else(|| next_character(rest))?;
                units.extend(meaning.encode_utf16());
                rest = &rest[length..];
            }
        }
    }
}

fn json_string(text: &str) -> String {
    let spelt = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        '\n' | '\r' | '\t' => character.escape_default().to_string(),
        ..' ' => format!("\\u{:04x}", character as u32),
        _ => character.into(),
    });
    format!("\"{}\"", spelt.collect::<String>())
}
