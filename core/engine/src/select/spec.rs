//! What is asked for: `--select` and `--exclude`, or a definition from selectors.yml.

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::JsonExt;
use dabble_base::yaml::Yaml;

#[derive(Clone, Debug)]
pub enum Spec {
    Criterion(Criterion),
    Group(Group),
}

#[derive(Clone, Debug)]
pub struct Group {
    pub operator: Operator,
    pub parts: Vec<Spec>,
    pub indirect: Indirect,
    /// The words to quote in a warning if it selects nothing.
    pub typed: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub enum Operator {
    Union,
    Intersection,
    Difference,
}

#[derive(Clone, Debug)]
pub struct Criterion {
    pub method: Method,
    /// What follows the method's name, as `materialized` does in `config.materialized:view`.
    pub arguments: Vec<String>,
    pub value: String,
    /// Only YAML can give a number, and only a number matches a config that is one.
    pub is_number: bool,
    /// `+name`, with its depth if it has one.
    pub parents: Option<Option<usize>>,
    pub children: Option<Option<usize>>,
    /// `@name`
    pub childrens_parents: bool,
    pub indirect: Indirect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Method {
    Fqn,
    Tag,
    Group,
    Access,
    Source,
    Path,
    File,
    Package,
    Config,
    TestName,
    TestType,
    ResourceType,
    State,
    Exposure,
    Metric,
    Result,
    SourceStatus,
    Version,
    SemanticModel,
    SavedQuery,
    UnitTest,
    Selector,
}

/// Which tests are selected together with the nodes that they test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Indirect {
    /// Those with any parent selected.
    Eager,
    /// Those whose other parents are ancestors of the selection.
    Buildable,
    /// Those with every parent selected.
    Cautious,
    Empty,
}

pub fn invalid(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::BadSelector, message)
}

impl Indirect {
    pub fn parse(text: &str) -> Result<Self> {
        text.parse()
            .map_err(|_| invalid(format!("Indirect selection is eager, cautious, buildable or empty, not '{text}'")))
    }
}

impl Spec {
    fn group(operator: Operator, parts: Vec<Spec>) -> Self {
        Self::Group(Group { operator, parts, indirect: Indirect::Eager, typed: None })
    }

    /// A space makes a union, and a comma makes an intersection.
    pub fn from_flags(select: &[String], exclude: &[String], indirect: Indirect) -> Result<Self> {
        let union = |words: &[String], is_typed: bool| {
            let intersection = |word: &str| {
                let parts = word
                    .split(',')
                    .map(|part| Criterion::parse(part, indirect).map(Self::Criterion))
                    .collect::<Result<_>>()?;
                Ok(Self::Group(Group {
                    operator: Operator::Intersection,
                    parts,
                    indirect,
                    typed: is_typed.then(|| word.into()),
                }))
            };
            let parts = words.iter().flat_map(|words| words.split(' ')).map(intersection).collect::<Result<_>>()?;
            Ok::<_, Diagnostic>(Self::Group(Group { operator: Operator::Union, parts, indirect, typed: None }))
        };
        let included = if select.is_empty() { union(&["package:*".into()], false)? } else { union(select, true)? };
        Ok(Self::group(Operator::Difference, vec![included, union(exclude, true)?]))
    }

