//! One rule set's tables, and the values of positions and moves that follow from them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::bars::{ANY, Bounds, Lookahead, Score, WON, score};
use super::format::{Content, DRAW, LATE_PLIES, LOSS, WIN};
use super::store::TableStore;
use super::{Disk, Outcome, RankedMove, Source, TableError, TableSet, Value, together};
use crate::index::Sector;
use crate::rules::{DrawLimit, Move, Position, RuleSet};

/// The least and the greatest outcome that a search cares to tell apart.
type OutcomeWindow = [Outcome; 2];
const EXACT: OutcomeWindow = [Outcome::Loss, Outcome::Win];

/// The distances that a value must have, where the tables do.
#[derive(Clone, Copy)]
struct Distances {
    dtc: bool,
    dtm: bool,
}

const OUTCOME: Distances = Distances { dtc: false, dtm: false };
const ALL: Distances = Distances { dtc: true, dtm: true };

/// The tables of one rule set. Any number of threads may share one.
///
/// ```
/// use merels::{Database, Men, Outcome, Position, RuleSet, Solver};
///
/// let root = tempfile::tempdir()?;
/// let rules = RuleSet::new(Men::new(3)?, Default::default());
/// Solver::new(&root, rules).run()?;
///
/// let tables = Database::open(&root, rules)?;
/// let position: Position = "WW./.../..B/W....B/.B./.../... w 0 0".parse()?;
/// assert_eq!(tables.probe(&position)?.outcome(), Outcome::Win);
/// let best = tables.moves(&position)?[0];
/// assert!(best.mv.capture().is_some() && best.value.dtc() == Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Database {
    store: TableStore,
    found: TableSet,
}

impl Database {
    /// Opens the tables of `rule_set` under `root`. Files are read when they are first needed,
    /// and up to 32 MiB of decoded blocks are kept. It is safe to replace a file meanwhile.
    ///
    /// # Errors
    ///
    /// [`TableError::Missing`] if not even one table is there.
    pub fn open(root: impl AsRef<Path>, rule_set: RuleSet) -> Result<Database, TableError> {
        Database::from_source(Arc::new(Disk(root.as_ref().into())), rule_set)
    }

    pub(crate) fn from_source(
        source: Arc<dyn Source>,
        rule_set: RuleSet,
    ) -> Result<Database, TableError> {
        let missing = || TableError::Missing { root: source.root().into(), rule_set, sector: None };
        let found = source.find(rule_set)?.filter(TableSet::has_values).ok_or_else(missing)?;
        Ok(Database { store: TableStore::new(source, rule_set), found })
    }

    /// Opens the tables of another rule set under the same root.
    ///
    /// # Errors
    ///
    /// As for [`Database::open`].
    pub fn beside(&self, rule_set: RuleSet) -> Result<Database, TableError> {
        Database::from_source(self.store.source.clone(), rule_set)
    }

    /// Keeps up to `bytes` of decoded blocks, in place of 32 MiB.
    #[must_use]
    pub fn with_cache_size(self, bytes: u64) -> Database {
        self.store.set_cache_size(bytes);
        self
    }

    /// The root that it was opened under.
    pub fn root(&self) -> &Path {
        self.store.source.root()
    }

    /// The rules that the values are exact for.
    pub fn rule_set(&self) -> RuleSet {
        self.store.rule_set
    }

    /// Whether every sector was on disk when it was opened.
    pub fn is_complete(&self) -> bool {
        self.found.complete
    }

    /// Whether values carry a dtc. A pack of outcomes alone has none.
    pub fn has_dtc(&self) -> bool {
        self.found.dtc
    }

    /// Whether values carry a dtm.
    pub fn has_dtm(&self) -> bool {
        self.found.dtm
    }

    pub(crate) fn is_packed(&self) -> bool {
        self.found.packed
    }

    /// Whether a solve or a removal has changed the files since it was opened.
    pub(crate) fn is_stale(&self) -> Result<bool, TableError> {
        Ok(self.store.source.find(self.rule_set())?.as_ref() != Some(&self.found))
    }

    pub(crate) fn store(&self) -> &TableStore {
        &self.store
    }

    /// The outcome of [`Database::probe`], without reading distances that it does not need.
    ///
    /// # Errors
    ///
    /// As for [`Database::probe`].
    pub fn outcome(&self, position: &Position) -> Result<Outcome, TableError> {
        self.check(position)?;
        Ok(self.value(position, OUTCOME, EXACT)?.outcome())
    }

    /// The value for the side to move, given the position's quiet plies. Finished games and
    /// positions that owe a capture have values too.
    ///
    /// # Errors
    ///
    /// [`TableError::Impossible`] if it is of another game or has more men than the rule set,
    /// [`TableError::Missing`] if its sector is not built, and [`TableError::Damaged`] if a file is.
    pub fn probe(&self, position: &Position) -> Result<Value, TableError> {
        self.check(position)?;
        self.value(position, ALL, EXACT)
    }

