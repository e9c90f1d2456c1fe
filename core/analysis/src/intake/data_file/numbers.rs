//! The ways in which people and spreadsheets write a number. No step goes through a float, so no digit is lost.

use std::borrow::Cow;

use super::answers::DecimalMark;

/// Longer signs stand before those that they end with.
const UNITS: [&str; 38] = [
    "US$", "CA$", "AU$", "NZ$", "HK$", "R$", "A$", "C$", "$", "€", "£", "¥", "￥", "₹", "₩", "₽", "₺", "₪", "₫", "₱",
    "฿", "₦", "USD", "EUR", "GBP", "JPY", "CHF", "CAD", "AUD", "CNY", "INR", "SEK", "NOK", "DKK", "kr", "zł", "Kč",
    "%",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Number<'a> {
    /// As SQL writes it, such as -1234.50.
    pub digits: Cow<'a, str>,
    /// A currency or `%`, or empty.
    pub unit: &'static str,
    /// Whether DuckDB and dbt read the cell as it is.
    pub is_plain: bool,
    pub likeness: Option<Likeness>,
}

/// What else the cell may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// 007
    ZeroPadded,
    /// 12E3, +353871234567 or 192.168.100.200
    Code,
    /// 555 123 456
    Telephone,
}

impl Number<'_> {
    pub fn whole(&self) -> &str {
        let size = self.digits.trim_start_matches('-');
        size.split_once('.').map_or(size, |(whole, _)| whole)
    }

    pub fn fraction(&self) -> &str {
        self.digits.split_once('.').map_or("", |(_, fraction)| fraction)
    }

    /// The same for all numbers of one value.
    pub fn shortest(&self) -> &str {
        if self.digits.contains('.') { self.digits.trim_end_matches('0').trim_end_matches('.') } else { &self.digits }
    }

    /// Whether a 64-bit float gives these digits back.
    pub fn survives_double(&self) -> bool {
        self.digits.parse::<f64>().is_ok_and(|float| float.to_string() == self.shortest())
    }

    pub fn hundredth(self) -> Self {
        let sign = if self.digits.starts_with('-') { "-" } else { "" };
        let digits = format!("{sign}{}", shifted(self.whole(), self.fraction(), -2));
        Self { digits: digits.into(), ..self }
    }
}

pub fn read(cell: &str, mark: DecimalMark) -> Option<Number<'_>> {
    let size = cell.strip_prefix('-').unwrap_or(cell);
    let (whole, fraction) = size.split_once('.').filter(|_| mark == DecimalMark::Point).unwrap_or((size, "0"));
    if is_digits(whole) && is_digits(fraction) {
        let likeness = is_zero_padded(whole).then_some(Likeness::ZeroPadded);
        return Some(Number { digits: cell.into(), unit: "", is_plain: true, likeness });
    }
    read_spelled(cell, mark)
}

fn read_spelled(cell: &str, mark: DecimalMark) -> Option<Number<'static>> {
    let (point, separator) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    let narrow = narrowed(cell);
    let (is_negative, unit, size) = without_signs(&narrow);
    let has_plus = size.starts_with('+') && !is_negative;
    let size = &size[usize::from(has_plus)..];
    let (mantissa, exponent) = size.split_once(['e', 'E']).map_or((size, None), |(left, right)| (left, Some(right)));
    let (grouped, fraction) = mantissa.split_once(point).map_or((mantissa, None), |(left, right)| (left, Some(right)));
    let whole = if grouped.is_empty() && fraction.is_some() { "0".into() } else { ungrouped(grouped, separator)? };
    if fraction.is_some_and(|fraction| !is_digits(fraction)) {
        return None;
    }
    // A float's exponent is at most 324.
    let places =
        exponent.map_or(Some(0), |text| text.parse::<i16>().ok().filter(|places| places.unsigned_abs() < 330))?;
    let is_bare = fraction.is_none() && unit.is_empty();
    let is_code = exponent.is_some_and(is_digits) || (has_plus && whole.len() > 6) || grouped.matches('.').count() > 2;
    let likeness = if is_zero_padded(&whole) {
        Some(Likeness::ZeroPadded)
    } else if is_bare && is_code {
        Some(Likeness::Code)
    } else {
        (is_bare && grouped.contains(' ')).then_some(Likeness::Telephone)
    };
    let digits = shifted(&whole, fraction.unwrap_or_default(), places.into());
    let digits = if is_negative { format!("-{digits}") } else { digits };
    let is_plain = (mark == DecimalMark::Point || !cell.contains('.')) && cell.parse::<f64>().is_ok();
    Some(Number { digits: digits.into(), unit, is_plain, likeness })
}

