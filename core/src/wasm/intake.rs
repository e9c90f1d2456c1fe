//! The checkup, and data for sources.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::types::Diagnostic;
use super::{Project, from_js, read_moment, to_js};
use crate::diagnostic;
use crate::files::File;
use crate::intake::{self, SourceTable, Usage};

/// Enough to show, of what may be thousands.
const ERRORS_SENT: usize = 3;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Checkup {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written_for: Option<String>,
    pub has_profile: bool,
    pub missing_env: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing_packages: Option<Diagnostic>,
    pub error_count: usize,
    pub first_errors: Vec<Diagnostic>,
    pub sources: Vec<SourceTable>,
    pub usages: Vec<Usage>,
    pub misread_seeds: Vec<Diagnostic>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Planned<T> {
    Plan(T),
    Problem(Box<Diagnostic>),
}

#[wasm_bindgen]
impl Project {
    /// What stands between the project and a clean build.
    #[wasm_bindgen(unchecked_return_type = "Checkup")]
    pub fn checkup(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        let intake::Checkup {
            written_for,
            has_profile,
            missing_env,
            missing_packages,
            errors,
            sources,
            usages,
            misread_seeds,
        } = self.0.checkup(read_moment(moment)?);
        let files = self.0.files();
        to_js(&Checkup {
            missing_packages: missing_packages.map(|missing| Diagnostic::new(&missing, files)),
            error_count: errors.len(),
            first_errors: Diagnostic::all(&errors[..errors.len().min(ERRORS_SENT)], files),
            misread_seeds: Diagnostic::all(&misread_seeds, files),
            written_for,
            has_profile,
            missing_env,
            sources,
            usages,
        })
    }

    #[wasm_bindgen(js_name = planStandIns, unchecked_return_type = "Planned<StandIns>")]
    pub fn plan_stand_ins(
        &mut self,
        sources: Vec<String>,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        let plan = self.0.plan_stand_ins(&sources, read_moment(moment)?);
        self.planned(plan)
    }

    /// How to make the file `name` the table of a source, which goes by its unique id.
    #[wasm_bindgen(js_name = planLoad, unchecked_return_type = "Planned<Load>")]
    pub fn plan_load(
        &mut self,
        source: &str,
        name: &str,
        bytes: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Choices")] choices: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        let plan = self.0.plan_load(source, &File::new(name, bytes), &from_js(choices)?, read_moment(moment)?);
        self.planned(plan)
    }

    #[wasm_bindgen(js_name = tidySeed, unchecked_return_type = "Planned<Tidied>")]
    pub fn tidy_seed(
        &mut self,
        path: &str,
        #[wasm_bindgen(unchecked_param_type = "Choices")] choices: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        let plan = self.0.tidy_seed(path, &from_js(choices)?, read_moment(moment)?);
        self.planned(plan)
    }
}

impl Project {
    fn planned<T: Serialize>(&self, plan: diagnostic::Result<T>) -> Result<JsValue, JsValue> {
        to_js(
            &plan.map_or_else(|error| Planned::Problem(Diagnostic::new(&error, self.0.files()).into()), Planned::Plan),
        )
    }
}
