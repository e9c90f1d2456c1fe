//! Points an error at the mistake: the model, macro, argument or config that wrote the SQL which the warehouse refused.

use std::ops::Range;
use std::sync::Arc;

use dabble_base::diagnostic::{BUILT_IN, ConfigClue, DatabaseError, Diagnostic, FailedSql, Location, Result};
use dabble_base::files::{Files, split_extension};
use dabble_base::text::{find_word, is_word};
use dabble_jinja::{Origin, Origins};
use dabble_sql::{Dialect, Token, tokens};

use super::{Compiled, Compiler};
use crate::context::Scope;
use crate::manifest::config::{self, ConfigPlace};
use crate::manifest::{Node, NodeId};

/// A node's SQL, and what wrote each part of it.
pub struct Traced<'a> {
    pub compiled: Arc<Compiled>,
    compiler: &'a Compiler,
    node: &'a Node,
    origins: Origins,
}

impl Compiler {
    /// Compiles a node whose SQL is about to run.
    pub fn trace(&self, id: NodeId, scope: &Arc<Scope>) -> Result<Traced<'_>> {
        let (compiled, origins) = Origins::record(|| self.compile_in(id, scope));
        let compiled = compiled.map_err(|error| in_statement(error, &origins, &self.session.files))?;
        Ok(Traced { compiled, compiler: self, node: &self.manifest.nodes[id], origins })
    }

    /// For SQL that is no node's own, such as an operation's or a unit test's.
    pub(crate) fn locating<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let (outcome, origins) = Origins::record(work);
        outcome.map_err(|error| in_statement(error, &origins, &self.session.files))
    }
}

impl Traced<'_> {
    /// Does what runs the node's SQL, with its hooks and its materialization.
    pub fn run<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let (outcome, origins) = Origins::record(work);
        outcome.map_err(|error| {
            self.in_config(match self.offset_in_own_sql(&error) {
                Some(offset) => self.locate(error, offset),
                None => in_statement(error, &origins, self.files()),
            })
        })
    }

    /// For an error that the warehouse gave at this byte of the node's SQL.
    pub fn locate(&self, mut error: Diagnostic, mut offset: usize) -> Diagnostic {
        let sql = self.compiled.sql.trim_end();
        if is_syntax(&error)
            && let Some((opening, what)) = left_open(sql, offset, self.compiler.manifest.project.target.dialect)
        {
            offset = opening;
            error = error.hint(format!("This {what} is never closed."));
        }
        let offset = word_at(sql, offset).start;
        let (writer, offset) = match self.compiler.ephemeral_at(&self.compiled, offset) {
            Some(found) => found,
            None => (self.compiled.clone(), self.compiled.offset_in_body(offset)),
        };
        let origins = writer.origins.as_ref().unwrap_or(&self.origins);
        trace_back(error, origins, &writer.body(), offset, self.files())
    }

    fn files(&self) -> &Files {
        &self.compiler.session.files
    }

    /// SQL that ends too soon is refused only in the statement around it.
    fn offset_in_own_sql(&self, error: &Diagnostic) -> Option<usize> {
        let failed = error.failed_sql.as_ref()?;
        let sql = &*self.compiled.sql;
        let offset = failed.offset.checked_sub(failed.sql.find(sql).filter(|_| !sql.is_empty())?)?;
        (offset < sql.len() || is_syntax(error)).then_some(offset)
    }

    /// Hooks, keys, filters and types reach SQL from configs. An error that has a place keeps it.
    fn in_config(&self, error: Diagnostic) -> Diagnostic {
        let word = error.failed_sql.as_ref().map(|FailedSql { sql, offset, .. }| {
            &sql[word_at(sql, offset + usize::from(sql[*offset..].starts_with('"')))]
        });
        let word = word.filter(|word| word.starts_with(is_word));
        let clue = error.config.clone().or_else(|| Some(ConfigClue::Text(word?.into())));
        let project = &self.compiler.manifest.project;
        let config = clue.and_then(|clue| config::place_of(project, self.files(), self.node, &clue));
        let in_contract = || {
            let mut columns = self.node.columns.iter().filter(|_| self.node.config.enforces_contract());
            let column = columns.find(|column| {
                column.data_type.as_deref().zip(word).is_some_and(|(written, word)| written.contains(word))
            });
            Some(&column?.at)
        };
        let Some(place) = config.as_ref().map(ConfigPlace::most_exact).or_else(in_contract) else { return error };
        let narrowed = word.and_then(|word| narrow(place, word, self.files()));
        error.at(narrowed.as_ref().unwrap_or(place))
    }
}

