//! `query-comment`. A comment changes no result, so none is sent. But dbt renders it first, and stops if that fails.

use std::sync::Arc;

use dabble_base::diagnostic::{Diagnostic, Result};
use dabble_base::files::File;

use crate::context::{Scope, Stage};
use crate::manifest::Manifest;
use crate::project::macros::MacroDefinition;
use crate::session::Session;

pub fn check(session: &Arc<Session>, manifest: &Manifest) -> Result<()> {
    let root = manifest.project.root();
    let setting = root.settings.get("query-comment");
    let comment = setting.find("comment").unwrap_or(setting);
    let Some(text) = comment.as_str().filter(|text| dabble_jinja::has_jinja(text)) else { return Ok(()) };
    // As a macro's body, it may call return().
    let source = format!("{{% macro comment(connection_name, node) %}}{text}{{% endmacro %}}");
    let scope = Scope::new(session, &manifest.project, manifest.built_ins, None, Stage::Naming);
    let render = || {
        for definition in MacroDefinition::read_all(&root.name, &File::new("query-comment", source.as_bytes()))? {
            scope.call_value(&definition.value, &["master".into(), ().into()])?;
        }
        Ok(())
    };
    render().map_err(|mut error: Diagnostic| {
        error.at.take_if(|at| *at.file == *"query-comment");
        error.at(&comment.location(&root.file.path))
    })
}
