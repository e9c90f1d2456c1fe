//! A serde visitor that builds [`Yaml`]. A borrowed string is a slice of the source, which gives its
//! place and shows whether it was quoted.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::de::{self, DeserializeSeed, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

use super::{Data, Yaml, scalar};
use crate::diagnostic::{Code, Diagnostic, Location, Result};

/// How many values aliases may add to a file. A long string counts as one for every 64 bytes.
const MAX_ALIASED_VALUES: usize = 1_000_000;
const BYTES_PER_VALUE: usize = 64;
const TOO_MANY_VALUES: &str = "its aliases expand to over a million values, or 64 MB of text";
/// The parser's time grows with the square of the number of open brackets, and it checks its depth limit only
/// afterwards. So the depth is checked first here.
const MAX_OPEN_BRACKETS: usize = 2_000;

pub fn read(path: &Arc<str>, source: &str, warnings: &mut Vec<Diagnostic>) -> Result<Yaml> {
    let body = source.trim_start_matches('\u{feff}');
    let start = source.len() - body.len();
    check_brackets(path, source)?;
    let values_left = Cell::new(source.len() + MAX_ALIASED_VALUES);
    let reader = Reader { source, cursor: Cell::new(start), values_left, repeated_keys: RefCell::default() };
    let yaml = reader.deserialize(serde_yaml::Deserializer::from_str(body)).map_err(|error| {
        let offset = source.floor_char_boundary(start + error.location().map_or(0, |at| at.index()));
        let end = source.ceil_char_boundary(offset + 1);
        let at = Location { file: path.clone(), range: offset..end };
        // The last two are serde_yaml's own limits.
        let limits = [TOO_MANY_VALUES, "repetition limit exceeded", "recursion limit exceeded"];
        if let Some(limit) = limits.iter().position(|limit| error.to_string().contains(limit)) {
            return past_limit([TOO_MANY_VALUES, "its aliases repeat each other too often", TOO_DEEP][limit], &at);
        }
        if let Some((opening, what)) = left_open(body, offset - start, &error.to_string()) {
            let at =
                Location { file: path.clone(), range: start + opening..source.ceil_char_boundary(start + opening + 1) };
            return Diagnostic::error(Code::YamlSyntax, format!("This is not valid YAML: this {what} is never closed"))
                .at(&at);
        }
        let hint = if source[offset..].starts_with('\t') {
            "YAML does not allow tabs for indentation. Use spaces."
        } else if body.lines().any(|line| line.starts_with("```")) {
            "A line of ``` is Markdown that was copied with the YAML. Delete it."
        } else if body.contains('\u{a0}') {
            "This file has a no-break space, as text from a web page often does. YAML needs a plain space."
        } else {
            "Check the indentation here, and put quotes around any value that starts with {{ or holds a colon."
        };
        Diagnostic::error(Code::YamlSyntax, format!("This is not valid YAML: {error}")).at(&at).hint(hint)
    })?;
    warnings.extend(reader.repeated_keys.take().iter().map(|key| {
        let message = format!("Duplicate key '{}': only its last value counts", key.text().unwrap_or_default());
        Diagnostic::warning(Code::DuplicateYAMLKeysDeprecation, message).at(&key.location(path))
    }));
    Ok(yaml)
}

/// A quote or bracket that is never closed takes in the lines after it, so the parser fails far below the mistake.
fn left_open(text: &str, failed_at: usize, message: &str) -> Option<(usize, &'static str)> {
    let before = &text[..failed_at];
    // The quote that was meant to open a later string has closed this one.
    if let Some(quote) = before.chars().next_back().filter(|last| matches!(last, '\'' | '"')) {
        let opening = before[..failed_at - 1].rfind(quote).filter(|opening| before[*opening..].contains('\n'));
        return opening.map(|opening| (opening, "quote"));
    }
    let (context, place) = message.rsplit_once(", while ")?.1.split_once(" at line ")?;
    let what = match context {
        "scanning a quoted scalar" => "quote",
        "parsing a flow sequence" | "parsing a flow mapping" => "bracket",
        _ => return None,
    };
    let (line, column) = place.split_once(" column ")?;
    let line_start: usize =
        text.split_inclusive('\n').take(line.parse::<usize>().ok()?.checked_sub(1)?).map(str::len).sum();
    let opening = line_start + text[line_start..].char_indices().nth(column.parse::<usize>().ok()?.checked_sub(1)?)?.0;
    let count = |marks: [char; 2]| text[opening..].matches(marks).count();
    let is_open = match what {
        "quote" => message.starts_with("found unexpected end of stream"),
        _ => count(['[', '{']) > count([']', '}']),
    };
    is_open.then_some((opening, what))
}

const TOO_DEEP: &str = "it is nested over 128 levels deep";

fn past_limit(reason: &str, at: &Location) -> Diagnostic {
    Diagnostic::error(Code::YamlLimit, format!("This YAML is past Dabble's limit: {reason}")).at(at)
}

fn check_brackets(path: &Arc<str>, source: &str) -> Result<()> {
    let mut open = 0_usize;
    let too_deep = source.bytes().position(|byte| {
        open = (open + usize::from(matches!(byte, b'[' | b'{'))).saturating_sub(matches!(byte, b']' | b'}').into());
        open > MAX_OPEN_BRACKETS
    });
    too_deep.map_or(Ok(()), |at| Err(past_limit(TOO_DEEP, &Location { file: path.clone(), range: at..at + 1 })))
}

