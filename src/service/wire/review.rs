//! A game judged by the tables, as it was played.

use serde::Serialize;
use utoipa::ToSchema;

use crate::review::{Fact, Judgement, Reason, Review, Trap};
use crate::rules::{Move, Side};
use crate::table::Outcome;

/// The marks, the outcomes and the words follow the game as it was played: its repetitions, its
/// length, a resignation, or a run past the draw limit.
#[derive(Serialize, ToSchema)]
#[schema(as = Review)]
pub(crate) struct WireReview {
    /// The game in a few sentences.
    summary: Vec<String>,
    /// What those sentences say.
    facts: Vec<Told>,
    /// The outcome for White, at the start and after each ply.
    for_white: Vec<Outcome>,
    /// The number of the ply that settled the outcome, from 1.
    decisive_ply: Option<usize>,
    plies: Vec<WireReviewedPly>,
    /// The record with the review's marks, comments and lines.
    pgn: String,
}

#[derive(Serialize, ToSchema)]
#[schema(as = ReviewedPly)]
struct WireReviewedPly {
    /// The position in which it was made, with the count at zero if that was past the draw limit.
    position: String,
    /// Who made it.
    side: Side,
    /// The move number that it is written with.
    number: u32,
    judgement: Option<Judgement>,
    /// For an error, the moves that would have kept the outcome, best first.
    best: Vec<Move>,
    /// For an error, why it is one.
    reason: Option<Reason>,
    /// After a move that loses, how the opponent wins.
    punishment: Vec<Move>,
    /// The trap that it set: a drawn move after which at least half of the replies lose, the likeliest among them.
    trap: Option<Trap>,
    /// If it is one of several drawn moves, and after the reply only one move held: that move.
    only_hold: Option<Move>,
    /// Its judgement, any trap, the errors in its variations, and a draw by rule that falls on it.
    facts: Vec<Told>,
}

/// A fact, with its sentence in each language.
#[derive(Serialize, ToSchema)]
struct Told {
    #[serde(flatten)]
    fact: Fact,
    words: Sentence,
}

#[derive(Serialize, ToSchema)]
struct Sentence {
    en: String,
    de: String,
}

fn told(facts: impl IntoIterator<Item = Fact>) -> Vec<Told> {
    let words = |fact: &Fact| Sentence { en: fact.in_english(), de: fact.in_german() };
    facts.into_iter().map(|fact| Told { words: words(&fact), fact }).collect()
}

impl From<&Review> for WireReview {
    fn from(review: &Review) -> WireReview {
        let plies = review.plies.iter().map(|ply| {
            let notes = review.notes.iter().filter(|note| note.ply == ply.ply);
            WireReviewedPly {
                position: ply.judged_position().to_string(),
                side: ply.side,
                number: ply.number,
                judgement: ply.judgement,
                best: if ply.is_error() { ply.as_played.best.clone() } else { Vec::new() },
                reason: ply.reason.clone(),
                punishment: ply.punishment.clone(),
                trap: ply.trap,
                only_hold: ply.only_hold,
                facts: told(ply.facts().into_iter().chain(notes.map(|note| note.fact.clone()))),
            }
        });
        WireReview {
            plies: plies.collect(),
            for_white: review.outcomes_as_played(),
            decisive_ply: review.decisive_ply,
            pgn: review.annotated().to_string(),
            summary: review.summary.clone(),
            facts: told(review.facts()),
        }
    }
}
