//! package-lock.yml, written as dbt writes it, so that each accepts the other's.

use std::sync::Arc;

use dabble_base::diagnostic::Result;
use dabble_base::files::File;
use dabble_base::json::{self, Json};
use dabble_base::text::join;
use dabble_base::yaml::{self, Yaml};
use serde_json::json;
use sha1::{Digest, Sha1};

use super::declaration::{Declaration, Source};
use crate::session::Session;

/// Its entries, if it was made from the packages.yml that has this hash. With none, any will do.
pub fn read(session: &Arc<Session>, path: &str, text: &str, hash: Option<&str>) -> Result<Option<Vec<Declaration>>> {
    let file = File::new(path, text.as_bytes());
    let yaml = Yaml::from_file(&file, &mut Vec::new())?;
    let is_current = hash.is_none() || yaml.get("sha1_hash").as_str() == hash;
    is_current.then(|| Declaration::read_all(session, yaml.get("packages").items(), &file.path)).transpose()
}

/// dbt hashes each entry as JSON, with every key that its kind can have. `--add-package` forgets how they were
/// written, so the next `dbt deps` finds its lock stale.
pub fn hash(declared: &[Declaration], as_written: bool) -> String {
    let line = |declaration: &Declaration| {
        let mut fields = match declaration.source {
            Source::Hub => json!({"version": null, "install_prerelease": false}),
            Source::Git => json!({"revision": null, "warn-unpinned": null, "subdirectory": null}),
            Source::Private => json!({"provider": null, "revision": null, "warn-unpinned": null, "subdirectory": null}),
            Source::Local | Source::Tarball => json!({}),
        };
        for (key, value) in json::object(declaration.rendered.to_json()) {
            if fields.get(&key).is_some() || key == "name" || key == <&str>::from(declaration.source) {
                fields[key] = value;
            }
        }
        fields["unrendered"] = if as_written { declaration.unrendered.clone() } else { json!({}) };
        fields.sort_all_objects();
        json::dumps(&fields)
    };
    let mut lines: Vec<_> = declared.iter().map(line).collect();
    lines.sort();
    format!("{:x}", Sha1::digest(lines.join("\n")))
}

/// With no hash, this is also the form of packages.yml. dbt indents the list, which `toyaml` does not.
pub fn write(entries: impl Iterator<Item = Json>, hash: Option<&String>) -> String {
    let mut list: Json = entries.collect();
    list.sort_all_objects();
    let indented = join(yaml::write(&list).lines().map(|line| format!("  {line}\n")), "");
    format!("packages:\n{indented}{}", hash.map(|hash| yaml::write(&json!({"sha1_hash": hash}))).unwrap_or_default())
}
