//! Sharing. Most of these take one file's text, since a scenario holds files as they were at every step.

use dabble_analysis::share;
use dabble_base::files::Files;
use wasm_bindgen::prelude::*;

use crate::mirror::{Export, exchanged, exported};
use crate::{Project, from_js, read_moment, to_js};

#[wasm_bindgen]
impl Project {
    /// Null if the project has no such node.
    #[wasm_bindgen(js_name = unneededBy, unchecked_return_type = "Unneeded | null")]
    pub fn unneeded_by(
        &mut self,
        unique_id: &str,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        let manifest = self.workspace.edited_manifest(read_moment(moment)?).ok();
        self.answer(&manifest.and_then(|manifest| share::Unneeded::by(unique_id, &manifest, self.workspace.files())))
    }

    /// What real dbt lacks to run this project and these SQL steps.
    #[wasm_bindgen(js_name = additionsForRealDbt, unchecked_return_type = "Additions")]
    pub fn additions_for_real_dbt(
        &self,
        steps: Vec<String>,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        self.answer(&share::additions_for_real_dbt(&self.workspace, &steps, read_moment(moment)?))
    }
}

#[wasm_bindgen(js_name = mayHoldSecrets)]
pub fn may_hold_secrets(path: &str) -> bool {
    share::may_hold_secrets(path)
}

#[wasm_bindgen(js_name = redactFile, unchecked_return_type = "Redaction | null")]
pub fn redact_file(path: &str, text: &str) -> Result<JsValue, JsValue> {
    to_js(&share::redact(path, text).export(&Files::default()))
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
    let attachments: Vec<share::Attachment> = from_js(attachments)?;
    Ok(share::profile_for_real_dbt(project, profiles.as_deref(), &attachments))
}

#[wasm_bindgen(js_name = trimProperties)]
pub fn trim_properties(text: &str, entries: Vec<String>) -> Option<String> {
    share::trim_properties(text, &entries)
}

exported! {
    /// Said as what to drop, so that it also applies to files as they were at earlier steps.
    struct Unneeded = share::Unneeded {
        paths: Vec<String>,
        /// Entries of property files, such as `models.orders` or `sources.raw.orders`.
        entries: Vec<String>,
    }

    struct Additions = share::Additions {
        attachments: Vec<Attachment>,
        /// Each with its path.
        files: Vec<(String, String)>,
    }

    /// A file without what is private in it.
    struct Redaction = share::Redaction {
        /// Absent when the whole file is left out.
        #[tsify(optional)]
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
        /// What was left out, by name.
        removed: Vec<String>,
        /// Credentials to strike out wherever else they stand.
        values: Vec<String>,
        /// The environment variables that credentials are read from.
        variables: Vec<String>,
    }
}

exchanged! {
    /// A database that is there in Dabble though no profile attaches it.
    struct Attachment = share::Attachment {
        database: String,
        /// With none, it is for every target.
        target: Option<String>,
    }
}
