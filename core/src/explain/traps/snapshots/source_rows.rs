//! What shows when a snapshot's source is laid beside its current versions, just after a run.

use super::{Taken, config_edit};
use crate::diagnostic::{Diagnostic, Evidence, FixStep, Result};
use crate::explain::count;
use crate::explain::snapshot::KEY_ORDER;
use crate::explain::snapshot::pairs::{self, AT, Compared, ROW};
use crate::json::JsonExt;
use crate::materialize::{HISTORY, HardDeletes, SOURCE};
use crate::sql::{join, quote};

/// Of more keys than this, only a share is looked at.
const MAX_KEYS: u64 = 10_000;
const ENOUGH_HITS: u64 = 30;

struct Survey<'a> {
    taken: &'a Taken<'a>,
    columns: Vec<Compared<'a>>,
    /// One key in this many is looked at.
    stride: u64,
}

pub fn check(taken: &Taken, current_rows: u64) -> Result<Vec<Diagnostic>> {
    let survey =
        Survey { taken, columns: pairs::compared(taken.snapshot), stride: current_rows.div_ceil(MAX_KEYS).max(1) };
    let fields = [
        "count_if(is_repeated)",
        "sum(null_keys)",
        "count_if(is_undated)",
        "count_if(is_lingering)",
        "count_if(missed <> '')",
        "string_agg(missed, '')",
        "count_if(rounded <> '')",
        "string_agg(rounded, '')",
    ];
    let rows = taken.run.session.adapter.select(&fields, &format!("from {}", survey.keys(survey.stride, "")))?.concat();
    let [repeated, null_keys, undated, lingering, missed, missed_in, rounded, rounded_in] = &rows[..] else {
        return Ok(Vec::new());
    };
    let some = |cell: &String| cell.parse::<u64>().ok().filter(|number| *number > 0);
    let found = [
        some(repeated).map(|keys| survey.repeated(keys)),
        some(null_keys).map(|rows| survey.null_keys(rows)),
        some(undated).map(|keys| survey.undated(keys)),
        some(missed).map(|keys| survey.missed(keys, &survey.named(missed_in))),
        some(lingering).map(|keys| survey.lingering(keys)),
        some(rounded).map(|keys| survey.rounded(keys, &survey.named(rounded_in))),
    ];
    found.into_iter().flatten().collect()
}

