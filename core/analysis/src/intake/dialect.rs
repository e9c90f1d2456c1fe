//! SQL that plain DuckDB cannot run: another warehouse's dialect, or a function of an extension.

use std::sync::LazyLock;

use dabble_engine::sql::tokens;
use rustc_hash::FxHashSet;

use crate::tags::is_word;

/// Each entry has the warehouses that have a syntax, that syntax, and what to write in DuckDB. An opening bracket marks a function.
const FOREIGN: &[(&str, &str, &str)] = &[
    ("BigQuery or Databricks", "`", "double quotes around a name, or better ref() or source()"),
    ("BigQuery or Databricks", "* except(", "* exclude (...)"),
    ("BigQuery", "safe_cast(", "try_cast(x as type)"),
    ("BigQuery", "safe_divide(", "a / nullif(b, 0)"),
    ("BigQuery or Databricks", "timestamp_seconds(", "epoch_ms(seconds::bigint * 1000)"),
    ("BigQuery or Databricks", "timestamp_millis(", "epoch_ms(milliseconds)"),
    ("BigQuery or Databricks", "timestamp_micros(", "make_timestamp(microseconds)"),
    ("BigQuery or Databricks", "unix_seconds(|unix_millis(", "epoch(x) and epoch_ms(x)"),
    ("BigQuery", "timestamp_diff(|datetime_diff(", "date_diff('day', earlier, later)"),
    ("BigQuery", "timestamp_add(|datetime_add(|timestamp_sub(|datetime_sub(", "x + interval 1 day"),
    ("BigQuery", "timestamp_trunc(|datetime_trunc(", "date_trunc('month', x)"),
    ("BigQuery", "format_date(|format_timestamp(|format_datetime(", "strftime(x, format)"),
    ("BigQuery", "parse_date(|parse_timestamp(|parse_datetime(", "strptime(x, format)"),
    ("BigQuery", "current_datetime(", "now()"),
    ("BigQuery", "generate_date_array(|generate_array(", "generate_series(first, last, step)"),
    ("BigQuery", "regexp_contains(", "regexp_matches(x, pattern)"),
    ("BigQuery", "farm_fingerprint(", "hash(x)"),
    ("BigQuery", "generate_uuid(", "uuid()"),
    ("BigQuery", "logical_or(|logical_and(", "bool_or(x) and bool_and(x)"),
    ("BigQuery", "as float64", "double"),
    ("BigQuery", "as bignumeric", "decimal(38, 9)"),
    ("Snowflake or Databricks", "iff(", "if(condition, a, b)"),
    ("Snowflake or Databricks", "zeroifnull(", "coalesce(x, 0)"),
    ("Snowflake", "div0(|div0null(", "coalesce(a / nullif(b, 0), 0)"),
    ("Snowflake", "flatten(input", "unnest(list)"),
    ("Snowflake or BigQuery or Databricks", "parse_json(", "x::json"),
    ("Snowflake or Databricks", "try_parse_json(", "try_cast(x as json)"),
    ("Snowflake", "object_construct(", "{'key': value}"),
    ("Snowflake", "array_construct(", "[a, b]"),
    ("Snowflake or Databricks", "array_size(", "len(list)"),
    ("Snowflake", "to_varchar(|to_timestamp_ntz(|to_timestamp_ltz(|to_decimal(", "cast(x as type)"),
    ("Snowflake", "try_to_date(|try_to_timestamp_ntz(|try_to_decimal(", "try_cast(x as type)"),
    ("Snowflake or Databricks", "try_to_number(|try_to_timestamp(", "try_cast(x as type)"),
    ("Snowflake", "date_from_parts(", "make_date(year, month, day)"),
    ("Snowflake or Postgres or Databricks", "like any|ilike any", "x like a or x like b"),
    ("Snowflake", "uuid_string(", "uuid()"),
    ("Snowflake or Databricks", "::timestamp_ntz|as timestamp_ntz", "timestamp"),
    ("Snowflake", "::timestamp_tz|as timestamp_tz|::timestamp_ltz|as timestamp_ltz", "timestamptz"),
    ("Snowflake", "::number", "decimal(38, 0)"),
    ("Snowflake", "::variant|lateral flatten", "JSON, and unnest(list)"),
    ("Snowflake or Databricks or Redshift", "dateadd(|timestampadd(", "x + interval 1 day, or {{ dbt.dateadd() }}"),
    ("Snowflake or Databricks or Redshift", "getdate(|sysdate(", "now()"),
    ("Snowflake or Databricks or Redshift", "nvl(", "coalesce(a, b)"),
    ("Snowflake or Databricks or Redshift", "charindex(", "strpos(text, part)"),
    ("Snowflake or Databricks or Redshift", "convert_timezone(", "x at time zone 'UTC'"),
    ("Snowflake or BigQuery or Postgres or Databricks or Redshift", "regexp_substr(", "regexp_extract(x, pattern)"),
    ("Snowflake or Postgres or Databricks or Redshift", "to_char(", "strftime(x, format)"),
    ("Snowflake or Postgres or Databricks or Redshift", "to_date(|to_number(", "strptime(x, format), or a cast"),
    ("Postgres", "::jsonb|as jsonb", "json"),
    ("Postgres", "jsonb_build_object(|json_build_object(", "json_object(key, value)"),
    ("Postgres", "jsonb_array_elements(|json_array_elements(|jsonb_array_elements_text(", "unnest(x::json[])"),
    ("Postgres", "jsonb_agg(|json_agg(", "json_group_array(x)"),
    ("Postgres", "jsonb_extract_path_text(", "x ->> 'key'"),
    ("Databricks", "lateral view|explode(|explode_outer(|posexplode(", "unnest(list)"),
    ("Databricks", "collect_list(|collect_set(", "list(x) and list(distinct x)"),
    ("Databricks", "get_json_object(", "x ->> '$.key'"),
    ("Databricks", "named_struct(", "{'key': value}"),
    ("Databricks", "date_format(", "strftime(x, format)"),
    ("Databricks", "from_unixtime(|unix_timestamp(", "to_timestamp(seconds) and epoch(x)"),
];

