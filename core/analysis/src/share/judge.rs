//! Whether a named value is a secret, by its name and by its shape.

use dabble_engine::session::SECRET_PREFIX;

/// A plain word, so that the YAML or SQL which held the secret still parses.
pub const MASK: &str = "REDACTED";

/// What a name says about its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    /// `git_sha`, `tenant_id`: its value may look random, and is no secret.
    Identifier,
    Nothing,
    /// `token_column`, `password_file`: it is about a secret, and seldom is one.
    AboutSecret,
    /// `stripe_key`, `order_key`: only the value can tell.
    Key,
    Secret,
}

/// These count at the end of a word too, as in PGPASSWORD.
const SECRET_WORDS: &str = "password passwords passwd passphrase secret secrets token credential credentials creds \
    apikey accesskey privatekey secretkey authorization pwd";
/// These have other meanings, as in `pass_rate`, so they count only as the last word.
const LAST_SECRET_WORDS: &str = "pass pw pat salt pepper webhook";
const KEY_WORDS: &str = "key keys auth sig signature cookie login tokens";
const BEFORE_SECRET_KEY: &str = "api access private signing encryption license licence master auth";
const BEFORE_COLUMN_KEY: &str =
    "unique primary foreign surrogate natural business partition sort dist cluster join merge grain date time";
const COLUMN_ENDINGS: [&str; 6] = ["_id", "_sk", "_date", "_at", "_number", "_code"];
/// As in `ownerid`. Any word before `id` would take in `sendgrid`.
const BEFORE_ID: &str =
    "owner user account customer tenant org project record recordtype parent contact order client app";
const IDENTIFIER_WORDS: &str = "id ids uuid guid sha commit revision hash checksum version address";
const DESCRIBING_FIRST_WORDS: &str = "is has use using enable mask hide include exclude max min num";
const DESCRIBING_LAST_WORDS: &str = "column columns col cols field fields name names table tables schema database \
    model source type types count length limit days hours minutes seconds ttl expiry rate price symbol decimals enabled \
    policy format pattern regex prefix path file dir url uri";

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The lower-case words of `DB_PASSWORD_2`, `db-password` or `dbPassword`.
fn words_of_name(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in name.chars() {
        if letter.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
        previous = letter;
    }
    spaced.split_whitespace().map(String::from).collect()
}

pub fn hint_of(name: &str) -> Hint {
    if name.starts_with(SECRET_PREFIX) {
        return Hint::Secret;
    }
    let mut words = words_of_name(name);
    words.retain(|word| !is_among(word, "dev prod production staging test ci qa live old new"));
    let (Some(first), Some(last)) = (words.first(), words.last()) else { return Hint::Nothing };
    let has_key_after = |list: &str| words.windows(2).any(|pair| is_among(&pair[0], list) && pair[1] == "key");
    let has_secret_word = words.iter().any(|word| SECRET_WORDS.split(' ').any(|secret| word.ends_with(secret)));
    // Whoever knows a webhook's address can use it.
    let is_webhook = words.ends_with(&["webhook".into(), "url".into()]);
    let is_identifier =
        is_among(last, IDENTIFIER_WORDS) || last.strip_suffix("id").is_some_and(|stem| is_among(stem, BEFORE_ID));
    let describes = is_identifier || is_among(first, DESCRIBING_FIRST_WORDS) || is_among(last, DESCRIBING_LAST_WORDS);
    if is_webhook {
        Hint::Secret
    } else if has_secret_word || has_key_after(BEFORE_SECRET_KEY) || is_among(last, LAST_SECRET_WORDS) {
        if describes { Hint::AboutSecret } else { Hint::Secret }
    } else if is_identifier {
        Hint::Identifier
    } else if !describes && !has_key_after(BEFORE_COLUMN_KEY) && words.iter().any(|word| is_among(word, KEY_WORDS)) {
        Hint::Key
    } else {
        Hint::Nothing
    }
}

/// `is_a_name` tells whether the project's code uses the value as a name, such as a column's.
pub fn is_secret(hint: Hint, value: &str, is_a_name: bool) -> bool {
    if holds_nothing(value) {
        return false;
    }
    match hint {
        Hint::Identifier => false,
        Hint::Nothing => looks_random(value),
        Hint::AboutSecret => !is_plain(value),
        Hint::Key if is_number(value) => value.len() > 10,
        Hint::Key if !is_plain(value) => !is_a_name,
        Hint::Key => {
            let is_like_a_column =
                value.contains(' ') || COLUMN_ENDINGS.iter().any(|end| value.to_lowercase().ends_with(end));
            value.len() >= 8 && !is_a_name && !is_like_a_column
        }
        Hint::Secret => true,
    }
}

/// A switch, a small number, a column's type, a blockchain address, or what stands in a secret's place.
pub fn holds_nothing(value: &str) -> bool {
    let value = value.trim();
    !value.contains(char::is_alphanumeric)
        || value.trim_matches('\'') == MASK
        || is_among(&value.to_lowercase(), "true false yes no none null text string varchar")
        || (value.starts_with("0x") && value.len() == 42)
        || (is_number(value) && value.len() < 4)
        || ["{{", "{%", "${"].iter().any(|opening| value.contains(opening))
        || value.strip_prefix('$').is_some_and(|name| name.chars().all(|c| c.is_ascii_uppercase() || c == '_'))
}

