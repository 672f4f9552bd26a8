//! Functions on strings, and what they cost. A position counts characters.

use super::{
    budget::{BYTES_PER_STEP, LIMIT},
    value::{Evaluated, Value, out_of_range},
};
use crate::object::Failure;

fn char_position(text: &str, byte: Option<usize>) -> Value<'static> {
    byte.and_then(|byte| text.get(..byte))
        .map_or(Value::Int(-1), |before| Value::count(before.chars().count()))
}

fn byte_position(text: &str, position: usize) -> Result<usize, Failure> {
    let mut bytes = text.char_indices().map(|(byte, _)| byte).chain([text.len()]);
    bytes.nth(position).ok_or_else(out_of_range)
}

/// The first place, at or after `from`, where `part` begins.
pub(super) fn index_of<'a>(text: &str, part: &str, from: usize) -> Evaluated<'a> {
    let from = byte_position(text, from)?;
    Ok(char_position(text, text[from..].find(part).map(|byte| from + byte)))
}

/// The last place, at or before `from`, where `part` begins.
pub(super) fn last_index_of<'a>(text: &str, part: &str, from: Option<usize>) -> Evaluated<'a> {
    let from = from.map_or(Ok(text.len()), |from| byte_position(text, from))?;
    let end = text.floor_char_boundary(from + part.len());
    Ok(char_position(text, text[..end].rfind(part)))
}

pub(super) fn char_at<'a>(text: &str, position: usize) -> Evaluated<'a> {
    Ok(text[byte_position(text, position)?..].chars().take(1).collect::<String>().into())
}

pub(super) fn substring<'a>(text: &str, from: usize, to: Option<usize>) -> Evaluated<'a> {
    let to = to.map_or(Ok(text.len()), |to| byte_position(text, to))?;
    let part = text.get(byte_position(text, from)?..to).ok_or_else(out_of_range)?;
    Ok(part.to_owned().into())
}

/// A negative one is none.
pub(super) fn limit(most: &Value<'_>) -> Result<usize, Failure> {
    if matches!(most, Value::Int(..0)) { Ok(usize::MAX) } else { most.position() }
}

fn occurrences(text: &Value<'_>, part: &Value<'_>, most: usize) -> Option<usize> {
    Some(text.text().ok()?.matches(part.text().ok()?).take(most.min(LIMIT)).count())
}

pub(super) fn split_cost(arguments: &[Value<'_>]) -> Option<usize> {
    let most = arguments.get(2).map_or(Ok(usize::MAX), limit).ok()?;
    Some(2 * occurrences(arguments.first()?, arguments.get(1)?, most)?)
}

pub(super) fn replace_cost(arguments: &[Value<'_>]) -> Option<usize> {
    let [text, old, new, rest @ ..] = arguments else { return None };
    let most = rest.first().map_or(Ok(usize::MAX), limit).ok()?;
    let each = BYTES_PER_STEP + new.text().ok()?.len();
    Some(occurrences(text, old, most)?.saturating_mul(each) / BYTES_PER_STEP)
}

pub(super) fn join_cost(arguments: &[Value<'_>]) -> Option<usize> {
    let [Value::List(parts), Value::Text(with)] = arguments else { return None };
    Some(parts.len().saturating_mul(with.len()) / BYTES_PER_STEP)
}

pub(super) fn split<'a>(text: &str, at: &str, most: usize) -> Evaluated<'a> {
    // Rust finds the empty string at both ends too, where CEL finds it only between characters.
    let ends = usize::from(at.is_empty());
    let parts = text.splitn(most.saturating_add(ends), at).skip(ends);
    let parts = parts.filter(|part| !(at.is_empty() && part.is_empty()));
    Ok(Value::List(parts.map(|part| part.to_owned().into()).collect()))
}

pub(super) fn replace<'a>(text: &str, old: &str, new: &str, most: usize) -> Evaluated<'a> {
    Ok(text.replacen(old, new, most).into())
}

pub(super) fn join<'a>(parts: Value<'_>, with: &str) -> Evaluated<'a> {
    let parts = parts.list()?;
    Ok(parts.iter().map(Value::text).collect::<Result<Vec<_>, _>>()?.join(with).into())
}
