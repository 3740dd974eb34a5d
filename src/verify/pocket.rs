//! The check of a pocket. It needs no other tables.

use super::files::each;
use super::game::sectors;
use super::proof::{self, claims};
use super::report::{Abort, Fault, Report, VerifyError};
use super::{Depth, Run};
use crate::rules::{DrawLimit, Shuttle};
use crate::table::format::TableId;
use crate::table::reader::TableFile;
use crate::table::{TableError, pocket_command};

pub(super) fn check(run: &Run, depth: Depth) -> Result<Report, VerifyError> {
    let rule_set = run.rule_set.with_draw_limit(DrawLimit::NONE);
    let (run, mut report) = (&Run { rule_set, ..*run }, Report { pocket: true, ..Report::new() });
    let files = |sector| claims(sector).into_iter().map(move |(content, _)| (sector, content));
    let ids = sectors(rule_set).into_iter().flat_map(files);
    let ids: Vec<_> = ids.map(|(sector, content)| TableId { rule_set, sector, content }).collect();
    let is_there = |id| match TableFile::open(run.root, id) {
        Err(TableError::NoPocket { .. }) => Ok(false),
        file => file.and_then(|file| file.check_checksums()).map(|()| true).map_err(Abort::from),
    };
    for (id, is_there) in ids.iter().zip(each(run, &ids, is_there)) {
        match report.record(is_there)? {
            Some(true) => report.files += 1,
            Some(false) => report.missing.push(id.file_name()),
            None => {}
        }
    }
    // The proof knows no barred slides, and no claims for unequal hands.
    let has_none = rule_set.has_handicap() || rule_set.morris().shuttle == Shuttle::Barred;
    if has_none || report.missing.len() == ids.len() {
        return Err(TableError::NoPocket { root: run.root.into(), rule_set }.into());
    }
    report.build_command = (!report.missing.is_empty()).then(|| pocket_command(run.root, rule_set));
    if depth == Depth::All && report.passed() {
        proof::check_pocket(run, &mut report)?;
        if report.passed() && report.unbeatable.is_empty() {
            report.faults.push(Fault::new(None, "the start is in the set of neither side".into()));
        }
    }
    Ok(report)
}
