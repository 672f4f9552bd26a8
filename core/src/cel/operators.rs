//! Arithmetic, comparison and membership.

use std::cmp::Ordering;

use super::{
    quantity::Quantity,
    value::{Evaluated, Value, in_calendar},
};
use crate::object::Failure;

fn mismatch(operator: &str, left: &Value<'_>, right: &Value<'_>) -> Failure {
    Failure(format!("cannot {operator} {} and {}", left.type_name(), right.type_name()))
}

fn in_range(result: Option<Value<'_>>) -> Evaluated<'_> {
    result.ok_or_else(|| Failure("overflow, or division by zero".into()))
}

pub(super) fn add<'a>(left: Value<'a>, right: Value<'a>) -> Evaluated<'a> {
    in_range(match (left, right) {
        (Value::Text(a), Value::Text(b)) => Some(Value::Text(a + b)),
        (Value::List(a), Value::List(b)) => Some(Value::List(a.into_iter().chain(b).collect())),
        (Value::Time(time), Value::Duration(by)) | (Value::Duration(by), Value::Time(time)) => {
            time.checked_add(by).ok().and_then(in_calendar).map(Value::Time)
        }
        (Value::Duration(a), Value::Duration(b)) => a.checked_add(b).map(Value::Duration),
        (left, right) => return numbers("add", &left, &right, i64::checked_add, |a, b| a + b),
    })
}

pub(super) fn subtract<'a>(left: Value<'a>, right: Value<'a>) -> Evaluated<'a> {
    in_range(match (&left, &right) {
        (Value::Time(time), Value::Duration(by)) => {
            time.checked_sub(*by).ok().and_then(in_calendar).map(Value::Time)
        }
        (Value::Time(a), Value::Time(b)) => Some(Value::Duration(a.duration_since(*b))),
        (Value::Duration(a), Value::Duration(b)) => a.checked_sub(*b).map(Value::Duration),
        _ => return numbers("subtract", &left, &right, i64::checked_sub, |a, b| a - b),
    })
}

pub(super) fn numbers<'a>(
    operator: &str,
    left: &Value<'_>,
    right: &Value<'_>,
    ints: fn(i64, i64) -> Option<i64>,
    doubles: fn(f64, f64) -> f64,
) -> Evaluated<'a> {
    match (left, right) {
        (Value::Int(a), Value::Int(b)) => in_range(ints(*a, *b).map(Value::Int)),
        (Value::Double(a), Value::Double(b)) => Ok(Value::Double(doubles(*a, *b))),
        _ => Err(mismatch(operator, left, right)),
    }
}

pub(super) fn quantities<'a>(
    left: &Value<'_>,
    right: &Value<'_>,
    operation: fn(i128, i128) -> Option<i128>,
) -> Evaluated<'a> {
    let result = operation(left.quantity()?.0, right.quantity()?.0);
    result.map(|size| Value::Quantity(Quantity(size))).ok_or_else(|| Failure("overflow".into()))
}

pub(super) fn remainder<'a>(left: Value<'a>, right: Value<'a>) -> Evaluated<'a> {
    match (&left, &right) {
        (Value::Int(a), Value::Int(b)) => in_range(a.checked_rem(*b).map(Value::Int)),
        _ => Err(mismatch("take the remainder of", &left, &right)),
    }
}

pub(super) fn negate(value: Value<'_>) -> Evaluated<'_> {
    match value {
        Value::Int(number) => in_range(number.checked_neg().map(Value::Int)),
        Value::Double(number) => Ok(Value::Double(-number)),
        other => Err(other.type_error("a number")),
    }
}

pub(super) fn order(left: &Value<'_>, right: &Value<'_>) -> Result<Ordering, Failure> {
    left.compare(right).ok_or_else(|| mismatch("compare", left, right))
}

pub(super) fn equal<'a>(left: &Value<'a>, right: &Value<'a>) -> Result<bool, Failure> {
    left.check_all_shown()?;
    right.check_all_shown()?;
    same(left, right)
}

/// Where in a list an item is.
pub(super) fn positions<'a>(list: &[Value<'a>], item: &Value<'a>) -> Result<Vec<usize>, Failure> {
    item.check_all_shown()?;
    let mut found = Vec::new();
    for (at, other) in list.iter().enumerate() {
        other.check_all_shown()?;
        found.extend(same(item, other)?.then_some(at));
    }
    Ok(found)
}

fn same<'a>(left: &Value<'a>, right: &Value<'a>) -> Result<bool, Failure> {
    // `object.?x != 'keep'` would always be true, and delete what was meant to stay.
    if matches!(left, Value::Optional(_)) != matches!(right, Value::Optional(_)) {
        return Err(mismatch("compare", left, right));
    }
    Ok(left == right)
}

pub(super) fn is_in<'a>(item: &Value<'a>, container: &Value<'a>) -> Result<bool, Failure> {
    match container {
        Value::List(items) => Ok(!positions(items, item)?.is_empty()),
        map => map.has(item.text()?),
    }
}
