//! Finds Jinja's tags and the calls in them, in text that may be half typed and so cannot go to the parser.

use std::ops::Range;

use dabble_base::json::Json;
pub(crate) use dabble_base::text::is_word;
use dabble_engine::manifest::Reference;

pub struct Tag<'a> {
    pub kind: TagKind,
    pub range: Range<usize>,
    pub tokens: Vec<Token<'a>>,
    pub is_closed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TagKind {
    Expression,
    Statement,
    /// A comment, or a raw block.
    Inert,
    /// A call without braces, as YAML and Python write one.
    Bare,
}

pub struct Token<'a> {
    /// A word, one punctuation mark, or a string without its quotes.
    pub text: &'a str,
    pub range: Range<usize>,
    pub is_string: bool,
}

pub struct Call<'a> {
    /// Such as `ref`, or `dbt_utils.star`.
    pub callee: String,
    pub range: Range<usize>,
    pub arguments: Vec<&'a [Token<'a>]>,
    pub is_closed: bool,
}

const BARE_CALLS: [&str; 3] = ["ref(", "source(", "config("];

/// A tag that is never closed ends where the next one opens.
pub fn tags(text: &str, has_bare_calls: bool) -> Vec<Tag<'_>> {
    let mut tags = Vec::new();
    let mut position = 0;
    while let Some(first) = text[position..].chars().next() {
        let rest = &text[position..];
        let is_bare_call =
            || BARE_CALLS.iter().any(|call| rest.starts_with(call)) && !text[..position].ends_with(is_word);
        let tag = match rest.get(..2) {
            Some("{{") => read_tag(text, position, TagKind::Expression),
            Some("{%") => match read_tag(text, position, TagKind::Statement) {
                tag if tag.is_closed && tag.opens_with("raw") => inert(text, position, &["endraw", "%}"]),
                tag => tag,
            },
            Some("{#") => inert(text, position, &["#}"]),
            _ if has_bare_calls && is_bare_call() => read_tag(text, position, TagKind::Bare),
            _ => {
                position += first.len_utf8();
                continue;
            }
        };
        position = tag.range.end;
        tags.push(tag);
    }
    tags
}

/// The tag that `text` ends inside of.
pub fn open_tag(text: &str, has_bare_calls: bool) -> Option<Tag<'_>> {
    tags(text, has_bare_calls).pop().filter(|tag| !tag.is_closed && tag.range.end == text.len())
}

/// The text with its tags hidden, and every offset unchanged. A tag that writes SQL becomes one long word, and any
/// other tag becomes spaces.
pub fn mask(text: &str, tags: &[Tag]) -> String {
    let mut sql = String::with_capacity(text.len());
    for tag in tags {
        // A tag that is never closed is hidden only to the end of its line. Otherwise it would hide the rest of the
        // query.
        let length = text[tag.range.clone()].find('\n').filter(|_| !tag.is_closed).unwrap_or(tag.range.len());
        let writes_sql = tag.kind == TagKind::Expression && tag.tokens.first().is_none_or(|first| !first.is("config"));
        sql.push_str(&text[sql.len()..tag.range.start]);
        sql.extend(std::iter::repeat_n(if writes_sql { '_' } else { ' ' }, length));
    }
    sql.push_str(&text[sql.len()..]);
    sql
}

fn inert<'a>(text: &str, start: usize, ends: &[&str]) -> Tag<'a> {
    let end = ends.iter().try_fold(start + 2, |from, end| Some(from + text[from..].find(end)? + end.len()));
    Tag { kind: TagKind::Inert, range: start..end.unwrap_or(text.len()), tokens: Vec::new(), is_closed: end.is_some() }
}