    /// Every legal move with its value, best first. A finished game has none.
    ///
    /// # Errors
    ///
    /// As for [`Database::probe`].
    pub fn moves(&self, position: &Position) -> Result<Vec<RankedMove>, TableError> {
        self.check(position)?;
        self.ranked(position, ALL)
    }

    /// Whether the mover's outcome would be better if the opponent had to move. That is never so
    /// where the opponent could not be to move with these hands.
    ///
    /// # Errors
    ///
    /// As for [`Database::probe`].
    pub fn is_zugzwang(&self, position: &Position) -> Result<bool, TableError> {
        let outcome = self.outcome(position)?;
        let passed = self.rule_set().passed(position).filter(|_| outcome != Outcome::Win);
        passed.map_or(Ok(false), |passed| Ok(-self.outcome(&passed)? > outcome))
    }

    fn check(&self, position: &Position) -> Result<(), TableError> {
        Ok(self.rule_set().check(position)?)
    }

    fn ranked(
        &self,
        position: &Position,
        wanted: Distances,
    ) -> Result<Vec<RankedMove>, TableError> {
        if position.ending(self.rule_set().draw_limit).is_some() {
            return Ok(Vec::new());
        }
        let rank =
            |mv| self.value_of_move(position, mv, wanted).map(|value| RankedMove { mv, value });
        let mut moves = together(position.legal_moves().into_iter().map(rank))?;
        moves.sort_by_cached_key(|&RankedMove { mv, value }| {
            let ends_game = position.after(mv).ending(DrawLimit::NONE).is_some();
            Reverse((value.merit(), ends_game, mv.capture().is_some()))
        });
        Ok(moves)
    }

    fn value_of_move(
        &self,
        position: &Position,
        mv: Move,
        wanted: Distances,
    ) -> Result<Value, TableError> {
        // A capture or a placement starts the count afresh, so the dtc beyond it is not needed.
        let wanted = Distances { dtc: wanted.dtc && !mv.converts(), ..wanted };
        let after = self.value(&position.after(mv), wanted, EXACT)?;
        Ok(after.before(position, mv, self.has_dtc()))
    }

    /// The value of `position`. A draw may stand for an outcome that lies outside the `window`.
    fn value(
        &self,
        position: &Position,
        wanted: Distances,
        window: OutcomeWindow,
    ) -> Result<Value, TableError> {
        let limit = self.rule_set().draw_limit.at(position);
        if let Some(ending) = position.ending(limit) {
            let outcome = match ending.winner() {
                Some(winner) if winner == position.turn() => Outcome::Win,
                Some(_) => Outcome::Loss,
                None => Outcome::Draw,
            };
            let dtc = (self.has_dtc() && position.counts_quiet_plies()).then_some(0);
            return Ok(Value::new(outcome, dtc, self.has_dtm().then_some(0)));
        }
        let Some(sector) = Sector::of(position) else {
            let captures = self.ranked(position, wanted)?;
            return Ok(captures.first().expect("a position that owes a capture has one").value);
        };
        let slot = sector.slot_of(position);
        let outcome = if position.has_bars() {
            [Outcome::Loss, Outcome::Draw, Outcome::Win]
                [(self.search_bars(position, false)?.signum() + 1) as usize]
        } else if self.is_derived(sector, Content::Outcomes)? {
            self.derived_outcome(&position.with_quiet_plies(0), window)?
        } else {
            self.stored_outcome(sector, slot)?
        };
        if outcome == Outcome::Draw {
            return Ok(Value::DRAW);
        }
        // A search has counted them already.
        let is_exact = !sector.has_dtc() || limit == DrawLimit::NONE || position.has_bars();
        let quiet = if is_exact { 0 } else { position.quiet_plies() };
        let mut dtc = None;
        if !self.has_dtc() {
            if quiet > 0 && !self.stands_without_dtc(sector, slot, quiet)? {
                return Ok(Value::DRAW);
            }
        } else if sector.has_dtc() && (wanted.dtc || quiet > 0) {
            let plies = self.distance(position, sector, Content::Dtc, slot)?;
            if !limit.allows(quiet + plies) {
                return Ok(Value::DRAW);
            }
            dtc = Some(plies);
        }
        let dtm = (wanted.dtm && self.has_dtm())
            .then(|| self.distance(position, sector, Content::Dtm, slot));
        Ok(Value::new(outcome, dtc, dtm.transpose()?))
    }

    fn is_derived(&self, sector: Sector, content: Content) -> Result<bool, TableError> {
        Ok(self.store.file(sector, content)?.header().is_derived())
    }

