//! From declarations to exact packages, their own dependencies included.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::files::{Files, folder};
use dabble_base::json::{self, Json, JsonExt};
use dabble_base::yaml::Yaml;
use indexmap::{IndexMap, IndexSet};
use serde_json::json;

use super::copy;
use super::declaration::{self, Declaration, Source, is_plain_name};
use super::hub::{Release, Search};
use super::remote::{FetchError, FetchedData};
use crate::need::{GitHubQuestion, GitHubRequest, Need};
use crate::project::Package;
use crate::session::Session;

const MAX_PACKAGES: usize = 200;

pub struct Pin {
    pub declared: Declaration,
    /// Its project's.
    pub name: String,
    /// A version or a commit, where it has one.
    pub version: String,
    /// Its entry in the lock file.
    pub locked: Json,
    pub content: Content,
    pub warnings: Vec<Diagnostic>,
    dependencies: Vec<Declaration>,
}

pub enum Content {
    Fetched(Vec<(String, String)>),
    Local(String),
    Copy(String),
}

impl Content {
    /// Where it already lies in the workspace.
    pub fn folder(&self) -> Option<&str> {
        match self {
            Self::Local(folder) | Self::Copy(folder) => Some(folder),
            Self::Fetched(_) => None,
        }
    }
}

pub struct Resolver<'a> {
    session: &'a Arc<Session>,
    root: &'a Package,
    fetched_data: &'a FetchedData,
    /// By each package's label.
    waiting: IndexMap<String, Vec<GitHubRequest>>,
    pub missing: IndexMap<String, Diagnostic>,
}

impl<'a> Resolver<'a> {
    pub fn new(session: &'a Arc<Session>, root: &'a Package, fetched_data: &'a FetchedData) -> Self {
        Self { session, root, fetched_data, waiting: IndexMap::new(), missing: IndexMap::new() }
    }

    pub fn need(&self) -> Option<Need> {
        let requests: IndexMap<_, _> = self.waiting.values().flatten().map(|request| (&request.key, request)).collect();
        let labels = self.waiting.keys().cloned().collect();
        let requests = requests.into_values().cloned().collect();
        (!self.waiting.is_empty()).then_some(Need::Packages { labels, requests })
    }

    /// As dbt does it: level by level, each package at the latest version that the conditions so far allow, and never
    /// going back on a choice. A lock file already lists every level.
    pub fn resolve(&mut self, mut level: Vec<Declaration>, follows: bool) -> Result<Vec<Pin>> {
        let mut known: IndexMap<String, (Declaration, Option<Pin>)> = IndexMap::new();
        let mut followed = IndexSet::new();
        while !level.is_empty() && self.waiting.is_empty() {
            let mut labels = IndexSet::new();
            for declared in std::mem::take(&mut level) {
                let label = declared.label();
                match known.get_mut(&label) {
                    Some((earlier, _)) => earlier.versions.extend(declared.versions),
                    None => {
                        known.insert(label.clone(), (declared, None));
                    }
                }
                labels.insert(label);
            }
            if known.len() > MAX_PACKAGES {
                let message = format!("Dabble installs at most {MAX_PACKAGES} packages");
                return Err(Diagnostic::error(Code::PackageLimit, message));
            }
            for label in labels {
                let (declared, pin) = &mut known[&label];
                declared.versions = IndexSet::<String>::from_iter(declared.versions.drain(..)).into_iter().collect();
                *pin = self.settle(declared).map_err(|error| error.at(&declared.at))?;
                if let Some(pin) = pin.as_ref().filter(|pin| follows && followed.insert((label, pin.version.clone()))) {
                    level.extend(pin.dependencies.iter().cloned());
                }
            }
        }
        Ok(known.into_values().filter_map(|(_, pin)| pin).collect())
    }

