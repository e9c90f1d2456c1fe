//! What the host brings to `dbt deps`.

use wasm_bindgen::prelude::*;

use super::{Project, from_js, read_moment, to_js};
use crate::adapter::Access;

#[wasm_bindgen]
impl Project {
    /// For the next command only.
    pub fn supply(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Supplies")] supplies: JsValue,
    ) -> Result<(), JsValue> {
        self.0.supplies = from_js(supplies)?;
        Ok(())
    }

    /// Where a package that the user brings goes, given its dbt_project.yml and its paths; or why it cannot be taken.
    #[wasm_bindgen(js_name = placePackage, unchecked_return_type = "Placement | string")]
    pub fn place_package(
        &self,
        project_file: &str,
        paths: Vec<String>,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        let session = self.0.question(read_moment(moment)?, Access::None);
        match session.and_then(|session| crate::deps::place(&session, project_file, &paths)) {
            Ok(placement) => to_js(&placement),
            Err(error) => to_js(&error.message),
        }
    }
}
