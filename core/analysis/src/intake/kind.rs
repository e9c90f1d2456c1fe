//! What a column holds, judged by its name.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Key,
    Integer,
    Decimal,
    Boolean,
    Date,
    Timestamp,
    Text,
}

impl Kind {
    pub fn of_name(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let first = *words.first()?;
        let last = *words.last()?;
        let ends = |endings: &str| endings.split_whitespace().any(|ending| last.ends_with(ending));
        let has = |any: &str| words.iter().any(|word| is_one_of(word, any));
        Some(match () {
            _ if is_one_of(first, "is has was") || last == "active" || ends("isactive deleted enabled") => {
                Self::Boolean
            }
            _ if ends("key") || first == "id" || (ends("id") && !ends("paid valid void")) => Self::Key,
            _ if is_one_of(last, "at ts synced created updated modified") || ends("time timestamp") => Self::Timestamp,
            _ if is_one_of(last, "on dt day dob") || ends("date") || first == "date" => Self::Date,
            _ if ends("name type status code description category method") => Self::Text,
            _ if has("amount total revenue fee tax rate value score") => Self::Decimal,
            _ if ends("price cost discount balance bal distance weight latitude longitude") => Self::Decimal,
            _ if has("count num number age year nights days cents") || ends("quantity qty size") => Self::Integer,
            _ => return None,
        })
    }
}

pub fn is_one_of(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|known| word.eq_ignore_ascii_case(known))
}
