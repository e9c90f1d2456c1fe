//! How a file becomes a source's data. DuckDB reads it once here, so that the steps of the plan will not fail.

use chrono::Datelike;
use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::files::{File, split_extension};
use dabble_base::text::join;
use dabble_engine::adapter::{Access, Adapter};
use dabble_engine::compile::Compiler;
use dabble_engine::manifest::{Manifest, Node};
use dabble_engine::session::Moment;
use dabble_engine::sql::{Dialect, literal, quote};
use dabble_engine::workspace::Workspace;
use dabble_sql::translate_type;

use super::checkup::place;
use super::data_file::{Answers, ColumnType, LeftOut, Question, Reader, Refusal, Table, text_of, words};
use super::external::{DATA_FOLDER, ExternalFile};
use super::sources::create_sql;
use super::{made_up, parquet};
use crate::compiler::{CompileView, editing_compiler};
use crate::stored::{stored_name, stored_type};

const ROWS_SHOWN: usize = 8;

#[derive(Default)]
pub struct LoadPlan {
    pub notes: Vec<String>,
    pub problem: Option<Diagnostic>,
    pub question: Option<Question>,
    /// With a question, it shows one of the choices.
    pub preview: Option<Preview>,
    /// Absent if there is a problem or a question.
    pub steps: Option<LoadSteps>,
}

pub struct Preview {
    pub columns: Vec<PreviewColumn>,
    pub first_rows: Vec<Vec<Option<String>>>,
    pub row_count: u64,
    pub header_line: Option<usize>,
    pub left_out: Vec<LeftOut>,
    pub missing_columns: Vec<String>,
}

pub struct PreviewColumn {
    pub name: String,
    pub name_in_file: String,
    pub data_type: String,
}

/// Write the file, then run the SQL.
pub struct LoadSteps {
    pub path: String,
    /// Absent for a file that is written as it came.
    pub text: Option<String>,
    /// Absent for a source that reads its file itself.
    pub sql: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Csv,
    Json,
    Parquet,
}

impl Format {
    pub fn of(path: &str) -> Option<Self> {
        match split_extension(path).1.to_lowercase().as_str() {
            "csv" | "tsv" | "txt" => Some(Self::Csv),
            "json" | "jsonl" | "ndjson" => Some(Self::Json),
            "parquet" => Some(Self::Parquet),
            _ => None,
        }
    }
}

/// `source` is a unique id, or a name such as `raw.orders`.
pub fn plan_load(
    workspace: &mut Workspace,
    source: &str,
    file: &File,
    answers: &Answers,
    moment: Moment,
    access: Access,
) -> LoadPlan {
    let mut plan = LoadPlan::default();
    let planned = editing_compiler(workspace, &CompileView::Full, moment, access).and_then(|compiler| {
        let source = find_source(&compiler.manifest, source)?;
        let mut reader = Reader::new(answers, declared_types(&compiler.manifest, source), moment.now.year());
        let read = Loading { workspace, compiler: &compiler, source, file, answers }.plan(&mut reader);
        plan.notes = [reader.notes, reader.remarks].concat();
        plan.question = reader.question;
        read
    });
    match planned {
        Ok((preview, steps)) => {
            plan.preview = Some(preview);
            plan.steps = Some(steps).filter(|_| plan.question.is_none());
        }
        // The answer may remove the problem.
        Err(problem) => plan.problem = Some(problem).filter(|_| plan.question.is_none()),
    }
    plan
}

fn find_source<'a>(manifest: &'a Manifest, name: &str) -> Result<&'a Node> {
    let sources = || manifest.nodes.iter().filter(|node| node.source().is_some());
    let named = sources().filter(|node| *node.unique_id == *name || node.search_name() == name);
    if let Some(node) = named.max_by_key(|node| node.package == manifest.project.root().name) {
        return Ok(node);
    }
    let hint = match join(sources().take(10).map(|node| node.search_name()), ", ") {
        known if known.is_empty() => "Declare it under `sources:` in a YAML file that parses.".into(),
        known => format!("Name a source and its table, such as one of these: {known}."),
    };
    Err(Diagnostic::error(Code::MissingSource, format!("The project has no source {name}")).hint(hint))
}

fn declared_types(manifest: &Manifest, source: &Node) -> Vec<(String, String)> {
    // In Snowflake and BigQuery, an integer has at least 64 bits.
    let target = &manifest.project.target;
    let is_foreign = target.written_for.is_some() && target.dialect == Dialect::DuckDb;
    let is_wide = is_foreign || matches!(target.dialect, Dialect::Snowflake | Dialect::BigQuery);
    let widened = |declared: &str| {
        let is_integer = ColumnType::parse(declared) == Some(ColumnType::Integer(32));
        if is_wide && is_integer { "bigint" } else { declared }.to_owned()
    };
    source
        .columns
        .iter()
        .filter_map(|column| Some((column.name.clone(), widened(column.data_type.as_ref()?))))
        .collect()
}