    /// `None` while the package is awaited or missing.
    fn settle(&mut self, declared: &Declaration) -> Result<Option<Pin>> {
        let label = declared.label();
        // A later level may narrow the package to a version that is at hand.
        self.missing.shift_remove(&label);
        let pinned = match declared.source {
            Source::Hub => self.on_hub(declared),
            Source::Local => self.local(declared).map_err(FetchError::Invalid),
            _ => self.on_github(declared),
        };
        match pinned {
            Ok(pin) => return Ok(Some(pin)),
            Err(FetchError::Invalid(error)) => return Err(error),
            Err(FetchError::Waiting(requests)) => {
                self.waiting.insert(label, requests);
            }
            Err(FetchError::Unreachable(reason)) => {
                let cause = format!("The package {label} could not be fetched. {reason}");
                if let Some(folder) = copy::find(&self.session.files, self.root, declared) {
                    let message = format!("{cause} The copy in {folder} is used, whatever its version.");
                    let warnings = vec![Diagnostic::advice(Code::PackageCopy, message)];
                    let mut locked = declared.rendered.to_json();
                    locked[<&str>::from(declared.source)] = declared.public_address().into();
                    let found = self.pin_in(declared, &self.session.files, &folder, locked)?;
                    return Ok(Some(Pin { content: Content::Copy(folder), warnings, ..found }));
                }
                let install_path = self.root.install_path();
                let hint = format!("Add it as a zip, or put its folder in {install_path}, and run `dbt deps` again.");
                self.missing
                    .insert(label, Diagnostic::error(Code::PackageUnreachable, cause).at(&declared.at).hint(hint));
            }
        }
        Ok(None)
    }

    /// dbt takes every `local:` path from the root project, even one that a package names.
    fn local(&self, declared: &Declaration) -> Result<Pin> {
        let folder = folder(&self.root.folder, &declared.address);
        self.pin_in(declared, &self.session.files, &folder, json!({"local": declared.address}))
    }

    fn on_hub(&self, declared: &Declaration) -> Result<Pin, FetchError> {
        let name = &declared.address;
        let search =
            Search::new(self.fetched_data, declared, !self.session.invocation.parse_flags.skips_version_check)?;
        let mut pinned = self.latest_at_hand(declared, &search);
        if let Err(FetchError::Waiting(requests)) = &mut pinned {
            requests.extend(search.side_requests());
        }
        let mut pin = pinned?;
        if let Some(new_name) = search.redirect() {
            let message = format!("The package {name} is deprecated, and {new_name} takes its place");
            let hint = format!("Name {new_name} in packages.yml, or upgrade the package that asks for {name}.");
            pin.warnings.insert(0, Diagnostic::warning(Code::PackageRedirectDeprecation, message).hint(hint));
        }
        Ok(pin)
    }

    /// The release that dbt would install. If GitHub does not give that, one that came with Dabble and meets every
    /// condition, unless the user has added a copy.
    fn latest_at_hand(&self, declared: &Declaration, search: &Search) -> Result<Pin, FetchError> {
        let name = &declared.address;
        let latest = search.latest();
        let dbt_version =
            latest.as_ref().ok().filter(|release| !release.may_be_outdated).map(|release| release.version.clone());
        let reason = match latest.and_then(|release| self.pin_release(declared, release)) {
            Err(FetchError::Unreachable(reason)) if copy::marked(&self.session.files, self.root, name).is_none() => {
                reason
            }
            settled => return settled,
        };
        let Some(release) = search.latest_bundled()? else { return Err(FetchError::Unreachable(reason)) };
        let mut pin = self.pin_release(declared, release)?;
        let cause = match dbt_version {
            Some(version) => format!("dbt would install {name} {version}, which could not be fetched."),
            None => format!("The hub could not be asked whether {name} has a later version."),
        };
        let outcome =
            format!("Version {} is used, the latest that fits among those that came with Dabble.", pin.version);
        pin.warnings.push(may_be_outdated(format!("{cause} {outcome} {reason}")));
        Ok(pin)
    }

