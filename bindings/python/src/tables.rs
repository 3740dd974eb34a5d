//! Open tables: probes, batches, samples and reviews.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use merels::notation::Reader;
use merels::review::Review;
use merels::{Database, Outcome, PackContent, Position, RuleSet, SectorStats, TableError, Value};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::actions::good_steps;
use crate::batch::{NumpyMatrix, NumpyVector, PyBatch};
use crate::errors::OrRaise;
use crate::position::GivenPosition;
use crate::rules::Rules;
use crate::sample::{ConditionKeywords, SamplerKeywords};
use crate::threads::{PerProcess, interruptible, on_all_cores};

/// Smaller batches are over before anybody could press Ctrl-C.
const LONG_BATCH: usize = 10_000;

#[pyclass(name = "Tables", frozen, module = "merels._native")]
pub struct PyTables {
    root: PathBuf,
    rule_set: RuleSet,
    cache_size: Option<u64>,
    database: PerProcess<Database>,
}

type Valued = (String, Option<u32>, Option<u32>);
type Counted = ((u8, u8), (u8, u8), u64, u64, u64, Vec<u64>, Vec<u64>);

fn valued(value: Value) -> Valued {
    (value.outcome().to_string(), value.dtc(), value.dtm())
}

fn sign(outcome: Outcome) -> i8 {
    outcome as i8 - Outcome::Draw as i8
}

/// An outcome's sign, the dtc and the dtm, with -1 for no distance.
type ValueRow = (i8, i16, i16);
type ValueColumns<'py> = (NumpyVector<'py, i8>, NumpyVector<'py, i16>, NumpyVector<'py, i16>);

fn numbers(value: Value) -> ValueRow {
    let [dtc, dtm] = [value.dtc(), value.dtm()].map(|plies| plies.map_or(-1, |it| it as i16));
    (sign(value.outcome()), dtc, dtm)
}

fn columns<'a>(
    py: Python<'_>,
    rows: impl Iterator<Item = &'a ValueRow> + Clone,
) -> ValueColumns<'_> {
    (
        PyArray1::from_iter(py, rows.clone().map(|row| row.0)),
        PyArray1::from_iter(py, rows.clone().map(|row| row.1)),
        PyArray1::from_iter(py, rows.map(|row| row.2)),
    )
}

impl PyTables {
    fn database(&self, py: Python<'_>) -> PyResult<Arc<Database>> {
        self.database.get(py, || {
            let database = Database::open(&self.root, self.rule_set).or_raise()?;
            Ok(self.cache_size.into_iter().fold(database, Database::with_cache_size))
        })
    }

    fn ask<T: Send + Default>(
        &self,
        py: Python<'_>,
        batch: &PyBatch,
        ask: impl Fn(&Database, &Position) -> Result<T, TableError> + Sync,
    ) -> PyResult<Vec<T>> {
        let (database, positions) = (self.database(py)?, &batch.positions);
        let answers = match positions.len() < LONG_BATCH {
            true => on_all_cores(py, || database.batch(positions, &ask)),
            // After Ctrl-C the answers are thrown away, so any will do.
            false => interruptible(py, |stop| {
                database.batch(positions, |tables, position| match stop.load(Ordering::Relaxed) {
                    true => Ok(T::default()),
                    false => ask(tables, position),
                })
            }),
        };
        answers?.or_raise()
    }
}

#[pymethods]
impl PyTables {
    #[new]
    fn new(py: Python<'_>, root: PathBuf, rules: Rules, cache_size: Option<u64>) -> PyResult<Self> {
        let tables = PyTables { root, rule_set: rules.0, cache_size, database: PerProcess::new() };
        tables.database(py)?;
        Ok(tables)
    }

    /// Whether they are complete, have dtc, and have dtm.
    fn contents(&self, py: Python<'_>) -> PyResult<(bool, bool, bool)> {
        let database = self.database(py)?;
        Ok((database.is_complete(), database.has_dtc(), database.has_dtm()))
    }

    fn probe(&self, py: Python<'_>, position: &Bound<'_, PyAny>) -> PyResult<Valued> {
        let position = GivenPosition::of(position)?.under(self.rule_set)?;
        self.database(py)?.probe(&position).or_raise().map(valued)
    }