/// Takes off a minus and a unit, in whichever order they stand: -$5, $-5, ($5) or 5- €.
fn without_signs(cell: &str) -> (bool, &'static str, &str) {
    let mut is_negative = false;
    let mut unit = "";
    let mut rest = cell;
    let is_digit = |c: char| c.is_ascii_digit();
    while !(rest.starts_with(is_digit) && rest.ends_with(is_digit)) {
        // Accountants write a negative amount as (500) or 500-.
        let in_brackets = rest.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
        let positive = rest.strip_prefix(['-', '−', '–']).or(in_brackets).or(rest.strip_suffix('-'));
        let without = |unit: &'static str| Some((unit, rest.strip_prefix(unit).or(rest.strip_suffix(unit))?));
        if let Some(inner) = positive.filter(|_| !is_negative) {
            is_negative = true;
            rest = inner.trim();
        } else if let Some((found, inner)) = UNITS.into_iter().find_map(without).filter(|_| unit.is_empty()) {
            unit = found;
            rest = inner.trim();
        } else {
            break;
        }
    }
    (is_negative, unit, rest)
}

/// The digits of 1,234,567, or of India's 12,34,567.
fn ungrouped(grouped: &str, separator: char) -> Option<Cow<'_, str>> {
    if is_digits(grouped) {
        return Some(grouped.into());
    }
    let used = grouped.chars().find(|c| *c == separator || " \u{a0}\u{202f}'’".contains(*c))?;
    let (first, rest) = grouped.split_once(used)?;
    let (middle, last) = rest.rsplit_once(used).unwrap_or(("000", rest));
    let has_groups_of = |size: usize| first.len() <= size && middle.split(used).all(|group| group.len() == size);
    let is_grouped = last.len() == 3 && (has_groups_of(3) || (used == ',' && has_groups_of(2)));
    let digits = grouped.replace(used, "");
    (is_grouped && is_digits(first) && !first.starts_with('0') && is_digits(&digits)).then(|| digits.into())
}

/// The number with its point moved to the right by `places`.
fn shifted(whole: &str, fraction: &str, places: isize) -> String {
    let point = whole.len() as isize + places;
    let zeros = |count: isize| "0".repeat(count.max(0) as usize);
    let digits = [&zeros(1 - point), whole, fraction, &zeros(places - fraction.len() as isize)].concat();
    let (whole, fraction) = digits.split_at(point.max(1) as usize);
    let whole = &whole[whole.bytes().take_while(|digit| *digit == b'0').count().min(whole.len() - 1)..];
    if fraction.is_empty() { whole.into() } else { [whole, ".", fraction].concat() }
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && split_digits(text).1.is_empty()
}

/// The digits at the start, and the rest. In a build for size, an iterator here takes a sixth of a load's time.
pub fn split_digits(text: &str) -> (&str, &str) {
    let mut rest = text.as_bytes();
    while let [b'0'..=b'9', after @ ..] = rest {
        rest = after;
    }
    text.split_at(text.len() - rest.len())
}

fn is_zero_padded(whole: &str) -> bool {
    whole.len() > 1 && whole.starts_with('0')
}

/// East Asian keyboards type full-width digits and punctuation.
pub fn narrowed(cell: &str) -> Cow<'_, str> {
    const FULL_WIDTH_OFFSET: u32 = '０' as u32 - '0' as u32;
    let narrow =
        |c: char| if matches!(c, '＄'..='：') { char::from((c as u32 - FULL_WIDTH_OFFSET) as u8) } else { c };
    if cell.is_ascii() { cell.into() } else { cell.chars().map(narrow).collect() }
}
