//! What dbt verifies once all nodes are known.

use std::collections::hash_map::Entry;

use dabble_base::diagnostic::{Code, Diagnostic, Location, Result};
use dabble_base::json::JsonExt;
use dabble_base::text::join;
use dabble_base::time::parse_iso;
use rustc_hash::FxHashMap;

use super::{Fixture, Manifest, Node, ResourceType, UnitTest, fixture_rows};
use crate::manifest::config::{self, Key, ModelAccess, SnapshotStrategy};
use crate::session::Session;

pub(super) fn run(manifest: &Manifest, session: &Session, problems: &mut Vec<Diagnostic>) {
    uniqueness(manifest, problems);
    for (id, node) in manifest.nodes.iter().enumerate() {
        let checked = match node.kind {
            ResourceType::Snapshot => snapshot(node),
            ResourceType::Model if node.is_microbatch() => microbatch(node),
            ResourceType::Model if node.is_ephemeral() && node.config.access() == Some(ModelAccess::Public) => {
                Err(Diagnostic::error(
                    Code::BadConfig,
                    format!("The ephemeral model {} cannot have `access: public`", node.name),
                )
                .in_config(Key::Access.name()))
            }
            _ => Ok(()),
        };
        problems.extend(
            checked
                .and_then(|()| name(manifest, node))
                .and_then(|()| group(manifest, node))
                .err()
                .map(|error| config::locate(error, &manifest.project, &session.files, node).at(&node.at)),
        );
        if node.is_microbatch()
            && manifest.graph.parents(id).all(|parent| !manifest.nodes[parent].config.has(Key::EventTime))
        {
            let message = format!(
                "The microbatch model {} has no ref or source with an event_time, so each batch reads all of its input",
                node.name
            );
            problems.push(Diagnostic::warning(Code::MicrobatchModelNoEventTimeInputs, message).at(&node.at));
        }
        if let Some(date) = node.patch.as_ref().and_then(|patch| patch.deprecation_date) {
            let is_past = date < session.moment.now;
            session.note_clock_or_flags_read();
            if is_past {
                problems.push(
                    Diagnostic::warning(
                        Code::DeprecatedModel,
                        format!("The model {} passed its deprecation date of {date}", node.search_name()),
                    )
                    .at(&node.at),
                );
            }
            for child in manifest
                .graph
                .children(id)
                .map(|child| &manifest.nodes[child])
                .filter(|child| child.kind == ResourceType::Model)
            {
                let code = if is_past { Code::DeprecatedReference } else { Code::UpcomingReferenceDeprecation };
                let message =
                    format!("{} refers to {}, whose deprecation date is {date}", child.name, node.search_name());
                problems.push(Diagnostic::warning(code, message).at(&child.place_of(&node.name)));
            }
        }
    }
    for (node, test) in manifest.disabled.iter().filter_map(|node| Some((node, node.unit_test()?))) {
        let mut files = test.given.iter().chain([&test.expect]).filter(|fixture| fixture.file.is_some());
        let missing = files.find_map(|fixture| fixture_rows(manifest, node, fixture).err());
        problems.extend(missing.filter(|_| !node.config.enabled()).map(|error| error.at(&node.at)));
    }
    for (index, group) in manifest.groups.iter().enumerate() {
        if manifest.groups[..index].iter().any(|other| other.name == group.name && other.package == group.package) {
            let at = Location { file: group.file.clone(), range: 0..0 };
            problems.push(
                Diagnostic::error(Code::DuplicateName, format!("There are two groups named '{}'", group.name)).at(&at),
            );
        }
    }
    unused_config_paths(manifest, problems);
}

