//! The methods of `str` and `bytes`.

use super::{
    Args, View, as_sequence, checked_text, collect, dict, error, format, int, int_or, list, mapping, none, print, text,
    tuple, type_name, view,
};
use crate::{Result, Value, limits};

pub(super) const METHODS: &[&str] = &[
    "lower",
    "upper",
    "replace",
    "split",
    "strip",
    "startswith",
    "endswith",
    "format",
    "join",
    "lstrip",
    "rstrip",
    "rsplit",
    "splitlines",
    "find",
    "rfind",
    "index",
    "rindex",
    "count",
    "partition",
    "rpartition",
    "removeprefix",
    "removesuffix",
    "capitalize",
    "title",
    "casefold",
    "swapcase",
    "center",
    "ljust",
    "rjust",
    "zfill",
    "expandtabs",
    "format_map",
    "encode",
    "maketrans",
    "translate",
    "isalnum",
    "isalpha",
    "isascii",
    "isdecimal",
    "isdigit",
    "isidentifier",
    "islower",
    "isnumeric",
    "isprintable",
    "isspace",
    "istitle",
    "isupper",
];

/// Markup, such as the `tojson` filter gives, escapes the text that is put into it, and stays Markup.
pub fn call_markup_method(this: &str, args: Args) -> Result<Value> {
    let mut values = args.values.to_vec();
    let escape = |value: &Value| if value.as_str().is_some() { crate::builtins::escape(value) } else { value.clone() };
    match (args.callee, &mut values[..]) {
        ("replace" | "ljust" | "rjust" | "center", [_, inserted, ..]) => *inserted = escape(inserted),
        ("format", all) => all.iter_mut().for_each(|value| *value = escape(value)),
        ("join", [parts]) => *parts = super::list(super::collect(parts)?.iter().map(escape)),
        _ => {}
    }
    let result = call_method(this, Args::new(args.callee, &values))?;
    Ok(result.as_str().map_or_else(|| result.clone(), |text| Value::from_safe_string(text.into())))
}

pub fn call_method(this: &str, args: Args) -> Result<Value> {
    limits::text(this.len())?;
    let method = args.callee;
    Ok(match method {
        "replace" => {
            let [old, new, count] = args.take(["old", "new", "count"], 2)?;
            replace(this, text(&old)?, text(&new)?, int_or(&count, -1)?)?
        }
        "split" | "rsplit" => {
            let [separator, most] = args.take(["sep", "maxsplit"], 0)?;
            let most = usize::try_from(int_or(&most, -1)?).unwrap_or(usize::MAX).min(limits::MAX_ITEMS);
            texts(split(this, optional(&separator)?, most, method == "rsplit")?)?
        }
        "strip" | "lstrip" | "rstrip" => {
            strip(this, optional(&args.take(["chars"], 0)?[0])?, method != "rstrip", method != "lstrip").into()
        }
        "startswith" | "endswith" | "find" | "rfind" | "index" | "rindex" | "count" => search(this, args)?,
        "format" => format::braces(this, args, &dict(args.named()))?,
        "format_map" => format::braces(this, Args::new(method, &[]), &args.take(["mapping"], 1)?[0])?,
        "join" => {
            let items = collect(&args.take(["iterable"], 1)?[0])?;
            if let Some(index) = items.iter().position(|item| !matches!(view(item), View::Str(_))) {
                return Err(error(format!(
                    "sequence item {index}: expected str instance, {} found",
                    type_name(&items[index])
                )));
            }
            join(&items, this)?
        }
        "splitlines" => texts(lines(this, args.take(["keepends"], 0)?[0].is_true()))?,
        "partition" | "rpartition" => {
            let [separator] = args.take(["sep"], 1)?;
            let separator = Some(text(&separator)?)
                .filter(|separator| !separator.is_empty())
                .ok_or_else(|| error("empty separator"))?;
            let (found, whole) = if method == "partition" {
                (this.split_once(separator), [this, "", ""])
            } else {
                (this.rsplit_once(separator), ["", "", this])
            };
            tuple(found.map_or(whole, |(before, after)| [before, separator, after]).map(Value::from))
        }
        "removeprefix" => this.strip_prefix(text(&args.take(["prefix"], 1)?[0])?).unwrap_or(this).into(),
        "removesuffix" => this.strip_suffix(text(&args.take(["suffix"], 1)?[0])?).unwrap_or(this).into(),
        "center" | "ljust" | "rjust" | "zfill" => {
            let [width, fill] = args.take(["width", "fillchar"], 1)?;
            justify(this, method, int(&width)?, optional(&fill)?.unwrap_or(" "))?
        }
        "expandtabs" => expand_tabs(this, int_or(&args.take(["tabsize"], 0)?[0], 8)?)?,
        "encode" => {
            check_encoding(args, this.is_ascii())?;
            Value::from_bytes(this.into())
        }
        "maketrans" => translation_table(args)?,
        "translate" => translate(this, &args.take(["table"], 1)?[0])?,
        _ => args.take([], 0).map(|[]| {
            if method.starts_with("is") { has_property(this, method).into() } else { recase(this, method).into() }
        })?,
    })
}

