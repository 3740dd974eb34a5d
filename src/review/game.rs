//! A game judged ply by ply.
//!
//! No move can improve its player's outcome, so an error is simply a move that lowers it.

use serde::Serialize;

use super::line::play_out;
use super::notes::{self, Note};
use super::{summary, words};
use crate::notation::Record;
use crate::rules::{DrawLimit, Move, Position, RuleSet, Side};
use crate::table::{Database, Outcome, TableError, Value};

/// How much of a line is shown for an error that did not decide the game.
const SHORT_LINE: usize = 6;

/// What is remarkable about a ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Judgement {
    /// It turns a win or a draw into a loss.
    Loses,
    /// It turns a win into a draw.
    MissesWin,
    /// Of several moves, it is the only one that keeps the win or the draw.
    OnlyMove,
}

impl Judgement {
    /// The mark that follows the move: `??`, `?` or `!`.
    pub const fn mark(self) -> &'static str {
        match self {
            Judgement::Loses => "??",
            Judgement::MissesWin => "?",
            Judgement::OnlyMove => "!",
        }
    }

    /// Whether the ply lowered its player's outcome.
    pub const fn is_error(self) -> bool {
        !matches!(self, Judgement::OnlyMove)
    }
}

/// One ply of a [`Review`]. Every value is for the player who made it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReviewedPly {
    /// Its place in the record, from 1.
    pub ply: usize,
    /// The move number that it is written with.
    pub number: u32,
    /// Who made it.
    pub side: Side,
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// The position in which it was made.
    pub position: Position,
    /// The outcome with the best move.
    pub before: Outcome,
    /// The outcome with the move made.
    pub after: Outcome,
    /// `before` with its distances.
    pub best_value: Value,
    /// `after` with its distances, which include the move.
    pub move_value: Value,
    /// Every move that keeps the outcome `before`, best first.
    pub best: Vec<Move>,
    /// What is remarkable about it, if anything.
    pub judgement: Option<Judgement>,
    /// The judgement as a sentence.
    pub comment: Option<String>,
    /// After a move that loses, how the opponent wins. Empty otherwise.
    pub punishment: Vec<Move>,
    /// For an error, best play from `position` in place of it. Empty otherwise.
    pub better: Vec<Move>,
    /// The draw limit had been reached, so the ply is judged with the count at zero.
    pub past_limit: bool,
}

impl ReviewedPly {
    /// The move with its number: `5. d6` or `5… c4`.
    pub fn label(&self) -> String {
        words::label(self.number, self.side, self.mv)
    }

    /// Whether the ply lowered its player's outcome.
    pub fn is_error(&self) -> bool {
        self.after < self.before
    }

    /// `position` as it was judged.
    pub(crate) fn judged_position(&self) -> Position {
        if self.past_limit { self.position.with_quiet_plies(0) } else { self.position }
    }

    fn new(
        tables: &Database,
        record: &Record,
        index: usize,
        mv: Move,
    ) -> Result<ReviewedPly, TableError> {
        let position = record.positions()[index];
        let judged = as_judged(&position, tables.rule_set().draw_limit);
        let ranked = tables.moves(&judged)?;
        let played = ranked.iter().find(|ranked| ranked.mv == mv);
        let move_value = played.expect("a record holds only legal moves").value;
        let best_value = ranked[0].value;
        let (before, after) = (best_value.outcome(), move_value.outcome());
        let keeping = ranked.iter().take_while(|ranked| ranked.value.outcome() == before);
        let best: Vec<Move> = keeping.map(|ranked| ranked.mv).collect();
        let judgement = match after {
            _ if after == before => {
                (best.len() == 1 && ranked.len() > 1).then_some(Judgement::OnlyMove)
            }
            Outcome::Loss => Some(Judgement::Loses),
            _ => Some(Judgement::MissesWin),
        };
        let mut ply = ReviewedPly {
            ply: index + 1,
            number: record.move_number(index),
            side: position.turn(),
            mv,
            position,
            before,
            after,
            best_value,
            move_value,
            best,
            judgement,
            comment: None,
            punishment: Vec::new(),
            better: Vec::new(),
            past_limit: judged != position,
        };
        ply.comment = summary::comment(&ply);
        Ok(ply)
    }

