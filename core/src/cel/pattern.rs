//! Regular expressions that pay for their work before they do it.
//!
//! A search walks a lazy DFA. Following a *transition* that is known takes a table look-up.
//! Working out a new one takes time in proportion to the pattern's *size*. An ordinary pattern
//! needs a few dozen on any text, and a bad one needs a new one for each byte.

use std::{error::Error, ops::Range};

use regex_automata::{
    Anchored, Input, MatchKind,
    hybrid::{
        LazyStateID,
        dfa::{Cache, DFA},
    },
    nfa::thompson::{self, NFA, WhichCaptures, pikevm::PikeVM},
};
use regex_syntax::hir::{Hir, HirKind};

use super::budget::{BYTES_PER_STEP, Budget};
use crate::object::Failure;

const LARGEST: usize = 256 << 10;
/// What a new transition costs in even the smallest pattern.
const NEW_TRANSITION: usize = 16;

#[derive(Debug)]
pub(super) struct Pattern {
    /// Finds where a match ends.
    forward: Automaton,
    /// Finds where it begins.
    backward: Automaton,
    /// For what a DFA cannot do, such as `\b` next to a character beyond ASCII.
    fallback: PikeVM,
}

#[derive(Debug)]
struct Automaton {
    dfa: DFA,
    /// How many states of its NFA can be active at once.
    size: usize,
}

/// The transitions that one evaluation has paid for. Kept any longer, they would make an object's
/// cost depend on the objects before it.
#[derive(Default)]
pub(super) struct Transitions<'a>(Vec<Known<'a>>);

struct Known<'a> {
    automaton: &'a Automaton,
    cache: Cache,
    /// For each byte, the matching state that it last left, and how often the cache had been
    /// cleared by then. The cache does not tell what it knows of such states.
    left: Vec<Option<(LazyStateID, usize)>>,
}

enum Stop {
    TooCostly(Failure),
    NeedsFallback,
}

impl Pattern {
    pub(super) fn compile(text: &str) -> Result<Self, Box<dyn Error>> {
        let hir = regex_syntax::parse(text)?;
        let nfa = |config: thompson::Config| {
            let config = config.nfa_size_limit(Some(LARGEST));
            NFA::compiler().configure(config).build_from_hir(&hir).map_err(Box::new)
        };
        let automaton = |nfa, kind, size| {
            let config = DFA::config()
                .match_kind(kind)
                .unicode_word_boundary(true)
                .skip_cache_capacity_check(true);
            let dfa = DFA::builder().configure(config).build_from_nfa(nfa).map_err(Box::new);
            dfa.map(|dfa| Automaton { dfa, size })
        };
        let forward = nfa(NFA::config().which_captures(WhichCaptures::Implicit))?;
        let backward = nfa(NFA::config().which_captures(WhichCaptures::None).reverse(true))?;
        let (forward_size, backward_size) = (size(&hir), backward.states().len());
        Ok(Self {
            forward: automaton(forward.clone(), MatchKind::LeftmostFirst, forward_size)?,
            backward: automaton(backward, MatchKind::All, backward_size)?,
            fallback: PikeVM::new_from_nfa(forward)?,
        })
    }

