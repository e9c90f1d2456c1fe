//! Small helpers for text.

pub fn join<T: AsRef<str>>(parts: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut text = String::new();
    for (index, part) in parts.into_iter().enumerate() {
        text.extend([if index == 0 { "" } else { separator }, part.as_ref()]);
    }
    text
}

pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Each place where `word` stands in `text`, and not as part of a longer word.
pub fn find_word<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> {
    let places = text.match_indices(word).map(|(start, _)| start);
    places.filter(move |start| !text[..*start].ends_with(is_word) && !text[start + word.len()..].starts_with(is_word))
}
