//! Lambdas that the user wrote. A lambda is translated where a template applies it, since only then do its parameters
//! have types.

use std::collections::{BTreeMap, BTreeSet};

use sqlparser::ast::LambdaFunction;

use super::scope::{Column, Scope};
use super::text::join;
use super::{Result, Translator, Type, Value};
use crate::{Dialect, Token, TokenKind, tokens};

impl Translator<'_> {
    /// A value that matches the kind `lambda`, and that only the functions below can use.
    pub(super) fn lambda(&mut self, written: &LambdaFunction) -> Value {
        let value = self.name("lambda ", Type::Null);
        self.lambdas.push((value.to_string(), written.clone()));
        value
    }

    fn written_lambda(&self, lambda: &Value) -> Result<LambdaFunction> {
        let found = self.lambdas.iter().rfind(|(reference, _)| *reference == lambda.to_string());
        found.map(|(_, written)| written.clone()).ok_or_else(|| self.invalid("This function needs a lambda."))
    }

    /// The lambda's body, with these values for its parameters.
    pub fn apply_lambda(&mut self, lambda: &Value, values: &[Value]) -> Result<Value> {
        let written = self.written_lambda(lambda)?;
        if written.params.len() != values.len() {
            let counts = format!("{} parameters, but the function gives it {}", written.params.len(), values.len());
            return Err(self.invalid(format!("The lambda has {counts}.")));
        }
        let mut columns = Vec::new();
        for (parameter, value) in written.params.iter().zip(values) {
            let value = match &parameter.data_type {
                Some(data_type) => self.cast_as(value, data_type)?,
                None => value.clone(),
            };
            columns.push(Column::new(self.name_of(&parameter.name), value));
        }
        let offset = self.offset;
        let body =
            self.in_scope(Scope { columns, ..Scope::default() }, |translator| translator.expression(&written.body));
        self.offset = offset;
        body
    }

    /// The list of the lambda's results. A second parameter is the item's position, from 0.
    pub fn map_lambda(&mut self, list: &Value, lambda: &Value) -> Result<Value> {
        if self.written_lambda(lambda)?.params.len() != 2 {
            return self.transform(list, |translator, item| translator.apply_lambda(lambda, &[item]));
        }
        let item_type = self.item_type(list);
        let variables = format!("_item{0}, _number{0}", self.depth);
        let item = self.name(format!("_item{}", self.depth), item_type);
        let position = self.name(format!("(_number{} - 1)::integer", self.depth), Type::Integer);
        let body = self.deeper(|translator| translator.apply_lambda(lambda, &[item, position]))?;
        let own = Type::list(self.type_of(&body));
        Ok(self.typed(format!("list_transform({list}, lambda {variables}: {body})"), own))
    }

    /// Gives the lambda the result so far and each item in turn. The result keeps the type of `start`.
    pub fn fold_lambda(&mut self, list: &Value, start: &Value, lambda: &Value) -> Result<Value> {
        let own = self.type_of(start);
        let item_type = self.item_type(list);
        let [total_name, item_name] = ["_total", "_item"].map(|name| format!("{name}{}", self.depth));
        let total = self.name(format!("{total_name}.total"), own.clone());
        let item = self.name(format!("{item_name}.item"), item_type.clone());
        let next = self.deeper(|translator| {
            let next = translator.apply_lambda(lambda, &[total, item])?;
            translator.cast(&next, &own)
        })?;
        // DuckDB wants the result and the items to be of one type, so each is a pair with one half null.
        let no_total = self.null(own.clone());
        let no_item = self.null(item_type);
        let pair = |total: &dyn ToString, item: &dyn ToString| {
            format!("{{'total': {}, 'item': {}}}", total.to_string(), item.to_string())
        };
        let items = format!("list_transform({list}, lambda {item_name}: {})", pair(&no_total, &item_name));
        let step = format!("lambda {total_name}, {item_name}: {}", pair(&next, &no_item));
        Ok(self.typed(format!("struct_extract(list_reduce({items}, {step}, {}), 'total')", pair(start, &no_item)), own))
    }

    /// In a lambda, DuckDB does not find the columns of an outer query. These FROM items select them again, under the
    /// same names. There are none if no lambda in `sql` reads such a column.
    pub fn outer_columns_for_lambdas(&mut self, sql: &str) -> Option<String> {
        let sql = self.finish(sql).ok().filter(|found| found.sql.contains("lambda "))?.sql;
        let tokens: Vec<Token> = tokens(&sql, Dialect::DuckDb).collect();
        let mut columns: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        let mut needed = BTreeSet::new();
        let mut lambda_depth = None;
        for three in tokens.windows(3) {
            lambda_depth = lambda_depth.filter(|depth| *depth <= three[0].depth);
            lambda_depth = lambda_depth.or(three[0].is("lambda").then_some(three[0].depth));
            if three[0].kind == TokenKind::QuotedName && three[1].is(".") {
                columns.entry(three[0].text).or_default().insert(three[2].text);
                needed.extend(lambda_depth.map(|_| three[0].text));
            }
        }
        needed.retain(|table| !sql.contains(&format!(" as {table}")));
        let copies = needed.iter().map(|table| {
            format!(
                "(select {}) as {table}",
                join(columns[table].iter().map(|column| format!("{table}.{column}")), ", ")
            )
        });
        (!needed.is_empty()).then(|| join(copies, " cross join "))
    }

    /// Does `work` for the inside of a lambda, where any other lambda's variables get new names.
    fn deeper(&mut self, work: impl FnOnce(&mut Self) -> Result<Value>) -> Result<Value> {
        self.depth += 1;
        let value = work(self);
        self.depth -= 1;
        value
    }
}
