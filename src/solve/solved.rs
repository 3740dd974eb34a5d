//! A finished sector, on its way to its file and to its parents.

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::grid::{Atlas, Colours};
use super::kernel::{Bits, put_away};
use super::load::worth_of_slots;
use super::memory::{Parts, Scratch};
use super::metric::Metric;
use super::pocket::BREAKS;
use super::sheet::{Sheet, TileMut, Uniform, Values};
use super::{Job, SolveError};
use crate::index::{Sector, Tile};

pub struct Solved<M> {
    pub sector: Sector,
    /// The slots of each tile, packed as in the file.
    slots: Parts,
    /// The byte of each tile that has just one. Its slots then hold anything.
    constant: Vec<Option<u8>>,
    /// What it is worth to move into each position.
    pub worth: Sheet<M>,
}

pub fn tile_bytes<M: Metric>(tile: &Tile) -> usize {
    M::CONTENT.bytes(tile.slots().end - tile.slots().start) as usize
}

/// The byte that `bytes` are throughout, if they are.
pub fn constant(bytes: &[u8]) -> Option<u8> {
    (bytes[1..] == bytes[..bytes.len() - 1]).then_some(bytes[0])
}

impl<M: Metric> Solved<M> {
    /// One whose tiles are all still to be [filled](Unfilled::fill).
    pub fn new(job: &Job, sector: Sector) -> Result<Solved<M>, SolveError> {
        let (tiles, atlas) =
            (sector.layout().tiles(), Atlas::of(sector.layout(), Colours::HandedOver));
        let len = |tile| tile_bytes::<M>(tile).div_ceil(size_of::<Bits>());
        let (slots, worth) =
            (job.pool.parts(tiles.iter().map(len))?, Sheet::new(job, atlas, Uniform::Best)?);
        Ok(Solved { sector, slots, constant: vec![None; tiles.len()], worth })
    }

    pub fn unfilled(&mut self, job: &Job) -> Vec<Unfilled<'_, M>> {
        let (tiles, gives_up) = (self.sector.layout().tiles(), job.gives_up(self.sector));
        let parts = self.slots.pick(0..tiles.len()).zip(&mut self.constant);
        let unfilled = |((slots, constant), (tile, worth))| Unfilled {
            tile,
            gives_up,
            slots,
            constant,
            worth,
        };
        parts.zip(tiles.iter().zip(self.worth.tiles_mut())).map(unfilled).collect()
    }

    pub fn copy_tile(&self, number: usize, slots: &mut [u8]) {
        match self.constant[number] {
            None => slots.copy_from_slice(&must_cast_slice(self.slots.get(number))[..slots.len()]),
            Some(byte) => slots.fill(byte),
        }
    }
}

pub struct Unfilled<'a, M> {
    pub tile: &'static Tile,
    gives_up: bool,
    slots: &'a mut [Bits],
    constant: &'a mut Option<u8>,
    worth: TileMut<'a, M>,
}

impl<M: Metric> Unfilled<'_, M> {
    /// `write` writes the slots, and returns the same values handed over if it has them.
    pub fn fill(&mut self, job: &Job, write: impl FnOnce(&mut [u8]) -> Option<Values<M>>) {
        let mut room = Scratch::<Bits>::new(self.slots.len());
        let slots = &mut must_cast_slice_mut(&mut room)[..tile_bytes::<M>(self.tile)];
        let values = write(slots).filter(|_| !self.gives_up);
        if self.gives_up {
            slots.iter_mut().for_each(|four| *four |= 0x55 * BREAKS);
        }
        self.worth.set(&match values {
            Some(Values::Mixed(mut cells)) => {
                job.kernels.run(
                    #[inline(always)]
                    || M::negate(&mut cells),
                );
                Values::Mixed(cells)
            }
            _ => worth_of_slots(job, self.tile, slots),
        });
        *self.constant = constant(slots);
        if self.constant.is_none() {
            put_away(self.slots, &room);
        }
    }
}
