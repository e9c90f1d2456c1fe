//! The columns that an expression mentions.

use std::ops::Range;

use sqlparser::ast::{
    AccessExpr, BinaryOperator, Expr, Function, FunctionArg, FunctionArgExpr, Ident, ObjectName, UnaryOperator,
};

use super::columns::{find, guess};
use super::tables::parts_of;
use super::{Column, ColumnUse, Columns, Origin, Reach, Resolver, Scope, same_name};
use crate::brackets::bytes_of;
use crate::expressions::{argument_value, arguments, function_name, operands, subquery};

/// Functions that are written without brackets, and that sqlparser takes for columns.
const BARE_FUNCTIONS: [&str; 6] =
    ["current_catalog", "current_role", "current_schema", "current_user", "session_user", "default"];

/// The columns that one expression mentions outside its subqueries.
#[derive(Default)]
pub(super) struct Mentions {
    pub names: Vec<String>,
    /// The origins of each column that is mentioned.
    pub origins: Vec<Vec<Origin>>,
    /// What a `columns(...)` in it stands for.
    pub several: Option<Columns>,
}

impl Mentions {
    pub fn into_columns(self) -> Columns {
        let listed = self.names.into_iter().zip(self.origins);
        let listed = listed.map(|(name, origins)| Column { name, named_at: None, origins }).collect();
        Columns { listed, ..Columns::default() }
    }
}

/// Where an expression stands.
#[derive(Clone, Copy, Default)]
struct Place<'a> {
    parent: Option<(&'a Expr, usize)>,
    is_condition: bool,
}

