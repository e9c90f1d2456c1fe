//! `modules.re`: its functions, and its pattern and match objects.

use std::sync::Arc;

use super::pattern::{self, Anchor, Groups, Pattern, whole};
use crate::py::{self, Args, Class};
use crate::{Result, State, Value, limits};

const METHODS: &[&str] = &["match", "fullmatch", "search", "sub", "subn", "split", "findall", "finditer"];
const FLAGS: [(&str, &str, i64); 7] = [
    ("I", "IGNORECASE", pattern::IGNORE_CASE),
    ("L", "LOCALE", 4),
    ("M", "MULTILINE", pattern::MULTILINE),
    ("S", "DOTALL", pattern::DOT_ALL),
    ("U", "UNICODE", pattern::UNICODE),
    ("X", "VERBOSE", pattern::VERBOSE),
    ("A", "ASCII", pattern::ASCII),
];

pub fn module() -> Value {
    let functions =
        METHODS.iter().chain(&["compile", "escape", "purge"]).map(|name| (*name, py::builtin(name, function)));
    let flags = FLAGS.iter().flat_map(|&(short, long, flag)| [(short, flag.into()), (long, flag.into())]);
    let unsupported = py::unsupported_entries("modules.re", "template error Pattern Match RegexFlag");
    py::dict(functions.chain(flags).chain([("NOFLAG", 0.into())]).chain(unsupported))
}

fn function(state: &mut State, args: Args) -> Result<Value> {
    let none = py::none;
    let [source, flags, text, replacement, most] = match args.callee {
        "purge" => return Ok(none()),
        "escape" => {
            let [text] = args.take(["pattern"], 1)?;
            let escaped =
                |c: char| "()[]{}?*+-|^$\\.&~# \t\n\r\x0b\x0c".contains(c).then_some('\\').into_iter().chain([c]);
            return py::checked_text(py::text(&text)?.chars().flat_map(escaped).collect());
        }
        "compile" => args.take(["pattern", "flags"], 1).map(|[source, flags]| [source, flags, none(), none(), none()]),
        "sub" | "subn" => args
            .take(["pattern", "repl", "string", "count", "flags"], 3)
            .map(|[source, replacement, text, most, flags]| [source, flags, text, replacement, most]),
        "split" => args
            .take(["pattern", "string", "maxsplit", "flags"], 2)
            .map(|[source, text, most, flags]| [source, flags, text, none(), most]),
        _ => args
            .take(["pattern", "string", "flags"], 2)
            .map(|[source, text, flags]| [source, flags, text, none(), none()]),
    }?;
    let compiled = match py::instance::<Compiled>(&source) {
        Some(compiled) => Compiled(compiled.0.clone()),
        None => Compiled(Pattern::new(py::text(&source)?, py::int_or(&flags, 0)?)?),
    };
    if args.callee == "compile" {
        Ok(py::object(compiled))
    } else {
        compiled.apply(state, args.callee, &text, 0, &replacement, &most)
    }
}

struct Compiled(Arc<Pattern>);

impl Compiled {
    fn apply(
        &self,
        state: &mut State,
        method: &str,
        subject: &Value,
        from: usize,
        replacement: &Value,
        most: &Value,
    ) -> Result<Value> {
        let text = py::text(subject)?;
        let found = |groups: Groups| Match { pattern: self.0.clone(), subject: subject.clone(), groups };
        if let Some((_, anchor)) = [("search", Anchor::None), ("match", Anchor::Start), ("fullmatch", Anchor::Both)]
            .iter()
            .find(|(name, _)| *name == method)
        {
            return Ok(self.0.find(text, from, *anchor)?.map(found).map(py::object).into());
        }
        let matches: Vec<Match> = self.0.find_all(text, from, py::int_or(most, 0)?)?.into_iter().map(found).collect();
        let count = matches.len();
        match method {
            "finditer" => return Ok(py::generator(matches.into_iter().map(py::object))),
            "findall" => return Ok(py::list(matches.iter().map(Match::summary))),
            _ => {}
        }
        let mut pieces = Vec::new();
        let mut copied = 0;
        for found in matches {
            let range = whole(&found.groups);
            pieces.push(text[copied..range.start].into());
            copied = range.end;
            match replacement.as_str() {
                _ if method == "split" => pieces.extend(found.subgroups(&py::none())),
                Some(template) => pieces.push(found.expand(template)?),
                None => pieces.push(py::call(state, replacement, &[py::object(found)])?),
            }
        }
        pieces.push(text[copied..].into());
        match method {
            "split" => Ok(py::list(pieces)),
            "sub" => py::text::join(&pieces, ""),
            _ => Ok(py::tuple([py::text::join(&pieces, "")?, count.into()])),
        }
    }
}

