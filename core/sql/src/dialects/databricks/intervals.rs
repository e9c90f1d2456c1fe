//! Spark's intervals, whose type is a range of units such as DAY TO SECOND. The range decides whether a date stays a
//! date when the interval is added, and what the interval is as a text or a number.

use crate::translate::{Result, Translator, Type, Value};

const UNITS: [&str; 6] = ["year", "month", "day", "hour", "minute", "second"];
const DAY: usize = 2;
/// The months in each of the first two units, and the microseconds in each of the others.
const SIZES: [i64; 6] = [12, 1, 86_400_000_000, 3_600_000_000, 60_000_000, 1_000_000];
/// Units that only a literal has, each with the unit that it counts as, and its microseconds.
const OTHER_UNITS: [(&str, usize, i64); 3] =
    [("week", DAY, 7 * SIZES[DAY]), ("millisecond", 5, 1000), ("microsecond", 5, 1)];

/// Its position in `UNITS`, and its size.
fn unit(word: &str) -> Option<(usize, i64)> {
    let word = word.to_ascii_lowercase();
    let word = word.strip_suffix('s').unwrap_or(&word);
    let other = OTHER_UNITS.iter().find(|other| other.0 == word).map(|other| (other.1, other.2));
    other.or_else(|| UNITS.iter().position(|unit| *unit == word).map(|position| (position, SIZES[position])))
}

pub fn is_unit(word: &str) -> bool {
    unit(word).is_some()
}

fn type_of_range(first: usize, last: usize) -> Type {
    Type::IntervalIn(if first == last {
        UNITS[first].into()
    } else {
        format!("{} to {}", UNITS[first], UNITS[last]).into()
    })
}

fn range_of(own: &Type) -> Option<(usize, usize)> {
    let Type::IntervalIn(units) = own else { return None };
    let (first, last) = units.split_once(" to ").unwrap_or((units, units));
    Some((unit(first)?.0, unit(last)?.0))
}

/// There is none for months with days.
pub fn common_type(a: &Type, b: &Type) -> Option<Type> {
    let (Some(a), Some(b)) = (range_of(a), range_of(b)) else { return Some(Type::Interval) };
    ((a.0 < DAY) == (b.0 < DAY)).then(|| type_of_range(a.0.min(b.0), a.1.max(b.1)))
}

/// Reads `1 day - 2 hours` or `1 02:03 day to minute`.
pub fn literal(translator: &mut Translator, written: &str) -> Result<Value> {
    let spaced = written.to_ascii_lowercase().replace("- -", "").replace("- ", "-").replace("+ ", "");
    let words: Vec<&str> = spaced.trim().trim_start_matches("interval").split_whitespace().collect();
    let terms = match &words[..] {
        [amounts @ .., first, "to", last] => terms_of_range(&amounts.join(" "), first, last),
        _ => words.chunks(2).map(|pair| term(pair[0], unit(pair.get(1)?)?)).collect(),
    };
    let terms = terms.unwrap_or_default();
    let total = terms.iter().try_fold(0_i64, |total, term| total.checked_add(term.1));
    let units = terms.iter().map(|term| term.0);
    let (Some(first), Some(last), Some(total)) = (units.clone().min(), units.max(), total) else {
        return Err(translator.invalid(format!("`{written}` is not an interval. Write one such as `interval 3 days`.")));
    };
    let sql = match last {
        ..DAY => format!("to_months({total})"),
        _ if first < DAY => {
            return Err(translator.invalid("An interval cannot mix years or months with smaller units."));
        }
        DAY => format!("to_days({})", total / SIZES[DAY]),
        _ => format!("to_microseconds({total})"),
    };
    let value = translator.typed(sql, type_of_range(first, last));
    translator.facts_mut(&value).is_simple = true;
    Ok(value)
}

/// The unit's position, and the months or microseconds. Only seconds may have a fraction.
fn term(amount: &str, (position, size): (usize, i64)) -> Option<(usize, i64)> {
    let Some((whole, fraction)) = amount.split_once('.') else {
        return Some((position, amount.parse::<i64>().ok()?.checked_mul(size)?));
    };
    let microseconds = format!("{whole}{fraction:0<6.6}").parse().ok()?;
    (size == SIZES[5]).then_some((position, microseconds))
}

fn terms_of_range(amounts: &str, first: &str, last: &str) -> Option<Vec<(usize, i64)>> {
    let positions = unit(first)?.0..=unit(last)?.0;
    let sign = if amounts.starts_with('-') { "-" } else { "" };
    let amounts: Vec<&str> = amounts.trim_start_matches(['-', '+']).split(['-', ' ', ':']).collect();
    if amounts.len() != positions.clone().count() {
        return None;
    }
    positions
        .zip(amounts)
        .map(|(position, amount)| term(&format!("{sign}{amount}"), (position, SIZES[position])))
        .collect()
}

/// `@in_units(interval, 'day to second')`. The units of `make_interval` are `calendar`.
pub fn in_units(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    Ok(translator.retype(&values[0], Type::IntervalIn(values[1].text().unwrap_or_default().into())))
}

/// `@units(interval)`, such as `day to second`.
pub fn units(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    match translator.type_of(&values[0]) {
        Type::IntervalIn(units) => Ok(translator.string(&units)),
        _ if values[0].is_null() => Ok(translator.string("day")),
        _ => Err(unknown_units(translator)),
    }
}

/// `@last_unit(interval)`
pub fn last_unit(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let units = units(translator, values)?;
    Ok(translator.string(units.text().and_then(|units| units.rsplit(' ').next()).unwrap_or_default()))
}

/// `@holds_months(interval)` is `only`, `never` or `maybe`.
pub fn holds_months(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let range = range_of(&translator.type_of(&values[0]));
    Ok(translator.string(range.map_or("maybe", |(first, _)| if first < DAY { "only" } else { "never" })))
}

fn unknown_units(translator: &Translator) -> crate::translate::Refusal {
    translator.unsupported("this use of an interval whose units it does not know, such as one from a table")
}

/// `@interval_text(interval)`, such as `INTERVAL '1 02:03' DAY TO MINUTE`.
pub fn text(translator: &mut Translator, values: &[Value]) -> Result<Value> {
    let own = translator.type_of(&values[0]);
    let (first, last) = range_of(&own).ok_or_else(|| unknown_units(translator))?;
    let name = translator.rules.type_name(&own).to_uppercase().replace("INTERVAL ", "");
    let total = translator.call(if last < DAY { "_months_in" } else { "_microseconds_in" }, values)?;
    let mut pieces = vec!["if(_total < 0, '-', '')".to_owned()];
    for position in first..=last {
        let within = if position == first { String::new() } else { format!(" % {}", SIZES[position - 1]) };
        let before = if position == first { "" } else { ["", "-", "", " ", ":", ":"][position] };
        let width = if position > DAY { "02" } else { "" };
        pieces.push(format!("printf('{before}%{width}d', abs(_total){within} // {})", SIZES[position]));
    }
    if last == 5 {
        pieces.push("rtrim(rtrim(printf('.%06d', abs(_total) % 1000000), '0'), '.')".into());
    }
    let text = format!("'INTERVAL ''' || {} || ''' {name}'", pieces.join(" || "));
    Ok(translator.typed(format!("list_transform([{total}], lambda _total: {text})[1]"), Type::Text))
}
