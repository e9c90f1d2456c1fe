//! A format of numbers in the style of SQL's `to_char`, such as `FM$9,990.00`, and the SQL that prints and parses it.
//!
//! [`NumberFormat::read`] knows the letters that the warehouses share. A dialect then changes the fields in which its
//! warehouse differs.

use super::string;

#[derive(Clone, Debug, Default)]
pub struct NumberFormat {
    /// The places before the point: `9` for a digit or a space, `0` for a digit, and `,`.
    pub whole: String,
    pub has_point: bool,
    /// The places after the point: `9` and `0`.
    pub fraction: String,
    pub sign: Sign,
    /// A sign of money, which stands directly before the first digit.
    pub currency: String,
    /// Text at the two ends.
    pub before: String,
    pub after: String,
    /// `FM`: no spaces stand in for the digits and the sign that are not there.
    pub is_compact: bool,
    /// Whether a half is `0.5` and not `.5`, if the last place before the point is a `9`.
    pub has_zero_before_point: bool,
    /// `B`: whether a zero before the point is left out, even if no fraction follows.
    pub hides_zero: bool,
    /// Whether zeros at the end of the fraction are left out, in places that are a `9`.
    pub hides_last_zeros: bool,
}

/// What stands at the two sides of the digits. A space is left out of a compact format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sign {
    pub positive: [&'static str; 2],
    pub negative: [&'static str; 2],
    /// Whether the left side comes before the spaces that fill the width, and not after them.
    pub is_at_edge: bool,
}

impl Sign {
    pub const NONE: Self = Self::new(["", ""], ["", ""]);
    pub const MINUS_BEFORE: Self = Self::new([" ", ""], ["-", ""]);
    pub const MINUS_AFTER: Self = Self::new(["", " "], ["", "-"]);
    pub const EITHER_BEFORE: Self = Self::new(["+", ""], ["-", ""]);
    pub const EITHER_AFTER: Self = Self::new(["", "+"], ["", "-"]);
    pub const BRACKETS: Self = Self::new([" ", " "], ["<", ">"]);

    pub const fn new(positive: [&'static str; 2], negative: [&'static str; 2]) -> Self {
        Self { positive, negative, is_at_edge: false }
    }
}

impl Default for Sign {
    fn default() -> Self {
        Self::MINUS_BEFORE
    }
}

impl NumberFormat {
    /// Reads `9 0 , G . D $ S MI PR B FM`, text in double quotes, and punctuation at the ends. `unsigned` is the sign
    /// if the pattern has none. The error is the rest of the pattern, from the first thing that is not known.
    pub fn read(pattern: &str, unsigned: Sign) -> Result<Self, &str> {
        let mut format = Self { sign: unsigned, ..Self::default() };
        let mut rest = pattern;
        while let Some(first) = rest.chars().next() {
            let has_begun = !format.whole.is_empty() || format.has_point;
            let pair = rest.get(..2).unwrap_or_default().to_ascii_uppercase();
            let mut length = first.len_utf8();
            let mut text = "";
            match (first.to_ascii_uppercase(), pair.as_str()) {
                (_, "FM" | "MI" | "PR") => {
                    length = 2;
                    match pair.as_str() {
                        "FM" => format.is_compact = true,
                        "MI" if has_begun => format.sign = Sign::MINUS_AFTER,
                        "MI" => format.sign = Sign::MINUS_BEFORE,
                        _ => format.sign = Sign::BRACKETS,
                    }
                }
                ('9' | '0' | ',' | 'G' | '.' | 'D', _) if !format.after.is_empty() => return Err(rest),
                ('9' | '0', _) if format.has_point => format.fraction.push(first),
                ('9' | '0', _) => format.whole.push(first),
                (',' | 'G', _) if !format.has_point => format.whole.push(','),
                ('.' | 'D', _) if !format.has_point => format.has_point = true,
                (',' | '.', _) => return Err(rest),
                ('$', _) if !has_begun => format.currency.push('$'),
                ('S', _) => format.sign = if has_begun { Sign::EITHER_AFTER } else { Sign::EITHER_BEFORE },
                ('B', _) => format.hides_zero = true,
                ('"', _) => {
                    text = rest[1..].split('"').next().unwrap_or_default();
                    length = rest.len().min(text.len() + 2);
                }
                (other, _) if other.is_ascii_alphanumeric() => return Err(rest),
                _ => text = &rest[..length],
            }
            if has_begun { &mut format.after } else { &mut format.before }.push_str(text);
            rest = &rest[length..];
        }
        Ok(format)
    }

    fn whole_places(&self) -> usize {
        self.whole.matches(['9', '0']).count()
    }

    /// SQL for the text of `number`, which is SQL for an integer or a decimal that is safe beside any operator. It is
    /// rounded with halves away from zero. If it does not fit, each digit is a `#`.
    pub fn print(&self, number: &str) -> String {
        let scale = self.fraction.len();
        let digits = "abs(rounded)::varchar";
        let whole = format!("ltrim(split_part({digits}, '.', 1), '0')");
        let point = if self.has_point { "." } else { "" };
        let hashes = format!("{}{point}{}", self.whole, self.fraction).replace(['9', '0'], "#");
        let fitting = format!("{} || {}", self.print_whole(&whole), self.print_fraction(digits));
        let body = format!("if(length({whole}) > {}, '{hashes}', {fitting})", self.whole_places());
        let [left, right] = [0, 1].map(|side| {
            let [negative, positive] = [self.sign.negative[side], self.sign.positive[side]];
            let positive = if self.is_compact { positive.trim() } else { positive };
            if negative.is_empty() { string("") } else { format!("if(rounded < 0, '{negative}', '{positive}')") }
        });
        let currency = string(&self.currency);
        let width = self.currency.chars().count() + hashes.len();
        let text = if self.is_compact {
            format!("{left} || {currency} || {body}")
        } else if self.sign.is_at_edge {
            format!("{left} || lpad({currency} || {body}, {width}, ' ')")
        } else {
            format!("lpad({left} || {currency} || {body}, {}, ' ')", width + self.sign.negative[0].len())
        };
        let text = format!("{} || {text} || {right} || {}", string(&self.before), string(&self.after));
        format!("list_transform([{number}::decimal(38, {scale})], lambda rounded: {text})[1]")
    }

    /// `digits` has no zeros at its start, and so is empty for a number below one.
    fn print_whole(&self, digits: &str) -> String {
        let places = self.whole_places();
        let zeros = self.whole.find('0').map_or(0, |first| self.whole[first..].matches(['9', '0']).count());
        let shows_zero = places > 0 && !self.hides_zero && (self.has_zero_before_point || self.fraction.is_empty());
        let least = zeros.max(usize::from(shows_zero));
        let mut digits =
            if least == 0 { digits.into() } else { format!("printf('%0{least}d', ('0' || {digits})::hugeint)") };
        if least == 0 && !self.hides_zero && self.hides_last_zeros && !self.fraction.contains('0') {
            digits = format!("if(rounded = 0, '0', {digits})");
        }
        if !self.whole.contains(',') {
            return digits;
        }
        // Each comma goes in at its distance from the right end, if a digit stands to the left of it.
        for (distance, _) in self.whole.chars().rev().enumerate().filter(|place| place.1 == ',') {
            digits = format!(r"regexp_replace({digits}, '(\d)(.{{{distance}}})$', '\1,\2')");
        }
        digits
    }

    fn print_fraction(&self, digits: &str) -> String {
        if self.fraction.is_empty() {
            return string(if self.has_point { "." } else { "" });
        }
        let fraction = format!("split_part({digits}, '.', 2)");
        let least = self.fraction.rfind('0').map_or(0, |last| last + 1);
        if !self.hides_last_zeros || least == self.fraction.len() {
            return format!("'.' || {fraction}");
        }
        let short = format!(r"regexp_replace({fraction}, '^(\d{{{least}}}\d*?)0*$', '\1')");
        if self.is_compact {
            format!("'.' || {short}")
        } else {
            format!("'.' || rpad({short}, {}, ' ')", self.fraction.len())
        }
    }

    /// SQL for the number in `text`, in a form that can be cast, such as `-1234.50`. It is null if the text does not
    /// fit. Spaces around the number, and commas and digits in the places of a `9`, may be left out.
    pub fn parse(&self, text: &str) -> String {
        let exact = super::date_parse::text_with_any_spaces;
        let [left, right] = [0, 1].map(|side| match [self.sign.negative[side], self.sign.positive[side].trim()] {
            ["", _] => String::new(),
            [negative, positive] => format!("(?:{}|{})?", exact(negative), exact(positive)),
        });
        let place = |place| if place == ',' { ",?" } else { r"\d?" };
        let whole: String = self.whole.chars().map(place).collect();
        let fraction = if self.has_point { format!(r"(?:\.\d{{0,{}}})?", self.fraction.len()) } else { String::new() };
        let [before, currency, after] = [&self.before, &self.currency, &self.after].map(|text| exact(text));
        let pattern = format!(r"^\s*{before}\s*({left}\s*{currency}{whole}{fraction}\s*{right}){after}\s*$");
        let found = format!("regexp_extract({text}, {}, 1)", string(&pattern));
        let number = r"if(regexp_matches(found, '[-<]'), '-', '') || regexp_replace(found, '[^\d.]', '', 'g')";
        format!(r"list_transform([{found}], lambda found: case when regexp_matches(found, '\d') then {number} end)[1]")
    }
}
