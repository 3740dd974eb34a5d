//! What is being solved for, as values of `D` bits that are greater the better they are.
//!
//! | `D` | Values |
//! |---|---|
//! | 2 | Outcomes: 0 is a loss, 1 a draw and 3 a win. The moving phase adds dtc. |
//! | 8 | dtm: `k` is a loss in `2k` plies, 127 a draw, and `255 - k` a win in `2k + 1`. |
//!
//! The winner makes the last move, so the parity of a dtm says who wins.

use crate::table::format::{Content, DRAW, WIN};

pub const OUTCOMES: usize = 2;
pub const DTM: usize = 8;

pub struct Metric<const D: usize>;

impl<const D: usize> Metric<D> {
    /// The file that holds these values.
    pub const CONTENT: Content = if D == DTM { Content::Dtm } else { Content::Outcomes };
    /// The file that holds the ply at which a moving position was decided.
    pub const DISTANCE: Content = if D == DTM { Content::Dtm } else { Content::Dtc };
    pub const DRAW: u8 = if D == DTM { 127 } else { DRAW };

    /// The least value of a capture that wins by `ply`, which is 1 or more.
    pub const fn winning_capture(ply: u8) -> u8 {
        if D == DTM { 255 - (ply - 1) / 2 } else { WIN }
    }

    /// The least value of a capture that puts off a loss beyond `ply`.
    pub const fn holding_capture(ply: u8) -> u8 {
        if D == DTM { ply / 2 + 1 } else { DRAW }
    }

    /// The ply at which a best capture of this value may decide its position, and whether it wins.
    pub const fn capture_decides(value: u8) -> (u8, bool) {
        match (D, value > Self::DRAW) {
            (DTM, true) => (2 * (255 - value) + 1, true),
            (DTM, false) => (2 * value, false),
            (_, wins) => (1, wins),
        }
    }

    /// Whether any position can be won, or else lost, at `ply`. Under dtc a loser whose every move
    /// captures is lost at ply 1, which starts a thin second chain of the other parity.
    pub const fn can_decide(wins: bool, ply: u8) -> bool {
        wins == (ply % 2 == 1) || (D != DTM && ply > 0)
    }

    /// Turns a byte of a file into what it is worth to move to those positions.
    #[inline(always)]
    pub const fn from_child(byte: u8) -> u8 {
        match D {
            DTM if byte == 0 => Self::DRAW,
            DTM if byte % 2 == 1 => 255 - byte / 2,
            DTM => byte / 2,
            _ => !((byte & 0x55) << 1 | (byte >> 1) & 0x55),
        }
    }

    /// Turns a byte of values into a byte of their file.
    #[inline(always)]
    pub const fn to_file(byte: u8) -> u8 {
        match D {
            DTM if byte == Self::DRAW => 0,
            DTM if byte < Self::DRAW => 2 * byte + 1,
            DTM => (255 - byte).wrapping_mul(2).wrapping_add(2),
            _ => byte,
        }
    }
}
