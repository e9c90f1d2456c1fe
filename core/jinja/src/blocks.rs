//! dbt's scan for top-level blocks. It is looser than Jinja: text between blocks need not be valid.

use std::ops::Range;
use std::sync::Arc;

use crate::Failure;
use crate::syntax::unclosed;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Macro,
    Test,
    Materialization { adapter: String },
    Snapshot,
    Docs,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub kind: BlockKind,
    pub name: String,
    pub name_range: Range<usize>,
    /// From the opening tag to the closing one, with the white space that their minus signs take.
    pub whole: Range<usize>,
    pub body: Range<usize>,
}

pub fn blocks(file: &Arc<str>, text: &str) -> Result<Vec<Block>, Failure> {
    blocks_of(file, text, &["macro", "test", "data_test", "materialization", "snapshot", "docs"])
}

/// Only the blocks that open with one of `tags`. dbt looks for different ones in each kind of file.
pub fn blocks_of(file: &Arc<str>, text: &str, tags: &[&str]) -> Result<Vec<Block>, Failure> {
    let mut scanner = Scanner { file, text, at: 0 };
    // A quote that is never closed may have hidden the tag that the scan then misses.
    scan(&mut scanner, tags).map_err(|failure| match unclosed::find(text, scanner.at) {
        Some(problem) => Failure::syntax(problem.message, file, problem.range),
        None => failure,
    })
}

fn scan(scanner: &mut Scanner, tags: &[&str]) -> Result<Vec<Block>, Failure> {
    let file = scanner.file;
    let text = scanner.text;
    let never_closed = |opened: &Tag| {
        let problem = unclosed::block(opened.word, opened.marks.clone());
        Err(Failure::syntax(problem.message, file, problem.range))
    };
    let mut found = Vec::<Block>::new();
    let mut control_flow = Vec::<Tag>::new();
    let mut open = None::<Tag>;
    while let Some(tag) = scanner.next_tag()? {
        let fail = |message: String| Err(Failure::syntax(message, file, tag.marks.clone()));
        match tag.word {
            "if" | "for" => control_flow.push(tag),
            word @ ("endif" | "endfor") => match control_flow.pop() {
                Some(opened) if word.ends_with(opened.word) => {}
                Some(opened) if control_flow.iter().any(|outer| word.ends_with(outer.word)) => {
                    return never_closed(&opened);
                }
                Some(opened) => return fail(format!("Found {word}, but expected end{}", opened.word)),
                None => return fail(format!("This {word} has nothing to close")),
            },
            word if tags.contains(&word) => {
                if let Some(outer) = &open {
                    return never_closed(outer);
                }
                match control_flow.last() {
                    Some(opened) if found.last().is_some_and(|block| opened.marks.start < block.whole.end) => {
                        return never_closed(opened);
                    }
                    Some(opened) => return fail(format!("A {word} block cannot be inside {{% {} %}}", opened.word)),
                    None if tag.name.is_empty() => return fail(format!("This {word} block has no name")),
                    None => open = Some(tag),
                }
            }
            word => {
                if let Some(start) = open.take_if(|start| word.strip_prefix("end") == Some(start.word)) {
                    found.push(block(text, &start, &tag));
                }
            }
        }
    }
    match &open {
        Some(opened) => never_closed(opened),
        None => Ok(found),
    }
}

fn block(text: &str, start: &Tag, end: &Tag) -> Block {
    let kind = match start.word {
        "macro" => BlockKind::Macro,
        "snapshot" => BlockKind::Snapshot,
        "docs" => BlockKind::Docs,
        "materialization" => {
            let adapter = adapter_of(&text[start.name.end..start.marks.end]).unwrap_or("default");
            BlockKind::Materialization { adapter: adapter.to_owned() }
        }
        _ => BlockKind::Test,
    };
    let name = text[start.name.clone()].to_owned();
    let name_range = start.name.clone();
    Block {
        kind,
        name,
        name_range,
        whole: start.padded.start..end.padded.end,
        body: start.padded.end..end.padded.start,
    }
}

fn adapter_of(options: &str) -> Option<&str> {
    let value = options
        .split(',')
        .find_map(|option| option.trim_start().strip_prefix("adapter")?.trim_start().strip_prefix('='))?;
    value.split(['\'', '"']).nth(1)
}

struct Tag<'a> {
    word: &'a str,
    name: Range<usize>,
    /// From `{%` to `%}`.
    marks: Range<usize>,
    padded: Range<usize>,
}

struct Scanner<'a> {
    file: &'a Arc<str>,
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    fn next_tag(&mut self) -> Result<Option<Tag<'a>>, Failure> {
        let floor = self.at;
        while let Some(distance) = self.rest().find('{') {
            let start = self.at + distance;
            self.at = start + 1;
            if self.eat("#") {
                self.at += self.rest().find("#}").ok_or_else(|| self.unclosed("#}", start))? + 2;
            } else if self.eat("{") {
                self.close("}}", start)?;
            } else if self.eat("%") {
                let trims = self.eat("-");
                let word = &self.text[self.word()];
                if word == "raw" {
                    self.skip_raw(start)?;
                } else if !word.is_empty() {
                    let name = self.word();
                    self.close("%}", start)?;
                    let marks = start..self.at;
                    if self.text[marks.clone()].ends_with("-%}") {
                        self.skip_space();
                    }
                    let padded_start = if trims { floor + self.text[floor..start].trim_end().len() } else { start };
                    return Ok(Some(Tag { word, name, marks, padded: padded_start..self.at }));
                }
            }
        }
        Ok(None)
    }

    fn skip_raw(&mut self, start: usize) -> Result<(), Failure> {
        loop {
            self.at += self.rest().find("{%").ok_or_else(|| self.unclosed("{% endraw %}", start))? + 2;
            self.eat("-");
            if &self.text[self.word()] == "endraw" {
                return self.close("%}", start);
            }
        }
    }

    /// Moves past `mark`, which does not count inside a string.
    fn close(&mut self, mark: &str, start: usize) -> Result<(), Failure> {
        let bytes = self.text.as_bytes();
        let mut at = self.at;
        let mut quote = None;
        while let Some(&byte) = bytes.get(at) {
            match quote {
                Some(_) if byte == b'\\' => at += 1,
                Some(opening) if byte == opening => quote = None,
                None if byte == b'\'' || byte == b'"' => quote = Some(byte),
                None if bytes[at..].starts_with(mark.as_bytes()) => {
                    self.at = at + mark.len();
                    return Ok(());
                }
                _ => {}
            }
            at += 1;
        }
        Err(self.unclosed(if quote.is_some() { "the end of a string" } else { mark }, start))
    }

    fn word(&mut self) -> Range<usize> {
        self.skip_space();
        let start = self.at;
        if !self.rest().starts_with(|c: char| c.is_ascii_digit()) {
            self.at += self.rest().bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
        }
        start..self.at
    }

    fn skip_space(&mut self) {
        self.at = self.text.len() - self.rest().trim_start().len();
    }

    fn eat(&mut self, mark: &str) -> bool {
        let found = self.rest().starts_with(mark);
        self.at += if found { mark.len() } else { 0 };
        found
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn unclosed(&self, expected: &str, start: usize) -> Failure {
        Failure::syntax(format!("This is never closed: the file ends before {expected}"), self.file, start..start + 2)
    }
}
