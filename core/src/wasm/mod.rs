//! The boundary: the only module that knows JavaScript.

mod deps;
mod editor;
mod host;
mod intake;
mod sample_lens;
mod selection;
mod share;
mod snapshot_lens;
mod types;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use self::host::HostWarehouse;
use crate::adapter::Access;
use crate::log::Listener;
use crate::session::Moment;
use crate::time::parse_utc;
use crate::workspace::Workspace;

#[wasm_bindgen]
pub struct Project(Workspace);

/// Goes by way of JSON, which the engine turns into objects far faster than calls for each field would.
fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    js_sys::JSON::parse(&serde_json::to_string(value).map_err(JsError::from)?)
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, JsValue> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

fn read_moment(moment: JsValue) -> Result<Moment, JsValue> {
    let types::Moment { now, seed } = from_js(moment)?;
    Ok(Moment {
        now: parse_utc(&now).ok_or_else(|| JsError::new(&format!("'{now}' is not a time like 2024-07-10 12:00:00")))?,
        seed,
    })
}

fn read_only(warehouse: Option<HostWarehouse>) -> Access {
    warehouse.map_or(Access::None, |warehouse| Access::ReadOnly(Box::new(warehouse)))
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "(event: Event) => void")]
    pub type OnEvent;
}

#[wasm_bindgen]
impl Project {
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "Record<string, string>")] env: JsValue) -> Result<Self, JsValue> {
        console_error_panic_hook::set_once();
        Ok(Self(Workspace::new(from_js(env)?)))
    }

    /// Many files in one crossing: their paths joined by newlines, their lengths (-1 deletes), and their bytes end to end.
    pub fn write(&mut self, paths: &str, lengths: &[i32], mut bytes: &[u8]) {
        for (path, length) in paths.split('\n').zip(lengths) {
            self.0.write(path, usize::try_from(*length).ok().and_then(|length| bytes.split_off(..length)));
        }
    }

    /// A file of the project, or an artifact.
    pub fn read(&self, path: &str) -> Option<String> {
        self.0.read(path)
    }

    pub fn artifacts(&self) -> Vec<String> {
        self.0.artifact_paths()
    }

    #[wasm_bindgen(js_name = setEnv)]
    pub fn set_env(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Record<string, string>")] env: JsValue,
    ) -> Result<(), JsValue> {
        self.0.set_env(from_js(env)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = setTarget)]
    pub fn set_target(&mut self, name: Option<String>) {
        self.0.set_target(name);
    }

    pub fn database(&self) -> String {
        self.0.database().to_string()
    }

    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn dbt(
        &mut self,
        line: &str,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        warehouse: HostWarehouse,
        on_event: Option<OnEvent>,
    ) -> Result<JsValue, JsValue> {
        let listener = on_event.map(|on_event| -> Listener {
            let on_event: js_sys::Function = on_event.unchecked_into();
            // A page that fails to draw an event must not stop the run.
            Box::new(move |event, files| {
                drop(to_js(&types::Event::new(event, files)).and_then(|event| on_event.call1(&JsValue::NULL, &event)))
            })
        });
        let outcome = self.0.dbt(line, read_moment(moment)?, Box::new(warehouse), listener);
        to_js(&types::Outcome::new(outcome, self.0.files()))
    }

    #[wasm_bindgen(unchecked_return_type = "Analysis")]
    pub fn analyze(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        let analysis = self.0.analyze(read_moment(moment)?);
        to_js(&types::Analysis::new(analysis, self.0.files()))
    }

    /// With a warehouse, macros can read it, but never change it.
    #[wasm_bindgen(js_name = compileFile, unchecked_return_type = "CompiledFile")]
    pub fn compile_file(
        &mut self,
        path: &str,
        #[wasm_bindgen(unchecked_param_type = "CompileView")] view: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        warehouse: Option<HostWarehouse>,
    ) -> Result<JsValue, JsValue> {
        let compiled = self.0.compile_file(path, &from_js(view)?, read_moment(moment)?, read_only(warehouse));
        to_js(&types::CompiledFile::new(compiled, self.0.files()))
    }
}
