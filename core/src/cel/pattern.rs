//! Regular expressions that pay for their work.
//!
//! A search runs a lazy DFA, which works out each *transition* when it first needs it and keeps it
//! in a cache. That takes time in proportion to the pattern's *size*. An ordinary pattern needs a
//! few dozen on any text, and a bad one needs a new one for each byte. A search pays afterwards,
//! for the bytes that it read and for what it cached. It cannot run away in the meantime, since it
//! gives up when its cache holds as much as a whole budget could pay for.

use std::error::Error;

use regex_automata::{
    Input, Match, MatchKind,
    hybrid::{
        dfa::{self, DFA},
        regex::{Cache, Regex},
    },
    nfa::thompson::{self, NFA, WhichCaptures, pikevm::PikeVM},
};
use regex_syntax::hir::{Hir, HirKind};

use super::budget::{BYTES_PER_STEP, Budget, LIMIT};
use crate::object::Failure;

const LARGEST: usize = 256 << 10;
/// What a transition costs in even the smallest pattern.
const TRANSITION: usize = 16;
/// So much cache is paid for as one transition. It has room for eight at most.
const BYTES_PER_TRANSITION: usize = 32;

#[derive(Debug)]
pub(super) struct Pattern {
    regex: Regex,
    /// For what a DFA cannot do, such as `\b` next to a character beyond ASCII.
    fallback: PikeVM,
    /// How many states can be active at once: forwards, and backwards to where a match begins.
    sizes: [usize; 2],
}

/// The caches of one evaluation. Kept any longer, they would make an object's cost depend on the
/// objects before it.
#[derive(Default)]
pub(super) struct Searchers<'a>(Vec<Searcher<'a>>);

pub(super) struct Searcher<'a> {
    pattern: &'a Pattern,
    cache: Cache,
    paid: usize,
}

impl Pattern {
    pub(super) fn compile(text: &str) -> Result<Self, Box<dyn Error>> {
        let hir = regex_syntax::parse(text)?;
        let nfa = |config: thompson::Config| {
            let config = config.nfa_size_limit(Some(LARGEST));
            NFA::compiler().configure(config).build_from_hir(&hir).map_err(Box::new)
        };
        let forward = nfa(NFA::config().which_captures(WhichCaptures::Implicit))?;
        let backward = nfa(NFA::config().which_captures(WhichCaptures::None).reverse(true))?;
        let sizes = [size(&hir), backward.states().len()];
        let regex = Regex::builder().build_from_dfas(
            bounded_dfa(forward.clone(), MatchKind::LeftmostFirst, sizes[0])?,
            bounded_dfa(backward, MatchKind::All, sizes[1])?,
        );
        Ok(Self { regex, fallback: PikeVM::new_from_nfa(forward)?, sizes })
    }

    /// What it costs to allocate the tables of a search.
    fn setup(&self) -> usize {
        4 * TRANSITION + self.fallback.get_nfa().states().len() / BYTES_PER_STEP
    }

    /// Pays beforehand for the worst case: all of the pattern at every byte.
    fn find_slowly(
        &self,
        input: &Input<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Match>, Failure> {
        budget.spend(self.setup())?;
        budget.spend((self.sizes[0] / 2 + 2).saturating_mul(input.get_span().len() + 1))?;
        Ok(self.fallback.find(&mut self.fallback.create_cache(), input.clone()))
    }
}

fn bounded_dfa(nfa: NFA, kind: MatchKind, size: usize) -> Result<DFA, Box<dyn Error>> {
    let config = DFA::config().match_kind(kind).unicode_word_boundary(true);
    let affordable = LIMIT / transition_cost(size) * BYTES_PER_TRANSITION;
    let capacity = config.get_minimum_cache_capacity(&nfa)? + affordable;
    let config = config.cache_capacity(capacity).minimum_cache_clear_count(Some(0));
    Ok(DFA::builder().configure(config).build_from_nfa(nfa)?)
}

fn transition_cost(size: usize) -> usize {
    TRANSITION + size / 2
}

/// The parts of a pattern, with its counted repeats written out. Read forwards, a class is in one
/// state at a time, however many it compiles to.
fn size(hir: &Hir) -> usize {
    match hir.kind() {
        HirKind::Empty | HirKind::Class(_) | HirKind::Look(_) => 1,
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Capture(capture) => size(&capture.sub),
        HirKind::Concat(parts) | HirKind::Alternation(parts) => {
            parts.iter().map(size).fold(1, usize::saturating_add)
        }
        HirKind::Repetition(repeat) => {
            let copies = repeat.max.unwrap_or(repeat.min).max(1);
            let choices = repeat.max.map_or(1, |max| max.saturating_sub(repeat.min));
            size(&repeat.sub).saturating_mul(copies as usize).saturating_add(choices as usize)
        }
    }
}

impl<'a> Searchers<'a> {
    pub(super) fn of(
        &mut self,
        pattern: &'a Pattern,
        budget: &mut Budget,
    ) -> Result<&mut Searcher<'a>, Failure> {
        let at = self.0.iter().position(|searcher| std::ptr::eq(searcher.pattern, pattern));
        let at = at.unwrap_or(self.0.len());
        budget.spend(at / 16)?;
        if at == self.0.len() {
            budget.spend(2 * pattern.setup() + transition_cost(pattern.sizes[0]))?;
            self.0.push(Searcher { pattern, cache: pattern.regex.create_cache(), paid: 0 });
        }
        Ok(&mut self.0[at])
    }
}

impl Searcher<'_> {
    pub(super) fn is_match(&mut self, text: &str, budget: &mut Budget) -> Result<bool, Failure> {
        let input = Input::new(text);
        let cache = self.cache.as_parts_mut().0;
        let end = self.pattern.regex.forward().try_search_fwd(cache, &input.clone().earliest(true));
        self.pay(budget)?;
        match end {
            Ok(end) => Ok(end.is_some()),
            Err(_) => Ok(self.pattern.find_slowly(&input, budget)?.is_some()),
        }
    }

    /// The first so many matches that do not overlap.
    pub(super) fn find_all<'t>(
        &mut self,
        text: &'t str,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<&'t str>, Failure> {
        let mut all = Vec::new();
        let mut input = Input::new(text);
        let mut last_end = None;
        while all.len() < most && !input.is_done() {
            let found = self.pattern.regex.try_search(&mut self.cache, &input);
            self.pay(budget)?;
            let found = found.or_else(|_| self.pattern.find_slowly(&input, budget))?;
            let Some(found) = found else { break };
            // An empty match does not count where another has just ended.
            if last_end.replace(found.end()) != Some(found.end()) {
                all.extend(text.get(found.range()));
            }
            input.set_start(found.end() + usize::from(found.is_empty()));
        }
        Ok(all)
    }

    /// Pays for the search that has just run.
    fn pay(&mut self, budget: &mut Budget) -> Result<(), Failure> {
        let (forward, backward) = self.cache.as_parts();
        let [forward_size, backward_size] = self.pattern.sizes;
        let owed = work(forward, forward_size) + work(backward, backward_size);
        budget.spend(3 + owed.saturating_sub(self.paid))?;
        self.paid = owed;
        Ok(())
    }
}

/// The cost of all searches with this cache so far. No byte needs more than one transition.
fn work(cache: &dfa::Cache, size: usize) -> usize {
    let bytes = cache.search_total_len();
    let transitions = bytes.min(cache.memory_usage() / BYTES_PER_TRANSITION);
    bytes / BYTES_PER_STEP + transitions * transition_cost(size)
}
