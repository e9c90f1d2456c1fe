//! A warehouse's table of functions, operators, casts and types. docs/translator.md gives its format.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::template::{Part, Template};
use super::text::{split_at_closer, split_outside_brackets};
use super::{Kind, Type};

#[derive(Default)]
pub struct Table {
    entries: Vec<Entry>,
    by_name: FxHashMap<String, Vec<usize>>,
    /// The main spelling of each other spelling of a word.
    spellings: FxHashMap<&'static str, &'static str>,
}

/// A line, of which only the names are read until it is called.
pub struct Entry {
    pub sort: Sort,
    pub heading: &'static str,
    pub names: Vec<String>,
    /// What follows the names.
    pub definition: &'static str,
    number: usize,
    line: OnceLock<Result<Line, String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Sort {
    #[strum(disabled)]
    Scalar,
    Aggregate,
    Window,
    Ordered,
    Rows,
    Table,
    Refuse,
}

pub struct Line {
    pub parameters: Vec<Parameter>,
    pub result: Declared,
    pub template: Template,
}

pub enum Declared {
    Nothing,
    Common,
    Type(Type),
}

pub struct Parameter {
    pub name: Option<&'static str>,
    pub accepts: Accepts,
    pub default: Option<&'static str>,
    pub repeats: bool,
}

pub enum Accepts {
    Any,
    Common,
    Kinds(Vec<Kind>),
    Words(Vec<&'static str>),
}

/// These begin a name, and stand once before all the names of a line.
const PREFIXES: [&str; 4] = ["cast as ", "cast ", "implicit ", "type "];

impl Table {
    /// A name in the warehouse's own files hides that name in the common ones.
    pub fn new(own: &[&'static str], common: &[&'static str]) -> Self {
        let mut table = Self::default();
        own.iter().for_each(|text| table.read(text));
        let own_names = std::mem::take(&mut table.by_name);
        common.iter().for_each(|text| table.read(text));
        table.by_name.extend(own_names);
        table
    }

    fn read(&mut self, text: &'static str) {
        let mut heading = "";
        let mut rest = text;
        while !rest.is_empty() {
            let end = rest.match_indices('\n').find(|(offset, _)| !rest[offset + 1..].starts_with(' '));
            let (line, after) = rest.split_at(end.map_or(rest.len(), |(offset, _)| offset + 1));
            let line = line.trim();
            rest = after;
            if let Some(title) = line.strip_prefix("## ") {
                heading = title;
            } else if let Some((main, others)) = line.strip_prefix("same ").and_then(|words| words.split_once(':')) {
                self.spellings.extend(others.split_whitespace().map(|other| (other, main)));
            } else if !line.is_empty() && !line.starts_with("--") {
                self.add(line, heading);
            }
        }
    }

    fn add(&mut self, line: &'static str, heading: &'static str) {
        let sorted = line.split_once(' ').filter(|(_, rest)| !rest.starts_with(['(', '|']));
        let sorted = sorted.and_then(|(word, rest)| Some((word.parse().ok()?, rest)));
        let (sort, line) = sorted.unwrap_or((Sort::Scalar, line));
        let is_bare = sort == Sort::Refuse || line.starts_with("type ");
        let ends = [line.find(" ("), line.find(" = ").filter(|_| is_bare)];
        let (names, definition) = line.split_at(ends.into_iter().flatten().min().unwrap_or(line.len()));
        let prefix = PREFIXES.into_iter().find(|prefix| names.starts_with(prefix)).unwrap_or_default();
        let names: Vec<String> =
            names[prefix.len()..].split(" | ").map(|name| [prefix, name.trim()].concat()).collect();
        let number = self.entries.len();
        for name in &names {
            self.by_name.entry(name.clone()).or_default().push(number);
        }
        self.entries.push(Entry { sort, heading, names, definition: definition.trim(), number, line: OnceLock::new() });
    }

    pub fn entries(&self, name: &str) -> impl Iterator<Item = &Entry> {
        self.by_name.get(name).into_iter().flatten().map(|index| &self.entries[*index])
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// Each name with its lines, in the order of the files.
    pub fn by_first_entry(&self) -> Vec<(&str, Vec<&Entry>)> {
        let mut all: Vec<_> = self.by_name.iter().collect();
        all.sort_by_key(|(_, indexes)| indexes[0]);
        all.into_iter().map(|(name, _)| (name.as_str(), self.entries(name).collect())).collect()
    }

    /// In lower case.
    pub fn main_spelling(&self, word: &str) -> String {
        let lower = word.to_lowercase();
        self.spellings.get(lower.as_str()).map_or(lower, |main| (*main).into())
    }
}

impl Entry {
    /// A mistake in a table is an error here. A test reads every line.
    pub fn line(&self) -> Result<&Line, String> {
        let line = self.line.get_or_init(|| self.read());
        line.as_ref().map_err(|fault| format!("the line for `{}` has a mistake: {fault}", self.names[0]))
    }

    fn read(&self) -> Result<Line, String> {
        let (parameters, rest) = match self.definition.strip_prefix('(') {
            Some(inner) => split_at_closer(inner).ok_or("its bracket is not closed")?,
            None => ("", self.definition),
        };
        let (result, body) = rest.split_once('=').ok_or("it has no `=`")?;
        let result = match result.trim().strip_prefix("->").map(str::trim) {
            None => Declared::Nothing,
            Some("T") => Declared::Common,
            Some(name) => Declared::Type(Type::parse(name)),
        };
        let lines = body.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("--"));
        let body = lines.collect::<Vec<_>>().join(" ");
        let template = match self.sort {
            Sort::Refuse => Template { parts: vec![Part::Text(body)], variable_type: None },
            _ => Template::parse(&body, &format!("_v{}", self.number))?,
        };
        let parameters = split_outside_brackets(parameters, ",").into_iter().map(Parameter::read);
        Ok(Line { parameters: parameters.collect::<Result<_, _>>()?, result, template })
    }
}

impl Parameter {
    fn read(text: &'static str) -> Result<Self, String> {
        let (text, default) = text.split_once(" = ").map_or((text, None), |(text, default)| (text, Some(default)));
        let (name, text) = text.split_once(": ").map_or((None, text), |(name, text)| (Some(name), text));
        let kinds = text.trim().trim_end_matches("...");
        let accepts = match kinds {
            "any" | "n" => Accepts::Any,
            "T" => Accepts::Common,
            _ if kinds.starts_with('<') => Accepts::Words(kinds.trim_matches(['<', '>']).split_whitespace().collect()),
            _ => {
                let kind = |name: &str| name.trim().parse().map_err(|_| format!("`{name}` is not a kind"));
                Accepts::Kinds(kinds.split('|').map(kind).collect::<Result<_, _>>()?)
            }
        };
        Ok(Self { name, accepts, default, repeats: text.trim().ends_with("...") })
    }
}

/// For tests: whether every line of a warehouse's table can be read, and calls only what exists.
pub fn check_table(dialect: crate::Dialect) -> Result<(), String> {
    let Some((rules, table)) = crate::dialects::of(dialect) else { return Ok(()) };
    let mut faults = Vec::new();
    for entry in &table.entries {
        let exists =
            |name: &str| table.has(name) || rules.function(name).or(crate::dialects::shared::function(name)).is_some();
        match entry.line() {
            Err(fault) => faults.push(fault),
            Ok(line) => line.template.walk(&mut |part| match part {
                Part::Call(name, _) if !exists(name) => {
                    faults.push(format!("`{}` calls `{name}`, which does not exist", entry.names[0]))
                }
                _ => {}
            }),
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n")) }
}
