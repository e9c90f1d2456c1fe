//! The project's files, by path from the workspace's root.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Location, Result};

#[derive(Clone, Default)]
pub struct Files(BTreeMap<Arc<str>, File>);

#[derive(Clone, Debug)]
pub struct File {
    pub path: Arc<str>,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Text(Arc<str>),
    Bytes(Arc<[u8]>),
}

impl Files {
    pub fn write(&mut self, path: &str, bytes: &[u8]) {
        // An unchanged file stays the same object, so whatever was parsed from it stays valid.
        if self.get(path).is_none_or(|file| file.bytes() != bytes) {
            let file = File::new(path, bytes);
            self.0.insert(file.path.clone(), file);
        }
    }

    /// Like `write` or `remove`, but shares the content of an existing `File` instead of copying it.
    pub fn put(&mut self, path: &str, file: Option<File>) {
        match file {
            Some(file) => {
                self.0.insert(file.path.clone(), file);
            }
            None => self.remove(path),
        }
    }

    pub fn remove(&mut self, path: &str) {
        self.0.remove(path);
    }

    pub fn get(&self, path: &str) -> Option<&File> {
        self.0.get(path)
    }

    pub fn iter(&self) -> impl Iterator<Item = &File> {
        self.0.values()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The files below `folder`, which is empty or ends in a slash, in order of path.
    pub fn under<'a>(&'a self, folder: &str) -> impl Iterator<Item = &'a File> + use<'a> {
        let from_folder = self.0.range::<str, _>((Bound::Included(folder), Bound::Unbounded));
        let folder = folder.to_owned();
        from_folder.map(|(_, file)| file).take_while(move |file| file.path.starts_with(&folder))
    }

    pub fn text(&self, path: &str) -> Option<&Arc<str>> {
        self.get(path)?.text().ok()
    }

    /// "models/a.sql, line 3"
    pub fn place(&self, at: &Location) -> String {
        match self.text(&at.file) {
            Some(text) => format!("{}, line {}", at.file, line_number(text, at.range.start)),
            None => at.file.to_string(),
        }
    }

    /// The line that a location starts on, unless it may hold a credential.
    pub fn excerpt(&self, at: &Location) -> Option<String> {
        let private = matches!(file_name(&at.file), "profiles.yml" | "packages.yml" | "dependencies.yml");
        let text = self.text(&at.file).filter(|_| !private && !at.range.is_empty())?;
        let start = text.get(..at.range.start)?.rfind('\n').map_or(0, |newline| newline + 1);
        Some(text[start..].lines().next()?.trim().chars().take(160).collect())
    }
}

impl File {
    pub fn new(path: &str, bytes: &[u8]) -> Self {
        let content =
            str::from_utf8(bytes).map_or_else(|_| Content::Bytes(bytes.into()), |text| Content::Text(text.into()));
        Self { path: path.into(), content }
    }

    pub fn bytes(&self) -> &[u8] {
        match &self.content {
            Content::Text(text) => text.as_bytes(),
            Content::Bytes(bytes) => bytes,
        }
    }

    pub fn text(&self) -> Result<&Arc<str>> {
        match &self.content {
            Content::Text(text) => Ok(text),
            Content::Bytes(bytes) => {
                let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
                let message = format!("This file is not UTF-8 text, from line {}", line_number(valid, valid.len()));
                let hint = "dbt reads only UTF-8. Save the file again with that encoding.";
                Err(Diagnostic::error(Code::NotUtf8, message).at(&self.start()).hint(hint))
            }
        }
    }

    /// Whether both came from the same write.
    pub fn is(&self, other: &File) -> bool {
        Arc::ptr_eq(&self.path, &other.path)
    }

    pub fn start(&self) -> Location {
        Location { file: self.path.clone(), range: 0..0 }
    }
}

pub fn line_number(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// A path without its extension, and the extension.
pub fn split_extension(path: &str) -> (&str, &str) {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).unwrap_or((path, ""))
}

pub fn file_stem(path: &str) -> &str {
    split_extension(file_name(path)).0
}

/// Joins `relative` to the folder `base`. The result is a prefix for the paths inside it, so it is empty or ends in a
/// slash.
pub fn folder(base: &str, relative: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in base.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts.iter().flat_map(|part| [part, "/"]).collect()
}
