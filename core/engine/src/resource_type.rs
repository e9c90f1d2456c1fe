//! The kinds of node.

use serde::Serialize;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::Display,
    strum::EnumIter,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ResourceType {
    #[default]
    Model,
    Seed,
    Snapshot,
    Source,
    Test,
    UnitTest,
    Analysis,
    /// An on-run-start or on-run-end hook.
    Operation,
    /// The query of `--inline`.
    SqlOperation,
    Exposure,
    Metric,
    SemanticModel,
    SavedQuery,
    Function,
}

impl ResourceType {
    pub fn is_refable(self) -> bool {
        matches!(self, Self::Model | Self::Seed | Self::Snapshot)
    }

    pub fn is_test(self) -> bool {
        matches!(self, Self::Test | Self::UnitTest)
    }

    /// Whether it stands under `nodes` in dbt's manifest.
    pub(crate) fn is_executable(self) -> bool {
        self.is_refable() || matches!(self, Self::Test | Self::Analysis | Self::Operation | Self::SqlOperation)
    }

    /// The name of its section in a properties file and in dbt_project.yml. If it is not executable, the manifest uses
    /// this name too.
    pub fn section(self) -> &'static str {
        match self {
            Self::Model | Self::Operation | Self::SqlOperation => "models",
            Self::Seed => "seeds",
            Self::Snapshot => "snapshots",
            Self::Source => "sources",
            Self::Test => "data_tests",
            Self::UnitTest => "unit_tests",
            Self::Analysis => "analyses",
            Self::Exposure => "exposures",
            Self::Metric => "metrics",
            Self::SemanticModel => "semantic_models",
            Self::SavedQuery => "saved_queries",
            Self::Function => "functions",
        }
    }
}
