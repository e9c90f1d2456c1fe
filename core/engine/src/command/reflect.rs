//! A command as Jinja and run_results.json see it: `flags` and `invocation_args_dict`.

use dabble_base::json::{self, Json};
use dabble_base::time::iso_text;
use dabble_base::yaml::Yaml;
use dabble_jinja::{Value, py};
use serde_json::json;

use super::{Command, Invocation};

impl Invocation {
    /// `project` is the `flags:` of dbt_project.yml, which hold where the command line is silent.
    pub fn flags(&self, project: &Yaml) -> Json {
        let or_project = |given: Option<bool>, name| given.or(project.get(name).as_bool());
        let indirect = self.selection.indirect.as_deref().or(project.get("indirect_selection").as_str());
        let is_ls = self.command == Command::List && self.line.split(' ').any(|word| word == "ls");
        json!({
            "WHICH": if is_ls { "ls" } else { self.command.name() },
            "FULL_REFRESH": self.full_refresh,
            "STORE_FAILURES": self.setting.store_failures,
            "EMPTY": self.command.takes("empty").then_some(self.empty),
            "FAIL_FAST": or_project(self.fail_fast, "fail_fast") == Some(true),
            "WARN_ERROR": or_project(self.warn_error, "warn_error"),
            "INDIRECT_SELECTION": indirect.unwrap_or("eager"),
            "INVOCATION_COMMAND": format!("dbt {}", self.line),
            "TARGET_PATH": self.target_path,
            "DEBUG": self.debug,
            "QUIET": self.quiet,
            "INTROSPECT": self.introspect,
            "WRITE_JSON": or_project(self.write_json, "write_json") != Some(false),
            "VERSION_CHECK": !self.setting.skips_version_check,
            "REQUIRE_SQL_HEADER_IN_TEST_CONFIGS": or_project(None, "require_sql_header_in_test_configs") == Some(true),
        })
    }

    /// The `args` of run_results.json. As in dbt, most switches that are off are left out.
    pub fn to_json(&self, project: &Yaml) -> Json {
        let (selection, flags) = (&self.selection, self.flags(project));
        let if_on = |name: &str| (flags[name] == true).then_some(true);
        let mut args = json!({
            "which": flags["WHICH"],
            "invocation_command": flags["INVOCATION_COMMAND"],
            "select": selection.select,
            "exclude": selection.exclude,
            "selector": selection.selector,
            "resource_types": self.command.takes("resource-types").then_some(&selection.resource_types),
            "indirect_selection": flags["INDIRECT_SELECTION"],
            "vars": self.setting.vars.to_map(),
            "target": self.setting.target,
            "threads": self.setting.threads,
            "full_refresh": if_on("FULL_REFRESH"),
            "store_failures": if_on("STORE_FAILURES"),
            "fail_fast": if_on("FAIL_FAST"),
            "warn_error": if_on("WARN_ERROR"),
            "empty": flags["EMPTY"],
            "sample": self.sample.map(|window| json!({"start": iso_text(window.start), "end": iso_text(window.end)})),
            "event_time_start": self.event_time.map(|window| iso_text(window.start)),
            "event_time_end": self.event_time.map(|window| iso_text(window.end)),
            "defer": self.defer,
            "favor_state": self.favor_state,
            "state": self.state,
            "macro": self.macro_name,
            "args": self.macro_name.as_ref().map(|_| self.macro_args.to_map()),
        });
        json::drop_nulls(&mut args);
        args
    }

    /// `invocation_args_dict`: the same, but with tuples, dates and datetimes.
    pub fn args_dict(&self, project: &Yaml) -> Value {
        let entry = |(key, value): (String, Json)| {
            let value = match (key.as_str(), self.sample, self.event_time, value) {
                ("sample", Some(window), ..) => {
                    py::dict([("start", py::datetime(window.start, true)), ("end", py::datetime(window.end, true))])
                }
                ("event_time_start", _, Some(window), _) => py::datetime(window.start, false),
                ("event_time_end", _, Some(window), _) => py::datetime(window.end, false),
                ("vars", ..) if self.setting.vars.is_map() => self.setting.vars.to_value(),
                ("args", ..) if self.macro_args.is_map() => self.macro_args.to_value(),
                (.., Json::Array(words)) => py::tuple(words.iter().map(py::from_json)),
                (.., value) => py::from_json(&value),
            };
            (key, value)
        };
        py::dict(json::object(self.to_json(project)).into_iter().map(entry))
    }
}
