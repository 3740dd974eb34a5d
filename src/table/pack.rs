//! A pack: a compact copy of solved tables, to ship in an app.
//!
//! It compresses harder, in larger blocks, and leaves out the tables that a short search gives back.
//! Where it keeps a dtc, that tells nearly all the outcomes too.

use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;

use super::catalog::present;
use super::format::{Content, Encoding, LATE_PLIES, TableId};
use super::reader::{TableFile, toggle_by_parity};
use super::writer::{Folder, Purpose};
use super::{Database, TableError, write_manifest};
use crate::index::Sector;
use crate::rules::DrawLimit;

/// The slots of the source that are decoded at once, and those of them that go to one thread.
const BATCH: u64 = 1 << 25;
const SHARE: u64 = 1 << 18;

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

/// The sizes from which a pack treats a table as large.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Large {
    /// It is cut into parts of so many bytes.
    pub bytes: u32,
    /// With so many slots, it is worth a search of several plies.
    pub slots: u64,
}

const LARGE: Large = Large { bytes: super::parts::PART_LEN, slots: 1 << 24 };

impl PackContent {
    /// How it keeps the table `id`.
    fn encoding(self, id: TableId, large: Large) -> Encoding {
        // The last four placements have nine tenths of the placing phase, so just one of them is
        // stored: the third from the end, or to save more at the cost of a longer search, the fourth.
        let stored = if self == PackContent::OutcomesOnly { 4 } else { 3 };
        let plies = id.sector.plies_of_placing();
        let is_small = plies.is_multiple_of(2) && id.sector.layout().slots() < large.slots;
        let is_placed = id.content == Content::Outcomes && !id.sector.has_dtc();
        if is_placed && (plies == stored || is_small) {
            Encoding::Stored
        } else if id.allows(Encoding::Derived) {
            Encoding::Derived
        } else if id.allows(Encoding::BesideDtc) && self != PackContent::OutcomesOnly {
            Encoding::BesideDtc
        } else {
            Encoding::Stored
        }
    }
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
        progress: impl FnMut(f64),
    ) -> Result<(), TableError> {
        self.pack_with(out.as_ref(), content, LARGE, progress)
    }

    pub(crate) fn pack_with(
        &self,
        out: &Path,
        content: PackContent,
        large: Large,
        mut progress: impl FnMut(f64),
    ) -> Result<(), TableError> {
        let rule_set = self.rule_set();
        if self.is_packed() {
            return Err(TableError::AlreadyPacked(self.root().into()));
        }
        let contents: &[Content] = match (content, rule_set.draw_limit) {
            (PackContent::WithDtm, _) => &[Content::Dtm, Content::Dtc, Content::Outcomes],
            (PackContent::WithDtc, _) => &[Content::Dtc, Content::Outcomes],
            (PackContent::OutcomesOnly, DrawLimit::NONE) => &[Content::Outcomes],
            (PackContent::OutcomesOnly, _) => &[Content::LateDtc, Content::Outcomes],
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
        let mut written = Vec::new();
        for id in present(out, rule_set)? {
            let file = match TableFile::open(out, id) {
                // It is stored beside a dtc that is gone.
                Err(TableError::Missing { .. }) if ids.contains(&id) => continue,
                file => file?,
            };
            if !ids.contains(&id) || !file.header().is_packed() {
                return Err(TableError::Occupied(folder.path().into()));
            }
            file.check_blocks(None)?;
            written.push(id);
        }
        let work = |id: &TableId| {
            id.content.bytes(id.sector.layout().slots()) as f64
                * if content.encoding(*id, large) == Encoding::Derived { 0.2 } else { 1.0 }
        };
        let left = || ids.iter().filter(|id| !written.contains(id));
        let (total, mut done) = (left().map(work).sum::<f64>(), 0.0);
        for id in left() {
            progress(done / total);
            let encoding = content.encoding(*id, large);
            let dtc = TableId { content: Content::Dtc, ..*id };
            let dtc = (encoding == Encoding::BesideDtc).then(|| source(dtc)).transpose()?;
            pack_table(&source(*id)?, dtc.as_ref(), &folder, (*id, encoding), large.bytes)?;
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

/// Writes the table `id` from `source`, and from the `dtc` that it is to be stored beside.
fn pack_table(
    source: &TableFile,
    dtc: Option<&TableFile>,
    folder: &Folder,
    (id, encoding): (TableId, Encoding),
    part_len: u32,
) -> Result<(), TableError> {
    let limit = id.rule_set.draw_limit.with_men(id.sector.men).plies();
    let last_early = (id.content == Content::LateDtc)
        .then(|| limit.map_or(u8::MAX, |limit| (limit + 1).saturating_sub(LATE_PLIES) as u8));
    // The values of some slots, and what is stored in their place if they are beside a dtc.
    let read = |slots: Range<u64>| {
        let mut values = decode(source, slots.clone())?;
        if let Some(last_early) = last_early {
            values.iter_mut().for_each(|it| *it = if *it > last_early { *it } else { 0 });
        }
        let Some(dtc) = dtc else { return Ok((values, None)) };
        let mut stored = values.clone();
        toggle_by_parity(&mut stored, &decode(dtc, slots)?);
        Ok::<_, TableError>((values, Some(stored)))
    };
    let sample = |tile: usize| {
        let (values, stored) = read(id.sector.layout().tiles()[tile].slots())?;
        Ok(stored.unwrap_or(values))
    };
    let mut writer = match encoding {
        Encoding::Derived => folder.create_derived(id)?,
        Encoding::BesideDtc => folder.create(id, Purpose::BesideDtc, sample)?,
        _ => folder.create(id, Purpose::Pack, sample)?,
    };
    let (header, mut digest) = (source.header(), blake3::Hasher::new());
    for start in (0..header.slots).step_by(BATCH as usize).filter(|_| !header.is_derived()) {
        let (values, stored) = read(start..header.slots.min(start + BATCH))?;
        let stored = stored.as_ref().unwrap_or(&values);
        rayon::join(|| writer.append(stored), || digest.update(&values)).0?;
    }
    let digest = if header.is_derived() { header.source_digest } else { digest.finalize().into() };
    writer.set_source_digest(digest);
    writer.set_part_len(part_len);
    writer.finish(source.tally()?)?.publish()
}

/// The values of `slots`, decoded on all cores.
fn decode(file: &TableFile, slots: Range<u64>) -> Result<Vec<u8>, TableError> {
    let len = |slots| file.header().id.content.bytes(slots) as usize;
    let mut values = vec![0; len(slots.end - slots.start)];
    let shares = values.par_chunks_mut(len(SHARE)).enumerate();
    shares.try_for_each_init(Vec::new, |read, (number, share)| {
        let start = slots.start + SHARE * number as u64;
        file.in_order().read(start..slots.end.min(start + SHARE), read)?;
        share.copy_from_slice(read);
        Ok::<_, TableError>(())
    })?;
    Ok(values)
}
