//! A game judged ply by ply.

use serde::Serialize;

use super::fact::sentences;
use super::notes::{self, Note};
use super::ply::{ReviewedPly, Reviewer};
use super::referee::Referee;
use super::words::{for_white, winner_of};
use crate::notation::Record;
use crate::rules::{Ending, Position, RuleSet};
use crate::table::{Database, Outcome, TableError, Value, together};

/// A game judged by the tables. It serialises as `merels review --json` prints it.
///
/// ```
/// use merels::review::{Judgement, Motif, Review};
/// use merels::{Database, DrawLimit, Men, RuleSet, Solver, notation::read_game};
///
/// let (root, rules) = (tempfile::tempdir()?, RuleSet::new(Men::new(3)?, DrawLimit::default()));
/// Solver::new(&root, rules).run()?;
/// let tables = Database::open(&root, rules)?;
///
/// let record = read_game("1. a7 d7 2. b6 d6 3. g1", rules)?;
/// let review = Review::new(&tables, &record)?;
/// assert_eq!(review.plies[4].judgement, Some(Judgement::Loses));
/// assert_eq!(review.plies[4].best, ["d5".parse()?]);
/// assert_eq!(review.plies[4].reason.as_ref().map(|it| it.kind), Some(Motif::OpenMill));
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
    /// How the game ended, if a rule or a resignation ended it.
    pub ending: Option<Ending>,
    /// The `ply` of the error that settled the game as it was played, if there is one.
    pub decisive_ply: Option<usize>,
    /// What the tables do not see, such as a repetition.
    pub notes: Vec<Note>,
    /// The game in a few sentences.
    pub summary: Vec<String>,
    #[serde(rename = "tags", serialize_with = "tags")]
    pub(super) record: Record,
    /// The value of the last position in the game as it was played, had nobody resigned.
    #[serde(skip)]
    pub(super) standing: Value,
}

impl Review {
    /// Judges `record` by the rule set of `tables`.
    ///
    /// # Errors
    ///
    /// Those of [`Database::probe`].
    pub fn new(tables: &Database, record: &Record) -> Result<Review, TableError> {
        let rule_set = tables.rule_set();
        let mut referee = Referee::new(tables, record);
        let reviewer = Reviewer { tables, record };
        let mut plies = reviewer.line(&mut referee, &record.line, 0, record.positions()[0])?;
        let last_position = record.last_position();
        // The ply that reaches the limit draws the game. Only a game that goes on gets a new count.
        let last_value = match plies.last() {
            Some(ply) if ply.past_limit => tables.probe(&ply.judged_position().after(ply.mv))?,
            _ => tables.probe(&last_position)?,
        };
        let (standing, _) = referee.value()?;
        let ending = referee.ending(record);
        // A result that the board does not show may have any cause.
        let result = ending.map(Ending::winner).or(record.result());
        let last_for_white = for_white(standing.outcome(), last_position.turn());
        let decisive_ply = decisive(&plies, last_for_white)
            .filter(|_| result.is_none_or(|winner| winner == winner_of(last_for_white)));
        let errors = plies.iter_mut().filter(|ply| ply.is_error());
        together(errors.map(|ply| ply.explain(tables, Some(ply.ply) == decisive_ply)))?;
        let notes = notes::of(record, rule_set);
        let record = record.clone();
        let mut review = Review {
            rule_set,
            plies,
            last_position,
            last_value,
            ending,
            decisive_ply,
            notes,
            summary: Vec::new(),
            record,
            standing,
        };
        review.summary = sentences(&review.facts());
        Ok(review)
    }

    /// The same review, whose words and variations give each line whole, and not just as far as its
    /// idea.
    #[must_use]
    pub fn with_whole_lines(mut self) -> Review {
        self.plies.iter_mut().for_each(|ply| ply.shown = usize::MAX);
        Review { summary: sentences(&self.facts()), ..self }
    }

    /// The outcome for White at the start and after each ply, in the game as it was played.
    pub fn outcomes_as_played(&self) -> Vec<Outcome> {
        let start = match self.plies.first() {
            Some(ply) => for_white(ply.as_played.before, ply.side),
            None => for_white(self.last_value.outcome(), self.last_position.turn()),
        };
        let after = self.plies.iter().map(|ply| for_white(ply.as_played.after, ply.side));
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
    (for_white(last_error.as_played.after, last_error.side) == last_for_white)
        .then_some(last_error.ply)
}

fn tags<S: serde::Serializer>(record: &Record, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(record.tags())
}
