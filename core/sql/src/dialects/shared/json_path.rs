//! Paths into JSON, such as `$.items[0]['unit price']`.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Key(String),
    /// Counted from 0.
    Index(u32),
    /// `[*]`
    EveryItem,
}

/// Reads what follows a path's `$`: `.key`, `."key"`, `['key']`, `["key"]`, `[key]`, `[0]` and `[*]`.
pub fn read(path: &str) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    let mut rest = path;
    while !rest.is_empty() {
        let (step, after) = match rest.strip_prefix('.') {
            Some(bracket) if bracket.starts_with('[') => bracketed(&bracket[1..])?,
            Some(key) => dotted(key)?,
            None => bracketed(rest.strip_prefix('[')?)?,
        };
        steps.push(step);
        rest = after;
    }
    Some(steps)
}

fn dotted(text: &str) -> Option<(Step, &str)> {
    if text.starts_with('"') {
        return quoted(text);
    }
    let (key, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
    (!key.is_empty() && key != "*").then(|| (Step::Key(key.into()), rest))
}

fn bracketed(text: &str) -> Option<(Step, &str)> {
    let text = text.trim_start();
    if text.starts_with(['\'', '"']) {
        let (key, rest) = quoted(text)?;
        return Some((key, rest.trim_start().strip_prefix(']')?));
    }
    let (inner, rest) = text.split_once(']')?;
    let step = match inner.trim_end() {
        "*" => Step::EveryItem,
        key if key.starts_with(char::is_alphabetic) => Step::Key(key.into()),
        index => Step::Index(index.parse().ok()?),
    };
    Some((step, rest))
}

fn quoted(text: &str) -> Option<(Step, &str)> {
    let mut characters = text.chars();
    let mark = characters.next()?;
    let mut key = String::new();
    loop {
        match characters.next()? {
            '\\' => key.push(characters.next()?),
            end if end == mark => return Some((Step::Key(key), characters.as_str())),
            other => key.push(other),
        }
    }
}

/// The path for DuckDB's JSON functions.
pub fn print(steps: &[Step]) -> String {
    // In a path that starts with `$`, DuckDB takes no empty key, and reads the key `*` as all keys, even in quotes.
    let needs_pointer = steps.iter().any(|step| matches!(step, Step::Key(key) if key.is_empty() || key == "*"));
    let text = |step: &Step| match step {
        Step::Key(key) if needs_pointer => format!("/{}", key.replace('~', "~0").replace('/', "~1")),
        Step::Index(index) if needs_pointer => format!("/{index}"),
        Step::Key(key) if key.chars().all(|c| c.is_alphanumeric() || c == '_') => format!(".{key}"),
        Step::Key(key) => format!(".\"{}\"", key.replace('\\', "\\\\").replace('"', "\\\"")),
        Step::Index(index) => format!("[{index}]"),
        Step::EveryItem => "[*]".into(),
    };
    let start = if needs_pointer { "" } else { "$" };
    steps.iter().map(text).fold(start.into(), |path, step| path + &step)
}