fn is_syntax(error: &Diagnostic) -> bool {
    error.database_error == Some(DatabaseError::Syntax)
}

fn in_statement(error: Diagnostic, origins: &Origins, files: &Files) -> Diagnostic {
    match error.failed_sql.clone() {
        Some(FailedSql { sql, offset, .. }) => trace_back(error, origins, &sql, offset, files),
        None => error,
    }
}

fn trace_back(mut error: Diagnostic, origins: &Origins, sql: &str, offset: usize, files: &Files) -> Diagnostic {
    let word = word_at(sql, offset);
    let Origin { mut trace, is_literal } = origins.find(sql, word.clone());
    if let Some(first) = trace.first_mut().filter(|_| is_literal) {
        first.location = narrow(&first.location, &sql[word], files).unwrap_or_else(|| first.location.clone());
    }
    // A value that was computed most likely came with the call, and is no fault of the macros that passed it on.
    trace.retain(|frame| !frame.location.file.starts_with(BUILT_IN) && (is_literal || frame.macro_name.is_none()));
    let Some(first) = trace.first() else { return error };
    error.at = Some(first.location.clone());
    if trace.len() > 1 {
        error.trace = trace;
    }
    error
}

/// The word at `offset`, or else the one character there. Past the end of the SQL, it is the last.
fn word_at(sql: &str, offset: usize) -> Range<usize> {
    let (before, rest) = sql.split_at(sql.floor_char_boundary(offset.min(sql.trim_end().len().saturating_sub(1))));
    if rest.starts_with(is_word) {
        before.trim_end_matches(is_word).len()..sql.len() - rest.trim_start_matches(is_word).len()
    } else {
        before.len()..sql.ceil_char_boundary(before.len() + 1)
    }
}

/// The first `word` in `place`, with the rest of its dotted name or string.
fn narrow(place: &Location, word: &str, files: &Files) -> Option<Location> {
    let whole = files.text(&place.file)?;
    // Of a YAML string that runs over several lines, only the start is known.
    let end = if split_extension(&place.file).1 == "sql" { place.range.end } else { whole.len() };
    let text = whole.get(place.range.start..end)?;
    let start = if text.starts_with(word) { 0 } else { find_word(text, word).next()? };
    let rest = text[start + word.len()..].trim_start_matches(|c| is_word(c) || c == '.');
    Some(Location { file: place.file.clone(), range: place.range.start + start..end - rest.len() })
}

/// The quote or bracket that explains a syntax error at `offset`, if there is one too few.
fn left_open(sql: &str, offset: usize, dialect: Dialect) -> Option<(usize, &'static str)> {
    let tokens: Vec<Token> = tokens(sql, dialect).collect();
    let last = tokens.last()?;
    if let Some(quote) = last.text.chars().next().filter(|first| matches!(first, '\'' | '"'))
        && last.text.matches(quote).count() % 2 == 1
    {
        // From the quote at fault on, each string is what was meant to stand between two.
        let has_run_on = |token: &&Token| {
            token.text.starts_with(quote) && (token.text.contains('\n') || sql[token.range.end..].starts_with(is_word))
        };
        return Some((tokens.iter().find(has_run_on).unwrap_or(last).range.start, "quote"));
    }
    let count = |mark: &str| tokens.iter().filter(|token| token.is(mark)).count();
    if count("(") <= count(")") {
        return None;
    }
    let mut open = Vec::new();
    for token in tokens.iter().take_while(|token| token.range.start < offset) {
        match token.text {
            "(" => open.push(token.range.start),
            ")" => {
                open.pop();
            }
            _ => {}
        }
    }
    Some((open.pop()?, "bracket"))
}
