//! The engine at the command line: against a person, behind a protocol, and in a series of games.

pub(super) mod play;
pub(super) mod series;
mod settings;
pub(super) mod uci;
