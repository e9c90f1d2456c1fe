//! The totals and notes that a report puts among and below its rows.

use rustc_hash::FxHashMap;

use self::Verdict::{Doubtful, LikelyNoData, NoData};
use super::answers::DecimalMark;
use super::cells::{Look, are_figures, words};
use super::grid::Row;
use super::numbers;
use crate::intake::kind::is_one_of;

/// How many lines at the end of a file may be totals and notes.
const FOOTER_ROWS: usize = 12;

/// What a line seems to be, as the end of a sentence that starts with the line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    NoData(&'static str),
    /// dbt misreads a seed that has such a line.
    LikelyNoData(&'static str),
    Doubtful(&'static str),
}

/// The totals and notes below the table.
pub fn footer(rows: &[Row], width: usize) -> FxHashMap<usize, Verdict> {
    let mut verdicts = FxHashMap::default();
    for index in (1..rows.len()).rev().take(FOOTER_ROWS) {
        let row = rows[index];
        let above = &rows[..index];
        let Some(verdict) = as_total(row, above).or_else(|| as_note(row, above, width)) else { break };
        verdicts.insert(row.line, verdict);
    }
    verdicts
}

fn as_total(row: Row, above: &[Row]) -> Option<Verdict> {
    // "Max" is left out, because it is also a person's name.
    const SUMMARIES: &str = "average avg mean median count minimum maximum";
    let (_, first) = row.values().next()?;
    let data: Vec<_> = above.iter().copied().filter(|row| !starts_with_total(*row)).collect();
    let has_numbers = !numbers_of(row).is_empty();
    let has_a_sum = || numbers_of(row).iter().any(|number| is_sum(*number, &data));
    let has_only_sums = || has_numbers && numbers_of(row).iter().all(|number| is_sum(*number, &data));
    let misfits = (0..row.width()).any(|column| is_misfit(row, column, &data));

    if row.values().any(|(_, value)| names_total(value)) {
        let is_named_first = starts_with_total(row);
        let has_a_sum = has_a_sum();
        // A row named "Total Wine" may be a shop that sold exactly as much as the one shop above it.
        if is_named_first && has_a_sum && (misfits || (data.len() > 1 && has_only_sums())) {
            return Some(NoData("is a total of the rows above it"));
        }
        if has_a_sum || (is_named_first && misfits) {
            return Some(LikelyNoData("looks like a total"));
        }
        return (is_named_first || misfits).then_some(Doubtful("looks like a total"));
    }
    if (misfits && data.len() > 1 && has_a_sum()) || (data.len() > 2 && has_only_sums()) {
        return Some(Doubtful("holds the sum of the rows above it"));
    }
    let is_summary = has_numbers && is_one_of(first.trim_end_matches(':'), SUMMARIES);
    is_summary.then_some(Doubtful("looks like a summary of the rows above it"))
}

/// Whether the cell is empty where every row above has a value, or is a word below figures.
fn is_misfit(row: Row, column: usize, above: &[Row]) -> bool {
    let near = || above.iter().rev().take(50).map(|row| row.value(column));
    match row.value(column) {
        None => !above.is_empty() && near().all(|value| value.is_some()),
        Some(value) => Look::of(value) == Look::Word && are_figures(near().flatten()),
    }
}

fn as_note(row: Row, above: &[Row], width: usize) -> Option<Verdict> {
    const LABELS: &str = "source sources note notes exported generated created printed copyright quelle stand";
    const LOOKS_LIKE_ONE: &str = "looks like a note below the table";
    let (column, first) = row.values().next().filter(|(_, first)| Look::of(first) == Look::Word)?;
    let filled = row.values().count();
    let near = &above[above.len().saturating_sub(200)..];
    let fuller: Vec<_> = near.iter().copied().filter(|other| other.values().count() > filled).collect();
    let label = first.split_once(':').and_then(|(label, _)| words(label).into_iter().next());
    let is_labelled = label.is_some_and(|word| is_one_of(&word, LABELS)) || first.starts_with("```");
    let is_marked = first.starts_with(['#', '*', '©', '\u{1a}']);
    let is_prose = first.contains(':') || first.split_whitespace().count() > 2;
    let misfits = is_misfit(row, column, if width == 1 { near } else { &fuller });
    // Where many rows are as empty as this one, it is no different from them.
    let stands_out = filled < width && !fuller.is_empty() && near.len() - fuller.len() < FOOTER_ROWS;
    if !(stands_out || (filled == 1 && is_prose && misfits)) {
        return (filled == 1 && is_labelled).then_some(Doubtful(LOOKS_LIKE_ONE));
    }
    if filled == 1 && (is_labelled || (misfits && (is_marked || is_prose))) {
        return Some(NoData("is a note below the table"));
    }
    if filled == 1 && (row.width() == 1 || misfits) {
        return Some(LikelyNoData(LOOKS_LIKE_ONE));
    }
    let is_alone = filled == 1 && (width > 2 || is_prose);
    let follows_gap = above.last().is_some_and(|last| last.line + 1 < row.line);
    (is_alone || is_labelled || is_marked || follows_gap || misfits).then_some(Doubtful(LOOKS_LIKE_ONE))
}

/// The lines within the table that are named as totals, and that add up the rows above them or fit no row.
pub fn subtotals(rows: &[Row], known: &FxHashMap<usize, Verdict>) -> Vec<(usize, Verdict)> {
    let mut found = Vec::new();
    let mut group_start = 0;
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| starts_with_total(**row)) {
        let group = &rows[group_start..index];
        group_start = index + 1;
        // A total may also stand first, above the rows that it adds up.
        let added = if index == 0 { &rows[1..] } else { group };
        if !known.contains_key(&row.line) && numbers_of(*row).iter().any(|number| is_sum(*number, added)) {
            found.push((row.line, Doubtful("looks like a total of other rows")));
        }
    }
    found
}

