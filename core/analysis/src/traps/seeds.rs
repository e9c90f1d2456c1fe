//! Seeds that dbt loads, or fails to load, as something other than what the file means.

use chrono::Datelike;
use dabble_base::diagnostic::{Diagnostic, Result};
use dabble_engine::command::Command;
use dabble_engine::manifest::ResourceType;
use dabble_engine::results::Status;

use super::{MAX_FINDINGS, Run, RunTrap};
use crate::intake::data_file::misread_seed;

pub const AFTER_RUN: &[RunTrap] = &[misread];

fn misread(run: &Run) -> Result<Vec<Diagnostic>> {
    if !matches!(run.session.invocation.command, Command::Seed | Command::Build) {
        return Ok(Vec::new());
    }
    let loaded =
        run.results.iter().filter(|result| result.kind == ResourceType::Seed && result.status != Status::Skipped);
    let seeds = loaded.filter_map(|result| {
        run.manifest
            .named(&result.name)
            .map(|id| &run.manifest.nodes[id])
            .find(|node| node.unique_id == result.unique_id)
    });
    Ok(seeds
        .filter_map(|seed| misread_seed(run.manifest, seed, run.session.moment.now.year()))
        .take(MAX_FINDINGS)
        .collect())
}
