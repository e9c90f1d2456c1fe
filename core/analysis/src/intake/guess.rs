//! Which warehouse a project was written for: as its profile says, or else as its files suggest.

use std::collections::BTreeSet;

use dabble_base::files::{Files, file_name, split_extension};
use dabble_base::text::join;
use dabble_engine::session::Moment;
use dabble_engine::sql::{Dialect, tokens};
use dabble_engine::workspace::Workspace;
use indexmap::IndexMap;

use super::dialect::{spellings, warehouse_name};
use crate::tags::{TagKind, is_word, mask, tags};
use crate::wording::count;

pub struct WarehouseChoice {
    /// What the project runs as.
    pub warehouse: Dialect,
    /// What it would run as if that were left to the profile.
    pub by_profile: Dialect,
    pub has_profile: bool,
    /// The name of the profile's adapter, if Dabble cannot run as that warehouse.
    pub other_adapter: Option<String>,
}

pub struct Guess {
    /// `None` if Dabble cannot run as that warehouse.
    pub warehouse: Option<Dialect>,
    /// Its name for people.
    pub title: String,
    /// Whether no other warehouse fits nearly as well.
    pub is_sure: bool,
    /// Such as "iff() in 12 files, transient in dbt_project.yml".
    pub evidence: String,
}

/// Of two that fit equally well, the earlier is suggested.
const ADAPTERS: [&str; 9] =
    ["snowflake", "bigquery", "postgres", "databricks", "redshift", "duckdb", "trino", "athena", "clickhouse"];

const CONFIGS: &[(&str, &str)] = &[
    ("snowflake", "transient snowflake_warehouse query_tag copy_grants automatic_clustering target_lag secure"),
    ("bigquery", "partition_expiration_days require_partition_filter hours_to_expiration kms_key_name"),
    ("bigquery", "grant_access_to policy_tags copy_partitions time_ingestion_partitioning"),
    ("databricks", "file_format liquid_clustered_by tblproperties zorder location_root databricks_compute"),
    ("postgres", "unlogged"),
    ("redshift", "dist sort_type bind"),
    ("duckdb", "external_location"),
];

const DUCKDB_FUNCTIONS: &str = "read_csv read_csv_auto read_parquet read_json read_json_auto strftime strptime \
    epoch_ms list_transform list_filter list_value list_aggregate list_contains string_split struct_pack arg_max \
    arg_min quantile_cont json_extract_string";

/// The second best warehouse must leave this many times more clues unexplained, for the best to be sure.
const MARGIN: usize = 4;
const CLUES_SHOWN: usize = 3;

#[derive(PartialEq, Eq, Hash)]
struct Clue {
    written: String,
    /// The adapters that it fits.
    adapters: Vec<&'static str>,
    kind: Kind,
}

/// The most telling first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    /// SQL or a config that always applies.
    Code,
    /// What is installed or set up beside the project. A package for all warehouses may be tested on one.
    Tooling,
    /// Code for one warehouse among several, such as the macro `snowflake__total`.
    Branch,
}

/// Each clue, with the files that have it.
#[derive(Default)]
struct Clues<'a>(IndexMap<Clue, BTreeSet<&'a str>>);

pub fn warehouse_choice(workspace: &mut Workspace, moment: Moment) -> WarehouseChoice {
    let manifest = workspace.latest_manifest(moment);
    let written_for = manifest.as_ref().and_then(|manifest| manifest.project.target.written_for.as_deref());
    let by_profile = written_for.and_then(|adapter| adapter.parse().ok());
    WarehouseChoice {
        warehouse: workspace.warehouse(),
        by_profile: by_profile.unwrap_or_default(),
        has_profile: workspace.files().get("profiles.yml").is_some(),
        other_adapter: written_for.filter(|_| by_profile.is_none()).map(warehouse_name),
    }
}

