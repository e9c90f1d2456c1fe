//! Decides which lines under the header are rows of data. A line is left out without a question only if the file proves
//! that it is not data, and a note then says so.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::is_placeholder;
use super::footer::Verdict::{self, Doubtful, LikelyNoData, NoData};
use super::footer::{footer, subtotals};
use super::grid::Row;
use super::header::holds_units;
use super::{Reader, Refusal};

/// `rows` are those below the header, and none is empty. `width` is the header's.
pub fn data_rows<'a>(
    mut rows: Vec<Row<'a>>,
    header: Option<Row>,
    width: usize,
    reader: &mut Reader,
) -> Result<Vec<Row<'a>>, Refusal> {
    let kept: FxHashSet<_> = reader.answers.keep_lines.iter().copied().collect();
    let mut verdicts = FxHashMap::default();
    verdicts.extend(reader.answers.skip_lines.iter().map(|line| (*line, NoData("was marked as not data"))));
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| !kept.contains(&row.line)) {
        if header.is_some_and(|header| row.values().eq(header.values())) && width > 1 {
            verdicts.insert(row.line, NoData("repeats the header"));
        } else if index == 0 && holds_units(*row, &rows[1..]) {
            verdicts.insert(row.line, NoData("holds units"));
        }
    }
    leave_out(&mut rows, &verdicts, reader);

    let mut verdicts = if reader.sees_whole_file { footer(&rows, width) } else { FxHashMap::default() };
    verdicts.extend(subtotals(&rows, &verdicts));
    let has_no_value = |row: &&Row| width > 1 && row.values().all(|(_, value)| is_placeholder(value));
    verdicts.extend(rows.first().filter(has_no_value).map(|row| (row.line, Doubtful("may hold units"))));
    let last_named = header.and_then(|header| header.values().last()).map_or(width, |(column, _)| column + 1);
    verdicts.extend(misshapen(&rows, &verdicts, last_named, reader));
    verdicts.retain(|line, verdict| !kept.contains(line) && (reader.seed.is_none() || !matches!(verdict, Doubtful(_))));
    ask(&rows, &verdicts, reader);
    leave_out(&mut rows, &verdicts, reader);

    match rows.iter().find(|row| (width..row.width()).any(|column| row.value(column).is_some())) {
        Some(row) => Err(Refusal::at(
            row.line,
            &format!("has {} cells, but the header has {width}", row.width()),
            "Put double quotes around a cell that holds the delimiter.",
        )),
        None => Ok(rows),
    }
}

fn leave_out(rows: &mut Vec<Row>, verdicts: &FxHashMap<usize, Verdict>, reader: &mut Reader) {
    rows.retain(|row| match verdicts.get(&row.line) {
        Some(NoData(reason)) => {
            reader.leave_out(*row, reason);
            false
        }
        // Until the question is answered.
        Some(LikelyNoData(_)) => false,
        Some(Doubtful(_)) | None => true,
    });
}

/// One question covers all the lines that are in doubt for the same reason.
fn ask(rows: &[Row], verdicts: &FxHashMap<usize, Verdict>, reader: &mut Reader) {
    let doubt = |row: &Row| match verdicts.get(&row.line)? {
        LikelyNoData(reason) | Doubtful(reason) => Some(*reason),
        NoData(_) => None,
    };
    let Some((first, reason)) = rows.iter().find_map(|row| Some((row, doubt(row)?))) else { return };
    let lines: Vec<_> = rows.iter().filter(|row| doubt(row) == Some(reason)).map(|row| row.line).collect();
    let (question, skip, keep) = match lines.len() - 1 {
        0 => ("Is it a row of data?".into(), "Leave it out", "Keep it as a row"),
        others => {
            let others = crate::wording::count(others as u64, "more line");
            (format!("The file has {others} like it. Are they rows of data?"), "Leave them out", "Keep them as rows")
        }
    };
    let choices = vec![
        reader.answers.choice(skip, "", |answers| answers.skip_lines.extend(&lines)),
        reader.answers.choice(keep, "", |answers| answers.keep_lines.extend(&lines)),
    ];
    reader.ask(first.line, format!("Line {} ({}) {reason}. {question}", first.line, first.shown()), choices);
}

/// Rows with too few cells, and rows that may be several run together by a pair of stray quotes.
fn misshapen(
    rows: &[Row],
    known: &FxHashMap<usize, Verdict>,
    width: usize,
    reader: &mut Reader,
) -> Vec<(usize, Verdict)> {
    let rows = || rows.iter().filter(|row| !known.contains_key(&row.line));
    let short: Vec<_> = rows().filter(|row| row.width() < width).collect();
    // Some programs never write the empty cells at the end of a row.
    let is_habit = short.len() > 2 && short.len() * 10 > rows().count() && short.iter().all(|row| row.width() > 1);
    let mut found = Vec::new();
    if is_habit {
        reader.remark(format!(
            "{} rows, such as line {}, end early. Their last columns are null.",
            short.len(),
            short[0].line
        ));
    } else {
        found.extend(short.iter().map(|row| (row.line, Doubtful("has fewer cells than the header"))));
    }
    let delimiter = char::from(reader.found_delimiter);
    let hides_rows = |row: &Row| {
        (0..row.width()).any(|column| {
            let lines = row.cell(column).and_then(|cell| Some((cell.split_once('\n')?.0, cell.rsplit_once('\n')?.1)));
            lines.is_some_and(|(first, last)| {
                first.matches(delimiter).count() + column + 1 == width && last.matches(delimiter).count() == column
            })
        })
    };
    let merged = rows().filter(|row| width > 1 && hides_rows(row));
    found.extend(merged.map(|row| (row.line, Doubtful("has a quoted cell that seems to swallow the next line"))));
    found
}
