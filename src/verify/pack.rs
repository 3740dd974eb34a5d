//! The proof of a pack. It leaves out values that the equations need, so solved tables are proved
//! in its place, and each of its files must stand for their values.

use blake3::Hash;

use super::files::{Files, digest, each};
use super::game::limit;
use super::report::{Abort, Fault, Report, VerifyError};
use super::{Depth, Run};
use crate::table::format::{Content, LATE_PLIES, TableId};
use crate::table::reader::TableFile;

/// The `pack`'s files must have been hashed.
pub(super) fn check(run: &Run, pack: &Files, report: &mut Report) -> Result<(), VerifyError> {
    let source = Run { root: run.source.ok_or(VerifyError::Pack)?, ..*run };
    let mut proved = Report::new();
    let solved = Files::check(&source, &mut proved)?;
    if proved.pack || !proved.missing.is_empty() || (report.dtm && !proved.dtm) {
        return Err(VerifyError::Pack);
    }
    let proved = source.check_files(Depth::All, &solved, proved)?;
    report.faults = proved.faults;
    if report.faults.is_empty() {
        for compared in each(run, pack.found(), |id| compare(run, id, pack, &solved)) {
            report.record(compared)?;
        }
        (report.sectors, report.positions) = (proved.sectors, proved.positions);
        (report.steps, report.resumed_steps) = (proved.steps, proved.resumed_steps);
    }
    Ok(())
}

fn compare(run: &Run, id: TableId, pack: &Files, solved: &Files) -> Result<(), Abort> {
    let is_late = id.content == Content::LateDtc;
    let original = if is_late { TableId { content: Content::Dtc, ..id } } else { id };
    let (file, source) = (pack.open(id)?, solved.open(original)?);
    let expected =
        if is_late { Some(late_digest(run, &source)?) } else { solved.digest_of(original) };
    let differs = |what| {
        let text = format!("its {what} are not those of {}", source.path().display());
        Err(Fault::new(Some(file.path()), text).into())
    };
    if expected.is_none() || pack.digest_of(id) != expected {
        return differs("values");
    }
    if file.tally()? != source.tally()? {
        return differs("counts");
    }
    Ok(())
}

/// The digest of what a `late` table keeps of the table `dtc`.
fn late_digest(run: &Run, dtc: &TableFile) -> Result<Hash, Abort> {
    let limit = limit(run.rule_set, dtc.header().id.sector);
    // A byte is the dtc plus one.
    let is_late = |byte: u8| limit.is_some_and(|limit| u32::from(byte) + LATE_PLIES > limit + 1);
    digest(run, dtc, |byte| if is_late(byte) { byte } else { 0 })
}