const EXTENSIONS: &[(&str, &str)] = &[
    ("json", "->>|::json|as json )|to_json(|from_json(|json_object(|json_array(|json_keys(|json_value("),
    ("json", "json_extract(|json_extract_string(|json_extract_path_text(|read_json(|read_json_auto("),
    ("parquet", "read_parquet(|parquet_scan("),
    ("icu", "at time zone|timezone("),
];

pub const DATE_PARTS: &str = "year quarter month week day hour minute second millisecond microsecond dow doy epoch \
    years months weeks days hours minutes seconds isoweek dayofweek dayofyear";

pub struct Spelling {
    /// A dialect, or the name of an extension.
    pub owner: &'static str,
    pub written: String,
    /// How DuckDB writes it; `None` where an extension supplies it.
    pub instead: Option<&'static str>,
}

/// Each foreign spelling, and each extension's, once.
pub fn spellings(sql: &str) -> Vec<Spelling> {
    static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(patterns);
    static KEYS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| PATTERNS.iter().map(|pattern| pattern.key).collect());
    // Most of a project's files have no pattern's key anywhere, and need not be read as SQL.
    let lower = sql.to_ascii_lowercase();
    let words = lower.split(|c: char| !is_word(c)).filter(|word| KEYS.contains(word));
    let keys: FxHashSet<_> = words.chain(["`", "->>"].into_iter().filter(|symbol| sql.contains(symbol))).collect();
    if keys.is_empty() {
        return Vec::new();
    }
    let possible: Vec<_> = PATTERNS.iter().filter(|pattern| keys.contains(pattern.key)).collect();
    // Every name in backticks has the same spelling.
    let all: Vec<_> = tokens(sql).map(|token| if token.text.starts_with('`') { "`" } else { token.text }).collect();
    let mut found: Vec<Spelling> = Vec::new();
    // After a dot or a brace comes a macro's name, such as dbt.dateadd, which Jinja turns into DuckDB's own.
    for start in (0..all.len()).filter(|start| *start == 0 || !matches!(all[start - 1], "." | "{")) {
        let matches = |pattern: &&Pattern| {
            let here = all.get(start..start + pattern.words.len());
            here.is_some_and(|here| here.iter().zip(&pattern.words).all(|(a, b)| a.eq_ignore_ascii_case(b)))
        };
        let Some(pattern) = possible.iter().copied().find(matches) else { continue };
        if found.iter().all(|known| known.written != pattern.written) {
            found.push(Spelling { owner: pattern.owner, written: pattern.written.clone(), instead: pattern.instead });
        }
    }
    found
}

struct Pattern {
    owner: &'static str,
    words: Vec<&'static str>,
    /// The longest of its words.
    key: &'static str,
    written: String,
    instead: Option<&'static str>,
}

fn patterns() -> Vec<Pattern> {
    let foreign = FOREIGN.iter().map(|(owner, spellings, instead)| (*owner, *spellings, Some(*instead)));
    let all = foreign.chain(EXTENSIONS.iter().map(|(owner, spellings)| (*owner, *spellings, None)));
    all.flat_map(|(owner, spellings, instead)| {
        spellings.split('|').map(move |spelling| {
            let written = match spelling.split_once('(') {
                Some((function, _)) => format!("{function}()"),
                None if spelling == "`" => "`name`".into(),
                None => spelling.trim_start_matches("as ").trim_matches([':', ')', ' ']).into(),
            };
            let words: Vec<_> = tokens(spelling).map(|token| token.text).collect();
            let key = words.iter().copied().max_by_key(|word| word.len()).unwrap_or_default();
            Pattern { owner, words, key, written, instead }
        })
    })
    .collect()
}

/// The name that people know an adapter's warehouse by.
pub fn warehouse_name(adapter: &str) -> String {
    let known = "BigQuery Snowflake Redshift Postgres Databricks DuckDB Spark Trino Athena ClickHouse";
    known.split(' ').find(|name| name.eq_ignore_ascii_case(adapter)).unwrap_or(adapter).into()
}
