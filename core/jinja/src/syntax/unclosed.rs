//! A quote, bracket, tag or comment that is never closed takes in the text after it, so a parser fails far from the
//! mistake. Once one has failed, this looks for the opening. It never refuses a text by itself.

use std::ops::Range;

use super::Problem;

/// The first thing that is left open, in the tags that start at or before `failed_at`.
pub fn find(text: &str, failed_at: usize) -> Option<Problem> {
    let mut at = 0;
    while let Some(start) = text[at..].find('{').map(|distance| at + distance).filter(|start| *start <= failed_at) {
        let end = match text.as_bytes().get(start + 1) {
            Some(b'#') => comment_end(text, start),
            Some(b'{') => tag_end(text, start, "}}"),
            Some(b'%') => tag_end(text, start, "%}").and_then(|end| skip_raw(text, start..end)),
            _ => Ok(start + 1),
        };
        match end {
            Ok(end) => at = end,
            Err(problem) => return Some(problem),
        }
    }
    None
}

fn never_closed(what: &str, closer: &str, opening: Range<usize>) -> Problem {
    Problem::new(format!("This {what} is never closed. It needs {closer} at its end"), opening)
}

pub fn block(name: &str, tag: Range<usize>) -> Problem {
    never_closed(&format!("'{name}' block"), &format!("{{% end{name} %}}"), tag)
}

/// The white space before a tag that starts its line.
pub fn indent_of<'a>(text: &'a str, tag: &Range<usize>) -> Option<&'a str> {
    let before = text[..tag.start].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with('\n')).then(|| &text[before.len()..tag.start])
}

fn comment_end(text: &str, start: usize) -> Result<usize, Problem> {
    // One that runs on to the end of the next comment is valid, but hides the tags between them.
    let content = text[start + 2..].split_once("#}").map(|(content, _)| content);
    match content.filter(|content| !content.contains("{#") || !content.contains("{%")) {
        Some(content) => Ok(start + content.len() + 4),
        None => Err(never_closed("comment", "#}", start..start + 2)),
    }
}

/// Where Jinja goes on after a statement's tag, which for `{% raw %}` is at its `{% endraw %}`.
fn skip_raw(text: &str, tag: Range<usize>) -> Result<usize, Problem> {
    let is_padding = |c: char| c.is_whitespace() || "+-".contains(c);
    if text[tag.start + 2..tag.end - 2].trim_matches(is_padding) != "raw" {
        return Ok(tag.end);
    }
    let mut later_tags = text[tag.end..].match_indices("{%").map(|(distance, _)| tag.end + distance);
    later_tags
        .find(|start| text[start + 2..].trim_start_matches(is_padding).starts_with("endraw"))
        .ok_or_else(|| block("raw", tag))
}

fn tag_end(text: &str, start: usize, closer: &'static str) -> Result<usize, Problem> {
    let mut tag = Tag { text, start, closer, brackets: Vec::new(), runaway_quote: None };
    tag.read().map_err(|problem| match tag.runaway_quote {
        // What the tag then takes in is SQL, whose own quotes and brackets tell nothing.
        _ if !has_closing_mark(&text[start..]) => tag.unclosed(),
        Some(quote) => tag.unclosed_quote(quote),
        None => problem,
    })
}

/// Whether the tag that `text` starts with has an end, if its strings and brackets are not heeded.
fn has_closing_mark(text: &str) -> bool {
    let mut open = 0;
    let mut rest = text.as_bytes();
    while let [first, second, after @ ..] = rest {
        match (first, second) {
            (b'{', b'{' | b'%') => open += 1,
            (b'}' | b'%', b'}') if open == 1 => return true,
            (b'}' | b'%', b'}') => open -= 1,
            _ => {
                rest = &rest[1..];
                continue;
            }
        }
        rest = after;
    }
    false
}

struct Tag<'a> {
    text: &'a str,
    start: usize,
    closer: &'static str,
    /// Where each bracket that is still open stands.
    brackets: Vec<usize>,
    /// The first string that holds the end of this tag. That is valid, unless the tag turns out to be broken.
    runaway_quote: Option<usize>,
}

impl Tag<'_> {
    fn read(&mut self) -> Result<usize, Problem> {
        let bytes = self.text.as_bytes();
        let mut at = self.start + 2;
        loop {
            let rest = &bytes[at..];
            let ends_tag = rest.starts_with(self.closer.as_bytes());
            match (rest, self.brackets.last().copied()) {
                ([], _) => return Err(self.unclosed()),
                (_, None) if ends_tag => return Ok(at + 2),
                ([b'\'' | b'"', ..], _) => at = self.closing_quote(at)?,
                ([b'{', b'{' | b'%', ..], _) => {
                    let message = "A tag cannot stand inside another. Write its content here without the braces";
                    return Err(Problem::new(message, at..at + 2));
                }
                ([b'(' | b'[' | b'{', ..], _) => self.brackets.push(at),
                ([b'%', b'}', ..], Some(bracket)) => return Err(self.unclosed_bracket(bracket)),
                ([found @ (b')' | b']' | b'}'), ..], Some(bracket)) => {
                    let is_tags_own = ends_tag && self.brackets.len() == 1 && !rest.starts_with(b"}}}");
                    if is_tags_own || self.closer_of(bracket).as_bytes() != [*found] {
                        return Err(self.unclosed_bracket(bracket));
                    }
                    self.brackets.pop();
                }
                ([b'}', ..], None) => return Err(self.unclosed()),
                ([b')' | b']', ..], None) => {
                    return Err(Problem::new("This bracket has no opening one before it", at..at + 1));
                }
                _ => {}
            }
            at += 1;
        }
    }

    fn closing_quote(&mut self, opening: usize) -> Result<usize, Problem> {
        let bytes = self.text.as_bytes();
        let mut at = opening + 1;
        while at < bytes.len() && bytes[at] != bytes[opening] {
            at += if bytes[at] == b'\\' { 2 } else { 1 };
        }
        if at >= bytes.len() {
            return Err(self.unclosed_quote(opening));
        }
        // A hook's string may hold whole tags.
        let before_closer = self.text[opening..at].split_once(self.closer).map(|(before, _)| before);
        if before_closer.is_some_and(|before| !before.contains("{{") && !before.contains("{%")) {
            self.runaway_quote.get_or_insert(opening);
        }
        // A word that touches the quote was meant to be the content of the next string.
        let next_word = self.text[at + 1..].split(|c: char| !c.is_alphanumeric() && c != '_').next();
        match next_word.unwrap_or_default() {
            "" | "and" | "or" | "not" | "in" | "is" | "if" | "else" | "recursive" => Ok(at),
            _ => Err(self.unclosed_quote(opening)),
        }
    }

    fn closer_of(&self, bracket: usize) -> &'static str {
        match self.text.as_bytes()[bracket] {
            b'(' => ")",
            b'[' => "]",
            _ => "}",
        }
    }

    fn unclosed(&self) -> Problem {
        never_closed("tag", self.closer, self.start..self.start + 2)
    }

    fn unclosed_bracket(&self, at: usize) -> Problem {
        never_closed("bracket", self.closer_of(at), at..at + 1)
    }

    /// The word after the quote is taken along, since one character is hard to see.
    fn unclosed_quote(&self, at: usize) -> Problem {
        let rest = self.text[at + 1..].trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let closer = format!("the closing quote {}", &self.text[at..=at]);
        never_closed("string", &closer, at..self.text.len() - rest.len())
    }
}