pub(super) fn call_bytes_method(this: &[u8], args: Args) -> Result<Value> {
    if args.callee == "hex" {
        return checked_text(this.iter().map(|byte| format!("{byte:02x}")).collect());
    }
    check_encoding(args, this.is_ascii())?;
    std::str::from_utf8(this).map(Value::from).map_err(|problem| error(problem.to_string()))
}

fn check_encoding(args: Args, is_ascii: bool) -> Result<()> {
    match optional(&args.take(["encoding", "errors"], 0)?[0])?
        .unwrap_or("utf8")
        .to_lowercase()
        .replace(['-', '_'], "")
        .as_str()
    {
        "utf8" => Ok(()),
        "ascii" | "latin1" if is_ascii => Ok(()),
        other => Err(error(format!("cannot convert this text with the '{other}' codec; UTF-8 is supported"))),
    }
}

fn optional(value: &Value) -> Result<Option<&str>> {
    (!value.is_none()).then(|| text(value)).transpose()
}

fn texts(parts: Vec<&str>) -> Result<Value> {
    limits::items(parts.len()).map(|()| list(parts.into_iter().map(Value::from)))
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1c'..='\x1f')
}

pub fn strip<'a>(this: &'a str, chars: Option<&str>, start: bool, end: bool) -> &'a str {
    let unwanted = |c: char| chars.map_or_else(|| is_space(c), |chars| chars.contains(c));
    let this = if start { this.trim_start_matches(unwanted) } else { this };
    if end { this.trim_end_matches(unwanted) } else { this }
}

pub fn replace(this: &str, old: &str, new: &str, count: i64) -> Result<Value> {
    let count = usize::try_from(count).unwrap_or(usize::MAX);
    if new.len() > old.len() {
        limits::text(
            this.matches(old).take(count).count().saturating_mul(new.len() - old.len()).saturating_add(this.len()),
        )?;
    }
    Ok(this.replacen(old, new, count).into())
}

pub fn join(items: &[Value], separator: &str) -> Result<Value> {
    let mut out = String::new();
    for (index, item) in items.iter().enumerate() {
        out.push_str(if index > 0 { separator } else { "" });
        super::write_str(&mut out, item);
        if out.len() > limits::MAX_TEXT {
            break;
        }
    }
    checked_text(out)
}

