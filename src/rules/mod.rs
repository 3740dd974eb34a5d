//! The games: boards, points, positions, legal moves, and a game with its history and result.
//!
//! A *ply* is one player's whole turn, its capture included. Every count is in plies.

mod board;
mod game;
pub(crate) mod half_ply;
mod morris;
mod moves;
mod point;
mod position;
mod rule_set;

pub use board::{Board, EDGES, LINES};
pub use game::{Ending, Game, GameRules};
pub use morris::{FullBoard, Morris, Variant};
pub use moves::{IllegalMove, Move};
pub use point::{Point, PointSet, Points};
pub use position::{Impossible, Phase, Position, Setup, Side};
pub use rule_set::{DrawLimit, Men, OutOfRange, RuleSet};