/// Whether the row's first value is a label such as `Total sales` or `North subtotal`.
fn starts_with_total(row: Row) -> bool {
    row.values().next().is_some_and(|(_, value)| names_total(value))
}

fn names_total(value: &str) -> bool {
    const TOTALS: &str = "total totals subtotal sum summe gesamt gesamtsumme gesamtergebnis zwischensumme totaal totale \
        totalt summa suma razem итого всего 合计 总计 合計 小計 합계";
    if value.len() > 60 || value.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let mut words = value.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    // This runs on every row of a large file, so most words are turned away by their first letter.
    let is_total = |word: &str| {
        word.starts_with(|c: char| !c.is_ascii() || "tsgzrTSGZR".contains(c)) && is_one_of(&word.to_lowercase(), TOTALS)
    };
    words.next().is_some_and(is_total) || words.next_back().is_some_and(is_total)
}

/// The row's numbers that may be sums, each with the index of its column.
fn numbers_of(row: Row<'_>) -> Vec<(usize, &str)> {
    let is_number = |value: &str| matches!(Look::of(value), Look::Number | Look::Year);
    let mut numbers: Vec<_> = row.values().filter(|(_, value)| is_number(value)).collect();
    // The first column may number the rows, and 3 is the sum of 1 and 2.
    if numbers.len() > 1 && numbers[0].0 == 0 {
        numbers.remove(0);
    }
    numbers
}

fn is_sum((column, value): (usize, &str), others: &[Row]) -> bool {
    [DecimalMark::Point, DecimalMark::Comma].into_iter().any(|mark| {
        let float = |value: &str| numbers::read(value, mark)?.digits.parse::<f64>().ok();
        let sum = || others.iter().filter_map(|row| float(row.value(column)?)).sum::<f64>();
        float(value).is_some_and(|total| total != 0.0 && (sum() - total).abs() <= total.abs() * 1e-9)
    })
}
