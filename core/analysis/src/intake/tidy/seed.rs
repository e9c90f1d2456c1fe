//! A seed follows dbt's rules, which sniff nothing. Where they misread it, this says why and offers the clean file.

use dabble_base::diagnostic::{Code, Diagnostic, FixStep, Result, Severity};
use dabble_base::text::join;
use dabble_engine::manifest::config::Key;
use dabble_engine::manifest::{Manifest, Node};
use dabble_engine::session::Moment;
use dabble_engine::workspace::Workspace;

use super::{Choices, Rules, Tidied, tidy};

/// A clean seed, however large, costs only this many rows.
const ROWS_CHECKED: usize = 500;
/// A larger file is rewritten only on request.
const MAX_FIX_BYTES: usize = 1_000_000;

fn rules<'a>(seed: &'a Node, choices: &'a Choices) -> Rules<'a> {
    Rules {
        delimiter: seed.config.delimiter().bytes().next().unwrap_or(b','),
        types: &seed.config[Key::ColumnTypes],
        is_seed: true,
        is_copied: seed.config.loads_fast(),
        ..Rules::raw(choices)
    }
}

pub fn misread_seed(manifest: &Manifest, seed: &Node) -> Option<Diagnostic> {
    if seed.package != manifest.project.root().name {
        return None;
    }
    let (choices, is_small) = (Choices::default(), seed.file.bytes().len() <= MAX_FIX_BYTES);
    let is_untidy = |tidied: &Tidied| !tidied.notes.is_empty() || tidied.question.is_some();
    let checked = tidy(&seed.file, &Rules { max_rows: ROWS_CHECKED, ..rules(seed, &choices) });
    let whole = |checked: Tidied| {
        if is_small && is_untidy(&checked) { tidy(&seed.file, &rules(seed, &choices)) } else { Ok(checked) }
    };
    let tidied = match checked.and_then(whole) {
        Ok(tidied) => Some(tidied).filter(is_untidy)?,
        // One that is empty or not UTF-8 is dbt's to refuse.
        Err(error) if error.at.as_ref().is_none_or(|at| at.range.end == 0) => return None,
        Err(mut error) => {
            (error.code, error.severity) = (Code::SeedMisread, Severity::Advice);
            error.message =
                format!("dbt misreads the seed {}: {}", seed.name, error.message.replacen("Line", "line", 1));
            return Some(error);
        }
    };
    let Tidied { text, mut notes, question, .. } = tidied;
    notes.extend(question.as_ref().map(|question| {
        let readings = join(question.readings.iter().map(|(_, read)| read), " or ");
        format!("{} has {} on line {}, which may be {readings}", question.column, question.cell, question.line)
    }));
    let message = format!("dbt misreads the seed {}: {}", seed.name, notes.join("; "));
    let rule = "dbt takes the first line for the header, splits on commas unless `delimiter` says otherwise, and reads only \
        dates like 2024-01-31 and numbers like 1234.5. To keep a column as it is, give its type in `column_types`.";
    let advice = Diagnostic::advice(Code::SeedMisread, message).at(&seed.file.start());
    let then = "Then run `dbt seed --full-refresh`, as a table keeps its columns.";
    Some(if is_small && question.is_none() {
        let step = FixStep::Write([(seed.file.path.to_string(), Some(text))].into());
        advice.hint(format!("{rule} {then}")).fix_step("Tidy the file", step)
    } else {
        advice.hint(format!("{rule} The Checkup tab can tidy the file. {then}"))
    })
}

pub fn tidy_seed(workspace: &mut Workspace, path: &str, choices: &Choices, moment: Moment) -> Result<Tidied> {
    let manifest = workspace.edited_manifest(moment)?;
    let seed = manifest.nodes.iter().find(|node| *node.file.path == *path);
    let seed = seed.ok_or_else(|| Diagnostic::error(Code::BadSeed, format!("{path} is not a seed")))?;
    tidy(&seed.file, &rules(seed, choices))
}