struct Loading<'a> {
    workspace: &'a Workspace,
    compiler: &'a Compiler,
    source: &'a Node,
    file: &'a File,
    answers: &'a Answers,
}

impl Loading<'_> {
    fn plan(&self, reader: &mut Reader) -> Result<(Preview, LoadSteps)> {
        let format = Format::of(&self.file.path).ok_or_else(|| {
            let message = format!("A source takes a CSV, JSON or Parquet file, and {} is none of them", self.file.path);
            Diagnostic::error(Code::BadDataFile, message)
                .hint("In Excel, choose Save As and the file type \"CSV UTF-8\".")
        })?;
        let (mut preview, steps) = match ExternalFile::of(self.source) {
            Some(external) => self.as_external_file(&external, format, reader)?,
            None => self.as_table(format, reader)?,
        };
        preview.header_line = reader.header_line;
        preview.left_out = std::mem::take(&mut reader.left_out);
        self.note_missing_columns(&mut preview, reader);
        if preview.row_count == 0 {
            reader.remark("The file has no rows of data.".into());
        }
        Ok((preview, steps))
    }

    fn adapter(&self) -> &Adapter {
        &self.compiler.session.adapter
    }

    fn read_text(&self, format: Format, reader: &mut Reader) -> Result<Table> {
        let read = |text| if format == Format::Json { reader.read_json(text) } else { reader.read_csv(text) };
        text_of(self.file).and_then(read).map_err(Refusal::without_place)
    }

    fn as_table(&self, format: Format, reader: &mut Reader) -> Result<(Preview, LoadSteps)> {
        self.check_no_view()?;
        let name = self.source.search_name().replace(|c: char| !c.is_alphanumeric() && !"._-".contains(c), "_");
        let steps = |path: String, text: Option<String>, select: &str| LoadSteps {
            path,
            text,
            sql: Some(create_sql(&self.compiler.manifest, &self.compiler.manifest.relation(self.source), select)),
        };
        if format == Format::Parquet {
            let path = format!("{DATA_FOLDER}{name}.parquet");
            let bytes = self.file.bytes();
            let (keys, list) =
                lent(self.adapter(), &path, bytes, |lent| parquet::columns(self.adapter(), lent, reader))?;
            let select = |path: &str| format!("select {list}\n{}", parquet::from(path));
            let select = self.as_stored(&path, bytes, &keys, select)?;
            let preview = self.try_reading(&path, bytes, keys, &select)?;
            return Ok((preview, steps(path.clone(), None, &select(&path))));
        }
        let path = format!("{DATA_FOLDER}{name}.csv");
        let table = self.read_text(format, reader)?;
        let bytes = table.text.as_bytes();
        let select = self.as_stored(&path, bytes, &table.keys(), |lent| table.select(lent))?;
        let preview = self.try_reading(&path, bytes, table.keys(), &select)?;
        let sql = select(&path);
        drop(select);
        Ok((preview, steps(path, Some(table.text), &sql)))
    }

    /// Wraps `select`, so that its columns have the names and types that the project's warehouse would give them.
    fn as_stored<Select: Fn(&str) -> String>(
        &self,
        path: &str,
        bytes: &[u8],
        keys: &[String],
        select: Select,
    ) -> Result<impl Fn(&str) -> String + use<Select>> {
        let dialect = self.adapter().dialect();
        let columns = match dialect {
            Dialect::DuckDb => Vec::new(),
            _ => lent(self.adapter(), path, bytes, |lent| self.adapter().describe_duckdb(&select(lent)))?,
        };
        let items = columns.iter().zip(keys).map(|(column, key)| {
            let declared = self.source.columns.iter().find(|other| other.name.eq_ignore_ascii_case(&column.name));
            let name = match declared {
                Some(declared) if declared.quote == Some(true) => declared.name.clone(),
                _ => stored_name(&column.name, dialect),
            };
            let answered = self.answers.columns.get(key).and_then(|answers| answers.data_type.as_ref());
            let chosen = answered.or_else(|| declared?.data_type.as_ref());
            let is_chosen =
                chosen.and_then(|written| translate_type(written, dialect).ok()).as_ref() == Some(&column.data_type);
            let stored = stored_type(&column.data_type, dialect).filter(|_| !is_chosen);
            let cast = stored.map_or(String::new(), |stored| format!("::{stored}"));
            format!("  {}{cast} as {}", quote(&column.name), quote(&name))
        });
        let list = join(items, ",\n");
        Ok(move |path: &str| match list.as_str() {
            "" => select(path),
            list => format!("select\n{list}\nfrom (\n{}\n)", select(path)),
        })
    }

    /// The project's own SQL reads this file, as it does in dbt, so DuckDB chooses the types.
    fn as_external_file(
        &self,
        external: &ExternalFile,
        format: Format,
        reader: &mut Reader,
    ) -> Result<(Preview, LoadSteps)> {
        let path = external.path_for(&self.file.path, format)?;
        let mut keys = Vec::new();
        let text = match format {
            Format::Csv if !external.has_options() => {
                let table = self.read_text(format, reader)?;
                keys = table.keys();
                Some(table.text)
            }
            Format::Csv | Format::Json => Some(text_of(self.file).map_err(Refusal::without_place)?.to_owned()),
            Format::Parquet => None,
        };
        let bytes = text.as_ref().map_or(self.file.bytes(), String::as_bytes);
        let preview = self.try_reading(&path, bytes, keys, |lent| external.select(lent))?;
        reader.remark("The source's external_location reads this file, and so decides its types, as in dbt.".into());
        let floats = preview.columns.iter().filter(|column| column.data_type == "DOUBLE" && format != Format::Parquet);
        let floats = join(floats.map(|column| &column.name), ", ");
        if !floats.is_empty() {
            reader
                .remark(format!("It reads {floats} as DOUBLE, which can lose digits. To keep them, give types there."));
        }
        Ok((preview, LoadSteps { path, text, sql: None }))
    }

    /// `keys` are the columns' names in the file, if the query may have changed them.
    fn try_reading(
        &self,
        path: &str,
        bytes: &[u8],
        keys: Vec<String>,
        select: impl Fn(&str) -> String,
    ) -> Result<Preview> {
        lent(self.adapter(), path, bytes, |lent| {
            let select = select(lent);
            // Counting each column makes DuckDB read every cell.
            let counts =
                self.adapter().query_duckdb(&format!("select count(*), count(columns(*)) from (\n{select}\n)"))?;
            let first = self.adapter().query_duckdb(&format!("from (\n{select}\n) limit {ROWS_SHOWN}"))?;
            let mut keys = keys.into_iter();
            let columns = first.columns.into_iter().map(|column| PreviewColumn {
                name_in_file: keys.next().unwrap_or_else(|| column.name.clone()),
                name: column.name,
                data_type: column.data_type,
            });
            Ok(Preview {
                columns: columns.collect(),
                first_rows: first.rows,
                row_count: counts.rows.first().and_then(|row| row.first()?.as_ref()?.parse().ok()).unwrap_or(0),
                header_line: None,
                left_out: Vec::new(),
                missing_columns: Vec::new(),
            })
        })
    }

    fn check_no_view(&self) -> Result<()> {
        let place = join(place(self.source).iter().map(|part| literal(part)), ", ");
        let views = format!(
            "from duckdb_views() where [lower(database_name), lower(schema_name), lower(view_name)] = [{place}]"
        );
        if self.adapter().select(&["view_name"], &views)?.is_empty() {
            return Ok(());
        }
        let message = format!("The source {} is a view, which a file cannot replace", self.source.search_name());
        Err(Diagnostic::error(Code::BadDataFile, message).hint("Drop the view, and load the file again."))
    }

    fn note_missing_columns(&self, preview: &mut Preview, reader: &mut Reader) {
        let has =
            |name: &String| preview.columns.iter().any(|column| column.name.to_lowercase() == name.to_lowercase());
        let missing: Vec<_> = made_up::columns_read(self.workspace, self.compiler, self.source)
            .into_iter()
            .filter(|name| !has(name))
            .collect();
        let with_likely_twin = |name: &String| match preview
            .columns
            .iter()
            .find(|column| words(&column.name).concat() == words(name).concat())
        {
            Some(twin) => format!("{name} (the file has \"{}\")", twin.name),
            None => name.clone(),
        };
        if !missing.is_empty() {
            let names = join(missing.iter().map(with_likely_twin), ", ");
            reader.notes.insert(0, format!("The project reads or declares columns that the file lacks: {names}."));
        }
        preview.missing_columns = missing;
    }
}

/// Runs `work` while DuckDB has the bytes, under a name that no file of the project has.
fn lent<T>(adapter: &Adapter, path: &str, bytes: &[u8], work: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let name = format!("./../dabble/loading.{}", split_extension(path).1);
    adapter.with_file(&name, bytes, || work(&name)).map_err(|error| {
        if error.code != Code::Database {
            return error;
        }
        // Below its first paragraph, DuckDB suggests options that only SQL can give.
        let cause = error.message.split("\n\n").next().unwrap_or_default().replace(&name, path);
        Diagnostic::error(Code::BadDataFile, format!("DuckDB cannot read this file. {cause}"))
    })
}
