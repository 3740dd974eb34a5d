//! A pack: a compact copy of solved tables, to ship in an app.
//!
//! It compresses harder, in larger blocks, and leaves out the tables that one ply of search gives
//! back: those of the side with more men in hand, and after placing the dtc of the side with fewer
//! men.

use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;

use super::catalog::present;
use super::format::{Content, LATE_PLIES, TableId};
use super::reader::TableFile;
use super::writer::{Folder, Purpose};
use super::{Database, TableError, write_manifest};
use crate::index::Sector;

/// Blocks of the source that are decoded at once.
const BATCH: usize = 2048;

/// What a pack holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackContent {
    /// Outcomes with dtc: all that perfect play needs.
    WithDtc,
    /// Outcomes, dtc and dtm, from tables that have dtm.
    WithDtm,
    /// Outcomes alone. Under a draw limit they answer up to ten quiet plies; beyond that, a won or
    /// lost position may give [`TableError::NeedsDtc`].
    OutcomesOnly,
}

impl Database {
    /// Writes a compact copy under the root `out`, which [`Database::open`] then reads like any
    /// other. `progress` is told the share that is done. An interrupted pack carries on.
    ///
    /// # Errors
    ///
    /// [`TableError::Occupied`] if `out` has other tables of this rule set, which are left alone.
    ///
    /// ```
    /// use merels::{Database, Men, PackContent, Position, RuleSet, Solver};
    ///
    /// let (root, out) = (tempfile::tempdir()?, tempfile::tempdir()?);
    /// let rules = RuleSet::new(Men::new(3)?, Default::default());
    /// Solver::new(&root, rules).run()?;
    /// let tables = Database::open(&root, rules)?;
    /// tables.pack(&out, PackContent::WithDtc, |_| {})?;
    ///
    /// let start = rules.start();
    /// assert_eq!(Database::open(&out, rules)?.moves(&start)?, tables.moves(&start)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pack(
        &self,
        out: impl AsRef<Path>,
        content: PackContent,
        mut progress: impl FnMut(f64),
    ) -> Result<(), TableError> {
        let (out, rule_set) = (out.as_ref(), self.rule_set());
        if self.is_packed() {
            return Err(TableError::AlreadyPacked(self.root().into()));
        }
        let contents: &[Content] = match (content, rule_set.draw_limit.plies()) {
            (PackContent::WithDtm, _) => &[Content::Dtm, Content::Dtc, Content::Outcomes],
            (PackContent::WithDtc, _) => &[Content::Dtc, Content::Outcomes],
            (PackContent::OutcomesOnly, Some(_)) => &[Content::LateDtc, Content::Outcomes],
            (PackContent::OutcomesOnly, None) => &[Content::Outcomes],
        };
        let ids = |sector: Sector| {
            let ids = contents.iter().map(move |&content| TableId { rule_set, sector, content });
            ids.filter(|id| {
                id.sector.has_dtc() || matches!(id.content, Content::Outcomes | Content::Dtm)
            })
        };
        let ids: Vec<TableId> = self.sectors_to_pack()?.into_iter().flat_map(ids).collect();
        // Not through the store, which would keep every source's index to the end.
        let source = |id: TableId| {
            let content = if id.content == Content::LateDtc { Content::Dtc } else { id.content };
            TableFile::open(self.root(), TableId { content, ..id })
        };
        for &id in &ids {
            source(id)?.check_is_solved()?;
        }

        let folder = Folder::lock(out, rule_set)?;
        let written = present(out, rule_set)?;
        for &id in &written {
            let file = TableFile::open(out, id)?;
            if !ids.contains(&id) || !file.header().is_packed() {
                return Err(TableError::Occupied(folder.path().into()));
            }
            file.check_blocks(None)?;
        }
        let work = |id: &TableId| {
            id.content.bytes(id.sector.layout().slots()) as f64
                * if id.is_derived_in_packs() { 0.2 } else { 1.0 }
        };
        let left = || ids.iter().filter(|id| !written.contains(id));
        let (total, mut done) = (left().map(work).sum::<f64>(), 0.0);
        for id in left() {
            progress(done / total);
            pack_table(&source(*id)?, &folder, *id)?;
            done += work(id);
        }
        write_manifest(out)
    }

    /// Every sector, unless the tables are just the endings that a solve up to some men gives.
    fn sectors_to_pack(&self) -> Result<Vec<Sector>, TableError> {
        let (present, mut sectors) =
            (present(self.root(), self.rule_set())?, self.rule_set().sectors());
        let most = present.iter().flat_map(|id| id.sector.men).max();
        if let Some(most) = most.filter(|_| present.iter().all(|id| id.sector.hands == [0, 0])) {
            sectors.retain(|sector| sector.is_ending_up_to(most));
        }
        Ok(sectors)
    }
}

fn pack_table(source: &TableFile, folder: &Folder, id: TableId) -> Result<(), TableError> {
    let last_early = match (id.content, id.rule_set.draw_limit.plies()) {
        (Content::LateDtc, Some(limit)) => Some((limit + 1).saturating_sub(LATE_PLIES) as u8),
        _ => None,
    };
    let read = |slots: Range<u64>| {
        let mut values = Vec::new();
        source.cursor().read(slots, &mut values)?;
        if let Some(last_early) = last_early {
            values
                .iter_mut()
                .for_each(|value| *value = if *value > last_early { *value } else { 0 });
        }
        Ok(values)
    };
    let mut writer = match id.is_derived_in_packs() {
        true => folder.create_derived(id)?,
        false => folder
            .create(id, Purpose::Pack, |tile| read(id.sector.layout().tiles()[tile].slots()))?,
    };
    let (header, mut digest) = (source.header(), blake3::Hasher::new());
    let blocks = header.blocks();
    for first in (0..blocks).step_by(BATCH) {
        let values = (first..blocks.min(first + BATCH))
            .into_par_iter()
            .map(|number| read(header.block_slots(number)));
        let values = values.collect::<Result<Vec<_>, TableError>>()?.concat();
        rayon::join(|| writer.append(&values), || digest.update(&values)).0?;
    }
    writer.set_source_digest(if header.derived {
        header.source_digest
    } else {
        digest.finalize().into()
    });
    writer.finish(source.tally()?)?.publish()
}
