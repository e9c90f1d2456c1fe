//! The right side of a table's line: DuckDB's SQL, with holes.

use super::Type;
use super::text::{split_at_closer, split_outside_brackets};

#[derive(Debug, Default)]
pub struct Template {
    pub parts: Vec<Part>,
    /// For an argument such as `x::INTEGER`, where `x` is a variable of a lambda in the same line.
    pub variable_type: Option<Type>,
}

#[derive(Debug)]
pub enum Part {
    Text(String),
    /// Counted from 0.
    Argument(usize),
    TypeOf(usize),
    /// The arguments of `kind...`, with this between them.
    Rest(String),
    Call(String, Vec<Template>),
    Cast(Template, Template),
    Try(Template),
    Aggregate {
        name: String,
        arguments: Template,
        filter: Option<Template>,
        frame: Option<String>,
    },
}

impl Template {
    /// Each lambda's variables get `suffix`, so that they hide neither a user's names nor those of another line.
    pub fn parse(text: &str, suffix: &str) -> Result<Self, String> {
        let declarations = text.split("lambda ").skip(1).filter_map(|rest| Some(rest.split_once(':')?.0));
        let variables: Vec<&str> = declarations.flat_map(|names| names.split(',').map(str::trim)).collect();
        Reader { variables, suffix }.template(text)
    }

    /// Calls `visit` for each part, at any depth.
    pub fn walk(&self, visit: &mut dyn FnMut(&Part)) {
        for part in &self.parts {
            visit(part);
            match part {
                Part::Call(_, arguments) => arguments.iter().for_each(|argument| argument.walk(visit)),
                Part::Cast(inner, _) | Part::Try(inner) => inner.walk(visit),
                Part::Aggregate { arguments, filter, .. } => {
                    arguments.walk(visit);
                    if let Some(filter) = filter {
                        filter.walk(visit);
                    }
                }
                _ => {}
            }
        }
    }
}

struct Reader<'a> {
    variables: Vec<&'a str>,
    suffix: &'a str,
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len()))
}

impl Reader<'_> {
    fn template(&self, whole: &str) -> Result<Template, String> {
        let mut template = Template::default();
        let mut plain = String::new();
        let mut mentions_variable = false;
        let mut rest = whole;
        while let Some(first) = rest.chars().next() {
            let after_first = &rest[first.len_utf8()..];
            let (word, after_word) = split_word(rest);
            if matches!(first, '$' | '@' | '#') {
                let (part, after) = self.hole(first, after_first).ok_or_else(|| format!("cannot read `{rest}`"))??;
                if !plain.is_empty() {
                    template.parts.push(Part::Text(std::mem::take(&mut plain)));
                }
                template.parts.push(part);
                rest = after;
            } else if matches!(first, '\'' | '"') {
                let length = after_first.find(first).ok_or_else(|| format!("a quote is not closed in `{rest}`"))? + 2;
                plain.push_str(&rest[..length]);
                rest = &rest[length..];
            } else if word.is_empty() {
                plain.push(first);
                rest = after_first;
            } else {
                let is_variable =
                    self.variables.contains(&word) && !plain.ends_with('.') && !after_word.starts_with('(');
                mentions_variable |= is_variable;
                match is_variable {
                    // In HAVING, DuckDB would take `variable.field` for a table's column.
                    true if after_word.starts_with('.') => plain.extend(["(", word, self.suffix, ")"]),
                    true => plain.extend([word, self.suffix]),
                    false => plain.push_str(word),
                }
                rest = after_word;
            }
        }
        if !plain.is_empty() {
            template.parts.push(Part::Text(plain));
        }
        if let [.., _, name] = split_outside_brackets(whole, "::")[..]
            && mentions_variable
        {
            template.variable_type = Some(Type::parse(name)).filter(|own| !matches!(own, Type::Other(_)));
        }
        Ok(template)
    }

    /// Reads what follows a `$`, an `@` or a `#`.
    fn hole<'a>(&self, mark: char, text: &'a str) -> Option<Result<(Part, &'a str), String>> {
        let (name, rest) = match text.strip_prefix('\'') {
            Some(quoted) => quoted.split_once('\'')?,
            None => split_word(text),
        };
        if mark != '$' {
            let (inner, rest) = split_at_closer(rest.strip_prefix('(')?)?;
            let part = if mark == '@' { self.call(name, inner) } else { self.aggregate(name, inner) };
            return Some(part.map(|part| (part, rest)));
        }
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let found = if let Some(rest) = text.strip_prefix('*') {
            (Part::Rest(", ".into()), rest)
        } else if let Some(inner) = text.strip_prefix('[') {
            let (separator, rest) = inner.split_once(']')?;
            (Part::Rest(separator.into()), rest)
        } else if let Some(number) = name.strip_prefix('t') {
            (Part::TypeOf(index(number)?), rest)
        } else {
            (Part::Argument(index(name)?), rest)
        };
        Some(Ok(found))
    }

    fn call(&self, name: &str, inner: &str) -> Result<Part, String> {
        let texts = split_outside_brackets(inner, ",");
        Ok(match (name, &texts[..]) {
            ("cast", [value, target]) => Part::Cast(self.template(value)?, self.template(target)?),
            ("try", [value]) => Part::Try(self.template(value)?),
            _ => Part::Call(name.into(), texts.iter().map(|text| self.template(text)).collect::<Result<_, _>>()?),
        })
    }

    fn aggregate(&self, name: &str, inner: &str) -> Result<Part, String> {
        let cut = |text: &str, word: &str| match split_outside_brackets(&format!(" {text}"), word)[..] {
            [before, after] => (before.to_owned(), Some(after.to_owned())),
            _ => (text.to_owned(), None),
        };
        let (call, frame) = cut(inner, " frame ");
        let (arguments, filter) = cut(&call, " where ");
        let filter = filter.map(|filter| self.template(&filter)).transpose()?;
        Ok(Part::Aggregate { name: name.into(), arguments: self.template(&arguments)?, filter, frame })
    }
}
