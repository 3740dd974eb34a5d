//! A game judged by the tables, as it was played.

use serde::Serialize;
use utoipa::ToSchema;

use super::Side;
use crate::review::{self, Judgement, NoteKind};
use crate::rules::Move;
use crate::table::Outcome;

/// The marks, the outcomes and the words follow the game as it was played: its repetitions, its
/// length, a resignation, or a run past the draw limit.
#[derive(Serialize, ToSchema)]
pub(crate) struct Review {
    /// The game in a few sentences.
    summary: Vec<String>,
    /// `win`, `draw` or `loss` for White, at the start and after each ply.
    #[schema(value_type = Vec<String>)]
    for_white: Vec<Outcome>,
    /// The number of the ply that settled the outcome, from 1.
    decisive_ply: Option<usize>,
    plies: Vec<ReviewedPly>,
    /// The record with the review's marks, comments and lines.
    pgn: String,
}

#[derive(Serialize, ToSchema)]
struct ReviewedPly {
    /// The position in which it was made, with the count at zero if that was past the draw limit.
    position: String,
    /// Who made it.
    side: Side,
    /// The move number that it is written with.
    number: u32,
    /// `loses`, `misses_win` or `only_move`.
    #[schema(value_type = Option<String>)]
    judgement: Option<Judgement>,
    /// For an error, the moves that would have kept the outcome, best first.
    best: Vec<String>,
    /// After a move that loses, how the opponent wins.
    punishment: Vec<String>,
    /// The trap that it set: a drawn move after which at least half of the replies lose.
    trap: Option<Trap>,
    /// If it is one of several drawn moves, and after the reply only one move held: that move.
    only_hold: Option<String>,
    /// What else happened here: `draw_limit`, `repetition`, `game_length` or `unfinished`.
    #[schema(value_type = Vec<String>)]
    notes: Vec<NoteKind>,
    /// The judgement, any trap, the errors in its variations and the notes, as sentences.
    remarks: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct Trap {
    replies: u32,
    losing_replies: u32,
    /// Whether the opponent played one that loses.
    sprung: bool,
}

impl From<&review::Review> for Review {
    fn from(review: &review::Review) -> Review {
        let names = |moves: &[Move]| moves.iter().map(Move::to_string).collect();
        let plies = review.plies.iter().map(|ply| {
            let notes = review.notes.iter().filter(|note| note.ply == ply.ply);
            let texts = notes.clone().map(|note| note.text.clone());
            ReviewedPly {
                position: ply.judged_position().to_string(),
                side: ply.side,
                number: ply.number,
                judgement: ply.judgement,
                best: names(if ply.is_error() { &ply.as_played.best } else { &[] }),
                punishment: names(&ply.punishment),
                trap: ply.trap.map(|review::Trap { replies, sprung }| Trap {
                    replies: replies.legal,
                    losing_replies: replies.losing,
                    sprung,
                }),
                only_hold: ply.only_hold.map(|mv| mv.to_string()),
                notes: notes.map(|note| note.kind).collect(),
                remarks: ply.remarks().into_iter().chain(texts).collect(),
            }
        });
        Review {
            plies: plies.collect(),
            for_white: review.outcomes_as_played(),
            decisive_ply: review.decisive_ply,
            pgn: review.annotated().to_string(),
            summary: review.summary.clone(),
        }
    }
}
