//! The *clauses* of a condition are the operands of its outermost `&&`, as its author wrote them.

/// The parser's tree has lost the macros and the spelling, so this cuts the text.
pub(super) fn clauses(text: &str) -> Vec<String> {
    let mut clauses = Vec::new();
    let mut clause = String::new();
    let mut rest = text;
    let mut depth = 0_usize;
    let mut is_conjunction = true;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '\'' | '"' => string_length(rest, clause.ends_with(['r', 'R'])),
            '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            '&' | '|' if rest.starts_with("&&") || rest.starts_with("||") => 2,
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at_checked(length).unwrap_or((rest, ""));
        rest = after;
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            "||" | ":" if depth == 0 => is_conjunction = false,
            _ => {}
        }
        if token == "&&" && depth == 0 {
            clauses.push(std::mem::take(&mut clause).trim().to_owned());
        } else if !first.is_whitespace() && !token.starts_with("//") {
            clause.push_str(token);
        } else if !clause.ends_with(' ') {
            clause.push(' ');
        }
    }
    clauses.push(clause.trim().to_owned());
    if is_conjunction { clauses } else { vec![clauses.join(" && ")] }
}

/// In bytes, of the string literal with which `text` begins.
fn string_length(text: &str, is_raw: bool) -> usize {
    let quotes = ["'''", "\"\"\"", "'", "\""].into_iter().find(|it| text.starts_with(it));
    let quote = quotes.unwrap_or_default().as_bytes();
    let bytes = text.as_bytes();
    let mut at = quote.len();
    while let Some(rest @ [first, ..]) = bytes.get(at..) {
        if rest.starts_with(quote) {
            return at + quote.len();
        }
        at += if *first == b'\\' && !is_raw { 2 } else { 1 };
    }
    text.len()
}
