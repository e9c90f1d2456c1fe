//! Small helpers for text.

pub fn join<T: AsRef<str>>(parts: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut text = String::new();
    for (index, part) in parts.into_iter().enumerate() {
        text.extend([if index == 0 { "" } else { separator }, part.as_ref()]);
    }
    text
}
