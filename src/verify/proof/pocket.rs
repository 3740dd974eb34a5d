//! The proof of a pocket: its set is *closed*. From each position in it with the opponent to move,
//! every move leads to one from which the pocket has a move back into it.
//!
//! A cell has two bits, each of which says that it is good to move there: [`SAFE`] for the pocket,
//! and [`WEAK`] for its opponent. Where the files keep a bit, that is a claim, which the successors
//! must bear out. Any other bit starts against the pocket, and then follows from the successors.

use std::collections::HashMap;
use std::sync::Mutex;

use multiversion::multiversion;
use rayon::prelude::*;

use super::atlas::{AtlasTile, arrangements};
use super::changes::Chooser;
use super::exits::Sheets;
use super::matrix::{Either, RowsBuffer};
use super::moves::QuietMoves;
use super::ring::OwnRing;
use super::sheet::{ByteSheet, copy_images};
use super::shelf::Shelved;
use super::slots::toggle;
use super::values::FAULTS_PER_SECTOR;
use crate::index::Sector;
use crate::rules::{PointSet, Side};
use crate::table::format::{Content, TableId};
use crate::table::reader::{TableFile, path};
use crate::verify::game::{Kind, OwnState, board, children, flies, has_dtc, is_over, sectors};
use crate::verify::report::{Abort, Fault};
use crate::verify::{Run, Stage};

/// The opponent is to move, and the position is in the set.
const SAFE: u8 = 1;
/// The pocket is to move, and has no move into the set.
const WEAK: u8 = 2;
const BOTH: u8 = SAFE | WEAK;
/// How far up a cell keeps the join of its exits, while its sector is checked.
const EXITS: u8 = 2;

/// The files of `sector`, with the bit that each stands for.
pub(in crate::verify) fn claims(sector: Sector) -> Vec<(Content, u8)> {
    let [mover, other] = [0, 1].map(|i| (sector.men[i] + sector.hands[i], sector.hands[i]));
    let files = match Kind::Move.is_in(sector) {
        true => usize::from(mover >= other) + usize::from(mover > other),
        false => usize::from(!has_dtc(sector) && sector.hands[0] + sector.hands[1] >= 2),
    };
    [(Content::Safe, SAFE), (Content::Holds, WEAK)][..files].to_vec()
}

/// The points on which a claim needs an even number of the mover's men: none, or every other one.
fn counted_points(sector: Sector) -> u32 {
    let (board, pair) = (board(sector.morris), [sector, Kind::Move.after(sector)]);
    if sector.hands != [0, 0] || board.names.len() < 24 || pair.into_iter().any(flies) {
        return 0;
    }
    (0..3).fold(board.named("a7"), |set, _| set | board.neighbours(board.neighbours(set)))
}

/// Proves the pocket closed. The result is the sides for which it has the start.
pub(super) fn check(run: &Run) -> Result<Vec<Side>, Abort> {
    let all = sectors(run.rule_set);
    let cost = |sector: &Sector| {
        arrangements(sector.morris, sector.men) * if Kind::Move.is_in(*sector) { 3 } else { 1 }
    };
    let parents = all.iter().enumerate().flat_map(|(at, &of)| children(of).map(move |it| (it, at)));
    let last_parent: HashMap<Sector, usize> = parents.collect();
    let mut prover = PocketProver { run, sheets: Sheets::new(run), shelf: HashMap::new() };
    let (total, mut done) = (all.iter().map(cost).sum::<u64>(), 0);
    let mut paired = Vec::new();
    for (at, &sector) in all.iter().enumerate() {
        run.tell(Stage::Values, done as f64 / total as f64, &sector.to_string());
        done += cost(&sector);
        prover.shelf.retain(|child, _| last_parent.get(child).is_some_and(|&last| last >= at));
        if !Kind::Move.is_in(sector) {
            let mut sheet = prover.start(sector)?;
            prover.advance(sector, &mut sheet, None, true)?;
            prover.shelf.insert(sector, Shelved::new(&sheet));
        } else if !paired.contains(&sector) {
            paired.push(Kind::Move.after(sector));
            prover.check_pair(sector)?;
        }
    }
    let start = prover.take_down(OwnState::start(run.rule_set).sector())?.get([0, 0]);
    let sides = [(start & WEAK == 0, Side::White), (start & SAFE != 0, Side::Black)];
    Ok(sides.into_iter().filter_map(|(holds, side)| holds.then_some(side)).collect())
}

struct PocketProver<'a> {
    run: &'a Run<'a>,
    sheets: Sheets<'a>,
    /// The sectors that have passed, for as long as another leads to them.
    shelf: HashMap<Sector, Shelved>,
}

