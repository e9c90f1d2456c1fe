//! Finds the credentials that are written out in a text.

use std::ops::Range;
use std::sync::LazyLock;

use regex_automata::meta::Regex;

use super::judge::{Hint, hint_of, holds_nothing, is_distinctive, is_plain, is_secret, looks_random};

/// The kind of text. The more harm a wrong mask would do to it, the more certain a finding must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    /// Rows, where only a credential's own form counts.
    Data,
    /// SQL, Jinja and Python, where a value without quotes is an expression.
    Code,
    /// Notes, Markdown and valid YAML.
    Prose,
    /// Settings that no run depends on, such as YAML that does not parse.
    Settings,
}

pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are fixed, and tests use each")
}

/// Each has one group, around the credential.
static FORMS: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\s|\\n)*([\w\s+/=\\:,]*(?:-[\w\s+/=\\:,]+)*[A-Za-z0-9+/=]{4})",
        r#"://[^\s/:@'",\[(\\]*:((?:%[0-9A-F]{2}|[^\s/'",\[(<%])[^\s/'",]*|[A-Za-z][^\s'",@]*)@[A-Za-z0-9{\[]"#,
        r"://([A-Za-z0-9_-]{20,})(?::[a-z-]*)?@",
        r"(?-u:\b)(eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,})",
        r"(?-u:\b)((?:[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|dbt[cu]_)[A-Za-z0-9_-]{16,})",
        r"(?-u:\b)((?:AKIA|ASIA)[A-Z0-9]{16}|AIza[A-Za-z0-9_-]{35}|dapi[0-9a-f]{32})(?-u:\b)",
        r"hooks\.slack\.com/[a-z]+/([A-Za-z0-9/]{16,})",
        r"(?-u:\b)Bearer ([A-Za-z0-9_.~+/=-]{16,})",
    ];
    regex(&forms.join("|"))
});

/// A name, and what separates it from its value: `a: `, `a = `, `"a": `, `var('a', ` or the space in `password 'x'`.
static NAMES: LazyLock<Regex> = LazyLock::new(|| {
    regex(r#"var\(\s*['"]([\w-]+)['"]\s*,\s*|([A-Za-z_][\w-]*)(?:['"]?[ \t]*(?::=|=>|[:=])[ \t]*| +')"#)
});

/// Two settings with no comma between them, one of which names a host or a user. A call's arguments would have commas.
static CONNECTION: LazyLock<Regex> = LazyLock::new(|| {
    let key = r"(?:host|port|dbname|database|server|user|uid|user id|accountname|driver)=";
    regex(&format!(r"(?i)(?-u:\b){key}[^\s,;]+(?: +\w+|; *[\w ]+)=|=[^\s,;]+[ ;]+{key}"))
});

/// A value with a name before it.
pub struct Setting<'a> {
    pub name: &'a str,
    pub value: Range<usize>,
    is_quoted: bool,
    is_in_query: bool,
    /// As in `host=a password=b`.
    is_in_connection: bool,
    /// As in `create secret (secret 'a')` or `set s3_session_token = 'a'`.
    is_sql_option: bool,
}

/// In order, and without overlaps.
pub fn credentials(text: &str, kind: TextKind) -> Vec<Range<usize>> {
    let by_form = FORMS.captures_iter(text).filter_map(|found| found.iter().skip(1).flatten().next());
    let mut found: Vec<_> = by_form.map(|span| span.range()).collect();
    found.retain(|range| is_credential_by_form(text, range));
    if kind != TextKind::Data {
        found.extend(settings(text, kind).filter(|setting| setting.is_secret(text, kind)).map(|setting| setting.value));
    }
    without_overlaps(found)
}

/// In the value of a variable, a URL is no example, so whatever stands in its password's place counts.
pub fn credentials_in_value(value: &str) -> Vec<Range<usize>> {
    static PASSWORD: LazyLock<Regex> = LazyLock::new(|| regex(r#"://[^\s/:@'",]*:([^\s'",]+)@"#));
    let is_path_after_port = |password: &str| value.starts_with("http") && password.contains('/');
    let passwords = PASSWORD.captures_iter(value).filter_map(|url| url.get_group(1)).map(|span| span.range());
    let passwords =
        passwords.filter(|range| !holds_nothing(&value[range.clone()]) && !is_path_after_port(&value[range.clone()]));
    without_overlaps(passwords.chain(credentials(value, TextKind::Code)).collect())
}

pub fn without_overlaps(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let overlaps = next.start < kept.end;
        if overlaps {
            kept.end = kept.end.max(next.end);
        }
        overlaps
    });
    ranges
}

