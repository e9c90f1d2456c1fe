//! Finds the keys that lead to a place in a YAML file. It goes by indentation alone, because half-typed YAML rarely
//! parses.

pub struct Level<'a> {
    pub key: &'a str,
    /// The `name:` of the list item below this key that we are in.
    pub name: Option<&'a str>,
    indent: usize,
}

#[derive(Default)]
pub struct Outline<'a> {
    /// The keys that lead here, outermost first.
    pub levels: Vec<Level<'a>>,
    /// Whether the value of the last key is expected here, rather than a new key.
    pub is_value: bool,
    pub is_item: bool,
}

impl<'a> Outline<'a> {
    /// The outline of the place where `text` ends. `None` inside a comment.
    pub(crate) fn at_end_of(text: &'a str) -> Option<Self> {
        let mut outline = Self::default();
        let (earlier, last) = text.trim_start_matches('\u{feff}').rsplit_once('\n').unwrap_or(("", text));
        for line in earlier.lines().map(without_comment).filter(|line| !line.trim().is_empty()) {
            outline.read(line);
        }
        outline.read(last);
        (without_comment(last) == last).then_some(outline)
    }

    fn read(&mut self, line: &'a str) {
        let mut content = line.trim_start();
        self.is_value = false;
        self.is_item = false;
        while let Some(item) = content.strip_prefix("- ") {
            content = item.trim_start();
            self.is_item = true;
        }
        let indent = line.len() - content.len();
        self.levels.retain(|level| level.indent < indent);
        if let Some(list) = self.levels.last_mut().filter(|_| self.is_item) {
            list.name = None;
        }
        // For each open `[` or `{`: how many levels are outside it, and whether it opens a list.
        let mut flow: Vec<(usize, bool)> = Vec::new();
        let mut start = 0;
        for (index, mark) in content.match_indices([':', ',', '[', ']', '{', '}']) {
            let before = unquoted(&content[start..index]);
            let after = &content[index + 1..];
            match mark {
                ":" if !self.is_value && (after.is_empty() || after.starts_with(' ')) => {
                    if let Some(list) = self.levels.last_mut().filter(|_| before == "name") {
                        list.name = after.split([',', '}']).next().map(unquoted);
                    }
                    self.levels.push(Level { key: before, name: None, indent });
                    self.is_value = true;
                    self.is_item = false;
                }
                "[" | "{" if content[start..index].trim().is_empty() => flow.push((self.levels.len(), mark == "[")),
                "]" | "}" if !flow.is_empty() => {
                    flow.pop();
                }
                "," if !flow.is_empty() => {}
                _ => continue,
            }
            if let Some((outside, is_list)) = flow.last().filter(|_| mark != ":") {
                self.levels.truncate(*outside);
                self.is_value = false;
                self.is_item = *is_list;
            }
            start = index + 1;
        }
    }

    pub fn keys(&self) -> Vec<&'a str> {
        self.levels.iter().map(|level| level.key).collect()
    }

    pub(crate) fn name_under(&self, key: &str) -> Option<&'a str> {
        self.levels.iter().find(|level| level.key == key)?.name
    }
}

fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['\'', '"'])
}

fn without_comment(line: &str) -> &str {
    let is_comment = |(index, _): &(usize, &str)| *index == 0 || line[..*index].ends_with(' ');
    line.match_indices('#').find(is_comment).map_or(line, |(index, _)| &line[..index])
}