    /// An alpha-beta search down to stored tables.
    fn derived_outcome(
        &self,
        position: &Position,
        window: OutcomeWindow,
    ) -> Result<Outcome, TableError> {
        let ([mut best, enough], mut is_pending) = (window, false);
        let mut moves = position.legal_moves();
        // A win ends the search, and captures are the likeliest.
        moves.sort_by_key(|mv| mv.capture().is_none());
        for mv in moves {
            match self.value(&position.after(mv), OUTCOME, [-enough, -best]) {
                Ok(after) if -after.outcome() >= enough => return Ok(-after.outcome()),
                Ok(after) => best = best.max(-after.outcome()),
                Err(TableError::Pending) => is_pending = true,
                Err(error) => return Err(error),
            }
        }
        if is_pending { Err(TableError::Pending) } else { Ok(best) }
    }

    fn search_bars(&self, position: &Position, dtm: bool) -> Result<Score, TableError> {
        let mut search = BarSearch { tables: self, dtm, known: HashMap::new(), fault: None };
        let score = search.search(position, ANY);
        search.fault.map_or(Ok(score), Err)
    }

    /// The dtc or the dtm of a position that is won or lost, and has a move.
    fn distance(
        &self,
        position: &Position,
        sector: Sector,
        content: Content,
        slot: u64,
    ) -> Result<u32, TableError> {
        let plies = if position.has_bars() && content == Content::Dtm {
            Some((WON - self.search_bars(position, true)?.abs()) as u32)
        } else if position.has_bars() || self.is_derived(sector, content)? {
            let wanted = Distances { dtc: content == Content::Dtc, dtm: content == Content::Dtm };
            let moves = self.ranked(&position.with_quiet_plies(0), wanted)?;
            let distance = if content == Content::Dtc { Value::dtc } else { Value::dtm };
            let outcome = moves.first().map(|best| best.value.outcome());
            let equals = moves
                .iter()
                .map(|ranked| ranked.value)
                .filter(|value| Some(value.outcome()) == outcome);
            let distances = equals.filter_map(distance);
            if outcome == Some(Outcome::Win) { distances.min() } else { distances.max() }
        } else {
            self.store.value(sector, content, slot)?.checked_sub(1).map(u32::from)
        };
        let fault = || format!("{position} is decided but has no distance");
        plies.ok_or_else(|| self.store.damaged(sector, content, fault()))
    }

    /// Whether a win or a loss still stands after `quiet` plies, going by the late dtc alone.
    fn stands_without_dtc(
        &self,
        sector: Sector,
        slot: u64,
        quiet: u32,
    ) -> Result<bool, TableError> {
        let limit = self.rule_set().draw_limit.with_men(sector.men);
        if let Some(dtc) = self.store.value(sector, Content::LateDtc, slot)?.checked_sub(1) {
            return Ok(limit.allows(quiet + u32::from(dtc)));
        }
        if quiet <= LATE_PLIES {
            return Ok(true);
        }
        let file = self.store.file(sector, Content::LateDtc)?;
        let tally = file.tally()?;
        let longest = tally.iter().rposition(|&count| count > 0).unwrap_or(0).saturating_sub(1);
        if limit.allows(quiet + longest as u32) {
            Ok(true)
        } else {
            Err(TableError::NeedsDtc(quiet))
        }
    }

    fn stored_outcome(&self, sector: Sector, slot: u64) -> Result<Outcome, TableError> {
        match self.store.value(sector, Content::Outcomes, slot)? {
            LOSS => Ok(Outcome::Loss),
            DRAW => Ok(Outcome::Draw),
            WIN => Ok(Outcome::Win),
            _ => Err(self.store.damaged(
                sector,
                Content::Outcomes,
                format!("slot {slot} holds no outcome"),
            )),
        }
    }
}

/// A search past barred slides. It goes on after a read that is pending, to note all the others.
struct BarSearch<'a> {
    tables: &'a Database,
    dtm: bool,
    known: HashMap<Position, Bounds>,
    fault: Option<TableError>,
}

impl Lookahead for BarSearch<'_> {
    fn has_dtm(&self) -> bool {
        self.dtm
    }

    fn draw_limit(&self) -> DrawLimit {
        self.tables.rule_set().draw_limit
    }

    fn stored(&mut self, position: &Position) -> Score {
        if matches!(self.fault, None | Some(TableError::Pending)) {
            match self.tables.value(position, Distances { dtm: self.dtm, ..OUTCOME }, EXACT) {
                Ok(it) => return score(it.outcome(), it.dtm().filter(|_| self.dtm).unwrap_or(0)),
                Err(fault) => self.fault = Some(fault),
            }
        }
        0
    }

    fn recall(&self, position: &Position) -> Option<Bounds> {
        self.known.get(position).copied()
    }

    fn remember(&mut self, position: &Position, bounds: Bounds) {
        self.known.insert(*position, bounds);
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").field("root", &self.root()).field("found", &self.found).finish()
    }
}
