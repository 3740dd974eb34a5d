//! Play from the tables.

use rand_chacha::ChaCha8Rng;

use super::limits::Limits;
use super::{Basis, Choice};
use crate::rules::{Game, Move};
use crate::table::{Database, TableError};

/// The moves `among`, the one to play first.
pub(super) fn rank(
    database: &Database,
    game: &Game,
    among: &[Move],
    _traps: bool,
    _limits: &Limits,
    _rng: &mut ChaCha8Rng,
) -> Result<Vec<Choice>, TableError> {
    let ranked = database.moves(game.position())?.into_iter().filter(|it| among.contains(&it.mv));
    Ok(ranked.map(|it| Choice { mv: it.mv, basis: Basis::Tables(it.value) }).collect())
}
