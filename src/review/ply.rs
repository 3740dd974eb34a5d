//! One ply, judged. No move can improve its player's outcome, so an error is one that lowers it.

use serde::Serialize;

use super::fact::{Fact, NumberedMove, sentences};
use super::line::play_out;
use super::referee::{Referee, Ruled};
use super::trap::{self, Alternatives};
use super::{Reason, Trap};
use crate::notation::{Line, Record};
use crate::rules::{DrawLimit, Ending, Move, Position, Side};
use crate::table::{Database, Outcome, TableError, Value, together};

/// How much of a line is played out if the error did not decide the game, and is shown if it has
/// no idea to end at.
const SHORT_LINE: usize = 6;

/// What is remarkable about a ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Judgement {
    /// It turns a win or a draw into a loss.
    Loses,
    /// It turns a win into a draw.
    MissesWin,
    /// Of several moves, it is the only one that keeps the win or the draw. It is no plain block,
    /// and a search of four plies likes another as well.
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

/// A ply's outcomes in the game as it was played: with the draws by repetition and by length, and
/// without a limit that the game ran past.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AsPlayed {
    /// The outcome with the best move.
    pub before: Outcome,
    /// The outcome with the move made.
    pub after: Outcome,
    /// Every move that keeps the outcome `before`, best first.
    pub best: Vec<Move>,
    /// `before` and `after` with their distances, as words give them.
    #[serde(skip)]
    pub(crate) values: [Value; 2],
}

/// One ply of a [`Review`](super::Review). Every value is for the player who made it. The values
/// are the tables', and the judgement follows `as_played`.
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
    /// For an error, why it is one.
    pub reason: Option<Reason>,
    /// After a move that loses, how the opponent wins. Empty otherwise.
    pub punishment: Vec<Move>,
    /// For an error, best play from `position` in place of it. Empty otherwise.
    pub better: Vec<Move>,
    /// The draw limit had been reached, so the ply is judged with the count at zero.
    pub past_limit: bool,
    /// `before`, `after` and `best` in the game as it was played.
    pub as_played: AsPlayed,
    /// The trap that it set, if any.
    pub trap: Option<Trap>,
    /// If it is one of several drawn moves, and after the reply only one move held, which was not
    /// obvious: that move.
    pub only_hold: Option<Move>,
    /// The record's own lines in place of this ply, judged in the same way.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<Vec<ReviewedPly>>,
    /// The position from which the tables give the lines of the game as it was played.
    #[serde(skip)]
    pub(super) origin: Position,
    /// The draw by rule that bears on this ply.
    #[serde(skip)]
    pub(super) rule: Option<Ending>,
    /// The moves that its player had, as the replies to the ply before.
    #[serde(skip)]
    pub(super) choice: Alternatives,
    /// The most plies of its lines that are shown.
    #[serde(skip)]
    pub(crate) shown: usize,
}

impl ReviewedPly {
    /// The move with its number: `5. d6` or `5… c4`.
    pub fn label(&self) -> String {
        self.numbered().to_string()
    }

    pub(super) fn numbered(&self) -> NumberedMove {
        NumberedMove { number: self.number, side: self.side, mv: self.mv }
    }

    /// Whether the ply lowered its player's outcome.
    pub fn is_error(&self) -> bool {
        self.judgement.is_some_and(Judgement::is_error)
    }

    /// The mark that follows the move, if any: that of its [`Judgement`], else `!?` for a trap, else
    /// `?!` if it left only one way to hold.
    pub fn mark(&self) -> &'static str {
        match (self.judgement, self.trap, self.only_hold) {
            (Some(judgement), ..) => judgement.mark(),
            (_, Some(_), _) => "!?",
            (.., Some(_)) => "?!",
            _ => "",
        }
    }

    /// As much of one of its lines as is shown.
    pub(super) fn clipped<'a>(&self, line: &'a [Move]) -> &'a [Move] {
        &line[..line.len().min(self.shown)]
    }

    /// `position` as it was judged.
    pub(crate) fn judged_position(&self) -> Position {
        if self.past_limit { self.position.with_quiet_plies(0) } else { self.position }
    }

    /// The plies of its variations, at any depth, that are errors. A line that only repeats this
    /// ply, to show what follows it, does not count it again.
    pub(super) fn errors_in_variations(&self) -> Vec<&ReviewedPly> {
        let lines = self.variations.iter().flat_map(|line| line.iter().enumerate());
        let errors = lines.flat_map(|(nth, ply)| {
            let is_new = ply.is_error() && (nth > 0 || ply.mv != self.mv);
            is_new.then_some(ply).into_iter().chain(ply.errors_in_variations())
        });
        errors.collect()
    }

    /// What there is to say of it, in sentences.
    pub(crate) fn remarks(&self) -> Vec<String> {
        sentences(&self.facts())
    }

    /// Whether the tables' distances hold for the game as it was played.
    pub(super) fn is_as_tables_say(&self) -> bool {
        let AsPlayed { before, after, best, .. } = &self.as_played;
        (self.before, self.after, self.best.len()) == (*before, *after, best.len())
    }

    /// Finds the reason of an error, and its lines: to the end of the game if it is `decisive`.
    pub(super) fn explain(&mut self, tables: &Database, decisive: bool) -> Result<(), TableError> {
        let reason = self.find_reason(tables)?;
        let line = |start: Position, idea: &[Move], is_won: bool| {
            let plies = match is_won && (tables.has_dtc() || tables.has_dtm()) {
                true if decisive => usize::MAX,
                true => SHORT_LINE,
                // Without a distance to shorten, the moves after the first would show nothing.
                false => 1,
            };
            play_out(tables, &start, idea, plies)
        };
        let (played, is_missed) = (&mut self.as_played, reason.side == self.side);
        let [allowed, missed] =
            if is_missed { [&[][..], &reason.line] } else { [&reason.line, &[][..]] };
        if played.after == Outcome::Loss {
            self.punishment = line(self.origin.after(self.mv), allowed, true)?;
        }
        let opening = if missed.is_empty() { &played.best[..1] } else { missed };
        self.better = line(self.origin, opening, played.before == Outcome::Win)?;
        let idea = if played.after == Outcome::Loss { allowed } else { missed };
        self.shown = if idea.is_empty() { SHORT_LINE } else { idea.len() };
        self.reason = Some(reason);
        self.comment = self.verdict(false, false).as_ref().map(Fact::in_english);
        Ok(())
    }
}

