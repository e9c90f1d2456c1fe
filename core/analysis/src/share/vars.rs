//! Secrets among vars: in dbt_project.yml, in vars.yml, and after `--vars` or `--args`.

use dabble_base::files::File;
use dabble_base::json::Json;
use dabble_base::yaml::{self, Yaml};

use super::judge::{Hint, hint_of, holds_nothing, is_plain, is_secret, mask_for};
use super::mentions::Mentions;
use super::profile::named;
use super::scan::credentials_in_value;
use super::strike::masked;

/// A value that must not be shared.
pub struct PrivateVar {
    pub name: String,
    pub value: String,
    /// If false, the value is left out only because nothing reads it and it might be a secret.
    pub is_secret: bool,
    pub is_read: bool,
}

pub struct VarJudge<'a> {
    pub mentions: &'a Mentions,
    /// As for a macro's arguments, or where the code that reads them is not here.
    pub all_are_read: bool,
}

/// What the names above a value say about it.
#[derive(Clone, Copy)]
struct Place<'a> {
    name: &'a str,
    hint: Hint,
    is_read: bool,
}

/// The private value, where it stands, and what takes its place.
struct Finding<'a> {
    var: PrivateVar,
    at: &'a Yaml,
    replacement: String,
}

impl VarJudge<'_> {
    /// The YAML with its private vars masked, and otherwise as it was written. They are under `section`, if there is
    /// one. `None` if it does not parse.
    pub fn mask(&self, text: &str, section: Option<&str>) -> Option<(String, Vec<PrivateVar>)> {
        let mut repeated_keys = Vec::new();
        let document = Yaml::from_file(&File::new("", text.as_bytes()), &mut repeated_keys).ok()?;
        let mut repeated_names =
            repeated_keys.iter().filter_map(|warning| text.get(warning.at.as_ref()?.range.clone()));
        let hides_a_secret = repeated_names.any(|name| hint_of(name) == Hint::Secret);
        let mut findings = Vec::new();
        let top = Place { name: "", hint: Hint::Nothing, is_read: self.all_are_read };
        let public = self.without_private(section.map_or(&document, |key| document.get(key)), top, &mut findings);
        if findings.is_empty() && !hides_a_secret {
            return Some((text.into(), Vec::new()));
        }
        let mut expected = document.to_json();
        match section {
            Some(key) => expected[key] = public,
            None => expected = public,
        }
        // The YAML is written afresh if a value spans lines, has escapes, or is hidden by a later one of its name.
        let edited = edited(text, &findings);
        let is_exact = findings.iter().all(|found| text.get(found.at.range.clone()) == Some(&found.var.value));
        let is_right =
            !hides_a_secret && (is_exact || Yaml::from_argument(&edited).is_ok_and(|yaml| yaml.to_json() == expected));
        let rewritten = || if section.is_some() { yaml::write(&expected) } else { expected.to_string() };
        Some((if is_right { edited } else { rewritten() }, findings.into_iter().map(|finding| finding.var).collect()))
    }

    fn without_private<'a>(&self, value: &'a Yaml, place: Place, findings: &mut Vec<Finding<'a>>) -> Json {
        if value.is_list() {
            return value.items().iter().map(|item| self.without_private(item, place, findings)).collect();
        }
        if value.is_map() {
            let entries = named(value).map(|(name, inner)| {
                let is_credential = place.hint == Hint::Secret || self.mentions.vars.credentials.contains(&name);
                let hint = if is_credential { Hint::Secret } else { hint_of(&name) };
                let is_read = place.is_read || self.mentions.reads_var(&name);
                let public = self.without_private(inner, Place { name: &name, hint, is_read }, findings);
                (name, public)
            });
            return entries.collect();
        }
        let Some(text) = value.text() else { return Json::Null };
        let in_address = credentials_in_value(&text);
        let by_name_or_shape = is_secret(place.hint, &text, self.mentions.is_a_name(&text));
        let is_doubtful = !place.is_read && !holds_nothing(&text) && !text.contains(' ') && !is_plain(&text);
        let is_secret = by_name_or_shape || !in_address.is_empty();
        if !is_secret && !is_doubtful {
            return value.to_json();
        }
        let keeps_address = place.is_read && place.hint != Hint::Secret && !in_address.is_empty();
        let replacement = if keeps_address { masked(&text, in_address) } else { mask_for(&text).into() };
        let public = if value.as_str().is_none() && replacement == "0" { 0.into() } else { replacement.clone().into() };
        let var = PrivateVar { name: place.name.into(), value: text, is_secret, is_read: place.is_read };
        findings.push(Finding { var, at: value, replacement });
        public
    }
}

fn edited(text: &str, findings: &[Finding]) -> String {
    let mut places = Vec::new();
    for Finding { var, at, replacement } in findings {
        // The place of a number is that of its key.
        let from = if at.as_str().is_some() { at.range.start } else { at.range.end };
        let start = text.get(from..).and_then(|rest| rest.find(&var.value)).map(|offset| from + offset);
        places.extend(start.map(|start| (start..start + var.value.len(), replacement)));
    }
    places.sort_by_key(|(range, _)| range.start);
    let mut result = String::new();
    let mut done = 0;
    for (range, replacement) in places {
        // An alias has the place of its anchor.
        if range.start >= done {
            result.extend([&text[done..range.start], replacement]);
            done = range.end;
        }
    }
    result + &text[done..]
}
