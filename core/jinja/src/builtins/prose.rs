//! Filters that lay out text.

use crate::py::{self, Args, DictKind, View, text};
use crate::{Result, State, Value, limits};

/// A number of spaces, or the text itself.
pub fn indentation(width: &Value) -> Result<String> {
    let text =
        if width.as_str().is_some() { width.clone() } else { py::binary(py::Operator::Multiply, &" ".into(), width)? };
    Some(py::str(&text)).filter(|text| text.len() <= 10_000).ok_or_else(|| limits::exceeds("the indent is too wide"))
}

pub fn indent(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [width, first, blank] = args.take(["width", "first", "blank"], 0)?;
    let prefix = indentation(&if width.is_none() { 4.into() } else { width })?;
    let text = format!("{}\n", py::text(value)?);
    let lines = text::lines(&text, false);
    limits::text(lines.len().saturating_mul(prefix.len()).saturating_add(text.len()))?;
    let indented = lines.iter().enumerate().map(|(index, line)| {
        let indents = if index == 0 { first.is_true() } else { blank.is_true() || !line.is_empty() };
        [if indents { &prefix } else { "" }, line].concat()
    });
    Ok(indented.collect::<Vec<_>>().join("\n").into())
}

/// Unlike `str.title`, a word starts only after a space, a hyphen or an opening bracket.
pub fn title(_: &mut State, value: &Value, _: Args) -> Result<Value> {
    let text = py::to_text(value);
    let words = text.split_inclusive(|c| text::is_space(c) || "-({[<".contains(c));
    Ok(words.map(|word| text::recase(word, "capitalize")).collect::<String>().into())
}

pub fn truncate(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [length, kill_words, end, leeway] = args.take(["length", "killwords", "end", "leeway"], 0)?;
    let length = py::int_or(&length, 255)?;
    let end = if end.is_none() { "..." } else { py::text(&end)? };
    let room = usize::try_from(length.saturating_sub(end.chars().count() as i64));
    let room = room.map_err(|_| py::error(format!("expected length >= {}, got {length}", end.chars().count())))?;
    if py::length(value)? as i64 <= length.saturating_add(py::int_or(&leeway, 5)?) {
        return Ok(value.clone());
    }
    let kept: String = py::text(value)?.chars().take(room).collect();
    let kept = kept.rsplit_once(' ').filter(|_| !kill_words.is_true()).map_or(kept.as_str(), |(before, _)| before);
    py::checked_text([kept, end].concat())
}

pub fn word_count(_: &mut State, value: &Value, _: Args) -> Result<Value> {
    Ok(py::to_text(value)
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
        .count()
        .into())
}

pub fn word_wrap(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let [width, long_words, separator, hyphens] =
        args.take(["width", "break_long_words", "wrapstring", "break_on_hyphens"], 0)?;
    let width = usize::try_from(py::int_or(&width, 79)?)
        .ok()
        .filter(|width| *width > 0)
        .ok_or_else(|| py::error("invalid width (must be > 0)"))?;
    let [long_words, hyphens] = [long_words, hyphens].map(|option| option.is_none() || option.is_true());
    let mut lines = Vec::new();
    for paragraph in text::lines(py::text(value)?, false) {
        limits::items(paragraph.len() + lines.len())?;
        let wrapped = wrap(&paragraph.chars().collect::<Vec<_>>(), width, long_words, hyphens);
        lines.extend(wrapped.is_empty().then(|| "".into()));
        lines.extend(wrapped);
    }
    text::join(&lines, separator.as_str().unwrap_or("\n"))
}

