//! `%` and `str.format`.

use num_traits::{Signed, ToPrimitive, Zero};

use super::number::{Number, float_repr};
use super::{
    Args, Decimal, View, as_mapping, as_sequence, attribute, checked_text, dict, error, int, item, print, repr,
    to_text, type_name, view,
};
use crate::{Result, Value, limits};

const MAX_PRECISION: usize = 2000;

#[derive(Default)]
struct Spec {
    fill: Option<char>,
    align: Option<char>,
    sign: Option<char>,
    alternate: bool,
    zero: bool,
    width: usize,
    grouping: Option<char>,
    precision: Option<usize>,
    kind: Option<char>,
}

fn eat(rest: &mut &str, choices: &str) -> Option<char> {
    let found = rest.chars().next().filter(|c| choices.contains(*c))?;
    *rest = &rest[found.len_utf8()..];
    Some(found)
}

fn eat_number(rest: &mut &str) -> Option<usize> {
    let digits;
    (digits, *rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
}

impl Spec {
    fn parse(rest: &str) -> Result<Spec> {
        let mut chars = rest.chars();
        let fill = chars.next().filter(|_| chars.as_str().starts_with(['<', '>', '^', '=']));
        let rest = &mut if fill.is_some() { chars.as_str() } else { rest };
        let spec = Spec {
            fill,
            align: eat(rest, "<>^="),
            sign: eat(rest, "+- "),
            alternate: eat(rest, "#").is_some(),
            zero: eat(rest, "0").is_some(),
            width: eat_number(rest).unwrap_or(0),
            grouping: eat(rest, ",_"),
            precision: eat(rest, ".").and_then(|_| eat_number(rest)),
            kind: eat(rest, "sbcdoxXneEfFgG%"),
        };
        if rest.is_empty() { Ok(spec) } else { Err(error("Invalid format specifier")) }
    }

    fn text(&self, text: &str) -> Result<String> {
        let text: String = text.chars().take(self.precision.unwrap_or(usize::MAX)).collect();
        self.pad("", &text, '<')
    }

    fn pad(&self, prefix: &str, body: &str, default_align: char) -> Result<String> {
        limits::text(self.width)?;
        let missing = self.width.saturating_sub(prefix.len() + body.chars().count());
        let fill = |count: usize| self.fill.unwrap_or(if self.zero { '0' } else { ' ' }).to_string().repeat(count);
        Ok(match self.align.unwrap_or(default_align) {
            '<' => [prefix, body, &fill(missing)].concat(),
            '^' => [&fill(missing / 2), prefix, body, &fill(missing - missing / 2)].concat(),
            '=' => [prefix, &fill(missing), body].concat(),
            _ => [&fill(missing), prefix, body].concat(),
        })
    }

    fn number(&self, number: &Number) -> Result<String> {
        if self.precision.is_some_and(|precision| precision > MAX_PRECISION) {
            return Err(limits::exceeds("precision too big"));
        }
        let (base, body) = match (number, self.kind) {
            (Number::Int(code), Some('c')) => return self.pad("", &character(code.to_u32())?, '>'),
            (Number::Int(number), None | Some('d' | 'n')) => ("", number.magnitude().to_string()),
            (Number::Int(number), Some('b')) => ("0b", number.magnitude().to_str_radix(2)),
            (Number::Int(number), Some('o')) => ("0o", number.magnitude().to_str_radix(8)),
            (Number::Int(number), Some('x' | 'X')) => ("0x", number.magnitude().to_str_radix(16)),
            (_, Some(kind @ ('s' | 'b' | 'c' | 'd' | 'o' | 'x' | 'X'))) => {
                return Err(error(format!("Unknown format code '{kind}' for this number")));
            }
            _ => ("", self.real(number) + if self.kind == Some('%') { "%" } else { "" }),
        };
        let float = number.to_f64();
        let sign =
            if float.is_sign_negative() && !float.is_nan() { Some('-') } else { self.sign.filter(|sign| *sign != '-') };
        let prefix = sign.map(String::from).unwrap_or_default() + if self.alternate { base } else { "" };
        let body = self.group(&body, prefix.len(), !base.is_empty())?;
        let cased =
            |text: String| if matches!(self.kind, Some('X' | 'E' | 'F' | 'G')) { text.to_uppercase() } else { text };
        self.pad(&cased(prefix), &cased(body), if self.zero { '=' } else { '>' })
    }

    fn group(&self, body: &str, prefix_length: usize, binary: bool) -> Result<String> {
        let Some(separator) = self.grouping else { return Ok(body.to_owned()) };
        limits::text(self.width)?;
        let (whole, rest) = body.split_at(body.bytes().take_while(|byte| binary || byte.is_ascii_digit()).count());
        let width =
            if self.zero && self.align.is_none() { self.width.saturating_sub(prefix_length + rest.len()) } else { 0 };
        let mut reversed = Vec::new();
        let mut digits = whole.chars().rev();
        let mut count = 0;
        while let Some(digit) = digits.next().or_else(|| (reversed.len() < width).then_some('0')) {
            reversed.extend((count > 0 && count % if binary { 4 } else { 3 } == 0).then_some(separator));
            reversed.push(digit);
            count += 1;
        }
        Ok(reversed.into_iter().rev().chain(rest.chars()).collect())
    }

    /// Without its sign.
    fn real(&self, number: &Number) -> String {
        let is_decimal = matches!(number, Number::Decimal(_));
        let exact = match (number, self.kind) {
            (Number::Decimal(number), Some('%')) => Some(Decimal { exponent: number.exponent + 2, ..number.clone() }),
            (Number::Decimal(number), _) => Some(number.clone()),
            (_, kind) => Decimal::from_f64(number.to_f64() * if kind == Some('%') { 100.0 } else { 1.0 }),
        };
        let Some(exact) = exact else { return float_repr(number.to_f64().abs()) };
        let precision = self.precision.map(|precision| precision as i64);
        let scientific = |digits: i64| {
            let rounded = exact.significant(digits);
            let power = if rounded.coefficient.is_zero() { 0 } else { rounded.magnitude() };
            let mantissa = Decimal { exponent: rounded.exponent - power, ..rounded }.rescaled(1 - digits).fixed();
            (mantissa, power, if is_decimal { format!("e{power:+}") } else { format!("e{power:+03}") })
        };
        match (self.kind.map(|kind| kind.to_ascii_lowercase()), precision) {
            (None | Some('f' | '%' | 'g'), None) if is_decimal => exact.fixed(),
            (None, None) => float_repr(number.to_f64().abs()),
            (Some('f' | '%'), _) => exact.rescaled(-precision.unwrap_or(6)).fixed(),
            (Some('e'), _) => {
                let (mantissa, _, suffix) = scientific(precision.unwrap_or(6) + 1);
                mantissa + &suffix
            }
            (kind, _) => {
                let digits = precision.unwrap_or(6).max(1);
                let (mantissa, power, suffix) = scientific(digits);
                let keeps_zeros = self.alternate || is_decimal;
                let trim = |text: String| {
                    if keeps_zeros || !text.contains('.') {
                        text
                    } else {
                        text.trim_end_matches('0').trim_end_matches('.').to_owned()
                    }
                };
                let wants_point = kind.is_none() && !is_decimal;
                if power < -4 || power >= digits - i64::from(wants_point) {
                    return trim(mantissa) + &suffix;
                }
                let text = trim(
                    if is_decimal { exact.significant(digits) } else { exact.rescaled(power + 1 - digits) }.fixed(),
                );
                if wants_point && !text.contains('.') { text + ".0" } else { text }
            }
        }
    }
}

fn character(code: Option<u32>) -> Result<String> {
    code.and_then(char::from_u32).map(String::from).ok_or_else(|| error("%c arg not in range(0x110000)"))
}

fn convert(value: &Value, conversion: char) -> String {
    match conversion {
        's' => super::str(value),
        'r' => repr(value),
        _ => repr(value).chars().fold(String::new(), |mut out, c| {
            if c.is_ascii() {
                out.push(c)
            } else {
                print::write_escaped(&mut out, c)
            }
            out
        }),
    }
}

/// `template % operand`.
pub(crate) fn percent(template: &str, operand: &Value) -> Result<Value> {
    let tuple = as_sequence(operand).filter(|(kind, _)| kind.is_tuple());
    let mut values = tuple.as_ref().map_or(std::slice::from_ref(operand), |(_, items)| items).iter();
    let mut out = String::new();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('%') {
        out.push_str(before);
        rest = after;
        if eat(&mut rest, "%").is_some() {
            out.push('%');
            continue;
        }
        let mut named = None;
        if let Some((key, after)) = rest.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
            as_mapping(operand).ok_or_else(|| error("format requires a mapping"))?;
            named = Some(dict::host_get(operand, &key.into()).ok_or_else(|| error(format!("KeyError: '{key}'")))?);
            rest = after;
        }
        let mut next = || values.next().cloned().ok_or_else(|| error("not enough arguments for format string"));
        let spec = percent_spec(&mut rest, &mut next)?;
        out.push_str(&percent_value(spec, &named.map_or_else(next, Ok)?)?);
        limits::text(out.len())?;
    }
    // Python lets anything with items, a list too, go unused.
    let may_go_unused =
        tuple.is_none() && matches!(view(operand), View::Seq(_) | View::Dict(_) | View::Host(_) | View::Undefined);
    if values.len() > 0 && !may_go_unused {
        return Err(error("not all arguments converted during string formatting"));
    }
    checked_text(out + rest)
}

