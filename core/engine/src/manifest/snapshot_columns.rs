//! The columns that a snapshot adds to its rows, which `snapshot_meta_column_names` can rename.

use dabble_base::json::{Json, JsonExt};

#[derive(Clone)]
pub struct MetaColumns {
    pub valid_from: String,
    pub valid_to: String,
    pub scd_id: String,
    pub updated_at: String,
    pub is_deleted: String,
}

impl MetaColumns {
    pub fn new(renamed: &Json) -> Self {
        let [valid_from, valid_to, scd_id, updated_at, is_deleted] =
            Self::NAMES.map(|name| renamed[name].text_if_set().unwrap_or_else(|| name.into()));
        Self { valid_from, valid_to, scd_id, updated_at, is_deleted }
    }

    const NAMES: [&str; 5] = ["dbt_valid_from", "dbt_valid_to", "dbt_scd_id", "dbt_updated_at", "dbt_is_deleted"];

    pub fn includes(&self, column: &str) -> bool {
        let names = [&self.valid_from, &self.valid_to, &self.scd_id, &self.updated_at, &self.is_deleted];
        names.iter().any(|name| name.eq_ignore_ascii_case(column))
    }

    pub fn to_json(&self) -> Json {
        Self::NAMES
            .into_iter()
            .zip(
                [&self.valid_from, &self.valid_to, &self.scd_id, &self.updated_at, &self.is_deleted]
                    .map(String::as_str),
            )
            .collect()
    }
}
