//! When each position of a sector was decided, and the tables that follow from that.

use bytemuck::must_cast_slice;

use super::Goal;
use super::spot::for_each_image;
use crate::index::Sector;
use crate::solve::grid::{Atlas, Colours, Grid};
use crate::solve::kernel::{Bits, Outcomes};
use crate::solve::lanes::Lanes;
use crate::solve::memory::Scratch;
use crate::solve::metric::Metric;
use crate::solve::save::{compress, fill_and_save};
use crate::solve::sheet::{Sheet, Uniform, Values};
use crate::solve::stored::{PackedRows, Planes};
use crate::solve::{Job, SolveError};
use crate::table::format::{Content, DRAW, LOSS, TableId, WIN};
use crate::table::writer::Unpublished;

/// A position's *distance* here is what its file has: one more than its ply, or 0 for a draw.
pub struct Ledger {
    pub sector: Sector,
    /// For the positions that a dense ply decided: the bits of their distances but the lowest,
    /// which says whether they are lost. A plane is added when it is first needed.
    pub planes: Vec<Sheet<Bits>>,
    pub tiles: Vec<TileLog>,
    /// The arrangements that each ply found lost, and won.
    pub counts: [[u64; 2]; 255],
}

pub struct TileLog {
    /// The positions of its grid that are not decided yet.
    pub open: u32,
    /// The distance of the last dense ply that decided some.
    pub last_dense: u8,
    /// The distance of the last ply of either kind that found some lost, and some won.
    pub last_news: [u8; 2],
    /// The positions that sparse plies decided, which the planes leave at 0.
    pub listed: Vec<ListedSpot>,
}

/// The ranks of a [`Spot`](super::spot::Spot) in ten bits each, and its distance.
#[derive(Clone, Copy)]
pub struct ListedSpot(u32);

impl ListedSpot {
    pub fn new([row, lane]: [u16; 2], goal: Goal) -> ListedSpot {
        ListedSpot(u32::from(goal.distance()) << 20 | u32::from(row) << 10 | u32::from(lane))
    }

    fn parts(self) -> ([u16; 2], u8) {
        ([self.0 >> 10, self.0].map(|rank| rank as u16 & 0x3ff), (self.0 >> 20) as u8)
    }
}

impl Ledger {
    pub fn new(sector: Sector) -> Ledger {
        let log = |grid: &Grid| TileLog {
            open: grid.positions(),
            last_dense: 0,
            last_news: [0; 2],
            listed: Vec::new(),
        };
        let tiles = Atlas::of(sector.layout(), Colours::HandedOver).grids.iter().map(log).collect();
        Ledger { sector, planes: Vec::new(), tiles, counts: [[0; 2]; _] }
    }

    pub fn count_mut(&mut self, goal: Goal) -> &mut u64 {
        &mut self.counts[usize::from(goal.ply)][usize::from(goal.wins)]
    }

    pub fn save_distances<M: Metric>(
        &self,
        job: &Job,
        lost: &Sheet<Bits>,
    ) -> Result<Unpublished, SolveError> {
        let mut tally: Vec<u64> =
            [0].into_iter().chain(self.counts.map(|[lost, won]| lost + won)).collect();
        tally[0] = self.sector.arrangements() - tally.iter().sum::<u64>();
        let sheets: Vec<&Sheet<Bits>> = [lost].into_iter().chain(&self.planes).collect();
        let fill = |number: usize, stored: &mut [u8]| {
            let (tile, listed) =
                (&self.sector.layout().tiles()[number], &self.tiles[number].listed);
            let bit = |sheet: &&Sheet<Bits>| {
                sheet.uniform(number).map(|value| u8::from(value == Uniform::Best))
            };
            let constant =
                sheets.iter().rev().try_fold(0, |byte, sheet| Some(byte << 1 | bit(sheet)?));
            if let Some(distance) = constant.filter(|_| listed.is_empty()) {
                return stored.fill(distance);
            }
            let (grid, relabel) = (&lost.atlas.grids[number], Grid::handover(tile.middle));
            let mut planes = Scratch::<Bits>::new(8 * grid.len());
            for (bit, plane) in planes.chunks_exact_mut(grid.len()).enumerate() {
                match sheets.get(bit) {
                    Some(sheet) => plane.copy_from_slice(&sheet.cells(number)[..grid.len()]),
                    None => bytemuck::fill_zeroes(plane),
                }
            }
            let mut rows =
                PackedRows::new(job.kernels, tile, relabel, Planes::eight(*grid), &planes);
            let [columns, ranks] =
                [grid.rows, grid.lanes].map(|family| Lanes::of(family).by_rank(relabel.inverse()));
            let symmetries = grid.middle.info().to_leader;
            for (spot, distance) in listed.iter().map(|listed| listed.parts()) {
                for_each_image(grid, symmetries, spot, |row, lane| {
                    rows.set(ranks[lane].into(), columns[row].into(), distance)
                });
            }
            rows.store(stored);
        };
        if M::DISTANCE == Content::Dtc {
            let id = TableId { rule_set: job.rule_set, sector: self.sector, content: Content::Dtc };
            return compress(job, id, &tally, &fill);
        }
        fill_and_save::<M>(job, self.sector, &tally, |number, stored| {
            fill(number, stored);
            None
        })
    }

    /// The arrangements with each outcome.
    pub fn tally(&self) -> Vec<u64> {
        let [losses, wins] =
            [0, 1].map(|wins| self.counts.iter().map(|counts| counts[wins]).sum::<u64>());
        let mut tally = vec![0; 4];
        for (value, count) in
            [(LOSS, losses), (DRAW, self.sector.arrangements() - losses - wins), (WIN, wins)]
        {
            tally[usize::from(value)] = count;
        }
        tally
    }
}

pub fn save_outcomes(
    job: &Job,
    sector: Sector,
    tally: Vec<u64>,
    [lost, not_won]: [&Sheet<Bits>; 2],
) -> Result<Unpublished, SolveError> {
    fill_and_save(job, sector, &tally, |number, stored| {
        let (tile, grid) = (&sector.layout().tiles()[number], lost.atlas.grids[number]);
        if let (Some(lost), Some(not_won)) = (lost.uniform(number), not_won.uniform(number)) {
            let value = u8::from(lost == Uniform::Worst) | u8::from(not_won == Uniform::Worst) << 1;
            stored.fill(0b0101_0101 * value);
            return None;
        }
        let mut cells = Scratch::<Outcomes>::new(grid.len());
        for ((cell, &lost), &not_won) in
            cells.iter_mut().zip(lost.cells(number)).zip(not_won.cells(number))
        {
            *cell = [!lost, !not_won];
        }
        let (relabel, planes) = (Grid::handover(tile.middle), Planes::of::<Outcomes>());
        PackedRows::new(job.kernels, tile, relabel, planes, must_cast_slice(&cells)).store(stored);
        Some(Values::of(cells))
    })
}
