//! The library's errors as the exceptions of `merels.errors`.

use merels::notation::{ReadError, ReadErrorKind};
use merels::sample::SampleError as Unsampled;
use merels::verify::VerifyError;
use merels::{BatchError, IllegalMove, Impossible, RuleSet, SolveError as Unsolved, TableError};
use pyo3::exceptions::PyOSError;
use pyo3::import_exception;
use pyo3::prelude::*;

use crate::rules::Rules;

import_exception!(merels.errors, DamagedTablesError);
import_exception!(merels.errors, IllegalMoveError);
import_exception!(merels.errors, ImpossiblePositionError);
import_exception!(merels.errors, MissingTablesError);
import_exception!(merels.errors, NotationError);
import_exception!(merels.errors, RulesError);
import_exception!(merels.errors, SampleError);
import_exception!(merels.errors, SolveError);
import_exception!(merels.errors, TablesError);

/// An error that has an exception of its kind.
pub trait Raise {
    fn raise(self) -> PyErr;
}

/// `?` for the library's results.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Raise> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(E::raise)
    }
}

/// `message`, with each `merels solve` that it suggests as a call, since this package does not
/// install the program.
pub fn in_python(message: &str) -> String {
    let call = |command: &str| {
        let words = shlex::split(command.strip_prefix("merels solve")?)?;
        let pairs = words.chunks_exact(2).map(|pair| (pair[0].trim_start_matches('-'), &*pair[1]));
        let (db, rules): (Vec<_>, Vec<_>) = pairs.partition(|(name, _)| *name == "db");
        let db = db.first().map_or("None".into(), |(_, root)| format!("{root:?}"));
        let dtm = words.len() % 2 == 1;
        let all = [db, Rules(RuleSet::default().with(rules).ok()?).arguments(), "dtm=True".into()];
        let given: Vec<_> =
            all.into_iter().take(2 + usize::from(dtm)).filter(|it| !it.is_empty()).collect();
        Some(format!("merels.solve({})", given.join(", ")))
    };
    let parts: Vec<_> = message.split('`').map(|part| call(part).unwrap_or(part.into())).collect();
    parts.join("`")
}

/// `error` again, with the `row` of a batch in its message and as an attribute.
pub fn in_row(row: usize, error: PyErr) -> PyErr {
    Python::attach(|py| {
        let named = PyErr::from_type(error.get_type(py), format!("row {row}: {}", error.value(py)));
        named.value(py).setattr("row", row).err().unwrap_or(named)
    })
}

impl Raise for TableError {
    fn raise(self) -> PyErr {
        let message = in_python(&self.to_string());
        match self {
            TableError::Impossible(_) => ImpossiblePositionError::new_err(message),
            TableError::Missing { .. } | TableError::NoPocket { .. } | TableError::NeedsDtc(_) => {
                MissingTablesError::new_err(message)
            }
            TableError::Damaged { .. } | TableError::OtherRules { .. } => {
                DamagedTablesError::new_err(message)
            }
            TableError::Io { cause, .. } => match cause.raw_os_error() {
                Some(number) if cfg!(unix) => PyOSError::new_err((number, message)),
                _ => PyOSError::new_err(message),
            },
            _ => TablesError::new_err(message),
        }
    }
}

impl Raise for BatchError {
    fn raise(self) -> PyErr {
        in_row(self.row, self.cause.raise())
    }
}

impl Raise for ReadError {
    fn raise(self) -> PyErr {
        let message = self.to_string();
        match self.kind() {
            ReadErrorKind::Impossible => ImpossiblePositionError::new_err(message),
            ReadErrorKind::Illegal => IllegalMoveError::new_err(message),
            ReadErrorKind::OtherGame => RulesError::new_err(message),
            _ => NotationError::new_err(message),
        }
    }
}

impl Raise for Impossible {
    fn raise(self) -> PyErr {
        TableError::from(self).raise()
    }
}

impl Raise for IllegalMove {
    fn raise(self) -> PyErr {
        IllegalMoveError::new_err(self.to_string())
    }
}

impl Raise for Unsolved {
    fn raise(self) -> PyErr {
        match self {
            Unsolved::Table(error) => error.raise(),
            Unsolved::DtmUnderLimit => {
                RulesError::new_err("dtm needs tables with no draw limit; give draw_limit=None")
            }
            Unsolved::Rules(_) => RulesError::new_err(self.to_string()),
            _ => SolveError::new_err(in_python(&self.to_string())),
        }
    }
}

impl Raise for Unsampled {
    fn raise(self) -> PyErr {
        match self {
            Unsampled::Table(error) => error.raise(),
            Unsampled::NoDistances(cause) => MissingTablesError::new_err(in_python(&cause)),
            _ => SampleError::new_err(in_python(&self.to_string())),
        }
    }
}

impl Raise for VerifyError {
    fn raise(self) -> PyErr {
        match self {
            VerifyError::Table(error) => error.raise(),
            _ => TablesError::new_err(self.to_string()),
        }
    }
}
