//! What the host's warehouse and runner ask of the engine, so that they hold no dbt logic of their own.

use dabble_engine::connection::{ClockType, NewConnection};
use dabble_engine::session;
use wasm_bindgen::prelude::*;

use crate::read_moment;

/// The SQL to run first on a new connection.
#[wasm_bindgen(js_name = connectionSetUp)]
pub fn connection_set_up(
    database: &str,
    #[wasm_bindgen(unchecked_param_type = "Moment")] moment: JsValue,
    has_time_zones: bool,
    earlier_in_step: u32,
    is_first: bool,
) -> Result<String, JsValue> {
    let clock_type = if has_time_zones { ClockType::Timestamptz } else { ClockType::Timestamp };
    Ok(NewConnection { database, moment: read_moment(moment)?, clock_type, earlier_in_step, is_first }.set_up_sql())
}

/// The seed of the next step that runs a command or SQL.
#[wasm_bindgen(js_name = nextSeed)]
pub fn next_seed(seed: u32) -> u32 {
    session::next_seed(seed)
}
