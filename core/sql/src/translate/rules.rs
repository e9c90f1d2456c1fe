//! What a warehouse decides in Rust, beside its table.

use sqlparser::ast::{Expr, Select, SelectItem, TableFactor};

use super::from::Joined;
use super::scope::Column;
use super::{Result, Translator, Type, Value};

/// A function that a template calls as `@name(...)`.
pub type Function = fn(&mut Translator, &[Value]) -> Result<Value>;

/// The part of a SELECT that a name stands in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clause {
    #[default]
    From,
    Select,
    Where,
    GroupBy,
    Having,
    Qualify,
    /// An expression in ORDER BY. A name alone there always means the select list's item, if there is one.
    OrderBy,
}

/// Whether a name may mean an item of the select list. Inside an aggregate, columns always come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AliasUse {
    Never,
    AfterColumns,
    BeforeColumns,
}

pub trait Rules: Sync {
    /// The texts of its table.
    fn table(&self) -> Vec<&'static str>;

    fn function(&self, name: &str) -> Option<Function>;

    /// Whether two names must agree in case, once those without quotes are folded.
    fn names_match_case(&self) -> bool;

    /// Whether null sorts as larger than every value.
    fn null_is_largest(&self) -> bool;

    fn alias_use(&self, clause: Clause) -> AliasUse;

    /// The warehouse's name for a type, in a form that its table reads back.
    fn type_name(&self, own: &Type) -> String;

    /// The name of a select item that has no alias and is not a column. `earlier` counts such items before it.
    fn column_name(&self, expr: &Expr, earlier: usize) -> String;

    /// The name of a column of VALUES, counted from 1.
    fn values_column(&self, number: usize) -> String {
        format!("column{number}")
    }

    /// Whether the warehouse surely rejects a call of this name that no line takes.
    fn knows_every_form(&self, _name: &str) -> bool {
        false
    }

    /// The name of the one column of a function that gives rows, if it is not named after its alias.
    fn item_column(&self, _function: &str) -> Option<&'static str> {
        None
    }

    /// A number as it is written, with any sign.
    fn number(&self, translator: &mut Translator, written: &str) -> Result<Value> {
        translator.plain_number(written)
    }

    /// What a backslash and the text after it stand for, and how many bytes of that text they take. `None` if the
    /// escape is not valid.
    fn escape(&self, after_backslash: &str) -> Option<(String, usize)>;

    /// A common type where it is not the usual one. It is asked in both orders, for types that differ.
    fn common_type(&self, _a: &Type, _b: &Type) -> Option<Type> {
        None
    }

    /// Whether a string literal is cast to this type when it meets a value of it.
    fn literal_becomes(&self, _own: &Type) -> bool {
        true
    }

    /// The digits of a string literal that keeps its own places beside a number, so that `'1.5'` beside an int is 1.5.
    fn number_in_literal(&self, _text: &str) -> Option<String> {
        None
    }

    /// Takes the SQL of the FROM clause that is in scope, and gives the SQL that replaces it, as CONNECT BY needs.
    fn after_from(&self, translator: &mut Translator, select: &Select, from: String) -> Result<String> {
        if select.connect_by.is_empty() { Ok(from) } else { Err(translator.unsupported("CONNECT BY")) }
    }

    /// Whether a number with a point, which is a float alone, becomes a decimal when it meets one.
    fn float_literal_becomes_decimal(&self) -> bool {
        false
    }

    /// False for two types that usually have a common type, but not in this warehouse. It is asked in both orders.
    fn has_common_type(&self, _a: &Type, _b: &Type) -> bool {
        true
    }

    /// Whether a name means a table's whole row even where a column has that name too.
    fn table_name_comes_first(&self) -> bool {
        false
    }

    /// Translates syntax of its own, before the common walk sees it.
    fn expression(&self, _translator: &mut Translator, _expr: &Expr) -> Option<Result<Value>> {
        None
    }

    /// The same for an item of a select list, which may give several columns.
    fn select_item(&self, _translator: &mut Translator, _item: &SelectItem) -> Option<Result<Vec<Column>>> {
        None
    }

    /// The same for an item of a FROM clause.
    fn factor(&self, _translator: &mut Translator, _factor: &TableFactor) -> Option<Result<Joined>> {
        None
    }
}
