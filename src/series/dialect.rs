//! What both ends of the protocol need: a game's rules as options, and its moves as a command.

use crate::notation::{SanmillOptions, sanmill_fen};
use crate::rules::{Game, GameRules, Move, Position, Rule, RuleValues};

pub(crate) const LIMIT: &str = "NMoveRule";
pub(crate) const MOVES_IN_PLACING: &str = "MayMoveInPlacingPhase";
// Sanmill does not have these.
pub(crate) const VARIANT: &str = "Variant";
pub(crate) const EARLY_FLIGHTS: &str = "MayFlyWithMenInHand";
pub(crate) const MAX_PLIES: &str = "MaxPlies";

/// The option `name` in the one form that its spellings share.
pub(crate) fn key(name: &str) -> String {
    name.split_whitespace().collect::<String>().to_ascii_lowercase()
}

/// The rules that Sanmill has no option for, or none with all their values. Each has its tag as one.
pub(crate) fn own_rules() -> impl Iterator<Item = Rule> {
    Rule::all().filter(|rule| rule.row().sanmill.is_none() || *rule == Rule::Protection)
}

/// The rule that the option `name` sets by itself.
pub(crate) fn rule_of(name: &str) -> Option<Rule> {
    let option = |rule: &Rule| rule.row().sanmill.map_or_else(|| rule.tag(), |it| it.0.into());
    Rule::all().find(|rule| key(&option(rule)) == key(name)).or(Rule::named(name))
}

/// The options that state `rules`, with their values. `Variant` comes first, since it sets others.
pub(crate) fn rule_options(rules: GameRules, early_flights: bool) -> Vec<(String, String)> {
    let own = |rule: Rule| {
        let setting = rule.of(&rules);
        let value = match rule.row().values {
            RuleValues::Named(_) | RuleValues::Pair(_) => setting.to_string(),
            RuleValues::Switch => (setting.code() == 1).to_string(),
            RuleValues::Number(_) | RuleValues::Limit(_) => setting.code().to_string(),
        };
        (rule.tag(), value)
    };
    let mut options: Vec<_> = own_rules().map(own).collect();
    let sanmills = SanmillOptions::describing(rules).into_iter();
    let sanmills = sanmills.chain([(EARLY_FLIGHTS, early_flights.to_string())]);
    options.splice(1..1, sanmills.map(|(name, value)| (name.to_owned(), value)));
    options
}

/// Whether `mv` is a flight by a side with a man in hand, which Sanmill's Lasker Morris lacks.
pub(crate) fn is_early_flight(position: &Position, mv: Move) -> bool {
    let is_far = |(from, to)| !position.board().neighbours(from).contains(to);
    position.hand(position.turn()) > 0 && mv.from().zip(mv.to()).is_some_and(is_far)
}

/// The command that gives an engine `start`, the `plies` after it, and any move that `game` has begun.
pub(crate) fn position_command(game: &Game, start: Position, plies: &[Move]) -> String {
    // Sanmill has a handicap only by a FEN.
    let rule_set = game.rules().rule_set();
    let mut command = if start == rule_set.start() && !rule_set.has_handicap() {
        "position startpos".to_owned()
    } else {
        format!("position fen {}", sanmill_fen(&start, 1))
    };
    for (i, token) in plies.iter().copied().chain(game.begun()).flat_map(Move::parts).enumerate() {
        command += &format!("{} {token}", if i == 0 { " moves" } else { "" });
    }
    command
}
