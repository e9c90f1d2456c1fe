//! The snapshot lens. `name` is a snapshot's name or unique id.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::host::HostWarehouse;
use super::{Project, from_js, read_moment, read_only, to_js, types};
use crate::adapter::Access;
use crate::diagnostic;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum SnapshotAnswer<T> {
    Answer(T),
    Problem(Box<types::Diagnostic>),
}

impl Project {
    fn snapshot_answer(&self, answer: diagnostic::Result<impl Serialize>) -> Result<JsValue, JsValue> {
        let problem = |error| SnapshotAnswer::Problem(types::Diagnostic::new(&error, self.0.files()).into());
        to_js(&answer.map_or_else(problem, SnapshotAnswer::Answer))
    }
}

#[wasm_bindgen]
impl Project {
    #[wasm_bindgen(js_name = snapshotHistory, unchecked_return_type = "SnapshotAnswer<SnapshotHistory>")]
    pub fn snapshot_history(
        &mut self,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "SnapshotKeys")] keys: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        warehouse: HostWarehouse,
    ) -> Result<JsValue, JsValue> {
        let answer = self.0.snapshot_history(name, &from_js(keys)?, read_moment(moment)?, read_only(Some(warehouse)));
        self.snapshot_answer(answer)
    }

    #[wasm_bindgen(js_name = snapshotAsOf, unchecked_return_type = "SnapshotAnswer<string>")]
    pub fn snapshot_as_of(
        &mut self,
        name: &str,
        instant: &str,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        warehouse: HostWarehouse,
    ) -> Result<JsValue, JsValue> {
        let answer = self.0.snapshot_as_of(name, instant, read_moment(moment)?, read_only(Some(warehouse)));
        self.snapshot_answer(answer)
    }

    #[wasm_bindgen(js_name = snapshotFates, unchecked_return_type = "SnapshotAnswer<SnapshotFates>")]
    pub fn snapshot_fates(
        &mut self,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "SnapshotKeys")] keys: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        warehouse: HostWarehouse,
    ) -> Result<JsValue, JsValue> {
        let answer = self.0.snapshot_fates(name, &from_js(keys)?, read_moment(moment)?, read_only(Some(warehouse)));
        self.snapshot_answer(answer)
    }

    #[wasm_bindgen(js_name = snapshotSteps, unchecked_return_type = "SnapshotAnswer<SnapshotStep[]>")]
    pub fn snapshot_steps(
        &mut self,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        warehouse: HostWarehouse,
    ) -> Result<JsValue, JsValue> {
        let answer = self.0.snapshot_steps(name, read_moment(moment)?, read_only(Some(warehouse)));
        self.snapshot_answer(answer)
    }

    /// For a scratch workspace only: its runs of that snapshot leave tables behind, which the methods below read.
    /// A large run does so only if it is wanted.
    #[wasm_bindgen(js_name = studySnapshot)]
    pub fn study_snapshot(&mut self, name: &str, step: usize, is_wanted: bool) {
        self.0.study_snapshot(name, step, is_wanted);
    }

    #[wasm_bindgen(js_name = pastSnapshotRuns, unchecked_return_type = "SnapshotAnswer<PastSnapshotRun[]>")]
    pub fn past_snapshot_runs(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        warehouse: HostWarehouse,
    ) -> Result<JsValue, JsValue> {
        self.snapshot_answer(self.0.past_snapshot_runs(read_moment(moment)?, read_only(Some(warehouse))))
    }

    #[wasm_bindgen(js_name = pastSnapshotFates, unchecked_return_type = "SnapshotAnswer<SnapshotFates>")]
    pub fn past_snapshot_fates(
        &self,
        step: usize,
        #[wasm_bindgen(unchecked_param_type = "SnapshotKeys")] keys: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        warehouse: HostWarehouse,
    ) -> Result<JsValue, JsValue> {
        let access = read_only(Some(warehouse));
        self.snapshot_answer(self.0.past_snapshot_fates(step, &from_js(keys)?, read_moment(moment)?, access))
    }

    #[wasm_bindgen(js_name = pastSnapshotSteps, unchecked_return_type = "SnapshotAnswer<SnapshotStep[]>")]
    pub fn past_snapshot_steps(
        &self,
        step: usize,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        warehouse: HostWarehouse,
    ) -> Result<JsValue, JsValue> {
        self.snapshot_answer(self.0.past_snapshot_steps(step, read_moment(moment)?, read_only(Some(warehouse))))
    }

    #[wasm_bindgen(js_name = compareSnapshot, unchecked_return_type = "SnapshotAnswer<SnapshotComparison>")]
    pub fn compare_snapshot(
        &self,
        #[wasm_bindgen(unchecked_param_type = "SnapshotRules")] rules: JsValue,
        #[wasm_bindgen(unchecked_param_type = "SnapshotKeys")] keys: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        warehouse: HostWarehouse,
    ) -> Result<JsValue, JsValue> {
        let access = Access::Full(Box::new(warehouse));
        self.snapshot_answer(self.0.compare_snapshot(&from_js(rules)?, &from_js(keys)?, read_moment(moment)?, access))
    }
}
