//! Our own notation, in which [`Position`] and [`Move`] parse and serialise.

use std::str::FromStr;

use serde::ser::SerializeStruct;

use crate::rules::{
    Board, Captures, Ending, Impossible, Men, Morris, Move, Point, PointSet, Position, Setup, Side,
};

/// Why a text is not a position or a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// The text does not follow the notation.
    #[error("{0}")]
    Syntax(String),
    /// The text is well formed, but no game has such a position.
    #[error("impossible position: {0}")]
    Impossible(#[from] Impossible),
}

fn expected(what: &str, found: &str) -> ParseError {
    let found: String = found.chars().take(60).collect();
    ParseError::Syntax(format!("expected {what}, found {found:?}"))
}

fn men_on(board: &Board, text: &str) -> Option<[PointSet; 2]> {
    if !text.split('/').map(str::len).eq(board.ranks().iter().map(|rank| rank.len())) {
        return None;
    }
    let mut men = [PointSet::EMPTY; 2];
    for (&point, letter) in
        board.ranks().iter().copied().flatten().zip(text.bytes().filter(|&b| b != b'/'))
    {
        match letter.to_ascii_uppercase() {
            b'W' => men[0] = men[0].with(point),
            b'B' => men[1] = men[1].with(point),
            b'.' => {}
            _ => return None,
        }
    }
    Some(men)
}

impl Board {
    /// Reads the parts of a position on this board.
    pub fn parse_setup(&self, text: &str) -> Result<Setup, ParseError> {
        let mut fields: Vec<&str> = text.split_whitespace().take(9).collect();
        let is_bar = |field: &mut &str| field.to_ascii_lowercase().starts_with("barred:");
        let bars: Vec<&str> = std::iter::from_fn(|| fields.pop_if(is_bar)).collect();
        let owed = fields.pop_if(|last| "xxx".contains(&last.to_ascii_lowercase()));
        let (men, side, white, black, quiet) = match fields[..] {
            [men, side, white, black] => (men, side, white, black, "0"),
            [men, side, white, black, quiet] => (men, side, white, black, quiet),
            _ => {
                return Err(expected("BOARD SIDE WHITE_IN_HAND BLACK_IN_HAND [QUIET_PLIES]", text));
            }
        };
        let hand = |text: &str| text.parse().map_err(|_| expected("a number of men in hand", text));
        let mut setup = Setup {
            men: men_on(self, men).ok_or_else(|| {
                let ranks: Vec<String> =
                    self.ranks().iter().map(|rank| ".".repeat(rank.len())).collect();
                expected(&format!("a board like {}, with W and B for men", ranks.join("/")), men)
            })?,
            turn: match side {
                "w" | "W" => Side::White,
                "b" | "B" => Side::Black,
                _ => return Err(expected("w or b for the side to move", side)),
            },
            hands: [hand(white)?, hand(black)?],
            quiet_plies: quiet.parse().map_err(|_| expected("a count of quiet plies", quiet))?,
            owed: owed.map_or(0, str::len) as u8,
            barred: [None; 2],
        };
        for bar in bars {
            let slide = match self.parse_move(&bar["barred:".len()..]) {
                Ok(Move::Slide { from, to, captures }) if captures.is_empty() => Some([from, to]),
                _ => None,
            };
            let side =
                slide.and_then(|[from, _]| setup.men.iter().position(|it| it.contains(from)));
            let side = side.filter(|&side| setup.barred[side].is_none());
            let wanted = || expected("at most one slide of each side's, as in barred:d6-d7", bar);
            setup.barred[side.ok_or_else(wanted)?] = slide;
        }
        Ok(setup)
    }

    /// Reads a move on this board.
    pub fn parse_move(&self, text: &str) -> Result<Move, ParseError> {
        let text = text.trim();
        let point = |name: &str| {
            self.point(name).ok_or_else(|| {
                expected("a move like d2, d2-d3 or d2-d3xb4, on points of the board", text)
            })
        };
        let mut parts = text.split(['x', 'X']);
        let step = parts.next().unwrap_or_default();
        let captures: Captures = parts.map(point).collect::<Result<_, _>>()?;
        Ok(match step.split_once('-') {
            Some((from, to)) => Move::Slide { from: point(from)?, to: point(to)?, captures },
            None if step.is_empty() && !captures.is_empty() => Move::Capture(captures),
            None => Move::Place { to: point(step)?, captures },
        })
    }
}

/// Reads on the standard board. [`Board::parse_setup`] reads on any.
impl FromStr for Setup {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Setup, ParseError> {
        Morris::STANDARD.board().parse_setup(text)
    }
}

/// Reads a position of the nine-men game. For any other, parse a [`Setup`] and validate it.
impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Position, ParseError> {
        Ok(text.parse::<Setup>()?.validate(Men::NINE)?)
    }
}

/// Reads on the standard board. [`Board::parse_move`] reads on any.
impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Move, ParseError> {
        Morris::STANDARD.board().parse_move(text)
    }
}

impl serde::Serialize for Position {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl serde::Serialize for Point {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl serde::Serialize for Ending {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Ending", 3)?;
        fields.serialize_field("reason", self.reason())?;
        fields.serialize_field("winner", &self.winner())?;
        fields.serialize_field("words", &self.to_string())?;
        fields.end()
    }
}
