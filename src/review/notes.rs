//! What a review reports apart from the values: draws by rule that the game reached or ran past.

use serde::Serialize;

use super::fact::{Fact, NumberedMove};
use super::referee::{first_draw, stated_rules, without_draws};
use crate::notation::Record;
use crate::rules::{Ending, GameRules, RuleSet};

/// What a [`Note`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NoteKind {
    /// The limit of plies without a capture is reached.
    DrawLimit,
    /// A position stands for the third time.
    Repetition,
    /// The game reaches its greatest length.
    GameLength,
    /// The record stops before a capture.
    Unfinished,
}

/// Something that the values of a review do not show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// The plies played when it happened.
    pub ply: usize,
    /// What it is about.
    pub kind: NoteKind,
    /// The note as a sentence.
    pub text: String,
    #[serde(skip)]
    pub(crate) fact: Fact,
}

/// The notes on `record`, in the order of the game. Rules that the tables do not hold are taken
/// from its tags, or are the standard ones.
pub(super) fn of(record: &Record, rule_set: RuleSet) -> Vec<Note> {
    let rules = stated_rules(record, rule_set);
    let moves: Vec<_> = record.moves().collect();
    let numbered = |index: usize, mv| NumberedMove {
        number: record.move_number(index),
        side: record.positions()[index].turn(),
        mv,
    };
    let note = |ply, kind, fact: Fact| Note { ply, kind, text: fact.in_english(), fact };
    let drawn = |ply: usize, rule, placements_count| {
        let (kind, plies) = match rule {
            Ending::Repetition => (NoteKind::Repetition, None),
            Ending::GameLength => (NoteKind::GameLength, rules.max_plies),
            _ => (NoteKind::DrawLimit, rules.draw_limit.at(&record.positions()[ply]).plies()),
        };
        let fact = Fact::Drawn {
            ply: ply.checked_sub(1).map(|last| numbered(last, moves[last])),
            rule,
            plies: plies.unwrap_or(0),
            placements_reset: rule_set.morris().moves_with_men_in_hand(),
            placements_count,
            went_on: ply < moves.len(),
        };
        note(ply, kind, fact)
    };

    let limit = rules.draw_limit;
    let is_drawn = |ply: usize| record.positions()[ply].ending(limit) == Some(Ending::DrawLimit);
    let reached =
        (0..=moves.len()).filter(|&ply| is_drawn(ply) && (ply == 0 || !is_drawn(ply - 1)));
    let mut notes: Vec<Note> = reached.map(|ply| drawn(ply, Ending::DrawLimit, false)).collect();

    // Each rule referees the game alone, since the first draw would hide the others.
    let (none, counts) = (without_draws(rules), rules.count_placements);
    let counted = GameRules { draw_limit: limit, count_placements: true, ..none };
    for (alone, rule) in [
        (GameRules { repetition: rules.repetition, ..none }, Ending::Repetition),
        (GameRules { max_plies: rules.max_plies, ..none }, Ending::GameLength),
        (if counts { counted } else { none }, Ending::DrawLimit),
    ] {
        let new = first_draw(record, alone).map(|ply| drawn(ply, rule, alone.count_placements));
        let is_new = |new: &Note| !notes.iter().any(|it| (it.ply, it.kind) == (new.ply, new.kind));
        notes.extend(new.filter(is_new));
    }

    let unfinished =
        record.unfinished().map(|mv| Fact::Unfinished { ply: numbered(moves.len(), mv) });
    notes.extend(unfinished.map(|fact| note(moves.len(), NoteKind::Unfinished, fact)));
    notes.sort_by_key(|note| note.ply);
    notes
}