fn percent_spec(rest: &mut &str, next: &mut dyn FnMut() -> Result<Value>) -> Result<Spec> {
    let mut spec = Spec { align: Some('>'), ..Spec::default() };
    while let Some(flag) = eat(rest, "-+ #0") {
        match flag {
            '-' => spec.align = Some('<'),
            '#' => spec.alternate = true,
            '0' => spec.zero = true,
            sign => spec.sign = spec.sign.max(Some(sign)),
        }
    }
    let mut size = |rest: &mut &str| match eat(rest, "*") {
        Some(_) => int(&next()?).map(|size| usize::try_from(size.abs()).unwrap_or(usize::MAX)),
        None => Ok(eat_number(rest).unwrap_or(0)),
    };
    spec.width = size(rest)?;
    spec.precision = eat(rest, ".").map(|_| size(rest)).transpose()?;
    eat(rest, "hlL");
    spec.kind = Some(eat(rest, "sracdiuoxXeEfFgG").ok_or_else(|| match rest.chars().next() {
        Some(c) => error(format!("unsupported format character '{c}'")),
        None => error("incomplete format"),
    })?);
    spec.zero &= spec.align == Some('>') && !matches!(spec.kind, Some('s' | 'r' | 'a' | 'c'));
    spec.align = spec.align.filter(|_| !spec.zero);
    Ok(spec)
}