fn uniqueness(manifest: &Manifest, problems: &mut Vec<Diagnostic>) {
    let mut by_id = FxHashMap::with_capacity_and_hasher(manifest.nodes.len(), Default::default());
    let mut by_relation = FxHashMap::default();
    // Unlike a model, a source may not share its name with another source, even a disabled one.
    let disabled = manifest.disabled.iter().filter(|node| node.kind == ResourceType::Source);
    for node in disabled.chain(&manifest.nodes) {
        if let Some(first) = by_id.insert(&*node.unique_id, node) {
            let message = format!(
                "There are two {}s named '{}'; the other is in {}",
                node.kind,
                node.search_name(),
                first.file.path
            );
            problems.push(Diagnostic::error(Code::DuplicateName, message).at(&node.at).hint(
                if node.kind == ResourceType::Source {
                    "Rename or remove one."
                } else {
                    "Rename or disable one. Names must be unique even across folders."
                },
            ));
            continue;
        }
        if !manifest.is_relational(node) {
            continue;
        }
        match by_relation.entry((&node.database, &node.schema, &node.alias)) {
            Entry::Vacant(place) => {
                place.insert(node);
            }
            Entry::Occupied(first) => {
                let message = format!(
                    "{} and {} would both be built as {}",
                    first.get().unique_id,
                    node.unique_id,
                    manifest.relation(node)
                );
                problems.push(
                    Diagnostic::error(Code::DuplicateRelation, message)
                        .at(&node.at)
                        .hint("Give one of them another name, alias or schema."),
                );
            }
        }
        let namesakes = manifest
            .named(&node.name)
            .map(|id| &manifest.nodes[id])
            .take_while(|other| other.unique_id != node.unique_id);
        for other in
            namesakes.filter(|other| other.kind.is_refable() && other.package == node.package && node.kind.is_refable())
        {
            let message = || format!("{} and {} have the same name", other.unique_id, node.unique_id);
            match (other.version(), node.version()) {
                (Some(_), Some(_)) => {}
                (None, None) if manifest.project.flag("require_unique_project_resource_names") != Some(true) => {
                    problems.push(
                        Diagnostic::warning(Code::DuplicateNameDistinctNodeTypesDeprecation, message()).at(&node.at),
                    );
                }
                _ => problems.push(Diagnostic::error(Code::DuplicateName, message()).at(&node.at)),
            }
        }
    }
}

fn name(manifest: &Manifest, node: &Node) -> Result<()> {
    if node.kind.is_executable()
        && node.name.contains(' ')
        && manifest.project.flag("require_resource_names_without_spaces") != Some(false)
    {
        let hint = format!("Rename it to {}.", node.name.replace(' ', "_"));
        return Err(Diagnostic::error(
            Code::SpaceInName,
            format!("Resource names cannot contain spaces: '{}'", node.name),
        )
        .hint(hint));
    }
    Ok(())
}

fn group(manifest: &Manifest, node: &Node) -> Result<()> {
    let known = || manifest.groups.iter().map(|group| group.name.as_str());
    match node.config.group() {
        Some(name) if node.generic_test().is_none() && !name.is_empty() && !known().any(|known| known == name) => {
            let hint =
                format!("Declare it under `groups:` in a .yml file. Declared so far: [{}].", join(known(), ", "));
            Err(Diagnostic::error(
                Code::UnknownGroup,
                format!("{} is in the group '{name}', which does not exist", node.name),
            )
            .in_config(Key::Group.name())
            .hint(hint))
        }
        _ => Ok(()),
    }
}

fn snapshot(node: &Node) -> Result<()> {
    let config = &node.config;
    let (key, problem, hint) = match config.strategy() {
        None => (
            Key::Strategy,
            "needs a `strategy`, and a `unique_key`",
            "Set strategy='timestamp' with updated_at, or strategy='check' with check_cols.",
        ),
        _ if !config.has(Key::UniqueKey) => (
            Key::UniqueKey,
            "needs a `unique_key` beside its `strategy`",
            "Name the column that identifies a row, as in unique_key='id'.",
        ),
        Some(SnapshotStrategy::Check) if !config.has(Key::CheckCols) => (
            Key::Strategy,
            "has the check strategy, so it needs `check_cols`",
            "List the columns to watch, or set check_cols='all'.",
        ),
        Some(SnapshotStrategy::Check) if config[Key::CheckCols].as_str().is_some_and(|columns| columns != "all") => (
            Key::CheckCols,
            "has a `check_cols` that is neither 'all' nor a list",
            "Even one column goes in a list: check_cols=['status'].",
        ),
        Some(SnapshotStrategy::Timestamp) if !config.has(Key::UpdatedAt) => (
            Key::Strategy,
            "has the timestamp strategy, so it needs `updated_at`",
            "Name the column that says when a row last changed.",
        ),
        Some(SnapshotStrategy::Timestamp) if config.has(Key::CheckCols) => (
            Key::CheckCols,
            "has the timestamp strategy, so it cannot have `check_cols`",
            "Remove check_cols, or use strategy='check'.",
        ),
        _ => return Ok(()),
    };
    Err(Diagnostic::error(Code::BadSnapshot, format!("The snapshot {} {problem}", node.name))
        .hint(hint)
        .in_config(key.name()))
}