/// SQL may use a value as it stands, so a number gets a number and a quoted string gets its quotes.
pub fn mask_for(value: &str) -> &'static str {
    match value {
        _ if is_number(value) => "0",
        _ if value.starts_with('\'') && value.ends_with('\'') => "'REDACTED'",
        _ => MASK,
    }
}

fn is_number(value: &str) -> bool {
    value.chars().all(|letter| letter.is_ascii_digit())
}

/// How often the text switches between letters and digits, or from a small letter to a capital.
fn changes_of_kind(text: &str) -> usize {
    let changes = |pair: &&[u8]| {
        let is_inside_word = pair.iter().all(u8::is_ascii_alphanumeric);
        let is_new_capital = pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
        is_inside_word && (pair[0].is_ascii_digit() != pair[1].is_ascii_digit() || is_new_capital)
    };
    text.as_bytes().windows(2).filter(changes).count()
}

/// Made of ordinary words, numbers and dates, such as `order_date`, `eu-west-1` or `Europe/Dublin`.
pub fn is_plain(value: &str) -> bool {
    let is_word = |word: &str| {
        let is_name = word.chars().all(char::is_alphabetic) && changes_of_kind(word) * 4 < word.len();
        let is_numbered_name = value.contains('_') && changes_of_kind(word) == 1;
        word.len() <= 5 || (word.chars().count() < 16 && (is_name || is_numbered_name || is_number(word)))
    };
    let is_shouted = |word: &str| word.len() > 4 && word.chars().all(|letter| letter.is_ascii_uppercase());
    let mut words = value.split(|letter: char| !letter.is_alphanumeric());
    let mixes_styles = value.contains(char::is_lowercase) && words.clone().any(is_shouted);
    !value.contains(['!', '#', '$', '^', '&', '*']) && !mixes_styles && words.all(is_word)
}

/// Like a generated key, or like a password that was made to meet a site's rules.
pub fn looks_random(value: &str) -> bool {
    let is_uuid = |run: &str| run.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
    let is_generated = |run: &str| {
        let has_long_word = run.split(['_', '-', '/']).any(|word| word.len() >= 12);
        let is_mixed = changes_of_kind(run) * 5 >= run.len() && run.contains(|letter: char| letter.is_ascii_digit());
        run.len() >= 16 && has_long_word && is_mixed && !is_uuid(run) && !holds_nothing(run)
    };
    let is_made_by_rules = value.len() >= 8
        && value.contains(['!', '#', '$', '&', '*', '@'])
        && !value.contains([' ', '.', '%', '[', '(', '{', '\\'])
        && changes_of_kind(value) >= 3;
    is_made_by_rules || value.split(|c: char| !c.is_ascii_alphanumeric() && !"+/_-".contains(c)).any(is_generated)
}

/// Whether the same text elsewhere must be the same secret. Values such as `test`, `123456` and `postgres` can appear
/// by chance.
pub fn is_distinctive(value: &str) -> bool {
    let stem = value.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_words = stem.chars().all(|letter| letter.is_alphabetic() || letter == '_') && changes_of_kind(stem) == 0;
    let is_name_of_variable = stem.contains('_') && !stem.contains(char::is_lowercase);
    let ends_in_counting = "1234567890".starts_with(&value[stem.len()..]);
    let is_ordinary = is_words && ends_in_counting && (value.len() < 16 || is_name_of_variable);
    let is_number_or_date = !value.contains(char::is_alphabetic) && (value.len() < 16 || !is_number(value));
    value.len() >= 6 && !is_ordinary && !is_number_or_date && !holds_nothing(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_judged_by_its_words() {
        for (hint, names) in [
            (Hint::Secret, "PGPASSWORD dbPassword stripe_api_key GH_PAT TOKEN_GITHUB DB_PASS_PROD DBT_ENV_SECRET_URL"),
            (Hint::Key, "STRIPE_KEY order_key basic_auth"),
            (Hint::AboutSecret, "token_column password_min_length AWS_ACCESS_KEY_ID mask_passwords"),
            (Hint::Nothing, "pass_rate unique_key monkey tokenizer author PATH secretary key_columns"),
            (Hint::Identifier, "GIT_SHA tenant_id default_ownerid"),
        ] {
            for name in names.split(' ') {
                assert_eq!(hint_of(name), hint, "{name}");
            }
        }
    }

    #[test]
    fn only_generated_text_looks_random() {
        for value in ["q7Zp2LmX9vRt4KwB8nYc", "9f86d081884c7d659a2feaa0c55ad015", "Tr0ub4dor&3"] {
            assert!(looks_random(value), "{value}");
        }
        for value in [
            "analytics_2024_q1_orders_v2",
            "CustomerLifetimeValueByRegion",
            "2024-07-10T12:00:00Z",
            "123e4567-e89b-12d3-a456-426614174000",
            "s3://bucket-1/a1/b2/c3/d4/e5",
            "^[A-Z]2x3y4$",
        ] {
            assert!(!looks_random(value), "{value}");
        }
    }

    #[test]
    fn ordinary_values_are_not_distinctive() {
        for value in ["test", "123456", "postgres", "Password1", "admin123", "2024-01-01", "SNOWFLAKE_PASSWORD"] {
            assert!(!is_distinctive(value), "{value}");
        }
        for value in ["hunter22", "Hunter-22", "correct_horse_battery", "Tr0ub4dor&3"] {
            assert!(is_distinctive(value), "{value}");
        }
    }
}