fn percent_value(spec: Spec, value: &Value) -> Result<String> {
    let kind = spec.kind.unwrap_or('s');
    match (kind, Number::of(value)) {
        ('s' | 'r' | 'a', _) => spec.text(&convert(value, kind)),
        ('c', None) if value.as_str().is_some() && value.len() == Some(1) => spec.text(&to_text(value)),
        ('d' | 'i' | 'u', Some(number)) => {
            let number = number.truncated()?;
            let digits = spec.precision.unwrap_or(0);
            let sign = if number.is_negative() { Some('-') } else { spec.sign };
            let body =
                Spec { zero: true, width: digits, ..Spec::default() }.pad("", &number.magnitude().to_string(), '>')?;
            spec.pad(&sign.map(String::from).unwrap_or_default(), &body, '=')
        }
        ('c' | 'o' | 'x' | 'X', Some(number)) => spec.number(&number),
        (_, Some(number)) => spec.number(&Number::Float(number.to_f64())),
        (_, None) => super::require(value)
            .and(Err(error(format!("%{kind} format: a real number is required, not {}", type_name(value))))),
    }
}

/// `template.format(...)`.
pub(super) fn braces(template: &str, args: Args, named: &Value) -> Result<Value> {
    checked_text(Fields { positional: args.positional(), named, next: 0 }.fill(template, 0)?)
}