fn wrap(chars: &[char], width: usize, break_long_words: bool, break_on_hyphens: bool) -> Vec<Value> {
    let is_gap = |at: usize| chars[at].is_ascii_whitespace();
    let letters =
        |range: std::ops::Range<usize>| chars.get(range).is_some_and(|part| part.iter().all(|c| c.is_alphabetic()));
    let after_hyphen = |at: usize| {
        break_on_hyphens && at >= 3 && chars[at - 1] == '-' && letters(at - 3..at - 1) && letters(at..at + 2)
    };
    let breaks: Vec<usize> =
        (1..=chars.len()).filter(|&at| at == chars.len() || is_gap(at) != is_gap(at - 1) || after_hyphen(at)).collect();
    let next_break = |from: usize| breaks.get(breaks.partition_point(|&at| at <= from)).copied();
    let mut lines = Vec::new();
    let mut start = 0;
    while start < chars.len() {
        if !lines.is_empty() && is_gap(start) {
            start = next_break(start).unwrap_or(chars.len());
            continue;
        }
        let mut end = start;
        while let Some(next) = next_break(end) {
            if next - start > width {
                match next - end > width {
                    true if break_long_words => end = start + width,
                    true if end == start => end = next,
                    _ => {}
                }
                break;
            }
            end = next;
        }
        let line = chars[start..end].iter().collect::<String>();
        lines.extend(Some(line.trim_ascii_end()).filter(|line| !line.is_empty()).map(Value::from));
        start = end;
    }
    lines
}

pub fn file_size(_: &mut State, value: &Value, args: Args) -> Result<Value> {
    let binary = args.take(["binary"], 0)?[0].is_true();
    let bytes = super::filters::to_float(value)
        .ok_or_else(|| py::error(format!("could not convert {} to float", py::repr(value))))?;
    let base: f64 = if binary { 1024.0 } else { 1000.0 };
    if bytes < base {
        return Ok(format!("{} Byte{}", bytes as i64, if bytes == 1.0 { "" } else { "s" }).into());
    }
    let power = (1..8).find(|power| bytes < base.powi(power + 1)).unwrap_or(8);
    let letter = &if binary { " KMGTPEZY" } else { " kMGTPEZY" }[power as usize..][..1];
    Ok(format!("{:.1} {letter}{}B", bytes / base.powi(power), if binary { "i" } else { "" }).into())
}

/// Python's `pformat`: keys sorted, and a container that would pass column 80 written one item a line.
pub fn pretty(_: &mut State, value: &Value, _: Args) -> Result<Value> {
    py::checked_text(layout(value, Some((0, 0)))?)
}

/// `margins` are the columns taken on the left and on the right; without them, all goes on one line.
fn layout(value: &Value, margins: Option<(usize, usize)>) -> Result<String> {
    let (start, entries, end): (_, Vec<(String, Value)>, _) = match (py::view(value), py::as_sequence(value)) {
        (View::Dict(dict), _) if dict.kind == DictKind::Dict => {
            let keys = py::sorted(&dict.keys(), |key| Ok(key.clone()), false).unwrap_or_else(|_| dict.keys());
            ("{", keys.iter().map(|key| (py::repr(key) + ": ", dict.get(key).unwrap_or_default())).collect(), "}")
        }
        (_, Some((kind, items))) if matches!(kind.name(), "list" | "tuple") => {
            let (start, end) =
                if kind.is_tuple() { ("(", if items.len() == 1 { ",)" } else { ")" }) } else { ("[", "]") };
            (start, items.iter().map(|item| (String::new(), item.clone())).collect(), end)
        }
        _ => return Ok(py::repr(value)),
    };
    let written = |margins: Option<(usize, usize)>| {
        let mut out = start.to_owned();
        for (index, (label, item)) in entries.iter().enumerate() {
            let is_last = index + 1 == entries.len();
            let inner = margins
                .map(|(left, right)| (left + 1 + label.chars().count(), if is_last { right + end.len() } else { 1 }));
            out.extend([label.clone(), limits::call(|| layout(item, inner))?]);
            out.extend(
                (!is_last).then(|| margins.map_or(", ".into(), |(left, _)| format!(",\n{}", " ".repeat(left + 1)))),
            );
            limits::text(out.len()).and(limits::spend(1))?;
        }
        Ok(out + end)
    };
    let one_line: String = written(None)?;
    if margins.is_none_or(|(left, right)| left + one_line.chars().count() + right <= 80) {
        Ok(one_line)
    } else {
        written(margins)
    }
}
