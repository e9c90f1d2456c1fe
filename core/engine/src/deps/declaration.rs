//! An entry of packages.yml, of a lock file, or of the hub's record of a package.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Location, Result};
use dabble_base::files::Files;
use dabble_base::json::Json;
use dabble_base::yaml::Yaml;
use dabble_base::yaml::shape::Shape::{self, Any, Closed, Text};
use dabble_base::yaml::shape::{DICTIONARY, FLAG_OR_NULL, Fields, TEXT_OR_NULL};
use serde_json::json;

use crate::project::render::YamlScope;
use crate::session::Session;

#[derive(Clone)]
pub struct Declaration {
    pub source: Source,
    /// The hub's name, the URL or the path.
    pub address: String,
    /// Conditions on a hub package's version, or a git package's revision.
    pub versions: Vec<String>,
    pub rendered: Yaml,
    pub unrendered: Json,
    pub at: Location,
}

/// Each goes by its key in an entry.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Source {
    Local,
    Tarball,
    Git,
    Private,
    #[strum(serialize = "package")]
    Hub,
}

const ANY_SOURCE: Fields = &[("name", TEXT_OR_NULL), ("unrendered", DICTIONARY)];
const REPOSITORY: Fields = &[("revision", Any), ("warn-unpinned", FLAG_OR_NULL), ("subdirectory", TEXT_OR_NULL)];
static LOCAL: Shape = Closed(&[ANY_SOURCE, &[("local", Text)]]);
static TARBALL: Shape = Closed(&[ANY_SOURCE, &[("tarball", Text)]]);
static GIT: Shape = Closed(&[ANY_SOURCE, REPOSITORY, &[("git", Text)]]);
static PRIVATE: Shape = Closed(&[ANY_SOURCE, REPOSITORY, &[("private", Text), ("provider", TEXT_OR_NULL)]]);
static HUB: Shape = Closed(&[ANY_SOURCE, &[("package", Text), ("version", Any), ("install_prerelease", FLAG_OR_NULL)]]);

/// The file of the project in `folder` that names its packages, and the entries there.
pub fn entries(files: &Files, folder: &str) -> Result<(Arc<str>, Vec<Yaml>)> {
    let mut found = None;
    for file in crate::project::installed::DECLARATIONS.iter().filter_map(|name| files.get(&format!("{folder}{name}")))
    {
        if let Some(packages) = Yaml::from_file(file, &mut Vec::new())?.find("packages")
            && found.replace((file.path.clone(), packages.items().to_vec())).is_some()
        {
            let message = "`packages` cannot be in both packages.yml and dependencies.yml";
            return Err(Diagnostic::error(Code::BadPackage, message).at(&file.start()));
        }
    }
    Ok(found.unwrap_or_else(|| (format!("{folder}packages.yml").into(), Vec::new())))
}

/// `--add-package NAME@VERSION`, which replaces an entry for the same package from any source.
pub fn add(entries: &mut Vec<Yaml>, added: &str, source: Option<&str>) -> Result<()> {
    let entry = match (source.unwrap_or("hub"), added.rsplit_once('@')) {
        ("local", _) => json!({"local": added}),
        ("git", Some((url, revision))) => json!({"git": url, "revision": revision}),
        (_, Some((name, range))) if range.contains(',') => {
            json!({"package": name, "version": range.split(',').collect::<Vec<_>>()})
        }
        (_, Some((name, version))) => json!({"package": name, "version": version}),
        _ => {
            return Err(Diagnostic::error(
                Code::Usage,
                "--add-package needs a version, as in dbt-labs/dbt_utils@1.3.0",
            ));
        }
    };
    let entry = Yaml::from_json(&entry, &(0..0));
    let name = |entry: &Yaml| source_of(entry).map(|(_, address)| short_name(&address));
    entries.retain(|other| name(other) != name(&entry));
    entries.push(entry);
    Ok(())
}

fn source_of(entry: &Yaml) -> Option<(Source, String)> {
    <Source as strum::IntoEnumIterator>::iter().find_map(|source| Some((source, entry.get(source.into()).text()?)))
}

/// The last part of an address, spelt as a project's name would be.
pub fn short_name(address: &str) -> String {
    let last = address.split('?').next().unwrap_or_default().trim_end_matches('/').rsplit('/').next();
    last.unwrap_or_default().trim_end_matches(".git").replace('-', "_").to_lowercase()
}

