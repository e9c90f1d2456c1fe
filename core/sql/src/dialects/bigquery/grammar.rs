//! BigQuery as a dialect of sqlparser.

use std::any::TypeId;

use sqlparser::ast::Expr;
use sqlparser::dialect::{BigQueryDialect, Dialect, Precedence};
use sqlparser::keywords::Keyword::{self, *};
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::Token as Lexeme;

use crate::brackets::Piece;
use crate::grammar::{Steps, based_on, supported};
use crate::keywords::is_join_word;

#[derive(Debug)]
pub struct Grammar(pub Steps);

impl Dialect for Grammar {
    /// Parts of sqlparser ask which dialect this is, and not what it supports.
    fn dialect(&self) -> TypeId {
        TypeId::of::<BigQueryDialect>()
    }

    based_on!(BigQueryDialect:
        is_identifier_start(c: char) -> bool;
        is_identifier_part(c: char) -> bool;
        is_delimited_identifier_start(c: char) -> bool;
        is_reserved_for_identifier(keyword: Keyword) -> bool;
        is_interval_qualifier(keyword: Keyword) -> bool;
        is_column_alias(keyword: &Keyword, parser: &mut Parser) -> bool;
        is_table_alias(keyword: &Keyword, parser: &mut Parser) -> bool;
        is_table_factor(keyword: &Keyword, parser: &mut Parser) -> bool;
    );

    /// A shift binds more tightly than `&`.
    fn get_next_precedence(&self, parser: &Parser) -> Option<Result<u8, ParserError>> {
        let is_shift = matches!(parser.peek_token_ref().token, Lexeme::ShiftLeft | Lexeme::ShiftRight);
        is_shift.then(|| Ok(self.prec_value(Precedence::Ampersand) + 1))
    }

    supported! {
        require_interval_qualifier
        supports_bitwise_shift_operators
        supports_comma_separated_trim
        supports_from_first_select
        supports_group_by_expr
        supports_hash_comment
        supports_pipe_operator
        supports_projection_trailing_commas
        supports_select_expr_star
        supports_select_wildcard_except
        supports_select_wildcard_replace
        supports_string_literal_backslash_escape
        supports_struct_literal
        supports_table_versioning
        supports_triple_quoted_string
        supports_window_clause_named_window_reference
        supports_window_function_null_treatment_arg
    }

    fn parse_prefix(&self, parser: &mut Parser) -> Option<Result<Expr, ParserError>> {
        self.0.take().or_else(|| crate::grammar::plain_operand(parser))
    }
}

/// Other dialects' keywords, which are names here.
const PLAIN_WORDS: [Keyword; 20] = [
    ANTI, ASOF, CONNECT, CONVERT, DISTRIBUTE, GLOBAL, MINUS, OPEN, OUTPUT, OVERLAY, POSITION, PRIOR, RETURNING, SAMPLE,
    SEMI, SETTINGS, SORT, START, TOP, USER,
];

/// Puts syntax that the parser lacks into a form that it has.
pub fn adapt(pieces: Vec<Piece>) -> Vec<Piece> {
    let mut done: Vec<Piece> = Vec::with_capacity(pieces.len());
    for mut piece in pieces {
        piece.inner = adapt(piece.inner);
        if let Lexeme::Word(word) = &mut piece.lexeme
            && PLAIN_WORDS.contains(&word.keyword)
        {
            word.keyword = NoKeyword;
        }
        if piece.lexeme == Lexeme::LParen {
            join_prefix(&mut done);
            if let Some(Lexeme::Word(name)) = done.last().map(|before| &before.lexeme) {
                adapt_arguments(name.value.to_lowercase().trim_start_matches("safe."), &mut piece.inner);
            }
        }
        if piece.keyword() == OFFSET && done.last().is_some_and(|before| before.keyword() == WITH) {
            unnest_path(&mut done);
        }
        // The parser would take the next word for the offset's alias.
        if matches!(&done[..], [.., with, offset] if (with.keyword(), offset.keyword()) == (WITH, OFFSET))
            && (is_join_word(piece.keyword()) || matches!(piece.keyword(), ON | USING | QUALIFY | WINDOW))
        {
            done.extend(["as", "offset"].map(|word| Piece::added_word(word, piece.range.start)));
        }
        // Two strings side by side are one. The parser would take the second for an alias.
        if is_string(&piece) && done.last().is_some_and(is_string) {
            done.push(Piece::added(Lexeme::StringConcat, piece.range.start));
        }
        done.push(piece);
        cast_typed_array(&mut done);
        by_name(&mut done);
    }
    done
}

fn is_string(piece: &Piece) -> bool {
    matches!(piece.lexeme, Lexeme::SingleQuotedString(_) | Lexeme::DoubleQuotedString(_))
}

/// `safe.left` and `net.host` each become one word, so that the parser takes them for plain functions.
fn join_prefix(done: &mut Vec<Piece>) {
    while let [.., prefix, point, name] = &done[..]
        && ["safe", "net", "hll_count"].iter().any(|word| prefix.is_word(word))
        && point.lexeme == Lexeme::Period
        && let Lexeme::Word(word) = &name.lexeme
    {
        let whole = Lexeme::make_word(&format!("{}.{}", prefix.lexeme, word.value), None);
        let joined = Piece::new(whole, prefix.range.start..name.range.end);
        done.truncate(done.len() - 3);
        done.push(joined);
    }
}

