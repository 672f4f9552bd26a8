//! Functions on lists, and on lists taken as sets.

use std::{cmp::Ordering, collections::BTreeMap, mem::discriminant};

use super::{
    operators::{add, order, positions},
    value::{Evaluated, Value, insert_once, out_of_range},
};
use crate::object::Failure;

pub(super) fn flatten(list: Value<'_>, depth: usize) -> Evaluated<'_> {
    fn spread<'a>(items: Vec<Value<'a>>, depth: usize, flat: &mut Vec<Value<'a>>) {
        for item in items {
            match item {
                Value::List(inner) if depth > 0 => spread(inner, depth - 1, flat),
                single => flat.push(single),
            }
        }
    }
    let mut flat = Vec::new();
    spread(list.list()?, depth, &mut flat);
    Ok(Value::List(flat))
}

pub(super) fn extreme(value: Value<'_>, wanted: Ordering) -> Evaluated<'_> {
    let mut items = value.list()?.into_iter();
    let first = items.next().ok_or_else(|| Failure("an empty list has no min or max".into()))?;
    items.try_fold(first, |best, item| Ok(if order(&item, &best)? == wanted { item } else { best }))
}

pub(super) fn sum(list: Value<'_>) -> Evaluated<'_> {
    let mut items = list.list()?.into_iter();
    match items.next().unwrap_or(Value::Int(0)) {
        first @ (Value::Int(_) | Value::Double(_) | Value::Duration(_)) => {
            items.try_fold(first, add)
        }
        other => Err(other.type_error("a number or a duration")),
    }
}

pub(super) fn is_sorted(list: Value<'_>) -> Evaluated<'_> {
    let items = list.list()?;
    let mut pairs = items.iter().zip(items.iter().skip(1));
    pairs.try_fold(true, |sorted, (a, b)| Ok(sorted && order(a, b)?.is_le())).map(Value::Bool)
}

pub(super) fn sort(list: Value<'_>) -> Evaluated<'_> {
    sort_by(list.clone(), list)
}

pub(super) fn sort_by<'a>(list: Value<'a>, keys: Value<'a>) -> Evaluated<'a> {
    let keys = keys.list()?;
    // Sorting panics without a total order, which NaN, or ints among doubles, would break.
    for key in &keys {
        order(&keys[0], key)?;
        if discriminant(key) != discriminant(&keys[0]) {
            return Err(key.type_error(keys[0].type_name()));
        }
    }
    let mut pairs: Vec<_> = keys.into_iter().zip(list.list()?).collect();
    pairs.sort_by(|(a, _), (b, _)| a.compare(b).unwrap_or(Ordering::Equal));
    Ok(Value::List(pairs.into_iter().map(|(_, item)| item).collect()))
}

pub(super) fn slice(list: Value<'_>, from: usize, to: usize) -> Evaluated<'_> {
    list.list()?.get(from..to).map(|part| Value::List(part.to_vec())).ok_or_else(out_of_range)
}

pub(super) fn range(length: Value<'_>) -> Evaluated<'_> {
    Ok(Value::List((0..length.position()?).map(Value::count).collect()))
}

pub(super) fn distinct(list: Value<'_>) -> Evaluated<'_> {
    let mut seen = Vec::new();
    for item in list.list()? {
        if positions(&seen, &item)?.is_empty() {
            seen.push(item);
        }
    }
    Ok(Value::List(seen))
}

/// The values of those optionals that have one.
pub(super) fn unwrap(list: Value<'_>) -> Evaluated<'_> {
    let values = list.list()?.into_iter().filter_map(|item| item.optional().transpose());
    values.collect::<Result<_, _>>().map(Value::List)
}

/// One map of all the entries in a list of maps.
pub(super) fn merge(maps: Value<'_>) -> Evaluated<'_> {
    let mut merged = BTreeMap::new();
    for map in maps.list()? {
        for (key, value) in map.pairs()? {
            insert_once(&mut merged, &key, value)?;
        }
    }
    Ok(Value::Map(merged))
}

/// For each of `wanted`, whether `set` has it.
fn found<'a>(set: &Value<'a>, wanted: &Value<'a>) -> Result<Vec<bool>, Failure> {
    let set = set.items()?;
    wanted.items()?.iter().map(|item| Ok(!positions(set, item)?.is_empty())).collect()
}

pub(super) fn contains<'a>(set: Value<'a>, subset: Value<'a>) -> Evaluated<'a> {
    Ok(Value::Bool(!found(&set, &subset)?.contains(&false)))
}

pub(super) fn equivalent<'a>(a: Value<'a>, b: Value<'a>) -> Evaluated<'a> {
    Ok(Value::Bool(!found(&a, &b)?.contains(&false) && !found(&b, &a)?.contains(&false)))
}

pub(super) fn intersects<'a>(a: Value<'a>, b: Value<'a>) -> Evaluated<'a> {
    Ok(Value::Bool(found(&a, &b)?.contains(&true)))
}
