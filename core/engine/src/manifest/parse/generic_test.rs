//! Generic tests: each use of one in YAML becomes a node, named as dbt names it.

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{Json, JsonExt, Map};
use dabble_base::text::join;
use dabble_base::yaml::shape::{TEXT_OR_NULL, TEXTS};
use dabble_base::yaml::{Data, Yaml};
use dabble_jinja::{Template, md5_hex};

use super::Parser;
use crate::manifest::config::{self, Key};
use crate::manifest::{Detail, GenericTest, MacroUse, Reference, ResourceType};
use crate::project::render;

/// The configs that a generic test may also have outside its `config`.
const CONFIG_KEYS: [Key; 15] = [
    Key::Severity,
    Key::Tags,
    Key::Enabled,
    Key::Where,
    Key::Limit,
    Key::WarnIf,
    Key::ErrorIf,
    Key::FailCalc,
    Key::StoreFailures,
    Key::StoreFailuresAs,
    Key::SqlHeader,
    Key::Meta,
    Key::Database,
    Key::Schema,
    Key::Alias,
];

/// What a test is attached to.
pub(super) struct Subject {
    pub reference: Reference,
    /// How it appears in a test's name.
    pub label: String,
    pub entry: String,
    pub tags: Vec<String>,
    pub quotes_columns: bool,
}

impl Subject {
    pub fn node(kind: ResourceType, name: &str, version: Option<Json>, entry: &Yaml) -> Self {
        Self {
            label: version.as_ref().map_or(name.into(), |version| format!("{name}_v{}", version.text())),
            reference: Reference::to_model(name, version),
            entry: format!("{}.{name}", kind.section()),
            tags: Vec::new(),
            quotes_columns: entry.get("quote_columns").as_bool() == Some(true),
        }
    }
}

/// One test as YAML gives it, taken apart.
#[derive(Default)]
struct Use {
    macro_name: String,
    arguments: Vec<(String, Yaml)>,
    config: Map,
    own_name: Option<String>,
    description: String,
}

