//! The game as it was played. The tables do not see repetition or length, and a record that runs on
//! past a draw was not played under that rule.

use std::collections::HashSet;

use crate::engine::{Finish, RULING_NODES};
use crate::notation::Record;
use crate::rules::{DrawLimit, Ending, Game, GameRules, Move, Position, RuleSet, Side};
use crate::table::{Database, Outcome, RankedMove, TableError, Value, together};

/// The plies after a move within which a forced draw by rule is found.
const HORIZON: usize = 4;

/// A game, under the rules that were in force in it.
#[derive(Clone)]
pub(super) struct Referee<'t> {
    tables: &'t Database,
    game: Game,
}

/// A move as the tables value it, with the rule that draws it in this game though they do not.
#[derive(Clone, Copy)]
pub(super) struct Ruled {
    pub ranked: RankedMove,
    pub draw: Option<Ending>,
}

impl Ruled {
    pub fn outcome(self) -> Outcome {
        self.played().value.outcome()
    }

    /// The move with its value in this game.
    pub fn played(self) -> RankedMove {
        RankedMove { value: self.draw.map_or(self.ranked.value, |_| Value::DRAW), ..self.ranked }
    }
}

/// `rules` with no draw but a full board.
pub(super) fn without_draws(rules: GameRules) -> GameRules {
    let (draw_limit, max_plies) = (DrawLimit::NONE, None);
    GameRules { draw_limit, repetition: false, max_plies, count_placements: false, ..rules }
}

/// The rules of `record` under the limit of `rule_set`. Those that its tags lack are the standard.
pub(super) fn stated_rules(record: &Record, rule_set: RuleSet) -> GameRules {
    GameRules { draw_limit: rule_set.draw_limit, ..record.rules(rule_set.into()) }
}

/// The plies after which `rules` draw the game, if they do.
pub(super) fn first_draw(record: &Record, rules: GameRules) -> Option<usize> {
    let mut game = Game::starting_at(rules, record.positions()[0]);
    let played = record.moves().take_while(|&mv| game.play(mv).is_ok()).count();
    let is_drawn = |ending: Ending| ending.winner().is_none() && ending != Ending::FullBoard;
    game.ending().is_some_and(is_drawn).then_some(played)
}