/// A date part becomes a string, since it is no column. `interval n day` becomes the arguments `'interval', n, 'day'`,
/// since what these functions take and give depends on the part.
fn adapt_arguments(function: &str, inner: &mut Vec<Piece>) {
    let (family, action) = function.split_once('_').unwrap_or((function, ""));
    let is_for_dates = matches!(family, "date" | "datetime" | "time" | "timestamp");
    let position = match action {
        "trunc" | "add" | "sub" | "bucket" if is_for_dates => 1,
        "diff" if is_for_dates => 2,
        "day" if family == "last" => 1,
        "date_array" | "timestamp_array" if family == "generate" => 2,
        _ => return,
    };
    let mut commas = (0..inner.len()).filter(|index| inner[*index].lexeme == Lexeme::Comma);
    let Some(start) = commas.nth(position - 1).map(|comma| comma + 1) else { return };
    let end = commas.next().unwrap_or(inner.len());
    let quoted = |word: &Piece| {
        Piece::new(Lexeme::SingleQuotedString(word.lexeme.to_string().to_lowercase()), word.range.clone())
    };
    let comma = |before: &Piece| Piece::added(Lexeme::Comma, before.range.start);
    let is_word = |piece: &Piece| matches!(piece.lexeme, Lexeme::Word(_));
    let arguments = match &inner[start..end] {
        [first, count @ .., part] if first.keyword() == INTERVAL && is_word(part) => {
            [&[quoted(first), comma(first)], count, &[comma(part), quoted(part)]].concat()
        }
        [part] if is_word(part) => vec![quoted(part)],
        [week, brackets] if week.keyword() == WEEK && brackets.inner.len() == 1 => vec![quoted(&brackets.inner[0])],
        _ => return,
    };
    inner.splice(start..end, arguments);
}

/// The parser takes WITH OFFSET only after UNNEST, so `t.items as item with` becomes `unnest(t.items) as item with`.
fn unnest_path(done: &mut Vec<Piece>) {
    let begins_item = |piece: &Piece| piece.lexeme == Lexeme::Comma || matches!(piece.keyword(), FROM | JOIN);
    let Some(start) = done.iter().rposition(begins_item).map(|before| before + 1) else { return };
    let points = done[start..].chunks(2).take_while(|pair| matches!(pair, [_, next] if next.lexeme == Lexeme::Period));
    let end = start + 2 * points.count() + 1;
    if end > start + 1 && end < done.len() {
        let offset = done[start].range.start;
        // With no alias, the item has the array's own name.
        let alias = (end + 1 == done.len()).then(|| done[end - 1].clone());
        let path = done.drain(start..end).collect();
        let call = [Piece::added_word("unnest", offset), Piece::added_brackets(path, offset)];
        done.splice(start..start, call.into_iter().chain(alias));
    }
}

/// `array<int64>[1]` becomes `cast([1] as array<int64>)`.
fn cast_typed_array(done: &mut Vec<Piece>) {
    let [before @ .., items] = &done[..] else { return };
    if items.lexeme != Lexeme::LBracket {
        return;
    }
    let mut open = 0;
    let opener = before.iter().rposition(|piece| {
        open += match piece.lexeme {
            Lexeme::Gt => 1,
            Lexeme::ShiftRight => 2,
            Lexeme::Lt => -1,
            _ => 0,
        };
        open == 0
    });
    let start = opener.filter(|opener| before[*opener].lexeme == Lexeme::Lt).and_then(|opener| opener.checked_sub(1));
    if let Some(start) = start.filter(|start| before[*start].keyword() == ARRAY) {
        let offset = before[start].range.start;
        let mut inner = done.split_off(start);
        inner.rotate_right(1);
        inner.insert(1, Piece::added_word("as", offset));
        done.extend([Piece::added_word("cast", offset), Piece::added_brackets(inner, offset)]);
    }
}

/// STRICT CORRESPONDING is another way to write BY NAME. `full union all by name`, which fills in the columns that a
/// part lacks, becomes `union by name`, which is not BigQuery's and so is free to stand for it.
fn by_name(done: &mut Vec<Piece>) {
    if let [.., strict, last] = &mut done[..]
        && strict.keyword() == STRICT
        && last.is_word("corresponding")
    {
        strict.lexeme = Lexeme::make_keyword("by");
        last.lexeme = Lexeme::make_keyword("name");
    }
    if let [.., mode, union, all, by, name] = &done[..]
        && [union, all, by, name].map(Piece::keyword) == [UNION, ALL, BY, NAME]
    {
        let is_left = done.len() > 5 && done[done.len() - 6].keyword() == LEFT;
        if matches!(mode.keyword(), FULL | OUTER) && !is_left {
            let mut words = done.split_off(done.len() - 4);
            words.remove(1);
            done.pop();
            done.pop_if(|before| before.keyword() == FULL);
            done.extend(words);
        }
    }
}