    pub(super) fn is_match<'a>(
        &'a self,
        text: &str,
        known: &mut Transitions<'a>,
        budget: &mut Budget,
    ) -> Result<bool, Failure> {
        match self.end(&Input::new(text).earliest(true), known, budget) {
            Ok(end) if end.is_none_or(|end| text.is_char_boundary(end)) => Ok(end.is_some()),
            Err(Stop::TooCostly(failure)) => Err(failure),
            _ => Ok(self.find_slowly(text, 0, budget)?.is_some()),
        }
    }

    /// The first match, or the empty string.
    pub(super) fn find<'a, 't>(
        &'a self,
        text: &'t str,
        known: &mut Transitions<'a>,
        budget: &mut Budget,
    ) -> Result<&'t str, Failure> {
        Ok(self.find_from(text, 0, known, budget)?.map_or("", |found| &text[found]))
    }

    /// The first so many matches that do not overlap.
    pub(super) fn find_all<'a, 't>(
        &'a self,
        text: &'t str,
        most: usize,
        known: &mut Transitions<'a>,
        budget: &mut Budget,
    ) -> Result<Vec<&'t str>, Failure> {
        let (mut all, mut from, mut last_end) = (Vec::new(), 0, None);
        while all.len() < most
            && let Some(found) = self.find_from(text, from, known, budget)?
        {
            if last_end.replace(found.end) != Some(found.end) {
                all.push(&text[found.clone()]);
            }
            from = found.end;
            if found.is_empty() {
                let Some(next) = text[from..].chars().next() else { break };
                from += next.len_utf8();
            }
        }
        Ok(all)
    }

    /// The first match at or after a byte. It lies between characters.
    fn find_from<'a>(
        &'a self,
        text: &str,
        from: usize,
        known: &mut Transitions<'a>,
        budget: &mut Budget,
    ) -> Result<Option<Range<usize>>, Failure> {
        let found = self.end(&Input::new(text).range(from..), known, budget).and_then(|length| {
            let Some(end) = length.map(|length| from + length) else { return Ok(None) };
            let input = Input::new(text).range(from..end).anchored(Anchored::Yes);
            let backward = known.of(&self.backward, budget)?;
            let start = self.backward.dfa.start_state_reverse(&mut backward.cache, &input);
            let (before, searched) = text.as_bytes()[..end].split_at(from);
            let bytes = searched.iter().rev().copied().map(Some).chain([before.last().copied()]);
            let found =
                backward.walk(start.ok(), bytes, false, budget)?.map(|length| end - length..end);
            found
                .filter(|found| text.get(found.clone()).is_some())
                .map(Some)
                .ok_or(Stop::NeedsFallback)
        });
        match found {
            Ok(found) => Ok(found),
            Err(Stop::TooCostly(failure)) => Err(failure),
            Err(Stop::NeedsFallback) => self.find_slowly(text, from, budget),
        }
    }

    fn end<'a>(
        &'a self,
        input: &Input<'_>,
        known: &mut Transitions<'a>,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Stop> {
        let forward = known.of(&self.forward, budget)?;
        let start = self.forward.dfa.start_state_forward(&mut forward.cache, input);
        let bytes = input.haystack()[input.get_range()].iter().copied().map(Some).chain([None]);
        forward.walk(start.ok(), bytes, input.get_earliest(), budget)
    }

    /// Pays for the worst case: all of the pattern at every byte.
    fn find_slowly(
        &self,
        text: &str,
        from: usize,
        budget: &mut Budget,
    ) -> Result<Option<Range<usize>>, Failure> {
        budget.spend(self.forward.setup())?;
        budget.spend((self.forward.size / 2 + 2).saturating_mul(text.len() - from + 1))?;
        let found =
            self.fallback.find(&mut self.fallback.create_cache(), Input::new(text).range(from..));
        Ok(found.map(|found| found.range()).filter(|found| text.get(found.clone()).is_some()))
    }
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

impl Automaton {
    /// What it costs to allocate the tables of a search.
    fn setup(&self) -> usize {
        4 * NEW_TRANSITION + self.dfa.get_nfa().states().len() / BYTES_PER_STEP
    }

    fn new_transition(&self) -> usize {
        NEW_TRANSITION + self.size / 2
    }
}

impl<'a> Transitions<'a> {
    fn of(
        &mut self,
        automaton: &'a Automaton,
        budget: &mut Budget,
    ) -> Result<&mut Known<'a>, Stop> {
        let at = self.0.iter().position(|known| std::ptr::eq(known.automaton, automaton));
        let at = at.unwrap_or(self.0.len());
        budget.spend(2 + at / 16)?;
        if at == self.0.len() {
            budget.spend(automaton.setup() + automaton.new_transition())?;
            self.0.push(Known {
                automaton,
                cache: automaton.dfa.create_cache(),
                left: vec![None; 257],
            });
        }
        Ok(&mut self.0[at])
    }
}

impl Known<'_> {
    /// After how many of the bytes the match ends, or with `earliest` any match. A DFA tells of a
    /// match one byte late, so the last is what lies beyond: `None` at the end of the text.
    fn walk(
        &mut self,
        start: Option<LazyStateID>,
        bytes: impl Iterator<Item = Option<u8>>,
        earliest: bool,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Stop> {
        let (mut state, mut end) = (start.ok_or(Stop::NeedsFallback)?, None);
        for (at, byte) in bytes.enumerate() {
            if at % BYTES_PER_STEP == 0 {
                budget.spend(1)?;
            }
            state = self.follow(state, byte, budget)?;
            if state.is_quit() {
                return Err(Stop::NeedsFallback);
            }
            if state.is_match() {
                end = Some(at);
            }
            if state.is_dead() || earliest && state.is_match() {
                break;
            }
        }
        Ok(end)
    }

    #[inline]
    fn follow(
        &mut self,
        state: LazyStateID,
        byte: Option<u8>,
        budget: &mut Budget,
    ) -> Result<LazyStateID, Stop> {
        let dfa = &self.automaton.dfa;
        let is_new = match byte {
            Some(byte) if !state.is_tagged() => {
                let next = dfa.next_state_untagged(&self.cache, state, byte);
                if !next.is_unknown() {
                    return Ok(next);
                }
                true
            }
            _ => {
                let here = Some((state, self.cache.clear_count()));
                std::mem::replace(&mut self.left[byte.map_or(256, usize::from)], here) != here
            }
        };
        if is_new {
            budget.spend(self.automaton.new_transition())?;
        }
        let next = match byte {
            Some(byte) => dfa.next_state(&mut self.cache, state, byte),
            None => dfa.next_eoi_state(&mut self.cache, state),
        };
        next.map_err(|_| Stop::NeedsFallback)
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::TooCostly(failure)
    }
}
