//! What both ends of the protocol need: a game's rules as options, and its moves as a command.

use crate::notation::{SanmillOptions, sanmill_fen};
use crate::rules::{Game, GameRules, Morris, Move, Position, Variant, half_ply};

pub(super) const LIMIT: &str = "NMoveRule";
pub(super) const MOVES_IN_PLACING: &str = "MayMoveInPlacingPhase";
// Sanmill does not have these.
pub(super) const VARIANT: &str = "Variant";
pub(super) const EARLY_FLIGHTS: &str = "MayFlyWithMenInHand";
pub(super) const MAX_PLIES: &str = "MaxPlies";
pub(super) const COUNT_PLACEMENTS: &str = "CountPlacements";

/// The option `name` in the one form that its spellings share.
pub(super) fn key(name: &str) -> String {
    name.split_whitespace().collect::<String>().to_ascii_lowercase()
}

/// The options that state `rules`, with their values.
pub(super) fn rule_options(rules: GameRules, early_flights: bool) -> Vec<(&'static str, String)> {
    // A board that Sanmill lacks is told by `Variant`, and the rest as if on the standard one.
    let morris = Morris { variant: Variant::default(), ..rules.morris };
    let sanmills = SanmillOptions::describing(rules)
        .or_else(|_| SanmillOptions::describing(GameRules { morris, ..rules }))
        .expect("Sanmill has the standard board");
    let rest = [
        (EARLY_FLIGHTS, early_flights.to_string()),
        (MAX_PLIES, rules.max_plies.unwrap_or(0).to_string()),
        (COUNT_PLACEMENTS, rules.count_placements.to_string()),
    ];
    [(VARIANT, rules.morris.variant.to_string())].into_iter().chain(sanmills).chain(rest).collect()
}

/// Whether `mv` is a flight by a side with a man in hand, which Sanmill's Lasker Morris lacks.
pub(super) fn is_early_flight(position: &Position, mv: Move) -> bool {
    let is_far = |(from, to)| !position.board().neighbours(from).contains(to);
    position.hand(position.turn()) > 0 && mv.from().zip(mv.to()).is_some_and(is_far)
}

/// The command that gives an engine `start`, the plies after it, and any move that has yet to take
/// its man.
pub(super) fn position_command(
    game: &Game,
    start: Position,
    plies: &[Move],
    begun: Option<Move>,
) -> String {
    let mut command = if start == game.rules().rule_set().start() {
        "position startpos".to_owned()
    } else {
        format!("position fen {}", sanmill_fen(&start, 1))
    };
    for (i, token) in plies.iter().copied().chain(begun).flat_map(half_ply::halves).enumerate() {
        command += &format!("{} {token}", if i == 0 { " moves" } else { "" });
    }
    command
}
