//! The keywords that give a query its structure, and so are never names.

use sqlparser::keywords::Keyword::{self, *};
use sqlparser::tokenizer::Token as Lexeme;

/// `NoKeyword` for a quoted name, and for any token that is not a word.
pub fn keyword_of(lexeme: &Lexeme) -> Keyword {
    match lexeme {
        Lexeme::Word(word) => word.keyword,
        _ => NoKeyword,
    }
}

pub fn is_set_operator(keyword: Keyword) -> bool {
    matches!(keyword, UNION | EXCEPT | INTERSECT)
}

pub fn is_join_word(keyword: Keyword) -> bool {
    matches!(keyword, JOIN | NATURAL | INNER | LEFT | RIGHT | FULL | OUTER | CROSS | SEMI | ANTI | ASOF)
}

/// Whether `keyword` begins a clause, given the keyword before it.
pub fn begins_clause(before: Keyword, keyword: Keyword) -> bool {
    match keyword {
        FROM => before != DISTINCT,
        GROUP => before != WITHIN,
        SELECT | WHERE | HAVING | WINDOW | QUALIFY | ORDER | LIMIT | OFFSET | FETCH => true,
        _ => is_set_operator(keyword),
    }
}

/// Whether it can be neither an alias nor the start of an expression.
pub fn is_reserved(keyword: Keyword) -> bool {
    begins_clause(NoKeyword, keyword)
        || matches!(keyword, WITH | AS | ON | USING | JOIN | BY | ASC | DESC | DISTINCT | INTO | FOR | RETURNING)
        || matches!(keyword, AND | OR | IN | IS | WHEN | THEN | ELSE | END)
}
