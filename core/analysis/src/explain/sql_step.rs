//! Which relations a script of the user's own writes to, as far as its statements name them.

use dabble_engine::relation::Relation;
use dabble_engine::sql::tokens;

pub struct Write {
    pub target: Name,
    pub effect: Effect,
    pub reads: Vec<Name>,
}

pub enum Effect {
    /// None of the rows that it had are left.
    Replaces,
    Adds,
}

/// The parts of a relation's name, in lower case.
pub struct Name(Vec<String>);

const DEFAULT_SCHEMA: &str = "main";
/// What may stand between a statement's verb and the name of its relation.
const FILLERS: [&str; 10] = ["or", "replace", "ignore", "table", "view", "if", "not", "exists", "into", "from"];

pub fn writes(sql: &str) -> Vec<Write> {
    let words: Vec<_> = tokens(sql).map(|token| token.text.to_lowercase()).collect();
    let statements = || words.split(|word| word == ";");
    if statements().any(|words| words.first().is_some_and(|verb| verb == "rollback")) {
        return Vec::new();
    }
    statements().filter_map(write).collect()
}

fn write(words: &[String]) -> Option<Write> {
    let (verb, words) = words.split_first()?;
    let (fillers, rest) = words.split_at(words.iter().position(|word| !FILLERS.contains(&word.as_str()))?);
    let has = |words: &[String], wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    let effect = match verb.as_str() {
        "insert" | "merge" => Effect::Adds,
        "truncate" => Effect::Replaces,
        "delete" if !has(rest, &["where"]) => Effect::Replaces,
        "create" | "drop" if has(fillers, &["table", "view"]) && !has(fillers, &["not"]) => Effect::Replaces,
        _ => return None,
    };
    let read = (0..rest.len()).filter(|index| has(&rest[*index..=*index], &["from", "join"]));
    Some(Write { target: Name::at(rest), effect, reads: read.map(|index| Name::at(&rest[index + 1..])).collect() })
}

impl Name {
    fn at(words: &[String]) -> Self {
        let dots = words.iter().skip(1).step_by(2).take_while(|word| *word == ".").count();
        Self(words.iter().step_by(2).take(dots + 1).map(|part| part.trim_matches('"').into()).collect())
    }

    pub fn means(&self, relation: &Relation) -> bool {
        let [database, schema, name] = relation.parts().map(|part| part.as_deref().unwrap_or_default().to_lowercase());
        match &self.0[..] {
            [own] => *own == name && schema == DEFAULT_SCHEMA,
            [outer, own] => *own == name && (*outer == schema || (*outer == database && schema == DEFAULT_SCHEMA)),
            parts => *parts == [database, schema, name],
        }
    }
}
