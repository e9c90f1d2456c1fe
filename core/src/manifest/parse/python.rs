//! Python models. As in dbt, their refs and config are read from the text, without running it.

use std::sync::Arc;

use dabble_jinja::{Mode, Template, py};

use super::read_reference;
use crate::diagnostic::{Diagnostic, Location, Result};
use crate::json;
use crate::manifest::{Code, Detail, Node, config};
use crate::session::JINJA;

pub fn read(node: &mut Node, text: &str, offset: usize) -> Result<()> {
    node.detail = Detail::Python;
    node.code = Some(Code { raw: text.into(), offset, template: None });
    let code = without_comments(text);
    for (start, _) in code.match_indices("dbt.") {
        let Some(call) = call_at(&code[start + "dbt.".len()..]) else { continue };
        let at = Location { file: node.at.file.clone(), range: offset + start..offset + start + call.len() };
        let not_literal =
            |_| Diagnostic::error("BadPythonModel", format!("dbt.{call} may hold only literal values")).at(&at);
        match call.split_once('(') {
            Some(("ref" | "source", _)) => node.references.push(read_reference(call).map_err(not_literal)?),
            Some(("config", arguments)) => {
                // Python's literals are Jinja's too.
                let template = Template::parse(&Arc::from(""), &format!("{{{{ dict({arguments} }}}}"), 0);
                let values =
                    template.and_then(|template| JINJA.render_native(&template, py::dict::<&str>([]), Mode::Run));
                for (key, value) in json::object(py::to_json(&values.map_err(Diagnostic::from).map_err(not_literal)?)) {
                    config::merge(&mut node.inline_config, &key, &value);
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// The same text, with spaces in place of comments.
fn without_comments(text: &str) -> String {
    let (mut quote, mut in_comment) = (None, false);
    let blank = |c: char| {
        match (c, quote) {
            ('\n', _) => (quote, in_comment) = (None, false),
            ('#', None) => in_comment = true,
            ('\'' | '"', None) => quote = Some(c),
            (_, Some(open)) if c == open => quote = None,
            _ => {}
        }
        if in_comment { " ".repeat(c.len_utf8()) } else { c.into() }
    };
    text.chars().map(blank).collect()
}

/// `name(...)`, up to its closing bracket.
fn call_at(text: &str) -> Option<&str> {
    let mut tokens = crate::sql::tokens(text).skip(1).peekable();
    tokens.next_if(|token| token.text == "(")?;
    tokens.find(|token| token.text == ")" && token.depth == 0).map(|token| &text[..token.range.end])
}
