//! The text of a float, as a cast gives it.

use std::ops::Range;

pub struct FloatText {
    /// SQL for the digits of a DOUBLE that is not negative, as `printf('%.15g', {})` gives them. `{}` stands for the
    /// number. [`SHORTEST`] gives as few digits as will read back as the same number.
    pub digits: &'static str,
    /// The powers of ten that are written with no exponent.
    pub plain: Range<i32>,
    /// Whether 5 is `5.0`, and 1e20 is `1.0E20`.
    pub always_has_point: bool,
    /// The `printf` format of the exponent, such as `e%+03d` or `E%d`.
    pub exponent: &'static str,
    pub infinity: &'static str,
    pub not_a_number: &'static str,
}

pub const SHORTEST: &str = "{}::varchar";

/// The same for a FLOAT, whose own text in DuckDB can have more digits than it needs.
pub const SHORTEST_OF_FLOAT: &str = "list_filter([printf('%.6g', {}), printf('%.7g', {}), printf('%.8g', {}), \
                                     printf('%.9g', {})], lambda digits: digits::float = {})[1]";

impl FloatText {
    /// SQL for the text of `number`, which is SQL that is safe beside any operator.
    pub fn print(&self, number: &str) -> String {
        let Self { plain: Range { start, end }, exponent, infinity, not_a_number, .. } = self;
        let whole_end = if self.always_has_point { ".0" } else { "" };
        let digits = "trim(replace(split_part(written, 'e', 1), '.', ''), '0')";
        let power = "coalesce(try_cast(split_part(written, 'e', 2) as integer), 0) - 1 + if(written like '0.%', \
                     -length(regexp_extract(written, '^0[.](0*)', 1)), length(regexp_extract(written, '^[0-9]+')))";
        let point_after = |count: &str| {
            let fraction =
                format!("if(length((it).digits) > {count}, '.' || (it).digits[{count} + 1:], '{whole_end}')");
            format!("rpad((it).digits, {count}, '0') || {fraction}")
        };
        let text = format!(
            "case when (it).digits = '' then '0{whole_end}' \
             when (it).power < {start} or (it).power >= {end} then {} || printf('{exponent}', (it).power) \
             when (it).power < 0 then '0.' || repeat('0', -(it).power - 1) || (it).digits else {} end",
            point_after("1"),
            point_after("(it).power + 1"),
        );
        let written = self.digits.replace("{}", &format!("abs({number})"));
        let parts =
            format!("list_transform([{written}], lambda written: {{'digits': {digits}, 'power': ({power})::integer}})");
        let unsigned = format!("if(isinf({number}), '{infinity}', list_transform({parts}, lambda it: {text})[1])");
        let any = format!("if(isnan({number}), '{not_a_number}', if(signbit({number}), '-', '') || {unsigned})");
        if self.digits != SHORTEST {
            return any;
        }
        // For most numbers, DuckDB's own text is right or nearly so.
        let own = format!("{number}::varchar");
        let own = if self.always_has_point { own } else { format!("rtrim(rtrim({own}, '0'), '.')") };
        format!("if(abs({number}) >= 1e{} and abs({number}) < 1e{}, {own}, {any})", start.max(&-4), end.min(&15))
    }
}
