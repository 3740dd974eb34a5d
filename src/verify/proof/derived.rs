//! A table of dtm that stores no values, but means the worth of each position's best move. The
//! verifier works those out, and checks the counts and the digest that the file carries.

use std::sync::Mutex;

use rayon::prelude::*;

use super::atlas::AtlasTile;
use super::matrix::ByteRows;
use super::scale::{NOTHING, Scale};
use super::sheet::ByteSheet;
use super::slots::RunningDigest;
use super::tally::{Census, SectorTally};
use super::vector::translate;
use crate::table::format::Content;
use crate::verify::Run;
use crate::verify::files::Files;
use crate::verify::report::Abort;
use crate::verify::worth::Equation;

/// Turns the `sheet` of the best exits of a sector that has no other moves into that of its values.
pub(super) fn derive(
    run: &Run,
    files: &Files,
    mut sheet: ByteSheet,
    equation: Equation,
    scale: &Scale,
) -> Result<ByteSheet, Abort> {
    // Only padding has no exit, and it stays as it is.
    let own = scale.usual.map(|byte| if byte == u8::MAX { NOTHING } else { byte });
    sheet.update(run, |successors: &mut Vec<u8>, _, _, cells| {
        successors.clear();
        successors.extend_from_slice(cells.lanes.as_flattened());
        translate(&own, successors, cells.lanes.as_flattened_mut());
    })?;

    let distances: [u8; 256] = std::array::from_fn(|byte| {
        scale.read(byte as u8).map_or(0, |(worth, _)| worth.stored().distance)
    });
    let found = Mutex::new((Census::default(), RunningDigest::default()));
    let space = <(Vec<u8>, Vec<u8>)>::default;
    sheet.runs().par_bridge().try_for_each_init(space, |(bytes, values), (numbers, slots)| {
        run.go_on()?;
        let mut census = Census::default();
        bytes.clear();
        for number in numbers {
            let (tile, cells) = (&sheet.atlas.tiles[number], sheet.tile(number));
            census.count(tile, cells.lanes);
            append_slots(tile, cells, bytes);
        }
        values.resize(bytes.len(), 0);
        translate(&distances, bytes, values);
        let mut found = found.lock().expect("no thread panics");
        found.0.add(&census);
        found.1.add(slots, values);
        Ok::<_, Abort>(())
    })?;

    let ((census, digest), mut tally) = (found.into_inner().expect("no panic"), SectorTally::new());
    tally.add(&census, scale);
    tally.check(files, equation)?;
    digest.hand_in(files, equation.table(Content::Dtm))?;
    Ok(sheet)
}

/// Appends the byte of each of a tile's slots, as a file would hold them.
fn append_slots(tile: &AtlasTile, cells: ByteRows, bytes: &mut Vec<u8>) {
    let end = tile.columns.len();
    for row in tile.stored.stored_rows() {
        let cells = cells.row(row.rank).as_flattened();
        bytes.extend_from_slice(&cells[row.columns.start..end]);
        bytes.resize(bytes.len() + row.columns.end - end, cells[end - 1]);
    }
}