    fn pin_release(&self, declared: &Declaration, release: Release) -> Result<Pin, FetchError> {
        let name = Some(release.record["name"].text()).filter(|name| is_plain_name(name));
        let (name, (repository, tag)) = name
            .zip(release.origin())
            .ok_or_else(|| FetchError::Unreachable("The hub does not say where on GitHub it is.".into()))?;
        let is_wanted = !self.session.invocation.deps.lock_only;
        let files = if is_wanted { self.fetched_data.package(repository, tag, "")? } else { Vec::new() };
        let entries = Yaml::from_json(&release.record["packages"], &declared.at.range);
        let dependencies =
            entries.items().iter().map(|entry| Declaration::read(self.session, entry, &declared.at.file));
        let mut warnings = Vec::new();
        if release.may_be_outdated {
            warnings.push(may_be_outdated(format!(
                "The hub could not be asked whether {} has a later version. Version {} was chosen from an earlier list.",
                declared.address, release.version
            )));
        }
        Ok(Pin {
            dependencies: dependencies.collect::<Result<_>>()?,
            locked: json!({"package": declared.address, "version": release.version, "name": name}),
            declared: declared.clone(),
            name,
            version: release.version,
            content: Content::Fetched(files),
            warnings,
        })
    }

    fn on_github(&self, declared: &Declaration) -> Result<Pin, FetchError> {
        let label = declared.label();
        let revision = match &declared.versions[..] {
            [] => "HEAD",
            [revision] => revision,
            several => {
                let message = format!("{label} is wanted at different revisions: {}", several.join(", "));
                return Err(Diagnostic::error(Code::PackageVersion, message).into());
            }
        };
        let repository = declared.repository().ok_or_else(|| {
            FetchError::Unreachable(
                "Dabble fetches only from the hub, and from public repositories on github.com.".into(),
            )
        })?;
        let mut warnings = Vec::new();
        let commit = if revision.len() == 40 && revision.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            revision
        } else {
            let absent = format!("GitHub has no public repository {repository} with a revision {revision}.");
            let request = GitHubRequest::new(GitHubQuestion::Commit, repository, revision, "", false);
            if self.fetched_data.is_stale(&request) {
                warnings.push(may_be_outdated(format!(
                    "GitHub did not say which commit {revision} of {label} is now, so its last answer is used"
                )));
            }
            self.fetched_data.ask(request)?.ok_or(FetchError::Unreachable(absent))?
        };
        let fetched = self.fetched_data.package(repository, commit, &declared.subdirectory())?;
        let warns = declared.rendered.get("warn-unpinned").as_bool() != Some(false);
        if warns && ["HEAD", "main", "master"].contains(&revision) {
            let warning =
                Diagnostic::warning(Code::DepsUnpinned, format!("The package {label} follows {revision}, which moves"));
            warnings.push(warning.hint("Give it a tag or a commit as its `revision`."));
        }
        let mut files = Files::default();
        for (path, text) in fetched.iter() {
            files.write(path, text.as_bytes());
        }
        let written = declared.unrendered["git"].text();
        let url = if dabble_jinja::has_jinja(&written) { written } else { declared.public_address() };
        let mut locked =
            json!({"git": url, "revision": commit, "subdirectory": declared.rendered.get("subdirectory").text()});
        json::drop_nulls(&mut locked);
        // Its files are not in the workspace, so whatever is wrong in them is shown at its declaration.
        let mut pin = self.pin_in(declared, &files, "", locked).map_err(|mut error| {
            error.at = None;
            error.message = format!("In the package {label}: {}", error.message);
            error
        })?;
        for dependency in pin.dependencies.iter_mut() {
            dependency.at = declared.at.clone();
        }
        Ok(Pin { version: commit.into(), content: Content::Fetched(fetched), warnings, ..pin })
    }

    fn pin_in(&self, declared: &Declaration, files: &Files, folder: &str, mut locked: Json) -> Result<Pin> {
        let project = files.get(&format!("{folder}dbt_project.yml")).ok_or_else(|| {
            Diagnostic::error(Code::MissingPackages, format!("There is no dbt project in {}", declared.label()))
        })?;
        let name = copy::project_name(project)?;
        let (path, entries) = declaration::entries(files, folder)?;
        locked["name"] = name.as_str().into();
        Ok(Pin {
            declared: declared.clone(),
            name,
            version: String::new(),
            locked,
            content: Content::Local(folder.into()),
            warnings: Vec::new(),
            dependencies: Declaration::read_all(self.session, &entries, &path)?,
        })
    }
}

fn may_be_outdated(message: String) -> Diagnostic {
    let hint = "package-lock.yml keeps this choice. Run `dbt deps --upgrade` later to get what dbt would install.";
    Diagnostic::advice(Code::PackageMayBeOutdated, message).hint(hint)
}
