//! Writes one file of a pocket.

use std::ops::Range;
use std::sync::Arc;

use super::net::Net;
use super::{list, predict, train};
use crate::table::TableError;
use crate::table::format::{Encoding, TableId};
use crate::table::parts::PART_LEN;
use crate::table::writer::{Encode, Folder};

/// A block holds two to this power of slots: where they are predicted, and where they are listed.
const SHIFTS: [u8; 2] = [14, 20];
/// The slots that are read at once.
const BATCH: u64 = 1 << 24;

impl Folder {
    /// Writes the set `id` of a pocket. `read` gives a run of its slots: 1 for a member, else 0.
    pub fn write_set<E: From<TableError>>(
        &self,
        id: TableId,
        read: impl Fn(Range<u64>) -> Result<Vec<u8>, E>,
    ) -> Result<(), E> {
        let (sector, slots) = (id.sector, id.sector.layout().slots());
        let runs = || (0..slots).step_by(BATCH as usize).map(|at| at..slots.min(at + BATCH));
        let (mut examples, mut is_listed) = (Vec::new(), true);
        for run in runs().filter(|_| !sector.is_in_book()) {
            let values = read(run.clone())?;
            if values.iter().any(|&four| four != 0) {
                examples.extend(train::examples(sector, run.start, &values));
                is_listed = false;
            }
        }
        let mut writer = if is_listed {
            let encode: Encode = Arc::new(|_, values, out| list::encode(values, out));
            self.start(id, Encoding::Listed, SHIFTS[1], &[], Some(encode))?
        } else {
            let model = train::fit(examples);
            let net = Net::parse(&model).expect("it was just made");
            let encode: Encode = Arc::new(move |slots, values, out| {
                predict::encode(&net, sector, slots, values, out)
            });
            self.start(id, Encoding::Predicted, SHIFTS[0], &model, Some(encode))?
        };
        for run in runs() {
            writer.append(&read(run)?)?;
        }
        writer.set_part_len(PART_LEN);
        Ok(writer.finish(&[sector.arrangements()])?.publish()?)
    }
}
