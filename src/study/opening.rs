//! One position of the opening explorer.

use std::collections::HashMap;

use serde::Serialize;

use super::{Book, Pitfalls, Ranking, StudiedMove, Tally, canonical};
use crate::rules::{Move, Position};
use crate::table::{Database, Outcome, TableError, Valuation, together};

/// A position with its different moves, and the shortest ways to go wrong from it.
///
/// ```
/// use merels::study::{Book, Opening};
/// use merels::{Database, DrawLimit, Men, RuleSet, Solver, notation::read_game};
///
/// let (root, rules) = (tempfile::tempdir()?, RuleSet::new(Men::new(3)?, DrawLimit::default()));
/// Solver::new(&root, rules).run()?;
/// let tables = Database::open(&root, rules)?;
///
/// let mut book = Book::new(rules);
/// book.add(&read_game("1. f4 d6 1-0", rules)?)?;
/// let start = Opening::new(&tables, &rules.start())?.with_games(&book);
/// assert_eq!(start.moves.len(), 4);
/// let d6 = start.moves.iter().find(|it| it.studied.mv.to_string() == "d6").unwrap();
/// assert_eq!((d6.twins.len(), d6.played.unwrap().score), (3, Some(1.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Opening {
    /// The position.
    pub position: Position,
    /// Its value for the side to move.
    #[serde(flatten)]
    pub value: Valuation,
    /// For each side that is not lost, the side to move first. A finished game has none.
    pub pitfalls: Vec<Pitfalls>,
    /// One move for each set of twins, in the order of a [`Ranking`].
    pub moves: Vec<OpeningMove>,
}

/// A move that stands for its twins too.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct OpeningMove {
    /// The move, its value and the replies to it.
    #[serde(flatten)]
    pub studied: StudiedMove,
    /// The other moves that lead to the same position, turned or mirrored.
    pub twins: Vec<Move>,
    /// The games with it or a twin, once a book is [given](Opening::with_games).
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "service", schema(nullable = false))]
    pub played: Option<Tally>,
}

impl Opening {
    /// Explores `position`.
    ///
    /// # Errors
    ///
    /// Those of [`Database::probe`].
    pub fn new(tables: &Database, position: &Position) -> Result<Opening, TableError> {
        let opening @ Opening { value, .. } = Opening::without_pitfalls(tables, position)?;
        let names: Vec<Move> = opening.moves.iter().map(|it| it.studied.mv).collect();
        let sound =
            opening.moves.partition_point(|it| it.studied.value.outcome() == value.outcome());
        let sides = [(position.turn(), value.outcome()), (!position.turn(), -value.outcome())];
        let at_risk = sides.into_iter().filter(|it| it.1 != Outcome::Loss && !names.is_empty());
        let find = |side| Pitfalls::find(tables, position, side, names.split_at(sound).into());
        Ok(Opening { pitfalls: together(at_risk.map(find))?, ..opening })
    }

    pub(super) fn without_pitfalls(
        tables: &Database,
        position: &Position,
    ) -> Result<Opening, TableError> {
        let (mut moves, mut places) = (Vec::<OpeningMove>::new(), HashMap::new());
        for studied in Ranking::new(tables, position)?.moves {
            let place =
                *places.entry(canonical(&position.after(studied.mv))).or_insert(moves.len());
            if let Some(first) = moves.get_mut(place) {
                first.twins.push(studied.mv);
            } else {
                moves.push(OpeningMove { studied, twins: Vec::new(), played: None });
            }
        }
        Ok(Opening {
            position: *position,
            value: tables.probe(position)?,
            pitfalls: Vec::new(),
            moves,
        })
    }

    /// The same, with how often each move was played in `book`.
    #[must_use]
    pub fn with_games(mut self, book: &Book) -> Opening {
        for it in &mut self.moves {
            it.played = Some(book.played(&self.position, it.studied.mv));
        }
        self
    }
}
