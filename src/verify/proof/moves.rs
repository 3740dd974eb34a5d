//! The best move of a sector that has distances: a quiet move to its partner, or an exit.

use multiversion::multiversion;

use super::atlas::Tile;
use super::changes::{Changes, Chooser};
use super::matrix::{Greater, Lane, RowsMut};
use super::scale::{NOTHING, Scale};
use super::sheet::Sheet;
use crate::verify::game::{Kind, State, board};
use crate::verify::worth::{Equation, Measure, Worth};

/// An equation with its sheet of exits, and its channel in that.
pub(super) type WithExits<'a> = (Equation, &'a Sheet, usize);

pub(super) struct Moves<'a> {
    of: WithExits<'a>,
    partner: Option<&'a Sheet>,
    scale: &'a Scale,
    changes: Changes,
}

impl<'a> Moves<'a> {
    pub fn new(of: WithExits<'a>, partner: Option<&'a Sheet>, scale: &'a Scale) -> Moves<'a> {
        let board = board(of.0.sector.morris);
        let changes = Changes::moves(board, &Kind::Move.paths(of.0.sector, board.points));
        Moves { of, partner, scale, changes }
    }

    /// Fills `best` with the byte of each cell's best successor, for the tile with this number.
    pub fn best(&self, chooser: &mut Chooser, number: usize, tile: &Tile, best: &mut RowsMut) {
        let (equation, exits, channel) = self.of;
        match equation.measure {
            Measure::Dtm => best.lanes.copy_from_slice(exits.tile(number).lanes),
            _ => as_successors(exits.tile(number).lanes, channel, self.scale, best.lanes),
        }
        // No quiet move is better than an exit that wins at once.
        let mut rows =
            best.lanes.chunks(best.width).map(|row| &row.as_flattened()[..tile.columns.len()]);
        if rows.any(|row| row.iter().copied().min() != Some(self.scale.lost)) {
            chooser.choose::<Greater>(tile, &self.changes, [self.partner, None], best);
        }
    }

    /// What `state` is worth, as the scale sees it, if its best successor has this byte.
    pub fn worth(&self, state: State, best: u8) -> Worth {
        match self.scale.read(best) {
            Some((_, moved)) => moved,
            None if state.is_blocked() => self.scale.sees(Worth::without_moves(state)),
            // It has exits alone, and all of them lose.
            None => self.scale.sees(Worth::Loss(1)),
        }
    }
}

/// The outcomes of exits as successors on `scale`. One that wins has dtc 1, as has a quiet move
/// that blocks. One that loses is worse than any quiet move.
#[multiversion(targets("x86_64+avx2"))]
fn as_successors(exits: &[Lane], channel: usize, scale: &Scale, best: &mut [Lane]) {
    let (wins, draws, lost, draw) =
        (3 << (2 * channel), 2 << (2 * channel), scale.lost, scale.draw);
    for (best, &byte) in best.as_flattened_mut().iter_mut().zip(exits.as_flattened()) {
        let otherwise = if byte & wins == draws { draw } else { NOTHING };
        *best = if byte & wins == wins { lost } else { otherwise };
    }
}
