//! The environment variables, vars and data files that a project's code asks for. This searches the text, because a
//! branch that one run skips may be taken by the next.

use std::sync::LazyLock;

use dabble_base::yaml::Yaml;
use dabble_engine::command::flags::FLAGS;
use dabble_engine::project::BY_PART;
use dabble_engine::sql::tokens;
use glob::Pattern;
use regex_automata::meta::Regex;
use rustc_hash::FxHashSet;

use super::judge::{Hint, hint_of, looks_random};
use super::scan::{TextKind, regex, settings};
use super::strike::words;
use crate::intake::{DATA_FOLDER, project_path};

/// Jinja in a SQL comment still runs, so a comment with a brace in it counts as code.
static COMMENTS: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?m)\{#(?s:.)*?#\}|(?:^|\s)--[^\n{}]*$|(?:^|\s)/\*[^{]*?\*/"));
/// The second group is the name, if it is written out.
static CALLS: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"(?-u:\b)(env_var|has_var|var)\s*\(\s*(?:['"]([^'"\n]*)['"]\s*[,)])?"#));
/// The group is a field of `target`. Without it, all of `target` is shown.
static TARGET_READS: LazyLock<Regex> = LazyLock::new(|| {
    let whole =
        r"\{\{-?\s*target\s*(?:-?\}\}|\|)|(?:log|print|tojson|toyaml)\(\s*target\s*[,)|]|target\.(?:items|values)\(";
    regex(&format!(r#"{whole}|(?-u:\b)target\s*(?:\.get\(\s*['"]|\[\s*['"]|\.)(\w+)"#))
});
/// What Jinja, dbt-duckdb's `{name}` or Python's `%s` fills in.
static PLACEHOLDERS: LazyLock<Regex> = LazyLock::new(|| regex(r"\{\{[^\n]*?\}\}|\{%[^\n]*?%\}|\{\w*\}|%s"));
const FILLED_IN: &str = "\u{1}";
static READS_FILLED_IN_PATH: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"(?i)(?:(?:read_\w+|_scan)\s*\([\s\[]*['"]?|(?:from|join)\s+['"])\x01"#));
/// A string after this is a value, or a file that is written.
static BEFORE_MERE_TEXT: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)(?-u:\b)(?:select|i?like|to|(?:where|and|or|when)\s+[\w.]+\s*(?:=|!=|<>))$"));
static PASSWORD_IN_URL: LazyLock<Regex> = LazyLock::new(|| regex(r"://(?:[\w.-]*|\{\{[^}]*\}\}):(\{\{[^}]*\}\})@"));

/// The calls of `env_var()`, or those of `var()`.
#[derive(Default)]
pub struct Calls {
    names: FxHashSet<String>,
    /// Whether any call computes its name.
    has_computed_name: bool,
    /// Those whose result is used as a credential.
    pub credentials: FxHashSet<String>,
}

#[derive(Default)]
pub struct Mentions {
    pub env: Calls,
    pub vars: Calls,
    reads_custom_env: bool,
    /// `None` stands for all of them.
    target_fields: FxHashSet<Option<String>>,
    /// The runs of letters in short strings and names, in lower case: what a computed name or path can be made of.
    pieces: FxHashSet<String>,
    /// What the project uses as the name of a column, table, file or variable.
    names: FxHashSet<String>,
    quoted_paths: Paths,
    /// Values of variables, which are read as files only if some SQL reads a path that is filled in.
    paths_in_values: Paths,
    reads_filled_in_path: bool,
}

#[derive(Default)]
struct Paths {
    exact: FxHashSet<String>,
    globs: FxHashSet<Pattern>,
    templates: FxHashSet<Template>,
}

/// A path with parts that the project fills in.
#[derive(PartialEq, Eq, Hash)]
struct Template {
    pattern: Pattern,
    /// It is also a glob, so only its folder has to be something that the project could fill in.
    is_glob: bool,
}

impl Template {
    fn new(path: &str) -> Option<Self> {
        let mut letters: Vec<char> = path.replace(FILLED_IN, "*").chars().collect();
        letters.dedup_by(|one, other| *one == '*' && *other == '*');
        Some(Self { pattern: Pattern::new(&String::from_iter(letters)).ok()?, is_glob: path.contains('*') })
    }
}

fn pieces(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|piece| !piece.is_empty()).map(str::to_lowercase)
}

fn replaced(text: &str, pattern: &Regex, replacement: &str) -> String {
    pattern.split(text).map(|kept| &text[kept.range()]).collect::<Vec<_>>().join(replacement)
}

/// Each call's function, and the name that it asks for if that is written out.
fn calls(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    CALLS.captures_iter(text).filter_map(move |call| {
        Some((&text[call.get_group(1)?.range()], call.get_group(2).map(|name| &text[name.range()])))
    })
}

impl Mentions {
    /// SQL, with or without Jinja.
    pub fn add_sql(&mut self, text: &str) {
        let code = self.add_code(text);
        let bare_words = tokens(&code).filter(|token| token.text.starts_with(char::is_alphabetic));
        self.names.extend(bare_words.map(|token| token.text.to_owned()));
    }

    /// Gives the text without its comments.
    pub fn add_code(&mut self, text: &str) -> String {
        let code = replaced(text, &COMMENTS, " ");
        self.reads_custom_env |= code.contains("dbt_metadata_envs");
        let fields = TARGET_READS.captures_iter(&code).map(|read| Some(code[read.get_group(1)?.range()].to_owned()));
        self.target_fields.extend(fields);
        for (function, name) in calls(&code) {
            self.names.extend(name.map(String::from));
            let calls = self.calls_of(function);
            calls.names.extend(name.map(String::from));
            calls.has_computed_name |= name.is_none();
        }
        for setting in settings(&code, TextKind::Code).filter(|setting| hint_of(setting.name) == Hint::Secret) {
            self.add_credential(&code[setting.value.start..code.ceil_char_boundary(setting.value.end + 1)]);
        }
        for password in PASSWORD_IN_URL.captures_iter(&code).filter_map(|url| url.get_group(1)) {
            self.add_credential(&code[password.range()]);
        }
        let outline = replaced(&code, &PLACEHOLDERS, FILLED_IN);
        self.reads_filled_in_path |= READS_FILLED_IN_PATH.is_match(&outline);
        for text in [&code, &outline] {
            self.quoted_paths.add_quoted(text);
            let short_strings = text.split(['\'', '"']).filter(|string| !string.contains(['\n', '(', ')', '=', ',']));
            self.pieces.extend(short_strings.flat_map(pieces));
        }
        code
    }

    /// `key` is the one that the value stands under.
    pub fn add_yaml(&mut self, key: &str, value: &Yaml) {
        for (inner_key, inner) in super::profile::named(value) {
            self.add_yaml(&inner_key, inner);
        }
        if value.is_list() {
            for item in value.items() {
                self.add_yaml(key, item);
            }
        }
        let Some(text) = value.as_str() else { return };
        match key.trim_start_matches('+') {
            "description" if !text.contains('{') => {}
            "external_location" => {
                self.add_code(&format!("from '{text}' {text}"));
            }
            "name" | "alias" | "identifier" | "schema" | "database" | "dbname" | "dataset" | "profile" | "target" => {
                self.add_names(&replaced(text, &PLACEHOLDERS, " "));
                self.add_value(text);
            }
            _ => self.add_value(text),
        }
        if hint_of(key) == Hint::Secret {
            self.add_credential(text);
        }
    }

    /// The value of a variable or a setting.
    pub fn add_value(&mut self, text: &str) {
        self.add_code(text);
        self.paths_in_values.add(&replaced(text, &PLACEHOLDERS, FILLED_IN));
    }

    pub fn add_names(&mut self, text: &str) {
        self.pieces.extend(pieces(text));
        self.names.extend(words(text).map(|(_, word)| word.to_owned()));
    }

    /// Whatever this Jinja reads is a credential.
    pub fn add_credential(&mut self, jinja: &str) {
        for (function, name) in calls(jinja) {
            self.calls_of(function).credentials.extend(name.map(String::from));
        }
    }

    fn calls_of(&mut self, function: &str) -> &mut Calls {
        if function == "env_var" { &mut self.env } else { &mut self.vars }
    }

    pub fn is_a_name(&self, value: &str) -> bool {
        self.names.contains(value) && !looks_random(value)
    }

    fn could_spell(&self, text: &str) -> bool {
        pieces(text.trim_start_matches(DATA_FOLDER)).all(|piece| self.pieces.contains(&piece))
    }

    fn asks_for(&self, calls: &Calls, name: &str) -> bool {
        calls.names.contains(name) || (calls.has_computed_name && self.could_spell(name))
    }

    pub fn reads_var(&self, name: &str) -> bool {
        self.asks_for(&self.vars, name)
    }

    pub fn reads_target_field(&self, name: &str) -> bool {
        self.target_fields.contains(&None) || self.target_fields.contains(&Some(name.into()))
    }

    pub fn reads_env(&self, name: &str) -> bool {
        let flag = name.strip_prefix("DBT_ENGINE_").or(name.strip_prefix("DBT_"));
        let flag = flag.map(|flag| flag.to_lowercase().replace('_', "-"));
        self.asks_for(&self.env, name)
            || flag.is_some_and(|name| FLAGS.iter().any(|flag| flag.from_env && flag.name == name))
            || (name.starts_with("DBT_ENV_CUSTOM_ENV_") && self.reads_custom_env)
    }

    pub fn reads_data_file(&self, path: &str) -> bool {
        let fits = |Template { pattern, is_glob }: &Template| {
            if *is_glob {
                return pattern.matches(path) && self.could_spell(path.trim_end_matches(|letter| letter != '/'));
            }
            (pattern.matches(path) || pattern.matches(&format!("./{path}"))) && self.could_spell(path)
        };
        let is_among = |paths: &Paths| {
            paths.exact.contains(path)
                || paths.globs.iter().any(|glob| glob.matches_with(path, BY_PART))
                || paths.templates.iter().any(fits)
        };
        is_among(&self.quoted_paths) || (self.reads_filled_in_path && is_among(&self.paths_in_values))
    }
}

impl Paths {
    fn add_quoted(&mut self, code: &str) {
        let pieces: Vec<_> = code.split(['\'', '"']).collect();
        for window in pieces.windows(3).filter(|window| window[1].contains('.')) {
            let before = window[0].trim_end();
            let path = window[1].trim_end_matches('\\');
            if before.ends_with(['~', '|', '+']) {
                self.add(&format!("{FILLED_IN}{path}"));
            } else if !BEFORE_MERE_TEXT.is_match(before) {
                self.add(path);
            }
        }
    }

    fn add(&mut self, path: &str) {
        let path = &project_path(path);
        let Some((_, extension)) = path.rsplit_once('.') else { return };
        if path.contains('\n') || !(extension == FILLED_IN || extension.chars().all(char::is_alphanumeric)) {
            return;
        }
        if path.contains(FILLED_IN) {
            self.templates.extend(Template::new(path));
        } else if path.contains(['*', '?', '[']) {
            self.globs.extend(Pattern::new(path));
        }
        self.exact.insert(path.clone());
    }
}