fn split<'a>(this: &'a str, separator: Option<&str>, most: usize, from_end: bool) -> Result<Vec<&'a str>> {
    let mut parts: Vec<&str> = match separator {
        Some("") => return Err(error("empty separator")),
        Some(separator) if from_end => this.rsplitn(most + 1, separator).collect(),
        Some(separator) => this.splitn(most + 1, separator).collect(),
        None => {
            let mut parts = Vec::new();
            let mut rest = strip(this, None, !from_end, from_end);
            while !rest.is_empty() {
                let cut = if from_end {
                    rest.rsplit_once(is_space).map(|(rest, word)| (word, rest))
                } else {
                    rest.split_once(is_space)
                };
                let (word, after) = cut.filter(|_| parts.len() < most).unwrap_or((rest, ""));
                parts.push(word);
                rest = strip(after, None, !from_end, from_end);
            }
            parts
        }
    };
    if from_end {
        parts.reverse();
    }
    Ok(parts)
}

pub fn lines(mut rest: &str, keep_ends: bool) -> Vec<&str> {
    let mut lines = Vec::new();
    let is_break = |c| matches!(c, '\n'..='\r' | '\x1c'..='\x1e' | '\u{85}' | '\u{2028}' | '\u{2029}');
    while !rest.is_empty() {
        let (end, mark) = rest.match_indices(is_break).next().unwrap_or((rest.len(), ""));
        let next = end + if rest[end..].starts_with("\r\n") { 2 } else { mark.len() };
        lines.push(&rest[..if keep_ends { next } else { end }]);
        rest = &rest[next..];
    }
    lines
}

fn search(this: &str, args: Args) -> Result<Value> {
    let [wanted, start, end] = args.take(["sub", "start", "end"], 1)?;
    let mut part = Some(this);
    let mut skipped = 0;
    if !start.is_none() || !end.is_none() {
        let length = this.chars().count() as i64;
        let [start, end] =
            [int_or(&start, 0)?, int_or(&end, length)?].map(|at| if at < 0 { (at + length).max(0) } else { at });
        let byte = |at: i64| this.char_indices().nth(at.min(length) as usize).map_or(this.len(), |(byte, _)| byte);
        part = (start <= end.min(length)).then(|| &this[byte(start)..byte(end)]);
        skipped = start.min(length) as usize;
    }
    if args.callee.ends_with("with") {
        let choices = as_sequence(&wanted).filter(|(kind, _)| kind.is_tuple());
        for choice in choices.as_ref().map_or(std::slice::from_ref(&wanted), |(_, items)| items) {
            let choice = text(choice)?;
            if part.is_some_and(|part| {
                if args.callee == "startswith" { part.starts_with(choice) } else { part.ends_with(choice) }
            }) {
                return Ok(true.into());
            }
        }
        return Ok(false.into());
    }
    let wanted = text(&wanted)?;
    if args.callee == "count" {
        return Ok(part.map_or(0, |part| part.matches(wanted).count()).into());
    }
    let before = part.and_then(|part| {
        Some(&part[..if args.callee.starts_with('r') { part.rfind(wanted) } else { part.find(wanted) }?])
    });
    match before {
        Some(before) => Ok((skipped + before.chars().count()).into()),
        None if args.callee.ends_with("find") => Ok((-1).into()),
        None => Err(error("substring not found")),
    }
}

pub fn justify(this: &str, method: &str, width: i64, fill: &str) -> Result<Value> {
    if fill.chars().count() != 1 {
        return Err(error("The fill character must be exactly one character long"));
    }
    let width = usize::try_from(width.max(0)).unwrap_or(usize::MAX);
    limits::text(width)?;
    let missing = width.saturating_sub(this.chars().count());
    let before = match method {
        "zfill" => {
            let (sign, digits) = this.split_at(usize::from(this.starts_with(['+', '-'])));
            return Ok([sign, &"0".repeat(missing), digits].concat().into());
        }
        "ljust" => 0,
        "rjust" => missing,
        // If the padding is odd, the width decides which side gets the extra character.
        _ => missing / 2 + (missing & width & 1),
    };
    Ok([&fill.repeat(before), this, &fill.repeat(missing - before)].concat().into())
}

