//! A *plan* is a list of objects to delete, as text that people edit.
//!
//! ```text
//! sexton-plan 1
//! cluster UID ADDRESS
//! RULE KIND[.GROUP] [NAMESPACE/]NAME UID  # a comment
//! ```
//! Each line stands by itself, so their order means nothing.

use std::{borrow::Cow, path::Path};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use sexton_core::{
    object::{CloudType, Identity, Key, Kind, Uid},
    rule::CheckedRule,
    text::yaml,
};

use crate::source::cluster::ClusterId;

const FORMAT: &str = "1";
const LARGEST_MIB: u64 = 64;
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'%');
const LINE: &str = "write a rule, a kind, a name and a uid, with spaces between";

pub(crate) struct PlanFile {
    pub cluster: ClusterId,
    pub lines: Vec<PlanLine>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct PlanLine {
    pub number: usize,
    pub rule: String,
    pub kind: Kind,
    pub id: Identity,
}

/// The lines that say what the file is, and which cluster it is for.
pub(crate) fn header(ClusterId { uid, address }: &ClusterId) -> String {
    format!(
        "sexton-plan {FORMAT}\ncluster {} {}",
        word(uid.as_deref().unwrap_or_default()),
        word(address)
    )
}

/// The words for one object that `rule` is to delete.
pub(crate) fn line(rule: &CheckedRule, id: &Identity) -> String {
    let kind = rule.kind();
    let words = [rule.name.to_string(), kind.to_string(), id.key.to_string(), id.uid.to_string()];
    words.map(|it| word(&it)).join(" ")
}

/// The names of some kinds may hold spaces, and any other character.
fn word(text: &str) -> String {
    if text.is_empty() { "-".into() } else { utf8_percent_encode(text, ESCAPED).to_string() }
}

impl PlanFile {
    pub(crate) fn load(path: &Path) -> Result<Self, String> {
        let plan = yaml::read(path, LARGEST_MIB).and_then(|text| Self::parse(&text));
        plan.map_err(|problem| format!("{}: {problem}", path.display()))
    }

    pub(crate) fn uses(&self, rule: &str) -> bool {
        self.lines.iter().any(|line| line.rule == rule)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let mut has_format = false;
        let mut cluster = None;
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let at = |problem: &str| format!("line {number}: {problem}");
            // A lone carriage return would hide the next line in this one's comment.
            if line.trim_end().contains('\r') {
                return Err(at("it holds a carriage return; save the plan with LF or CRLF"));
            }
            let line = line.trim_start_matches('\u{feff}').split('#').next().unwrap_or_default();
            let words = line.split_whitespace().map(|it| percent_decode_str(it).decode_utf8());
            let words: Vec<Cow<'_, str>> = words
                .collect::<Result<_, _>>()
                .map_err(|_| at("a % does not spell a character"))?;
            match Vec::from_iter(words.iter().map(|it| &**it))[..] {
                [] => {}
                ["sexton-plan", FORMAT] => has_format = true,
                ["sexton-plan", _] => return Err(at("a newer Sexton made this plan; upgrade")),
                ["cluster", uid, address] => {
                    let uid = (uid != "-").then(|| uid.to_owned());
                    let named = ClusterId { uid, address: address.into() };
                    if *cluster.get_or_insert(named.clone()) != named {
                        return Err(at("this is a second cluster; make a plan for each"));
                    }
                }
                [rule, kind, key, uid] => {
                    lines.push(PlanLine::new(number, [rule, kind, key, uid]).map_err(at)?);
                }
                _ => return Err(at(LINE)),
            }
        }
        let missing = |line| format!("it has no line `{line}`; make it with `sexton scan -o plan`");
        let cluster = cluster.ok_or_else(|| missing("cluster UID ADDRESS"))?;
        has_format.then_some(Self { cluster, lines }).ok_or_else(|| missing("sexton-plan 1"))
    }
}

impl PlanLine {
    fn new(number: usize, [rule, kind, key, uid]: [&str; 4]) -> Result<Self, &'static str> {
        let (name, group) = kind.split_once('.').unwrap_or((kind, ""));
        let kind = match serde_json::from_value::<CloudType>(kind.into()) {
            Ok(cloud) => cloud.into(),
            Err(_) if Kind::is_name(name) => Kind::new(group, name),
            Err(_) => return Err("its second word is not a kind, such as Job.batch"),
        };
        let (namespace, name) = key.split_once('/').unwrap_or(("", key));
        if name.is_empty() {
            return Err("its third word has no name");
        }
        let uid = Uid::from(&*uid.to_lowercase());
        if !kind.is_cloud() && !matches!(uid, Uid::Uuid(_)) {
            return Err("its last word is not a whole uid");
        }
        let id = Identity { key: Key::new(namespace, name), uid };
        Ok(Self { number, rule: rule.into(), kind, id })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEAD: &str = "sexton-plan 1\ncluster - https://a\n";
    const UID: &str = "0b7e4c1a-52d3-4f6e-9a08-c3d1f2e4a5b6";

    #[test]
    fn any_name_is_read_back_as_it_was() {
        for name in ["plain", "a b#c%20", "system:a\n\u{a0}é", "-"] {
            let text = format!("{HEAD}r ClusterRole.rbac {} {UID} # a # b", word(name));
            assert_eq!(PlanFile::parse(&text).unwrap().lines[0].id.key, Key::new("", name));
        }
    }

    #[test]
    fn a_damaged_line_is_named() {
        for line in [
            "r Job.batch shop/a".to_owned(),
            format!("r Job.batch shop/a {}", &UID[..30]),
            format!("r shop/a Job.batch {UID}"),
            format!("r Job.batch shop/ {UID}"),
            format!("r Job.batch shop/a%ff {UID}"),
            format!("r Job.batch shop/a {UID} spare this"),
            format!("# spared\rr Job.batch shop/a {UID}"),
            "cluster - https://b".into(),
            "sexton-plan 2".into(),
        ] {
            let problem = PlanFile::parse(&format!("{HEAD}{line}")).err().unwrap();
            assert!(problem.starts_with("line 3: "), "{line}: {problem}");
        }
    }
}
