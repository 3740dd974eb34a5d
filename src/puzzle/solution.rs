//! A puzzle's solution: the solver's only moves, against the best defence.

use super::{Difficulty, Puzzle, Theme};
use crate::rules::{Move, Position};
use crate::table::{Database, Outcome, TableError, together};

/// The most moves that the solver is asked for, unless they lead to the end of the game.
const LONGEST: usize = 3;

/// Play from a puzzle's position, as [`Puzzle`] describes it.
pub(super) struct Solution {
    pub start: Position,
    pub outcome: Outcome,
    pub moves: Vec<Move>,
    pub other_last_moves: Vec<Move>,
    /// Whether it is the shortest win against the longest defence.
    pub is_short_win: bool,
}

impl Solution {
    /// The line from `start`, where `first` alone keeps the `outcome`.
    pub fn new(
        tables: &Database,
        start: &Position,
        outcome: Outcome,
        first: Move,
    ) -> Result<Solution, TableError> {
        let (moves, other_last_moves) = (vec![first], Vec::new());
        let mut line =
            Solution { start: *start, outcome, moves, other_last_moves, is_short_win: false };
        while let Some((reply, good)) = defence(tables, &line.end())? {
            line.moves.push(reply);
            // Once the solver has had a choice, there is no one line to go on with.
            let goes_on = line.other_last_moves.is_empty() && line.moves.len() < 2 * LONGEST;
            if !goes_on || landings(&good) != 1 || !line.is_worth_asking() {
                break;
            }
            line.moves.push(good[0]);
            line.other_last_moves = good[1..].to_vec();
        }
        Ok(line)
    }

    pub fn into_puzzle(self, tables: &Database, themes: Vec<Theme>) -> Puzzle {
        let difficulty = Difficulty::of(&self, tables.rule_set().into());
        let Solution { start: position, outcome, moves: line, other_last_moves, .. } = self;
        Puzzle {
            position,
            outcome,
            line,
            other_last_moves,
            themes,
            difficulty,
            reached_by: Vec::new(),
        }
    }

    /// Each move, with the position that it is made in.
    pub fn plies(&self) -> impl Iterator<Item = (Position, Move)> {
        let play = |position: &mut Position, &mv| {
            Some((std::mem::replace(position, position.after(mv)), mv))
        };
        self.moves.iter().scan(self.start, play)
    }

    pub fn end(&self) -> Position {
        self.moves.iter().fold(self.start, |position, &mv| position.after(mv))
    }

    /// Whether there is a choice at the end, and one that the solver has not had before.
    fn is_worth_asking(&self) -> bool {
        let end = self.end().with_quiet_plies(0);
        end.legal_moves().len() > 1
            && self.plies().all(|(earlier, _)| earlier.with_quiet_plies(0) != end)
    }
}

/// The one move of several that keeps `outcome`, which is that of `position`.
pub(super) fn only_move(
    tables: &Database,
    position: &Position,
    outcome: Outcome,
) -> Result<Option<Move>, TableError> {
    if outcome == Outcome::Loss || position.legal_moves().len() < 2 {
        return Ok(None);
    }
    // In most positions a second good move comes soon.
    let good = good_moves(tables, position, outcome, 2)?;
    Ok((good.len() == 1).then(|| good[0]))
}

/// The first `most` of the moves that keep `outcome`. A finished game has none.
fn good_moves(
    tables: &Database,
    position: &Position,
    outcome: Outcome,
    most: usize,
) -> Result<Vec<Move>, TableError> {
    let mut good = Vec::new();
    let try_move = |mv| -> Result<(), TableError> {
        if good.len() < most && -tables.outcome(&position.after(mv))? == outcome {
            good.push(mv);
        }
        Ok(())
    };
    together(playable(tables, position).into_iter().map(try_move))?;
    Ok(good)
}

/// The moves of a game that goes on, captures first.
pub(super) fn playable(tables: &Database, position: &Position) -> Vec<Move> {
    let goes_on = position.ending(tables.rule_set().draw_limit).is_none();
    let mut moves = if goes_on { position.legal_moves() } else { Vec::new() };
    moves.sort_by_key(|mv| mv.capture().is_none());
    moves
}

/// How many of `moves` differ in more than the man taken. Those that do not are neighbours.
fn landings(moves: &[Move]) -> usize {
    moves.chunk_by(|a, b| (a.from(), a.to()) == (b.from(), b.to())).count()
}

/// The best defence in `position`, with the solver's good moves after it. It gives nothing away,
/// puts off a loss for longest by the tables' distances, and then leaves the fewest good moves.
fn defence(
    tables: &Database,
    position: &Position,
) -> Result<Option<(Move, Vec<Move>)>, TableError> {
    let valued = |mv| Ok((mv, tables.probe(&position.after(mv))?));
    let mut replies =
        together::<_, TableError>(playable(tables, position).into_iter().map(valued))?;
    let least = replies.iter().map(|(_, value)| value.merit()).min();
    replies.retain(|(_, value)| Some(value.merit()) == least);
    let mut best: Option<(Move, Vec<Move>)> = None;
    for (reply, value) in replies {
        let most = best.as_ref().map_or(usize::MAX, |(_, good)| good.len());
        let good = good_moves(tables, &position.after(reply), value.outcome(), most)?;
        if good.len() < most {
            best = Some((reply, good));
        }
    }
    Ok(best)
}
