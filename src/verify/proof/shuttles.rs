//! The best exits where the shuttle is barred. The sweep takes a shuttle for any other capture,
//! which can only flatter it, so each arrangement that has one is [searched](OwnBarSearch) from
//! there down.
//!
//! One set of the mover's men is taken with every set of the opponent's. Those searches meet
//! the same positions, and read the same few rows of each table.

use std::sync::{Mutex, OnceLock};

use rayon::prelude::*;

use super::atlas::Symmetry;
use super::exits::Loader;
use super::ring::OwnRing;
use super::scale::Scale;
use super::sheet::ByteSheet;
use crate::index::{Layout, Sector};
use crate::rules::PointSet;
use crate::table::format::{Content, DRAW, TableId};
use crate::table::reader::TableFile;
use crate::verify::bars::{OwnBarSearch, highest};
use crate::verify::board::points;
use crate::verify::game::{Kind, OwnState, PlyPath, board, is_shuttle, limit};
use crate::verify::report::Abort;
use crate::verify::worth::{Equation, Measure, Stored, Worth};

/// The sets of the mover's men that are searched before their corrections are written.
const SETS_AT_ONCE: usize = 512;
/// The answers that a thread keeps.
const MEMO: usize = 1 << 15;
/// A bar lasts for two plies after a capture, so the search counts no more quiet plies than this.
const MOST_QUIET: u32 = 2;

/// Lowers the cells of `exits` whose best exit is worth less for its bar.
pub(super) fn correct(
    loader: &Loader,
    equation: Equation,
    (exits, channel): (&mut ByteSheet, usize),
    scale: Option<&Scale>,
) -> Result<(), Abort> {
    let (sector, measure) = (equation.sector, equation.measure.of_successor(true));
    let (board, tables) = (board(sector.morris), LazyTables::new(loader));
    // The bits of a cell, and what an exit is worth by them, from the worst up.
    let (mask, rungs): (u8, Vec<(u8, Worth)>) = match scale {
        Some(scale) => (255, (1..=255).flat_map(|of| Some((of, scale.read(of)?.1))).collect()),
        None => {
            let bits = [0, 2, 3].map(|bits| bits << (2 * channel));
            (bits[2], bits.into_iter().zip(measure.ladder()).collect())
        }
    };
    let slides = |mine| Kind::Move.paths(sector, mine, board.points ^ mine);
    let mut sets = Vec::new();
    each_subset(board.points, sector.men[0], 0, &mut |mine| {
        // The outer ring counts most, so that sets which follow each other differ within a row.
        let image =
            |of: Symmetry| OwnRing::join(of.apply(OwnRing::split([mine, 0])))[0].swap_bytes();
        if board.in_mills(mine) != 0 && Symmetry::all().all(|of| image(of) >= mine.swap_bytes()) {
            let shuttles = slides(mine).filter(|&path| is_shuttle(board, mine, path));
            let ends = shuttles.fold(0, |ends, (_, to)| ends | to);
            sets.extend((ends != 0).then_some((mine, ends)));
        }
    });
    let read = |state, measure| tables.worth(state, measure);
    for sets in sets.chunks(SETS_AT_ONCE) {
        let search = || OwnBarSearch::new(equation.rule_set, measure, MEMO, read);
        let lowered = sets.par_iter().map_init(search, |search, &(mine, ends)| {
            let is_exit = |&(from, to): &PlyPath| {
                Kind::Move.converts(sector) || board.lines_through(to, mine ^ from) > 0
            };
            let (mut paths, mut lowered) = (Vec::from_iter(slides(mine).filter(is_exit)), vec![]);
            paths.sort_by_key(|&path| is_shuttle(board, mine, path));
            each_subset(board.points ^ mine, sector.men[1], 0, &mut |theirs| {
                if ends & !theirs == 0 {
                    return;
                }
                let state = OwnState::new(sector, [mine, theirs]);
                let cell = exits.get(state.men);
                let rungs = &rungs[..rungs.partition_point(|rung| rung.0 <= cell & mask).max(1)];
                let &(bits, _) = highest(rungs, |&(_, worth)| {
                    let mut open = paths.iter().filter(|path| path.1 & theirs == 0);
                    open.any(|&path| search.is_worth(state, path, worth))
                });
                if bits < cell & mask {
                    lowered.push((state.men, cell & !mask | bits));
                }
            });
            loader.run.go_on().map(|()| lowered)
        });
        for (men, cell) in lowered.collect::<Result<Vec<_>, _>>()?.into_iter().flatten() {
            exits.set(men, cell);
        }
    }
    tables.failure.into_inner().expect("no thread panics").map_or(Ok(()), Err)
}