fn read_tag(text: &str, start: usize, kind: TagKind) -> Tag<'_> {
    let mut tag = Tag { kind, range: start..start, tokens: Vec::new(), is_closed: false };
    let mut position = if kind == TagKind::Bare { start } else { start + 2 };
    let mut brackets = 0;
    let mut braces = 0;
    while let Some(first) = text[position..].chars().next().filter(|_| !tag.is_closed) {
        let rest = &text[position..];
        let length = match (first, rest.get(..2)) {
            (_, Some("{{" | "{%")) => break,
            ('\n', _) if kind == TagKind::Bare && tag.tokens[0].text != "config" => break,
            (_, Some(end @ ("}}" | "%}"))) if end == "%}" || braces <= 0 => {
                tag.is_closed = true;
                2
            }
            ('\'' | '"', _) => {
                let mut is_escaped = false;
                let end = rest[1..].find(|c| {
                    let closes = c == first && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                    closes || (c == '\n' && kind == TagKind::Bare)
                });
                let range = position + 1..end.map_or(text.len(), |end| position + 1 + end);
                tag.tokens.push(Token { text: &text[range.clone()], range: range.clone(), is_string: true });
                1 + range.len() + usize::from(text[range.end..].starts_with(first))
            }
            _ => {
                let word = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
                let length = word.max(first.len_utf8());
                let is_trim_mark = first == '-' && position == start + 2;
                if !first.is_whitespace() && !is_trim_mark {
                    tag.tokens.push(Token {
                        text: &rest[..length],
                        range: position..position + length,
                        is_string: false,
                    });
                }
                braces += i32::from(first == '{') - i32::from(first == '}');
                brackets += i32::from(first == '(') - i32::from(first == ')');
                tag.is_closed = kind == TagKind::Bare && first == ')' && brackets == 0;
                length
            }
        };
        position += length;
    }
    tag.range.end = position;
    tag
}

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        !self.is_string && self.text == text
    }

    pub fn is_name(&self) -> bool {
        !self.is_string && self.text.starts_with(is_word)
    }
}

/// The dotted name that `tokens` end in, and where it starts.
pub fn dotted_name(tokens: &[Token]) -> Option<(String, usize)> {
    let mut first = tokens.len().checked_sub(1).filter(|last| tokens[*last].is_name())?;
    while first >= 2 && tokens[first - 1].is(".") && tokens[first - 2].is_name() {
        first -= 2;
    }
    Some((tokens[first..].iter().map(|token| token.text).collect(), tokens[first].range.start))
}

impl Tag<'_> {
    pub fn opens_with(&self, keyword: &str) -> bool {
        self.kind == TagKind::Statement && self.tokens.first().is_some_and(|token| token.is(keyword))
    }

    /// Inner calls come before those around them.
    pub fn calls(&self) -> Vec<Call<'_>> {
        // For each open bracket: the call that it belongs to, if any, and the first token of the current argument.
        let mut open: Vec<(Option<Call>, usize)> = Vec::new();
        let mut calls = Vec::new();
        for (index, token) in self.tokens.iter().enumerate().filter(|(_, token)| !token.is_string) {
            if let ("," | ")" | "]" | "}", Some((Some(call), first))) = (token.text, open.last_mut()) {
                call.arguments.push(&self.tokens[std::mem::replace(first, index + 1)..index]);
                call.range.end = token.range.end;
            }
            match token.text {
                "(" | "[" | "{" => {
                    let call = dotted_name(&self.tokens[..index]).filter(|_| token.is("(")).map(|(callee, start)| {
                        Call { callee, range: start..token.range.end, arguments: Vec::new(), is_closed: true }
                    });
                    open.push((call, index + 1));
                }
                ")" | "]" | "}" => calls.extend(open.pop().and_then(|(call, _)| call)),
                _ => {}
            }
        }
        for (call, first) in open.into_iter().rev() {
            calls.extend(call.map(|mut call| {
                call.arguments.push(&self.tokens[first..]);
                Call { is_closed: false, ..call }
            }));
        }
        calls
    }
}

impl Call<'_> {
    /// The leading arguments that are plain strings.
    pub fn strings(&self) -> Vec<&str> {
        let strings = self.arguments.iter().map_while(|argument| match argument {
            [token] if token.is_string => Some(token.text),
            _ => None,
        });
        strings.collect()
    }

    /// What a `ref` or `source` with literal arguments stands for.
    pub fn reference(&self) -> Option<Reference> {
        let version = self.arguments.iter().find_map(|argument| match argument {
            [key, _, value] if key.is("v") || key.is("version") => Some(Json::from(value.text)),
            _ => None,
        });
        match (self.callee.as_str(), &self.strings()[..]) {
            ("ref", &[name]) => Some(Reference::to_model(name, version)),
            ("ref", &[package, name]) => {
                Some(Reference::Ref { package: Some(package.into()), name: name.into(), version })
            }
            ("source", &[source, table]) => Some(Reference::Source { source: source.into(), table: table.into() }),
            _ => None,
        }
    }
}