/// One thread's working space.
#[derive(Default)]
struct PocketScratch {
    chooser: Chooser,
    matrix: RowsBuffer,
    spare: RowsBuffer,
    bytes: Vec<u8>,
}

impl PocketProver<'_> {
    fn check_pair(&mut self, sector: Sector) -> Result<(), Abort> {
        let mut pair = [sector, Kind::Move.after(sector)];
        pair.sort_by_key(|&sector| claims(sector).len());
        let ([other, own], mut sheets) = (pair, [self.start(pair[0])?, self.start(pair[1])?]);
        // A position that is left out is at most three plies from the claims, or else one.
        for is_last in [false, true].into_iter().skip(usize::from(counted_points(own) == 0)) {
            let [first, second] = &mut sheets;
            self.advance(other, first, Some(second), false)?;
            self.advance(own, second, Some(first), is_last)?;
        }
        for (sector, sheet) in pair.into_iter().zip(&sheets).skip(usize::from(other == own)) {
            self.shelf.insert(sector, Shelved::new(sheet));
        }
        Ok(())
    }

    fn take_down(&self, sector: Sector) -> Result<ByteSheet, Abort> {
        let mut sheet = self.sheets.blank(sector.men)?;
        if is_over(sector) {
            sheet.update(self.run, |(): &mut (), _, tile, cells| {
                (0..tile.rows.len()).for_each(|row| tile.cells(cells, row).fill(BOTH));
            })?;
        } else {
            self.shelf[&sector].restore(self.run, &mut sheet)?;
        }
        Ok(sheet)
    }

    /// The sheet of `sector` with its exits and its claims.
    fn start(&self, sector: Sector) -> Result<ByteSheet, Abort> {
        let mut exits = None;
        for kind in Kind::of(sector) {
            let load = |taken| {
                self.take_down(kind.after_taking(taken, sector).expect("there are men to take"))
            };
            exits = Some(self.sheets.add_exits::<Either>(sector, kind, load, exits)?.0);
        }
        let mut sheet = exits.expect("every sector has a kind of ply");
        sheet.update(self.run, |(): &mut (), _, _, cells| {
            cells
                .lanes
                .as_flattened_mut()
                .iter_mut()
                .for_each(|cell| *cell = *cell << EXITS | WEAK);
        })?;
        let counted = counted_points(sector);
        for (content, bit) in claims(sector) {
            let id = TableId { rule_set: self.run.rule_set, sector, content };
            let (values, faults) = (decode(self.run, id)?, FirstFaults::default());
            sheet.update(self.run, |space: &mut PocketScratch, _, tile, cells| {
                let kept = KeptCells::new(tile, counted, bit);
                let slots = tile.stored.slots();
                space.bytes.clear();
                space.bytes.resize((slots.end - slots.start) as usize, 0);
                toggle(&values[slots.start as usize / 4..], 0, &mut space.bytes);
                let mut members = space.matrix.any(tile.rows.len(), tile.columns.len());
                copy_images::<Either>(tile, &space.bytes, &mut members, &mut space.spare);
                // Some arrangements have several slots. The one that a probe reads must not lack it.
                for row in
                    tile.stored.stored_rows().iter().filter(|_| !tile.own_symmetries.is_empty())
                {
                    let (joined, mask) = (tile.cells(&mut members, row.rank), kept.row(row.rank));
                    let stored = &space.bytes[row.offset..];
                    for (column, stored) in (row.columns.start..joined.len()).zip(stored) {
                        let men = || OwnRing::join(tile.cell(row.rank, column));
                        let slot = || sector.layout().slot(men().map(PointSet::from_bits)) as usize;
                        if joined[column] != *stored
                            && mask[column] != 0
                            && content.value(&values, slot()) == 0
                        {
                            faults.add(self.run, id, men(), "has slots that disagree");
                        }
                    }
                }
                for row in 0..tile.rows.len() {
                    let members = tile.cells(&mut members, row).iter().zip(kept.row(row));
                    for (cell, (member, mask)) in tile.cells(cells, row).iter_mut().zip(members) {
                        *cell ^= member.wrapping_neg() & mask;
                    }
                }
            })?;
            faults.raise()?;
        }
        Ok(sheet)
    }

    /// Works out the bits of `sheet` that are not claimed, and in the last pass checks the claims.
    fn advance(
        &self,
        sector: Sector,
        sheet: &mut ByteSheet,
        partner: Option<&ByteSheet>,
        is_last: bool,
    ) -> Result<(), Abort> {
        let (claims, faults) = (claims(sector), FirstFaults::default());
        let (counted, moves) = (counted_points(sector), QuietMoves::new(sector));
        sheet.update(self.run, |space: &mut PocketScratch, _, tile, cells| {
            let mut best = space.matrix.zeros(tile.rows.len(), tile.columns.len());
            moves.join::<Either>(&mut space.chooser, tile, partner, &mut best);
            if OwnState::new(sector, OwnRing::join(tile.cell(0, 0))).is_full_and_drawn() {
                best.lanes.as_flattened_mut().fill(SAFE);
            }
            let kept = KeptCells::new(tile, counted, claims.iter().map(|claim| claim.1).sum());
            for row in 0..tile.rows.len() {
                let unfounded = tile.cells(&mut best, row);
                if settle(tile.cells(cells, row), unfounded, kept.row(row)) == 0 || !is_last {
                    continue;
                }
                for (column, bits) in unfounded.iter().enumerate() {
                    for &(content, _) in claims.iter().filter(|claim| bits & claim.1 != 0) {
                        let text = match content {
                            Content::Safe => "is in the set, but the opponent can move out of it",
                            _ => "is said to have a move into the set, but has none",
                        };
                        let id = TableId { rule_set: self.run.rule_set, sector, content };
                        faults.add(self.run, id, OwnRing::join(tile.cell(row, column)), text);
                    }
                }
            }
        })?;
        faults.raise()
    }
}

