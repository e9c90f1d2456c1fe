//! A case and its recording, as they are stored.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use dabble_sql::Dialect;
use serde::Deserialize;

/// The extension of the recording that a case for DuckDB may also have on Postgres.
pub const ON_POSTGRES: &str = "postgres.json";

pub struct Case {
    pub path: PathBuf,
    pub warehouse: Dialect,
    pub scenario: Scenario,
    pub recording: Vec<Recorded>,
}

/// The part of the scenario format that the recorder knows.
#[derive(Deserialize)]
pub struct Scenario {
    pub warehouse: Option<String>,
    pub now: Option<String>,
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    pub files: BTreeMap<String, String>,
    pub steps: Vec<Step>,
}

/// It has one of the fields before `mentions`.
#[derive(Deserialize)]
pub struct Step {
    pub dbt: Option<String>,
    pub sql: Option<String>,
    pub query: Option<String>,
    pub read: Option<String>,
    pub write: Option<BTreeMap<String, Option<String>>>,
    pub clock: Option<String>,
    #[serde(default)]
    pub mentions: Vec<String>,
}

/// What real dbt did at one step.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Recorded {
    pub ok: bool,
    pub results: Vec<String>,
    /// Absent where it would hold timings or ids.
    pub printed: Option<Vec<String>>,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Option<String>>>,
    pub text: Option<String>,
    /// dbt's warnings and errors, or DuckDB's error. It is shown after a difference, and never compared.
    pub said: serde_json::Value,
}

impl Case {
    pub fn read(path: &Path, extension: &str) -> Result<Self, String> {
        let shown = path.display();
        let text = fs::read_to_string(path).map_err(|error| format!("Cannot read {shown}: {error}"))?;
        let mut scenario: Scenario = serde_yaml::from_str(&text).map_err(|error| format!("In {shown}: {error}"))?;
        let unrecorded = |cause: String| format!("{cause}. Record the case with: tests/tools/record {shown}");
        let text = fs::read_to_string(path.with_extension(extension))
            .map_err(|error| unrecorded(format!("Cannot read the recording: {error}")))?;
        let recording: Vec<Recorded> =
            serde_json::from_str(&text).map_err(|error| unrecorded(format!("The recording is not valid: {error}")))?;
        if recording.len() != scenario.steps.len() {
            let counts = format!("The case has {} steps, and its recording {}", scenario.steps.len(), recording.len());
            return Err(unrecorded(counts));
        }
        if extension == ON_POSTGRES {
            scenario.warehouse = Some(Dialect::Postgres.name().into());
            // They are words of the log on DuckDB.
            for step in &mut scenario.steps {
                step.mentions.clear();
            }
        }
        let warehouse = scenario.warehouse.as_deref().unwrap_or("duckdb");
        let warehouse =
            warehouse.parse().map_err(|_| format!("In {shown}: there is no warehouse named {warehouse}"))?;
        Ok(Self { path: path.into(), warehouse, scenario, recording })
    }

    pub fn has_python(&self) -> bool {
        let written = self.scenario.steps.iter().flat_map(|step| &step.write).flat_map(BTreeMap::keys);
        self.scenario.files.keys().chain(written).any(|path| path.ends_with(".py"))
    }
}
