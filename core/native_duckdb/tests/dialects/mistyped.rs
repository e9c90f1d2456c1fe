//! SQL as it is while someone types it: a case with one token left out, doubled or replaced. A panic would cost the
//! user a restart of the engine, so each must give a translation or a refusal.

use std::panic::{AssertUnwindSafe, catch_unwind};

use dabble_sql::{Dialect, read_script, tokens, translate};

use crate::session::Session;

/// Tries `count` changes of each text.
pub fn check(texts: &[String], dialect: Dialect, count: usize) -> Result<(), String> {
    let session = Session::open(dialect);
    let mut state = 1_u64;
    let mut below = |limit: usize| {
        state = state * 48_271 % 2_147_483_647;
        state as usize % limit
    };
    let mut panicked = Vec::new();
    for text in texts {
        let all: Vec<_> = tokens(text, dialect).collect();
        for _ in 0..count {
            let token = &all[below(all.len())];
            let choices =
                ["", "null", "()", "''", "*", "-1", &format!("{0}, {0}", token.text), all[below(all.len())].text];
            let changed =
                [&text[..token.range.start], choices[below(choices.len())], &text[token.range.end..]].concat();
            let places_are_inside = || {
                read_script(&changed, dialect).all(|statement| {
                    let text = statement.text;
                    translate(statement, &session).err().is_none_or(|refusal| text.is_char_boundary(refusal.offset))
                })
            };
            if !catch_unwind(AssertUnwindSafe(places_are_inside)).unwrap_or(false) {
                panicked.push(changed);
            }
        }
    }
    if panicked.is_empty() { Ok(()) } else { Err(panicked.join("\n\n")) }
}
