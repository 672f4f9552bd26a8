//! The rules that are compiled into the binary: one YAML file each, named after the rule.

use include_dir::{Dir, include_dir};

static DEFAULT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data/rules/default");
static OPT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data/rules/opt-in");

#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    pub name: &'static str,
    pub yaml: &'static str,
    /// Whether it runs when no rule is asked for.
    pub by_default: bool,
}

/// The default rules and then the others, each in order of name.
pub fn all() -> impl Iterator<Item = Builtin> {
    [(&DEFAULT, true), (&OPT_IN, false)].into_iter().flat_map(|(dir, by_default)| {
        dir.files().filter_map(move |file| {
            let name = file.path().to_str()?.strip_suffix(".yaml")?;
            Some(Builtin { name, yaml: file.contents_utf8()?, by_default })
        })
    })
}

pub fn find(name: &str) -> Option<Builtin> {
    all().find(|rule| rule.name == name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::{Mode, Overrides};

    #[test]
    fn azure_vms_start_quickly_unless_an_interval_is_given() {
        let seconds = |every_interval| {
            let definition = find("azure-vms").unwrap().definitions().unwrap().remove(0);
            let rule =
                definition.check(&Overrides { every_interval, ..Overrides::default() }).unwrap();
            [0, 19, 20].map(|sweeps| rule.interval_after(sweeps).as_secs())
        };
        assert_eq!(seconds(None), [10, 10, 120]);
        assert_eq!(seconds("1m".parse().ok()), [60, 60, 60]);
    }

    /// Stored marks belong to a version, so a new field must not change that of a rule without it.
    #[test]
    fn those_that_are_unchanged_have_the_versions_that_they_were_released_with() {
        let released = [
            ("azure-vms", "d0d0def8b34fd7a1"),
            ("cilium-nodes", "b9068c5231923dd7"),
            ("daemonsetjob-jobs", "8a8ce4f359ca55ce"),
            ("fleet-contents", "ea85420db8552bda"),
            ("lease-candidates", "155d0cbf80a9d114"),
            ("aws-instances", "b35088cfecd4b07e"),
            ("azure-nics", "a703736a9f73b292"),
            ("cilium-endpoints", "e0364e6c87b3c3ae"),
            ("csi-nodes", "24ed54f3e521cae0"),
            ("helm-history", "21e205e65f5535a7"),
            ("k3s-node-passwords", "6216c72e4be891b8"),
            ("node-leases", "d0595d9aac900a90"),
            ("volume-attachments", "22824baaf2a83184"),
            ("workflow-jobs", "01b58004d23249a5"),
        ];
        for (name, version) in released {
            let definition = find(name).unwrap().definitions().unwrap().remove(0);
            assert_eq!(definition.check(&Overrides::default()).unwrap().version, version, "{name}");
        }
    }

    #[test]
    fn each_is_valid_described_and_deletes_only_if_it_runs_by_default() {
        for builtin in all() {
            let [definition] = &builtin.definitions().unwrap()[..] else {
                panic!("one rule a file")
            };
            let rule = definition.check(&Overrides::default()).unwrap();
            assert_eq!(&*rule.name, builtin.name);
            assert!(rule.is_built_in);
            assert!(rule.description.ends_with('.'), "{}", builtin.name);
            assert_eq!(rule.mode == Mode::Delete, builtin.by_default, "{}", builtin.name);
        }
    }
}
