//! The `position` command, in which a capture is a token of its own.
//!
//! The client is the referee. Where its rules may go on though ours have drawn the game, the game
//! goes on.

use super::machine::Refusal;
use super::rules::ClientRules;
use crate::lines::quoted;
use crate::notation::Reader;
use crate::rules::{Ending, Game, GameRules, Move};
use crate::series::dialect::is_early_flight;

/// The client's game.
pub(super) struct Situation {
    pub game: Game,
    /// The moves to choose from.
    pub moves: Vec<Move>,
    /// The number of the move that is due.
    pub number: u32,
    /// The number of the first move that the client gave.
    pub first_number: u32,
}

/// The words of a `position`: where the game starts, and the tokens since.
pub(super) struct PositionCommand<'a> {
    game: Game,
    pub is_start: bool,
    pub first_number: u32,
    /// There are none without the word `moves`.
    tokens: Option<Vec<&'a str>>,
}

impl<'a> PositionCommand<'a> {
    /// Reads `startpos [moves ...]` or `fen FEN [moves ...]`.
    pub fn parse(text: &'a str, rules: GameRules) -> Result<PositionCommand<'a>, Refusal> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let mut parts = words.splitn(2, |&word| word == "moves");
        let (head, tokens) = (parts.next().unwrap_or_default(), parts.next().map(<[_]>::to_vec));
        let unfit = |cause: &dyn std::fmt::Display| Refusal::new("invalid_fen", cause);
        let (start, first_number) = match head {
            ["startpos"] => (rules.rule_set().start(), 1),
            ["fen", fen @ ..] => {
                let read = Reader::only(rules.rule_set()).position_in_game(&fen.join(" "));
                let (start, record) = read.map_err(|cause| unfit(&cause))?;
                (start, record.map_or(1, |record| record.move_number(0)))
            }
            _ => {
                let cause = "expected `startpos` or `fen FEN`, then `moves`";
                let cause = format!("{cause}, found {}", quoted(text));
                return Err(Refusal::new("invalid_position_command", cause));
            }
        };
        let game = Game::from_position(rules, start).map_err(|cause| unfit(&cause))?;
        Ok(PositionCommand { game, is_start: head == ["startpos"], first_number, tokens })
    }

    /// Plays the tokens. `before` is given the game before each.
    fn replay(&self, mut before: impl FnMut(&mut Game, Move)) -> Result<Game, Refusal> {
        let mut game = self.game.clone();
        for (i, &word) in self.tokens.iter().flatten().enumerate() {
            let refuse = |code, cause: &dyn std::fmt::Display| Refusal {
                action: Some((i, word.into())),
                ..Refusal::new(code, format!("move {} {}: {cause}", i + 1, quoted(word)))
            };
            let token = game.position().board().parse_move(word);
            let token = token.map_err(|cause| refuse(TRUNCATED, &cause))?;
            before(&mut game, token);
            game.play_in_part(token)
                .map_err(|it| refuse("position_history_illegal_action", &it))?;
        }
        Ok(game)
    }

    /// The same as a referee, for whom nothing follows the end of the game.
    pub fn replay_strictly(&self, mut before: impl FnMut(&Game, Move)) -> Result<Game, Refusal> {
        if self.tokens.as_ref().is_some_and(Vec::is_empty) {
            return Err(Refusal::new(TRUNCATED, "no token follows `moves`"));
        }
        self.replay(|game, token| before(game, token))
    }
}

const TRUNCATED: &str = "position_history_truncated";

impl Situation {
    /// Reads the words of a `position`.
    pub fn parse(text: &str, client: &ClientRules) -> Result<Situation, Refusal> {
        let rules = client.get().map_err(|cause| Refusal::new("unsupported_rules", cause))?;
        let command = PositionCommand::parse(text, rules)?;
        let mut plies = command.game.position().turn() as usize;
        let mut game = match client.is_strict {
            true => command.replay_strictly(|_, _| {})?,
            false => command.replay(|game, _| {
                if game.ending().is_some() {
                    plies += game.moves().len();
                    *game = afresh(game);
                }
            })?,
        };
        let number = command.first_number + (plies + game.moves().len()) as u32 / 2;
        let is_endgame = rules.draw_limit.at(game.position()).plies() != rules.draw_limit.plies();
        let is_only_ours = !client.has_limit && !client.is_strict && !is_endgame;
        if game.ending() == Some(Ending::DrawLimit) && is_only_ours {
            game = afresh(&game);
        }
        let mut moves = game.legal_moves();
        moves.retain(|&mv| client.takes_early_flights() || !is_early_flight(game.position(), mv));
        Ok(Situation { game, moves, number, first_number: command.first_number })
    }
}

/// `game` from its last position on, with no history and the count at zero.
fn afresh(game: &Game) -> Game {
    Game::starting_at(*game.rules(), game.position().with_quiet_plies(0))
}

#[test]
fn a_fen_keeps_its_move_number() {
    let client = ClientRules::new(GameRules::default(), false);
    let fen = |words: &str| Situation::parse(words, &client).unwrap().fen();
    let given = "fen ********/********/OO**@@** w p p 2 7 2 7 0 0 -1 -1 -1 -1 0 0 3 ids:nodes";
    assert_eq!(fen(given), given);
    assert!(fen(&format!("{given} moves d6 f4")).ends_with(" 4 ids:nodes"));
}

#[test]
fn a_strict_client_is_played_for_the_limit_that_it_is_refereed_by() {
    let mut client = ClientRules::new(GameRules::default(), false);
    client.is_strict = true;
    let game = Situation::parse("startpos", &client).unwrap().game;
    assert_eq!(game.rules().draw_limit.plies(), Some(100));
}