struct Fields<'a> {
    positional: &'a [Value],
    named: &'a Value,
    next: usize,
}

impl Fields<'_> {
    fn fill(&mut self, mut rest: &str, depth: usize) -> Result<String> {
        let mut out = String::new();
        while let Some(at) = rest.find(['{', '}']) {
            let brace = &rest[at..=at];
            let after = &rest[at + 1..];
            out.push_str(&rest[..at]);
            if let Some(after) = after.strip_prefix(brace) {
                out.push_str(brace);
                rest = after;
                continue;
            }
            let mut open = 1;
            let end = after.find(|c| {
                open += i32::from(c == '{') - i32::from(c == '}');
                open == 0
            });
            let end = end
                .filter(|_| brace == "{" && depth < 2)
                .ok_or_else(|| error(format!("Single '{brace}' encountered in format string")))?;
            out.push_str(&self.field(&after[..end], depth)?);
            limits::text(out.len())?;
            rest = &after[end + 1..];
        }
        Ok(out + rest)
    }

    fn field(&mut self, field: &str, depth: usize) -> Result<String> {
        let (path, spec) = field.split_once(':').unwrap_or((field, ""));
        let value = match path.split_once('!') {
            Some((path, conversion @ ("s" | "r" | "a"))) => {
                convert(&self.find(path)?, conversion.as_bytes()[0].into()).into()
            }
            Some((_, conversion)) => return Err(error(format!("Unknown conversion specifier {conversion}"))),
            None => self.find(path)?,
        };
        let spec = self.fill(spec, depth + 1)?;
        match (view(&value), Number::of(&value)) {
            _ if spec.is_empty() => Ok(super::str(&value)),
            (_, Some(number)) => Spec::parse(&spec)?.number(&number),
            (View::Str(text), _) => match Spec::parse(&spec)? {
                spec @ Spec { kind: None | Some('s'), sign: None, grouping: None, .. } => spec.text(text),
                _ => Err(error(format!("Invalid format specifier '{spec}' for object of type 'str'"))),
            },
            (other, _) => {
                let own = if let View::Instance(class) = other { class.format(&spec) } else { None };
                own.ok_or_else(|| {
                    error(format!("unsupported format string passed to {}.__format__", type_name(&value)))
                })
            }
        }
    }

    fn find(&mut self, path: &str) -> Result<Value> {
        let (first, mut rest) = path.split_at(path.find(['.', '[']).unwrap_or(path.len()));
        let index = if first.is_empty() { Some(self.next) } else { first.parse().ok() };
        self.next += usize::from(first.is_empty());
        let mut value = match index {
            Some(index) => self
                .positional
                .get(index)
                .cloned()
                .ok_or_else(|| error(format!("Replacement index {index} out of range"))),
            None => dict::host_get(self.named, &first.into()).ok_or_else(|| error(format!("KeyError: '{first}'"))),
        }?;
        while let Some(mark) = eat(&mut rest, ".[") {
            super::require(&value)?;
            let key;
            (key, rest) = if mark == '[' {
                rest.split_once(']').unwrap_or((rest, ""))
            } else {
                rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()))
            };
            let found = if mark == '.' {
                attribute(&value, key)
            } else {
                item(&value, &key.parse::<u32>().map_or_else(|_| key.into(), Value::from))
            };
            value = found.unwrap_or_default();
        }
        Ok(value)
    }
}
