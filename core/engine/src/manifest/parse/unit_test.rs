//! Unit tests, and the rows of their fixtures.

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{Json, Map};
use dabble_base::yaml::Yaml;

use super::properties::Entry;
use super::{Parser, read_reference};
use crate::manifest::{Detail, Fixture, FixtureFormat, Manifest, Node, ResourceType, UnitTest};

impl Parser<'_> {
    pub(super) fn unit_test_entry(&mut self, entry: &Entry) -> Result<()> {
        let yaml = entry.yaml;
        let name = &entry.name;
        let required =
            |key: &str| yaml.find(key).ok_or_else(|| self.invalid(yaml, format!("The unit test {name} needs `{key}`")));
        let model = required("model")?.text().unwrap_or_default();
        required("given")?;
        let test = UnitTest {
            given: self.list(yaml, "given")?.iter().map(|fixture| self.fixture(fixture)).collect::<Result<_>>()?,
            expect: self.fixture(required("expect")?)?,
            overrides: yaml.get("overrides").clone(),
            versions: yaml.get("versions").to_json(),
            version: None,
            model,
        };
        let mut node =
            self.draft(ResourceType::UnitTest, name, self.test_fqn(&[&test.model, name]), self.at(yaml.get("name")));
        node.unique_id = format!("unit_test.{}.{}.{name}", node.package, test.model).into();
        node.description = yaml.get("description").text().unwrap_or_default();
        node.inline_config = yaml.get("config").to_map();
        node.detail = Detail::UnitTest(test.into());
        let node = self.configure(node);
        self.add(node);
        Ok(())
    }

    fn fixture(&self, yaml: &Yaml) -> Result<Fixture> {
        let name = yaml.get("format").as_str().unwrap_or("dict");
        let format =
            name.parse().map_err(|_| self.invalid(yaml.get("format"), "A fixture's format is dict, csv or sql"))?;
        let rows = yaml.get("rows").to_json();
        let file = yaml.get("fixture").text();
        let is_of_format = match format {
            FixtureFormat::Dict => rows.is_array() || (rows.is_null() && file.is_none()),
            FixtureFormat::Csv | FixtureFormat::Sql => rows.is_string() || file.is_some(),
        };
        if !is_of_format {
            return Err(self
                .invalid(yaml, format!("These rows do not match the format {name}"))
                .hint("dict takes a list of rows; csv and sql take text, or a `fixture` file."));
        }
        Ok(Fixture { input: yaml.get("input").text().unwrap_or_default().trim().into(), format, rows, file })
    }
}

/// A list of rows, or SQL as text. An input with no rows at all stands for the seed that it names.
pub fn fixture_rows(manifest: &Manifest, test: &Node, fixture: &Fixture) -> Result<Json> {
    let missing = |what: String| {
        Diagnostic::error(Code::BadUnitTest, format!("The unit test {} needs {what}, which was not found", test.name))
    };
    let file = match &fixture.file {
        Some(name) => Some(
            manifest
                .fixtures
                .get(&(test.package.clone(), name.clone()))
                .ok_or_else(|| missing(format!("the fixture '{name}' in tests/fixtures")))?,
        ),
        None if fixture.rows.is_null() => {
            let input = manifest.find(&test.package, &read_reference(&fixture.input)?)?.map(|id| &manifest.nodes[id]);
            Some(
                &input
                    .filter(|input| input.kind == ResourceType::Seed)
                    .ok_or_else(|| missing(format!("`rows` for {}, or a seed of that name", fixture.input)))?
                    .file,
            )
        }
        None => None,
    };
    let text = match file {
        Some(file) => file.text()?,
        None => match fixture.rows.as_str() {
            Some(text) => text,
            None => return Ok(fixture.rows.clone()),
        },
    };
    if fixture.format == FixtureFormat::Sql {
        return Ok(text.into());
    }
    let unreadable = |error: csv::Error| {
        Diagnostic::error(Code::BadUnitTest, format!("A fixture of {} is not valid CSV: {error}", test.name))
    };
    let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(text.as_bytes());
    let names = reader.headers().map_err(unreadable)?.clone();
    // Only the csv format reads an empty cell as null; a seed's stays empty text.
    let cell =
        |cell: Option<&str>| Json::from(cell.filter(|cell| !cell.is_empty() || fixture.format != FixtureFormat::Csv));
    let row = |record: csv::StringRecord| {
        Json::from(
            names.iter().enumerate().map(|(index, name)| (name.to_owned(), cell(record.get(index)))).collect::<Map>(),
        )
    };
    reader.records().map(|record| record.map(row).map_err(unreadable)).collect()
}
