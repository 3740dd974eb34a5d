//! The slow, obvious check: one position at a time, through the same index and store as a probe.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::bars::OwnBarSearch;
use super::board::points;
use super::game::{OwnPly, OwnState, board, has_dtc, is_over};
use super::report::{Fault, Proof};
use super::worth::{Equation, Measure, Stored, Worth};
use crate::index::Sector;
use crate::rules::{PointSet, RuleSet};
use crate::table::Disk;
use crate::table::format::{Content, DRAW};
use crate::table::reader::path;
use crate::table::store::TableStore;
use crate::table::{Outcome, Value};

/// A sample takes every position that this many plies, or fewer, reach from the start.
pub(crate) const OPENING_PLIES: u8 = 4;

pub(super) struct Prober(TableStore);

impl Prober {
    pub fn new(root: &Path, rule_set: RuleSet) -> Prober {
        Prober(TableStore::new(Arc::new(Disk(root.into())), rule_set))
    }

    fn equation(&self, state: OwnState, measure: Measure) -> Equation {
        Equation { rule_set: self.0.rule_set, sector: state.sector(), measure }
    }

    /// A derived table has no values, and means the worth of the best move.
    fn is_derived(&self, sector: Sector, content: Content) -> Result<bool, Fault> {
        Ok(self.0.file(sector, content)?.header().is_derived())
    }

    fn stored(&self, state: OwnState, measure: Measure) -> Result<Stored, Fault> {
        let sector = state.sector();
        let slot = sector.layout().slot(state.men.map(PointSet::from_bits));
        let is_derived = |content| self.is_derived(sector, content);
        let outcome = if is_derived(Content::Outcomes)? {
            let deciding = Equation::all(self.0.rule_set, sector, false)[0].measure;
            self.expected(state, deciding)?.stored().outcome
        } else {
            self.0.value(sector, Content::Outcomes, slot)?
        };
        let distance = match measure.distances() {
            Some(content) if !is_derived(content)? => self.0.value(sector, content, slot)?,
            Some(_) if outcome != DRAW => self.expected(state, measure)?.stored().distance,
            _ => 0,
        };
        Ok(Stored { outcome, distance })
    }

    pub fn worth(&self, state: OwnState, measure: Measure) -> Result<Worth, Fault> {
        if is_over(state.sector()) {
            return Ok(Worth::LOST);
        }
        if state != state.unbarred() {
            return self.search(state, measure);
        }
        let found = self.stored(state, measure)?;
        measure.read(found).ok_or_else(|| {
            let id = self.equation(state, measure).table(Content::Outcomes);
            let (file, position) = (path(self.0.source.root(), id), state.text(id.rule_set));
            Fault::value(
                file,
                position,
                measure.describe(found),
                "a value that the rules allow".into(),
            )
        })
    }

    /// The worth of a position that a shuttle has just left, which no table holds.
    fn search(&self, state: OwnState, measure: Measure) -> Result<Worth, Fault> {
        let mut fault = None;
        let read = |state, measure| {
            self.worth(state, measure).map_err(|found| fault = Some(found)).unwrap_or(Worth::Draw)
        };
        let worth = OwnBarSearch::new(self.0.rule_set, measure, 1 << 10, read).worth(state);
        fault.map_or(Ok(worth), Err)
    }

    /// What its successors make `state` worth.
    pub fn expected(&self, state: OwnState, measure: Measure) -> Result<Worth, Fault> {
        self.best(state, measure, Measure::Outcome.of_move(Worth::LOST))
    }

    /// The same, but of outcomes alone it seeks none that is better than `enough`. A pack derives
    /// them over several plies, which would take too long to try in full.
    fn best(&self, state: OwnState, measure: Measure, enough: Worth) -> Result<Worth, Fault> {
        let (mut best, is_plain) = (Worth::without_moves(state), measure == Measure::Outcome);
        for OwnPly { converts, next } in state.plies() {
            let is_held = !is_over(next.sector()) && next == next.unbarred();
            let is_placed = is_plain && is_held && !has_dtc(next.sector());
            let successor = match is_placed && self.is_derived(next.sector(), Content::Outcomes)? {
                true => self.best(next, measure, measure.of_move(best))?,
                false => self.worth(next, measure.of_successor(converts))?,
            };
            best = best.max(measure.of_move(successor));
            if is_plain && best >= enough {
                break;
            }
        }
        Ok(best)
    }

