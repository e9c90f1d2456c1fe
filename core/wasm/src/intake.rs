//! The checkup, and data for sources.

use dabble_analysis::intake::{self, tidy};
use dabble_base::files::File;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::diagnostic::Diagnostic;
use crate::mirror::{Export, exchanged, exported};
use crate::{Project, from_js, read_moment, to_js};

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
        } = intake::checkup(&mut self.workspace, read_moment(moment)?);
        let files = self.workspace.files();
        to_js(&Checkup {
            missing_packages: missing_packages.export(files),
            error_count: errors.len(),
            first_errors: errors.iter().take(ERRORS_SENT).map(|error| error.export(files)).collect(),
            misread_seeds: misread_seeds.export(files),
            written_for,
            has_profile,
            missing_env,
            sources: sources.export(files),
            usages: usages.export(files),
        })
    }

    #[wasm_bindgen(js_name = planStandIns, unchecked_return_type = "Answer<StandIns>")]
    pub fn plan_stand_ins(
        &mut self,
        sources: Vec<String>,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        let plan = intake::plan_stand_ins(&mut self.workspace, &sources, read_moment(moment)?);
        self.answer(&plan)
    }

    /// How to make the file `name` the table of a source, which goes by its unique id.
    #[wasm_bindgen(js_name = planLoad, unchecked_return_type = "Answer<Load>")]
    pub fn plan_load(
        &mut self,
        source: &str,
        name: &str,
        bytes: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Convention[]")] choices: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        let plan = intake::plan_load(
            &mut self.workspace,
            source,
            &File::new(name, bytes),
            &tidy::Choices(from_js(choices)?),
            read_moment(moment)?,
        );
        self.answer(&plan)
    }

    #[wasm_bindgen(js_name = tidySeed, unchecked_return_type = "Answer<Tidied>")]
    pub fn tidy_seed(
        &mut self,
        path: &str,
        #[wasm_bindgen(unchecked_param_type = "Convention[]")] choices: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        let plan = tidy::tidy_seed(&mut self.workspace, path, &tidy::Choices(from_js(choices)?), read_moment(moment)?);
        self.answer(&plan)
    }
}

exported! {
    /// A source that nothing in the project gives rows to.
    struct SourceTable = intake::SourceTable {
        unique_id: String,
        name: String,
        /// Its database, schema and table, in lower case.
        place: [String; 3],
        /// How many models and snapshots read it.
        readers: usize,
    }

    /// A spelling that plain DuckDB lacks, and the nodes that use it.
    struct Usage = intake::Usage {
        written: String,
        /// A dialect or, without `instead`, an extension.
        owner: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        instead: Option<String>,
        paths: Vec<String>,
    }

    /// Two steps of a scenario: write the file, then run the SQL.
    struct Load = intake::Load {
        path: String,
        /// Absent for a file that is written as it came.
        #[serde(skip_serializing_if = "Option::is_none")]
        tidied: Option<Tidied>,
        sql: String,
        /// The DuckDB extension that reads the file.
        #[serde(skip_serializing_if = "Option::is_none")]
        needs: Option<String>,
    }

    struct StandIns = intake::StandIns {
        /// One step, which gives the same rows whenever it runs.
        sql: String,
        /// The nodes that did not compile, so that the columns they use may be missing.
        unread: Vec<String>,
    }

    struct Tidied = tidy::Tidied {
        /// Empty while there is a question.
        text: String,
        /// What was untidy, each as a clause.
        notes: Vec<String>,
        /// What stays as it is, but may surprise.
        remarks: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        question: Option<Question>,
    }

    struct Question = tidy::Question {
        column: String,
        line: usize,
        cell: String,
        /// Each convention, with what the cell means under it.
        readings: Vec<(Convention, String)>,
    }
}

exchanged! {
    /// Pairs of readings that a file cannot always tell apart.
    enum Convention = tidy::Convention {
        DecimalPoint,
        DecimalComma,
        DayFirst,
        MonthFirst,
        /// A spreadsheet's date, saved as its count of days.
        DateSerial,
        PlainNumber,
    }
}
