//! The bounds on a request and on its answer.

use super::error::{ApiError, Code};

pub(crate) const BODY_BYTES: usize = 512 * 1024;
pub(crate) const GAME_PLIES: u32 = 5000;
/// The milliseconds that a reply may think for: at the owner's request, and at a visitor's.
pub(super) const THINKING: [u32; 2] = [20_000, 1000];
/// The most warnings that an answer spells out.
pub(super) const WARNINGS: usize = 20;
/// The most games of a text that an answer lists.
pub(super) const TITLES: usize = 1000;

/// The refusal of a body of more than [`BODY_BYTES`].
pub(crate) fn too_large() -> ApiError {
    Code::TooLarge.because(format!("a request may have at most {} KiB", BODY_BYTES / 1024))
}
