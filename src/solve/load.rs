//! Reads a solved sector back from memory or from its file, as the player who moves into it sees it.

use std::sync::Arc;

use super::grid::{Atlas, Colours};
use super::metric::Metric;
use super::sheet::{Sheet, Uniform, Values};
use super::solved::constant;
use super::stored::unpack;
use super::{Job, SolveError};
use crate::index::{Sector, Tile};
use crate::table::format::{Content, DRAW};
use crate::table::reader::TableFile;

/// The dtc of a sector in which some wins come too late after so many quiet plies.
pub struct Late {
    pub dtc: TableFile,
    /// The last byte of that file that is still in time.
    last: u8,
}

impl Late {
    pub fn of(job: &Job, sector: Sector, quiet: u32) -> Result<Option<Late>, SolveError> {
        let limit = job.rule_set.draw_limit.with_men(sector.men).plies();
        let Some(limit) = limit.filter(|_| quiet > 0 && sector.has_dtc()) else { return Ok(None) };
        let (dtc, last) = (job.open(sector, Content::Dtc)?, (limit + 1).saturating_sub(quiet));
        let is_late = dtc.tally()?[last as usize + 1..].iter().any(|&count| count > 0);
        Ok(is_late.then_some(Late { dtc, last: last as u8 }))
    }

    /// Makes draws of those `outcomes` whose `distances` are too long.
    pub fn spoil(&self, outcomes: &mut [u8], distances: &[u8]) {
        for (outcomes, distances) in outcomes.chunks_mut(16).zip(distances.chunks(64)) {
            if distances.iter().fold(0, |most, &byte| byte.max(most)) > self.last {
                for slot in (0..distances.len()).filter(|&slot| distances[slot] > self.last) {
                    let shift = slot % 4 * 2;
                    outcomes[slot / 4] = outcomes[slot / 4] & !(3 << shift) | DRAW << shift;
                }
            }
        }
    }
}

/// What it is worth to move into each position of `child`, with so many `quiet` plies played.
pub fn load<M: Metric>(job: &Job, child: Sector, quiet: u32) -> Result<Arc<Sheet<M>>, SolveError> {
    let late = if child.is_lost() { None } else { Late::of(job, child, quiet)? };
    if let Some(sheet) = job.kept.get(child).filter(|_| late.is_none()) {
        return Ok(sheet);
    }
    let mut sheet = Sheet::new(job, Atlas::of(child.layout(), Colours::HandedOver), Uniform::Best)?;
    if child.is_lost() {
        return Ok(sheet.into());
    }
    let file = job.open(child, M::CONTENT)?;
    let cursors = || {
        (file.in_order(), Vec::new(), late.as_ref().map(|it| (it, it.dtc.in_order(), Vec::new())))
    };
    let mut parts: Vec<_> = sheet.tiles_mut().into_iter().zip(child.layout().tiles()).collect();
    job.pass(&mut parts, cursors, |(cursor, slots, late), (part, tile), _| {
        cursor.read(tile.slots(), slots)?;
        if let Some((late, cursor, distances)) = late {
            cursor.read(tile.slots(), distances)?;
            late.spoil(slots, distances);
        }
        part.set(&worth_of_slots(job, tile, slots));
        Ok(())
    })?;
    Ok(sheet.into())
}

/// What it is worth to move into each position of `tile`, whose file has these `slots`.
pub fn worth_of_slots<M: Metric>(job: &Job, tile: &Tile, slots: &[u8]) -> Values<M> {
    match constant(slots).map(M::from_child) {
        Some(0) => Values::All(Uniform::Worst),
        Some(u8::MAX) => Values::All(Uniform::Best),
        _ => {
            let mut cells = unpack(job.kernels, tile, slots);
            job.kernels.run(
                #[inline(always)]
                || M::from_children(&mut cells),
            );
            Values::Mixed(cells)
        }
    }
}