    fn moves(&self, py: Python<'_>, position: &Bound<PyAny>) -> PyResult<Vec<(String, Valued)>> {
        let (database, position) =
            (self.database(py)?, GivenPosition::of(position)?.under(self.rule_set)?);
        let moves = py.detach(|| database.moves(&position)).or_raise()?;
        Ok(moves.iter().map(|ranked| (ranked.mv.to_string(), valued(ranked.value))).collect())
    }

    fn outcomes<'py>(&self, py: Python<'py>, batch: &PyBatch) -> PyResult<NumpyVector<'py, i8>> {
        let outcomes =
            self.ask(py, batch, |tables, position| tables.outcome(position).map(sign))?;
        Ok(PyArray1::from_vec(py, outcomes))
    }

    fn values<'py>(&self, py: Python<'py>, batch: &PyBatch) -> PyResult<ValueColumns<'py>> {
        let values = self.ask(py, batch, |tables, position| tables.probe(position).map(numbers))?;
        Ok(columns(py, values.iter()))
    }

    /// The values, a mask of the actions that keep them, and one of those that make progress.
    fn labels<'py>(
        &self,
        py: Python<'py>,
        batch: &PyBatch,
    ) -> PyResult<(ValueColumns<'py>, NumpyMatrix<'py, bool>, NumpyMatrix<'py, bool>)> {
        let labels = self.ask(py, batch, |tables, position| {
            let value = tables.probe(position)?;
            Ok((numbers(value), good_steps(tables, position, value)?))
        })?;
        let values = columns(py, labels.iter().map(|label| &label.0));
        Ok((
            values,
            batch.mask(py, |row| labels[row].1[0])?,
            batch.mask(py, |row| labels[row].1[1])?,
        ))
    }

    fn sample(
        &self,
        py: Python<'_>,
        count: usize,
        how: SamplerKeywords,
        conditions: ConditionKeywords,
    ) -> PyResult<PyBatch> {
        let database = self.database(py)?;
        let sampler = how.sampler(conditions.filter(&database)?)?;
        let positions = interruptible(py, |stop| {
            sampler.stop_flag(stop).draw(&database)?.take(count).collect::<Result<_, _>>()
        })?;
        Ok(PyBatch { positions: positions.or_raise()?, rule_set: self.rule_set })
    }

    fn count(&self, py: Python<'_>, conditions: ConditionKeywords) -> PyResult<u64> {
        let database = self.database(py)?;
        let filter = conditions.filter(&database)?;
        let count =
            interruptible(py, |stop| filter.count(&database, |_| !stop.load(Ordering::Relaxed)))?;
        Ok(count.or_raise()?.arrangements)
    }

    /// Each sector's men and hands, its wins, draws and losses, and its counts by dtc and by dtm.
    fn stats(&self, py: Python<'_>) -> PyResult<Vec<Counted>> {
        let database = self.database(py)?;
        let counted = |it: SectorStats| {
            let (men, hands) = (it.sector.men().into(), it.sector.hands().into());
            (men, hands, it.wins, it.draws, it.losses, it.by_dtc, it.by_dtm)
        };
        Ok(py.detach(|| database.stats()).or_raise()?.into_iter().map(counted).collect())
    }

    /// The review as JSON and as a page, and the reader's warnings.
    fn review(&self, py: Python<'_>, text: &str) -> PyResult<(String, String, Vec<String>)> {
        let (database, record) =
            (self.database(py)?, Reader::only(self.rule_set).typed(text).or_raise()?);
        let review = on_all_cores(py, || Review::new(&database, &record))?.or_raise()?;
        let json = serde_json::to_string(&review).expect("a review has only text as keys");
        Ok((json, review.to_html(), record.warnings().to_vec()))
    }

    fn pack(&self, py: Python<'_>, out: PathBuf, outcomes_only: bool) -> PyResult<()> {
        let database = self.database(py)?;
        let content = if outcomes_only { PackContent::OutcomesOnly } else { PackContent::WithDtc };
        on_all_cores(py, || database.pack(out, content, |_| {}))?.or_raise()
    }
}
