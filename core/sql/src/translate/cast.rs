//! The warehouse's types, its casts, and the common type of several values.

use sqlparser::ast::{ArrayElemTypeDef, DataType};

use super::scope::Column;
use super::table::Sort;
use super::text::{join, literal};
use super::types::{MAX_DIGITS, field_name};
use super::{Constant, Kind, Refusal, Result, Translator, Type, Value};

/// A type's name in lower case, and the numbers in its brackets.
fn name_and_parameters(data_type: &DataType) -> (String, Vec<String>) {
    let written = data_type.to_string().to_lowercase().replace(['"', '`'], "");
    let Some((name, (inner, after))) =
        written.split_once('(').and_then(|(name, rest)| Some((name, rest.split_once(')')?)))
    else {
        return (written, Vec::new());
    };
    ([name.trim(), after].concat(), inner.split(',').map(|parameter| parameter.trim().into()).collect())
}

impl Translator<'_> {
    pub fn data_type(&mut self, data_type: &DataType) -> Result<Type> {
        match data_type {
            DataType::Array(
                ArrayElemTypeDef::AngleBracket(item)
                | ArrayElemTypeDef::SquareBracket(item, _)
                | ArrayElemTypeDef::Qualified(item, _),
            ) => Ok(Type::list(self.data_type(item)?)),
            DataType::Map(key, value, _) if !self.table.has("type map") => {
                Ok(Type::Map(self.data_type(key)?.into(), self.data_type(value)?.into()))
            }
            DataType::Struct(fields, _) if !fields.is_empty() => {
                let mut found = Vec::new();
                for (index, field) in fields.iter().enumerate() {
                    let name = field.field_name.as_ref().map_or("", |name| &name.value);
                    found.push((field_name(name, index), self.data_type(&field.field_type)?));
                }
                Ok(Type::Struct(found.into()))
            }
            _ => {
                let (name, parameters) = name_and_parameters(data_type);
                let name = format!("type {name}");
                let values = self.type_parameters(&parameters);
                let is_refused = self.table.entries(&name).any(|entry| entry.sort == Sort::Refuse);
                let found =
                    if is_refused { Some(self.call(&name, &values)?) } else { self.call_exactly(&name, &values)? };
                let own =
                    found.map(|sql| self.finish(&sql.to_string())).transpose()?.map(|found| Type::parse(&found.sql));
                own.filter(|own| own.digits().is_none_or(|(digits, scale)| digits <= MAX_DIGITS && scale <= digits))
                    .ok_or_else(|| self.unsupported(format!("{}'s type {data_type}", self.dialect.title())))
            }
        }
    }

    fn type_parameters(&mut self, parameters: &[String]) -> Vec<Value> {
        let value =
            |text: &String| if text.parse::<i32>().is_ok() { self.written_value(text) } else { self.string(text) };
        parameters.iter().map(value).collect()
    }

    /// A cast to a type as the user wrote it, which may also cut a text or round a time.
    pub fn cast_as(&mut self, value: &Value, data_type: &DataType) -> Result<Value> {
        let (name, parameters) = name_and_parameters(data_type);
        let arguments = [vec![value.clone()], self.type_parameters(&parameters)].concat();
        if let Some(cast) = self.call_exactly(&format!("cast as {name}"), &arguments)? {
            return Ok(cast);
        }
        let target = self.data_type(data_type)?;
        // A string that is cast to text is no longer a literal, which could become any type.
        Ok(self.cast(value, &target)?.not_literal())
    }

    /// The warehouse's own cast.
    pub fn cast(&mut self, value: &Value, target: &Type) -> Result<Value> {
        let source = self.type_of(value);
        match (&source, target) {
            _ if source == *target || *target == Type::Null => Ok(value.clone()),
            (Type::Null, _) if value.is_null() => Ok(self.null(target.clone())),
            (Type::Null, _) => Ok(self.plain_cast(value, target)),
            (Type::List(from), Type::List(_)) if **from == Type::Null => Ok(self.plain_cast(value, target)),
            (Type::List(_), Type::List(to)) => self.transform(value, |translator, item| translator.cast(&item, to)),
            (_, Type::Struct(to))
                if let Some(fields) = self.written_fields(value).filter(|all| all.len() == to.len()) =>
            {
                let mut columns = Vec::new();
                for (field, (name, own)) in fields.iter().zip(to.iter()) {
                    columns.push(Column::new(name.clone(), self.cast(field, own)?.not_literal()));
                }
                let whole = self.struct_of(&columns);
                Ok(self.retype(&whole, target.clone()))
            }
            (Type::Struct(from), Type::Struct(to)) if from.len() == to.len() => {
                self.computing_once(std::slice::from_ref(value), |translator, whole| {
                    let mut fields = Vec::new();
                    for (index, (name, own)) in to.iter().enumerate() {
                        let field = translator.field_at(&whole[0], index);
                        fields.push(format!(
                            "{}: {}",
                            literal(&field_name(name, index)),
                            translator.cast(&field, own)?
                        ));
                    }
                    let sql = format!("case when {} is not null then {{{}}} end", whole[0], join(fields, ", "));
                    Ok(translator.typed(format!("({sql})"), target.clone()))
                })
            }
            _ => {
                let name = format!("cast {}", target.kind().name());
                let arguments = [value.clone(), self.null(target.clone())];
                let Some(cast) = self.call_exactly(&name, &arguments)? else {
                    let [from, to] = [&source, target].map(|own| self.rules.type_name(own));
                    return Err(self.unsupported(format!("a cast from {from} to {to} on {}", self.dialect.title())));
                };
                self.declare(cast, target.clone(), &name)
            }
        }
    }

    /// DuckDB's cast.
    pub fn plain_cast(&mut self, value: &Value, target: &Type) -> Value {
        self.typed(format!("{value}::{target}"), target.clone())
    }

    /// A struct's field, by its position.
    pub fn field_at(&mut self, whole: &Value, index: usize) -> Value {
        let Type::Struct(fields) = self.type_of(whole) else { return self.null(Type::Null) };
        let (name, own) = &fields[index];
        let key = if name.is_empty() { (index + 1).to_string() } else { literal(name) };
        let field = self.typed(format!("struct_extract({whole}, {key})"), own.clone());
        self.facts_mut(&field).is_simple = self.facts(whole).is_simple;
        field
    }

    /// Casts the values to their common type, and returns it.
    pub fn unify(&mut self, values: &mut [Value]) -> Result<Type> {
        let common = self.common_type(values)?;
        // DuckDB widens an int itself, and exactly.
        let widens = common.is(Kind::Int) && values.iter().any(|value| self.type_of(value) == common);
        for value in values {
            if !(widens && self.is(value, Kind::Int)) {
                *value = self.cast(value, &common)?;
            }
        }
        Ok(common)
    }

    /// A literal in a struct that is written out can take the type of the same field in the other structs.
    fn common_struct_type(&mut self, values: &[Value]) -> Result<Option<Type>> {
        if values.iter().all(|value| self.written_fields(value).is_none()) {
            return Ok(None);
        }
        let mut fields: Vec<(String, Vec<Value>)> = Vec::new();
        for value in values {
            match self.type_of(value) {
                Type::Null => continue,
                Type::Struct(own) if fields.is_empty() => {
                    fields = own.iter().map(|(name, _)| (name.clone(), Vec::new())).collect();
                }
                Type::Struct(own) if own.len() == fields.len() => {}
                _ => return Ok(None),
            }
            let written = self.written_fields(value);
            for (index, (_, found)) in fields.iter_mut().enumerate() {
                found.push(written.as_ref().map_or_else(|| self.field_at(value, index), |all| all[index].clone()));
            }
        }
        let mut common = Vec::new();
        for (index, (name, found)) in fields.iter().enumerate() {
            common.push((field_name(name, index), self.common_type(found)?));
        }
        Ok(Some(Type::Struct(common.into())))
    }

    pub fn common_type(&mut self, values: &[Value]) -> Result<Type> {
        if let Some(common) = self.common_struct_type(values)? {
            return Ok(common);
        }
        let mut common = Type::Null;
        // A string literal can take the type of the others, so it is asked last.
        let takes_floats =
            self.rules.float_literal_becomes_decimal() && values.iter().any(|value| self.is(value, Kind::Decimal));
        for value in values.iter().filter(|value| value.text().is_none()) {
            let own = self.type_of(value);
            if takes_floats && own == Type::Double && matches!(value.constant, Some(Constant::Number(_))) {
                continue;
            }
            common = self.common_of_two(&common, &own)?;
        }
        for text in values.iter().filter_map(Value::text) {
            if let Some(digits) = self.rules.number_in_literal(text).filter(|_| common.is(Kind::Exact)) {
                let number = self.plain_number(&digits)?;
                let own = self.type_of(&number);
                common = self.common_of_two(&common, &own)?;
            }
        }
        let has_literal = values.iter().any(|value| value.text().is_some());
        if has_literal && (common == Type::Null || !self.rules.literal_becomes(&common)) {
            common = self.common_of_two(&common, &Type::Text)?;
        }
        Ok(common)
    }

    pub fn common_of_two(&mut self, a: &Type, b: &Type) -> Result<Type> {
        if let Some(common) =
            (a != b).then(|| self.rules.common_type(a, b).or_else(|| self.rules.common_type(b, a))).flatten()
        {
            return Ok(common);
        }
        Ok(match (a, b) {
            _ if a == b => a.clone(),
            _ if !self.rules.has_common_type(a, b) || !self.rules.has_common_type(b, a) => {
                return Err(self.unmatched_types(a, b));
            }
            (Type::Null, other) | (other, Type::Null) => other.clone(),
            _ if a.is(Kind::Int) && b.is(Kind::Int) => if a.digits() < b.digits() { b } else { a }.clone(),
            _ if let (Some(a), Some(b)) = (a.digits(), b.digits()) => {
                let scale = a.1.max(b.1);
                Type::Decimal(((a.0 - a.1).max(b.0 - b.1) + scale).min(MAX_DIGITS), scale)
            }
            _ if a.is(Kind::Number) && b.is(Kind::Number) => Type::Double,
            (Type::Date, Type::Timestamp) | (Type::Timestamp, Type::Date) => Type::Timestamp,
            (Type::Date | Type::Timestamp, Type::TimestampTz) | (Type::TimestampTz, Type::Date | Type::Timestamp) => {
                Type::TimestampTz
            }
            (Type::List(a), Type::List(b)) => Type::list(self.common_of_two(a, b)?),
            (Type::Map(key, value), Type::Map(other_key, other_value)) => {
                Type::Map(self.common_of_two(key, other_key)?.into(), self.common_of_two(value, other_value)?.into())
            }
            (Type::Struct(a), Type::Struct(b)) if a.len() == b.len() => {
                let mut fields = Vec::new();
                for (index, ((name, own), (other_name, other))) in a.iter().zip(b.iter()).enumerate() {
                    let name = field_name(if name.is_empty() { other_name } else { name }, index);
                    fields.push((name, self.common_of_two(own, other)?));
                }
                Type::Struct(fields.into())
            }
            _ => return Err(self.unmatched_types(a, b)),
        })
    }

    fn unmatched_types(&self, a: &Type, b: &Type) -> Refusal {
        let [a, b] = [a, b].map(|own| self.rules.type_name(own));
        self.invalid(format!("The types {a} and {b} cannot be matched. Cast one of the values."))
    }
}
