//! A script's statements, and what their first words tell. None of this needs the parser.

use std::ops::Range;

use crate::Dialect;
use crate::tokens::tokens;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// Everything between the previous semicolon and this statement's own, including comments.
    pub range: Range<usize>,
    /// From its first token to its last.
    pub code: Range<usize>,
    /// Its first token in lower case, such as `select` or `(`.
    pub first_word: String,
}

/// Leaves out statements that are empty or hold only comments.
pub fn statements(sql: &str, dialect: Dialect) -> Vec<Statement> {
    let mut found: Vec<Statement> = Vec::new();
    let mut start = 0;
    for token in tokens(sql, dialect) {
        let current = found.last_mut().filter(|last| last.range.start == start);
        if token.is(";") {
            if let Some(current) = current {
                current.range.end = token.range.start;
            }
            start = token.range.end;
        } else if let Some(current) = current {
            current.code.end = token.range.end;
        } else {
            found.push(Statement { range: start..sql.len(), code: token.range, first_word: token.text.to_lowercase() });
        }
    }
    found
}

/// What a script that succeeded has left on its connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ConnectionChange {
    /// It may have left something that a new connection lacks: a setting, a temporary table or a random seed.
    pub leaves_state: bool,
    /// Whether a transaction is open afterwards. `None` if the script neither begins nor ends one.
    pub in_transaction: Option<bool>,
}

pub fn connection_change(sql: &str, dialect: Dialect) -> ConnectionChange {
    let mut change = ConnectionChange::default();
    let mut is_first = true;
    // This runs for each statement of a build, and in most only the first word can matter.
    let lower = sql.to_ascii_lowercase();
    let reads_all = [";", "temp", "setseed"].iter().any(|text| lower.contains(text));
    for token in tokens(sql, dialect).take(if reads_all { usize::MAX } else { 1 }) {
        if is_first {
            change.leaves_state |= token.is_any(&["set", "reset", "use", "pragma", "prepare", "call", "detach"]);
            if token.is_any(&["begin", "start"]) {
                change.in_transaction = Some(true);
            } else if token.is_any(&["commit", "end", "rollback", "abort"]) {
                change.in_transaction = Some(false);
            }
        }
        change.leaves_state |= token.is_any(&["temp", "\"temp\"", "temporary", "setseed", "\"setseed\""]);
        is_first = token.is(";");
    }
    change
}
