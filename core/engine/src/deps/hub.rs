//! dbt's package hub, read from the repository that it is built from: one JSON file for each version of each package.

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{Json, JsonExt};
use dabble_base::text::join;

use super::declaration::{Declaration, is_repository_name};
use super::remote::{Stall, Supplies};
use crate::command::DBT_VERSION;
use crate::need::{GitHubQuestion, GitHubRequest};
use crate::project::version::Version;

const REPOSITORY: &str = "dbt-labs/hub.getdbt.com";
const BRANCH: &str = "master";

pub struct Release {
    pub version: String,
    pub record: Json,
}

/// The latest release that meets every condition, and that this version of dbt can run.
pub fn choose(supplies: &Supplies, wanted: &Declaration, checks_dbt: bool) -> Result<Release, Stall> {
    let (name, conditions) = (&wanted.address, &wanted.versions);
    let folder = format!("data/packages/{name}/versions");
    let mut bounds =
        conditions.iter().filter_map(|condition| Version::parse(condition.trim_start_matches(['<', '>', '='])));
    let takes_prereleases =
        wanted.rendered.get("install_prerelease").as_bool() == Some(true) || bounds.any(|bound| !bound.is_release());
    let ours = Version::parse(DBT_VERSION).expect("a valid version");
    conditions.iter().try_for_each(|condition| ours.meets(condition).map(drop))?;

    let record_of =
        |tag: &str| GitHubRequest::new(GitHubQuestion::File, REPOSITORY, BRANCH, &format!("{folder}/{tag}.json"), true);
    let fits = |version: &Version| (version.is_release() || takes_prereleases) && meets_all(version, conditions);
    let first_fit = |tags: &mut dyn Iterator<Item = &str>| -> Result<Option<Release>, Stall> {
        for tag in tags {
            let version = tag.trim_start_matches('v');
            if !Version::parse(version).is_some_and(|parsed| fits(&parsed)) {
                continue;
            }
            let Some(text) = supplies.ask(record_of(tag))? else { continue };
            let record: Json = serde_json::from_str(text)
                .map_err(|_| Stall::Unreachable(format!("The hub's record of version {version} is damaged.")))?;
            let needs = record["require_dbt_version"].texts().join(",");
            let needs: Vec<_> = needs.split_terminator(',').map(|condition| condition.trim().to_owned()).collect();
            if !checks_dbt || meets_all(&ours, &needs) {
                return Ok(Some(Release { version: version.into(), record }));
            }
        }
        Ok(None)
    };

    // GitHub rations listings and not files, so an exact version is looked for by name, as tags are spelt.
    let mut exact = conditions.iter().map(|condition| condition.trim_start_matches('='));
    if let Some(exact) = exact.find(|condition| !condition.starts_with(['<', '>'])) {
        let mut stalls = Vec::new();
        for tag in [exact, &format!("v{exact}")] {
            match first_fit(&mut std::iter::once(tag)) {
                Ok(Some(release)) => return Ok(release),
                other => stalls.extend(other.err()),
            }
        }
        // One spelling at a time, and the second even if the first is out of reach, as it may have been kept.
        if let Some(stall) = stalls.into_iter().min_by_key(|stall| !matches!(stall, Stall::Waiting(_))) {
            return Err(stall);
        }
    }
    let listing = supplies
        .ask(GitHubRequest::new(GitHubQuestion::Folder, REPOSITORY, BRANCH, &folder, false))?
        .ok_or_else(|| {
            Diagnostic::error(Code::PackageNotFound, format!("The hub has no package named {name}"))
                .hint("Check its spelling, and the case of its letters, at hub.getdbt.com.")
        })?;
    let tags = listing.lines().filter_map(|file| file.strip_suffix(".json"));
    let mut tags: Vec<_> = tags.filter_map(|tag| Some((Version::parse(tag.trim_start_matches('v'))?, tag))).collect();
    tags.sort_by(|a, b| b.cmp(a));
    first_fit(&mut tags.iter().map(|(_, tag)| *tag))?.ok_or_else(|| {
        let range = conditions.join(" and ");
        let message = if tags.iter().any(|(version, _)| fits(version)) {
            format!("No version of {name} that is {range} runs on dbt {DBT_VERSION}")
        } else {
            format!("No version of {name} is {range}")
        };
        let latest = join(tags.iter().take(8).map(|(_, tag)| tag.trim_start_matches('v')), ", ");
        let hint = format!("Its latest are {latest}. Other packages may add conditions.");
        Diagnostic::error(Code::PackageVersion, message).hint(hint).into()
    })
}

fn meets_all(version: &Version, conditions: &[String]) -> bool {
    conditions.iter().all(|condition| version.meets(condition).unwrap_or(false))
}

impl Release {
    /// The repository and tag behind its tarball, which GitHub does not let a page download.
    pub fn origin(&self) -> Option<(&str, &str)> {
        let url = self.record["downloads"]["tarball"].as_str()?;
        let current = || url.strip_prefix("https://codeload.github.com/")?.split_once("/tar.gz/");
        let older = || url.strip_prefix("https://github.com/")?.strip_suffix(".tar.gz")?.split_once("/archive/");
        current().or_else(older).filter(|(repository, _)| is_repository_name(repository))
    }
}
