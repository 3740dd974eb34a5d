//! The tree of openings from one position. Each position is in it once, where the fewest and the
//! best moves lead to it.

use std::collections::HashMap;

use rayon::prelude::*;

use super::{Book, Opening, canonical, repertoire};
use crate::rules::{Move, Position, Side};
use crate::table::{Database, TableError};

/// The most plies: enough to place every man of any game.
pub(crate) const MAX_PLIES: u32 = 24;
/// The most positions whose moves one tree lists.
const MAX_POSITIONS: usize = 20_000;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TreeError {
    #[error("a tree may have {MAX_POSITIONS} positions, and this one has room for {0} plies")]
    TooLarge(u32),
    #[error(transparent)]
    Table(#[from] TableError),
}

/// Which moves a tree holds.
#[derive(Clone, Copy)]
pub(crate) struct TreeShape<'a> {
    pub plies: u32,
    /// Only so many of each position, the best.
    pub top: Option<usize>,
    pub book: Option<&'a Book>,
    /// Only those with so many games in the book.
    pub min_games: u32,
    /// Only a repertoire for this side, of so many lines.
    pub repertoire: Option<(Side, u32)>,
}

/// A position that is yet to be visited.
pub(super) struct FrontierNode {
    line: Vec<Move>,
    pub position: Position,
    /// The lines of a repertoire that may run through it.
    pub lines: u32,
}

/// The positions, by depth. The first is the start.
pub(crate) struct OpeningTree {
    pub nodes: Vec<OpeningNode>,
}

pub(crate) struct OpeningNode {
    /// The moves from the start.
    pub line: Vec<Move>,
    pub opening: Opening,
    /// What follows each of its moves.
    pub sequels: Vec<Sequel>,
}

#[derive(Clone, Copy)]
pub(crate) enum Sequel {
    /// The plies are used up, or placing is over.
    End,
    /// The node with this number.
    Next(usize),
    /// That node too, perhaps turned or mirrored, but it stands under another line.
    Transposes(usize),
}

impl OpeningTree {
    pub fn new(
        tables: &Database,
        start: &Position,
        shape: TreeShape<'_>,
    ) -> Result<OpeningTree, TreeError> {
        let is_played = |position: &Position, mv| {
            shape.book.is_none_or(|book| book.played(position, mv).games >= shape.min_games)
        };
        let lineless = |moves: Vec<Move>| moves.into_iter().map(|mv| (mv, 0)).collect();
        // Without `top` the size does not depend on the tables, and is known at once.
        if shape.top.is_none() && shape.repertoire.is_none() {
            let played = |FrontierNode { position, .. }: &FrontierNode| {
                let mut moves = position.legal_moves();
                moves.retain(|&mv| is_played(position, mv));
                ((), lineless(moves))
            };
            grow(start, shape, |level| Ok(level.iter().map(played).collect()))?;
        }
        let names =
            |opening: &Opening| opening.moves.iter().map(|it| it.studied.mv).collect::<Vec<_>>();
        let explore = |FrontierNode { position, .. }: &FrontierNode| {
            let mut opening =
                shape.book.into_iter().fold(Opening::new(tables, position)?, Opening::with_games);
            opening.moves.retain(|it| is_played(position, it.studied.mv));
            opening.moves.truncate(shape.top.unwrap_or(usize::MAX));
            let moves = lineless(names(&opening));
            Ok((opening, moves))
        };
        let grown = grow(start, shape, |level| {
            let Some((pupil, _)) = shape.repertoire else {
                return level.par_iter().map(explore).collect();
            };
            let follow = |(opening, lines): (Opening, Vec<u32>)| {
                let moves = names(&opening).into_iter().zip(lines).collect();
                (opening, moves)
            };
            Ok(repertoire::choose(tables, level, pupil, shape)?.into_iter().map(follow).collect())
        })?;
        let nodes = grown.into_iter().map(|(line, opening, sequels)| OpeningNode {
            line,
            opening,
            sequels,
        });
        Ok(OpeningTree { nodes: nodes.collect() })
    }

    /// The line under which the position after a move stands, if that is another.
    pub fn transposition(&self, sequel: Sequel) -> Option<&[Move]> {
        if let Sequel::Transposes(node) = sequel { Some(&self.nodes[node].line) } else { None }
    }
}

type Grown<T> = (Vec<Move>, T, Vec<Sequel>);

/// Visits the placing positions within the plies of `shape`, a ply at a time. `visit` gives what to
/// keep of each, and the moves to follow with their lines.
fn grow<T>(
    start: &Position,
    shape: TreeShape<'_>,
    visit: impl Fn(&[FrontierNode]) -> Result<Vec<(T, Vec<(Move, u32)>)>, TableError>,
) -> Result<Vec<Grown<T>>, TreeError> {
    let (mut grown, mut numbers) = (Vec::new(), HashMap::from([(canonical(start), 0)]));
    let lines = shape.repertoire.map_or(0, |(_, lines)| lines);
    let mut level = vec![FrontierNode { line: Vec::new(), position: *start, lines }];
    for ply in 1..=shape.plies {
        let visited = if level.is_empty() { break } else { visit(&level)? };
        for (FrontierNode { line, position, .. }, (kept, moves)) in
            std::mem::take(&mut level).into_iter().zip(visited)
        {
            let follow = |(mv, lines)| {
                let (after, fresh) = (position.after(mv), numbers.len());
                if ply == shape.plies || !after.is_placing() {
                    return Sequel::End;
                }
                match *numbers.entry(canonical(&after)).or_insert(fresh) {
                    known if known < fresh => Sequel::Transposes(known),
                    _ => {
                        level.push(FrontierNode {
                            line: [&line[..], &[mv]].concat(),
                            position: after,
                            lines,
                        });
                        Sequel::Next(fresh)
                    }
                }
            };
            let sequels = moves.into_iter().map(follow).collect();
            if numbers.len() > MAX_POSITIONS {
                return Err(TreeError::TooLarge(ply));
            }
            grown.push((line, kept, sequels));
        }
    }
    Ok(grown)
}
