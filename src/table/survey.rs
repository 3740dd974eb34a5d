//! What only a search through a sector's blocks can tell: which positions have a value, and how
//! many classes have each outcome.

use rayon::prelude::*;

use super::format::Content;
use super::{Database, TableError};
use crate::index::Sector;
use crate::rules::Position;

impl Database {
    /// The classes of symmetric arrangements that the mover wins, draws and loses. A pack does not
    /// store the outcomes of every sector.
    #[cfg(feature = "cli")]
    pub(crate) fn count_classes(&self, sector: Sector) -> Result<Option<[u64; 3]>, TableError> {
        use super::format::{DRAW, LOSS, WIN};

        let (file, layout) = (self.store().file(sector, Content::Outcomes)?, sector.layout());
        if file.header().is_derived() {
            return Ok(None);
        }
        let (mut cursor, mut bytes) = (file.cursor(), Vec::new());
        // Most slots are counted four at a time, by the byte that they share.
        let (mut by_byte, mut counts) = ([0u64; 256], [0; 4]);
        for tile in layout.tiles() {
            cursor.read(tile.slots(), &mut bytes)?;
            layout.class_runs(tile, |run| {
                let start = run.start.next_multiple_of(4).min(run.end);
                let end = (run.end / 4 * 4).max(start);
                bytes[start / 4..end / 4].iter().for_each(|&byte| by_byte[usize::from(byte)] += 1);
                for slot in (run.start..start).chain(end..run.end) {
                    counts[usize::from(Content::Outcomes.value(&bytes, slot))] += 1;
                }
            });
        }
        for (byte, times) in (0..=u8::MAX).zip(by_byte) {
            for slot in 0..4 {
                counts[usize::from(Content::Outcomes.value(&[byte], slot))] += times;
            }
        }
        Ok(Some([WIN, DRAW, LOSS].map(|value| counts[usize::from(value)])))
    }

    /// A position of `sector` with this dtc or dtm, if there is one. It may read whole tables.
    #[cfg(feature = "cli")]
    pub(crate) fn find(
        &self,
        sector: Sector,
        content: Content,
        plies: u8,
    ) -> Result<Option<Position>, TableError> {
        let distance = if content == Content::Dtc { super::Value::dtc } else { super::Value::dtm };
        self.search(sector, content, &[plies + 1], &|position| {
            Ok((distance(self.probe(&position)?) == Some(plies.into())).then_some(position))
        })
    }

    /// The first answer of `test`. It is asked, on all cores, about an image of every position of
    /// `sector` that has one of the values `wanted` in the table of `content`, and about others too.
    pub(crate) fn search<T: Send>(
        &self,
        sector: Sector,
        content: Content,
        wanted: &[u8],
        test: &(dyn Fn(Position) -> Result<Option<T>, TableError> + Sync),
    ) -> Result<Option<T>, TableError> {
        let file = self.store().file_afresh(sector, content)?;
        let (header, tally) = (file.header(), file.tally()?);
        if wanted.iter().all(|&value| tally[usize::from(value)] == 0) {
            return Ok(None);
        }
        let test = |position| test(self.rule_set().coloured(position));
        let test_slot = |slot| test(sector.position_at(slot)).transpose();
        if header.is_derived() && (content == Content::Outcomes || wanted.iter().any(|&it| it < 3))
        {
            return (0..header.slots).into_par_iter().find_map_first(test_slot).transpose();
        }
        if header.is_derived() {
            // The best move leads to a stored position that is one ply nearer.
            let nearer: Vec<u8> = wanted.iter().map(|value| value - 1).collect();
            let parents = |child: Position| {
                sector.before(&child).into_iter().find_map(|it| test(it).transpose()).transpose()
            };
            let goes_on = |&it: &Sector| content == Content::Dtm || Some(it) == sector.partner();
            let search = |child| self.search(child, content, &nearer, &parents).transpose();
            return sector.children().filter(goes_on).find_map(search).transpose();
        }
        let holds: [bool; 256] = std::array::from_fn(|byte| {
            (0..8 / content.bits()).any(|slot| wanted.contains(&content.value(&[byte as u8], slot)))
        });
        let in_block = |number| {
            let mut block = Vec::new();
            file.read_block(number, &mut block)?;
            if !block.iter().any(|&byte| holds[usize::from(byte)]) {
                return Ok(None);
            }
            let slots = header.block_slots(number).enumerate();
            let slots = slots.filter(|&(at, _)| wanted.contains(&content.value(&block, at)));
            slots.map(|(_, slot)| slot).find_map(test_slot).transpose()
        };
        let blocks = (0..header.blocks()).into_par_iter().by_exponential_blocks();
        blocks.find_map_first(|number| in_block(number).transpose()).transpose()
    }
}
