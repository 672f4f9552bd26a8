//! Shows what would go, and lets a person agree, refuse, or strike out what must stay.

use std::{collections::HashSet, io::Write, process::Command};

use sexton_core::object::Identity;

use super::confirm::{ask, declined, is_yes};
use crate::{
    clean::{
        Candidate, Outcome, Shortlist,
        plan::{self, PlanFile},
    },
    render::{
        self,
        clean::Preview,
        failure::Failure,
        output::{self, counted},
    },
    source::cluster::ClusterId,
};

const NEEDS_CONSENT: &str = "its delete cannot be undone, and was not agreed to (--irreversible)";

pub(super) struct Consent<'a> {
    pub cluster: &'a ClusterId,
    pub preview: Preview<'a>,
}

impl Consent<'_> {
    /// Leaves those going that may. The flags are answers that were given beforehand.
    pub(super) fn put(
        &self,
        list: &mut Shortlist<'_>,
        yes: bool,
        irreversible: bool,
    ) -> Result<(), Failure> {
        let candidates = &mut list.going;
        while !candidates.is_empty() {
            self.preview.show(candidates)?;
            if yes {
                break;
            }
            let objects = counted(candidates.len(), "object");
            let address = &self.cluster.address;
            let question =
                format!("Delete {objects} from {address}? [y]es, [N]o, [e]dit the list:");
            match ask(&question, "--yes, or --dry-run")?.as_str() {
                "e" | "edit" => match self.edit(candidates) {
                    Ok(left) => candidates.retain(|it| left.contains(&it.choice.id)),
                    Err(problem) => output::warning(&format!("the list is unchanged: {problem}")),
                },
                answer if is_yes(answer) => break,
                _ => return Err(declined()),
            }
        }
        let is_for_good = |it: &Candidate<'_>| it.is_irreversible(self.preview.secrets);
        let for_good = candidates.iter().filter(|it| is_for_good(it)).count();
        let ask_again = || {
            let question =
                format!("{for_good} of them cannot be undone. Type `delete` to include those:");
            ask(&question, "--irreversible").map(|answer| answer == "delete")
        };
        if for_good > 0 && !irreversible && (yes || !ask_again()?) {
            list.settle_each(|it| is_for_good(it).then(|| Outcome::Spared(NEEDS_CONSENT.into())));
        }
        Ok(())
    }

    /// What the person has left in the list. Nothing can be added to it, since it would not have
    /// been shown.
    fn edit(&self, candidates: &[Candidate<'_>]) -> Result<HashSet<Identity>, String> {
        let findings = candidates.iter().filter_map(|it| it.finding);
        let mut text = render::plan::text(self.cluster, findings, self.preview.layout).to_string();
        for Candidate { choice, .. } in candidates.iter().filter(|it| it.finding.is_none()) {
            let line = plan::line(&choice.rule, &choice.id);
            text += &format!("\n{line}  # not among today's findings");
        }
        let file = tempfile::Builder::new().prefix("sexton-plan-").suffix(".txt").tempfile();
        let path = file
            .and_then(|mut file| writeln!(file, "{text}").map(|()| file.into_temp_path()))
            .map_err(|error| format!("cannot write it to a file: {error}"))?;

        let mut named =
            ["VISUAL", "EDITOR"].into_iter().filter_map(|name| std::env::var(name).ok());
        let editor = named.find(|it| !it.trim().is_empty()).unwrap_or("vi".into());
        // As for git, the setting is a command line, which may have flags.
        let mut shell = Command::new("sh");
        match shell.arg("-c").arg(format!("{editor} \"$1\"")).arg("sh").arg(&path).status() {
            Ok(status) if status.success() => {}
            Ok(status) => return Err(format!("`{editor}` ended with {status}")),
            Err(error) => return Err(format!("cannot start `{editor}`: {error}")),
        }
        Ok(PlanFile::load(&path)?.lines.into_iter().map(|line| line.id).collect())
    }
}