impl Parser<'_> {
    pub(super) fn tests_of(&mut self, subject: &Subject, owner: &Yaml, columns: &[Yaml]) -> Result<()> {
        for (holder, is_column) in columns.iter().map(|column| (column, true)).chain([(owner, false)]) {
            let tests = match (self.list(holder, "data_tests")?, self.list(holder, "tests")?) {
                (tests, []) => tests,
                (_, tests) if holder.find("data_tests").is_none() => tests,
                _ => {
                    return Err(self
                        .invalid(holder.get("tests"), "An entry cannot have both `tests` and `data_tests`")
                        .hint("Move them all under data_tests."));
                }
            };
            for test in tests {
                self.generic_test(subject, is_column.then_some(holder), test)
                    .unwrap_or_else(|error| self.report(error.at(&self.at(test))));
            }
        }
        Ok(())
    }

    fn generic_test(&mut self, subject: &Subject, column: Option<&Yaml>, yaml: &Yaml) -> Result<()> {
        let column_name = column.and_then(|column| {
            let name = column.get("name").text()?;
            let is_quoted = column.get("quote").as_bool().unwrap_or(subject.quotes_columns);
            Some(if is_quoted { self.project.target.dialect.quote(&name) } else { name })
        });
        let Use { macro_name, arguments, mut config, own_name, description } =
            self.take_apart(yaml, column_name.as_deref())?;
        let (namespace, name) = macro_name
            .split_once('.')
            .map_or((None, &*macro_name), |(namespace, name)| (Some(namespace.to_owned()), name));
        let test = GenericTest {
            namespace,
            name: name.into(),
            arguments,
            column: column_name,
            subject: subject.reference.clone(),
            entry: subject.entry.clone(),
        };
        let (full_name, short_name) = own_name.map_or_else(|| test.names(subject), |name| (name, None));
        let mut node = self.draft(ResourceType::Test, &full_name, self.test_fqn(&[&full_name]), self.at(yaml));
        node.unique_id =
            format!("{}.{}", node.unique_id, &md5_hex(&(full_name.clone() + &test.fingerprint()))[22..]).into();
        node.path = [short_name.as_ref().unwrap_or(&full_name), ".sql"].concat();
        if let Some(short_name) = short_name {
            config.entry(Key::Alias.name()).or_insert(short_name.into());
        }
        let column_tags = column
            .into_iter()
            .flat_map(|column| [column.get("tags"), column.get("config").get("tags")])
            .flat_map(Yaml::texts);
        node.tags = column_tags
            .chain(subject.tags.clone())
            .chain(config.get(Key::Tags.name()).into_iter().flat_map(JsonExt::texts))
            .collect();
        node.tags.sort();
        node.tags.dedup();
        node.description = description;

        let plain = [("not_null", "test_not_null"), ("unique", "test_unique")]
            .into_iter()
            .find(|(plain, _)| *plain == macro_name);
        node.detail = Detail::GenericTest(test.into());
        match plain.filter(|(_, name)| self.project.macros.visible(&node.package, name).is_none()) {
            // dbt does not render these two while parsing, so their arguments go unchecked.
            Some((_, name)) => {
                node.references = vec![subject.reference.clone()];
                node.macros = vec![MacroUse::BuiltIn(name)];
                node.called_macros = node.macros.clone();
            }
            // Every other test gets its config twice: once as it is, and once as a config() call after the macro's own.
            None => {
                node.inline_config = config.clone();
                node = self.observe(node, |scope| scope.render_generic_test().map(|_| ()));
                for value in config.values_mut() {
                    self.unescape(value)?;
                }
            }
        }
        for (key, value) in config.iter() {
            config::merge(&mut node.inline_config, key, value);
        }
        self.add_configured(node);
        Ok(())
    }

    fn unescape(&self, value: &mut Json) -> Result<()> {
        if let Some(text) = value.as_str().filter(|text| text.contains('\\')) {
            let code = format!("{{{{ \"{}\" }}}}", text.replace('"', "\\\""));
            let template = Template::parse(&self.file.path, &code, 0).map_err(|_| {
                Diagnostic::error(Code::BadProperties, format!("dbt cannot read the backslashes in {value}"))
            })?;
            *value = render::without_context(&template)?.into();
        }
        Ok(())
    }

    fn take_apart(&mut self, yaml: &Yaml, column: Option<&str>) -> Result<Use> {
        let (mut macro_name, body) = match (yaml.as_str(), yaml.find("test_name"), yaml.entries()) {
            (Some(name), ..) => (name.to_owned(), yaml),
            (_, Some(name), _) => (name.text().unwrap_or_default(), yaml),
            (_, _, [(name, body)]) if body.is_map() => (name.text().unwrap_or_default(), body),
            _ => {
                let hint = "Indent its arguments two more spaces than its name, or drop the colon if it has none.";
                return Err(self
                    .invalid(yaml, "A test must be a name, or one name with a dictionary below it")
                    .hint(hint));
            }
        };
        // dbt reads only the first name, so `not_null, unique` means not_null.
        let end = macro_name.find(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '.').filter(|end| *end > 0);
        macro_name.truncate(end.unwrap_or(macro_name.len()));
        let mut test = Use { macro_name, ..Use::default() };
        let nested = body.get("arguments");
        let outer = body.entries().iter().filter(|(key, _)| !matches!(key.as_str(), Some("test_name" | "arguments")));
        let entries = outer.map(|entry| (entry, true)).chain(nested.entries().iter().map(|entry| (entry, false)));
        let column = column.map(|name| Yaml { data: Data::Text(name.into()), range: yaml.range.clone() });
        test.arguments.extend(column.clone().map(|name| ("column_name".to_owned(), name)));
        let mut has_loose_arguments = false;
        for ((key, value), is_outer) in entries {
            let name = key.text().unwrap_or_default();
            match name.as_str() {
                "model" => {
                    return Err(self.invalid(key, "A test cannot be given a `model` argument: dbt supplies that one"));
                }
                "name" => test.own_name = value.text(),
                "description" => test.description = value.text().unwrap_or_default(),
                "config" if !value.is_map() => return Err(self.invalid(key, "A test's `config` must be a dictionary")),
                "config" => value
                    .entries()
                    .iter()
                    .try_for_each(|(key, value)| self.test_config(&mut test.config, key, value))?,
                "column_name" if is_outer && column.is_some() => {}
                _ if CONFIG_KEYS.iter().any(|key| key.name() == name) => {
                    if is_outer {
                        let message = format!("`{name}` belongs under `config:` in the test {}", test.macro_name);
                        self.report(
                            Diagnostic::warning(Code::PropertyMovedToConfigDeprecation, message).at(&self.at(key)),
                        );
                    }
                    self.test_config(&mut test.config, key, value)?;
                }
                _ => {
                    has_loose_arguments |= is_outer && name != "column_name";
                    test.arguments.retain(|(earlier, _)| *earlier != name);
                    test.arguments.push((name, value.clone()));
                }
            }
        }
        if has_loose_arguments
            && nested.entries().is_empty()
            && self.project.flag("require_generic_test_arguments_property") != Some(false)
        {
            let message = format!("The arguments of the test {} belong under `arguments:`", test.macro_name);
            self.report(
                Diagnostic::warning(Code::MissingArgumentsPropertyInGenericTestDeprecation, message).at(&self.at(yaml)),
            );
        }
        Ok(test)
    }

    fn test_config(&self, config: &mut Map, key: &Yaml, value: &Yaml) -> Result<()> {
        let name = key.text().unwrap_or_default();
        let mut value = value.clone();
        if value.as_str().is_some() {
            self.yaml_scope().render_tree(&mut value, &self.file.path, &|_| true)?;
        }
        if name == Key::Tags.name() {
            let shape = if value.is_list() { &TEXTS } else { &TEXT_OR_NULL };
            shape.check(Code::BadProperties, &self.file.path, key, &value)?;
        }
        if !value.is_null() && config.insert(name.clone(), value.to_json()).is_some() {
            return Err(self.invalid(key, format!("This test has `{name}` both inside and outside its `config`")));
        }
        Ok(())
    }
}

