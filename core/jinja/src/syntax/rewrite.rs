//! Rewrites the Jinja that minijinja cannot parse into forms that it can, and keeps a map back to the original text.
//! The same pass matches block tags, and refuses nesting that would overflow the parser's stack.

use std::borrow::Cow;
use std::ops::Range;

use minijinja::machinery::{Token, Tokenizer};

use super::{Problem, unclosed};
use crate::Error;

/// `{% do x %}` becomes a call of this name, since minijinja's `do` takes only calls. `{% print x %}` calls another.
pub const DISCARD: &str = "_";
/// Stands for `self` or `loop` where they are bound, which minijinja forbids. Lowering reads the original name.
pub const RESERVED: &str = "____";
const MAX_OPERATORS: usize = 600;
const MAX_BRANCHES: usize = 300;

pub struct Source<'a> {
    pub original: &'a str,
    text: Cow<'a, str>,
    /// For each edit, where it ends in the new text and in the original.
    ends: Vec<(usize, usize)>,
}

impl Source<'_> {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn original_range(&self, range: Range<usize>) -> Range<usize> {
        let back = |offset: usize| {
            let edits = self.ends.partition_point(|&(end, _)| end <= offset);
            let (new, old) = self.ends[..edits].last().copied().unwrap_or_default();
            (offset - new + old).min(self.ends.get(edits).map_or(self.original.len(), |&(_, next)| next))
        };
        back(range.start)..back(range.end)
    }

    pub(super) fn problem(&self, error: &Error) -> Problem {
        Problem::new(error.detail().unwrap_or("invalid syntax"), self.original_range(error.range().unwrap_or_default()))
    }
}

pub(super) fn rewrite(original: &str) -> Result<Source<'_>, Problem> {
    let mut source = Source { original, text: mask(original), ends: Vec::new() };
    let mut edits = find_edits(&source)?;
    if !edits.is_empty() {
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        let mut text = String::with_capacity(original.len() + 8 * edits.len());
        let mut copied = 0;
        for (range, replacement) in edits {
            if range.start >= copied {
                text.push_str(&source.text[copied..range.start]);
                text.push_str(replacement);
                copied = range.end;
                source.ends.push((text.len(), copied));
            }
        }
        text.push_str(&source.text[copied..]);
        source.text = text.into();
    }
    Ok(source)
}

/// Hides escapes and Unicode spaces from the tokenizer, byte for byte. Text and strings are read from the original.
fn mask(text: &str) -> Cow<'_, str> {
    let is_wide_space = |c: char| !c.is_ascii() && c.is_whitespace();
    if !text.contains('\\') && (text.is_ascii() || !text.contains(is_wide_space)) {
        return text.into();
    }
    let mut masked = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\\' => {
                masked.push_str(if chars.next_if(|c| matches!(c, '\\' | '\'' | '"')).is_some() { "??" } else { "?" })
            }
            c if is_wide_space(c) => masked.push_str(&"   "[..c.len_utf8()]),
            c => masked.push(c),
        }
    }
    masked.into()
}

type Edit = (Range<usize>, &'static str);

struct Word<'a> {
    token: Token<'a>,
    range: Range<usize>,
    /// How many brackets enclose it.
    depth: usize,
}

struct OpenBlock<'a> {
    name: &'a str,
    tag: Range<usize>,
    /// The `elif`s so far, in this block and those around it.
    branches: usize,
}

fn find_edits(source: &Source) -> Result<Vec<Edit>, Problem> {
    let mut tokenizer = Tokenizer::new(&source.text, "", false, Default::default());
    let mut edits = Vec::new();
    let mut open = Vec::new();
    let mut words = Vec::new();
    let mut tag_start = None;
    let mut nesting = Nesting::default();
    while let Some((token, span)) = tokenizer.next_token().map_err(|error| source.problem(&error))? {
        let range = span.start_offset as usize..span.end_offset as usize;
        match token {
            Token::TemplateData(_) => {}
            Token::VariableStart | Token::BlockStart => {
                tag_start = Some(range.start);
                words.clear();
                nesting = Nesting::default();
            }
            Token::VariableEnd => {
                tag_start = None;
                expression(&words, &mut edits);
                bracket_tuple(&words, &mut edits);
            }
            Token::BlockEnd => {
                let tag = tag_start.take().unwrap_or(range.start)..range.end;
                if let Some(Word { token: Token::Ident(name), .. }) = words.first() {
                    match_blocks(&source.text, name, &words, tag, &mut open)?;
                    rewrite_tag(name, &words, &mut edits)?;
                }
            }
            token => {
                let depth = nesting.enter(&token).map_err(|message| Problem::new(message, range.clone()))?;
                words.push(Word { token, range, depth });
            }
        }
    }
    match (tag_start, open.pop()) {
        (Some(start), _) => Err(Problem::new("This tag is never closed", start..start + 2)),
        (_, Some(OpenBlock { name, tag, .. })) => Err(unclosed::block(name, tag)),
        _ => Ok(edits),
    }
}

