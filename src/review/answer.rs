//! The answer to "what is this position worth?", the same on the command line and on the web.

use serde::Serialize;

use super::english::by_rule;
use super::referee::{Referee, Ruled};
use super::words::{proviso, verdict};
use crate::notation::Record;
use crate::rules::{DrawLimit, Ending, Move, Position, RuleSet};
use crate::study::Ranking;
use crate::table::{Database, Outcome, RankedMove, TableError, Valuation, Value};

/// What a position is worth to the side to move. It serialises as `merels probe --json` prints it.
///
/// ```
/// use merels::review::Answer;
/// use merels::{Database, DrawLimit, Men, Outcome, RuleSet, Solver};
///
/// let (root, rules) = (tempfile::tempdir()?, RuleSet::new(Men::new(3)?, DrawLimit::default()));
/// Solver::new(&root, rules).run()?;
/// let tables = Database::open(&root, rules)?;
///
/// let answer = Answer::new(&tables, None, &"WW./BB./.../W....B/.../.../... w 0 0".parse()?)?;
/// assert_eq!(answer.value.outcome(), Outcome::Win);
/// assert_eq!(answer.verdict, "White wins (converts in 1)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Answer {
    /// The position asked about.
    pub position: Position,
    /// Its value under the rule set asked for.
    #[serde(flatten)]
    pub value: Valuation,
    /// The value in words, with the story without the draw limit where that is another.
    pub verdict: String,
    /// Its value if there were no draw limit, where those tables were given and hold it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "service", schema(nullable = false))]
    pub without_limit: Option<Valuation>,
    /// Every legal move, best first, unless the answer is [brief](Answer::brief).
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "service", schema(nullable = false))]
    pub moves: Option<Vec<RankedMove>>,
    /// How the game ended, by the position itself or as the end of [a game](Answer::in_game).
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "service", schema(nullable = false))]
    pub ending: Option<Ending>,
    #[serde(skip)]
    pub(super) rule_set: RuleSet,
    /// The moves that the game's own rules draw, though the tables do not.
    #[serde(skip)]
    ruled_out: Vec<Move>,
}

impl Answer {
    /// The value of `position` and of each of its moves. `unlimited` is from [`unlimited_tables`].
    ///
    /// # Errors
    ///
    /// Those of [`Database::probe`].
    pub fn new(
        tables: &Database,
        unlimited: Option<&Database>,
        position: &Position,
    ) -> Result<Answer, TableError> {
        let answer = Answer::told(tables, unlimited, position, tables.probe(position)?)?;
        Ok(Answer { moves: Some(tables.moves(position)?), ..answer })
    }

    /// [`Answer::new`] without the moves, for positions in bulk. It asks `unlimited` only about a
    /// draw, since a win under a limit is a win without it.
    ///
    /// # Errors
    ///
    /// Those of [`Database::probe`].
    pub fn brief(
        tables: &Database,
        unlimited: Option<&Database>,
        position: &Position,
    ) -> Result<Answer, TableError> {
        let value = tables.probe(position)?;
        let unlimited = unlimited.filter(|_| value.outcome() == Outcome::Draw);
        Answer::told(tables, unlimited, position, value)
    }

    /// This answer about the position after `plies` plies of `record`, with a verdict that follows
    /// the game as it was played: its repetitions, length and resignation, or its run past the
    /// limit. The values stay the tables'.
    ///
    /// # Errors
    ///
    /// Those of [`Database::probe`].
    pub fn in_game(
        mut self,
        tables: &Database,
        record: &Record,
        plies: usize,
    ) -> Result<Answer, TableError> {
        let mut referee = Referee::new(tables, record);
        record.moves().take(plies).for_each(|mv| referee.play(mv));
        // A capture that is owed sets the count to zero, and no draw falls on it.
        if self.position.owes_capture() {
            return Ok(self);
        }
        self.ending = referee.ending(record);
        let ((value, draw), turn) = (referee.value()?, self.position.turn());
        if self.moves.is_some() {
            let is_drawn = |ruled: &Ruled| ruled.draw.is_some();
            self.ruled_out = match referee.is_over() {
                true => self.position.legal_moves(),
                false if referee.is_as_tables_say() => Vec::new(),
                false => {
                    referee.moves()?.into_iter().filter(is_drawn).map(|it| it.ranked.mv).collect()
                }
            };
        }
        let alone = self.position.ending(self.rule_set.draw_limit);
        let is_stopped = alone.is_some();
        self.verdict = match self.ending {
            Some(_) if alone == self.ending && referee.position() == self.position => {
                return Ok(self);
            }
            Some(ending @ Ending::Resignation { .. }) => {
                format!("{ending}. With best play: {}", verdict(value, turn))
            }
            Some(ending) => ending.to_string(),
            None if value.outcome() == self.value.outcome() && !is_stopped => {
                self.verdict + &proviso(value, referee.plies_left())
            }
            None if referee.is_lifted() && draw.is_none() => format!(
                "{}, with the count at zero, since the game ran past the {}-ply limit",
                verdict(value, turn),
                self.rule_set.draw_limit.at(&self.position)
            ),
            None => {
                let rule = by_rule(draw.or(Some(Ending::DrawLimit)));
                format!("Draw{rule}, which the tables' values do not see")
            }
        };
        Ok(self)
    }

