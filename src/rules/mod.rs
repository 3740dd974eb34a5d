//! The games: boards, points, positions, legal moves, and a game with its history and result.
//!
//! A *ply* is one player's whole turn, its capture included. Every count is in plies.

mod board;
mod captures;
mod game;
mod legal;
mod limit;
mod morris;
mod moves;
mod point;
mod position;
mod rule;
mod rule_set;
mod stated;

pub use board::Board;
pub use captures::Captures;
pub use game::{Ending, Game, GameRules};
pub use legal::IllegalMove;
pub use limit::DrawLimit;
pub use morris::{DoubleMill, FullBoard, Morris, Protection, Shuttle, Variant};
pub use moves::Move;
pub use point::{Point, PointSet, Points};
pub use position::{Impossible, Phase, Position, Setup, Side};
pub(crate) use rule::{Rule, RuleValues, Scope, Setting, switch};
pub use rule_set::{Men, OutOfRange, RuleSet};
pub(crate) use stated::Stated;
