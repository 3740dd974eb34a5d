//! The one place where errors become messages and exit statuses.
//!
//! Commands write with `writeln!(..)?`, never `println!`, so that a closed pipe arrives here.

use std::io;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::progress::note;
use crate::table::TableError;

const INTERRUPTED: u8 = 130;

/// An error that is not bad input, which is what any other error counts as.
#[derive(Debug, thiserror::Error)]
pub(super) enum Exit {
    /// Status 1: a check failed, or the work could not be done.
    #[error("{0}")]
    Failed(String),
    /// Status 3: the tables needed are not there.
    #[error("{0}")]
    NoTables(String),
    /// Status 130, as shells give for Ctrl-C.
    #[error("{0}")]
    Interrupted(String),
}

/// A flag that Ctrl-C sets from now on, for work that stops cleanly. A second Ctrl-C ends the
/// process at once.
pub(super) fn stop_on_interrupt() -> anyhow::Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    let flag = stop.clone();
    ctrlc::set_handler(move || {
        if flag.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED.into());
        }
    })?;
    Ok(stop)
}

/// Makes a write past `ulimit -f` an error, which can be undone. By default it is a signal that
/// ends the process half-way.
#[allow(unsafe_code)]
pub(super) fn survive_file_size_limit() {
    // SAFETY: to ignore a signal installs no handler.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

/// Shows help, or what is wrong with the arguments, which clap would quote as they are.
pub(super) fn report_usage(error: &clap::Error) -> ExitCode {
    if !std::env::args_os().any(|word| word.to_string_lossy().contains(char::is_control)) {
        error.exit();
    }
    note(error.to_string().trim_end());
    ExitCode::from(error.exit_code() as u8)
}

pub(super) fn report(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
    let closed_pipe = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    if error.chain().filter_map(|cause| cause.downcast_ref()).any(closed_pipe) {
        return ExitCode::SUCCESS;
    }
    note(&format!("merels: {error:#}"));
    ExitCode::from(status(&error))
}

/// The exit status for `error`: that of the first [`Exit`] or [`TableError`] in its chain, else 2.
pub(super) fn status(error: &anyhow::Error) -> u8 {
    let known =
        error.chain().find_map(|cause| match (cause.downcast_ref(), cause.downcast_ref()) {
            (Some(Exit::Interrupted(_)), _) => Some(INTERRUPTED),
            (Some(Exit::NoTables(_)), _)
            | (
                _,
                Some(
                    TableError::Missing { .. }
                    | TableError::NoPocket { .. }
                    | TableError::NeedsDtc(_),
                ),
            ) => Some(3),
            (
                _,
                Some(
                    TableError::Impossible(_)
                    | TableError::Occupied(_)
                    | TableError::AlreadyPacked(_),
                ),
            ) => Some(2),
            (Some(Exit::Failed(_)), _) | (_, Some(_)) => Some(1),
            (None, None) => None,
        });
    // Any other error of the system comes from input that cannot be read.
    let is_full = |cause: &io::Error| {
        matches!(cause.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
    };
    let cannot_write = error.chain().filter_map(|cause| cause.downcast_ref()).any(is_full);
    known.unwrap_or(if cannot_write { 1 } else { 2 })
}