    /// What words may say of `ranked`, one of its moves: no win or loss that the game rules out.
    pub(crate) fn as_played(&self, ranked: RankedMove) -> RankedMove {
        let value = if self.ruled_out.contains(&ranked.mv) { Value::DRAW } else { ranked.value };
        RankedMove { value, ..ranked }
    }

    /// Its moves [as played](Answer::as_played), best first.
    pub(crate) fn played_moves(&self) -> Vec<RankedMove> {
        let mut moves: Vec<_> = self.moves.iter().flatten().map(|&it| self.as_played(it)).collect();
        moves.sort_by_key(|ranked| -ranked.value.outcome());
        moves
    }

    fn told(
        tables: &Database,
        unlimited: Option<&Database>,
        position: &Position,
        value: Value,
    ) -> Result<Answer, TableError> {
        let without_limit = unlimited.map_or(Ok(None), |it| unless_missing(it.probe(position)))?;
        let rule_set = tables.rule_set();
        let limit = rule_set.draw_limit.at(position);
        let mut words = match position.ending(limit) {
            Some(ending) => ending.to_string(),
            None => verdict(value, position.turn()),
        };
        if let Some(free) = without_limit.filter(|&free| says_more(free, value)) {
            if value.outcome() == Outcome::Draw {
                words = "A draw".into();
            }
            words += &format!(
                " under the {limit}-ply rule; without it {}",
                verdict(free, position.turn())
            );
        }
        Ok(Answer {
            position: *position,
            value,
            verdict: words,
            without_limit,
            moves: None,
            ending: position.ending(limit),
            rule_set,
            ruled_out: Vec::new(),
        })
    }
}

/// An answer whose moves are those of a [`Ranking`], as `merels probe --json --traps` prints it.
#[derive(Serialize)]
pub(crate) struct WithTraps {
    /// It has moves only if there is no ranking.
    #[serde(flatten)]
    pub answer: Answer,
    #[serde(flatten)]
    pub ranking: Option<Ranking>,
}

impl WithTraps {
    /// With neither `traps` nor `estimate`, which implies them, it is `answer` as it stands.
    pub fn new(
        tables: &Database,
        answer: Answer,
        traps: bool,
        estimate: bool,
    ) -> Result<WithTraps, TableError> {
        if !traps && !estimate {
            return Ok(WithTraps { answer, ranking: None });
        }
        let ranking = Ranking::new(tables, &answer.position)?;
        let ranking = if estimate { ranking.estimated(tables)? } else { ranking };
        Ok(WithTraps { answer: Answer { moves: None, ..answer }, ranking: Some(ranking) })
    }
}

/// Whether `free`, a value with no draw limit, tells anything that `value` does not.
pub(crate) fn says_more(free: Value, value: Value) -> bool {
    free.outcome() != value.outcome() || free.dtm() > Some(0)
}

/// The tables with no draw limit that lie beside `tables`, if those have a limit.
///
/// # Errors
///
/// They are there, but cannot be opened.
pub fn unlimited_tables(tables: &Database) -> Result<Option<Database>, TableError> {
    if tables.rule_set().draw_limit == DrawLimit::NONE {
        return Ok(None);
    }
    unless_missing(tables.beside(tables.rule_set().with_draw_limit(DrawLimit::NONE)))
}

/// For tables that an answer can do without.
pub(crate) fn unless_missing<T>(found: Result<T, TableError>) -> Result<Option<T>, TableError> {
    match found {
        Err(TableError::Missing { .. }) => Ok(None),
        found => found.map(Some),
    }
}
