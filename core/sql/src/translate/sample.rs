//! SAMPLE and TABLESAMPLE. The rows are chosen at random, so they are not the ones that the warehouse would choose.

use sqlparser::ast::{Expr, TableFactor, TableSampleKind, TableSampleUnit};

use super::from::Joined;
use super::query::selecting;
use super::{Constant, Result, Translator};

impl Translator<'_> {
    /// `None` if the item has no sample.
    pub(super) fn sampled(&mut self, factor: &TableFactor) -> Option<Result<Joined>> {
        let (TableFactor::Table { sample: Some(kind), .. } | TableFactor::Derived { sample: Some(kind), .. }) = factor
        else {
            return None;
        };
        Some(self.sample(factor.clone(), kind))
    }

    fn sample(&mut self, mut whole: TableFactor, kind: &TableSampleKind) -> Result<Joined> {
        if let TableFactor::Table { sample, .. } | TableFactor::Derived { sample, .. } = &mut whole {
            *sample = None;
        }
        let input = self.factor(&whole)?;
        let (TableSampleKind::BeforeTableAlias(sample) | TableSampleKind::AfterTableAlias(sample)) = kind;
        let (Some(quantity), None, None) = (&sample.quantity, &sample.bucket, &sample.offset) else {
            return Err(self.unsupported_syntax(sample));
        };
        let size = self.written_number(&quantity.value)?;
        let method = match quantity.unit {
            Some(TableSampleUnit::Rows) => format!("reservoir({size} rows)"),
            _ => format!("bernoulli({size} percent)"),
        };
        let seed =
            sample.seed.as_ref().map(|seed| self.written_number(&Expr::Value(seed.value.clone()))).transpose()?;
        let seed = seed.map_or(String::new(), |seed| format!(" repeatable ({seed})"));
        let shown = input.columns.into_iter().filter(|column| !column.is_hidden).collect();
        let (sql, columns) =
            self.read(&selecting(shown, &format!("{}\nusing sample {method}{seed}", input.sql)), "sample");
        Ok(Joined::new(sql, input.inputs.into_iter().next().map(|input| input.path).unwrap_or_default(), columns))
    }

    fn written_number(&mut self, expr: &Expr) -> Result<String> {
        match self.expression(expr)?.constant {
            Some(Constant::Number(digits)) => Ok(digits.to_string()),
            _ => Err(self.unsupported("a sample whose size or seed is not a plain number")),
        }
    }
}
