//! A snapshot in a folder where dbt does not look for one.

use dabble_base::diagnostic::{Code, Diagnostic, FixStep, Location};
use dabble_base::files::{File, Files, file_name, split_extension};
use dabble_base::text::join;
use dabble_base::yaml::Yaml;
use dabble_engine::manifest::Manifest;
use dabble_engine::project::{Package, Role};

pub fn check(manifest: &Manifest, files: &Files) -> Vec<Diagnostic> {
    let root = manifest.project.root();
    let snapshot_folders: Vec<_> =
        root.paths.iter().filter(|(role, _)| *role == Role::Snapshot).map(|(_, folder)| folder).collect();
    let packages = root.install_path();
    let finding = |file: &File| {
        let (name, at) = misplaced_snapshot(root, &snapshot_folders, file).filter(|_| is_own(root, files, file))?;
        let folders = join(snapshot_folders.iter().map(|folder| root.own_path(folder)), " and ");
        let found = Diagnostic::advice(
            Code::SnapshotOutsidePaths,
            format!("dbt will not run the snapshot {name}: it looks for snapshots only in {folders}"),
        )
        .at(&at)
        .hint("Move the file there, or add its folder to snapshot-paths in dbt_project.yml.");
        let Some(path) = snapshot_folders
            .first()
            .map(|folder| format!("{folder}{}", file_name(&file.path)))
            .filter(|path| files.get(path).is_none())
        else {
            return Some(found);
        };
        let title = format!("Move it to {}", root.own_path(&path));
        Some(found.fix_step(
            title,
            FixStep::Write([(file.path.to_string(), None), (path, Some(file.text().ok()?.to_string()))].into()),
        ))
    };
    files.under(&root.folder).filter(|file| !file.path.starts_with(&packages)).filter_map(finding).collect()
}

fn misplaced_snapshot(root: &Package, snapshot_folders: &[&String], file: &File) -> Option<(String, Location)> {
    let text = file.text().ok().filter(|_| !snapshot_folders.iter().any(|folder| file.path.starts_with(*folder)))?;
    match split_extension(&file.path).1 {
        "sql" if text.contains("endsnapshot") => {
            let block = dabble_jinja::blocks_of(&file.path, text, &["snapshot"]).ok()?.into_iter().next()?;
            Some((block.name, Location { file: file.path.clone(), range: block.name_range }))
        }
        // YAML is read in any of dbt's folders.
        "yml" | "yaml"
            if !root.paths.iter().any(|(_, folder)| file.path.starts_with(folder)) && text.contains("relation") =>
        {
            let yaml = Yaml::from_file(file, &mut Vec::new()).ok()?;
            let name =
                yaml.get("snapshots").items().iter().find(|entry| entry.find("relation").is_some())?.find("name")?;
            Some((name.text()?, name.location(&file.path)))
        }
        _ => None,
    }
}

/// Whether the file belongs to this project. Files that dbt writes or ignores, and files of a nested project, do not.
fn is_own(root: &Package, files: &Files, file: &File) -> bool {
    let mut folders = file
        .path
        .match_indices('/')
        .map(|(end, _)| &file.path[..=end])
        .filter(|folder| folder.len() > root.folder.len());
    let is_foreign = |folder: &str| {
        file_name(folder.trim_end_matches('/')).starts_with('.')
            || root.own_path(folder) == "target/"
            || files.get(&format!("{folder}dbt_project.yml")).is_some()
    };
    !root.ignores(&file.path) && !folders.any(is_foreign)
}