    /// Finds the lines of an error: to the end of the game if it is `decisive`.
    fn explain(&mut self, tables: &Database, decisive: bool) -> Result<(), TableError> {
        let judged = self.judged_position();
        let line = |start: Position, is_won: bool| {
            let plies = match is_won && (tables.has_dtc() || tables.has_dtm()) {
                true if decisive => usize::MAX,
                true => SHORT_LINE,
                // Without a distance to shorten, the moves after the first would show nothing.
                false => 1,
            };
            play_out(tables, &start, plies).map(|(game, _)| game.moves().to_vec())
        };
        if self.after == Outcome::Loss {
            self.punishment = line(judged.after(self.mv), true)?;
        }
        self.better = line(judged, self.before == Outcome::Win)?;
        // Of equally good moves, the comment names first the one whose line is shown.
        self.best.sort_by_key(|mv| self.better.first() != Some(mv));
        self.comment = summary::comment(self);
        Ok(())
    }
}

/// `position`, with its count at zero if the game has run on past `limit`.
fn as_judged(position: &Position, limit: DrawLimit) -> Position {
    let is_past = !position.is_placing()
        && !position.owes_capture()
        && !limit.allows(position.quiet_plies().saturating_add(1));
    if is_past { position.with_quiet_plies(0) } else { *position }
}

/// A game judged by the tables. It serialises as `merels review --json` prints it.
///
/// ```
/// use merels::review::{Judgement, Review};
/// use merels::{Database, DrawLimit, Men, RuleSet, Solver, notation::read_game};
///
/// let (root, rules) = (tempfile::tempdir()?, RuleSet::new(Men::new(3)?, DrawLimit::default()));
/// Solver::new(&root, rules).run()?;
/// let tables = Database::open(&root, rules)?;
///
/// let record = read_game("1. a7 d7 2. b6 d6 3. g1", rules.men)?;
/// let review = Review::new(&tables, &record)?;
/// assert_eq!(review.plies[4].judgement, Some(Judgement::Loses));
/// assert_eq!(review.plies[4].best, ["d5".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The rules that the game is judged by.
    #[serde(rename = "rules")]
    pub rule_set: RuleSet,
    /// Each finished ply of the main line.
    pub plies: Vec<ReviewedPly>,
    /// The position after the last of them.
    pub last_position: Position,
    /// Its value for the side to move there.
    pub last_value: Value,
    /// The `ply` of the error that settled the outcome, if there is one.
    pub decisive_ply: Option<usize>,
    /// What the tables do not see, such as a repetition.
    pub notes: Vec<Note>,
    /// The game in a few sentences.
    pub summary: Vec<String>,
    #[serde(rename = "tags", serialize_with = "tags")]
    pub(super) record: Record,
}

impl Review {
    /// Judges the main line of `record` by the rule set of `tables`.
    ///
    /// # Errors
    ///
    /// Those of [`Database::probe`].
    pub fn new(tables: &Database, record: &Record) -> Result<Review, TableError> {
        let rule_set = tables.rule_set();
        let judge = |(index, mv)| ReviewedPly::new(tables, record, index, mv);
        let mut plies = record.moves().enumerate().map(judge).collect::<Result<Vec<_>, _>>()?;
        let last_position = record.last_position();
        // The ply that reaches the limit draws the game. Only a game that goes on gets a new count.
        let last_value = match plies.last() {
            Some(ply) if ply.past_limit => tables.probe(&ply.judged_position().after(ply.mv))?,
            _ => tables.probe(&last_position)?,
        };
        let decisive_ply = decisive(&plies, for_white(last_value.outcome(), last_position.turn()));
        for ply in plies.iter_mut().filter(|ply| ply.is_error()) {
            ply.explain(tables, Some(ply.ply) == decisive_ply)?;
        }
        let notes = notes::of(record, rule_set);
        let record = record.clone();
        let mut review = Review {
            rule_set,
            plies,
            last_position,
            last_value,
            decisive_ply,
            notes,
            summary: Vec::new(),
            record,
        };
        review.summary = summary::of(&review);
        Ok(review)
    }

    /// The outcome for White at the start and after each ply.
    pub fn outcomes_for_white(&self) -> Vec<Outcome> {
        let start = match self.plies.first() {
            Some(ply) => for_white(ply.before, ply.side),
            None => for_white(self.last_value.outcome(), self.last_position.turn()),
        };
        let after = self.plies.iter().map(|ply| for_white(ply.after, ply.side));
        std::iter::once(start).chain(after).collect()
    }

    /// The players, as far as the record names them: `Ann against Black`.
    pub fn title(&self) -> String {
        self.record.title()
    }
}

/// The last error, if it led to the outcome that the game was left with.
fn decisive(plies: &[ReviewedPly], last_for_white: Outcome) -> Option<usize> {
    let last_error = plies.iter().rfind(|ply| ply.is_error())?;
    (for_white(last_error.after, last_error.side) == last_for_white).then_some(last_error.ply)
}

fn for_white(outcome: Outcome, side: Side) -> Outcome {
    if side == Side::White { outcome } else { -outcome }
}

fn tags<S: serde::Serializer>(record: &Record, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(record.tags())
}
