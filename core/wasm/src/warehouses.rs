//! Which warehouse a project runs as, and that warehouse's SQL outside a command.

use dabble_analysis::intake::{self, guess_from_sql, guess_warehouse};
use dabble_analysis::script::{self, run_script, translate_script};
use dabble_analysis::switch::switch_warehouse;
use dabble_base::files::Files;
use dabble_sql::Dialect;
use wasm_bindgen::prelude::*;

use crate::host::{HostWarehouse, QueryResult};
use crate::mirror::{Export, exported};
use crate::{Project, read_moment};

#[wasm_bindgen(typescript_custom_section)]
const WAREHOUSE_NAME: &str = r#"
/** A warehouse that a project can run as, by its `type` in a profile. */
export type WarehouseName = "duckdb" | "snowflake" | "bigquery" | "postgres" | "databricks";
"#;

pub(crate) fn read_warehouse(name: Option<String>) -> Result<Option<Dialect>, JsError> {
    name.map(|name| name.parse().map_err(|_| JsError::new(&format!("'{name}' is not a warehouse")))).transpose()
}

#[wasm_bindgen]
impl Project {
    /// The warehouse that the project runs as.
    #[wasm_bindgen(unchecked_return_type = "WarehouseName")]
    pub fn warehouse(&self) -> String {
        self.workspace.warehouse().name().into()
    }

    /// With no name, the profile decides. No table changes.
    #[wasm_bindgen(js_name = setWarehouse)]
    pub fn set_warehouse(&mut self, name: Option<String>) -> Result<(), JsError> {
        self.workspace.set_warehouse(read_warehouse(name)?);
        Ok(())
    }

    /// Like `setWarehouse`, and then readies the tables for it. It gives DuckDB's message if that fails.
    #[wasm_bindgen(js_name = switchWarehouse)]
    pub fn switch_warehouse(
        &mut self,
        name: Option<String>,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        warehouse: HostWarehouse,
    ) -> Result<Option<String>, JsValue> {
        let choice = read_warehouse(name)?;
        let ledger = &mut self.explainer.ledger();
        Ok(switch_warehouse(&mut self.workspace, ledger, choice, read_moment(moment)?, &warehouse).err())
    }

    /// The SQL that makes a new connection ready for the user's SQL. `for_step` also makes the project's databases.
    #[wasm_bindgen(js_name = sqlSetUp)]
    pub fn sql_set_up(
        &mut self,
        for_step: bool,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<String, JsValue> {
        Ok(if for_step { self.workspace.sql_step_setup(read_moment(moment)?) } else { self.workspace.query_setup() })
    }

    /// Runs another warehouse's statements on the open connection.
    #[wasm_bindgen(js_name = runScript, unchecked_return_type = "ScriptResult")]
    pub fn run_script(&mut self, sql: &str, warehouse: HostWarehouse) -> Result<JsValue, JsValue> {
        self.answer(&run_script(&self.workspace, &mut self.explainer.ledger(), sql, &warehouse))
    }

    /// DuckDB's SQL for the warehouse's, against the tables as they are now. Nothing runs.
    #[wasm_bindgen(unchecked_return_type = "Answer<string>")]
    pub fn translate(
        &self,
        sql: &str,
        #[wasm_bindgen(unchecked_param_type = "Moment")] _moment: JsValue,
        warehouse: HostWarehouse,
    ) -> Result<JsValue, JsValue> {
        self.answer(&translate_script(&self.workspace, sql, &warehouse))
    }

    #[wasm_bindgen(js_name = warehouseChoice, unchecked_return_type = "WarehouseChoice")]
    pub fn warehouse_choice(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        let choice = intake::warehouse_choice(&mut self.workspace, read_moment(moment)?);
        self.answer(&choice)
    }

    /// The warehouse that the project's configs, packages, macros and SQL point to. With `sql`, only that is read.
    #[wasm_bindgen(js_name = guessWarehouse, unchecked_return_type = "WarehouseGuess | null")]
    pub fn guess_warehouse(
        &self,
        sql: Option<String>,
        #[wasm_bindgen(unchecked_param_type = "Moment")] _moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        self.answer(&sql.map_or_else(|| guess_warehouse(self.workspace.files()), |sql| guess_from_sql(&sql)))
    }
}

impl Export for Dialect {
    type Mirror = String;
    fn export(&self, _: &Files) -> String {
        self.name().into()
    }
}

exported! {
    struct ScriptResult = script::ScriptResult {
        /// Of the last statement.
        rows: QueryResult,
        notes: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<String>,
    }

    struct WarehouseChoice = intake::WarehouseChoice {
        /// What the project runs as.
        #[tsify(type = "WarehouseName")]
        warehouse: String,
        /// What it would run as if that were left to the profile.
        #[tsify(type = "WarehouseName")]
        by_profile: String,
        has_profile: bool,
        /// The name of the profile's adapter, if Dabble cannot run as that warehouse.
        #[serde(skip_serializing_if = "Option::is_none")]
        other_adapter: Option<String>,
    }

    struct WarehouseGuess = intake::Guess {
        /// Absent if Dabble cannot run as that warehouse.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[tsify(type = "WarehouseName", optional)]
        warehouse: Option<String>,
        /// Its name for people.
        title: String,
        /// Whether no other warehouse fits nearly as well.
        is_sure: bool,
        /// Such as "iff() in 12 files, the config transient in dbt_project.yml".
        evidence: String,
    }
}
