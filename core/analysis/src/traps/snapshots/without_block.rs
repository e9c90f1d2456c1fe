//! A file in the snapshots folder that has no `{% snapshot %}` block. This happens when a tutorial's web page has lost
//! Jinja's braces.

use std::ops::Range;

use dabble_base::diagnostic::{Code, Diagnostic, Location};
use dabble_base::files::{File, Files, file_stem};
use dabble_engine::manifest::Manifest;
use dabble_engine::project::Role;
use dabble_engine::sql::{Token, tokens};

use crate::yaml_edit;

pub fn check(manifest: &Manifest, files: &Files) -> Vec<Diagnostic> {
    let root = manifest.project.root();
    let snapshot_folders = root.paths.iter().filter(|(role, _)| *role == Role::Snapshot);
    let in_snapshot_folders = snapshot_folders.flat_map(|(_, folder)| files.under(folder));
    // Where snapshots share a folder with models, a file without a block is a model.
    let has_other_role = |file: &File| {
        root.paths
            .iter()
            .any(|(role, folder)| !matches!(role, Role::Snapshot | Role::Docs) && file.path.starts_with(folder))
    };
    in_snapshot_folders
        .filter(|file| file.path.ends_with(".sql") && !root.ignores(&file.path))
        .filter_map(|file| finding(file, has_other_role(file)))
        .collect()
}

fn finding(file: &File, has_other_role: bool) -> Option<Diagnostic> {
    let text = file.text().ok()?;
    let blocks = dabble_jinja::blocks_of(&file.path, text, &["snapshot", "macro"]).ok()?;
    let visible = without(text, blocks.iter().map(|block| block.whole.clone()));
    let words: Vec<_> = tokens(&visible).collect();
    let place = |range: Range<usize>| Location { file: file.path.clone(), range };
    let hint = "dbt reads only the text between {% snapshot name %} and {% endsnapshot %}, and ignores the rest of the \
         file.";

    let mut edits = Vec::new();
    let mut first = None;
    let mut rest = &words[..];
    while let Some(start) =
        rest.windows(3).position(|words| words[0].text == "snapshot" && is_name(&words[1]) && words[2].text == "{")
    {
        let [keyword, name, brace] = [0, 1, 2].map(|index| &rest[start + index]);
        let body = &rest[start + 3..];
        let end = closing(body, "{", "}");
        first.get_or_insert((name.text, keyword.range.start..brace.range.end));
        edits.push((keyword.range.start..brace.range.end, format!("{{% snapshot {} %}}", name.text)));
        edits.extend(delimiters(&body[..end.unwrap_or(body.len())]));
        edits.push(match end {
            Some(end) => (body[end].range.clone(), "{% endsnapshot %}".into()),
            None => (text.len()..text.len(), "\n{% endsnapshot %}\n".into()),
        });
        rest = &body[end.unwrap_or(body.len())..];
    }
    let (message, at) = match first {
        Some((name, header)) => {
            (format!("dbt ignores the snapshot {name}, as `snapshot {name} {{ ... }}` is not a Jinja block"), header)
        }
        None => {
            let query = words
                .iter()
                .find(|word| word.text.eq_ignore_ascii_case("select"))
                .filter(|_| blocks.is_empty() && !has_other_role)?;
            let name = file_stem(&file.path).replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            edits.push((0..0, format!("{{% snapshot {name} %}}\n\n")));
            edits.extend(delimiters(&words));
            edits.push((text.len()..text.len(), "\n{% endsnapshot %}\n".into()));
            ("dbt ignores this file, as it has no {% snapshot %} block".into(), query.range.clone())
        }
    };
    let found = Diagnostic::advice(Code::SnapshotWithoutBlock, message).at(&place(at)).hint(hint);
    Some(found.fix("Rewrite it as a snapshot block", place(0..text.len()), yaml_edit::apply(text, edits)))
}

/// The text with spaces in place of those ranges and of Jinja's comments.
fn without(text: &str, ranges: impl Iterator<Item = Range<usize>>) -> String {
    let comments = text.match_indices("{#").filter_map(|(start, _)| Some(start..start + text[start..].find("#}")? + 2));
    let mut bytes = text.as_bytes().to_vec();
    for range in ranges.chain(comments) {
        bytes[range].fill(b' ');
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn is_name(word: &Token) -> bool {
    word.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

/// The index of the bracket that closes one which opened just before `words`.
fn closing(words: &[Token], open: &str, close: &str) -> Option<usize> {
    let mut depth = 1;
    words.iter().position(|word| {
        depth += i32::from(word.text == open) - i32::from(word.text == close);
        depth == 0
    })
}

/// Puts `{{ }}` around each `config`, `ref` or `source` call that is outside Jinja, and removes a final semicolon.
fn delimiters(words: &[Token]) -> Vec<(Range<usize>, String)> {
    let mut edits = Vec::new();
    let mut index = 0;
    while let Some(word) = words.get(index) {
        let previous = index.checked_sub(1).map(|before| words[before].text);
        let inside = words.get(index + 2..).unwrap_or_default();
        let next = words.get(index + 1).map(|next| next.text);
        let ends_at = |open, close| closing(inside, open, close).map_or(words.len(), |end| index + 2 + end);
        index = match (word.text, next) {
            ("{", Some("{" | "%")) => ends_at("{", "}"),
            ("config" | "ref" | "source", Some("(")) if previous != Some(".") => {
                let end = ends_at("(", ")").min(words.len() - 1);
                // Some web pages keep one brace of the two.
                let has_braces = previous == Some("{") && words.get(end + 1).is_some_and(|next| next.text == "}");
                let start = word.range.start;
                let stop = words[end].range.end;
                let (before, after) =
                    if has_braces { (words[index - 1].range.start, words[end + 1].range.end) } else { (start, stop) };
                edits.extend([(before..start, "{{ ".into()), (stop..after, " }}".into())]);
                end
            }
            (";", _) if next.is_none() || previous == Some(")") => {
                edits.push((word.range.clone(), String::new()));
                index
            }
            _ => index,
        } + 1;
    }
    edits
}
