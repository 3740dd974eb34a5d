//! A long table of a pack or a pocket is cut into *parts*, each a file, since free hosts take only small files.

use std::ops::Range;

use super::TableError;
use super::format::Header;
use super::reader::{FileBytes, Open};

/// The bytes of a part.
#[cfg(not(target_family = "wasm"))]
pub(super) const PART_LEN: u32 = 16 << 20;

/// The first part has the name of its table, and the others add their number to that.
pub(super) fn part_name(table: &str, number: u64) -> String {
    if number == 0 { table.into() } else { format!("{table}.{number}") }
}

/// The name of the table that a file with this name would be part of.
pub(super) fn table_name(file: &str) -> &str {
    let numbered = file.rsplit_once('.').filter(|(_, end)| end.parse::<u64>().is_ok());
    numbered.map_or(file, |(table, _)| table)
}

/// The parts of a table, of which all but the last are as long as the first.
#[derive(Debug)]
pub(super) struct TableParts(Vec<Box<dyn FileBytes>>);

impl TableParts {
    /// Opens those that follow the `first`, which has this header.
    pub fn open(
        open: Open,
        header: &Header,
        first: Box<dyn FileBytes>,
    ) -> Result<TableParts, TableError> {
        let (len, mut parts) = (u64::from(header.part_len), vec![first]);
        for number in 1..header.end().div_ceil(len) {
            let [last, name] = [number - 1, number].map(|it| part_name(&header.id.file_name(), it));
            if parts.last().is_some_and(|part| part.len() != len) {
                return Err(parts[0].damaged(format!("its part {last} has the wrong length")));
            }
            parts.push(open(header.id, &name).map_err(|error| match error {
                TableError::Missing { .. } => parts[0].damaged(format!("it lacks its part {name}")),
                error => error,
            })?);
        }
        Ok(TableParts(parts))
    }
}

impl FileBytes for TableParts {
    fn len(&self) -> u64 {
        self.0.iter().map(|part| part.len()).sum()
    }

    fn read(&self, range: Range<u64>) -> Result<Vec<u8>, TableError> {
        let len = self.0[0].len();
        let pieces = self.0.iter().zip(0..).filter_map(|(part, number)| {
            let within = |at: u64| at.saturating_sub(number * len).min(part.len());
            let piece = within(range.start)..within(range.end);
            (!piece.is_empty()).then(|| part.read(piece))
        });
        Ok(super::together(pieces)?.concat())
    }

    fn damaged(&self, fault: String) -> TableError {
        self.0[0].damaged(fault)
    }
}
