//! Windows, their frames, and the order of rows.

use super::function::Window;
use super::{Result, Translator, Value};
use sqlparser::ast::{
    Expr, Ident, NamedWindowExpr, OrderByExpr, OrderByOptions, OrderBySort, Value as Literal, WindowFrameBound,
    WindowSpec,
};

impl Translator<'_> {
    /// A window's definition can build only on those before it, which are the first `limit`.
    pub(super) fn named_window(&mut self, name: &Ident, limit: usize) -> Result<Window> {
        let windows = &self.scope().windows;
        let found = windows.iter().take(limit).position(|window| window.0.value.eq_ignore_ascii_case(&name.value));
        match found.map(|index| (index, windows[index].1.clone())) {
            Some((index, NamedWindowExpr::WindowSpec(spec))) => self.window(&spec, index),
            Some((index, NamedWindowExpr::NamedWindow(other))) => self.named_window(&other, index),
            None => Err(self.invalid(format!("There is no window named {name}."))),
        }
    }

    pub(super) fn window(&mut self, spec: &WindowSpec, limit: usize) -> Result<Window> {
        let mut window =
            spec.window_name.as_ref().map_or(Ok(Window::default()), |name| self.named_window(name, limit))?;
        let mut exclusion = "";
        for key in &spec.partition_by {
            match key {
                // The parser lacks a frame's EXCLUDE, so a grammar puts its words here.
                Expr::Value(written)
                    if let Literal::Placeholder(words) = &written.value
                        && words.starts_with(" exclude ") =>
                {
                    exclusion = words
                }
                Expr::Tuple(keys) => window.partition.extend(self.expressions(keys)?),
                _ => window.partition.push(self.expression(key)?),
            }
        }
        for (key, direction) in self.sort_keys(&spec.order_by)? {
            window.order.push((self.sortable(key)?, direction));
        }
        if let Some(frame) = &spec.window_frame {
            let start = self.frame_bound(&frame.start_bound)?;
            let end = self.frame_bound(frame.end_bound.as_ref().unwrap_or(&WindowFrameBound::CurrentRow))?;
            window.frame =
                Some(format!("{} between {start} and {end}{exclusion}", frame.units.to_string().to_lowercase()));
        }
        Ok(window)
    }

    fn frame_bound(&mut self, bound: &WindowFrameBound) -> Result<String> {
        let (distance, side) = match bound {
            WindowFrameBound::CurrentRow => return Ok("current row".into()),
            WindowFrameBound::Preceding(distance) => (distance, "preceding"),
            WindowFrameBound::Following(distance) => (distance, "following"),
        };
        let distance = distance.as_ref().map(|distance| self.expression(distance)).transpose()?;
        Ok(format!("{} {side}", distance.map_or("unbounded".into(), |distance| distance.to_string())))
    }

    /// DuckDB refuses a bare constant as a key.
    pub fn sort_keys(&mut self, keys: &[OrderByExpr]) -> Result<Vec<(Value, &'static str)>> {
        let mut found = Vec::new();
        for key in keys {
            let value = self.expression(&key.expr)?;
            let value =
                if value.constant.is_some() { self.typed_like(format!("coalesce({value})"), &value) } else { value };
            found.push((value, self.direction(&key.options)?));
        }
        Ok(found)
    }

    /// What DuckDB must sort by to give the warehouse's order of this value.
    pub fn sortable(&mut self, value: Value) -> Result<Value> {
        Ok(self.call_exactly("_sort_key", std::slice::from_ref(&value))?.unwrap_or(value))
    }

    /// DuckDB puts nulls last in both directions, unless it is told otherwise.
    pub fn direction(&self, options: &OrderByOptions) -> Result<&'static str> {
        let is_descending = match &options.sort {
            None | Some(OrderBySort::Asc) => false,
            Some(OrderBySort::Desc) => true,
            Some(OrderBySort::Using(_)) => return Err(self.unsupported("ORDER BY … USING")),
        };
        Ok(match (is_descending, options.nulls_first.unwrap_or(is_descending == self.rules.null_is_largest())) {
            (false, false) => "",
            (false, true) => " nulls first",
            (true, false) => " desc",
            (true, true) => " desc nulls first",
        })
    }
}
