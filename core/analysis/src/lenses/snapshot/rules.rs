//! The configs that decide what a snapshot counts as a change, and what it does about deletes.

use dabble_base::json::{Json, JsonExt};
use dabble_engine::context::Scope;
use dabble_engine::manifest::Node;
use dabble_engine::manifest::config::Key;
use dabble_engine::materialize::HardDeletes;
use dabble_engine::materialize::snapshot_sql::Plan;

#[derive(Clone, PartialEq)]
pub struct SnapshotRules {
    pub strategy: String,
    pub updated_at: Option<String>,
    /// If this is absent, all columns are checked.
    pub check_cols: Option<Vec<String>>,
    pub hard_deletes: HardDeletes,
}

impl SnapshotRules {
    pub fn of(scope: &Scope, plan: &Plan) -> Self {
        Self {
            strategy: scope.config()[Key::Strategy].text(),
            updated_at: scope.config().updated_at(),
            check_cols: Some(&scope.config()[Key::CheckCols]).filter(|columns| columns.is_array()).map(JsonExt::texts),
            hard_deletes: plan.strategy.hard_deletes,
        }
    }

    pub(crate) fn checks(&self, column: &str) -> bool {
        let is_it = |name: &String| name.trim_matches(['"', '`']).eq_ignore_ascii_case(column);
        self.check_cols.as_ref().is_none_or(|names| names.iter().any(is_it))
    }

    pub(crate) fn apply_to(&self, node: &mut Node) {
        node.config.set(Key::Strategy, self.strategy.clone());
        node.config.set(Key::UpdatedAt, self.updated_at.clone());
        node.config.set(Key::CheckCols, self.check_cols.clone().map_or(Json::from("all"), Json::from));
        node.config.set(Key::HardDeletes, <&str>::from(self.hard_deletes));
        node.config.set(Key::InvalidateHardDeletes, Json::Null);
    }
}