impl GenericTest {
    /// The argument `model`, as dbt's artifacts show it.
    pub fn model_argument(&self) -> String {
        format!("{{{{ get_where_subquery({}) }}}}", self.subject)
    }

    /// The full name, and a shorter one if that is too long to name a table.
    fn names(&self, subject: &Subject) -> (String, Option<String>) {
        let mut arguments: Vec<_> = self.arguments.iter().collect();
        arguments.sort_by(|a, b| a.0.cmp(&b.0));
        let parts = arguments.into_iter().flat_map(|(_, value)| match &value.data {
            Data::Map(entries) => entries.iter().map(|(_, value)| value).collect(),
            Data::List(items) => items.iter().collect(),
            _ => vec![value],
        });
        let namespace = self.namespace.as_ref().map_or(String::new(), |namespace| format!("{namespace}_"));
        let origin = if matches!(subject.reference, Reference::Source { .. }) { "source_" } else { "" };
        let stem = format!("{namespace}{origin}{}_{}", self.name, subject.label);
        let full = format!("{stem}_{}", join(parts.map(|part| underscored(&python_text(part))), "__"));
        let short = (full.chars().count() >= 64)
            .then(|| format!("{}_{}", stem.chars().take(30).collect::<String>(), md5_hex(&full)));
        (full, short)
    }

    /// What dbt hashes into the unique id: Python's `repr` of the metadata, with sorted keys and every leaf as text.
    fn fingerprint(&self) -> String {
        let model = Yaml { data: Data::Text(self.model_argument()), range: 0..0 };
        let arguments =
            self.arguments.iter().map(|(name, value)| (name.clone(), value)).chain([("model".into(), &model)]);
        format!(
            "{{'kwargs': {}, 'name': '{}', 'namespace': '{}'}}",
            sorted_repr(arguments.collect()),
            self.name,
            self.namespace.as_deref().unwrap_or("None")
        )
    }
}

fn python_text(value: &Yaml) -> String {
    value.text().unwrap_or_else(|| "None".into())
}

fn underscored(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    let mut in_gap = false;
    for c in text.chars() {
        let is_kept = c.is_ascii_alphanumeric() || c == '_';
        if is_kept || !in_gap {
            clean.push(if is_kept { c } else { '_' });
        }
        in_gap = !is_kept;
    }
    clean
}

fn sorted_repr(mut entries: Vec<(String, &Yaml)>) -> String {
    fn repr(value: &Yaml) -> String {
        match &value.data {
            Data::Map(entries) => sorted_repr(entries.iter().map(|(key, value)| (python_text(key), value)).collect()),
            Data::List(items) => format!("[{}]", join(items.iter().map(repr), ", ")),
            _ => dabble_jinja::py::repr(&python_text(value).into()),
        }
    }
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    format!("{{{}}}", join(entries.iter().map(|(key, value)| format!("'{key}': {}", repr(value))), ", "))
}
