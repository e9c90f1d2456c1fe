//! `toyaml`, in PyYAML's block style. serde_yaml would not quote the strings `yes` or `2024-01-01`, and YAML 1.1 would
//! then read them as a boolean and a date.

use dabble_jinja::py;

use super::scalar::is_time_with_offset;
use super::{Data, Yaml};
use crate::json::Json;

pub fn write(value: &Json) -> String {
    let mut text = String::new();
    write_block(&mut text, value, 0);
    let is_bare_scalar = !value.is_array() && !value.is_object() && !text.starts_with(['\'', '"']);
    text + if is_bare_scalar { "\n...\n" } else { "\n" }
}

fn write_block(out: &mut String, value: &Json, indent: usize) {
    let new_line = |indent: usize| format!("\n{}", " ".repeat(indent));
    match value {
        Json::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                out.extend((index > 0).then(|| new_line(indent)));
                out.push_str("- ");
                write_block(out, item, indent + 2);
            }
        }
        Json::Object(entries) if !entries.is_empty() => {
            for (index, (key, item)) in entries.iter().enumerate() {
                out.extend((index > 0).then(|| new_line(indent)));
                let (gap, inner) = match item {
                    Json::Array(items) if !items.is_empty() => (new_line(indent), indent),
                    Json::Object(entries) if !entries.is_empty() => (new_line(indent + 2), indent + 2),
                    _ => (" ".into(), indent),
                };
                let key = key.strip_prefix(py::KEY_MARK).map_or_else(|| scalar(key), String::from);
                out.extend([&key, ":", &gap]);
                write_block(out, item, inner);
            }
        }
        Json::String(text) => out.push_str(&scalar(text)),
        _ => out.push_str(&value.to_string()),
    }
}

/// The string is quoted unless YAML would read it back as the same text.
fn scalar(text: &str) -> String {
    if text.contains(char::is_control) || !text.is_ascii() {
        Json::from(text).to_string()
    } else if !is_time_with_offset(text)
        && Yaml::from_argument(text).is_ok_and(|read| read.data == Data::Text(text.into()))
    {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', "''"))
    }
}
