//! What one node needs, and what real dbt lacks. Some functions take a file's text, because a scenario has many
//! versions of a file.

use dabble_analysis::share;
use wasm_bindgen::prelude::*;

use crate::mirror::{exchanged, exported};
use crate::warehouses::read_warehouse;
use crate::{Project, from_js, read_moment};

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

    #[wasm_bindgen(js_name = warehouseOfCommand, unchecked_return_type = "WarehouseName")]
    pub fn warehouse_of_command(
        &self,
        line: &str,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<String, JsValue> {
        Ok(share::warehouse_of_command(&self.workspace, line, read_moment(moment)?).name().into())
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

#[wasm_bindgen(js_name = profileForRealDbt)]
pub fn profile_for_real_dbt(
    project: &str,
    profiles: Option<String>,
    warehouse: Option<String>,
    #[wasm_bindgen(unchecked_param_type = "Attachment[]")] attachments: JsValue,
) -> Result<String, JsValue> {
    let attachments: Vec<share::Attachment> = from_js(attachments)?;
    Ok(share::profile_for_real_dbt(project, profiles.as_deref(), read_warehouse(warehouse)?, &attachments))
}

#[wasm_bindgen(js_name = trimProperties)]
pub fn trim_properties(text: &str, entries: Vec<String>) -> Option<String> {
    share::trim_properties(text, &entries)
}

exported! {
    /// This lists what to drop, and not what to keep, so that it also applies to earlier versions of the files.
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
}

exchanged! {
    /// A database that is there in Dabble though no profile attaches it.
    struct Attachment = share::Attachment {
        database: String,
        /// With none, it is for every target.
        target: Option<String>,
    }
}
