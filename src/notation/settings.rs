//! A [`Game`] as a record and back. Its rules and its ending are kept in tags.

use super::record::{Ply, is_reserved};
use super::text::is_among;
use super::{ReadError, ReadErrorKind, Record};
use crate::rules::{DrawLimit, Ending, Game, GameRules, Rule, Scope, Side, Stated};

const TERMINATION: &str = "Termination";

impl From<&Game> for Record {
    fn from(game: &Game) -> Record {
        let (rules, ending) = (*game.rules(), game.ending());
        // A record counts quiet plies in the standard way, whatever the game does.
        let mut positions = vec![game.positions()[0]];
        for &mv in game.moves() {
            positions.push(positions[positions.len() - 1].after(mv));
        }
        positions.extend(game.begun().map(|_| *game.position()));
        let tags = vec![("Result".into(), result(ending.map(Ending::winner)).into())];
        let line = game.moves().iter().copied().chain(game.begun());
        let record =
            Record::new(tags, rules.rule_set(), rules.into(), None, line.collect(), positions);
        ending
            .into_iter()
            .fold(record, |record, how| record.with_tag(TERMINATION, &termination(how)))
    }
}

/// The PGN for the winner of a game that has ended.
pub(super) fn result(winner: Option<Option<Side>>) -> &'static str {
    match winner {
        None => "*",
        Some(None) => "1/2-1/2",
        Some(Some(Side::White)) => "1-0",
        Some(Some(Side::Black)) => "0-1",
    }
}

fn termination(ending: Ending) -> String {
    match ending {
        Ending::Blocked { .. } => "no legal move".into(),
        _ => ending.reason().replace('_', " "),
    }
}

impl Record {
    /// The record's game, with the rules of drawing in its tags and `defaults` for the rest. Its
    /// draws are Sanmill's if only those fit its moves and its result.
    pub fn rules(&self, defaults: GameRules) -> GameRules {
        let mut stated = Stated::default();
        for (name, value) in self.tags() {
            let read = stated.read_tag(name, value);
            debug_assert!(read.is_ok(), "tags are checked as they are read");
        }
        let draws = stated.filter(|it| it.rule.row().scope > Scope::Game).over(defaults);
        let ours = self.game_under(draws.unwrap_or(defaults));
        let sanmills = GameRules { sanmill_draws: true, ..ours };
        let is_sanmills = !stated.has(Rule::SanmillDraws) && self.tells_apart(ours, sanmills);
        if is_sanmills { sanmills } else { ours }
    }

    /// Whether `ours` end the game too soon or with another result, and `theirs` do not. Each of the
    /// two draws is tried alone, since the game may have run past another.
    fn tells_apart(&self, ours: GameRules, theirs: GameRules) -> bool {
        let fits = |rules| {
            let ending = self.to_game(rules).map(|game| game.ending().map(Ending::winner));
            ending.is_ok_and(|winner| winner.zip(self.result()).is_none_or(|(a, b)| a == b))
        };
        let alone = [(DrawLimit::NONE, ours.repetition), (ours.draw_limit, false)];
        alone.into_iter().any(|(draw_limit, repetition)| {
            let only = |rules| GameRules { draw_limit, repetition, max_plies: None, ..rules };
            !fits(only(ours)) && fits(only(theirs))
        })
    }

    fn game_under(&self, draws: GameRules) -> GameRules {
        draws.with_rule_set(self.rule_set.with_draw_limit(draws.draw_limit))
    }

    /// Plays the main line, and any resignation, under `rules`: usually those
    /// of [`Record::rules`]. The game and its men are always the record's.
    ///
    /// # Errors
    ///
    /// The record goes on after `rules` have drawn the game.
    pub fn to_game(&self, rules: GameRules) -> Result<Game, ReadError> {
        let mut game = Game::starting_at(self.game_under(rules), self.positions[0]);
        for (ply, mv) in (1..).zip(self.moves().chain(self.unfinished())) {
            game.play_in_part(mv).map_err(|fault| {
                ReadError::new(ReadErrorKind::Illegal, fault).at_ply(ply, &mv.to_string())
            })?;
        }
        self.resigner().into_iter().for_each(|side| game.resign(side));
        Ok(game)
    }

    /// Takes the result from the main line, if that ends the game by the rules.
    pub(super) fn conclude(&mut self) {
        let Ok(game) = self.to_game(self.rules(self.rule_set.into())) else { return };
        if let Some(how) = game.ending().filter(|how| !matches!(how, Ending::Resignation { .. })) {
            self.set_tag("Result", result(Some(how.winner())).into());
            self.set_tag(TERMINATION, termination(how));
        }
    }

    /// This record's start and tags, with the legal moves of `line`.
    pub(crate) fn with_line(mut self, line: super::Line) -> Record {
        self.positions.truncate(1);
        for ply in &line.plies {
            self.positions.push(self.positions[self.positions.len() - 1].after(ply.mv));
        }
        Record { line, ..self }
    }

    /// The side that the record says has resigned.
    pub(crate) fn resigner(&self) -> Option<Side> {
        self.tag(TERMINATION).filter(|how| how.to_lowercase().contains("resign"))?;
        self.result()?.map(|winner| !winner)
    }

    /// The winner, if the record states a result. A draw has none.
    pub(crate) fn result(&self) -> Option<Option<Side>> {
        let winners = [Some(Side::White), Some(Side::Black), None];
        winners.into_iter().find(|&winner| self.tag("Result") == Some(result(Some(winner))))
    }

    /// The record of `game`, which has gone on from this one. It keeps this one's tags but for the
    /// rules and the result, and its comments and variations as far as the moves are the same.
    #[must_use]
    pub fn continued(&self, game: &Game) -> Record {
        let mut record = Record::from(game);
        let is_games = |(name, value): &&(String, String)| {
            is_reserved(name, value)
                || is_among(name, &["Result", TERMINATION, "SetUp", "PlyCount"])
        };
        for (name, value) in self.tags.iter().filter(|tag| !is_games(tag)) {
            record.set_tag(name, value.clone());
        }
        if self.positions[0].setup() != record.positions[0].setup() {
            return record;
        }
        record.renumber(self.first_number);
        record.line.comments.clone_from(&self.line.comments);
        for (new, old) in record.line.plies.iter_mut().zip(&self.line.plies) {
            // The old line may have stopped before this ply's capture.
            if !old.mv.parts().zip(new.mv.parts()).all(|(old, new)| old == new) {
                break;
            }
            *new = Ply { mv: new.mv, ..old.clone() };
        }
        record
    }
}
