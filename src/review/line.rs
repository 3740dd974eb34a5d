//! Best play: the winner hurries, the loser delays, and in a draw nobody errs.

use std::cmp::Reverse;

use serde::Serialize;

use super::verdict;
use crate::engine::{Finish, LONGEST_FINISH};
use crate::rules::{DrawLimit, Ending, Game, GameRules, Move, PointSet, Position};
use crate::table::{Database, Outcome, RankedMove, TableError, Value, if_at_hand};

/// The work, in positions searched, of looking for a short win: from the start of a line, and
/// from each later position.
const FINISH_NODES: [u64; 2] = [400_000_000, 20_000];
/// The work of testing one of the loser's moves, much of which that first search has done.
const DEFENCE_NODES: u64 = 4_000_000;

/// Why there is no [`BestLine`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// The tables are a pack of outcomes alone.
    #[error("these tables hold outcomes alone, and without distances a winner would only shuffle")]
    NoDistances,
    /// The tables could not answer.
    #[error(transparent)]
    Table(#[from] TableError),
}

/// Best play from a position to the end of the game.
///
/// With dtm in the tables it is the shortest win against the longest defence. So it is without,
/// where a search finds a win of up to 15 plies. Otherwise that holds only from each conversion to
/// the next, and the line is not [`shortest`](BestLine::shortest). A draw ends by repetition or at
/// the draw limit.
///
/// ```
/// use merels::review::BestLine;
/// use merels::{Database, DrawLimit, Men, RuleSet, Solver};
///
/// let (root, rules) = (tempfile::tempdir()?, RuleSet::new(Men::new(3)?, DrawLimit::default()));
/// Solver::new(&root, rules).run()?;
/// let tables = Database::open(&root, rules)?;
///
/// let line = BestLine::new(&tables, &"WW./BB./.../W....B/.../.../... w 0 0".parse()?)?;
/// assert_eq!(line.moves.len(), 1);
/// assert_eq!(line.ending.to_string(), "White wins: Black has two men left");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BestLine {
    /// Where the line starts.
    pub position: Position,
    /// Its value for the side to move.
    #[serde(flatten)]
    pub value: Value,
    /// That value in words.
    pub verdict: String,
    /// The moves, each valued for the player who makes it.
    pub moves: Vec<RankedMove>,
    /// Whether the line is known to be the shortest win against the longest defence. A draw's is not.
    pub shortest: bool,
    /// Where the line ends.
    pub last_position: Position,
    /// How the game ends.
    pub ending: Ending,
    #[serde(skip)]
    game: Game,
}

impl BestLine {
    /// Plays `position` out.
    ///
    /// # Errors
    ///
    /// The tables have no distances, or cannot answer.
    pub fn new(tables: &Database, position: &Position) -> Result<BestLine, LineError> {
        let value = tables.probe(position)?;
        if !tables.has_dtc() && !tables.has_dtm() {
            return Err(LineError::NoDistances);
        }
        let rules = unhurried(tables);
        let (mut game, mut moves) = (Game::starting_at(rules, *position), Vec::new());
        let (mut finish, mut outcome) = (Finish::new(tables, &rules), value.outcome());
        let mut shortest = outcome != Outcome::Draw;
        while game.ending().is_none() {
            let nodes = FINISH_NODES[usize::from(!moves.is_empty())];
            if !tables.has_dtm()
                && let Some(rest) = finish.line(game.position(), outcome, nodes)?
            {
                for mv in rest {
                    moves.push(play_best(tables, &mut game, Some(mv))?);
                }
            } else {
                let defends = outcome == Outcome::Loss && !tables.has_dtm();
                let found = if defends { defence(tables, &game, &mut finish)? } else { None };
                moves.push(play_best(tables, &mut game, found)?);
                (shortest, outcome) = (shortest && tables.has_dtm(), -outcome);
            }
        }
        let plies = shortest.then_some(moves.len() as u32);
        Ok(BestLine {
            position: *position,
            value,
            verdict: verdict(Value::new(value.outcome(), value.dtc(), plies), position.turn()),
            moves,
            shortest,
            last_position: *game.position(),
            ending: game.ending().expect("a line with no limit on its length is played to its end"),
            game,
        })
    }

