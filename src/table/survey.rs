//! What only a search through a sector's blocks can tell: where a distance is reached, and how
//! many classes have each outcome.

use super::format::{Content, DRAW, LOSS, WIN};
use super::{Database, TableError};
use crate::index::Sector;
use crate::rules::Position;

impl Database {
    /// The classes of symmetric arrangements that the mover wins, draws and loses. A pack does not
    /// store the outcomes of every sector.
    pub(crate) fn count_classes(&self, sector: Sector) -> Result<Option<[u64; 3]>, TableError> {
        let (file, layout) = (self.store().file(sector, Content::Outcomes)?, sector.layout());
        if file.header().derived {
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

    /// A position of `sector` with this dtc, if there is one. It may read whole tables.
    pub(crate) fn find_dtc(&self, sector: Sector, dtc: u8) -> Result<Option<Position>, TableError> {
        self.find(sector, Content::Dtc, dtc)
    }

    /// The same for a dtm.
    pub(crate) fn find_dtm(&self, sector: Sector, dtm: u8) -> Result<Option<Position>, TableError> {
        self.find(sector, Content::Dtm, dtm)
    }

    fn find(
        &self,
        sector: Sector,
        content: Content,
        plies: u8,
    ) -> Result<Option<Position>, TableError> {
        if !self.store().file(sector, content)?.header().derived {
            return self.first_stored(sector, content, plies, |position| Ok(Some(position)));
        }
        let first_of = |positions: &mut dyn Iterator<Item = Position>| {
            for position in positions {
                let value = self.probe(&position)?;
                let distance = if content == Content::Dtc { value.dtc() } else { value.dtm() };
                if distance == Some(plies.into()) {
                    return Ok(Some(position));
                }
            }
            Ok(None)
        };
        if plies < 2 {
            return first_of(&mut sector.classes());
        }
        // Its best move leads to a stored position that is one ply nearer.
        let parent = |child: Position| first_of(&mut sector.before(&child).into_iter());
        let goes_on = |&child: &Sector| content == Content::Dtm || Some(child) == sector.partner();
        let search = |child| self.first_stored(child, content, plies - 1, parent).transpose();
        sector.children().filter(goes_on).find_map(search).transpose()
    }

    /// The first answer of `test` for the stored positions of `sector` with this distance.
    fn first_stored(
        &self,
        sector: Sector,
        content: Content,
        plies: u8,
        test: impl Fn(Position) -> Result<Option<Position>, TableError>,
    ) -> Result<Option<Position>, TableError> {
        let (file, mut block) = (self.store().file(sector, content)?, Vec::new());
        let wanted = plies + 1;
        if file.tally()?[usize::from(wanted)] == 0 {
            return Ok(None);
        }
        for number in 0..file.header().blocks() {
            file.read_block(number, &mut block)?;
            if !block.contains(&wanted) {
                continue;
            }
            for (slot, _) in
                file.header().block_slots(number).zip(&block).filter(|it| *it.1 == wanted)
            {
                if let Some(found) = test(sector.position_at(slot))? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }
}
