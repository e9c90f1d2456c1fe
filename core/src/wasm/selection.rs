//! The selection lens and the retirement planner.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::host::HostWarehouse;
use super::types::Diagnostic;
use super::{Project, read_moment, read_only, to_js};
use crate::explain::selection::NodeFate;

#[derive(Serialize, Tsify)]
pub struct SelectionLens {
    pub nodes: Vec<NodeFate>,
    /// With an error among them, the command would run nothing.
    pub diagnostics: Vec<Diagnostic>,
}

#[wasm_bindgen]
impl Project {
    /// What a command line would take, and why. No warehouse is read; a project that has one also has the artifacts
    /// that `state:` and `result:` need.
    #[wasm_bindgen(js_name = selectionLens, unchecked_return_type = "SelectionLens")]
    pub fn selection_lens(
        &mut self,
        line: &str,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        _warehouse: Option<HostWarehouse>,
    ) -> Result<JsValue, JsValue> {
        let lens = self.0.selection_lens(line, read_moment(moment)?);
        to_js(&SelectionLens { nodes: lens.nodes, diagnostics: Diagnostic::all(&lens.diagnostics, self.0.files()) })
    }

    /// The three ways to pause what one selector matches.
    #[wasm_bindgen(js_name = retirementPlan, unchecked_return_type = "RetirementPlan")]
    pub fn retirement_plan(
        &mut self,
        selector: &str,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        warehouse: HostWarehouse,
    ) -> Result<JsValue, JsValue> {
        to_js(&self.0.retirement_plan(selector, read_moment(moment)?, read_only(Some(warehouse))))
    }
}
