//! What each operator needs of its two sides, and what it gives.

use dabble_sql::ast::BinaryOperator::{self, *};

use super::conditions::condition;
use super::lineage::Lineage;
use super::terms::{Shape, Term};
use super::types::{NUMBERS, TIMES, Type};

impl Lineage {
    pub fn operate(&mut self, left: &Term, operator: &BinaryOperator, right: &Term) -> Term {
        match operator {
            And | Or => {
                self.expect_both([left, right], &[Type::Boolean]);
                let both = |value| [left.facts(value), right.facts(value)].concat();
                // Where one side is enough, the last is chosen. The first often only narrows a test to some rows.
                if *operator == And {
                    condition(right.facts(false), both(true))
                } else {
                    condition(both(false), right.facts(true))
                }
            }
            Eq | NotEq | Lt | LtEq | Gt | GtEq | Spaceship => self.compare(left, operator, right),
            Plus | Minus => self.add(left, *operator == Minus, right),
            Multiply | Divide | DuckIntegerDivide | Modulo => self.multiply(left, operator, right),
            StringConcat if left.known == Some(Type::List) || right.known == Some(Type::List) => {
                self.merge(&[left.clone(), right.clone()])
            }
            StringConcat => self.concat(&[left.clone(), right.clone()]),
            Arrow | LongArrow | HashArrow | HashLongArrow => {
                let found = match right.constant() {
                    Some(key) if matches!(operator, Arrow | LongArrow) && !key.starts_with('$') => {
                        let path = if right.known == Some(Type::Text) { format!("\"{key}\"") } else { key.into() };
                        self.at_path(left, &path)
                    }
                    Some(path) => self.at_path(left, path),
                    None => Term { slots: Vec::new(), ..self.as_json(left) },
                };
                if matches!(operator, Arrow | HashArrow) { found } else { found.converted(Type::Text) }
            }
            PGLikeMatch | PGILikeMatch => self.like(left, right, true),
            PGRegexMatch | PGRegexIMatch | PGRegexNotMatch | PGRegexNotIMatch | PGStartsWith | Regexp => {
                self.expect_both([left, right], &[Type::Text]);
                Term::of(Type::Boolean)
            }
            BitwiseAnd | BitwiseOr | BitwiseXor => {
                self.expect_both([left, right], &[Type::Integer]);
                Term::of(Type::Integer)
            }
            _ => Term::default(),
        }
    }

    fn expect_both(&mut self, sides: [&Term; 2], types: &[Type]) {
        for side in sides {
            self.expect(side, types);
        }
    }

    fn add(&mut self, left: &Term, subtracts: bool, right: &Term) -> Term {
        let is_any = |term: &Term, types: &[Type]| term.known.is_some_and(|known| types.contains(&known));
        for (own, other) in [(left, right), (right, left)] {
            if other.known == Some(Type::Interval) {
                self.expect(own, TIMES);
                return Term { values: None, ..own.clone() };
            }
        }
        if is_any(left, TIMES) || is_any(right, TIMES) {
            if subtracts && !is_any(right, NUMBERS) {
                // What is taken from a time is a time or a number of days.
                self.expect_both([left, right], &[TIMES, &[Type::Integer]].concat());
                if is_any(right, TIMES) {
                    self.merge(&[left.clone(), right.clone()]);
                }
                return Term::default();
            }
            self.expect_both([left, right], &[Type::Integer]);
            return if is_any(left, TIMES) { left } else { right }.known.map(Term::of).unwrap_or_default();
        }
        let may_be_times = subtracts && !is_any(right, NUMBERS) && !is_any(left, NUMBERS);
        let types = [NUMBERS, if may_be_times { TIMES } else { &[Type::Date] }].concat();
        self.expect_both([left, right], &types);
        if may_be_times && left.is_raw() && right.is_raw() {
            self.merge(&[left.clone(), right.clone()]);
        }
        if right.is_literal && left.is_raw() {
            return Term { shape: Some(Shape::Mixture(left.slots.clone()).into()), ..left.clone() };
        }
        let sum = left.summands().zip(right.summands()).map(|([added, subtracted], mut other)| {
            if subtracts {
                other.reverse();
            }
            let [more_added, more_subtracted] = other;
            Shape::Sum([[added, more_added].concat(), [subtracted, more_subtracted].concat()]).into()
        });
        Term { known: (!may_be_times).then_some(Type::Decimal), shape: sum, ..Term::default() }
    }

    fn multiply(&mut self, left: &Term, operator: &BinaryOperator, right: &Term) -> Term {
        if left.known == Some(Type::Interval) || right.known == Some(Type::Interval) {
            self.expect_both([left, right], NUMBERS);
            return Term::of(Type::Interval);
        }
        self.expect_both([left, right], if *operator == Modulo { &[Type::Integer] } else { NUMBERS });
        match (operator, right.number(), &left.slots[..], &right.slots[..]) {
            (Divide | DuckIntegerDivide, Some(divisor), ..) => {
                Term { slots: left.slots.clone(), ..Term::shaped(Type::Decimal, Shape::Divided(divisor)) }
            }
            (Divide | DuckIntegerDivide | Modulo, None, _, divisors) => {
                for divisor in divisors {
                    self.slots[*divisor].is_divisor = true;
                }
                Term::of(Type::Decimal)
            }
            (Multiply, _, [a], [b]) => Term::shaped(Type::Decimal, Shape::Product(vec![*a, *b])),
            _ => Term::of(Type::Decimal),
        }
    }
}