    pub fn from_yaml(definition: &Yaml, indirect: Indirect) -> Result<Self> {
        if let Some(text) = definition.as_str() {
            return Ok(Self::Criterion(Criterion::parse(text, indirect)?));
        }
        let all = |list: &mut dyn Iterator<Item = &Yaml>| {
            list.map(|part| Self::from_yaml(part, indirect)).collect::<Result<Vec<_>>>()
        };
        let operator = [("union", Operator::Union), ("intersection", Operator::Intersection)]
            .into_iter()
            .find_map(|(key, operator)| Some((definition.find(key)?, operator)));
        let (base, exclusions) = match operator {
            Some((parts, operator)) => {
                let (exclusions, included): (Vec<_>, Vec<_>) =
                    parts.items().iter().partition(|part| part.find("exclude").is_some());
                if exclusions.len() > 1 || !parts.is_list() {
                    return Err(invalid("A union or intersection is a list with at most one `exclude`"));
                }
                (
                    Self::group(operator, all(&mut included.into_iter())?),
                    exclusions.first().map(|part| part.get("exclude")),
                )
            }
            None => (Self::Criterion(Criterion::from_yaml(definition, indirect)?), definition.find("exclude")),
        };
        Ok(match exclusions {
            Some(exclusions) if !exclusions.is_list() => return Err(invalid("A selector's `exclude` must be a list")),
            Some(exclusions) => Self::group(
                Operator::Difference,
                vec![base, Self::group(Operator::Union, all(&mut exclusions.items().iter())?)],
            ),
            None => base,
        })
    }
}

fn implied_method(value: &str) -> &'static str {
    match value.to_lowercase().rsplit_once('.') {
        _ if value.contains('/') => "path",
        Some((_, "sql" | "py" | "csv")) => "file",
        _ => "fqn",
    }
}

impl Criterion {
    pub fn parse(text: &str, indirect: Indirect) -> Result<Self> {
        let is_depth = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
        let rest = text.strip_prefix('@').unwrap_or(text);
        let (parents, rest) = rest
            .split_once('+')
            .filter(|(depth, _)| is_depth(depth))
            .map_or((None, rest), |(depth, rest)| (Some(depth.parse().ok()), rest));
        let (rest, children) = rest
            .rsplit_once('+')
            .filter(|(_, depth)| is_depth(depth))
            .map_or((rest, None), |(rest, depth)| (rest, Some(depth.parse().ok())));
        let is_method =
            |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '.');
        let named = rest.split_once(':').filter(|(name, _)| is_method(name));
        let (method, value) = named.unwrap_or_else(|| (implied_method(rest), rest));
        Self {
            parents,
            children,
            childrens_parents: text.starts_with('@'),
            ..Self::new(method, value.into(), indirect)?
        }
        .checked()
    }

    fn from_yaml(definition: &Yaml, indirect: Indirect) -> Result<Self> {
        let (method, value) = match (definition.entries(), definition.find("method").zip(definition.find("value"))) {
            ([(method, value)], _) | (_, Some((method, value))) => (method.text().unwrap_or_default(), value),
            _ => {
                return Err(invalid(
                    "A selector's definition needs `method` and `value`, or `union`, or `intersection`",
                ));
            }
        };
        let is_on = |key: &str| definition.get(key).to_json().truthy();
        let reach = |key: &str| {
            is_on(key).then(|| definition.get(&format!("{key}_depth")).text()?.parse().ok().filter(|depth| *depth > 0))
        };
        let indirect = definition.get("indirect_selection").as_str().map_or(Ok(indirect), Indirect::parse)?;
        Self {
            parents: reach("parents"),
            children: reach("children"),
            childrens_parents: is_on("childrens_parents"),
            is_number: value.to_json().is_number(),
            ..Self::new(&method, value.text().unwrap_or_default(), indirect)?
        }
        .checked()
    }

    fn new(method: &str, value: String, indirect: Indirect) -> Result<Self> {
        let mut parts = method.split('.');
        let name = parts.next().unwrap_or_default();
        let method = name.parse().map_err(|_| {
            let known = <Method as strum::VariantNames>::VARIANTS;
            invalid(format!("'{name}' is not a selection method"))
                .hint(format!("The methods are: {}.", known.join(", ")))
                .suggest(name, known.iter().copied())
        })?;
        Ok(Self {
            method,
            arguments: parts.map(String::from).collect(),
            value,
            is_number: false,
            parents: None,
            children: None,
            childrens_parents: false,
            indirect,
        })
    }

    fn checked(self) -> Result<Self> {
        if self.childrens_parents && self.children.is_some() {
            return Err(invalid(format!("'{}' cannot have both @ before it and + after it", self.value)));
        }
        Ok(self)
    }
}
