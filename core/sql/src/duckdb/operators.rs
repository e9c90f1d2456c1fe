//! DuckDB's expressions, in forms that sqlparser knows.

use sqlparser::keywords::Keyword::*;
use sqlparser::tokenizer::Token as Lexeme;

use super::adapt::Level;
use crate::brackets::Piece;
use crate::keywords::{is_join_word, is_reserved};

/// Adapts what starts at the level's next piece.
pub fn adapt(level: &mut Level) {
    let Some(piece) = level.rest.front() else { return };
    let offset = piece.range.start;
    let touches_next = level.rest.get(1).is_some_and(|next| next.range.start == piece.range.end);
    let new = match (level.lexeme(0), level.lexeme(1)) {
        (Lexeme::Word(_), _) => return adapt_word(level, offset),
        (Lexeme::Period, Lexeme::Word(word)) => {
            // The dot of `select o. from orders o` is still waiting for its column.
            if !touches_next && (is_reserved(word.keyword) || is_join_word(word.keyword)) {
                Lexeme::Char('.')
            } else {
                return make_name(&mut level.rest[1]);
            }
        }
        (Lexeme::Mul, _) if level.begins_item() || *level.previous() == Lexeme::Period => {
            return adapt_star(level, offset);
        }
        (Lexeme::Mul, _) if level.previous_keyword() == BY => Lexeme::make_keyword("all"),
        // `list[1:-:2]` runs to the list's end.
        (Lexeme::Minus, Lexeme::Colon) => Lexeme::Number("1".into(), false),
        // `**` and `<->`
        (Lexeme::Mul, Lexeme::Mul) | (Lexeme::Lt, Lexeme::Arrow) if touches_next => {
            level.rest.pop_front();
            level.rest[0].range.start = offset;
            Lexeme::Caret
        }
        // sqlparser reads every `name ->` as a lambda, but in most queries the arrow reads JSON.
        (Lexeme::Arrow, _) if !level.takes_lambda => Lexeme::LongArrow,
        (Lexeme::CaretAt | Lexeme::Overlap, _) => Lexeme::Eq,
        // `@x` is an absolute value, and `#1` the first column.
        (Lexeme::AtSign | Lexeme::Sharp, _) => Lexeme::Plus,
        (Lexeme::EscapedStringLiteral(text), _) => Lexeme::SingleQuotedString(text.clone()),
        _ => return,
    };
    level.rest[0].lexeme = new;
}

fn make_name(piece: &mut Piece) {
    if let Lexeme::Word(word) = &mut piece.lexeme {
        word.keyword = NoKeyword;
    }
}

fn adapt_word(level: &mut Level, offset: usize) {
    let follows_brackets = *level.previous() == Lexeme::LParen;
    let has_brackets = *level.lexeme(1) == Lexeme::LParen;
    match level.keyword(0) {
        // Other warehouses' keywords, which sqlparser looks for in every dialect.
        TOP | MINUS | GLOBAL | CLUSTER | DISTRIBUTE | SORT | CONNECT | START | DIV | XOR | MEMBER | MATCH | REGEXP
        | RLIKE | OPERATOR | OVERLAPS | SAMPLE | CONVERT | CEIL | FLOOR => make_name(&mut level.rest[0]),
        // `filter (x > 0)`
        FILTER if follows_brackets && has_brackets => {
            let condition = &mut level.rest[1].inner;
            if condition.first().is_some_and(|first| first.keyword() != WHERE) {
                condition.insert(0, Piece::added_word("where", offset));
            }
        }
        // The fields of a type are not columns, and sqlparser fails on a struct inside a struct.
        STRUCT | UNION
            if has_brackets && (*level.previous() == Lexeme::DoubleColon || level.previous_keyword() == AS) =>
        {
            make_name(&mut level.rest[0]);
            let end = level.rest.remove(1).map_or(offset, |fields| fields.end());
            level.rest[0].range.end = end;
        }
        GLOB if !level.begins_item() => level.rest[0].lexeme = Lexeme::make_keyword("like"),
        // `trim(leading from x)`
        LEADING | TRAILING | BOTH if level.keyword(1) == FROM => {
            level.rest.remove(1);
        }
        // sqlparser accepts these only before an ORDER BY, and DuckDB only after it.
        IGNORE | RESPECT if level.keyword(1) == NULLS => {
            level.take(2);
        }
        // `* replace a + 1 as a`
        REPLACE if !has_brackets && (follows_brackets || *level.previous() == Lexeme::Mul) => {
            let alias = level.find(1, |ahead| matches!(level.keyword(ahead), AS | FROM | REPLACE));
            if level.keyword(alias) == AS && alias > 1 {
                let mut words = level.take(alias + 2);
                let replacement = words.split_off(1);
                words.push(Piece::added_brackets(replacement, offset));
                level.put(words);
            }
        }
        _ if level.is_word(0, "isnull") && !has_brackets => level.rest[0].lexeme = Lexeme::make_keyword("notnull"),
        _ => {}
    }
}

fn adapt_star(level: &mut Level, offset: usize) {
    match level.keyword(1) {
        // `*columns(...)` spreads the same columns over a function's arguments.
        COLUMNS => {
            level.rest.pop_front();
        }
        // `columns(t.* exclude (a))`
        EXCLUDE | REPLACE | RENAME if level.takes_lambda && !level.done.is_empty() => {
            level.done.clear();
            level.rest.clear();
        }
        // `* like 'pattern'`
        LIKE | ILIKE | GLOB | SIMILAR | NOT => {
            while *level.previous() == Lexeme::Period {
                level.done.truncate(level.done.len().saturating_sub(2));
            }
            level.rest.pop_front();
            level.put(unknown_columns(offset).into());
        }
        _ => {}
    }
}

/// `columns()`, which stands for columns that only DuckDB can name.
pub fn unknown_columns(offset: usize) -> [Piece; 2] {
    [Piece::added_word("columns", offset), Piece::added_brackets(Vec::new(), offset)]
}

pub fn takes_lambda(function: &Piece) -> bool {
    let Lexeme::Word(word) = &function.lexeme else { return false };
    let name = word.value.to_lowercase();
    let verb = name.trim_start_matches("list_").trim_start_matches("array_");
    matches!(verb, "transform" | "apply" | "filter" | "reduce" | "columns")
}

/// `[value for x in list if condition]` becomes `[list, (x) -> (value, condition)]`.
pub fn adapt_comprehension(list: &mut Piece) {
    if list.lexeme != Lexeme::LBracket {
        return;
    }
    let find = |start: usize, keyword| (start..list.inner.len()).find(|at| list.inner[*at].keyword() == keyword);
    let Some(for_at) = find(0, FOR) else { return };
    let Some(in_at) = find(for_at, IN) else { return };
    let if_at = find(in_at + 2, IF).unwrap_or(list.inner.len());
    let offset = list.range.start;
    let mut body = std::mem::take(&mut list.inner);
    let condition = body.split_off(if_at).into_iter().skip(1);
    list.inner = body.split_off(in_at).split_off(1);
    let parameters = body.split_off(for_at).split_off(1);
    body.push(Piece::added(Lexeme::Comma, offset));
    body.extend(condition);
    list.inner.extend([
        Piece::added(Lexeme::Comma, offset),
        Piece::added_brackets(parameters, offset),
        Piece::added(Lexeme::Arrow, offset),
        Piece::added_brackets(body, offset),
    ]);
}