    /// Checks that `found` is what its successors make `state` worth.
    fn compare(&self, state: OwnState, measure: Measure, found: Stored) -> Result<(), Fault> {
        let expected = self.expected(state, measure)?;
        if measure.read(found) == Some(expected) {
            return Ok(());
        }
        let expected = expected.stored();
        let content = measure.distances().filter(|_| found.outcome == expected.outcome);
        let id = self.equation(state, measure).table(content.unwrap_or(Content::Outcomes));
        let [found, expected] = [found, expected].map(|stored| measure.describe(stored));
        Err(Fault::value(path(self.0.source.root(), id), state.text(id.rule_set), found, expected))
    }

    pub fn check(&self, state: OwnState, measure: Measure) -> Result<(), Fault> {
        self.compare(state, measure, self.stored(state, measure)?)
    }

    /// Checks one of the slots that hold `state`, which need not be the one that a probe reads.
    pub fn check_slot(&self, state: OwnState, measure: Measure, slot: u64) -> Result<(), Fault> {
        let value = |content| self.0.value(state.sector(), content, slot);
        let distance = measure.distances().map_or(Ok(0), value)?;
        self.compare(state, measure, Stored { outcome: value(Content::Outcomes)?, distance })
    }

    /// The values of the start and of its moves.
    pub fn proof(&self, dtm: bool) -> Result<Proof, Fault> {
        let measure = if dtm { Measure::Dtm } else { Measure::Outcome };
        let start = OwnState::start(self.0.rule_set);
        let value = |worth| {
            let (outcome, plies) = match worth {
                Worth::Loss(plies) => (Outcome::Loss, plies),
                Worth::Draw => (Outcome::Draw, 0),
                Worth::Win(plies) => (Outcome::Win, plies.0),
            };
            // Every first move is a placement, which converts at once.
            Value::new(outcome, has_dtc(start.sector()).then_some(1), dtm.then_some(plies.into()))
        };
        let mut proof =
            Proof { start: value(self.worth(start, measure)?), first_moves: Default::default() };
        for &(name, point) in &board(start.morris).names {
            let hands = [start.hands[1], start.hands[0] - 1];
            let next = OwnState { men: [0, point], hands, ..start };
            let worth = measure.of_move(self.worth(next, measure)?);
            proof.first_moves.insert(name.into(), value(worth));
        }
        Ok(proof)
    }
}

/// The positions up to [`OPENING_PLIES`] from the start.
pub(super) fn opening(rule_set: RuleSet) -> BTreeSet<OwnState> {
    let mut reached = BTreeSet::from([OwnState::start(rule_set)]);
    for _ in 0..OPENING_PLIES {
        let plies: Vec<_> = reached.iter().flat_map(|state| state.plies()).collect();
        reached.extend(plies.iter().map(|ply| ply.next));
    }
    reached
}

/// An endless draw of a sector's positions, each as likely as any other.
pub(super) fn random_states(sector: Sector, seed: u64) -> impl Iterator<Item = OwnState> {
    let Sector { men, hands, morris } = sector;
    let all: Vec<u32> = points(board(morris).points).collect();
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(u32::from_le_bytes([men[0], men[1], hands[0], hands[1]]).into());
    std::iter::repeat_with(move || {
        let mut state = OwnState::new(sector, [0, 0]);
        let chosen = rand::seq::index::sample(&mut rng, all.len(), usize::from(men[0] + men[1]));
        for (man, point) in chosen.into_iter().enumerate() {
            state.men[usize::from(man >= usize::from(men[0]))] |= all[point];
        }
        state
    })
}
