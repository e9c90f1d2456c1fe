//! What core asks of GitHub, by way of the host.

use std::collections::BTreeMap;

use dabble_base::diagnostic::Diagnostic;

use crate::need::{GitHubQuestion, GitHubRequest};

pub enum GitHubAnswer {
    Found(String),
    /// An earlier answer, given because GitHub gave no new one.
    Stale(String),
    Absent,
    /// Why there is no answer, as a sentence.
    Failed(String),
}

/// What the host has for the next command.
#[derive(Default)]
pub struct FetchedData {
    pub answers: BTreeMap<String, GitHubAnswer>,
    /// The lock file that this command wrote when it first ran, which a replay follows.
    pub lock: Option<String>,
}

/// Why a package is not available.
pub enum FetchError {
    Waiting(Vec<GitHubRequest>),
    /// It cannot be fetched, so a copy that the user has added may be used instead.
    Unreachable(String),
    Invalid(Diagnostic),
}

impl From<Diagnostic> for FetchError {
    fn from(error: Diagnostic) -> Self {
        Self::Invalid(error)
    }
}

impl GitHubRequest {
    pub fn new(asks: GitHubQuestion, repository: &str, revision: &str, path: &str, lasting: bool) -> Self {
        let key = format!("{asks:?} {repository} {revision} {path}");
        Self { key, asks, repository: repository.into(), revision: revision.into(), path: path.into(), lasting }
    }
}

const MAX_FILES: usize = 5000;
const MAX_MEGABYTES: u64 = 100;

impl FetchedData {
    /// `None` if GitHub has no such thing.
    pub fn ask(&self, request: GitHubRequest) -> Result<Option<&str>, FetchError> {
        match self.answers.get(&request.key) {
            None => Err(FetchError::Waiting(vec![request])),
            Some(GitHubAnswer::Found(text) | GitHubAnswer::Stale(text)) => Ok(Some(text)),
            Some(GitHubAnswer::Absent) => Ok(None),
            Some(GitHubAnswer::Failed(reason)) => Err(FetchError::Unreachable(reason.clone())),
        }
    }

    pub(crate) fn is_stale(&self, request: &GitHubRequest) -> bool {
        matches!(self.answers.get(&request.key), Some(GitHubAnswer::Stale(_)))
    }

    /// The files that dbt reads of the package in `folder`, at a commit or a release's tag.
    pub fn package(&self, repository: &str, revision: &str, folder: &str) -> Result<Vec<(String, String)>, FetchError> {
        let absent = |path: &str| FetchError::Unreachable(format!("{repository} has no {folder}{path} at {revision}."));
        let ask = |question, path: &str| self.ask(GitHubRequest::new(question, repository, revision, path, true));
        let tree = ask(GitHubQuestion::Tree, folder)?.unwrap_or_default();
        let sizes: BTreeMap<&str, u64> = tree
            .lines()
            .filter_map(|line| line.split_once(' '))
            .map(|(size, path)| (path, size.parse().unwrap_or(0)))
            .collect();
        let paths = package_files(&sizes.keys().copied().collect::<Vec<_>>());
        if !paths.contains(&"dbt_project.yml") {
            return Err(absent("dbt_project.yml"));
        }
        let bytes = paths.iter().fold(0_u64, |total, path| total.saturating_add(sizes[path]));
        if paths.len() > MAX_FILES || bytes > MAX_MEGABYTES * 1_000_000 {
            return Err(FetchError::Unreachable(format!("It has over {MAX_FILES} files or {MAX_MEGABYTES} MB.")));
        }
        let mut files = Vec::new();
        let mut waiting = Vec::new();
        for path in paths {
            match ask(GitHubQuestion::File, &format!("{folder}{path}")) {
                Ok(text) => files.push((path.to_owned(), text.ok_or_else(|| absent(path))?.to_owned())),
                Err(FetchError::Waiting(requests)) => waiting.extend(requests),
                Err(other) => return Err(other),
            }
        }
        if waiting.is_empty() { Ok(files) } else { Err(FetchError::Waiting(waiting)) }
    }
}

/// Each file costs a request, so pictures, the README and projects within, such as integration tests, are left out.
pub fn package_files<'a>(paths: &[&'a str]) -> Vec<&'a str> {
    let within: Vec<_> = paths.iter().filter_map(|path| path.strip_suffix("/dbt_project.yml")).collect();
    let is_read = |path: &&str| {
        let extension = dabble_base::files::split_extension(path).1.to_lowercase();
        if !path.contains('/') {
            let settings = ["dbt_project.yml", "packages.yml", "dependencies.yml", "vars.yml", ".dbtignore"];
            return settings.contains(path) || path.starts_with("LICENSE");
        }
        let is_within = within.iter().any(|folder| path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/')));
        let kinds = ["sql", "py", "yml", "yaml", "csv", "md", "jinja", "jinja2", "j2"];
        kinds.contains(&&*extension) && !is_within && !path.starts_with('.')
    };
    paths.iter().copied().filter(is_read).collect()
}
