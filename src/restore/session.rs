//! Restores many entries, each after those that it needs.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    time::Duration,
};

use futures::{Stream, StreamExt, stream};
use tokio::time::{Instant, sleep};

use super::{
    Back, Group, Restored, Restorer, Role, claim, managers,
    object::Maker,
    order::{self, Reference},
    owners,
    ready::{self, BETWEEN_LOOKS},
    status,
};
use crate::{
    source::{Error, Source},
    state::journal::Entry,
};

const AT_ONCE: usize = 8;
/// How long a CRD that was just restored may take to be served.
const TIME_TO_SERVE: Duration = Duration::from_secs(15);
/// How long admission plugins may take to learn of an object.
const TIME_TO_ADMIT: Duration = Duration::from_secs(2);

type Member<'a> = (&'a Entry, Role);
type Outcome = Result<Restored, Error>;

pub struct Session<'a> {
    maker: Maker<'a>,
    /// How long a delete may take to end, and then a claim to bind. With `None`, neither is awaited.
    timeout: Option<Duration>,
    begun: Instant,
    /// The uids of all that is to be restored.
    uids: HashSet<&'a str>,
    /// What has been restored, and when.
    made: HashMap<Reference<'a>, Instant>,
    /// The Namespaces, CRDs and claims that have not come back in this round, but still may.
    awaited: Vec<&'a Entry>,
}

impl<'a> Session<'a> {
    /// For a person.
    pub fn new(source: &'a dyn Source, timeout: Duration) -> Self {
        Self::with(Maker { source, by: Restorer::Person, dry_run: false }, Some(timeout))
    }

    pub fn dry_run(source: &'a dyn Source) -> Self {
        Self::with(Maker { source, by: Restorer::Person, dry_run: true }, None)
    }

    /// It has other deletes to look at, and comes back to this one by itself.
    pub(crate) fn of_operator(source: &'a dyn Source) -> Self {
        Self::with(Maker { source, by: Restorer::Operator, dry_run: false }, None)
    }

    fn with(maker: Maker<'a>, timeout: Option<Duration>) -> Self {
        Self {
            maker,
            timeout,
            begun: Instant::now(),
            uids: HashSet::new(),
            made: HashMap::new(),
            awaited: Vec::new(),
        }
    }

    /// Tells each entry's outcome once. Of several under one name, it restores the last.
    pub async fn restore(
        mut self,
        groups: &'a [Group],
        mut tell: impl FnMut(&Entry, Role, Outcome),
    ) {
        let members = groups.iter().flat_map(Group::members);
        let newest: BTreeMap<_, _> =
            members.map(|it| ((&it.0.kind, it.0.object.key()), it)).collect();
        let mut members: Vec<_> = newest.into_values().collect();
        let sets = Vec::from_iter(
            members.iter().map(|it| it.0).filter(|it| it.kind.name() == "StatefulSet"),
        );
        let is_scratch = |(entry, role): &mut Member<'_>| {
            *role == Role::Along && sets.iter().any(|set| order::is_scratch_of(entry, set))
        };
        for (entry, role) in members.extract_if(.., is_scratch) {
            tell(
                entry,
                role,
                Ok(Restored::OnlyRecorded("each new Pod gets its own ephemeral volume")),
            );
        }
        self.uids.extend(members.iter().filter_map(|it| it.0.object.0["metadata"]["uid"].as_str()));

        let mut unfinished = self.make_all(members, &mut tell).await;
        let this = &self;
        let steps = unfinished.iter_mut().map(|((entry, _), back)| this.finish(entry, back));
        together(steps.collect()).count().await;