/// Not the example in `user:password@host`, the container in `abfss://container@account` or a model `dbtc_orders_...`.
fn is_credential_by_form(text: &str, range: &Range<usize>) -> bool {
    let value = &text[range.clone()];
    if text[..range.start].ends_with(':') {
        return !holds_nothing(value) && !value.starts_with('{') && !["pass", "password"].contains(&value);
    }
    !holds_nothing(value) && !is_plain(value)
}

/// Each `name: value` and `name = value` whose name hints at a secret. Comparisons are passed over.
pub fn settings(text: &str, kind: TextKind) -> impl Iterator<Item = Setting<'_>> {
    NAMES.captures_iter(text).filter_map(move |found| {
        let name = found.iter().skip(1).flatten().next()?.range();
        if hint_of(&text[name.clone()]) <= Hint::Nothing {
            return None;
        }
        let end = found.get_match()?.end();
        let start = if text[..end].ends_with('\'') { end - 1 } else { end };
        let before = &text[..name.start];
        let separator = &text[name.end..start];
        let line = line_around(text, name.start);
        let is_in_query = separator == "=" && before.ends_with(['?', '&']);
        let is_in_connection = separator == "=" && !is_in_query && CONNECTION.is_match(line);
        let is_in_address = is_in_query || is_in_connection;
        let is_comparison = kind != TextKind::Settings && !is_in_address && compares(before);
        // In `'...?token=' || token`, the quote ends the address.
        let ends_string = is_in_address && kind != TextKind::Settings && text[start..].starts_with(['\'', '"']);
        if is_comparison || ends_string || [":", "=", "//"].iter().any(|sign| text[start..].starts_with(sign)) {
            return None;
        }
        let ends = match kind {
            _ if is_in_query => "\n\r '\"&,)",
            TextKind::Settings if separator.contains(':') => "\n\r,}",
            _ if is_in_connection || kind == TextKind::Settings => "\n\r\t '\";",
            _ => "\n\r\t '\";`,}",
        };
        let (value, is_quoted) = value_at(text, start, ends);
        let is_sql_option = kind == TextKind::Code && is_quoted && (separator.trim().is_empty() || follows_set(before));
        Some(Setting { name: &text[name], value, is_quoted, is_in_query, is_in_connection, is_sql_option })
    })
}

/// No value is longer, which keeps a scan of one very long line linear.
const LONGEST_VALUE: usize = 4096;

fn line_around(text: &str, at: usize) -> &str {
    let before = &text[text.ceil_char_boundary(at.saturating_sub(LONGEST_VALUE))..at];
    let after = &text[at..text.floor_char_boundary(at + LONGEST_VALUE)];
    let start = at - before.rsplit('\n').next().map_or(0, str::len);
    &text[start..at + after.find('\n').unwrap_or(after.len())]
}

