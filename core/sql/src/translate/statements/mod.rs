//! Statements.

use super::{Result, Translator};

impl Translator<'_> {
    pub(super) fn statement(&mut self) -> Result<String> {
        let first = crate::tokens(self.source, self.dialect).next();
        if !first.is_some_and(|first| first.is_any(&["select", "with", "values", "("])) {
            return Ok(self.source.into());
        }
        let query = self.parsing(|translator, parser| translator.parsed(parser.parse_query()))?;
        Ok(self.query(&query)?.sql)
    }
}
