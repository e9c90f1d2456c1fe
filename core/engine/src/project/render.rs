//! Jinja inside YAML files, which sees `var`, `env_var` and `target`, but no macros.

use std::fmt;
use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Location, Result};
use dabble_base::json::Json;
use dabble_base::yaml::{Data, Yaml};
use dabble_jinja::minijinja::value::Object;
use dabble_jinja::{Error, Mode, Template, Value, has_jinja, py};

use super::{Project, Target, base_context};
use crate::session::{JINJA, Session};

#[derive(Clone)]
pub struct YamlScope {
    session: Arc<Session>,
    place: Place,
}

#[derive(Clone)]
enum Place {
    Profile,
    Project { target: Arc<Json>, vars_from_file: Arc<Yaml> },
    Properties { project: Arc<Project>, package: Arc<str> },
}

/// Docs blocks are rendered with nothing in scope.
pub fn without_context(template: &Template) -> Result<String> {
    Ok(JINJA.render(template, py::dict::<&str>([]), Mode::Run)?)
}

impl YamlScope {
    pub fn profile(session: &Arc<Session>) -> Self {
        Self { session: session.clone(), place: Place::Profile }
    }

    pub fn project(session: &Arc<Session>, target: &Target, vars_from_file: &Yaml) -> Self {
        let place =
            Place::Project { target: target.public.clone().into(), vars_from_file: vars_from_file.clone().into() };
        Self { session: session.clone(), place }
    }

    pub fn properties(session: &Arc<Session>, project: &Arc<Project>, package: &Arc<str>) -> Self {
        Self {
            session: session.clone(),
            place: Place::Properties { project: project.clone(), package: package.clone() },
        }
    }

    /// Renders, in place, each string whose path `renders` accepts. In a path, an empty key stands for an item of a
    /// list.
    pub fn render_tree(&self, yaml: &mut Yaml, file: &Arc<str>, renders: &dyn Fn(&[&str]) -> bool) -> Result<()> {
        self.render_below(&mut Vec::new(), yaml, file, renders)
    }

    fn render_below<'a>(
        &self,
        path: &mut Vec<&'a str>,
        yaml: &'a mut Yaml,
        file: &Arc<str>,
        renders: &dyn Fn(&[&str]) -> bool,
    ) -> Result<()> {
        if let Some(text) = yaml.as_str().filter(|text| has_jinja(text) && renders(path)) {
            let template = Template::parse(file, text, yaml.range.start)?;
            let value = JINJA.render_native(&template, Value::from_object(self.clone()), Mode::Run)?;
            *yaml = Yaml::from_json(&py::to_json(&value), &yaml.range);
            return Ok(());
        }
        let mut descend = |key: &'a str, value: &'a mut Yaml| {
            path.push(key);
            self.render_below(path, value, file, renders)?;
            path.pop();
            Ok(())
        };
        match &mut yaml.data {
            Data::List(items) => items.iter_mut().try_for_each(|item| descend("", item)),
            Data::Map(entries) => {
                entries.iter_mut().try_for_each(|(key, value)| descend(key.as_str().unwrap_or_default(), value))
            }
            _ => Ok(()),
        }
    }

    /// Renders a description, which may call `doc()`.
    pub fn render_text(&self, text: &mut String, at: &Location) -> Result<()> {
        if has_jinja(text) {
            *text = JINJA.render(
                &Template::parse(&at.file, text, at.range.start)?,
                Value::from_object(self.clone()),
                Mode::Run,
            )?;
        }
        Ok(())
    }

    fn var(&self, args: &[Value]) -> Result<Value, Error> {
        let [name, default] = py::bind("var", args, ["var_name", "default"])?;
        let name = py::str(&name.unwrap_or_default());
        let from_command = self.session.invocation.parse_flags.vars.find(&name);
        let found = match &self.place {
            Place::Profile => from_command,
            Place::Project { vars_from_file, .. } => from_command.or(vars_from_file.find(&name)),
            Place::Properties { project, package } => project.var(package, &name),
        };
        found.map(Yaml::to_value).or(default).ok_or_else(|| match self.place {
            Place::Properties { .. } => base_context::missing_var(&name).into(),
            _ => base_context::missing_var(&name)
                .hint("In this file, var() sees only --vars and vars.yml, not the vars of dbt_project.yml.")
                .into(),
        })
    }

    fn doc(project: &Project, from_package: &Arc<str>, args: &[Value]) -> Result<Value, Error> {
        let (package, name) = match args {
            [name] => (None, py::str(name)),
            [package, name] => (package.as_str(), py::str(name)),
            _ => return Err(py::error("doc() takes a name, or a package and a name")),
        };
        let doc = project.doc(from_package, package, &name).ok_or_else(|| {
            Diagnostic::error(Code::MissingDoc, format!("There is no docs block named '{name}'"))
                .hint(format!("Write {{% docs {name} %}} ... {{% enddocs %}} in a .md file beside the models."))
                .suggest(&name, project.docs.keys().map(|(_, name)| name.as_str()))
        })?;
        Ok(doc.text.as_str().into())
    }
}

impl Object for YamlScope {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let scope = self.clone();
        match (key.as_str()?, &self.place) {
            ("var", _) => Some(py::function(move |_, args| scope.var(args))),
            ("env_var", Place::Profile) => Some(base_context::env_var_function(&self.session, true)),
            ("target", Place::Project { target, .. }) => Some(py::from_json(target)),
            ("target", Place::Properties { project, .. }) => Some(py::from_json(&project.target.public)),
            ("project_name", Place::Properties { project, .. }) => Some(project.root().name.clone().into()),
            ("doc", Place::Properties { project, package }) => {
                let project = project.clone();
                let package = package.clone();
                Some(py::function(move |_, args| Self::doc(&project, &package, args)))
            }
            (name, _) => base_context::lookup(&self.session, name),
        }
    }
}

impl fmt::Debug for YamlScope {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("<context>")
    }
}