struct Reader<'de> {
    source: &'de str,
    /// The end of the last string whose place is known.
    cursor: Cell<usize>,
    values_left: Cell<usize>,
    repeated_keys: RefCell<Vec<Yaml>>,
}

impl Reader<'_> {
    fn here<E>(&self, data: Data) -> Result<Yaml, E> {
        Ok(Yaml { data, range: self.cursor.get()..self.cursor.get() })
    }

    /// Later values replace earlier ones, and `<<` supplies the keys that the map lacks.
    fn settle(&self, entries: Vec<(Yaml, Yaml)>) -> Vec<(Yaml, Yaml)> {
        let is_merge = |key: &Yaml| key.as_str() == Some("<<");
        let is_odd = |(index, (key, _)): (usize, &(Yaml, Yaml))| {
            is_merge(key) || entries[..index].iter().any(|(earlier, _)| earlier == key)
        };
        if entries.len() <= 16 && !entries.iter().enumerate().any(is_odd) {
            return entries;
        }
        let (merges, own): (Vec<_>, Vec<_>) = entries.into_iter().partition(|(key, _)| is_merge(key));
        let inherited = merges.iter().flat_map(|(_, maps)| maps.items().iter().rev()).flat_map(Yaml::entries);
        let mut settled: Vec<(Yaml, Yaml)> = Vec::new();
        let mut places: FxHashMap<Option<String>, (usize, bool)> = FxHashMap::default();
        for (entry, is_own) in
            inherited.map(|entry| (entry.clone(), false)).chain(own.into_iter().map(|entry| (entry, true)))
        {
            let (index, was_own) = places.entry(entry.0.text()).or_insert((settled.len(), false));
            if std::mem::replace(was_own, is_own) {
                self.repeated_keys.borrow_mut().push(entry.0.clone());
            }
            match settled.get_mut(*index) {
                Some(earlier) => *earlier = entry,
                None => settled.push(entry),
            }
        }
        settled
    }
}

impl<'de> DeserializeSeed<'de> for &Reader<'de> {
    type Value = Yaml;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Yaml, D::Error> {
        let yaml = deserializer.deserialize_any(self)?;
        let left = self.values_left.get().checked_sub(1 + yaml.as_str().map_or(0, str::len) / BYTES_PER_VALUE);
        self.values_left.set(left.ok_or_else(|| de::Error::custom(TOO_MANY_VALUES))?);
        Ok(yaml)
    }
}

impl<'de> Visitor<'de> for &Reader<'de> {
    type Value = Yaml;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a YAML value")
    }

    fn visit_unit<E>(self) -> Result<Yaml, E> {
        self.here(Data::Null)
    }

    fn visit_none<E>(self) -> Result<Yaml, E> {
        self.here(Data::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Yaml, E> {
        self.here(Data::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Yaml, E> {
        self.here(Data::Integer(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Yaml, E> {
        self.visit_i128(value.into())
    }

    fn visit_i128<E>(self, value: i128) -> Result<Yaml, E> {
        self.here(i64::try_from(value).map_or_else(|_| Data::Text(value.to_string()), Data::Integer))
    }

    fn visit_u128<E>(self, value: u128) -> Result<Yaml, E> {
        self.here(Data::Text(value.to_string()))
    }

    /// YAML 1.2 reads `1e3` as a number, and YAML 1.1 reads it as text. So the original spelling is looked up in the
    /// source.
    fn visit_f64<E>(self, value: f64) -> Result<Yaml, E> {
        let words = self.source[self.cursor.get()..].split(|c: char| c.is_whitespace() || ",:[]{}".contains(c));
        let spelling = words.filter(|word| !word.is_empty()).take(64).find(|word| word.parse() == Ok(value));
        self.here(spelling.map_or(Data::Float(value), scalar::resolve))
    }

    fn visit_str<E>(self, text: &str) -> Result<Yaml, E> {
        self.here(Data::Text(text.into()))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Yaml, E> {
        let start = (text.as_ptr() as usize).wrapping_sub(self.source.as_ptr() as usize);
        let Some(before) = self.source.get(..start) else { return self.here(Data::Text(text.into())) };
        self.cursor.set(start + text.len());
        let is_plain = !before.ends_with(['\'', '"']) && !text.ends_with('\n');
        let data = if is_plain { scalar::resolve(text) } else { Data::Text(text.into()) };
        Ok(Yaml { data, range: start..start + text.len() })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Yaml, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = sequence.next_element_seed(self)? {
            items.push(item);
        }
        let range = items.first().map_or(self.cursor.get()..self.cursor.get(), |first| first.range.clone());
        Ok(Yaml { data: Data::List(items), range })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Yaml, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = map.next_key_seed(self)? {
            if key.is_map() || key.is_list() {
                return Err(de::Error::custom("a key cannot be a list or a map, as in an unquoted {{ ... }}"));
            }
            let mut value = map.next_value_seed(self)?;
            if value.range.is_empty() {
                value.range = key.range.clone();
            }
            entries.push((key, value));
        }
        let range = entries.first().map_or(self.cursor.get()..self.cursor.get(), |(key, _)| key.range.clone());
        Ok(Yaml { data: Data::Map(self.settle(entries)), range })
    }

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Yaml, A::Error> {
        let (tag, content) = tagged.variant::<String>()?;
        content.newtype_variant::<de::IgnoredAny>()?;
        Err(de::Error::custom(format!("dbt does not support the YAML tag !{tag}")))
    }
}
