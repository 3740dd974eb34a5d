//! One sector's equation, checked at every slot, and the counts in its files.

use rayon::prelude::*;

use super::atlas::{Atlas, Tile};
use super::changes::{Changes, Chooser, Sources};
use super::matrix::Matrix;
use super::ring::Ring;
use super::scale::{NOTHING, Scale, WORST};
use super::sheet::{Memory, Sheet};
use super::slots::{Reader, Slots};
use super::tally::{self, Census};
use crate::verify::Run;
use crate::verify::board::{Arrangement, points};
use crate::verify::files::Files;
use crate::verify::game::{Mill, State, paths};
use crate::verify::plain::Prober;
use crate::verify::report::{Fault, Halt};
use crate::verify::worth::{Equation, Stored, Worth};

/// One wrong value upsets its predecessors too, and this leaves room for most of them.
const FAULTS_PER_SECTOR: usize = 20;

/// A slot that differs from its best move.
type Mismatch = (Arrangement, Stored);

pub(super) struct Checker<'a> {
    pub run: &'a Run<'a>,
    pub files: &'a Files<'a>,
    pub memory: [Memory; 2],
}

impl Checker<'_> {
    pub fn check(&mut self, equation: Equation) -> Result<(), Halt> {
        let (run, atlas) = (self.run, Atlas::new(equation.sector.men)?);
        let slots = Slots::open(self.files, equation)?;
        let changes = Changes::moves(&paths(equation.sector));
        let mut censuses = Vec::new();
        for scale in Scale::windows(equation.measure) {
            let lookup = scale.of_slots();
            let tiles = self.with_successors(equation, &scale, |sources| {
                let worker = || (slots.reader(&lookup), Chooser::default(), Matrix::default());
                let tiles =
                    atlas.tiles.par_iter().map_init(worker, |(reader, chooser, best), tile| {
                        run.go_on()?;
                        best_moves(tile, &changes, sources, chooser, best);
                        Ok((mismatches(tile, best, reader)?, Census::of(tile, best, &scale)))
                    });
                tiles.collect::<Result<Vec<_>, Halt>>()
            })?;
            let (wrong, counts): (Vec<Vec<Mismatch>>, Vec<Census>) = tiles.into_iter().unzip();
            explain(run, equation, wrong.into_iter().flatten().take(FAULTS_PER_SECTOR))?;
            censuses.push((scale, counts.into_iter().sum()));
        }
        Ok(tally::check(&slots, equation.measure, &censuses)?)
    }

    /// Gives `work` the worth of every move, by the arrangement that it leaves before any capture.
    pub fn with_successors<T>(
        &mut self,
        equation: Equation,
        scale: &Scale,
        work: impl FnOnce(Sources) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let (Checker { run, files, memory: [first, second] }, child) =
            (self, equation.quiet_child());
        let atlas = Atlas::new(child.sector.men)?;
        let mill = match Mill::of(equation.sector) {
            Mill::TakesNothing => None,
            Mill::Wins => {
                let win = scale.byte(equation.measure.of_move(Worth::LOST));
                let fill = |tile: &Tile, matrix: &mut Matrix| {
                    matrix.reset(tile.rows.len(), tile.columns.len(), win);
                    Ok(())
                };
                Some(Sheet::new(run, &atlas, second, || fill)?)
            }
            Mill::LeadsTo(sector) => {
                let smaller = Atlas::new(sector.men)?;
                let slots = Slots::open(files, equation.capture_child(sector))?;
                let taken = Sheet::load(run, &smaller, first, &slots, &scale.of_moves(true))?;
                Some(best_captures(run, &atlas, second, &taken)?)
            }
        };
        let slots = Slots::open(files, child)?;
        let plain = Sheet::load(run, &atlas, first, &slots, &scale.of_moves(false))?;
        work(Sources { plain: &plain, mill: Some(mill.as_ref().unwrap_or(&plain)) })
    }
}

/// The worth of the best capture in each arrangement, from the sheet with one man fewer.
fn best_captures<'a>(
    run: &Run,
    atlas: &'a Atlas,
    memory: &'a mut Memory,
    taken: &Sheet,
) -> Result<Sheet<'a>, Halt> {
    let (changes, sources) = (&Changes::captures(), Sources { plain: taken, mill: None });
    Sheet::new(run, atlas, memory, || {
        let mut chooser = Chooser::default();
        move |tile: &Tile, best: &mut Matrix| {
            chooser.choose((tile.rows, tile.middle, tile.columns), changes, sources, NOTHING, best);
            // Where no man could be taken, all are in mills, and so any may be. That is rare.
            for row in 0..tile.rows.len() {
                let cells = &mut best.row_mut(row).as_flattened_mut()[..tile.columns.len()];
                if cells.iter().copied().min() != Some(NOTHING) {
                    continue;
                }
                for (column, cell) in cells.iter_mut().enumerate().filter(|cell| *cell.1 == NOTHING)
                {
                    let [victims, takers] = Ring::join(tile.cell(row, column));
                    let worths = points(victims).map(|man| taken.get([victims ^ man, takers]));
                    *cell = worths.fold(NOTHING, u8::max);
                }
            }
            Ok(())
        }
    })
}

/// Fills `best` with the worth of the best move in each cell of `tile`.
pub(super) fn best_moves(
    tile: &Tile,
    changes: &Changes,
    sources: Sources,
    chooser: &mut Chooser,
    best: &mut Matrix,
) {
    let hand_over = |rings: &[Ring]| rings.iter().map(|ring| ring.handed_over()).collect();
    let [rows, columns]: [Vec<Ring>; 2] = [tile.rows, tile.columns].map(hand_over);
    chooser.choose((&rows, tile.middle.handed_over(), &columns), changes, sources, WORST, best);
}

/// The first slots of `tile`, padding and repeats included, that differ from `best`.
fn mismatches(tile: &Tile, best: &Matrix, reader: &mut Reader) -> Result<Vec<Mismatch>, Halt> {
    let (bytes, mut wrong) = (reader.read(tile)?, Vec::new());
    for row in tile.stored.stored_rows() {
        let found = &bytes[row.offset..][..row.columns.len()];
        let expected = &best.row(row.rank).as_flattened()[row.columns.start..tile.columns.len()];
        let (cells, padding) = found.split_at(expected.len());
        let last = expected[expected.len() - 1];
        if (cells != expected || padding.iter().any(|&byte| byte != last))
            && wrong.len() < FAULTS_PER_SECTOR
        {
            let differs = |&i: &usize| found[i] != *expected.get(i).unwrap_or(&last);
            wrong.extend((0..found.len()).filter(differs).map(|i| (row, i)));
        }
    }
    let cells = wrong.into_iter().take(FAULTS_PER_SECTOR).map(|(row, i)| {
        (Ring::join(tile.cell(row.rank, row.columns.start + i)), reader.stored(row.offset + i))
    });
    Ok(cells.collect())
}

/// Turns mismatches into faults, with the plain check's word on what was expected.
fn explain(
    run: &Run,
    equation: Equation,
    wrong: impl Iterator<Item = Mismatch>,
) -> Result<(), Halt> {
    let prober = Prober::new(run.root, run.rule_set);
    let fault = |(men, found)| {
        let state = State { men, hands: equation.sector.hands };
        prober.compare(state, equation.measure, found).err().unwrap_or_else(|| {
            Fault::new(None, format!("`{state}` has a successor whose slots disagree"))
        })
    };
    let faults: Vec<Fault> = wrong.map(fault).collect();
    if faults.is_empty() { Ok(()) } else { Err(Halt::Faults(faults)) }
}