/// Judges the lines of one record.
pub(super) struct Reviewer<'a> {
    pub tables: &'a Database,
    pub record: &'a Record,
}

impl Reviewer<'_> {
    /// The finished plies of `line`, which starts at `position` after `first` plies. `referee`
    /// stands there, and is left at the end.
    pub fn line(
        &self,
        referee: &mut Referee<'_>,
        line: &Line,
        first: usize,
        mut position: Position,
    ) -> Result<Vec<ReviewedPly>, TableError> {
        let mut plies = Vec::new();
        for (index, written) in (first..).zip(&line.plies) {
            // A last ply may lack its capture.
            let Ok(next) = position.play(written.mv) else { break };
            referee.go_on();
            let ply = self.ply(referee, index, position, written.mv);
            let judge = |variation| self.line(&mut referee.clone(), variation, index, position);
            let variations = together(written.variations.iter().map(judge));
            plies.push(ply.and_then(|ply| Ok(ReviewedPly { variations: variations?, ..ply })));
            referee.play(written.mv);
            position = next;
        }
        let mut plies = together(plies)?;
        let is_open = plies.last().is_some_and(|ply| ply.as_played.after == Outcome::Draw);
        let last = if is_open {
            trap::last_choice(self.tables, referee)?
        } else {
            Alternatives::default()
        };
        trap::mark(&mut plies, last);
        Ok(plies)
    }

    pub fn ply(
        &self,
        referee: &mut Referee<'_>,
        index: usize,
        position: Position,
        mv: Move,
    ) -> Result<ReviewedPly, TableError> {
        const LEGAL: &str = "a record holds only legal moves";
        let judged = as_judged(&position, self.tables.rule_set().draw_limit);
        let moves = referee.moves()?;
        let ranked = match judged == referee.position() {
            true => moves.iter().map(|it| it.ranked).collect(),
            false => self.tables.moves(&judged)?,
        };
        let move_value = ranked.iter().find(|ranked| ranked.mv == mv).expect(LEGAL).value;
        let best_value = ranked[0].value;
        let keeping = ranked.iter().take_while(|it| it.value.outcome() == best_value.outcome());

        let own = *moves.iter().find(|it| it.ranked.mv == mv).expect(LEGAL);
        let after = own.outcome();
        // Where only the game's length tells two moves apart, the one that seems to be in time may
        // be too slow as well.
        let is_proven = |other: &Ruled| {
            let (slow, quick) = if own.draw.is_some() { (own, *other) } else { (*other, own) };
            slow.draw != Some(Ending::GameLength)
                || other.ranked.value.outcome() != own.ranked.value.outcome()
                || referee.is_in_time(quick.ranked)
        };
        let proven = moves.iter().copied().filter(is_proven);
        let before = proven.map(Ruled::outcome).fold(after, Outcome::max);
        let best = moves.iter().filter(|it| it.outcome() >= before);
        let draw = own.draw.or(best.clone().find_map(|it| it.draw));
        let best_played =
            best.clone().find(|it| it.outcome() == before).unwrap_or(&own).played().value;
        let best: Vec<Move> = best.map(|it| it.ranked.mv).collect();
        let choice = Alternatives::new(self.tables, &referee.position(), &moves);
        let judgement = match after {
            _ if after == before => {
                (best.len() == 1 && choice.hidden == Some(mv)).then_some(Judgement::OnlyMove)
            }
            Outcome::Loss => Some(Judgement::Loses),
            _ => Some(Judgement::MissesWin),
        };
        let mut ply = ReviewedPly {
            ply: index + 1,
            number: self.record.move_number(index),
            side: position.turn(),
            mv,
            position,
            before: best_value.outcome(),
            after: move_value.outcome(),
            best_value,
            move_value,
            best: keeping.map(|ranked| ranked.mv).collect(),
            judgement,
            comment: None,
            reason: None,
            punishment: Vec::new(),
            better: Vec::new(),
            past_limit: judged != position,
            as_played: AsPlayed { before, after, best, values: [best_played, own.played().value] },
            trap: None,
            only_hold: None,
            variations: Vec::new(),
            origin: referee.position(),
            rule: draw,
            choice,
            shown: 0,
        };
        ply.comment = ply.verdict(false, false).as_ref().map(Fact::in_english);
        Ok(ply)
    }
}

/// `position`, with its count at zero if the game has run on past `limit`.
fn as_judged(position: &Position, limit: DrawLimit) -> Position {
    let is_past = position.counts_quiet_plies()
        && !position.owes_capture()
        && !limit.at(position).allows(position.quiet_plies().saturating_add(1));
    if is_past { position.with_quiet_plies(0) } else { *position }
}
