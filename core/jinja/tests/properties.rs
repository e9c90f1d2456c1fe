//! No input panics, and every error's place lies in the text.

mod support;

use std::sync::LazyLock;

use dabble_jinja::{Engine, Mode, Template, blocks};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

static CASES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let text: String = support::case_files().iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    text.lines().map(str::to_owned).collect()
});

const VALUES: &[&str] = &[
    "0",
    "-1",
    "3",
    "(2 ** 63)",
    "(-(2 ** 63))",
    "(2 ** 200)",
    "1e308",
    "-0.5",
    "same('nan') | float",
    "none",
    "true",
    "missing",
    "''",
    "'é%'",
    "'{0:é^9}'",
    "'\\\\'",
    "[]",
    "[none, 'é', [1]]",
    "(1, 2)",
    "{'a': 1}",
    "set([1])",
    "pair",
    "table",
    "table[0].fee",
    "modules.datetime.datetime.max",
    "modules.datetime.timedelta(-999999999)",
];
const MARKS: &[&str] =
    &["{{", "}}", "{%", "%}", "{#", "-", "+", "'", "\\", "(", ")", "[", ",", ":", "é", "\u{a0}", "\r", "%", "{", ""];

fn exercise(source: &str, mode: Mode) -> Result<(), TestCaseError> {
    let file = "model.sql".into();
    let engine = Engine::with_step_limit(20_000);
    let rendered =
        Template::parse(&file, source, 0).and_then(|template| engine.render(&template, support::globals(), mode));
    for failure in rendered.err().into_iter().chain(blocks(&file, source).err()) {
        prop_assert!(!failure.message.is_empty());
        for frame in failure.trace.iter().filter(|frame| frame.location.file == file) {
            prop_assert!(source.get(frame.location.range.clone()).is_some(), "{source}: {failure:?}");
        }
    }
    Ok(())
}

/// Where a template has a whole number or a string.
fn literals(source: &str) -> Vec<std::ops::Range<usize>> {
    let quotes: Vec<usize> = source.match_indices('\'').map(|(at, _)| at).collect();
    let digits = source.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at..at + 1);
    let numbers = digits.filter(|at| {
        source[..at.start].ends_with([' ', '(', '[', '=']) && source[at.end..].starts_with([' ', ')', ']', ','])
    });
    quotes.chunks_exact(2).map(|pair| pair[0]..pair[1] + 1).chain(numbers).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn damaged_templates(case: Index, edits in prop::collection::vec((any::<Index>(), 0..3usize, select(MARKS)), 1..4)) {
        let mut source = case.get(&CASES).clone();
        for (at, length, mark) in edits {
            let start = source.floor_char_boundary(at.index(source.len() + 1));
            source.replace_range(start..source.ceil_char_boundary(start + length), mark);
        }
        exercise(&source, Mode::Parse)?;
    }

    #[test]
    fn unexpected_values(case: Index, place: Index, value in select(VALUES)) {
        let mut source = case.get(&CASES).clone();
        let places = literals(&source);
        if !places.is_empty() {
            source.replace_range(place.get(&places).clone(), &format!("({value})"));
        }
        exercise(&source, Mode::Run)?;
    }
}