        let deadline = this.deadline(Instant::now());
        let wait = |((entry, role), mut back): (Member<'a>, Back)| async move {
            this.wait_until_ready(entry, &mut back, deadline).await;
            (entry, role, back)
        };
        let mut finished = together(unfinished.into_iter().map(wait).collect());
        while let Some((entry, role, back)) = finished.next().await {
            tell(entry, role, Ok(Restored::Back(back)));
        }
    }

    /// Gives those that are finished only once all are made. A webhook may demand any other object,
    /// so what is refused is tried again for as long as others come back.
    async fn make_all(
        &mut self,
        mut members: Vec<Member<'a>>,
        tell: &mut impl FnMut(&Entry, Role, Outcome),
    ) -> Vec<(Member<'a>, Back)> {
        let mut unfinished = Vec::new();
        loop {
            let made_before = self.made.len();
            let mut refused = Vec::new();
            for stage in order::stages(members) {
                let steps = stage.iter().map(|&(entry, role)| self.restore_one(entry, role));
                let outcomes: Vec<_> = together(steps.collect()).collect().await;
                for ((entry, role), outcome) in stage.into_iter().zip(outcomes) {
                    self.note(entry, &outcome).await;
                    match outcome {
                        Ok(Restored::Back(back)) if self.is_finished_late(entry) => {
                            unfinished.push(((entry, role), back));
                        }
                        Err(error) if error.is_refused() => refused.push((entry, role, error)),
                        outcome => tell(entry, role, outcome),
                    }
                }
            }
            if refused.is_empty() || self.maker.dry_run || self.made.len() == made_before {
                refused.into_iter().for_each(|(entry, role, error)| tell(entry, role, Err(error)));
                return unfinished;
            }
            members = refused.into_iter().map(|(entry, role, _)| (entry, role)).collect();
        }
    }

    async fn note(&mut self, entry: &'a Entry, outcome: &Outcome) {
        let is_claim = entry.kind.is_core(claim::KIND);
        let is_awaited = match outcome {
            Ok(Restored::Back(back)) if !(back.is_earlier && self.maker.dry_run) => {
                self.made.extend(order::names(entry).into_iter().map(|it| (it, Instant::now())));
                false
            }
            Err(_) if is_claim => claim::has_data(self.maker.source, entry).await,
            Ok(Restored::Terminating) | Err(_) => is_claim || entry.kind.holds_objects(),
            Ok(_) => false,
        };
        self.awaited.retain(|it| !std::ptr::eq(*it, entry));
        self.awaited.extend(is_awaited.then_some(entry));
    }

    async fn restore_one(&self, entry: &'a Entry, role: Role) -> Outcome {
        let mut outcome = self.make(entry, role).await?;
        if let Restored::Back(back) = &mut outcome
            && !entry.kind.is_cloud()
        {
            if !back.is_earlier && !self.maker.dry_run {
                let status = status::put_back(self.maker.source, entry);
                back.step("its status is not restored", status).await;
            }
            if !self.is_finished_late(entry) {
                self.finish(entry, back).await;
                self.wait_until_ready(entry, back, self.deadline(Instant::now())).await;
            }
        }
        Ok(outcome)
    }

    async fn make(&self, entry: &'a Entry, role: Role) -> Outcome {
        if entry.obstacle().is_some() {
            return self.maker.make(entry, role).await;
        }
        let stands_in_the_way = |it: &&&Entry| {
            order::is_claim_of(it, entry)
                || (it.kind.holds_objects() && entry.taken_with == Some(it.object.uid()))
        };
        if let Some(Entry { kind, object, .. }) = self.awaited.iter().find(stands_in_the_way) {
            let first = format!("{} {} must be back first", kind.name(), object.key());
            return Err(Error::Refused(first));
        }
        let newest_need = order::needs(entry).filter_map(|it| self.made.get(&it).copied()).max();
        if self.maker.dry_run && newest_need.is_some() {
            let remarks = vec!["it cannot be checked before what it needs is back".into()];
            return Ok(Restored::Back(Back { remarks, ..Back::default() }));
        }
        let may_pass = |error: &Error| {
            let patience = if error.is_refused() { TIME_TO_ADMIT } else { TIME_TO_SERVE };
            newest_need.is_some_and(|made| made.elapsed() < patience)
        };
        let may_go = || {
            role != Role::Alone && self.deadline(self.begun).is_some_and(|it| Instant::now() < it)
        };
        loop {
            match self.maker.make(entry, role).await {
                Err(error) if may_pass(&error) => sleep(BETWEEN_LOOKS).await,
                Ok(Restored::Terminating) if may_go() => sleep(BETWEEN_LOOKS).await,
                outcome => return outcome,
            }
        }
    }

    /// An owner may come later, and a claim may bind only once its user is there.
    fn is_finished_late(&self, entry: &Entry) -> bool {
        entry.kind.is_core(claim::KIND) || self.has_an_owner_here(entry)
    }

    fn has_an_owner_here(&self, entry: &Entry) -> bool {
        owners::uids(&entry.object).any(|uid| self.uids.contains(uid))
    }

    async fn finish(&self, entry: &Entry, back: &mut Back) {
        let Maker { source, by, dry_run } = self.maker;
        if !(dry_run && self.has_an_owner_here(entry)) {
            back.step("it is not linked to its owners", owners::link(source, entry, dry_run)).await;
        }
        if !dry_run && !back.is_earlier {
            let managers = managers::put_back(source, entry, by);
            back.step("its field managers are not restored", managers).await;
        }
    }

    async fn wait_until_ready(&self, entry: &Entry, back: &mut Back, deadline: Option<Instant>) {
        if let Some(deadline) = deadline {
            back.step("it is not ready", ready::wait(self.maker.source, entry, deadline)).await;
        }
    }

    fn deadline(&self, from: Instant) -> Option<Instant> {
        from.checked_add(self.timeout?)
    }
}

/// The results, in the order of the steps.
fn together<F: Future>(steps: Vec<F>) -> impl Stream<Item = F::Output> + Unpin {
    stream::iter(steps).buffered(AT_ONCE)
}
