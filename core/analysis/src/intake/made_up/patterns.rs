//! A text that a regular expression matches.

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind};

const MAX_LENGTH: usize = 200;

/// The text before the first group, in it, and after it. With no group, all the text is in the middle.
pub fn example_of(pattern: &str) -> Option<[String; 3]> {
    let hir = ParserBuilder::new().unicode(false).utf8(false).build().parse(pattern).ok()?;
    let mut example = Example::default();
    example.write(&hir);
    let group = example.group.unwrap_or(0..example.text.len());
    let parts = [0..group.start, group.clone(), group.end..example.text.len()];
    (example.text.len() < MAX_LENGTH).then(|| parts.map(|part| example.text[part].into()))
}

#[derive(Default)]
struct Example {
    text: String,
    group: Option<std::ops::Range<usize>>,
}

impl Example {
    fn write(&mut self, hir: &Hir) {
        match hir.kind() {
            _ if self.text.len() >= MAX_LENGTH => {}
            HirKind::Empty | HirKind::Look(_) => {}
            HirKind::Literal(literal) => self.text += &String::from_utf8_lossy(&literal.0),
            HirKind::Class(class) => {
                let has = |c: &char| match class {
                    Class::Unicode(class) => class.iter().any(|range| (range.start()..=range.end()).contains(c)),
                    Class::Bytes(class) => {
                        class.iter().any(|range| (range.start()..=range.end()).contains(&(*c as u8)))
                    }
                };
                self.text.extend("1aA".chars().chain(' '..='~').find(has));
            }
            HirKind::Repetition(repetition) => {
                for _ in 0..repetition.min.clamp(1, MAX_LENGTH as u32) {
                    let before = self.text.len();
                    self.write(&repetition.sub);
                    if self.text.len() == before {
                        break;
                    }
                }
            }
            HirKind::Capture(capture) => {
                let start = self.text.len();
                self.write(&capture.sub);
                if capture.index == 1 {
                    self.group.get_or_insert(start..self.text.len());
                }
            }
            HirKind::Concat(parts) => {
                for part in parts {
                    self.write(part);
                }
            }
            HirKind::Alternation(choices) => self.write(&choices[0]),
        }
    }
}