/// Follows brackets, and bounds the height of the tree that an expression will make.
#[derive(Default)]
struct Nesting {
    outer: Vec<(char, Height)>,
    height: Height,
}

#[derive(Default)]
struct Height {
    operators: usize,
    tallest_part: usize,
}

impl Nesting {
    fn enter(&mut self, token: &Token) -> Result<usize, String> {
        let depth = self.outer.len();
        let Height { operators, tallest_part } = self.height;
        match token {
            Token::ParenOpen | Token::BracketOpen | Token::BraceOpen => {
                self.outer.push((closer(token), std::mem::take(&mut self.height)));
            }
            Token::ParenClose | Token::BracketClose | Token::BraceClose => match (self.outer.pop(), closer(token)) {
                (Some((expected, outer)), found) if expected == found => {
                    let tallest_part = outer.tallest_part.max(operators + tallest_part);
                    self.height = Height { operators: outer.operators + 1, tallest_part };
                }
                (Some((expected, _)), found) => return Err(format!("unexpected '{found}', expected '{expected}'")),
                (None, found) => return Err(format!("unexpected '{found}'")),
            },
            Token::Comma => self.height.operators = 0,
            Token::Ident(name) if !is_keyword(name) => {}
            Token::Str(_) | Token::Int(_) | Token::Float(_) => {}
            _ => self.height.operators += 1,
        }
        if self.height.operators + self.height.tallest_part > MAX_OPERATORS || depth > 60 {
            return Err("this expression is nested too deeply".into());
        }
        Ok(depth.min(self.outer.len()))
    }
}

fn closer(bracket: &Token) -> char {
    match bracket {
        Token::ParenOpen | Token::ParenClose => ')',
        Token::BracketOpen | Token::BracketClose => ']',
        _ => '}',
    }
}

fn is_keyword(name: &str) -> bool {
    matches!(name, "and" | "or" | "not" | "in" | "is" | "if" | "else")
}

fn match_blocks<'a>(
    text: &str,
    name: &'a str,
    words: &[Word],
    tag: Range<usize>,
    open: &mut Vec<OpenBlock<'a>>,
) -> Result<(), Problem> {
    let opens = match name {
        "for" | "if" | "macro" | "call" | "filter" | "with" | "autoescape" | "block" | "test" | "materialization"
        | "docs" => true,
        "set" => !words.iter().any(|word| word.depth == 0 && matches!(word.token, Token::Assign)),
        _ => false,
    };
    let innermost = open.last().map(|block| block.name);
    match name {
        _ if opens => open.push(OpenBlock { name, tag, branches: open.last().map_or(0, |block| block.branches) }),
        "set" | "do" | "print" | "break" | "continue" | "include" | "import" | "from" | "extends" => {}
        "else" if matches!(innermost, Some("if" | "for")) => {}
        "elif" if innermost == Some("if") => {
            let last = open.len() - 1;
            open[last].branches += 1;
            if open[last].branches > MAX_BRANCHES {
                return Err(Problem::new(format!("more than {MAX_BRANCHES} 'elif' branches"), tag));
            }
        }
        _ if innermost.is_some() && name.strip_prefix("end") == innermost => {
            // An end that lines up with the outer block was meant for it. If one is missing, it is then the inner one's.
            let indent = unclosed::indent_of(text, &tag);
            if let [.., outer, inner] = &mut open[..]
                && outer.name == inner.name
                && indent.is_some()
                && indent == unclosed::indent_of(text, &outer.tag)
                && indent != unclosed::indent_of(text, &inner.tag)
            {
                outer.tag = inner.tag.clone();
            }
            open.pop();
        }
        _ => {
            // A tag that belongs to an outer block shows that the innermost one lacks its end.
            let owner = if name == "elif" { Some("if") } else { name.strip_prefix("end") };
            if let Some(inner) = open.last().filter(|_| open.iter().any(|outer| Some(outer.name) == owner)) {
                return Err(unclosed::block(inner.name, inner.tag.clone()));
            }
            let hint = innermost.map(|name| format!(" The innermost block that needs to be closed is '{name}'."));
            return Err(Problem::new(format!("Encountered unknown tag '{name}'.{}", hint.unwrap_or_default()), tag));
        }
    }
    Ok(())
}