fn microbatch(node: &Node) -> Result<()> {
    let config = &node.config;
    let (key, need) = if !config[Key::EventTime].is_string() {
        (Key::EventTime, "the name of its time column")
    } else if config.begin().and_then(parse_iso).is_none() {
        (Key::Begin, "the ISO date of its first batch")
    } else if config.batch_size().is_none() {
        (Key::BatchSize, "hour, day, month or year")
    } else if !config[Key::Lookback].is_i64() && !config[Key::Lookback].is_null() {
        (Key::Lookback, "a whole number")
    } else if !config[Key::ConcurrentBatches].is_boolean() && !config[Key::ConcurrentBatches].is_null() {
        (Key::ConcurrentBatches, "true or false")
    } else {
        return Ok(());
    };
    let given = config[key].text_if_set().map_or(String::new(), |given| format!(", not '{given}'"));
    Err(Diagnostic::error(
        Code::BadConfig,
        format!("The microbatch model {} needs {need} as its `{}`{given}", node.name, key.name()),
    )
    .in_config(key.name()))
}

pub(super) fn unit_test(manifest: &Manifest, node: &Node, test: &UnitTest, model: &Node) -> Result<()> {
    let reads_a_file = |fixture: &&Fixture| fixture.file.is_some() || fixture.rows.is_null();
    for fixture in test.given.iter().chain([&test.expect]).filter(reads_a_file) {
        fixture_rows(manifest, node, fixture)?;
    }
    if !model.calls_is_incremental() {
        return Ok(());
    }
    let need = match test.overrides.get("macros").get("is_incremental").as_bool() {
        None => "an override of is_incremental, as in `overrides: {macros: {is_incremental: false}}`",
        Some(true) if !test.given.iter().any(|fixture| fixture.input == "this") => {
            "an `input: this` with the rows that the model already holds"
        }
        Some(_) => return Ok(()),
    };
    Err(Diagnostic::error(
        Code::BadUnitTest,
        format!("The unit test {} of the incremental model {} needs {need}", node.name, model.name),
    ))
}

fn unused_config_paths(manifest: &Manifest, problems: &mut Vec<Diagnostic>) {
    let root = manifest.project.root();
    for (path, range) in root.configs.configured_paths() {
        let section = path[0];
        let prefix = &path[1..];
        let is_below = |node: &Node| {
            node.fqn.len() >= prefix.len() && node.fqn.iter().zip(prefix).all(|(part, wanted)| part == wanted)
        };
        let is_used = manifest.nodes.iter().any(|node| node.kind.section() == section && is_below(node))
            || manifest.disabled.iter().any(|node| is_below(node));
        if !is_used && section != "analyses" {
            let message =
                format!("The configuration path {} in dbt_project.yml does not apply to any resource", path.join("."));
            let hint = format!(
                "Below `{section}:` comes the project's name ({}), then each folder in turn. A config that is a \
                 dictionary needs a + before it.",
                root.name
            );
            problems.push(
                Diagnostic::warning(Code::UnusedResourceConfigPath, message)
                    .at(&Location { file: root.file.path.clone(), range })
                    .hint(hint),
            );
        }
    }
}

impl Manifest {
    /// dbt notices a cycle only when it needs the graph, so `parse` succeeds in spite of one.
    pub fn check_cycles(&self) -> Result<()> {
        let Err(cycle) = self.graph.order() else { return Ok(()) };
        let names = join(cycle.iter().chain(cycle.first()).map(|id| &self.nodes[*id].unique_id), " --> ");
        let at = self.nodes[cycle[0]].place_of(&self.nodes[cycle[1 % cycle.len()]].name);
        let hint =
            "Each of these refers to the next. To read a model's own earlier rows, use {{ this }} and not ref().";
        Err(Diagnostic::error(Code::Cycle, format!("Found a cycle: {names}")).at(&at).hint(hint))
    }
}
