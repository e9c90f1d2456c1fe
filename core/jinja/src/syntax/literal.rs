//! String literals, with Python's escapes.

use std::iter::Peekable;
use std::str::Chars;

/// The value of one or more adjacent quoted strings.
pub fn strings(source: &str) -> Result<String, &'static str> {
    let mut value = String::with_capacity(source.len());
    let mut chars = source.chars().peekable();
    while let Some(quote) = chars.find(|c| matches!(c, '\'' | '"')) {
        while let Some(c) = chars.next().filter(|&c| c != quote) {
            match c {
                '\\' => escape(&mut chars, &mut value)?,
                '\r' if chars.peek() == Some(&'\n') => {}
                '\r' => value.push('\n'),
                c => value.push(c),
            }
        }
    }
    Ok(value)
}

fn escape(chars: &mut Peekable<Chars>, value: &mut String) -> Result<(), &'static str> {
    let Some(letter) = chars.next() else { return Ok(()) };
    let mut hex = |count: usize, problem: &'static str| {
        (0..count)
            .try_fold(0u32, |code, _| Some(code * 16 + chars.next()?.to_digit(16)?))
            .and_then(char::from_u32)
            .ok_or(problem)
    };
    let meant = match letter {
        '\\' | '\'' | '"' => letter,
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        'x' => hex(2, "truncated \\xXX escape")?,
        'u' => hex(4, "truncated or illegal \\uXXXX escape")?,
        'U' => hex(8, "truncated or illegal \\UXXXXXXXX escape")?,
        'N' => return Err("\\N{name} escapes are not supported; write the character itself"),
        '0'..='7' => {
            let more = std::iter::from_fn(|| chars.next_if(|c| c.is_digit(8))).take(2);
            let code =
                std::iter::once(letter).chain(more).fold(0, |code, digit| code * 8 + (digit as u32 - '0' as u32));
            char::from_u32(code).unwrap_or_default()
        }
        '\n' => return Ok(()),
        '\r' => {
            chars.next_if_eq(&'\n');
            return Ok(());
        }
        // An unknown escape keeps its backslash, which patterns such as '\w+' rely on.
        _ => {
            value.push('\\');
            letter
        }
    };
    value.push(meant);
    Ok(())
}