fn group_names(pattern: &Pattern) -> impl Iterator<Item = (&str, usize)> {
    pattern.regex.capture_names().enumerate().filter_map(|(index, name)| Some((name?, index)))
}

impl Class for Compiled {
    fn name(&self) -> &'static str {
        "re.Pattern"
    }

    fn repr(&self) -> String {
        let flags: Vec<String> = FLAGS
            .iter()
            .filter(|(.., flag)| self.0.flags & flag != 0)
            .map(|(_, name, _)| format!("re.{name}"))
            .collect();
        let source = py::repr(&self.0.source.as_str().into());
        let comma = if flags.is_empty() { "" } else { ", " };
        format!("re.compile({source}{comma}{})", flags.join("|"))
    }

    fn attribute(&self, name: &str) -> Option<Value> {
        Some(match name {
            "pattern" => self.0.source.as_str().into(),
            "flags" => (self.0.flags | if self.0.flags & pattern::ASCII == 0 { pattern::UNICODE } else { 0 }).into(),
            "groups" => (self.0.regex.captures_len() - 1).into(),
            "groupindex" => py::dict(group_names(&self.0).map(|(name, index)| (name, index.into()))),
            _ => return None,
        })
    }

    fn methods(&self) -> &'static [&'static str] {
        METHODS
    }

    fn call_method(&self, state: &mut State, args: Args) -> Result<Value> {
        let none = py::none();
        match args.callee {
            "sub" | "subn" => {
                let [replacement, text, most] = args.take(["repl", "string", "count"], 2)?;
                self.apply(state, args.callee, &text, 0, &replacement, &most)
            }
            "split" => args
                .take(["string", "maxsplit"], 1)
                .and_then(|[text, most]| self.apply(state, "split", &text, 0, &none, &most)),
            method => {
                let [text, start, end] = args.take(["string", "pos", "endpos"], 1)?;
                let text = if end.is_none() { text } else { py::slice(&text, &none, &end, &none)? };
                let skipped = py::text(&text)?.chars().take(py::int_or(&start, 0)?.clamp(0, i32::MAX.into()) as usize);
                self.apply(state, method, &text, skipped.map(char::len_utf8).sum(), &none, &none)
            }
        }
    }
}

struct Match {
    pattern: Arc<Pattern>,
    subject: Value,
    groups: Groups,
}

impl Match {
    fn text(&self) -> &str {
        self.subject.as_str().unwrap_or_default()
    }

    fn index(&self, group: &Value) -> Result<usize> {
        let index = match group.as_str() {
            Some(name) => group_names(&self.pattern).find_map(|(known, index)| (known == name).then_some(index)),
            None => usize::try_from(py::int_or(group, 0)?).ok(),
        };
        index
            .filter(|index| *index < self.groups.len())
            .ok_or_else(|| py::error(format!("no such group: {}", py::repr(group))))
    }

    fn group(&self, index: usize, default: &Value) -> Value {
        self.groups[index].clone().and_then(|range| self.text().get(range)).map_or_else(|| default.clone(), Value::from)
    }