impl Declaration {
    pub fn read_all(session: &Arc<Session>, entries: &[Yaml], file: &Arc<str>) -> Result<Vec<Self>> {
        entries.iter().map(|entry| Self::read(session, entry, file)?.checked()).collect()
    }

    /// dbt holds the entries of a file to these rules, and not those of the hub's records.
    fn checked(self) -> Result<Self> {
        let shape = match self.source {
            Source::Local => &LOCAL,
            Source::Tarball => &TARBALL,
            Source::Git => &GIT,
            Source::Private => &PRIVATE,
            Source::Hub => &HUB,
        };
        shape.check(Code::BadPackage, &self.at.file, &self.rendered, &self.rendered)?;
        let revision = self.rendered.get("revision");
        let message = if revision.is_list() || revision.is_map() {
            "`revision` takes one branch, tag or commit"
        } else if self.rendered.get("version").items().iter().any(Yaml::is_null) {
            "`version` has an empty item"
        } else if self.source == Source::Tarball && self.rendered.get("name").is_null() {
            "A `tarball` package needs a `name`"
        } else {
            return Ok(self);
        };
        Err(Diagnostic::error(Code::BadPackage, message).at(&self.at))
    }

    pub fn read(session: &Arc<Session>, entry: &Yaml, file: &Arc<str>) -> Result<Self> {
        let mut rendered = entry.clone();
        let at = entry.location(file);
        YamlScope::profile(session).render_tree(&mut rendered, file, &|_| true)?;
        let invalid = |message: String| Diagnostic::error(Code::BadPackage, message).at(&at);
        let (source, address) = source_of(&rendered).filter(|(_, address)| !address.is_empty()).ok_or_else(|| {
            invalid("A package needs one of `package`, `git`, `local`, `tarball` and `private`".into())
        })?;
        let versions = rendered.get(if source == Source::Hub { "version" } else { "revision" }).texts();
        if source == Source::Hub && versions.is_empty() {
            return Err(invalid(format!("{address} needs a `version`")).hint("For example: [\">=1.0.0\", \"<2.0.0\"]"));
        }
        if source == Source::Hub && !is_repository_name(&address) {
            return Err(invalid(format!("'{address}' is not a hub package's name, such as dbt-labs/dbt_utils")));
        }
        Ok(Self { source, address, versions, rendered, unrendered: entry.to_json(), at })
    }

    /// `owner/name`, for a git package on GitHub. Any credentials in its URL go no further.
    pub fn repository(&self) -> Option<&str> {
        let rest = self.address.split_once("://").map_or(&*self.address, |(_, rest)| rest);
        let rest = rest.rsplit_once('@').map_or(rest, |(_, rest)| rest).trim_start_matches("www.");
        let name = rest.strip_prefix("github.com")?.strip_prefix(['/', ':'])?;
        Some(name.trim_end_matches('/').trim_end_matches(".git"))
            .filter(|name| self.source == Source::Git && is_repository_name(name))
    }

    /// Empty, or ending in a slash.
    pub fn subdirectory(&self) -> String {
        dabble_base::files::folder("", self.rendered.get("subdirectory").as_str().unwrap_or_default())
    }

    /// What it goes by, in messages and among other declarations. It holds no credentials.
    pub fn label(&self) -> String {
        let name = match (self.source, self.repository()) {
            (Source::Hub | Source::Local, _) => return self.address.clone(),
            (_, Some(repository)) => format!("github.com/{repository}"),
            _ => self.public_address().trim_end_matches(".git").into(),
        };
        format!("{name}/{}", self.subdirectory()).trim_end_matches('/').into()
    }

    pub fn public_address(&self) -> String {
        let address = self.address.split('?').next().unwrap_or_default();
        match address.split_once("://").zip(address.rsplit_once('@')) {
            Some(((scheme, _), (_, place))) if scheme != "ssh" => format!("{scheme}://{place}"),
            _ => address.into(),
        }
    }
}

pub fn is_repository_name(text: &str) -> bool {
    text.split_once('/').is_some_and(|(owner, name)| is_plain_name(owner) && is_plain_name(name))
}

/// Safe as one part of a path.
pub fn is_plain_name(text: &str) -> bool {
    text.contains(|c| c != '.') && text.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
}
