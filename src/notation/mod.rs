//! Text in and out: positions, moves and games.

mod native;

pub use native::ParseError;
