//! Functions that turn a value into one of another type.

use jiff::{SignedDuration, Timestamp};

use super::{
    quantity::Quantity,
    value::{Evaluated, Value, in_calendar, out_of_range},
};
use crate::{object::Failure, text::Period};

fn parsed<T: std::str::FromStr>(value: &Value<'_>, wanted: &str) -> Result<T, Failure> {
    let Value::Text(text) = value else { return Err(value.type_error(wanted)) };
    text.parse().map_err(|_| Failure(format!("a string does not spell {wanted}")))
}

pub(super) fn to_bool(value: Value<'_>) -> Evaluated<'_> {
    Ok(Value::Bool(match value.text() {
        Ok("1" | "t" | "T" | "true" | "True" | "TRUE") => true,
        Ok("0" | "f" | "F" | "false" | "False" | "FALSE") => false,
        Ok(_) => return Err(Failure("a string does not spell a bool".into())),
        Err(_) => value.bool()?,
    }))
}

pub(super) fn to_int(value: Value<'_>) -> Evaluated<'_> {
    Ok(Value::Int(match value {
        Value::Int(number) => number,
        Value::Double(number) if number.abs() < i64::MAX as f64 => number as i64,
        Value::Time(time) => time.as_second(),
        other => parsed(&other, "an int")?,
    }))
}

pub(super) fn to_double(value: Value<'_>) -> Evaluated<'_> {
    Ok(Value::Double(match value {
        Value::Int(number) => number as f64,
        Value::Double(number) => number,
        other => parsed(&other, "a double")?,
    }))
}

pub(super) fn to_string(value: Value<'_>) -> Evaluated<'_> {
    Ok(match value {
        Value::Text(_) => value,
        Value::Bool(value) => value.to_string().into(),
        Value::Int(value) => value.to_string().into(),
        Value::Double(value) => value.to_string().into(),
        Value::Time(value) => value.to_string().into(),
        Value::Duration(value) => format!("{}s", value.as_secs_f64()).into(),
        other => return Err(other.type_error("a single value")),
    })
}

pub(super) fn to_time(value: Value<'_>) -> Evaluated<'_> {
    let Value::Int(seconds) = value else { return value.time().map(Value::Time) };
    let time = Timestamp::from_second(seconds).ok().and_then(in_calendar);
    time.map(Value::Time).ok_or_else(|| Failure("a time is out of range".into()))
}

pub(super) fn to_duration(value: Value<'_>) -> Evaluated<'_> {
    if matches!(value, Value::Duration(_)) {
        return Ok(value);
    }
    let Period(duration) = parsed(&value, "a duration such as 90m or 7d")?;
    SignedDuration::try_from(duration).map(Value::Duration).map_err(|_| out_of_range())
}

pub(super) fn to_quantity(value: Value<'_>) -> Evaluated<'_> {
    // A custom resource may hold a whole amount as a number.
    let Value::Text(text) = &value else { return value.quantity().map(Value::Quantity) };
    let failure = || Failure("a string does not spell a quantity such as 500m or 2Gi".into());
    Quantity::parse(text).map(Value::Quantity).ok_or_else(failure)
}

pub(super) fn as_integer(value: Value<'_>) -> Evaluated<'_> {
    let failure = || Failure("a quantity is not whole, or too large for an int".into());
    value.quantity()?.integer().map(Value::Int).ok_or_else(failure)
}
