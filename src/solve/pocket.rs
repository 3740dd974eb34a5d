//! Builds a [pocket](crate::Pocket). `docs/pocket.md` explains it.
//!
//! First the game is solved with a *caution*: the pocket's player also loses if he falls too far
//! behind. The two sides then no longer have the same aims, so the two bits of an outcome are
//! answers to two questions: [`HOLDS`] if the mover is the pocket, and [`BREAKS`] if he is its
//! opponent. Those tables are only drafts. The pocket's files are then made from them.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rayon::prelude::*;

use super::{SolveError, SolveEvent, Solver, book};
use crate::index::Sector;
use crate::rules::{DrawLimit, RuleSet};
use crate::table::format::{Content, TableId};
use crate::table::reader::TableFile;
use crate::table::writer::Folder;
use crate::table::{TableError, write_manifest};

pub const HOLDS: u8 = 1;
pub const BREAKS: u8 = 2;

/// The shares of the time that the solves may have taken, before each and after the last.
const SOLVED: [f64; 4] = [0.0, 0.4, 0.45, 0.5];

/// How far behind the pocket's player may be after a move of his own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caution {
    /// By one man, while the opponent must place or has all of his. Nine men need no more. Where
    /// he may slide instead of placing, he must not be behind with his placements either.
    Strict,
    /// By two men, and by one placement. Lasker Morris needs both for Black.
    Loose,
    /// By any number, as in the game itself.
    None,
}

impl Caution {
    /// Whether the pocket has lost by decree if its opponent is to move in `sector`.
    pub fn gives_up(self, rule_set: RuleSet, sector: Sector) -> bool {
        let [opponent, own] = [0, 1].map(|side| sector.men[side] + sector.hands[side]);
        let spare = !sector.has_dtc() || opponent == rule_set.men().get();
        let [men, placements] = match self {
            Caution::Strict => [spare.into(), 0],
            Caution::Loose => [2, 1],
            Caution::None => return false,
        };
        opponent > own + men || sector.hands[1] > sector.hands[0] + placements
    }
}

/// The solved game under one caution.
pub struct Drafts {
    root: PathBuf,
    pub rule_set: RuleSet,
}

impl Drafts {
    pub fn open(&self, sector: Sector) -> Result<TableFile, TableError> {
        let id = TableId { rule_set: self.rule_set, sector, content: Content::Outcomes };
        TableFile::open(&self.root, id)
    }

    /// Whether the pocket holds the start as White, and as Black.
    pub fn sides(&self) -> Result<[bool; 2], TableError> {
        let (start, mut values) = (Sector::of(&self.rule_set.start()), Vec::new());
        self.open(start.expect("the start has a sector"))?.read_block(0, &mut values)?;
        Ok([values[0] & HOLDS != 0, values[0] & BREAKS == 0])
    }
}

impl Solver {
    pub(super) fn build_pocket(
        &self,
        watch: &mut (dyn FnMut(SolveEvent<'_>) + Send),
    ) -> Result<(), SolveError> {
        let rule_set = self.rule_set.with_draw_limit(DrawLimit::NONE);
        if rule_set.has_handicap() || rule_set.morris().bars_shuttle() {
            return Err(SolveError::NoPocket);
        }
        let folder = Folder::lock(&self.root, rule_set)?;
        let mut left = Vec::new();
        for id in TableId::pocket(rule_set) {
            match TableFile::open(&self.root, id).and_then(|file| file.check_checksums()) {
                Err(TableError::NoPocket { .. } | TableError::Damaged { .. }) => left.push(id),
                checked => checked?,
            }
        }
        if !left.is_empty() {
            let drafts = self.solve_drafts(rule_set, &folder.drafts(), watch)?;
            self.thread_pool()?.install(|| self.write_sets(&folder, &drafts, left, watch))?;
        }
        folder.remove_drafts()?;
        Ok(write_manifest(&self.root)?)
    }

    /// The drafts of the strictest caution that holds the start for all the sides that can.
    fn solve_drafts(
        &self,
        rule_set: RuleSet,
        work: &Path,
        watch: &mut (dyn FnMut(SolveEvent<'_>) + Send),
    ) -> Result<Drafts, SolveError> {
        let mut best = None;
        let cautions = [Caution::Strict, Caution::Loose, Caution::None];
        for (caution, &[from, to]) in cautions.into_iter().zip(SOLVED.array_windows()) {
            let root = work.join(format!("{caution:?}"));
            let solver = Solver::new(&root, rule_set).threads(self.threads);
            let solver = Solver { memory: self.memory, ..solver };
            let solver = Solver { caution: Some(caution), ..solver.stop_flag(self.stop.clone()) };
            solver.solve(&mut |mut event| {
                if let SolveEvent::Solving { fraction, .. } = &mut event {
                    *fraction = from + *fraction * (to - from);
                }
                watch(event);
            })?;
            let drafts = Drafts { root, rule_set };
            let sides = drafts.sides()?;
            best = best.filter(|(held, _)| *held == sides).or(Some((sides, drafts)));
            if sides == [true; 2] {
                break;
            }
        }
        Ok(best.expect("there is a caution").1)
    }

    fn write_sets(
        &self,
        folder: &Folder,
        drafts: &Drafts,
        left: Vec<TableId>,
        watch: &mut (dyn FnMut(SolveEvent<'_>) + Send),
    ) -> Result<(), SolveError> {
        let (listed, mut sets): (Vec<_>, Vec<_>) =
            left.into_iter().partition(|id| id.sector.is_in_book());
        let slots = |id: &TableId| id.sector.layout().slots();
        sets.sort_by_key(|id| std::cmp::Reverse(slots(id)));
        // The sets and the book are written side by side, so the slower of the two is reported.
        let totals = [&sets, &listed].map(|ids| ids.iter().map(slots).sum::<u64>());
        let progress = Mutex::new(([0; 2], watch));
        let report = |id: &TableId| {
            let (done, watch) = &mut *progress.lock().expect("no holder panics");
            done[usize::from(id.sector.is_in_book())] += slots(id);
            let [sets, book] = [0, 1].map(|i| (done[i] + 1) as f64 / (totals[i] + 1) as f64);
            let fraction = SOLVED[3] + (1.0 - SOLVED[3]) * sets.min(book);
            watch(SolveEvent::Solving { sector: id.sector, dtm: false, fraction });
        };
        let write = |id: &TableId| {
            let draft = drafts.open(id.sector)?;
            folder.write_set(*id, |run| {
                self.check_stop()?;
                let mut values = Vec::new();
                draft.cursor().read(run, &mut values)?;
                for four in &mut values {
                    *four = 0x55 & if id.content == Content::Holds { *four } else { !*four >> 1 };
                }
                Ok::<_, SolveError>(values)
            })?;
            report(id);
            Ok(())
        };
        // A bridge starts the largest first, and fitting a model takes just one thread.
        let (book, sets) = rayon::join(
            || book::write(self, folder, drafts, &listed, &report),
            || sets.iter().par_bridge().try_for_each(write),
        );
        book.and(sets)
    }
}
