//! dbt's package hub, read from the repository that it is built from: one JSON file for each package, and one for each
//! of its versions.

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::json::{Json, JsonExt};
use dabble_base::text::join;

use super::declaration::{Declaration, is_repository_name};
use super::remote::{FetchError, FetchedData};
use crate::command::DBT_VERSION;
use crate::need::{GitHubQuestion, GitHubRequest};
use crate::project::version::{Condition, Version};

const REPOSITORY: &str = "dbt-labs/hub.getdbt.com";
const BRANCH: &str = "master";

/// The search for one package's version.
pub struct Search<'a> {
    fetched_data: &'a FetchedData,
    wanted: &'a Declaration,
    conditions: Vec<Condition>,
    takes_prereleases: bool,
    checks_dbt: bool,
}

pub struct Release {
    pub version: String,
    pub record: Json,
    /// It was chosen from an old list of versions, so dbt might choose a later one.
    pub may_be_outdated: bool,
}

impl<'a> Search<'a> {
    pub fn new(fetched_data: &'a FetchedData, wanted: &'a Declaration, checks_dbt: bool) -> Result<Self> {
        let conditions = Condition::parse_all(&wanted.versions)?;
        let takes_prereleases = wanted.rendered.get("install_prerelease").as_bool() == Some(true)
            || conditions.iter().any(|condition| !condition.bound.is_release());
        Ok(Self { fetched_data, wanted, conditions, takes_prereleases, checks_dbt })
    }

    /// The latest release that meets every condition, and that this version of dbt can run.
    pub fn latest(&self) -> Result<Release, FetchError> {
        if let Some(release) = self.by_exact_name()? {
            return Ok(release);
        }
        let name = &self.wanted.address;
        let request = self.request(GitHubQuestion::Folder, "versions", false);
        let is_stale = self.fetched_data.is_stale(&request);
        let listing = self.fetched_data.ask(request)?.ok_or_else(|| {
            Diagnostic::error(Code::PackageNotFound, format!("The hub has no package named {name}"))
                .hint("Check its spelling, and the case of its letters, at hub.getdbt.com.")
        })?;
        let listed = listing.lines().filter_map(|file| file.strip_suffix(".json"));
        let tags = latest_first(listed.chain(self.bundled_tags().filter(|_| is_stale)));
        match self.first_fit(&tags)? {
            Some(release) => Ok(Release { may_be_outdated: is_stale && self.exact().is_none(), ..release }),
            None if is_stale => Err(FetchError::Unreachable("GitHub did not give the hub's list of versions.".into())),
            None => Err(self.none_fits(&tags).into()),
        }
    }

    /// As `latest`, among the releases that came with Dabble.
    pub fn latest_bundled(&self) -> Result<Option<Release>, FetchError> {
        self.first_fit(&latest_first(self.bundled_tags()))
    }

    /// The name that the hub tells this package's users to change to. dbt still installs it by its old name.
    pub fn redirect(&self) -> Option<String> {
        let index: Json = serde_json::from_str(self.fetched_data.ask(self.index_request()).ok()??).ok()?;
        index.get("redirectnamespace").or(index.get("redirectname"))?;
        let part = |new: &str, old: &str| index[new].text_if_set().unwrap_or_else(|| index[old].text());
        Some(format!("{}/{}", part("redirectnamespace", "namespace"), part("redirectname", "name")))
    }

    /// What `latest_bundled` and `redirect` read. These go out with the package's other requests and never alone, so
    /// a saved step that lacks their answers still replays with no network.
    pub fn side_requests(&self) -> impl Iterator<Item = GitHubRequest> {
        let requests = [self.bundled_request(), self.index_request()];
        requests.into_iter().filter(|request| !self.fetched_data.answers.contains_key(&request.key))
    }

    fn request(&self, asks: GitHubQuestion, path: &str, lasting: bool) -> GitHubRequest {
        GitHubRequest::new(asks, REPOSITORY, BRANCH, &format!("data/packages/{}/{path}", self.wanted.address), lasting)
    }

    /// An exact or locked version that was fetched before must need no request, so a kept answer will do for it.
    fn index_request(&self) -> GitHubRequest {
        self.request(GitHubQuestion::File, "index.json", self.exact().is_some())
    }

    fn bundled_request(&self) -> GitHubRequest {
        self.request(GitHubQuestion::Bundled, "versions", true)
    }

    fn bundled_tags(&self) -> std::str::Lines<'a> {
        self.fetched_data.ask(self.bundled_request()).ok().flatten().unwrap_or_default().lines()
    }

    /// The one version that will do, as it was written.
    fn exact(&self) -> Option<&str> {
        let index = self.conditions.iter().position(Condition::is_exact)?;
        Some(self.wanted.versions[index].trim_start_matches('=').trim_end())
    }

    /// GitHub rations listings most, so an exact version is looked for by name, as tags are spelt.
    fn by_exact_name(&self) -> Result<Option<Release>, FetchError> {
        let Some(exact) = self.exact() else { return Ok(None) };
        let mut errors = Vec::new();
        for tag in [exact, &format!("v{exact}")] {
            match self.first_fit(&latest_first(std::iter::once(tag))) {
                Ok(None) => {}
                Ok(found) => return Ok(found),
                Err(error) => errors.push(error),
            }
        }
        // One spelling at a time, and the second even if the first is out of reach, as it may have been kept.
        errors.into_iter().min_by_key(|error| !matches!(error, FetchError::Waiting(_))).map_or(Ok(None), Err)
    }

    fn fits(&self, version: &Version) -> bool {
        (version.is_release() || self.takes_prereleases) && version.meets_all(&self.conditions)
    }

    fn first_fit(&self, tags: &[(Version, &str)]) -> Result<Option<Release>, FetchError> {
        for (_, tag) in tags.iter().filter(|(version, _)| self.fits(version)) {
            let version = tag.trim_start_matches('v');
            let request = self.request(GitHubQuestion::File, &format!("versions/{tag}.json"), true);
            let Some(text) = self.fetched_data.ask(request)? else { continue };
            let record: Json = serde_json::from_str(text)
                .map_err(|_| FetchError::Unreachable(format!("The hub's record of version {version} is damaged.")))?;
            if self.can_run(&record["require_dbt_version"])? {
                return Ok(Some(Release { version: version.into(), record, may_be_outdated: false }));
            }
        }
        Ok(None)
    }

    fn can_run(&self, required: &Json) -> Result<bool> {
        let is_free = !self.checks_dbt || !required.truthy();
        Ok(is_free || Version::of_dbt().meets_all(&Condition::parse_all(&required.texts())?))
    }

    fn none_fits(&self, tags: &[(Version, &str)]) -> Diagnostic {
        let name = &self.wanted.address;
        let range = self.wanted.versions.join(" and ");
        let message = if tags.iter().any(|(version, _)| self.fits(version)) {
            format!("No version of {name} that is {range} runs on dbt {DBT_VERSION}")
        } else {
            format!("No version of {name} is {range}")
        };
        let latest = join(tags.iter().take(8).map(|(_, tag)| tag.trim_start_matches('v')), ", ");
        let hint = format!("Its latest are {latest}. Other packages may add conditions.");
        Diagnostic::error(Code::PackageVersion, message).hint(hint)
    }
}

fn latest_first<'t>(tags: impl Iterator<Item = &'t str>) -> Vec<(Version, &'t str)> {
    let mut tags: Vec<_> = tags.filter_map(|tag| Some((Version::parse(tag.trim_start_matches('v'))?, tag))).collect();
    tags.sort_by(|a, b| b.cmp(a));
    tags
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