/// Visits `chosen` with each set of `size` more points out of `of`.
fn each_subset(mut of: u32, size: u8, chosen: u32, visit: &mut impl FnMut(u32)) {
    if size == 0 {
        return visit(chosen);
    }
    for point in points(of).take((of.count_ones() + 1).saturating_sub(size.into()) as usize) {
        of ^= point;
        each_subset(of, size - 1, chosen | point, visit);
    }
}

/// The tables that a search reads. It seldom goes far, so a block is decoded when it is first read.
struct LazyTables<'a> {
    loader: &'a Loader<'a>,
    /// By the counts of a sector, of which one hand is empty, and then by content.
    tables: Vec<OnceLock<Option<Box<LazyTable>>>>,
    /// Why a table could not be read. The search then goes on with draws, and is thrown away.
    failure: Mutex<Option<Abort>>,
}

struct LazyTable {
    layout: &'static Layout,
    file: TableFile,
    blocks: Vec<OnceLock<Box<[u8]>>>,
}

impl<'a> LazyTables<'a> {
    fn new(loader: &'a Loader<'a>) -> LazyTables<'a> {
        let tables = std::iter::repeat_with(OnceLock::new).take(25 * 13 * 13 * 3).collect();
        LazyTables { loader, tables, failure: Mutex::default() }
    }

    /// The stored worth of `state`, but a dtc that is far from the limit may read as 0. Nonsense
    /// reads as a draw: the check of its own sector finds it.
    #[inline]
    fn worth(&self, state: OwnState, measure: Measure) -> Worth {
        let sector = state.sector();
        let Some(outcomes) = self.table(sector, Content::Outcomes) else { return Worth::Draw };
        let slot = outcomes.layout.slot(state.men.map(PointSet::from_bits));
        let outcome = self.value(outcomes, Content::Outcomes, slot).unwrap_or(DRAW);
        let content = measure.distances().filter(|_| outcome != DRAW);
        let worth = match content.and_then(|of| self.value(self.table(sector, of)?, of, slot)) {
            Some(distance) => measure.read(Stored { outcome, distance }),
            None => Measure::Outcome.read(Stored { outcome, distance: 0 }),
        };
        worth.unwrap_or(Worth::Draw)
    }

    #[inline]
    fn table(&self, sector: Sector, content: Content) -> Option<&LazyTable> {
        let [men, hands] = [sector.men, sector.hands].map(|counts| counts.map(usize::from));
        let place = ((12 + hands[0] - hands[1]) * 13 + men[0]) * 13 + men[1];
        let open = || {
            let id = TableId { rule_set: self.loader.run.rule_set, sector, content };
            let file = self.note(self.loader.files.open(id))?;
            let blocks = vec![OnceLock::new(); file.header().blocks()];
            Some(Box::new(LazyTable { layout: sector.layout(), file, blocks }))
        };
        self.tables[3 * place + content as usize].get_or_init(open).as_deref()
    }

    #[inline]
    fn value(&self, table: &LazyTable, content: Content, slot: u64) -> Option<u8> {
        let shift = table.file.header().block_shift;
        let number = (slot >> shift) as usize;
        let block = table.blocks[number].get_or_init(|| self.decode(&table.file, number));
        (!block.is_empty()).then(|| content.value(block, slot as usize & ((1 << shift) - 1)))
    }

    /// The values of a block, or none if they are dtc that all stand at any count of the search.
    fn decode(&self, file: &TableFile, number: usize) -> Box<[u8]> {
        let (TableId { sector, content, .. }, mut values) = (file.header().id, Vec::new());
        let is_read =
            self.note(file.read_block(number, &mut values).map_err(Abort::from)).is_some();
        // A byte is the dtc plus one.
        let longest = || u32::from(values.iter().fold(0, |most, &byte| byte.max(most)));
        let limit = limit(self.loader.run.rule_set, sector).filter(|_| content == Content::Dtc);
        let is_early = limit.is_some_and(|limit| longest() + MOST_QUIET <= limit + 1);
        if is_read && !is_early { values.into() } else { Box::default() }
    }

    fn note<T>(&self, result: Result<T, Abort>) -> Option<T> {
        result.map_err(|halt| *self.failure.lock().expect("no thread panics") = Some(halt)).ok()
    }
}