/// Which cells of a tile the files keep.
struct KeptCells<'a> {
    tile: &'a AtlasTile,
    counted: u32,
    /// A byte for each column, if the other rings count an even number of men, and if an odd one.
    masks: [Vec<u8>; 2],
}

impl KeptCells<'_> {
    /// A cell that is kept gets `bits`, and the others 0.
    fn new(tile: &AtlasTile, counted: u32, bits: u8) -> KeptCells<'_> {
        let mask = |rest: u32| {
            let count = |ring: &OwnRing| (u32::from(ring.0[0]) << 16 & counted).count_ones();
            tile.columns.iter().map(|ring| bits * u8::from(count(ring) % 2 == rest)).collect()
        };
        KeptCells { tile, counted, masks: [0, 1].map(mask) }
    }

    fn row(&self, row: usize) -> &[u8] {
        let [men, _] = OwnRing::join(self.tile.cell(row, 0));
        &self.masks[(men & self.counted & 0xffff).count_ones() as usize % 2]
    }
}

/// Gives `cells` the bits that follow from their `best` quiet moves and their exits, but for those
/// that are `claimed`. It leaves in `best` the claims that do not follow, and returns their join.
#[multiversion(targets("x86_64+avx2"))]
fn settle(cells: &mut [u8], best: &mut [u8], claimed: &[u8]) -> u8 {
    let mut unfounded = 0;
    for ((cell, best), &claimed) in cells.iter_mut().zip(best).zip(claimed) {
        // It is safe if no move reaches a weak position, and weak if none reaches a safe one.
        let missed = !(*best | *cell >> EXITS);
        let follows = (missed & WEAK) >> 1 | (missed & SAFE) << 1;
        *best = claimed & (*cell ^ WEAK) & !(follows ^ WEAK);
        *cell ^= (*cell ^ follows) & BOTH & !claimed;
        unfounded |= *best;
    }
    unfounded
}

/// All the values of a file.
fn decode(run: &Run, id: TableId) -> Result<Vec<u8>, Abort> {
    let file = TableFile::open(run.root, id)?;
    let mut values = vec![0; id.content.bytes(file.header().slots) as usize];
    let blocks = values.par_chunks_mut(id.content.bytes(1 << file.header().block_shift) as usize);
    blocks.enumerate().try_for_each_init(Vec::new, |block, (number, values)| {
        file.read_block(number, block)?;
        values.copy_from_slice(block);
        run.go_on()
    })?;
    Ok(values)
}

/// The first few that any thread finds.
#[derive(Default)]
struct FirstFaults(Mutex<Vec<Fault>>);

impl FirstFaults {
    fn add(&self, run: &Run, id: TableId, men: [u32; 2], text: &str) {
        let mut faults = self.0.lock().expect("no thread panics");
        if faults.len() < FAULTS_PER_SECTOR {
            let position = OwnState::new(id.sector, men).text(run.rule_set);
            faults.push(Fault::at(path(run.root, id), position, text));
        }
    }

    fn raise(self) -> Result<(), Abort> {
        let faults = self.0.into_inner().expect("no thread panics");
        if faults.is_empty() { Ok(()) } else { Err(Abort::Faults(faults)) }
    }
}