/// `None` if nothing points to one warehouse, as in plain SQL or in a package that is written for several.
pub fn guess_warehouse(files: &Files) -> Option<Guess> {
    let other_projects: Vec<_> = files.iter().filter_map(|file| file.path.strip_suffix("/dbt_project.yml")).collect();
    let is_inside = |path: &str, folder: &str| path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
    let mut clues = Clues::default();
    for file in files.iter() {
        // Installed packages are among the other projects.
        let is_own = !other_projects.iter().any(|folder| is_inside(&file.path, folder));
        if let (true, Ok(text)) = (is_own, file.text()) {
            clues.read(&file.path, text);
        }
    }
    clues.guess()
}

/// The warehouse whose SQL this seems to be, if DuckDB lacks something in it.
pub fn guess_from_sql(sql: &str) -> Option<Guess> {
    let mut clues = Clues::default();
    clues.read_sql("this SQL", sql);
    clues.guess().filter(|guess| guess.warehouse.is_some_and(|warehouse| warehouse != Dialect::DuckDb))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_word(letter))
}

fn adapter_named(name: &str) -> Option<&'static str> {
    let name = if name == "spark" { "databricks" } else { name };
    ADAPTERS.into_iter().find(|adapter| adapter.eq_ignore_ascii_case(name))
}

impl<'a> Clues<'a> {
    fn add(&mut self, path: &'a str, written: String, adapters: Vec<&'static str>, kind: Kind) {
        self.0.entry(Clue { written, adapters, kind }).or_default().insert(path);
    }

    fn read(&mut self, path: &'a str, text: &str) {
        let name = file_name(path);
        let lines = || text.lines().map(str::trim).filter(|line| !line.starts_with('#'));
        match (name, split_extension(name).1) {
            (_, "sql") => self.read_template(path, text),
            ("packages.yml" | "dependencies.yml", _) => {
                let sources = lines().filter(|line| line.contains("package:") || line.contains("git:"));
                let named = sources.flat_map(|line| line.rsplit('/').next().unwrap_or(line).split(['_', '-', '.']));
                // A project for any warehouse may install spark_utils, so a package is no more than a branch.
                for adapter in named.filter_map(|part| adapter_named(words(part).next()?)) {
                    self.add(path, format!("a package for {}", warehouse_name(adapter)), vec![adapter], Kind::Branch);
                }
            }
            ("pyproject.toml" | "Pipfile" | "Dockerfile", _) => self.read_requirements(path, lines()),
            _ if name.contains("requirements") => self.read_requirements(path, lines()),
            // An example of a profile, or one that is kept in another folder.
            _ if name.contains("profile") && (name.contains(".yml") || name.contains(".yaml")) => {
                let types = lines().filter_map(|line| line.strip_prefix("type:"));
                for adapter in types.flat_map(words).filter_map(adapter_named) {
                    self.add(path, format!("type: {adapter}"), vec![adapter], Kind::Tooling);
                }
            }
            (_, "yml" | "yaml") => {
                let kind = if text.contains("target.type") { Kind::Branch } else { Kind::Code };
                for (key, _) in lines().filter_map(|line| line.split_once(':')) {
                    self.read_config(path, key.trim_start_matches('+'), kind);
                }
            }
            _ => {}
        }
    }