/// Whether a name after this text is a column in a condition, as in `where token = 'ETH'`.
fn compares(before: &str) -> bool {
    let trimmed = before.trim_end_matches(|letter: char| letter.is_whitespace() || "(\"".contains(letter));
    let word = trimmed.rsplit(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    let keywords = ["where", "and", "or", "not", "on", "when", "having", "if", "iff", "select"];
    before.ends_with('.') || keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

/// Whether this text ends in the `set` that starts a statement, and not in Jinja's or that of an `update`.
fn follows_set(before: &str) -> bool {
    let before = before.trim_end();
    let Some((rest, keyword)) = before.split_at_checked(before.len().saturating_sub("set".len())) else { return false };
    keyword.eq_ignore_ascii_case("set") && (rest.trim_end().is_empty() || rest.trim_end().ends_with([';', '"']))
}

fn value_at(text: &str, start: usize, ends: &str) -> (Range<usize>, bool) {
    let rest = &text[start..text.floor_char_boundary(start + LONGEST_VALUE)];
    let quote = rest.chars().next().filter(|first| ['\'', '"'].contains(first));
    let skipped = usize::from(quote.is_some());
    let rest = &rest[skipped..];
    let length = match quote {
        _ if rest.starts_with("{{") => rest.find("}}"),
        _ if rest.starts_with("env_var(") || rest.starts_with("var(") => rest.find(')'),
        Some(quote) => rest.find([quote, '\n']),
        None => rest.split(" #").next().map(|value| value.find(|letter| ends.contains(letter)).unwrap_or(value.len())),
    };
    let value = rest[..length.unwrap_or(rest.len())].trim_end();
    (start + skipped..start + skipped + value.len(), quote.is_some())
}

impl Setting<'_> {
    fn is_secret(&self, text: &str, kind: TextKind) -> bool {
        let hint = hint_of(self.name);
        let value = &text[self.value.clone()];
        let is_expression =
            ["{", "[", "<", "|", ">", "~", ",", "%s", "%("].iter().any(|start| value.starts_with(start));
        if holds_nothing(value) || is_expression || value.contains("var(") {
            return false;
        }
        if kind == TextKind::Settings {
            return is_secret(hint, value, false);
        }
        // `?token=abc` may be a row of web traffic.
        let is_private_query = self.is_in_query && (is_distinctive(value) || !self.name.eq_ignore_ascii_case("token"));
        if hint == Hint::Secret && (self.is_in_connection || is_private_query) {
            return true;
        }
        let line = line_around(text, self.value.start).trim_start();
        // A setting that was commented out.
        let before_name = line.strip_prefix('#').and_then(|rest| rest.split(self.name).next());
        let is_whole_line = line.trim_end().trim_end_matches(['\'', '"']).ends_with(value);
        if hint == Hint::Secret && is_whole_line && before_name.is_some_and(|before| before.trim().is_empty()) {
            return true;
        }
        let is_comment = ["--", "#", "{#", "/*"].iter().any(|mark| line.starts_with(mark));
        let is_literal = self.is_quoted || self.is_in_query || is_comment || kind == TextKind::Prose;
        let is_one_word = !value.contains([' ', '(', ')', '[', ']', '\\', '%']);
        let has_digit = value.contains(|letter: char| letter.is_ascii_digit());
        let could_be_name = is_plain(value) && (!has_digit || value.contains(['_', '.']));
        let is_password = hint == Hint::Secret && is_distinctive(value) && !could_be_name;
        let is_option = hint == Hint::Secret && self.is_sql_option && !is_comment;
        is_literal && is_one_word && (is_password || is_option || looks_random(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Vec<&str> {
        credentials(text, TextKind::Code).into_iter().map(|range| &text[range]).collect()
    }

    #[test]
    fn credentials_are_found_in_code() {
        for (code, credential) in [
            ("attach 'postgres://ada:pw@host/x' as pg", "pw"),
            ("attach 'postgres://ada:p@ss@host/x' as pg", "p@ss"),
            ("attach 'redis://:ab/cd@host' as r", "ab/cd"),
            ("attach 'dbname=a password=horse host=b'", "horse"),
            ("attach 'md:shop?motherduck_token=abc&x=1'", "abc"),
            ("create secret (type s3, secret 'q7Zp2LmX9v')", "q7Zp2LmX9v"),
            ("{% set stripe_key = 'q7Zp2LmX9vRt4KwB8nYc' %}", "q7Zp2LmX9vRt4KwB8nYc"),
            ("{{ env_var('DB_PASSWORD', 'Tr0ub4dor&3') }}", "Tr0ub4dor&3"),
            ("create user ada with password 'horse'", "horse"),
            ("select 1; SET s3_secret_access_key='horse'", "horse"),
            ("attach 'postgres://ada:%40bc@host/x'", "%40bc"),
            ("-- password: hunter22x", "hunter22x"),
            ("'-----BEGIN PRIVATE KEY-----\nMade1up2key3\nabcd\n-----END PRIVATE KEY-----'", "Made1up2key3\nabcd"),
        ] {
            assert_eq!(found(code), [credential], "{code}");
        }
    }

    #[test]
    fn ordinary_code_has_none() {
        for code in [
            "select * from t where token = 'q7Zp2LmX9v' and u.password='Tr0ub4dor&3'",
            "select password::varchar, token \"Token2x Name\" from a join b on a.token=b.token",
            "{% set token = columns[0] %} {{ f(password=my_var2x) }} {{ {'password': 'varchar(255)'} }}",
            "{{ config(unique_key='order_id') }} {{ env_var('DB_PASSWORD', 'postgres') }}",
            "select 'https://user:password@example.com', 'http://host:8080/a@b', 'https://a.com,ada@b.com'",
            "select regexp_extract(url, '://[^:]+:([^@]+)@x'), url like '%://%:%@%', url like '%?token=%'",
            "from 'abfss://a-very-long-container-name@account.dfs.core.windows.net/a'",
            "{{ connect(1, host=h, user=u, password=p) }} update t set user=a, token=b where user=a and secret=b",
            "select 'https://a.com/?token=abc', 'https://a.com/?api_key=' || key2x || '&a', 'host=a password=' || p",
            "{% set token = '0xA1b2C3d4E5f6A1b2C3d4E5f6A1b2C3d4E5f6A1b2' %}",
            "update t set token = 'ETH'; {% set token = 'word' %} {{ log(\"Bad token '\" ~ token ~ \"'\") }}",
            "attach 'host=a password={{ env_var(\"P\") }}'",
        ] {
            assert_eq!(found(code), [""; 0], "{code}");
        }
    }
}
