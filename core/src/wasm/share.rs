//! Sharing. Most of these take one file's text, since a scenario holds files as they were at every step.

use wasm_bindgen::prelude::*;

use super::{Project, from_js, read_moment, to_js};
use crate::share::{self, Attachment, Unneeded};

#[wasm_bindgen]
impl Project {
    /// Null if the project has no such node.
    #[wasm_bindgen(js_name = unneededBy, unchecked_return_type = "Unneeded | null")]
    pub fn unneeded_by(
        &mut self,
        unique_id: &str,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        let manifest = self.0.edited_manifest(read_moment(moment)?).ok();
        to_js(&manifest.and_then(|manifest| Unneeded::by(unique_id, &manifest, self.0.files())))
    }

    /// What real dbt lacks to run this project and these SQL steps.
    #[wasm_bindgen(js_name = additionsForRealDbt, unchecked_return_type = "Additions")]
    pub fn additions_for_real_dbt(
        &self,
        steps: Vec<String>,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        to_js(&self.0.additions_for_real_dbt(&steps, read_moment(moment)?))
    }
}

#[wasm_bindgen(js_name = mayHoldSecrets)]
pub fn may_hold_secrets(path: &str) -> bool {
    share::may_hold_secrets(path)
}

#[wasm_bindgen(js_name = redactFile, unchecked_return_type = "Redaction | null")]
pub fn redact_file(path: &str, text: &str) -> Result<JsValue, JsValue> {
    to_js(&share::redact(path, text))
}

#[wasm_bindgen(js_name = isSecretVariable)]
pub fn is_secret_variable(name: &str) -> bool {
    share::is_secret_variable(name)
}

#[wasm_bindgen(js_name = profileForRealDbt)]
pub fn profile_for_real_dbt(
    project: &str,
    profiles: Option<String>,
    #[wasm_bindgen(unchecked_param_type = "Attachment[]")] attachments: JsValue,
) -> Result<String, JsValue> {
    let attachments: Vec<Attachment> = from_js(attachments)?;
    Ok(share::profile_for_real_dbt(project, profiles.as_deref(), &attachments))
}

#[wasm_bindgen(js_name = trimProperties)]
pub fn trim_properties(text: &str, entries: Vec<String>) -> Option<String> {
    share::trim_properties(text, &entries)
}