impl Survey<'_> {
    /// A subquery with one row for one key in `stride`, and `more` aggregates of its pairs.
    fn keys(&self, stride: u64, more: &str) -> String {
        let (taken, snapshot, plan) = (self.taken, self.taken.snapshot, &self.taken.snapshot.plan);
        let parts = || plan.keys.iter().map(|(expression, _)| expression);
        let only = match stride {
            1 => "true".into(),
            stride => format!(
                "(hash({}) < {}::ubigint or {})",
                join(parts().map(|part| self.hashed(part)), ", "),
                u64::MAX / stride,
                join(parts().map(|part| format!("({part}) is null")), " or ")
            ),
        };
        if snapshot.staging.is_none() {
            // A first table holds just what the source gave.
            let null_key = join(parts().map(|part| format!("({part}) is null")), " or ");
            return format!(
                "(select {} as key, count_if({null_key}) as null_keys, count(*) > 1 and null_keys = 0 as is_repeated, \
                 count({1}) < count(*) as is_undated, false as is_lingering, '' as missed, '' as rounded{more} \
                 from (select *, rowid as {ROW}, {1} as {AT} from {2} where {only}) as {SOURCE} group by 1)",
                pairs::own_key(plan),
                plan.meta.valid_from,
                snapshot.table
            );
        }
        let (row, since) = (format!("{SOURCE}.{ROW}"), format!("{HISTORY}.{}", plan.meta.valid_from));
        let is_deliberate =
            taken.node.config["hard_deletes"].truthy() || !taken.node.config["invalidate_hard_deletes"].is_null();
        let may_linger =
            plan.strategy.hard_deletes == HardDeletes::Ignore && !is_deliberate && taken.narrowed_input().is_none();
        // A custom strategy passes over changes by design.
        let may_miss = matches!(taken.node.config["strategy"].as_str(), Some("timestamp" | "check"));
        let missed = self.numbered(|column| (may_miss && !column.is_date).then(|| column.differs()));
        let rounded = self.numbered(|column| Some(format!("{} and not ({})", column.is_rounded()?, column.differs())));
        format!(
            "(with {} select {} as key, count({row}) filter ({null_key}) as null_keys, \
             null_keys = 0 and min({row}) < max({row}) as is_repeated, \
             bool_or({row} is not null and ({SOURCE}.{AT} is null or ({HISTORY}.{ROW} and {since} is null and {is_timestamp}))) as is_undated, \
             {may_linger} and count({row}) = 0 and not bool_or({null_key}) as is_lingering, \
             min(case when not {} and {row} is not null and {HISTORY}.{ROW} then {missed} end) as missed, \
             max({rounded}) as rounded{more} from {} group by 1)",
            pairs::sides(snapshot, &snapshot.source, &only),
            pairs::pair_key(plan),
            if may_miss { &plan.strategy.row_changed } else { "true" },
            pairs::joined(plan),
            null_key = pairs::has_null_key(plan),
            is_timestamp = taken.node.config["strategy"] == "timestamp",
        )
    }

    /// A part of the key in a form that has the same hash in the source and in the table.
    fn hashed(&self, part: &str) -> String {
        let keeps_its_type = |column: &Compared| column.name == part && column.kept_type == Some(column.offered_type);
        let is_alike = self.taken.snapshot.staging.is_none() || self.columns.iter().any(keeps_its_type);
        if is_alike { part.into() } else { format!("({part})::varchar") }
    }

    /// A text with the index of each column whose condition holds.
    fn numbered(&self, condition: impl Fn(&Compared) -> Option<String>) -> String {
        let cases = self
            .columns
            .iter()
            .enumerate()
            .filter_map(|(index, column)| Some(format!(", case when {} then '{index} ' end", condition(column)?)));
        format!("concat(''{})", join(cases, ""))
    }

    fn named(&self, numbers: &str) -> Vec<&Compared<'_>> {
        let is_among = |index: usize| numbers.split(' ').any(|number| number.parse() == Ok(index));
        self.columns.iter().enumerate().filter(|(index, _)| is_among(*index)).map(|(_, column)| column).collect()
    }

    fn amount(&self, number: u64, noun: &str) -> String {
        format!("{}{}", if self.stride > 1 { "at least " } else { "" }, count(number, noun))
    }

    /// Where a share of the keys gave many `hits`, a smaller share is enough for a few examples.
    fn evidence(&self, caption: &str, (condition, hits): (&str, u64), shown: &[(&str, String)]) -> Result<Evidence> {
        let more =
            join(shown.iter().enumerate().map(|(index, (_, aggregate))| format!(", {aggregate} as shown_{index}")), "");
        let names =
            join(shown.iter().enumerate().map(|(index, (name, _))| format!(", shown_{index} as {}", quote(name))), "");
        let stride = if self.stride > 1 { self.stride * (hits / ENOUGH_HITS).max(1) } else { 1 };
        let share = if self.stride > 1 {
            format!(", among the one key in {} that was looked at", self.stride)
        } else {
            String::new()
        };
        let select =
            format!("select key{names} from {} where {condition} order by {KEY_ORDER}", self.keys(stride, &more));
        self.taken.run.evidence(format!("{caption}{share}"), &select)
    }

    /// The first of `columns` for which `is_listed` holds, with its two values.
    fn first_change(columns: &[&Compared], is_listed: impl Fn(&Compared) -> String) -> [(&'static str, String); 3] {
        let changes = format!("max({})", pairs::changes(columns.iter().copied(), is_listed));
        [("column", 1), ("in the snapshot", 2), ("in the source", 3)]
            .map(|(name, place)| (name, format!("{changes}[{place}]")))
    }

    fn repeated(&self, keys: u64) -> Result<Diagnostic> {
        let node = self.taken.node;
        let message = format!(
            "The source of {} has several rows for {}, so each gets several current versions",
            node.name,
            self.amount(keys, "key")
        );
        let rows = [("rows", format!("count(distinct {SOURCE}.{ROW})"))];
        Ok(Diagnostic::advice("SnapshotDuplicateKeys", message)
            .at(&node.place_of("unique_key"))
            .hint("dbt does not check that unique_key is unique. Add the missing part to the key, or keep one row for each key in the query.")
            .evidence(self.evidence("Keys with several rows", ("is_repeated", keys), &rows)?))
    }

    fn null_keys(&self, rows: u64) -> Result<Diagnostic> {
        let node = self.taken.node;
        let message = format!(
            "The source of {} has {} with a NULL in the key. NULL matches nothing, so every run inserts such rows \
             again",
            node.name,
            count(rows, "row")
        );
        Ok(Diagnostic::advice("SnapshotNullKeys", message)
            .at(&node.place_of("unique_key"))
            .hint("Filter those rows out, or coalesce the key in the query.")
            .evidence(self.evidence("Keys with a NULL", ("null_keys > 0", rows), &[("rows", "null_keys".into())])?))
    }

    fn undated(&self, keys: u64) -> Result<Diagnostic> {
        let (node, column) = (self.taken.node, &self.taken.snapshot.plan.strategy.updated_at);
        let consequence = match node.config["strategy"].as_str() {
            Some("timestamp") => {
                "A version that begins at NULL is never replaced, and a change dated NULL is never seen"
            }
            _ => "Their versions get no start, and those before them no end",
        };
        let message =
            format!("{column} is or was NULL for {} of {}. {consequence}", self.amount(keys, "key"), node.name);
        let dates = [(column.as_str(), format!("max({SOURCE}.{AT})"))];
        Ok(Diagnostic::advice("SnapshotNullUpdatedAt", message)
            .at(&node.place_of("updated_at"))
            .hint("Coalesce it with another time in the query, or use the check strategy without updated_at.")
            .evidence(self.evidence("Keys without a date", ("is_undated", keys), &dates)?))
    }

    fn missed(&self, keys: u64, columns: &[&Compared]) -> Result<Diagnostic> {
        let (node, names) = (self.taken.node, columns.iter().map(|column| column.name));
        let what =
            format!("{} missed changes to {}, in {}", node.name, self.amount(keys, "key"), join(names.clone(), ", "));
        let found = if node.config["strategy"] == "timestamp" {
            let message = format!("{what}: {} did not advance", self.taken.snapshot.plan.strategy.updated_at);
            Diagnostic::advice("SnapshotMissedByTimestamp", message)
                .at(&node.place_of("updated_at"))
                .hint("The timestamp strategy compares nothing but that column. If the source does not keep it up, use strategy='check'.")
        } else {
            let found = Diagnostic::advice("SnapshotMissedByCheck", format!("{what}, which check_cols leaves out"))
                .at(&node.place_of("check_cols"))
                .hint("The current version keeps the old value until a checked column changes. Check the column, or leave it out of the query.");
            match config_edit::add_to_list(node, "check_cols", names) {
                Some((at, text)) => found.fix("Add to check_cols", at, text),
                None => found,
            }
        };
        Ok(found.evidence(self.evidence(
            "Missed changes",
            ("missed <> ''", keys),
            &Self::first_change(columns, |column| column.differs()),
        )?))
    }

    fn lingering(&self, keys: u64) -> Result<Diagnostic> {
        let (node, start) = (self.taken.node, &self.taken.snapshot.plan.meta.valid_from);
        let message =
            format!("{} still has current versions for {} that left its source", node.name, self.amount(keys, "key"));
        let since = [(start.as_str(), format!("max({HISTORY}.{start})"))];
        let found = Diagnostic::advice("SnapshotDeletesIgnored", message)
            .at(&node.at)
            .hint("By default dbt ignores deletes. Set hard_deletes to invalidate or new_record, or to ignore if this is what you want.")
            .evidence(self.evidence("Keys that are gone", ("is_lingering", keys), &since)?);
        Ok(match config_edit::add_setting(node, "hard_deletes", "invalidate") {
            Some((at, text)) => found.fix("Set hard_deletes to invalidate", at, text),
            None => found,
        })
    }

    fn rounded(&self, keys: u64, columns: &[&Compared]) -> Result<Diagnostic> {
        let (node, table) = (self.taken.node, &self.taken.snapshot.table);
        let types = columns.iter().map(|column| {
            format!(
                "{} is {} in the source, but still {} in the table",
                column.name,
                column.offered_type,
                column.kept_type.unwrap_or_default()
            )
        });
        let message =
            format!("{} holds rounded values for {}: {}", node.name, self.amount(keys, "key"), join(types, "; "));
        let widen = columns
            .iter()
            .map(|column| format!("alter table {table} alter {} type {}", quote(column.name), column.offered_type));
        let shown = Self::first_change(columns, |column| column.is_rounded().unwrap_or_default());
        Ok(Diagnostic::advice("SnapshotRoundedValues", message)
            .at(&node.at)
            .hint("A snapshot's columns keep their first types. What is already rounded stays so.")
            .evidence(self.evidence("Rounded values", ("rounded <> ''", keys), &shown)?)
            .fix_step("Change the table's column types", FixStep::Sql(join(widen, ";\n"))))
    }
}
