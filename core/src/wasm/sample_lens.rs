//! The sample lens, and the relations that hold sampled data.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::host::HostWarehouse;
use super::types::{Diagnostic, Fix, Span};
use super::{Project, from_js, read_moment, read_only, to_js};
use crate::command::with_flag;
use crate::diagnostic::{self, Evidence};
use crate::explain::sample_lens::{self, SampleLens, TimeRange};
use crate::files::Files;

/// One of the two is set.
#[derive(Serialize, Tsify)]
pub struct SampleAnswer<T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<Diagnostic>,
}

/// One direction of one join: how many rows of `side` lost their match in `otherSide` to sampling.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SampleJoin {
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
    pub side: String,
    pub other_side: String,
    /// Absent where the other side is not sampled, or there is a `problem`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<u64>,
    pub rows_lost: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Evidence>,
    pub causes: Vec<SampleJoinCause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
}

/// An input through which sampling reaches the other side of a join.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SampleJoinCause {
    pub name: String,
    pub is_filtered: bool,
    /// If it was itself built from a sample, `.render()` cannot bring its rows back.
    pub is_sampled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
}

impl SampleJoin {
    fn new(join: sample_lens::Join, files: &Files) -> Self {
        let sample_lens::Join { text, at, side, other_side, rows, rows_lost, evidence, causes, problem } = join;
        let cause = |sample_lens::JoinCause { name, is_filtered, is_sampled, fix }| SampleJoinCause {
            name,
            is_filtered,
            is_sampled,
            fix: fix.map(|fix| Fix::new(&fix, files)),
        };
        let (span, causes) = (at.map(|at| Span::new(&at, files)), causes.into_iter().map(cause).collect());
        Self { text, span, side, other_side, rows, rows_lost, evidence, causes, problem }
    }
}

#[wasm_bindgen]
impl Project {
    /// `axis` is the time that the histograms cover; without it they cover the window and what lies near.
    #[wasm_bindgen(js_name = sampleInputs, unchecked_return_type = "SampleAnswer<SampleInputs>")]
    pub fn sample_inputs(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "SampleRequest")] request: JsValue,
        #[wasm_bindgen(unchecked_param_type = "TimeRange | undefined")] axis: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        warehouse: HostWarehouse,
    ) -> Result<JsValue, JsValue> {
        let axis: Option<TimeRange> = from_js(axis)?;
        self.through_lens(request, moment, warehouse, |lens, _| Ok(lens.inputs(axis.as_ref())))
    }

    #[wasm_bindgen(js_name = sampleJoins, unchecked_return_type = "SampleAnswer<SampleJoin[]>")]
    pub fn sample_joins(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "SampleRequest")] request: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        warehouse: HostWarehouse,
    ) -> Result<JsValue, JsValue> {
        self.through_lens(request, moment, warehouse, |lens, files| {
            Ok(lens.joins().into_iter().map(|join| SampleJoin::new(join, files)).collect::<Vec<_>>())
        })
    }

    #[wasm_bindgen(js_name = sampleOutputs, unchecked_return_type = "SampleAnswer<SampleOutputs>")]
    pub fn sample_outputs(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "SampleRequest")] request: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        warehouse: HostWarehouse,
    ) -> Result<JsValue, JsValue> {
        self.through_lens(request, moment, warehouse, |lens, _| lens.outputs())
    }

    /// The command line with `window` as its `--sample`.
    #[wasm_bindgen(js_name = withSample)]
    pub fn with_sample(
        &self,
        line: &str,
        window: &str,
        #[wasm_bindgen(unchecked_param_type = "Moment")] _moment: JsValue,
    ) -> String {
        with_flag(line, "--sample", Some(window))
    }

    /// Tells of a SQL step that has succeeded, which may have replaced sampled data.
    #[wasm_bindgen(js_name = recordSql)]
    pub fn record_sql(&mut self, sql: &str) {
        self.0.ledger.record_sql(sql);
    }

    /// The relations that hold sampled or empty data.
    #[wasm_bindgen(js_name = partialRelations, unchecked_return_type = "PartialRelation[]")]
    pub fn partial_relations(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
        warehouse: HostWarehouse,
    ) -> Result<JsValue, JsValue> {
        to_js(&self.0.partial_relations(read_moment(moment)?, read_only(Some(warehouse))).unwrap_or_default())
    }
}

impl Project {
    fn through_lens<T: Serialize>(
        &mut self,
        request: JsValue,
        moment: JsValue,
        warehouse: HostWarehouse,
        look: impl FnOnce(&SampleLens, &Files) -> diagnostic::Result<T>,
    ) -> Result<JsValue, JsValue> {
        let (request, files) = (from_js(request)?, self.0.files().clone());
        let lens = self.0.sample_lens(&request, read_moment(moment)?, read_only(Some(warehouse)));
        to_js(&match lens.and_then(|lens| look(&lens, &files)) {
            Ok(found) => SampleAnswer { found: Some(found), problem: None },
            Err(error) => SampleAnswer { found: None, problem: Some(Diagnostic::new(&error, &files)) },
        })
    }
}
