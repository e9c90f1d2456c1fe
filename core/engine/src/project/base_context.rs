//! The members of the context that exist everywhere, YAML files included.

use std::sync::Arc;

use dabble_base::diagnostic::{Code, Diagnostic, Result};
use dabble_base::yaml::{self, Yaml};
use dabble_jinja::{Value, py};

use crate::command::DBT_VERSION;
use crate::session::{SECRET_PREFIX, Session};

pub fn lookup(session: &Arc<Session>, name: &str) -> Option<Value> {
    lookup_under(&Yaml::default(), session, name)
}

/// Once dbt_project.yml has been read, its `flags:` show too.
pub fn lookup_under(project_flags: &Yaml, session: &Arc<Session>, name: &str) -> Option<Value> {
    if matches!(name, "run_started_at" | "modules" | "invocation_id" | "flags" | "invocation_args_dict") {
        session.note_clock_or_flags_read();
    }
    let invocation = &session.invocation;
    Some(match name {
        "run_started_at" => py::datetime(session.moment.now, true),
        "modules" => py::modules(&py::Clock::new(session.moment.now)),
        "invocation_id" => session.invocation_id().into(),
        "dbt_version" => DBT_VERSION.into(),
        "thread_id" => "Thread-1 (worker)".into(),
        "invocation_args_dict" => invocation.args_dict(project_flags),
        "flags" => py::from_json(&invocation.flags(project_flags)),
        "env_var" => env_var_function(session, false),
        "log" | "print" => py::function(|_, _| Ok("".into())),
        "fromyaml" => py::function(|_, args| {
            let [text, default] = py::bind("fromyaml", args, ["value", "default"])?;
            let parsed = text.as_ref().and_then(Value::as_str).and_then(|text| Yaml::from_argument(text).ok());
            Ok(parsed.map(|yaml| yaml.to_value()).or(default).unwrap_or(Value::from(())))
        }),
        "toyaml" => py::function(|_, args| {
            let [value, _, sort_keys] = py::bind("toyaml", args, ["value", "default", "sort_keys"])?;
            let mut data = py::to_json(&value.unwrap_or_default());
            if sort_keys.is_some_and(|sort| sort.is_true()) {
                data.sort_all_objects();
            }
            Ok(yaml::write(&data).into())
        }),
        _ => return None,
    })
}

pub(super) fn env_var_function(session: &Arc<Session>, allows_secrets: bool) -> Value {
    let session = session.clone();
    py::function(move |_, args| {
        let [name, default] = py::bind("env_var", args, ["var", "default"])?;
        let name = name.ok_or_else(|| py::error("env_var(var, default) needs its argument 'var'"))?;
        Ok(env_var(&session, &py::str(&name), default.as_ref(), allows_secrets)?)
    })
}

pub fn env_var(session: &Session, name: &str, default: Option<&Value>, allows_secrets: bool) -> Result<Value> {
    if name.starts_with(SECRET_PREFIX) && !allows_secrets {
        return Err(Diagnostic::error(
            Code::SecretEnvVar,
            format!("The secret {name} may be used only in profiles.yml and packages.yml"),
        ));
    }
    let default = default.filter(|default| !default.is_none() && !default.is_undefined());
    let value = session.env.get(name).map(|value| Value::from(value.as_str())).or(default.cloned());
    value.ok_or_else(|| {
        let hint = format!("Set it, or give a default: env_var('{name}', 'value').");
        Diagnostic::error(Code::MissingEnvVar, format!("Env var required but not provided: '{name}'"))
            .missing(name)
            .hint(hint)
    })
}

pub fn missing_var(name: &str) -> Diagnostic {
    let hint = format!("Set it under `vars:` in dbt_project.yml or with --vars, or give a default: var('{name}', 0).");
    Diagnostic::error(Code::MissingVar, format!("Required var '{name}' not found")).missing(name).hint(hint)
}
