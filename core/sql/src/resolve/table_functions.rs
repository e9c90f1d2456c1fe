//! The inputs that turn a list or a function's result into rows: UNNEST, FLATTEN, LATERAL VIEW and the like.

use sqlparser::ast::{BinaryOperator, Expr, FunctionArg, Ident, LateralView, ObjectName, TableAlias, TableFactor};

use super::query::named;
use super::tables::{alias_of, parts_of, with_column_aliases};
use super::{Column, Columns, Input, Origin, Resolver};
use crate::Dialect;
use crate::expressions::{argument_value, arguments, function_name};

/// Functions, and the columns of their rows. A star marks the column that holds the item, and `_` is the function's name.
const COLUMNS: [(&str, &str); 7] = [
    ("unnest range generate_series string_to_table regexp_split_to_table json_object_keys jsonb_object_keys", "_*"),
    ("flatten", "seq key path index value* this"),
    ("split_to_table strtok_split_to_table", "seq index value*"),
    ("explode explode_outer", "col*"),
    ("posexplode posexplode_outer", "pos col*"),
    ("json_array_elements jsonb_array_elements json_array_elements_text jsonb_array_elements_text", "value*"),
    ("json_each jsonb_each json_each_text jsonb_each_text", "key value*"),
];

impl Resolver<'_> {
    /// Adds the input, if the factor is one of these.
    pub(super) fn function_factor(&mut self, factor: &TableFactor, scope: usize) -> bool {
        let reach = self.inside(scope);
        let last_part = |name: &ObjectName| parts_of(name).last().map(|it| it.value.to_lowercase()).unwrap_or_default();
        let path;
        let (function, values) = match factor {
            TableFactor::Table { name, args: Some(args), .. } => (last_part(name), values_of(&args.args)),
            TableFactor::Function { name, args, .. } => (last_part(name), values_of(args)),
            TableFactor::TableFunction { expr: Expr::Function(call), .. } => {
                (function_name(call), values_of(arguments(call)))
            }
            TableFactor::UNNEST { array_exprs, .. } => ("unnest".into(), array_exprs.iter().collect()),
            // In BigQuery, `from orders, orders.items` unnests a column.
            TableFactor::Table { name, .. } if self.tree.dialect == Dialect::BigQuery => match parts_of(name)[..] {
                [first, _, ..]
                    if self.input_named(first, reach).is_some_and(|it| it.has_alias || name.0.len() == 2) =>
                {
                    path = Expr::CompoundIdentifier(parts_of(name).into_iter().cloned().collect());
                    ("unnest".into(), vec![&path])
                }
                _ => return false,
            },
            _ => return false,
        };
        let item = self.item(&function, &values, scope);
        let alias = alias_of(factor);
        let mut input = self.rows_of(&function, item, alias);
        if let TableFactor::UNNEST { with_offset: true, with_offset_alias, .. } = factor {
            let offset = with_offset_alias.clone().unwrap_or_else(|| Ident::new("offset"));
            std::rc::Rc::make_mut(&mut input.columns).listed.push(named(&offset));
        }
        self.names.scopes[scope].inputs.push(input);
        true
    }

    pub(super) fn lateral_view(&mut self, view: &LateralView, scope: usize) {
        let Expr::Function(call) = &view.lateral_view else { return };
        let function = function_name(call);
        let item = self.item(&function, &values_of(arguments(call)), scope);
        let mut columns = self.function_columns(&function, &item);
        if !view.lateral_col_alias.is_empty() {
            columns = Columns::of(view.lateral_col_alias.iter().map(named));
            if let Some(last) = columns.listed.last_mut() {
                last.origins = item;
            }
        }
        let name = parts_of(&view.lateral_view_name).last().map(|name| name.value.clone());
        let input = Input { name, has_alias: true, columns: columns.into(), ..Input::default() };
        self.names.scopes[scope].inputs.push(input);
    }

    fn item(&mut self, function: &str, values: &[&Expr], scope: usize) -> Vec<Origin> {
        let arguments: Vec<_> = values.iter().map(|value| self.expression(value, self.inside(scope)).value).collect();
        self.catalog.item_of(function, &arguments)
    }

    fn rows_of(&mut self, function: &str, item: Vec<Origin>, alias: Option<&TableAlias>) -> Input {
        let dialect = self.tree.dialect;
        let name = alias.map(|alias| alias.name.value.clone());
        let mut input = Input { name, has_alias: alias.is_some(), ..Input::default() };
        let mut columns = self.function_columns(function, &item);
        match alias {
            Some(alias) if !alias.columns.is_empty() => columns = with_column_aliases(columns, alias),
            _ if dialect == Dialect::BigQuery && function == "unnest" => {
                columns = match alias.filter(|_| !self.catalog.is_struct(&item)) {
                    Some(alias) => Columns::of([Column { origins: item.clone(), ..named(&alias.name) }]),
                    None => self.catalog.fields_of(&item),
                };
                input.item = Some(item);
            }
            // In Postgres, the alias of a function with one column is also a name of that column.
            Some(alias) if dialect == Dialect::Postgres && columns.listed.len() == 1 => {
                columns.listed.push(Column { origins: item, ..named(&alias.name) });
            }
            _ => {}
        }
        Input { columns: columns.into(), ..input }
    }

    fn function_columns(&mut self, function: &str, item: &[Origin]) -> Columns {
        if matches!(function, "inline" | "inline_outer") {
            return self.catalog.fields_of(item);
        }
        let Some((_, names)) = COLUMNS.iter().find(|(functions, _)| functions.split(' ').any(|it| it == function))
        else {
            return Columns::unknown();
        };
        Columns::of(names.split(' ').map(|name| Column {
            name: name.trim_end_matches('*').replace('_', function),
            named_at: None,
            origins: if name.ends_with('*') { item.to_vec() } else { Vec::new() },
        }))
    }
}

/// The argument named `input` comes first.
fn values_of(arguments: &[FunctionArg]) -> Vec<&Expr> {
    let is_input =
        |it: &&FunctionArg| matches!(it, FunctionArg::Named { name, .. } if name.value.eq_ignore_ascii_case("input"));
    let (input, others): (Vec<_>, Vec<_>) = arguments.iter().partition(is_input);
    // In `read_csv(path, header = true)` the word before the sign names an option.
    let is_option = |value: &&Expr| matches!(value, Expr::BinaryOp { op: BinaryOperator::Eq, .. });
    input.into_iter().chain(others).filter_map(argument_value).filter(|value| !is_option(value)).collect()
}
