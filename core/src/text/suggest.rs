//! What to say about a name that does not exist.

/// Advice for someone who wrote `wrong`: the nearest of `valid`, or else all of them.
pub fn hint<'a>(wrong: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let valid: Vec<&str> = valid.into_iter().collect();
    let wrong: String = wrong.chars().take(100).flat_map(char::to_lowercase).collect();
    let nearest = valid
        .iter()
        .map(|name| (strsim::jaro_winkler(&wrong, &name.to_lowercase()), name))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    match nearest {
        Some((likeness, name)) if likeness > 0.75 => format!("did you mean `{name}`?"),
        _ => format!("expected one of: {}", valid.join(", ")),
    }
}

/// The one of `fields` that `wrong` is all but sure to be a slip for.
pub(crate) fn near_field<'a>(
    wrong: &str,
    fields: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let wrong = wrong.to_lowercase();
    let edits = match wrong.len() {
        ..3 => 0,
        3..9 => 1,
        _ => 2,
    };
    let distances = fields
        .filter(|field| field.len().abs_diff(wrong.len()) <= edits)
        .map(|field| (strsim::osa_distance(&wrong, &field.to_lowercase()), field));
    distances.min().filter(|(distance, _)| *distance <= edits).map(|(_, field)| field)
}

#[cfg(test)]
mod tests {
    use super::hint;

    #[test]
    fn names_the_nearest_or_all() {
        assert_eq!(hint("keptby", ["target", "keptBy"]), "did you mean `keptBy`?");
        assert_eq!(hint("zzz", ["age", "mode"]), "expected one of: age, mode");
    }
}
