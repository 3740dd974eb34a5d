//! Reads a solved sector back from its file, as the player who moves into it sees it.

use std::sync::Arc;

use rayon::prelude::*;

use super::grid::{Atlas, Colours};
use super::metric::Metric;
use super::sheet::{Sheet, Uniform, Values, Ways};
use super::stored::unpack;
use super::{Job, SolveError, TILES_AT_ONCE};
use crate::index::Sector;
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
    let atlas = Atlas::of(child.layout(), Colours::HandedOver);
    let mut sheet = Sheet::new(job, atlas, Ways::Both, Uniform::Best)?;
    if child.is_lost() {
        return Ok(sheet.into());
    }
    let (file, late) = (job.open(child, M::CONTENT)?, Late::of(job, child, quiet)?);
    let tiles = sheet.tiles_mut().into_par_iter().zip(child.layout().tiles());
    // The block where two runs of tiles meet is decoded twice, so runs are longer here.
    tiles.with_max_len(4 * TILES_AT_ONCE).try_for_each_init(
        || (file.cursor(), Vec::new(), late.as_ref().map(|it| (it, it.dtc.cursor(), Vec::new()))),
        |(cursor, bytes, late), (mut part, tile)| {
            cursor.read(tile.slots(), bytes)?;
            if let Some((late, cursor, distances)) = late {
                cursor.read(tile.slots(), distances)?;
                late.spoil(bytes, distances);
            }
            let is_constant = bytes[1..] == bytes[..bytes.len() - 1];
            let values = match M::from_child(bytes[0]) {
                0 if is_constant => Values::All(Uniform::Worst),
                u8::MAX if is_constant => Values::All(Uniform::Best),
                _ => {
                    job.kernels.run(
                        #[inline(always)]
                        || bytes.iter_mut().for_each(|byte| *byte = M::from_child(*byte)),
                    );
                    Values::Mixed(unpack(job.kernels, tile, bytes))
                }
            };
            part.set(job.kernels, &values);
            job.check_stop()
        },
    )?;
    Ok(sheet.into())
}