    fn subgroups(&self, default: &Value) -> Vec<Value> {
        (1..self.groups.len()).map(|index| self.group(index, default)).collect()
    }

    /// In characters.
    fn span(&self, index: usize) -> [Value; 2] {
        let position = |byte: usize| self.text()[..byte].chars().count() as i64;
        self.groups[index].as_ref().map_or([-1, -1], |range| [range.start, range.end].map(position)).map(Value::from)
    }

    /// What `findall` gives.
    fn summary(&self) -> Value {
        if self.groups.len() > 2 {
            py::tuple(self.subgroups(&"".into()))
        } else {
            self.group(self.groups.len() - 1, &"".into())
        }
    }

    fn expand(&self, mut rest: &str) -> Result<Value> {
        let mut out = String::new();
        while let Some((before, after)) = rest.split_once('\\') {
            out.push_str(before);
            let digits = after.bytes().take(2).take_while(u8::is_ascii_digit).count();
            let numbered = (digits > 0 && !after.starts_with('0')).then(|| after.split_at(digits));
            if let Some((group, after)) = numbered.or_else(|| after.strip_prefix("g<")?.split_once('>')) {
                let index = self.index(&group.parse::<u32>().map_or_else(|_| group.into(), Value::from))?;
                py::write_str(&mut out, &self.group(index, &"".into()));
                limits::text(out.len())?;
                rest = after;
                continue;
            }
            let letter = after.chars().next().ok_or_else(|| py::error("bad escape (end of pattern)"))?;
            match "ntrfvab0\\".find(letter) {
                Some(index) => out.push(b"\n\t\r\x0c\x0b\x07\x08\0\\"[index].into()),
                None if letter.is_ascii_alphabetic() => return Err(py::error(format!("bad escape \\{letter}"))),
                None => out.extend(['\\', letter]),
            }
            rest = &after[letter.len_utf8()..];
        }
        py::checked_text(out + rest)
    }
}

impl Class for Match {
    fn name(&self) -> &'static str {
        "re.Match"
    }

    fn repr(&self) -> String {
        format!("<re.Match object; span={}, match={}>", py::tuple(self.span(0)), py::repr(&self.group(0, &py::none())))
    }

    fn attribute(&self, name: &str) -> Option<Value> {
        let last = || {
            (1..self.groups.len())
                .rev()
                .filter_map(|index| Some((self.groups[index].as_ref()?.end, index)))
                .max_by_key(|(end, _)| *end)
                .map(|(_, index)| index)
        };
        Some(match name {
            "string" => self.subject.clone(),
            "re" => py::object(Compiled(self.pattern.clone())),
            "lastindex" => last().into(),
            "lastgroup" => {
                group_names(&self.pattern).find_map(|(name, index)| (Some(index) == last()).then_some(name)).into()
            }
            _ => return None,
        })
    }

    fn item(&self, key: &Value) -> Option<Value> {
        Some(self.group(self.index(key).ok()?, &py::none()))
    }

    fn methods(&self) -> &'static [&'static str] {
        &["group", "groups", "groupdict", "start", "end", "span", "expand"]
    }

    fn call_method(&self, _: &mut State, args: Args) -> Result<Value> {
        let group = |key: &Value| Ok(self.group(self.index(key)?, &py::none()));
        if args.callee == "group" && args.values.len() > 1 {
            return args.values.iter().map(group).collect::<Result<Vec<_>>>().map(py::tuple);
        }
        let [argument] = args.take(["default"], 0)?;
        match args.callee {
            "group" => group(&argument),
            "groups" => Ok(py::tuple(self.subgroups(&argument))),
            "groupdict" => {
                Ok(py::dict(group_names(&self.pattern).map(|(name, index)| (name, self.group(index, &argument)))))
            }
            "expand" => self.expand(py::text(&argument)?),
            "span" => Ok(py::tuple(self.span(self.index(&argument)?))),
            edge => Ok(self.span(self.index(&argument)?)[usize::from(edge == "end")].clone()),
        }
    }
}
