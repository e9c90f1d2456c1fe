//! A quote after a backslash does not end a raw string or bytes on BigQuery, but it does for sqlparser. So such a quote
//! is hidden while the text is cut into tokens.

use sqlparser::tokenizer::Token::*;
use sqlparser::tokenizer::TokenWithSpan;

/// Control characters, which take one byte as the quotes do.
const SINGLE: &str = "\u{1e}";
const DOUBLE: &str = "\u{1f}";

/// `None` if the text needs no change.
pub fn mask(text: &str) -> Option<String> {
    let hide = |part: &str| part.replace("\\'", &format!("\\{SINGLE}")).replace("\\\"", &format!("\\{DOUBLE}"));
    let is_needed = text.contains("\\'") || text.contains("\\\"");
    is_needed.then(|| text.split(r"\\").map(hide).collect::<Vec<_>>().join(r"\\"))
}

pub fn unmask(tokens: &mut [TokenWithSpan]) {
    for token in tokens {
        if let SingleQuotedString(text)
        | DoubleQuotedString(text)
        | TripleSingleQuotedString(text)
        | TripleDoubleQuotedString(text)
        | SingleQuotedRawStringLiteral(text)
        | DoubleQuotedRawStringLiteral(text)
        | TripleSingleQuotedRawStringLiteral(text)
        | TripleDoubleQuotedRawStringLiteral(text)
        | SingleQuotedByteStringLiteral(text)
        | DoubleQuotedByteStringLiteral(text)
        | TripleSingleQuotedByteStringLiteral(text)
        | TripleDoubleQuotedByteStringLiteral(text) = &mut token.token
        {
            *text = text.replace(SINGLE, "'").replace(DOUBLE, "\"");
        }
    }
}
