//! Python models. As in dbt, their refs and config are read from the text, without running it.

use std::ops::Range;
use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Location, Result};
use dabble_base::json::{self, Json};
use dabble_jinja::{Mode, Template, py};
use serde_json::json;

use super::read_reference;
use crate::manifest::{Detail, Node, NodeCode, config};
use crate::session::JINJA;

pub fn read(node: &mut Node, text: &str, offset: usize) -> Result<()> {
    node.detail = Detail::Python;
    node.code = Some(NodeCode { raw: text.into(), offset, template: None });
    let file = node.at.file.clone();
    let wrong = |message: &str, range: Range<usize>| {
        let at = Location { file: file.clone(), range: offset + range.start..offset + range.end };
        Diagnostic::error(Code::BadPythonModel, message).at(&at)
    };
    if let Some(start) = ["{{", "{%", "{#"].iter().filter_map(|opening| text.find(opening)).min() {
        return Err(wrong("No Jinja is allowed in a Python model, even in a string", start..start + 2)
            .hint("Pass values in through config and dbt.config.get(). Write a brace in an f-string as {chr(123)}."));
    }
    let Masked { code, shape } = mask(text);
    check_model_function(&shape).map_err(|(message, range)| wrong(message, range))?;

    let mut asked = json::Map::new();
    for start in words(&shape, "dbt.") {
        let Some((callee, arguments)) = call_at(&shape, start + "dbt.".len()) else { continue };
        let range = start..arguments.end + 1;
        let arguments = &code[arguments];
        let not_literal = |_| wrong(&format!("dbt.{callee}() may hold only literal values"), range.clone());
        match callee {
            "ref" | "source" => {
                literals(&format!("given=[{}]", arguments.replace('=', "=="))).map_err(not_literal)?;
                node.references.push(read_reference(&format!("{callee}({arguments})")).map_err(not_literal)?);
            }
            "config" => {
                for (key, value) in json::object(literals(arguments).map_err(not_literal)?) {
                    config::merge(&mut node.inline_config, &key, &value);
                }
            }
            "config.get" | "config.meta_get" => {
                let kind = if callee == "config.get" { "config" } else { "meta" };
                let given = literals(&format!("given=[{}]", arguments.replace("default=", ""))).map_err(not_literal)?;
                let given = &given["given"];
                if !matches!(given.as_array().map(Vec::len), Some(1 | 2)) {
                    return Err(wrong(&format!("dbt.{callee}() takes a key, and perhaps a default"), range));
                }
                for (list, value) in [("used", &given[0]), ("defaults", &given[1])] {
                    let list = asked.entry(format!("{kind}_keys_{list}")).or_insert(json!([]));
                    if let Some(list) = list.as_array_mut() {
                        list.push(value.clone());
                    }
                }
            }
            _ => {}
        }
    }
    node.inline_config.extend(asked);
    Ok(())
}

/// The values of keyword arguments. Python's literals are Jinja's too, and any other name is not one.
fn literals(arguments: &str) -> Result<Json> {
    let shape = mask(arguments).shape;
    let is_part = |c: char| c.is_alphanumeric() || c == '_';
    let mut rest = &*shape;
    while let Some(start) = rest.find(is_part) {
        let after = rest[start..].trim_start_matches(is_part);
        let word = &rest[start..rest.len() - after.len()];
        rest = after;
        let is_name = word.starts_with(|c: char| c.is_alphabetic() || c == '_');
        if is_name && !matches!(word, "True" | "False" | "None") && !after.trim_start().starts_with('=') {
            return Err(Diagnostic::error(Code::BadPythonModel, word));
        }
    }
    let template = Template::parse(&Arc::from(""), &format!("{{{{ dict({arguments}) }}}}"), 0)?;
    Ok(py::to_json(&JINJA.render_native(&template, py::dict::<&str>([]), Mode::Run)?))
}