impl Resolver<'_> {
    pub(super) fn expression(&mut self, expr: &Expr, reach: Reach) -> Mentions {
        let mut found = Mentions::default();
        self.walk(expr, Place::default(), reach, &mut found);
        found
    }

    pub(super) fn condition(&mut self, expr: &Expr, reach: Reach) {
        self.walk(expr, Place { parent: None, is_condition: true }, reach, &mut Mentions::default());
    }

    /// This is a loop and not recursion, because a macro may write a chain of a thousand operators.
    fn walk(&mut self, root: &Expr, place: Place, reach: Reach, found: &mut Mentions) {
        let mut waiting = vec![(root, place)];
        // The `=` whose left side was the last column found.
        let mut comparison: Option<&Expr> = None;
        while let Some((expr, place)) = waiting.pop() {
            if let Some(query) = subquery(expr) {
                self.query(query, reach, None);
            }
            let mut inner = operands(expr);
            let mut path: Vec<&Ident> = Vec::new();
            match expr {
                Expr::Identifier(name) => path.push(name),
                Expr::CompoundIdentifier(parts) => path.extend(parts),
                Expr::CompoundFieldAccess { root, access_chain } => {
                    if let Expr::Identifier(first) = &**root {
                        path.push(first);
                        path.extend(access_chain.iter().map_while(field_name));
                        inner.remove(0);
                    }
                }
                Expr::Nested(inner) => {
                    waiting.push((inner, place));
                    continue;
                }
                Expr::Lambda(lambda) => {
                    let outer = self.parameters.len();
                    self.parameters.extend(lambda.params.iter().map(|parameter| parameter.name.value.clone()));
                    self.walk(&lambda.body, Place::default(), reach, found);
                    self.parameters.truncate(outer);
                    continue;
                }
                Expr::Function(call) if function_name(call) == "columns" => {
                    found.several = Some(self.several_columns(call, reach));
                    continue;
                }
                Expr::Function(call) => path = self.receiver(call, reach),
                _ => {}
            }
            let is_plain = matches!(expr, Expr::Identifier(_) | Expr::CompoundIdentifier(_));
            let place = if is_plain { place } else { Place { parent: Some((expr, 0)), is_condition: false } };
            if let Some((name, origins)) = self.mention_at(&path, place, reach) {
                match (place.parent, found.origins.last()) {
                    (Some((parent @ Expr::BinaryOp { op: BinaryOperator::Eq, .. }, 0)), _) => comparison = Some(parent),
                    (Some((parent, 1)), Some(left)) if comparison.is_some_and(|it| std::ptr::eq(it, parent)) => {
                        self.catalog.columns_compared(left, &origins);
                    }
                    _ => {}
                }
                found.names.push(name.value.clone());
                found.origins.push(origins);
            }
            for (index, operand) in inner.into_iter().enumerate().rev() {
                // The column before a dot or a subscript has place 0.
                let parent = Some((expr, index + usize::from(!path.is_empty())));
                waiting.push((operand, Place { parent, is_condition: needs_condition(expr, index, operand) }));
            }
        }
    }

    /// The column before the dot of `name.lower()`. The same syntax calls a function of a schema.
    fn receiver<'a>(&self, call: &'a Function, reach: Reach) -> Vec<&'a Ident> {
        let mut path = parts_of(&call.name);
        path.pop();
        let Some(first) = path.first() else { return path };
        let is_known = self.scopes(reach).any(|scope| {
            let all: Vec<_> = scope.inputs.iter().map(|input| &*input.columns).collect();
            let is_qualified = path.len() > 1 && scope.inputs.iter().any(|input| input.is_named(&first.value));
            is_qualified || find(&all, &first.value, self.catalog).is_some()
        });
        // In a call without arguments, the name before the dot is the column that it works on.
        let mut values = arguments(call).iter().filter_map(argument_value);
        let needs_subject = values.all(|value| matches!(value, Expr::Value(_) | Expr::Lambda(_)));
        if is_known || (needs_subject && !same_name(&first.value, "main")) { path } else { Vec::new() }
    }

    fn several_columns(&mut self, call: &Function, reach: Reach) -> Columns {
        let (Some(scope), [FunctionArg::Unnamed(argument)]) = (reach.scope, arguments(call)) else {
            return Columns::unknown();
        };
        let mut star = |qualifier: Option<&ObjectName>, options| self.star(qualifier, options, scope);
        match argument {
            FunctionArgExpr::Wildcard => star(None, None),
            FunctionArgExpr::WildcardWithOptions(options) => star(None, Some(options)),
            FunctionArgExpr::QualifiedWildcard(qualifier) => star(Some(qualifier), None),
            FunctionArgExpr::Expr(Expr::Array(list)) => {
                let mut columns = Columns::default();
                for item in &list.elem {
                    let Expr::Value(literal) = item else { return Columns::unknown() };
                    let name = Ident::with_span(literal.span, literal.value.clone().into_string().unwrap_or_default());
                    let origins = self.mention(&[&name], reach);
                    columns.listed.push(Column { name: name.value, named_at: None, origins });
                }
                columns
            }
            // A pattern or a lambda.
            FunctionArgExpr::Expr(_) => Columns::unknown(),
        }
    }

    /// The innermost first.
    fn scopes(&self, reach: Reach) -> impl Iterator<Item = &Scope> {
        let scope = |index: Option<usize>| Some(&self.names.scopes[index?]);
        std::iter::successors(scope(reach.scope), move |inner| scope(inner.reach.scope))
    }

    pub(super) fn mention(&mut self, path: &[&Ident], reach: Reach) -> Vec<Origin> {
        self.mention_at(path, Place::default(), reach).map(|(_, origins)| origins).unwrap_or_default()
    }

    /// A name that can only be a column of some of a scope's inputs, as in USING.
    pub(super) fn mention_among(&mut self, name: &Ident, scope: usize, inputs: Range<usize>) -> Vec<Origin> {
        let all: Vec<_> = self.names.scopes[scope].inputs[inputs].iter().map(|input| &*input.columns).collect();
        let origins = find(&all, &name.value, self.catalog).or_else(|| guess(&all, &name.value)).unwrap_or_default();
        self.report(name, None, &origins, Place::default());
        origins
    }

    /// Tells the catalog which column a dotted name means. `None` if it does not mean a column.
    fn mention_at<'a>(&mut self, path: &[&'a Ident], place: Place, reach: Reach) -> Option<(&'a Ident, Vec<Origin>)> {
        let first = *path.first()?;
        let is_function = first.quote_style.is_none() && BARE_FUNCTIONS.iter().any(|it| same_name(it, &first.value));
        if first.value.is_empty() || is_function || self.parameters.iter().any(|it| same_name(it, &first.value)) {
            return None;
        }
        // Parts before the table's name are its database and schema, and parts after the column's are fields.
        let qualified = path.windows(2).find_map(|pair| {
            let input = self.scopes(reach).flat_map(|scope| &scope.inputs).find(|it| it.is_named(&pair[0].value))?;
            Some((Some(pair[0]), pair[1], input.columns.origins_of(&pair[1].value, self.catalog)))
        });
        let (qualifier, name, origins) = qualified.or_else(|| Some((None, first, self.unqualified(first, reach)?)))?;
        self.report(name, qualifier, &origins, place);
        Some((name, origins))
    }

    /// `None` if the name is a table's alias, and so stands for its whole row.
    fn unqualified(&self, name: &Ident, reach: Reach) -> Option<Vec<Origin>> {
        let name = name.value.as_str();
        for scope in self.scopes(reach) {
            let all: Vec<_> = scope.inputs.iter().map(|input| &*input.columns).collect();
            let alias = || scope.aliases.iter().rfind(|column| same_name(&column.name, name));
            if let Some(origins) = find(&all, name, self.catalog).or_else(|| Some(alias()?.origins.clone())) {
                return Some(origins);
            }
            if scope.inputs.iter().any(|input| input.has_alias && input.is_named(name)) {
                return None;
            }
            if let Some(origins) = guess(&all, name) {
                return Some(origins);
            }
            if all.iter().any(|columns| columns.has_unknown) {
                break;
            }
        }
        Some(Vec::new())
    }

    fn report(&mut self, name: &Ident, qualifier: Option<&Ident>, origins: &[Origin], place: Place) {
        self.catalog.column_used(&ColumnUse {
            name: &name.value,
            qualifier: qualifier.map(|qualifier| qualifier.value.as_str()),
            range: bytes_of(name.span),
            origins,
            parent: place.parent,
            is_condition: place.is_condition,
        });
    }
}

fn field_name(access: &AccessExpr) -> Option<&Ident> {
    match access {
        AccessExpr::Dot(Expr::Identifier(name)) => Some(name),
        _ => None,
    }
}

/// Whether `operand`, which is at `index` among the operands of `parent`, must be true or false.
fn needs_condition(parent: &Expr, index: usize, operand: &Expr) -> bool {
    match parent {
        Expr::BinaryOp { op: BinaryOperator::And | BinaryOperator::Or, .. } => true,
        Expr::UnaryOp { op: UnaryOperator::Not, .. } => true,
        Expr::IsTrue(_) | Expr::IsNotTrue(_) | Expr::IsFalse(_) | Expr::IsNotFalse(_) => true,
        Expr::Case { operand: None, conditions, .. } => index.is_multiple_of(2) && index < 2 * conditions.len(),
        Expr::Function(call) => call.filter.as_deref().is_some_and(|filter| std::ptr::eq(filter, operand)),
        _ => false,
    }
}
