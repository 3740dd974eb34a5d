//! The rows of an export, labelled on all cores and written a piece at a time.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::prelude::*;

use super::rows::RowLayout;
use crate::cli::exit::Exit;
use crate::rules::Position;
use crate::sample::filter::{Filter, Label};
use crate::sample::{SampleError, Sampler};
use crate::table::Database;

/// The most positions that are labelled at a time.
const PIECE: usize = 8192;
/// Rows that are rare are written as they are found, and do not wait for a whole piece.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

pub(super) struct Export<'a> {
    tables: &'a Database,
    layout: RowLayout,
    /// It waits for the first rows, so that missing tables leave no output that looks complete.
    header: String,
}

impl Export<'_> {
    pub fn new(tables: &Database, layout: RowLayout) -> Export<'_> {
        Export { tables, header: layout.header(), layout }
    }

    pub fn write(&mut self, labels: &[Label]) -> Result<()> {
        let texts = labels.par_chunks(256).map(|labels| self.layout.rows(labels));
        let texts = texts.collect::<Result<Vec<_>>>()?;
        let mut out = io::stdout().lock();
        out.write_all(std::mem::take(&mut self.header).as_bytes())?;
        Ok(texts.iter().try_for_each(|text| out.write_all(text))?)
    }

    pub fn all(
        &mut self,
        filter: &Filter,
        positions: impl Iterator<Item = Position>,
    ) -> Result<()> {
        let mut positions = positions.peekable();
        while positions.peek().is_some() {
            let piece: Vec<Position> = positions.by_ref().take(PIECE).collect();
            let label =
                |position| filter.label(self.tables, position, self.layout.with_moves).transpose();
            self.write(&piece.into_par_iter().filter_map(label).collect::<Result<Vec<_>, _>>()?)?;
        }
        Ok(())
    }

    pub fn sample(&mut self, sampler: Sampler, count: u64) -> Result<()> {
        let (tables, with_moves) = (self.tables, self.layout.with_moves);
        let labels = sampler.draw_with(tables, |filter, &it| filter.label(tables, it, with_moves));
        let labels = labels.map_err(|error| explained(error, count))?;
        let (mut waiting, mut last_write, mut found) = (Vec::new(), Instant::now(), 0);
        let drawn = (0..count).zip(labels).try_for_each(|(_, label)| {
            waiting.push(label.map_err(|error| explained(error, count))?);
            found += 1;
            if waiting.len() == PIECE || last_write.elapsed() > LONGEST_WAIT {
                self.write(&std::mem::take(&mut waiting))?;
                last_write = Instant::now();
            }
            anyhow::Ok(())
        });
        if !waiting.is_empty() {
            self.write(&waiting)?;
        }
        drawn?;
        if found < count {
            writeln!(
                io::stderr(),
                "merels: warning: only {found} positions meet the conditions, and all are written"
            )?;
        }
        Ok(())
    }
}

/// `error` with its exit status, in a sample that was to have `count` positions.
pub(super) fn explained(error: SampleError, count: u64) -> anyhow::Error {
    match error {
        SampleError::Table(error) => error.into(),
        SampleError::NoDistances(cause) => Exit::NoTables(cause).into(),
        SampleError::TooRare { found, tries, kind } => Exit::Failed(format!(
            "found {found} of {count} positions, then none{kind} in {tries} tries; widen the conditions, name a --sector, or raise --patience"
        ))
        .into(),
        error => error.into(),
    }
}
