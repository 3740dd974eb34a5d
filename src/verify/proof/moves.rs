//! The best move of a sector that has distances: a quiet move to its partner, or an exit.

use multiversion::multiversion;

use super::atlas::AtlasTile;
use super::changes::{Changes, Chooser};
use super::exits::where_all_in_mills;
use super::matrix::{ByteJoin, ByteRowsMut, Greater, Lane};
use super::scale::{NOTHING, Scale};
use super::sheet::ByteSheet;
use crate::index::Sector;
use crate::rules::Protection;
use crate::verify::game::{Kind, OwnState, board};
use crate::verify::worth::{Equation, Measure, Worth};

/// An equation with its sheet of exits, and its channel in that.
pub(super) type WithExits<'a> = (Equation, &'a ByteSheet, usize);

/// The moves of a sector that lead to its partner.
pub(super) struct QuietMoves(Sector, Changes);

impl QuietMoves {
    pub fn new(sector: Sector) -> QuietMoves {
        QuietMoves(sector, Changes::moves(Kind::Move, sector))
    }

    /// Joins to each cell of `best` the bytes that they lead to from that cell of `tile`.
    pub fn join<J: ByteJoin>(
        &self,
        chooser: &mut Chooser,
        tile: &AtlasTile,
        partner: Option<&ByteSheet>,
        best: &mut ByteRowsMut,
    ) {
        let (QuietMoves(sector, changes), Some(partner)) = (self, partner) else { return };
        chooser.choose::<J>(tile, changes, [Some(partner), None], best);
        if sector.morris.protection == Protection::Always {
            // Where there is no man to take, the moves that close a mill are quiet too.
            let board = board(sector.morris);
            where_all_in_mills::<J>(board, tile, 1, best, |[mine, theirs]| {
                let paths = Kind::Move.paths(*sector, mine, board.points & !(mine | theirs));
                let closing = paths.filter(|&(from, to)| board.lines_through(to, mine ^ from) > 0);
                closing.map(|(from, to)| partner.get([theirs, mine ^ from ^ to])).fold(0, J::join)
            });
        }
    }
}

pub(super) struct BestMoves<'a> {
    of: WithExits<'a>,
    partner: Option<&'a ByteSheet>,
    scale: &'a Scale,
    quiet: QuietMoves,
}

impl<'a> BestMoves<'a> {
    pub fn new(
        of: WithExits<'a>,
        partner: Option<&'a ByteSheet>,
        scale: &'a Scale,
    ) -> BestMoves<'a> {
        BestMoves { of, partner, scale, quiet: QuietMoves::new(of.0.sector) }
    }

    /// Fills `best` with the byte of each cell's best successor, for the tile with this number.
    pub fn best(
        &self,
        chooser: &mut Chooser,
        number: usize,
        tile: &AtlasTile,
        best: &mut ByteRowsMut,
    ) {
        let (equation, exits, channel) = self.of;
        match equation.measure {
            Measure::Dtm => best.lanes.copy_from_slice(exits.tile(number).lanes),
            _ => as_successors(exits.tile(number).lanes, channel, self.scale, best.lanes),
        }
        // No quiet move is better than an exit that wins at once.
        let mut rows =
            best.lanes.chunks(best.width).map(|row| &row.as_flattened()[..tile.columns.len()]);
        if rows.any(|row| row.iter().copied().min() != Some(self.scale.lost)) {
            self.quiet.join::<Greater>(chooser, tile, self.partner, best);
        }
    }

    /// What `state` is worth, as the scale sees it, if its best successor has this byte.
    pub fn worth(&self, state: OwnState, best: u8) -> Worth {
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
