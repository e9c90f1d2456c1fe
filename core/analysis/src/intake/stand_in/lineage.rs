//! Follows column names back through models to the sources that must have them.

use dabble_engine::manifest::NodeId;
use dabble_engine::sql::Dialect;
use dabble_sql::ast::{Expr, UnaryOperator, Value};
use dabble_sql::{Catalog, ColumnUse, Columns, Computed, Origin, TableRead, function_name, operands, parse};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::clues::Clues;
use crate::intake::dialect::DATE_PARTS;
use crate::intake::kind::{Kind, is_one_of};

/// A source's columns are not listed in advance. Each column that a model reads from it is added. A table's id is its
/// node's id.
#[derive(Default)]
pub struct Lineage {
    /// By schema and name, in lower case.
    pub relations: FxHashMap<[String; 2], Columns>,
    /// By name, in lower case.
    pub columns: FxHashMap<NodeId, IndexMap<String, Clues>>,
    /// Columns that a join or a test expects to be equal.
    pub links: Vec<(Origin, Origin)>,
}

impl Lineage {
    /// The query's columns, and whether all of it could be read.
    pub fn read(&mut self, sql: &str) -> (Columns, bool) {
        let tree = parse(sql, Dialect::DuckDb);
        (tree.resolve(self).output, tree.problem().is_none())
    }

    /// The source columns that `name` comes from. If a source must have the column, it is added there.
    pub fn resolve(&mut self, columns: &Columns, name: &str) -> Vec<Origin> {
        let origins = columns.origins_of(name, self);
        self.note(&origins, |_| {});
        origins
    }

    pub fn note(&mut self, origins: &[Origin], note: impl Fn(&mut Clues)) {
        for Origin { table, column } in origins {
            let entry = self.columns.entry(*table).or_default().entry(column.to_lowercase());
            note(entry.or_insert_with(|| Clues { name: column.clone(), ..Clues::default() }));
        }
    }

    pub fn link(&mut self, left: &[Origin], right: &[Origin]) {
        for (a, b) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))).filter(|(a, b)| a.table != b.table) {
            self.note(&[a.clone(), b.clone()], |clues| clues.is_joined = true);
            self.links.push((a.clone(), b.clone()));
        }
    }

    /// A macro that asks the warehouse for a table's columns finds none yet, and writes `cast(null as type) as name`
    /// for each. Where a source declares that column, it will be passed on.
    fn filled_in(&mut self, item: &Computed) -> Vec<Origin> {
        let Expr::Cast { expr, data_type, .. } = item.expr else { return Vec::new() };
        if !matches!(&**expr, Expr::Value(literal) if literal.value == Value::Null) {
            return Vec::new();
        }
        let sources = item.inputs.iter().flat_map(|input| &input.columns.unlisted).flat_map(|it| &it.tables);
        let declaring = sources.filter(|source| self.has_column(**source, item.name));
        let origins: Vec<_> = declaring.map(|source| Origin { table: *source, column: item.name.into() }).collect();
        let kind = Kind::of_type(&data_type.to_string()).filter(|kind| *kind != Kind::Text);
        self.note(&origins, |clues| clues.used_as = kind.or(clues.used_as));
        origins
    }
}

impl Catalog for Lineage {
    fn columns(&mut self, table: &TableRead) -> Columns {
        let key = table.path.last_chunk::<2>().map(|parts| parts.each_ref().map(|part| part.to_lowercase()));
        key.and_then(|key| self.relations.get(&key).cloned()).unwrap_or_else(Columns::unknown)
    }

    fn has_column(&self, table: NodeId, name: &str) -> bool {
        self.columns.get(&table).is_some_and(|columns| columns.contains_key(&name.to_lowercase()))
    }

    fn column_used(&mut self, used: &ColumnUse) {
        if !is_date_part(used) {
            self.note(used.origins, |clues| clues.see_use(used));
        }
    }

    fn columns_compared(&mut self, left: &[Origin], right: &[Origin]) {
        self.link(left, right);
    }

    fn origins_of_computed(&mut self, item: &Computed) -> Vec<Origin> {
        match item.reads {
            [only] if keeps_meaning(item.expr) => only.clone(),
            _ => self.filled_in(item),
        }
    }
}

/// Other warehouses write the unit of `dateadd(day, 1, x)` as a bare word, where DuckDB writes a string.
fn is_date_part(used: &ColumnUse) -> bool {
    let Some((parent @ Expr::Function(call), _)) = used.parent else { return false };
    if used.qualifier.is_some() || !is_one_of(used.name, DATE_PARTS) {
        return false;
    }
    let name = function_name(call);
    let takes_unit = ["date", "time", "last_"].iter().any(|start| name.starts_with(start))
        && ["add", "sub", "diff", "trunc", "part", "day"].iter().any(|end| name.ends_with(end));
    let is_quoted_unit = |argument: &&Expr| {
        matches!(argument, Expr::Value(literal)
        if matches!(&literal.value, Value::SingleQuotedString(text) if is_one_of(text, DATE_PARTS)))
    };
    let arguments = operands(parent);
    let has_interval = arguments.iter().any(|argument| matches!(argument, Expr::Interval(_)));
    takes_unit && arguments.len() > 1 && !has_interval && !arguments.iter().any(is_quoted_unit)
}

/// Whether an expression passes on its one column, changed only by a cast, a trim or similar. A test on the result then
/// shows what the column must hold.
fn keeps_meaning(expr: &Expr) -> bool {
    match expr {
        Expr::Function(call) => {
            let is_measure = is_one_of(&function_name(call), "count md5 hash length len date_part date_diff datediff");
            !is_measure && call.over.is_none() && operands(expr).into_iter().all(keeps_meaning)
        }
        Expr::UnaryOp { op: UnaryOperator::Not, .. } | Expr::Nested(_) | Expr::Cast { .. } | Expr::Trim { .. } => {
            operands(expr).into_iter().all(keeps_meaning)
        }
        Expr::AtTimeZone { .. } | Expr::Substring { .. } | Expr::Collate { .. } => {
            operands(expr).into_iter().all(keeps_meaning)
        }
        Expr::Identifier(_) | Expr::CompoundIdentifier(_) | Expr::Value(_) | Expr::TypedString(_) => true,
        _ => false,
    }
}