    /// The line as a finished game.
    pub fn game(&self) -> &Game {
        &self.game
    }
}

/// The loser's best move by the tables of those that last beyond the plies that the line's first
/// search has covered. A dtc alone would let it walk into a quick end.
fn defence(
    tables: &Database,
    game: &Game,
    finish: &mut Finish<'_>,
) -> Result<Option<Move>, TableError> {
    let plies = LONGEST_FINISH.saturating_sub(game.moves().len() as u32 + 1);
    let mut ranked = tables.moves(game.position())?;
    for alike in ranked.chunk_by_mut(|a, b| a.value == b.value) {
        alike.sort_by_cached_key(|candidate| oddness(game, candidate));
    }
    for RankedMove { mv, .. } in ranked {
        if !finish.is_won_within(&game.position().after(mv), plies, DEFENCE_NODES)? {
            return Ok(Some(mv));
        }
    }
    Ok(None)
}

/// The moves `opening`, and then the tables' best until the game is over or has `max_plies`. From
/// tables that are fetched, the line may stop short after its first move.
pub(super) fn play_out(
    tables: &Database,
    start: &Position,
    opening: &[Move],
    max_plies: usize,
) -> Result<Vec<Move>, TableError> {
    let mut game = Game::starting_at(unhurried(tables), *start);
    if opening.iter().any(|&mv| game.play(mv).is_err()) {
        return Ok(opening.to_vec());
    }
    while game.moves().len() < max_plies && game.ending().is_none() {
        if game.moves().is_empty() {
            play_best(tables, &mut game, None)?;
        } else if if_at_hand(|| play_best(tables, &mut game, None))?.is_none() {
            break;
        }
    }
    Ok(game.moves().to_vec())
}

/// A long win is still a win, so the length of the game is not limited.
fn unhurried(tables: &Database) -> GameRules {
    GameRules { max_plies: None, ..tables.rule_set().into() }
}

/// Plays the move `found` by a search, or else the tables' best, in a game that goes on.
fn play_best(
    tables: &Database,
    game: &mut Game,
    found: Option<Move>,
) -> Result<RankedMove, TableError> {
    let ranked = tables.moves(game.position())?;
    let will_do = |it: &&RankedMove| found.map_or(it.value == ranked[0].value, |mv| it.mv == mv);
    let best = ranked.iter().filter(will_do).min_by_key(|candidate| oddness(game, candidate));
    let best = *best.expect("a game that goes on has a move, and the tables rank them all");
    game.play(best.mv).expect("the tables rank only legal moves");
    Ok(best)
}

/// Orders moves that the tables value alike, so that a line looks like play. That matters most while
/// placing with no dtm, when a loser would otherwise let every mill close.
fn oddness(game: &Game, candidate: &RankedMove) -> impl Ord + use<> {
    let (mover, after) = (game.position().turn(), game.position().after(candidate.mv));
    let threats = |side| {
        let is_open = |line: &PointSet| {
            (*line & after.men(side)).len() == 2 && (*line & after.men(!side)).is_empty()
        };
        after.board().lines().iter().map(|&line| PointSet::from_iter(line)).filter(is_open).count()
    };
    // A draw is soonest over by repeating.
    let seen =
        if candidate.value.outcome() == Outcome::Draw { game.occurrences(&after) } else { 0 };
    let goes_on = after.ending(DrawLimit::NONE).is_none();
    (
        goes_on,
        candidate.mv.capture().is_none(),
        Reverse(seen),
        threats(!mover),
        Reverse(threats(mover)),
    )
}
