//! Loading a file on a source, and tidying a seed.

use std::collections::BTreeMap;

use dabble_analysis::intake::{self, data_file};
use dabble_base::files::File;
use wasm_bindgen::prelude::*;

use crate::diagnostic::Diagnostic;
use crate::host::HostWarehouse;
use crate::mirror::{exchanged, exported};
use crate::{Project, from_js, read_moment, read_only};

#[wasm_bindgen]
impl Project {
    /// How the file `name` would become the data of a source, which goes by its unique id or its name.
    #[wasm_bindgen(js_name = planLoad, unchecked_return_type = "LoadPlan")]
    pub fn plan_load(
        &mut self,
        source: &str,
        name: &str,
        bytes: &[u8],
        #[wasm_bindgen(unchecked_param_type = "LoadAnswers")] answers: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        warehouse: HostWarehouse,
    ) -> Result<JsValue, JsValue> {
        let file = File::new(name, bytes);
        let access = read_only(Some(warehouse));
        let plan =
            intake::plan_load(&mut self.workspace, source, &file, &from_js(answers)?, read_moment(moment)?, access);
        self.answer(&plan)
    }

    #[wasm_bindgen(js_name = tidySeed, unchecked_return_type = "Answer<TidySeed>")]
    pub fn tidy_seed(
        &mut self,
        path: &str,
        #[wasm_bindgen(unchecked_param_type = "LoadAnswers")] answers: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    ) -> Result<JsValue, JsValue> {
        let tidied = data_file::tidy_seed(&mut self.workspace, path, &from_js(answers)?, read_moment(moment)?);
        self.answer(&tidied)
    }
}

exported! {
    struct LoadPlan = intake::LoadPlan {
        /// What was changed, left out or may surprise, each as a sentence.
        notes: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        problem: Option<Diagnostic>,
        #[serde(skip_serializing_if = "Option::is_none")]
        question: Option<LoadQuestion>,
        /// With a question, it shows one of the choices.
        #[serde(skip_serializing_if = "Option::is_none")]
        preview: Option<LoadPreview>,
        /// Absent if there is a problem or a question.
        #[serde(skip_serializing_if = "Option::is_none")]
        steps: Option<LoadSteps>,
    }

    struct LoadPreview = intake::Preview {
        columns: Vec<LoadColumn>,
        #[tsify(type = "(string | null)[][]")]
        first_rows: Vec<Vec<Option<String>>>,
        row_count: u64,
        /// Of a CSV file. It is 0 if no line holds the column names.
        #[serde(skip_serializing_if = "Option::is_none")]
        header_line: Option<usize>,
        /// The first lines below the header that are not loaded.
        left_out: Vec<LeftOutLine>,
        /// Those that the project reads or declares, and the file lacks.
        missing_columns: Vec<String>,
    }

    struct LoadColumn = intake::PreviewColumn {
        name: String,
        /// Its key in the answers' `columns`.
        name_in_file: String,
        #[serde(rename = "type")]
        data_type: String,
    }

    struct LeftOutLine = data_file::LeftOut {
        line: usize,
        text: String,
    }

    /// Write the file, then run the SQL.
    struct LoadSteps = intake::LoadSteps {
        path: String,
        /// Absent for a file that is written as it came.
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
        /// Absent for a source that reads its file itself.
        #[serde(skip_serializing_if = "Option::is_none")]
        sql: Option<String>,
    }

    struct LoadQuestion = data_file::Question {
        text: String,
        line: usize,
        choices: Vec<LoadChoice>,
    }

    struct LoadChoice = data_file::Choice {
        label: String,
        /// What the cell or line becomes with this choice.
        example: String,
        /// All the answers so far, with this one.
        answers: LoadAnswers,
    }

    struct TidySeed = data_file::TidySeed {
        /// Absent while there is a question.
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
        notes: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        question: Option<LoadQuestion>,
    }
}

exchanged! {
    /// Answers and corrections. Whatever is left out is judged from the file.
    struct LoadAnswers = data_file::Answers {
        #[serde(skip_serializing_if = "Option::is_none")]
        delimiter: Option<Delimiter>,
        /// The line that holds the column names, or 0 if none does.
        #[serde(skip_serializing_if = "Option::is_none")]
        header_line: Option<usize>,
        /// Lines that are rows of data, whatever they look like.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        keep_lines: Vec<usize>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        skip_lines: Vec<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        decimal_mark: Option<DecimalMark>,
        #[serde(skip_serializing_if = "Option::is_none")]
        date_order: Option<DateOrder>,
        /// By the column's name in the file.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        #[tsify(type = "Record<string, ColumnAnswers>")]
        columns: BTreeMap<String, ColumnAnswers>,
    }

    struct ColumnAnswers = data_file::ColumnAnswers {
        /// Its name in the table.
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
        #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
        data_type: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        date_order: Option<DateOrder>,
        #[serde(skip_serializing_if = "Option::is_none")]
        century: Option<Century>,
        #[serde(skip_serializing_if = "Option::is_none")]
        percent: Option<Percent>,
    }

    enum Delimiter = data_file::Delimiter {
        #[serde(rename = ",")]
        Comma,
        #[serde(rename = ";")]
        Semicolon,
        #[serde(rename = "\t")]
        Tab,
        #[serde(rename = "|")]
        Bar,
    }

    enum DecimalMark = data_file::DecimalMark {
        #[serde(rename = ".")]
        Point,
        #[serde(rename = ",")]
        Comma,
    }

    enum DateOrder = data_file::DateOrder {
        #[serde(rename = "dmy")]
        DayMonthYear,
        #[serde(rename = "mdy")]
        MonthDayYear,
        #[serde(rename = "ymd")]
        YearMonthDay,
    }

    /// The century of a two-digit year that would be in the future if it were in this century.
    enum Century = data_file::Century {
        Past,
        Future,
    }

    /// Whether 5% is 5 or 0.05.
    enum Percent = data_file::Percent {
        Whole,
        Fraction,
    }
}
