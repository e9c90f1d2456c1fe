//! DuckDB's PIVOT and UNPIVOT, as the standard clauses that sqlparser knows.

use sqlparser::keywords::Keyword::{self, *};
use sqlparser::tokenizer::Token as Lexeme;

use super::adapt::Level;
use crate::brackets::Piece;
use crate::keywords::is_set_operator;

/// The standard clause has no GROUP BY, so its columns become the arguments of an aggregate of this name.
pub const PIVOT_GROUPS: &str = "group by";

/// Splits off the pieces after `keyword`, and drops the keyword.
fn cut(pieces: &mut Vec<Piece>, keyword: Keyword) -> Vec<Piece> {
    let found = pieces.iter().position(|piece| piece.keyword() == keyword);
    found.map_or_else(Vec::new, |at| pieces.split_off(at).split_off(1))
}

/// `pivot t on a using sum(b)` becomes `select * from t pivot (sum(b) for a)`, and
/// `unpivot t on a, b into name n value v` becomes `select * from t unpivot ((v) for n in (a, b))`.
pub fn adapt_statement(level: &mut Level) {
    let is_pivot = level.keyword(0) == PIVOT || level.is_word(0, "pivot_wider");
    let offset = level.rest[0].range.start;
    let word = |word: &str| Piece::added_word(word, offset);
    let end = level.find(1, |ahead| {
        let keyword = level.keyword(ahead);
        matches!(keyword, ORDER | LIMIT) || is_set_operator(keyword)
    });
    let mut table = level.take(end).split_off(1);
    let mut clause;
    if is_pivot {
        let groups = cut(&mut table, GROUP);
        clause = cut(&mut table, USING);
        clause.push(word("for"));
        clause.extend(cut(&mut table, ON));
        clause.push(word("group"));
        clause.extend(groups);
    } else {
        let into = cut(&mut table, INTO);
        let (name, values) = match &into[..] {
            [_, name, _, values @ ..] => (name.clone(), values.to_vec()),
            _ => (word("name"), vec![word("value")]),
        };
        let mut on = cut(&mut table, ON);
        if on.first().is_some_and(|first| first.lexeme == Lexeme::Mul) {
            on = vec![word("columns"), Piece::added_brackets(on, offset)];
        }
        let columns = Piece::added_brackets(on, offset);
        clause = vec![Piece::added_brackets(values, offset), word("for"), name, word("in"), columns];
    }
    let mut select = vec![word("select"), Piece::added(Lexeme::Mul, offset), word("from")];
    select.extend(table);
    select.extend([word(if is_pivot { "pivot" } else { "unpivot" }), Piece::added_brackets(clause, offset)]);
    level.put(select);
}

/// Adapts the brackets of `pivot (aggregates for a in (...) b in (...) group by c)`, where each part may be missing.
pub fn adapt_clause(brackets: &mut Piece) {
    let offset = brackets.range.start;
    let word = |word: &str| Piece::added_word(word, offset);
    let comma = || Piece::added(Lexeme::Comma, offset);
    let mut aggregates = std::mem::take(&mut brackets.inner);
    let groups: Vec<_> = cut(&mut aggregates, GROUP).into_iter().skip(1).collect();
    let on = cut(&mut aggregates, FOR);

    let clause = &mut brackets.inner;
    for aggregate in aggregates.split(|piece| piece.lexeme == Lexeme::Comma) {
        // sqlparser takes only a call and its alias, so a longer expression is put inside a call.
        let alias_at = aggregate.iter().position(|piece| piece.keyword() == AS).unwrap_or(aggregate.len());
        if matches!(alias_at, 2 | 3) {
            clause.extend_from_slice(aggregate);
        } else if !aggregate.is_empty() || clause.is_empty() {
            clause.extend([word("first"), Piece::added_brackets(aggregate[..alias_at].to_vec(), offset)]);
            clause.extend_from_slice(&aggregate[alias_at..]);
        } else {
            continue;
        }
        clause.push(comma());
    }
    if groups.is_empty() {
        clause.pop();
    } else {
        clause.extend([word(PIVOT_GROUPS), Piece::added_brackets(groups, offset)]);
    }

    clause.push(word("for"));
    if matches!(&on[..], [_, in_word, values] if in_word.keyword() == IN && values.lexeme == Lexeme::LParen) {
        return clause.extend(on);
    }
    // The values are left out, so the new columns count as unknown.
    let mut columns = vec![word("null"), comma()];
    let mut on = on.into_iter().peekable();
    while let Some(piece) = on.next() {
        if piece.keyword() == IN {
            on.next();
            on.next_if(|next| next.lexeme == Lexeme::Comma);
            columns.push(comma());
        } else {
            columns.push(piece);
        }
    }
    clause.extend([
        Piece::added_brackets(columns, offset),
        word("in"),
        Piece::added_brackets(vec![word("any")], offset),
    ]);
}
