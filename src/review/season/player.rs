//! One player's season.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::scoresheet::{Scoresheet, Slip};
use super::{Repeat, count};
use crate::review::Motif;
use crate::rules::{Phase, Side};
use crate::table::Outcome;

/// What the spellings of one name have in common. Letter case, the way an accent is encoded and
/// blanks around punctuation do not count. A blank between letters does: `Jo Ann` is not `Joann`.
pub(super) fn key(name: &str) -> String {
    // Through the capitals, so that `ß` meets `SS`.
    let name: String = name.nfkd().flat_map(char::to_lowercase).collect();
    let mut key = String::new();
    for word in name.to_uppercase().split_whitespace() {
        if key.ends_with(char::is_alphanumeric) && word.starts_with(char::is_alphanumeric) {
            key.push(' ');
        }
        key += word;
    }
    key
}

/// Errors by their kind.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Errors {
    /// From a win to a draw.
    pub wins_missed: usize,
    /// To a loss: the sum of the next two.
    pub losing_moves: usize,
    pub wins_lost: usize,
    pub draws_lost: usize,
}

impl Errors {
    /// The headings of [`Errors::kinds`].
    pub const KINDS: [&str; 3] = ["Win to draw", "Win to loss", "Draw to loss"];

    pub fn kinds(self) -> [usize; 3] {
        [self.wins_missed, self.wins_lost, self.draws_lost]
    }

    pub fn total(self) -> usize {
        self.wins_missed + self.losing_moves
    }

    fn add(&mut self, slip: &Slip) {
        self.losing_moves += usize::from(slip.after == Outcome::Loss);
        match (slip.before, slip.after) {
            (_, Outcome::Draw) => self.wins_missed += 1,
            (Outcome::Win, _) => self.wins_lost += 1,
            _ => self.draws_lost += 1,
        }
    }
}

/// Some of a player's moves, and the errors among them.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Play {
    pub moves: usize,
    #[serde(flatten)]
    pub errors: Errors,
}

impl Play {
    /// Errors in a hundred moves.
    pub fn rate(self) -> f64 {
        100.0 * self.errors.total() as f64 / self.moves.max(1) as f64
    }
}

#[derive(Default, Serialize)]
pub(crate) struct PlayerReport {
    /// The commonest spelling.
    pub name: String,
    pub other_spellings: Vec<String>,
    /// With those that have no result.
    pub games: usize,
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
    /// A point for a win, and half for a draw.
    pub score: f64,
    #[serde(flatten)]
    pub play: Play,
    #[serde(serialize_with = "by_name")]
    phases: [Play; 3],
    /// The errors at each move number that has any.
    pub by_move: BTreeMap<u32, Errors>,
    /// The errors of each reason that has any.
    pub by_reason: BTreeMap<Motif, usize>,
    /// The most frequent first.
    pub repeated: Vec<Repeat>,
    /// The games under each spelling, and its place in the order of appearance.
    #[serde(skip)]
    spellings: BTreeMap<String, (usize, Reverse<usize>)>,
}

const PHASES: [Phase; 3] = [Phase::Placing, Phase::Moving, Phase::Flying];

fn by_name<S: serde::Serializer>(phases: &[Play; 3], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(PHASES.iter().map(Phase::to_string).zip(phases))
}

impl PlayerReport {
    pub(super) fn add(&mut self, sheet: &Scoresheet, side: Side) {
        let (name, place) = (sheet.names[side as usize].clone(), Reverse(self.spellings.len()));
        self.spellings.entry(name).or_insert((0, place)).0 += 1;
        self.games += 1;
        match sheet.result {
            Some(Some(winner)) if winner == side => self.won += 1,
            Some(Some(_)) => self.lost += 1,
            Some(None) => self.drawn += 1,
            None => {}
        }
        for (phase, moves) in self.phases.iter_mut().zip(sheet.plies[side as usize]) {
            phase.moves += moves;
            self.play.moves += moves;
        }
        for slip in sheet.slips.iter().filter(|slip| slip.position.turn() == side) {
            self.play.errors.add(slip);
            self.phases[slip.position.phase(side) as usize].errors.add(slip);
            self.by_move.entry(slip.played.number).or_default().add(slip);
            *self.by_reason.entry(slip.reason).or_default() += 1;
        }
    }

    /// Fills in what follows from all the games.
    pub(super) fn finish(&mut self) {
        let mut spellings = Vec::from_iter(std::mem::take(&mut self.spellings));
        spellings.sort_by_key(|&(_, usage)| Reverse(usage));
        let mut names = spellings.into_iter().map(|(name, _)| name);
        self.name = names.next().unwrap_or_default();
        self.other_spellings = names.collect();
        self.score = self.won as f64 + self.drawn as f64 / 2.0;
        self.repeated
            .sort_by_key(|it| (Reverse(it.times.len()), it.times[0].game, it.times[0].ply));
    }

    pub fn phases(&self) -> impl Iterator<Item = (Phase, Play)> {
        PHASES.into_iter().zip(self.phases)
    }

    /// The games that have no result.
    pub fn unfinished(&self) -> usize {
        self.games - self.won - self.drawn - self.lost
    }

    /// The move numbers with their errors: the most first, and of equals the earliest.
    pub fn worst_moves(&self) -> Vec<(u32, usize)> {
        let mut moves = Vec::from_iter(self.by_move.iter().map(|(&at, it)| (at, it.total())));
        moves.sort_by_key(|&(_, errors)| Reverse(errors));
        moves
    }

    /// What the tables of figures do not show, in sentences.
    pub fn remarks(&self) -> Vec<String> {
        let worst = self.worst_moves().into_iter().take(3);
        let worst: Vec<_> = worst.map(|(at, errors)| format!("{errors} at move {at}")).collect();
        let mut remarks = vec![match self.play.errors.total() {
            0 => "No move threw away a win or a draw.".into(),
            errors => format!("{}, with {}.", count(errors, "error"), worst.join(", ")),
        }];
        let mut reasons = Vec::from_iter(&self.by_reason);
        reasons.sort_by_key(|&(&motif, &errors)| (motif == Motif::Other, Reverse(errors)));
        let told =
            |(motif, errors): (&Motif, _)| format!("{} {errors}", motif.name().replace('_', " "));
        let reasons: Vec<_> = reasons.into_iter().map(told).collect();
        remarks
            .extend((!reasons.is_empty()).then(|| format!("By reason: {}.", reasons.join(", "))));
        if self.unfinished() > 0 {
            remarks.push(format!("{} without a result.", count(self.unfinished(), "game")));
        }
        if !self.other_spellings.is_empty() {
            remarks.push(format!("Also written: {}.", self.other_spellings.join("; ")));
        }
        remarks
    }
}