impl<'t> Referee<'t> {
    /// The start of `record`. A rule is in force unless the game ran past it, and a greatest length
    /// that it does not state only if it ended by that.
    pub fn new(tables: &'t Database, record: &Record) -> Referee<'t> {
        let stated = stated_rules(record, tables.rule_set());
        let (none, plies) = (without_draws(stated), record.line.plies.len());
        let holds = |alone| first_draw(record, alone).is_none_or(|ply| ply == plies);
        let limited = GameRules { draw_limit: stated.draw_limit, ..none };
        let by_length = GameRules { max_plies: stated.max_plies, ..none };
        let rules = GameRules {
            draw_limit: if holds(limited) { stated.draw_limit } else { DrawLimit::NONE },
            count_placements: stated.count_placements
                && holds(GameRules { count_placements: true, ..limited }),
            repetition: stated.repetition && holds(GameRules { repetition: true, ..none }),
            max_plies: stated.max_plies.filter(|_| match first_draw(record, by_length) {
                None => record.tag("MaxPlies").is_some(),
                Some(ply) => ply == plies,
            }),
            ..stated
        };
        Referee { tables, game: Game::starting_at(rules, record.positions()[0]) }
    }

    /// How the game has ended, at the end of `record`.
    pub fn ending(&self, record: &Record) -> Option<Ending> {
        let is_last = self.game.moves().len() == record.moves().len();
        let resigner = record.resigner().filter(|_| is_last);
        self.game.ending().or(resigner.map(|loser| Ending::Resignation { winner: !loser }))
    }

    /// The value of the position in this game, with any rule that the tables miss a draw by.
    pub fn value(&mut self) -> Result<(Value, Option<Ending>), TableError> {
        let value = self.tables.probe(&self.position())?;
        let is_plain =
            self.plies_left().is_none() && self.seen_twice().is_empty() && !self.may_block_late();
        let draw = match self.game.ending() {
            Some(ending) => ending.winner().is_none().then_some(ending),
            None if is_plain || value.outcome() == Outcome::Draw => None,
            None => {
                let best =
                    self.moves()?.into_iter().max_by_key(|it| (it.outcome(), it.draw.is_some()));
                best.and_then(|best| best.draw)
            }
        };
        Ok((draw.map_or(value, |_| Value::DRAW), draw))
    }

    pub fn is_over(&self) -> bool {
        self.game.ending().is_some()
    }

    /// Lets a variation go on past a draw, after which no rule draws it.
    pub fn go_on(&mut self) {
        if self.game.ending().is_some() {
            self.game = Game::starting_at(without_draws(*self.game.rules()), *self.game.position());
        }
    }

    /// Plays a legal move of a game that is not over.
    pub fn play(&mut self, mv: Move) {
        self.game.play(mv).expect("a record's moves are legal, and no rule in force stops them");
    }

    /// Whether the game ran past the tables' limit.
    pub fn is_lifted(&self) -> bool {
        self.game.rules().draw_limit != self.tables.rule_set().draw_limit
    }

    /// The position as the tables are asked about it: with no count, if no limit is in force.
    pub fn position(&self) -> Position {
        let position = *self.game.position();
        if self.is_lifted() { position.with_quiet_plies(0) } else { position }
    }

    /// The plies that are left, if a greatest length is in force.
    pub fn plies_left(&self) -> Option<u32> {
        self.game.plies_left()
    }

    /// Whether a move that [`Referee::moves`] calls won or lost surely ends the game before its
    /// greatest length. A dtc only shows that it may.
    pub fn is_in_time(&self, ranked: RankedMove) -> bool {
        self.plies_left().is_none_or(|left| left as usize <= HORIZON + 1)
            || ranked.value.dtm().is_some()
            || self.position().after(ranked.mv).ending(DrawLimit::NONE).is_some()
    }

    /// Whether no draw by rule is near enough to change the tables' outcome of any move here.
    pub fn is_as_tables_say(&self) -> bool {
        let longest = self.tables.rule_set().draw_limit.plies().unwrap_or(u8::MAX.into());
        !self.game.rules().count_placements
            && !self.may_block_late()
            && self.plies_left().is_none_or(|left| left > longest.max(HORIZON as u32 + 1))
            && self.seen_twice().is_empty()
    }

    /// Whether a win here has no ply to spare, where a block on the last would be a draw.
    fn may_block_late(&self) -> bool {
        let (rules, position) = (self.game.rules(), self.position());
        let plies = |value: Value| Some(position.quiet_plies() + value.dtc()?);
        rules.sanmill_draws
            && self
                .tables
                .probe(&position)
                .is_ok_and(|it| plies(it) == rules.draw_limit.at(&position).plies())
    }

    /// The positions that would draw the game if they stood once more.
    fn seen_twice(&self) -> Vec<Position> {
        let run = if self.game.rules().repetition { self.game.position().quiet_plies() } else { 0 };
        let recent = self.game.positions().iter().rev().take((run as usize).saturating_add(1));
        let mut seen = HashSet::new();
        recent.map(|at| at.with_quiet_plies(0)).filter(|&at| !seen.insert(at)).collect()
    }

    /// Each legal move, in the tables' order.
    pub fn moves(&mut self) -> Result<Vec<Ruled>, TableError> {
        let (twice, mover, left) = (self.seen_twice(), self.position().turn(), self.plies_left());
        let ranked = self.tables.moves(&self.position())?;
        let (rules, position) =
            (GameRules { count_placements: false, ..*self.game.rules() }, self.position());
        let mut finish = Finish::new(self.tables, &rules).within(RULING_NODES);
        let judge = |ranked: RankedMove| {
            let loser = if ranked.value.outcome() == Outcome::Win { !mover } else { mover };
            let left = left.map(|left| left.saturating_sub(1));
            let draw = match ranked.value.outcome() {
                Outcome::Draw => None,
                _ => match finish.draw_before(&position.after(ranked.mv), left)? {
                    None => self.forced_draw(ranked.mv, loser, &twice, HORIZON)?,
                    draw => draw,
                },
            };
            Ok(Ruled { ranked, draw })
        };
        together(ranked.into_iter().map(judge))
    }

    /// The draw that the side that the tables have losing can force within `plies` plies of `mv`.
    fn forced_draw(
        &mut self,
        mv: Move,
        loser: Side,
        twice: &[Position],
        plies: usize,
    ) -> Result<Option<Ending>, TableError> {
        self.play(mv);
        let draw = self.draw_within(loser, twice, plies);
        self.game.undo();
        draw
    }

    /// [`Referee::forced_draw`] once the move is played.
    fn draw_within(
        &mut self,
        loser: Side,
        twice: &[Position],
        plies: usize,
    ) -> Result<Option<Ending>, TableError> {
        let position = self.position();
        let is_near = |other: &Position| {
            let moved = Side::BOTH.map(|side| (other.men(side) - position.men(side)).len());
            moved[0].max(moved[1]) <= plies.div_ceil(2) && moved[0] + moved[1] <= plies
        };
        let is_short = self.plies_left().is_some_and(|left| left as usize <= plies);
        let mut draw = self.game.ending();
        if draw.is_none() && plies > 0 && (is_short || twice.iter().any(is_near)) {
            let defends = position.turn() == loser;
            let moves = match defends {
                true => position.legal_moves(),
                false => {
                    let ranked = self.tables.moves(&position)?.into_iter();
                    ranked.filter(|it| it.value.outcome() == Outcome::Win).map(|it| it.mv).collect()
                }
            };
            // The loser needs one move that holds, and the winner one that escapes.
            for mv in moves {
                draw = self.forced_draw(mv, loser, twice, plies - 1)?;
                if draw.is_some() == defends {
                    break;
                }
            }
        }
        Ok(draw.filter(|ending| ending.winner().is_none()))
    }
}
