//! No rule file and no expression makes Sexton panic.
//!
//! The cases are few and always the same. For more, and for others:
//! `PROPTEST_CASES=20000 PROPTEST_RNG_SEED=2 cargo test -p sexton-core rule::fuzz`.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use serde_json::{Value, json};

use super::{Overrides, builtin, parse};
use crate::cel::{Expr, Yields};

fn config() -> ProptestConfig {
    let mut config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = 128;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}

fn words(text: &'static str) -> impl Strategy<Value = String> + Clone {
    select(Vec::from_iter(text.split(' '))).prop_map(str::to_owned)
}

/// Where to cut, how many characters, and what to put there.
type Edit = (Index, usize, String);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let marks = "\n \t \r \n---\n \u{feff} \0 é \u{1f600} : - ? . , # ' \" \\ [ ] { } ( ) &a *a <<: !!binary \
        | > % ~ null 0 -1 1e999 .nan 99999999999999999999 items: ";
    let insert = prop_oneof![8 => words(marks), 1 => Just("  ".into()), 1 => any::<char>().prop_map(String::from)];
    vec((any::<Index>(), 0..12_usize, insert), 1..4)
}

fn mutate(text: &str, edits: Vec<Edit>) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for (at, cut, insert) in edits {
        let at = at.index(characters.len() + 1);
        characters.splice(at..characters.len().min(at + cut), insert.chars());
    }
    characters.into_iter().collect()
}

/// Well-formed, with no regard for types, and rich in extreme values.
fn expression() -> impl Strategy<Value = String> {
    let leaf = words(
        "object object.metadata object.spec object.?absent object.spec.list object.spec.big \
         object.spec.text null true 0 1 -1 9223372036854775807 -9223372036854775808 1e308 0.0 \
         '' 'é/a' 'name' 'NaN' '9999-12-30' [] {} optional.none() duration('5200w') \
         timestamp('9999-12-30') timestamp('-009999-01-03')",
    );
    leaf.prop_recursive(4, 24, 3, |inner| {
        let unary = words(
            "! - size int double string bool timestamp duration trim join first last flatten min max \
             value hasValue optional.of podSecrets podConfigMaps volumeSecrets namesIn splitName isManaged \
             expiry quantity sign sum sort distinct reverse lists.range",
        );
        let operator = words("+ - * / % == != < >= in && ||");
        let method = words("indexOf lastIndexOf substring split join orValue or contains owners charAt flatten add");
        let ternary = words("substring split replace slice indexOf lastIndexOf");
        let each = words("all exists exists_one filter map sortBy optMap");
        // Without `dyn`, operands of the wrong type would be refused before they run.
        let a = || inner.clone().prop_map(|a| format!("dyn({a})"));
        prop_oneof![
            (unary, a()).prop_map(|(f, a)| format!("{f}({a})")),
            (a(), operator, a()).prop_map(|(a, op, b)| format!("({a} {op} {b})")),
            (a(), method, a()).prop_map(|(a, f, b)| format!("({a}).{f}({b})")),
            (a(), ternary, a(), a()).prop_map(|(a, f, b, c)| format!("({a}).{f}({b}, {c})")),
            (a(), each, a()).prop_map(|(a, f, b)| format!("({a}).{f}(object, {b})")),
            (a(), words("[ [?"), a()).prop_map(|(a, open, b)| format!("({a}){open}{b}]")),
            (a(), a(), a()).prop_map(|(a, b, c)| format!("({a} ? [{b}] : {{'name': {c}}})")),
        ]
    })
}

fn object() -> Value {
    json!({
        "metadata": {"name": "héllo", "labels": {"a/b": "c"}, "ownerReferences": [{"kind": "name"}, 1]},
        "spec": {"big": u64::MAX, "text": "aé\u{1f600}", "list": [1, "a", null, [{}]], "volumes": [1], "csi": []},
    })
}

/// Reads the result in each way that a rule can. Failing is fine.
fn evaluate(expr: &Expr) {
    let object = &object();
    drop((expr.bool(object), expr.text(object), expr.time(object)));
    drop((expr.order(object), expr.references(object), expr.names(object)));
}

fn compile(text: &str) -> Result<Expr, String> {
    // `dyn` hides the type of the result, which would have most cases refused before they run.
    Expr::compile("it", &format!("dyn({text})"), Yields::Bool)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_damaged_rule_file_is_read_or_refused_by_name(
        // The long ones only repeat the others' constructs, and take far longer to compile.
        yaml in select(Vec::from_iter(builtin::all().map(|rule| rule.yaml).filter(|yaml| yaml.len() < 2500))),
        edits in edits(),
    ) {
        let checked = parse("f.yaml", &mutate(yaml, edits)).and_then(|rules| {
            rules.iter().try_for_each(|rule| rule.check(&Overrides::default()).map(drop))
        });
        if let Err(error) = checked {
            prop_assert!(error.to_string().starts_with("f.yaml") && !error.problem.is_empty());
        }
    }

    #[test]
    fn a_well_formed_expression_compiles_and_runs(text in expression()) {
        evaluate(&compile(&text).map_err(TestCaseError::fail)?);
    }

    #[test]
    fn a_damaged_expression_runs_or_is_refused_with_a_cause(text in expression(), edits in edits()) {
        match compile(&mutate(&text, edits)) {
            Ok(expr) => evaluate(&expr),
            // This is what is left of a panic in the parser's thread.
            Err(problem) => prop_assert_ne!(problem, "syntax error"),
        }
    }
}
