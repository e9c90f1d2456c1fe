//! A time that is put together from several values, as in `to_date('01-' || month || '-' || year, 'DD-MM-YYYY')`.

use dabble_sql::Dialect;

use super::lineage::Lineage;
use super::slots::Format;
use super::terms::{Shape, Term};
use super::types::Type;

impl Lineage {
    /// With only one part that varies, a later cast shows what that part holds.
    pub fn concat(&mut self, terms: &[Term]) -> Term {
        let mut parts = Vec::new();
        for term in terms {
            if matches!(self.dialect, Dialect::BigQuery | Dialect::Postgres) {
                self.expect(term, &[Type::Text]);
            }
            match term.shape.as_deref() {
                Some(Shape::Concatenation(inner, _)) => parts.extend(inner.iter().cloned()),
                _ => parts.push(term.clone()),
            }
        }
        let slots = if let [only] = varying(&parts)[..] { only.slots.clone() } else { Vec::new() };
        let ingredients = parts.iter().flat_map(Term::ingredients).copied().collect();
        Term { slots, ..Term::shaped(Type::Text, Shape::Concatenation(parts, ingredients)) }
    }

    /// The parts are cast to a time, and so are in the order of ISO 8601.
    pub fn cast_parts_to_time(&mut self, parts: &[Term]) {
        let has_dash = parts.iter().any(|part| part.constant().is_some_and(|text| text.starts_with('-')));
        match &varying(parts)[..] {
            [year, rest @ ..] if has_dash && rest.len() < 3 && parts[0].constant().is_none() => {
                // With one part, `2024-01` is completed by `-01`, and `2024` by `-01-01`.
                let dashes: usize = parts.iter().filter_map(Term::constant).map(|it| it.matches('-').count()).sum();
                let first = if dashes < 2 { Format::Strftime("%Y-%m") } else { Format::Strftime("%Y") };
                self.set_format(year, first);
                for (part, specifier) in rest.iter().zip(["%m", "%d"]) {
                    self.set_format(part, Format::Strftime(specifier));
                }
            }
            [day, time] => {
                self.hint(day, &[Type::Date]);
                self.hint(time, &[Type::Time]);
            }
            _ => {}
        }
    }

    /// Gives each part that varies its share of the pattern.
    pub fn share_pattern(&mut self, parts: &[Term], pattern: &str) {
        let mut rest = &fields_of(pattern)[..];
        let mut parts = parts;
        // A literal at either end takes the fields that are as wide as it is.
        while let Some((text, others)) = parts.split_first().and_then(|(it, others)| Some((it.constant()?, others))) {
            rest = &rest[count_fitting(rest.iter(), text)..];
            parts = others;
        }
        while let Some((text, others)) = parts.split_last().and_then(|(it, others)| Some((it.constant()?, others))) {
            rest = &rest[..rest.len() - count_fitting(rest.iter().rev(), text)];
            parts = others;
        }
        for (index, part) in parts.iter().enumerate().filter(|(_, part)| !part.is_literal) {
            let count = match parts.get(index + 1).map(Term::constant) {
                None => rest.len(),
                Some(None) => 1.min(rest.len()),
                Some(Some(between)) => rest.iter().position(|it| between.starts_with(it.0)).unwrap_or(rest.len()),
            };
            self.set_format(part, Format::Pattern(rest[..count].iter().map(|field| field.0).collect()));
            rest = &rest[count..];
            let between = parts.get(index + 1).and_then(Term::constant).unwrap_or_default();
            rest = &rest[count_fitting(rest.iter(), between)..];
        }
    }
}

fn varying(parts: &[Term]) -> Vec<&Term> {
    parts.iter().filter(|part| !part.is_literal).collect()
}

/// The fields and the marks of a date format, each with the width of the text that it stands for.
fn fields_of(mut pattern: &str) -> Vec<(&str, usize)> {
    let mut fields = Vec::new();
    while let Some(first) = pattern.chars().next() {
        let starts = |word: &str| pattern.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
        let (length, width) = match first {
            '%' if pattern.get(..2).is_some() => (2, if pattern.starts_with("%Y") { 4 } else { 2 }),
            _ if starts("hh24") || starts("hh12") => (4, 2),
            _ if starts("mon") => (3, 3),
            _ if starts("mi") => (2, 2),
            _ if first.is_ascii_alphabetic() => [pattern.len() - pattern.trim_start_matches(first).len(); 2].into(),
            _ => (first.len_utf8(), 1),
        };
        fields.push((&pattern[..length], width));
        pattern = &pattern[length..];
    }
    fields
}

fn count_fitting<'a>(fields: impl Iterator<Item = &'a (&'a str, usize)>, text: &str) -> usize {
    let widths = fields.scan(0, |total, field| {
        *total += field.1;
        Some(*total)
    });
    widths.take_while(|total| *total <= text.chars().count()).count()
}