fn expand_tabs(this: &str, size: i64) -> Result<Value> {
    let size = usize::try_from(size).unwrap_or(0);
    limits::text(size.saturating_mul(this.matches('\t').count()))?;
    let mut out = String::new();
    let mut column = 0usize;
    for c in this.chars() {
        let (c, count) = if c == '\t' { (' ', size - column.checked_rem(size).unwrap_or(0)) } else { (c, 1) };
        out.extend(std::iter::repeat_n(c, count));
        column = if matches!(c, '\n' | '\r') { 0 } else { column + count };
    }
    checked_text(out)
}

fn translation_table(args: Args) -> Result<Value> {
    let [from, to, unwanted] = args.take(["x", "y", "z"], 1)?;
    let code = |c: char| Value::from(c as u32);
    if to.is_none() {
        let key = |key: Value| key.as_str().and_then(|key| key.chars().next()).map_or(key, code);
        return Ok(dict(mapping(&from)?.into_iter().map(|(from, to)| (key(from), to))));
    }
    if from.len() != to.len() {
        return Err(error("the first two maketrans arguments must have equal length"));
    }
    let removed = optional(&unwanted)?.unwrap_or_default().chars().map(|c| (code(c), none()));
    Ok(dict(text(&from)?.chars().map(code).zip(text(&to)?.chars().map(code)).chain(removed)))
}

fn translate(this: &str, table: &Value) -> Result<Value> {
    let pieces = collect(&this.into())?;
    let translated = this.chars().zip(pieces.iter()).map(|(c, same)| match super::item(table, &(c as u32).into()) {
        None => same.clone(),
        Some(other) if other.is_none() => "".into(),
        Some(other) => u32::try_from(other.clone()).ok().and_then(char::from_u32).map_or(other, Value::from),
    });
    join(&translated.collect::<Vec<_>>(), "")
}

pub fn recase(this: &str, method: &str) -> String {
    match method {
        "lower" => return this.to_lowercase(),
        "upper" => return this.to_uppercase(),
        "casefold" => return this.to_uppercase().to_lowercase(),
        _ => {}
    }
    let mut out = String::with_capacity(this.len());
    let mut after_cased = false;
    for (at, c) in this.char_indices() {
        let raises = match method {
            "capitalize" => at == 0,
            "title" => !after_cased,
            _ => c.is_lowercase(),
        };
        if raises {
            out.extend(c.to_uppercase())
        } else {
            out.extend(c.to_lowercase())
        }
        after_cased = is_cased(c);
    }
    out
}

fn is_cased(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase()
}

pub fn has_property(this: &str, property: &str) -> bool {
    let all = |test: fn(char) -> bool| !this.is_empty() && this.chars().all(test);
    match property {
        "isalnum" => all(char::is_alphanumeric),
        "isalpha" => all(char::is_alphabetic),
        "isascii" => this.is_ascii(),
        "isnumeric" => all(char::is_numeric),
        "isdigit" => all(|c| is_decimal(c) || matches!(c, '²' | '³' | '¹' | '⁰' | '⁴'..='⁹' | '₀'..='₉')),
        "isdecimal" => all(is_decimal),
        "isidentifier" => all(|c| c == '_' || c.is_alphanumeric()) && !this.starts_with(char::is_numeric),
        "isprintable" => this.chars().all(print::is_printable),
        "isspace" => all(is_space),
        "islower" => this.contains(is_cased) && !this.contains(char::is_uppercase),
        "isupper" => this.contains(is_cased) && !this.contains(char::is_lowercase),
        _ => this.contains(is_cased) && recase(this, "title") == this,
    }
}

/// Numeric, and not a fraction, a raised digit or an enclosed one.
fn is_decimal(c: char) -> bool {
    c.is_numeric() && !matches!(c, '\u{80}'..='\u{ff}' | '\u{2000}'..='\u{33ff}')
}
