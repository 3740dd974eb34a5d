//! Puzzles: positions in which exactly one of several moves wins, or holds the draw.
//!
//! The tables settle a [`Puzzle`]'s solution, the best defence to it, and its [`Theme`]s. Its
//! [`Difficulty`] is an estimate.
//!
//! ```
//! use merels::puzzle::{Puzzle, Theme};
//! use merels::{Database, Men, Outcome, RuleSet, Solver};
//!
//! let (root, rules) = (tempfile::tempdir()?, RuleSet::new(Men::new(3)?, Default::default()));
//! Solver::new(&root, rules).run()?;
//! let tables = Database::open(&root, rules)?;
//!
//! let found = (0..).find_map(|seed| Puzzle::find(&tables, Some(Theme::Hold), None, seed).transpose());
//! let puzzle = found.expect("some game has one")?;
//! let moves = tables.moves(&puzzle.position)?;
//! assert_eq!((moves[0].mv, moves[1].value.outcome()), (puzzle.solution(), Outcome::Loss));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod difficulty;
mod hunt;
#[cfg(feature = "cli")]
pub(crate) mod sheet;
mod short_win;
mod solution;
mod theme;
#[cfg(feature = "cli")]
pub(crate) mod words;

pub use difficulty::Difficulty;
pub(crate) use hunt::Wanted;
use solution::Solution;
pub use theme::Theme;

use crate::rules::{Move, Position};
use crate::table::{Database, Outcome, TableError};

/// The longest win, in plies, that a puzzle plays to its end.
pub(crate) const LONGEST_WIN: u32 = 9;

/// A position with one good move, and the play that follows from it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Puzzle {
    /// Where it starts. The side to move is the solver.
    pub position: Position,
    /// What the solver can get: a win or a draw.
    pub outcome: Outcome,
    /// The solver's moves, each followed by the best defence unless it ends the game. Each is the
    /// only move that keeps the outcome or, after the first of a [`Theme::WinIn`], the only one
    /// that wins in the plies that are left.
    pub line: Vec<Move>,
    /// What the solver may play in place of its last move, which is then not its first: the same
    /// with another man taken, or another move that ends the game.
    pub other_last_moves: Vec<Move>,
    /// All the themes that it has.
    pub themes: Vec<Theme>,
    /// How hard it is likely to be.
    pub difficulty: Difficulty,
    /// The game that reached the position, if the puzzle was [found](Puzzle::find) in one.
    pub reached_by: Vec<Move>,
}

impl Puzzle {
    /// The puzzle of `position`, if exactly one of several moves wins or holds there.
    ///
    /// # Errors
    ///
    /// As for [`Database::probe`].
    pub fn new(tables: &Database, position: &Position) -> Result<Option<Puzzle>, TableError> {
        Wanted::default().puzzle(tables, position)
    }

    /// Plays the game of this `seed` between two fallible players, and gives one of its puzzles of
    /// that theme and difficulty, if it has any. The position's count of quiet plies is set to
    /// zero. A seed gives the same puzzle on any machine.
    ///
    /// # Errors
    ///
    /// A table is damaged or cannot be read. Positions that partial tables lack are passed over.
    pub fn find(
        tables: &Database,
        theme: Option<Theme>,
        difficulty: Option<Difficulty>,
        seed: u64,
    ) -> Result<Option<Puzzle>, TableError> {
        Wanted { theme, difficulty, win_in: None }.in_game(tables, [0, seed], |_| Ok(true))
    }

    /// `position` as a task: its puzzle, or else all of its good moves as `other_last_moves` of one.
    /// There is none if no move is worse than another.
    pub(crate) fn exercise(
        tables: &Database,
        position: &Position,
    ) -> Result<Option<Puzzle>, TableError> {
        let moves = tables.moves(position)?;
        let Some(outcome) = moves.first().map(|best| best.value.outcome()) else { return Ok(None) };
        let good = moves.partition_point(|it| it.value.outcome() == outcome);
        if good == 1 || good == moves.len() {
            return Puzzle::new(tables, position);
        }
        let (moves, other_last_moves) =
            (vec![moves[0].mv], moves[1..good].iter().map(|it| it.mv).collect());
        let line =
            Solution { start: *position, outcome, moves, other_last_moves, is_short_win: false };
        Ok(Some(line.into_puzzle(tables, Vec::new())))
    }

    /// The only move that wins or holds.
    pub fn solution(&self) -> Move {
        self.line[0]
    }

    /// For a [`Theme::WinIn`], the plies in which the game is won.
    pub fn win_in(&self) -> Option<usize> {
        self.themes.contains(&Theme::WinIn).then_some(self.line.len())
    }
}