fn rewrite_tag(name: &str, words: &[Word], edits: &mut Vec<Edit>) -> Result<(), Problem> {
    let keyword = words[0].range.clone();
    let mut rest = &words[1..];
    // Jinja allows Python's colon at the end of a tag that opens a body.
    if let [before @ .., Word { token: Token::Colon, range, .. }] = rest
        && !matches!(name, "do" | "print" | "break" | "continue")
        && !name.starts_with("end")
    {
        edits.push((range.clone(), ""));
        rest = before;
    }
    if !matches!(name, "macro" | "test") {
        expression(rest, edits);
    }
    let targets = match name {
        "macro" | "test" => rest,
        "set" | "for" => rest
            .split(|word| matches!(word.token, Token::Assign | Token::Pipe | Token::Dot | Token::Ident("in")))
            .next()
            .unwrap_or_default(),
        _ => &[],
    };
    for word in targets.iter().filter(|word| {
        matches!(word.token, Token::Ident("self")) || name != "for" && matches!(word.token, Token::Ident("loop"))
    }) {
        edits.push((word.range.clone(), RESERVED));
    }
    let end = rest.last().map_or(keyword.end, |word| word.range.end);
    match name {
        "do" | "print" if !rest.is_empty() => {
            edits.push((keyword, if name == "do" { "do _((" } else { "do print((" }));
            edits.push((end..end, "))"));
        }
        "if" | "elif" => bracket_tuple(rest, edits),
        "for" => {
            let mut clauses =
                rest.split(|word| word.depth == 0 && matches!(word.token, Token::Ident("in" | "if" | "recursive")));
            bracket_tuple(clauses.nth(1).unwrap_or_default(), edits);
        }
        "macro" | "test" => {
            if name == "test" {
                edits.push((keyword, "macro"));
            }
            signature(rest, edits)?;
        }
        "materialization" | "docs" if !rest.is_empty() => {
            materialization_options(rest)?;
            edits.push((keyword, "macro"));
            edits.push((rest[0].range.end..end, "()"));
        }
        "endtest" | "endmaterialization" | "enddocs" => edits.push((keyword, "endmacro")),
        _ => {}
    }
    Ok(())
}

/// Drops the type annotations that dbt allows on parameters.
fn signature(words: &[Word], edits: &mut Vec<Edit>) -> Result<(), Problem> {
    if let [.., Word { token: Token::Comma, range, .. }, Word { token: Token::ParenClose, .. }] = words {
        return Err(Problem::new("expected a parameter's name after the comma", range.clone()));
    }
    for part in
        words.split(|word| word.depth == 0 || word.depth == 1 && matches!(word.token, Token::Comma | Token::Assign))
    {
        if let [_, Word { token: Token::Colon, range, depth: 1 }, .., last] = part {
            edits.push((range.start..last.range.end, ""));
        }
    }
    Ok(())
}

fn materialization_options(words: &[Word]) -> Result<(), Problem> {
    let mut options = words.split(|word| word.depth == 0 && matches!(word.token, Token::Comma));
    let after_name = options.next().and_then(|name| name.get(1));
    let known = |word: &&Word| matches!(word.token, Token::Ident("default" | "adapter" | "supported_languages"));
    match after_name.or_else(|| options.filter_map(<[Word]>::first).find(|word| !known(word))) {
        Some(word) => Err(Problem::new("this block received an unknown argument", word.range.clone())),
        None => Ok(()),
    }
}

/// `+x` is parsed as `-x`, and lowering reads the sign from the original. `x[a, b]` becomes `x[(a, b)]`.
fn expression(words: &[Word], edits: &mut Vec<Edit>) {
    let mut after_operand = false;
    for (index, word) in words.iter().enumerate() {
        if matches!(word.token, Token::BracketOpen) && after_operand {
            let rest = &words[index + 1..];
            bracket_tuple(&rest[..rest.iter().take_while(|inner| inner.depth > word.depth).count()], edits);
        }
        if matches!(word.token, Token::Plus) && !after_operand {
            edits.push((word.range.clone(), "-"));
        }
        after_operand = match word.token {
            // In `x is sameas [1, 2]`, the test's name is no operand.
            Token::Ident(name) => {
                !is_keyword(name)
                    && !matches!(
                        &words[..index],
                        [.., Word { token: Token::Ident("is"), .. }]
                            | [.., Word { token: Token::Ident("is"), .. }, Word { token: Token::Ident("not"), .. }]
                    )
            }
            Token::Str(_) | Token::Int(_) | Token::Int128(_) | Token::Float(_) => true,
            Token::ParenClose | Token::BracketClose | Token::BraceClose => true,
            _ => false,
        };
    }
}

/// `a, b` becomes `(a, b)`.
fn bracket_tuple(words: &[Word], edits: &mut Vec<Edit>) {
    if let [first, .., last] = words
        && words.iter().any(|word| word.depth == first.depth && matches!(word.token, Token::Comma))
    {
        edits.push((first.range.start..first.range.start, "("));
        edits.push((last.range.end..last.range.end, ")"));
    }
}
