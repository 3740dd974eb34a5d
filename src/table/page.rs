//! Values read a whole tile at a time, for work that goes through a sector in its order.

use std::ops::Range;

use super::format::{Content, DRAW, LOSS, WIN};
use super::{Database, Outcome, TableError};
use crate::index::Sector;

/// One table of a sector, with the tile that was last asked about. It has no value for any slot if
/// the table is derived, so that only a probe can tell.
pub(crate) struct Page<'a> {
    tables: &'a Database,
    sector: Sector,
    content: Content,
    slots: Range<u64>,
    values: Vec<u8>,
}

impl<'a> Page<'a> {
    pub fn new(tables: &'a Database, sector: Sector, content: Content) -> Page<'a> {
        Page { tables, sector, content, slots: 0..0, values: Vec::new() }
    }

    #[inline]
    pub fn outcome(&mut self, slot: u64) -> Result<Option<Outcome>, TableError> {
        // A probe words the fault of a slot with no outcome.
        const OUTCOMES: [Option<Outcome>; 4] = {
            let mut outcomes = [None; 4];
            outcomes[LOSS as usize] = Some(Outcome::Loss);
            outcomes[DRAW as usize] = Some(Outcome::Draw);
            outcomes[WIN as usize] = Some(Outcome::Win);
            outcomes
        };
        Ok(self.value(slot)?.and_then(|value| OUTCOMES[usize::from(value & 3)]))
    }

    /// The distance of a slot that is won or lost.
    #[inline]
    pub fn distance(&mut self, slot: u64) -> Result<Option<u32>, TableError> {
        Ok(self.value(slot)?.and_then(|value| u32::from(value).checked_sub(1)))
    }

    #[inline]
    fn value(&mut self, slot: u64) -> Result<Option<u8>, TableError> {
        if !self.slots.contains(&slot) {
            self.turn_to(slot)?;
        }
        let offset = (slot - self.slots.start) as usize;
        Ok((!self.values.is_empty()).then(|| self.content.value(&self.values, offset)))
    }

    #[cold]
    fn turn_to(&mut self, slot: u64) -> Result<(), TableError> {
        let (file, layout) =
            (self.tables.store().file(self.sector, self.content)?, self.sector.layout());
        let slots = layout.tiles()[layout.tile_of(slot)].slots();
        self.values.clear();
        if !file.header().is_derived() {
            file.cursor().read(slots.clone(), &mut self.values)?;
        }
        self.slots = slots;
        Ok(())
    }
}