fn check_model_function(shape: &str) -> Result<(), (&'static str, Range<usize>)> {
    let calls = words(shape, "def ").filter_map(|start| Some((start, call_at(shape, start + "def ".len())?)));
    let models: Vec<_> = calls.filter(|(_, (name, _))| *name == "model").collect();
    let [(start, (_, parameters))] = &models[..] else {
        let message = "A Python model must define exactly one function named model: def model(dbt, session)";
        return if shape.trim().is_empty() { Ok(()) } else { Err((message, 0..0)) };
    };
    let range = *start..parameters.end + 1;
    let flat = flatten(&shape[parameters.clone()]);
    let names = flat.split(',').filter_map(|parameter| parameter.split([':', '=']).next()).map(str::trim);
    if !matches!(names.filter(|name| !name.is_empty()).collect::<Vec<_>>()[..], ["dbt", _]) {
        return Err(("The function model must take two arguments: dbt, and a session", range));
    }
    let indent = |line: &str| line.len() - line.trim_start().len();
    let own_indent = shape[..*start].rsplit('\n').next().map_or(0, str::len);
    let rest = flatten(&shape[parameters.end + 1..]).replace("\\\n", "  ");
    let mut lines = rest.lines().filter(|line| !line.trim().is_empty());
    let same_line = lines.next().and_then(|header| header.split_once(':')).map(|(_, body)| body);
    let body: Vec<_> = lines.take_while(|line| indent(line) > own_indent).collect();
    let last = body.last().copied().filter(|last| indent(last) == indent(body[0])).or(same_line).unwrap_or_default();
    let last = last.rsplit(';').next().unwrap_or_default();
    if words(last, "return").next().is_none() || last.contains(',') {
        return Err(("The function model must end with a return of one relation, outside any if or try", range));
    }
    Ok(())
}

/// The same text, with spaces in place of everything inside brackets.
fn flatten(shape: &str) -> String {
    let mut depth = 0_usize;
    let blank = |c: char| {
        depth = depth.saturating_sub(usize::from(")]}".contains(c)));
        let kept = if depth == 0 { c } else { ' ' };
        depth += usize::from("([{".contains(c));
        kept
    };
    shape.chars().map(blank).collect()
}

/// Where `word` starts, unless it is the end of a longer name or an attribute.
fn words<'a>(shape: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_name = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    shape.match_indices(word).map(|(start, _)| start).filter(move |start| !shape[..*start].ends_with(is_name))
}

/// The dotted name at `start`, and the range inside the brackets that follow it.
fn call_at(shape: &str, start: usize) -> Option<(&str, Range<usize>)> {
    let open = start + shape[start..].find(|c: char| !(c.is_alphanumeric() || "_. ".contains(c)))?;
    let mut depth = 0_usize;
    let closes = |c: char| {
        depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        depth == 0
    };
    let length = shape[open..].find(closes).filter(|length| *length > 0)?;
    Some((shape[start..open].trim(), open + 1..open + length))
}

/// Two copies of a text with some parts blanked out, so that every offset stays the same.
struct Masked {
    /// Without comments.
    code: String,
    /// Without comments and without the content of strings, except for the expressions in f-strings.
    shape: String,
}

fn mask(text: &str) -> Masked {
    let mut masked = Masked { code: String::new(), shape: String::new() };
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '#' => rest.find('\n').unwrap_or(rest.len()),
            '\'' | '"' => string_length(rest),
            _ => first.len_utf8(),
        };
        let piece = &rest[..length];
        let blank = || " ".repeat(length);
        masked.code.push_str(&if first == '#' { blank() } else { piece.into() });
        match first {
            '#' => masked.shape.push_str(&blank()),
            '\'' | '"' => {
                let prefix = masked.shape.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
                let is_formatted = ["f", "fr", "rf"].iter().any(|known| prefix.eq_ignore_ascii_case(known));
                let mut depth = 0_usize;
                for c in piece.chars() {
                    depth += usize::from(is_formatted && c == '{');
                    if depth > 0 {
                        masked.shape.push(c)
                    } else {
                        masked.shape.push_str(&"~".repeat(c.len_utf8()))
                    }
                    depth = depth.saturating_sub(usize::from(c == '}'));
                }
            }
            _ => masked.shape.push(first),
        }
        rest = &rest[length..];
    }
    masked
}

/// The length of the string that `text` starts with, including its quotes.
fn string_length(text: &str) -> usize {
    let quote = if text.starts_with("'''") || text.starts_with("\"\"\"") { &text[..3] } else { &text[..1] };
    let mut characters = text.char_indices().skip(quote.len());
    while let Some((at, c)) = characters.next() {
        match c {
            '\\' => {
                characters.next();
            }
            '\n' if quote.len() == 1 => return at,
            _ if text[at..].starts_with(quote) => return at + quote.len(),
            _ => {}
        }
    }
    text.len()
}