    fn read_requirements<'t>(&mut self, path: &'a str, lines: impl Iterator<Item = &'t str>) {
        let after_prefix = lines.flat_map(|line| line.split("dbt-").skip(1));
        for adapter in after_prefix.filter_map(|rest| adapter_named(words(rest).next()?)) {
            self.add(path, format!("dbt-{adapter}"), vec![adapter], Kind::Tooling);
        }
    }

    fn read_config(&mut self, path: &'a str, key: &str, kind: Kind) {
        if let Some((adapter, _)) = CONFIGS.iter().find(|(_, keys)| keys.split(' ').any(|known| known == key)) {
            self.add(path, format!("the config {key}"), vec![adapter], kind);
        }
    }

    fn read_template(&mut self, path: &'a str, text: &str) {
        let tags = tags(text, false);
        let mut has_branches = false;
        for tag in &tags {
            let texts: Vec<_> = tag.tokens.iter().map(|token| token.text).collect();
            let mut branches = Vec::new();
            if let Some(name) = texts.iter().skip_while(|text| **text != "macro").nth(1) {
                branches.extend(name.split_once("__").and_then(|(prefix, _)| adapter_named(prefix)));
            }
            if texts.windows(3).any(|three| matches!(three, ["target" | "adapter", ".", "type"])) {
                branches.extend(texts.iter().filter_map(|text| adapter_named(text)));
            }
            has_branches |= !branches.is_empty();
            for adapter in branches {
                self.add(path, format!("Jinja for {}", warehouse_name(adapter)), vec![adapter], Kind::Branch);
            }
            if tag.kind == TagKind::Expression && texts.contains(&"config") {
                for pair in texts.windows(2).filter(|pair| pair[1] == "=") {
                    self.read_config(path, pair[0], Kind::Code);
                }
            }
        }
        // Such a file's SQL may never run on the project's own warehouse.
        if !has_branches {
            self.read_sql(path, &mask(text, &tags));
        }
    }

    fn read_sql(&mut self, path: &'a str, sql: &str) {
        for found in spellings(sql).into_iter().filter(|found| found.instead.is_some()) {
            self.add(path, found.written, found.owner.split(" or ").filter_map(adapter_named).collect(), Kind::Code);
        }
        let tokens: Vec<_> = tokens(sql).collect();
        for pair in tokens.windows(2).filter(|pair| pair[1].is("(")) {
            if let Some(name) = DUCKDB_FUNCTIONS.split(' ').find(|name| pair[0].is(name)) {
                self.add(path, format!("{name}()"), vec!["duckdb"], Kind::Code);
            }
        }
    }

    /// How many times a clue that `is_wanted` was found.
    fn total(&self, is_wanted: impl Fn(&Clue) -> bool) -> usize {
        self.0.iter().filter(|(clue, _)| is_wanted(clue)).map(|(_, paths)| paths.len()).sum()
    }

    fn guess(self) -> Option<Guess> {
        let mut ranked = ADAPTERS.map(|adapter| (self.total(|clue| !clue.adapters.contains(&adapter)), adapter));
        ranked.sort_by_key(|(unexplained, _)| *unexplained);
        let [(unexplained, adapter), (unexplained_by_second, _), ..] = ranked;
        let direct = self.total(|clue| clue.adapters.contains(&adapter) && clue.kind != Kind::Branch);
        let has_branches = |other: &&str| self.total(|clue| clue.kind == Kind::Branch && clue.adapters == [*other]) > 0;
        let is_for_several = ADAPTERS.iter().filter(|other| **other != adapter && has_branches(other)).count() > 1;
        if direct <= unexplained * if is_for_several { MARGIN } else { 1 } {
            return None;
        }
        let mut fitting: Vec<_> = self.0.iter().filter(|(clue, _)| clue.adapters.contains(&adapter)).collect();
        fitting.sort_by_key(|(clue, paths)| (clue.kind, clue.adapters.len(), std::cmp::Reverse(paths.len())));
        let shown = fitting.iter().take(CLUES_SHOWN).map(|(clue, paths)| match paths.first() {
            Some(path) if paths.len() == 1 => format!("{} in {path}", clue.written),
            _ => format!("{} in {}", clue.written, count(paths.len() as u64, "file")),
        });
        Some(Guess {
            warehouse: adapter.parse().ok(),
            title: warehouse_name(adapter),
            is_sure: unexplained_by_second > unexplained * MARGIN
                && fitting.iter().any(|(clue, _)| clue.kind == Kind::Code),
            evidence: join(shown, ", "),
        })
    }
}
