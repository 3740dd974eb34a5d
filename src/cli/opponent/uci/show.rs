//! The commands that show the position and need no search: `eval`, `fen`, `moves` and `d`.

use anyhow::Result;

use super::position::Situation;
use super::report;
use crate::cli::board::TextBoard;
use crate::engine::Engine;
use crate::notation::sanmill_fen;
use crate::rules::Ending;

impl Situation {
    pub fn eval(&self, engine: &Engine) -> Result<String> {
        let position = *self.game.position();
        let score = match self.game.ending() {
            Some(ending) => report::final_score(ending),
            None => report::score(engine.assess(&self.game)?, position.turn()),
        };
        Ok(format!("info eval score {score}"))
    }

    pub fn fen(&self) -> String {
        format!("fen {}", sanmill_fen(self.game.position(), self.number))
    }

    pub fn tokens(&self) -> String {
        let mut tokens: Vec<_> = self.moves.iter().map(|mv| mv.first_part()).collect();
        tokens.dedup();
        tokens.iter().fold("moves".into(), |line, token| format!("{line} {token}"))
    }

    pub fn diagram(&self) -> String {
        let position = *self.game.position();
        let board = TextBoard::new(&position).to_string();
        let side = position.turn().to_string().to_lowercase();
        let (winner, reason) = self.game.ending().map_or((-1, 0), |ending| self.codes(ending));
        format!(
            "{}position: {position}\nside: {side}\nwinner: {winner}\noutcome_reason: {reason}",
            anstream::adapter::strip_str(&board)
        )
    }

    /// Sanmill's numbers for who has won and why, from which its clients learn the result.
    fn codes(&self, ending: Ending) -> (i8, u8) {
        let reason = match ending {
            Ending::TwoMen { .. } | Ending::Resignation { .. } => 1,
            Ending::FullBoard => 3,
            Ending::Blocked { .. } if self.game.position().empty_points().is_empty() => 4,
            Ending::Repetition => 5,
            Ending::Blocked { .. } => 6,
            _ => 8,
        };
        (ending.winner().map_or(2, |winner| winner as i8), reason)
    }
}
