//! What is being solved for, and so what the values in a cell mean.
//!
//! | Cell | Values |
//! |---|---|
//! | [`Outcomes`] | 0 is a loss, 1 a draw and 3 a win. Sectors with cycles add dtc. |
//! | [`Bytes`] | dtm: `k` is a loss in `2k` plies, 127 a draw, and `255 - k` a win in `2k + 1`. |
//!
//! The winner makes the last move, so the parity of a dtm says who wins.

use super::kernel::{Bits, Bytes, Cell, LANES, Outcomes};
use crate::table::bars::{Score, WON};
use crate::table::format::{Content, DRAW, LOSS, WIN};

pub trait Metric: Cell {
    /// The file that holds these values.
    const CONTENT: Content;
    /// The file that holds the ply at which a position of a sector with cycles was decided.
    const DISTANCE: Content;
    const DRAW: u8;

    /// The least value of an exit that wins by `ply`, which is 1 or more.
    fn winning_exit(ply: u8) -> u8;
    /// The least value of an exit that puts off a loss beyond `ply`.
    fn holding_exit(ply: u8) -> u8;
    /// The ply at which a best exit of this value, which is no draw, may decide its position.
    fn exit_decides(value: u8) -> u8;
    /// Turns a byte of a file into what it is worth to move to those positions.
    fn from_child(byte: u8) -> u8;
    /// The same for cells that hold the values of a file.
    fn from_children(cells: &mut [Self]);
    /// Turns a byte of values into a byte of their file.
    fn to_file(byte: u8) -> u8;
    /// The score of one value of a file.
    fn score(stored: u8) -> Score;
    /// The value of a move with this score.
    fn of_score(score: Score) -> u8;
    /// Gives these `lanes` a value.
    fn set(&mut self, lanes: Bits, value: u8);
    /// Turns the values of positions into what it is worth to move to them.
    fn negate(cells: &mut [Self]);
    /// The lanes in which `other` has another value.
    fn differs(&self, other: &Self) -> Bits;
}

impl Metric for Outcomes {
    const CONTENT: Content = Content::Outcomes;
    const DISTANCE: Content = Content::Dtc;
    const DRAW: u8 = DRAW;

    fn winning_exit(_: u8) -> u8 {
        WIN
    }

    fn holding_exit(_: u8) -> u8 {
        DRAW
    }

    fn exit_decides(_: u8) -> u8 {
        1
    }

    #[inline(always)]
    fn from_child(byte: u8) -> u8 {
        !((byte & 0x55) << 1 | (byte >> 1) & 0x55)
    }

    #[inline(always)]
    fn from_children(cells: &mut [Self]) {
        Self::negate(cells);
    }

    #[inline(always)]
    fn to_file(byte: u8) -> u8 {
        byte
    }

    #[inline]
    fn score(stored: u8) -> Score {
        [-WON, 0, 0, WON][usize::from(stored % 4)]
    }

    fn of_score(score: Score) -> u8 {
        [LOSS, DRAW, WIN][(score.signum() + 1) as usize]
    }

    fn set(&mut self, lanes: Bits, value: u8) {
        for (bit, plane) in self.iter_mut().enumerate() {
            *plane = if value >> bit & 1 == 0 { *plane & !lanes } else { *plane | lanes };
        }
    }

    #[inline(always)]
    fn negate(cells: &mut [Self]) {
        cells.iter_mut().for_each(|cell| *cell = [!cell[1], !cell[0]]);
    }

    fn differs(&self, other: &Self) -> Bits {
        (self[0] ^ other[0]) | (self[1] ^ other[1])
    }
}

impl Metric for Bytes {
    const CONTENT: Content = Content::Dtm;
    const DISTANCE: Content = Content::Dtm;
    const DRAW: u8 = 127;

    fn winning_exit(ply: u8) -> u8 {
        255 - (ply - 1) / 2
    }

    fn holding_exit(ply: u8) -> u8 {
        ply / 2 + 1
    }

    fn exit_decides(value: u8) -> u8 {
        if value > Self::DRAW { 2 * (255 - value) + 1 } else { 2 * value }
    }

    #[inline(always)]
    fn from_child(byte: u8) -> u8 {
        match byte {
            0 => Self::DRAW,
            _ if byte % 2 == 1 => 255 - byte / 2,
            _ => byte / 2,
        }
    }

    #[inline(always)]
    fn from_children(cells: &mut [Self]) {
        let bytes = bytemuck::must_cast_slice_mut::<_, u8>(cells);
        bytes.iter_mut().for_each(|byte| *byte = Self::from_child(*byte));
    }

    #[inline(always)]
    fn to_file(byte: u8) -> u8 {
        match byte {
            _ if byte == Self::DRAW => 0,
            _ if byte < Self::DRAW => 2 * byte + 1,
            _ => (255 - byte).wrapping_mul(2).wrapping_add(2),
        }
    }

    #[inline]
    fn score(stored: u8) -> Score {
        let won = WON + 1 - Score::from(stored);
        if stored == 0 { 0 } else { [won, -won][usize::from(stored % 2)] }
    }

    fn of_score(score: Score) -> u8 {
        let half = ((WON - score.abs()) / 2) as u8;
        [half, Self::DRAW, u8::MAX - half][(score.signum() + 1) as usize]
    }

    fn set(&mut self, lanes: Bits, value: u8) {
        let bytes = bytemuck::cast_mut::<Bytes, [u8; LANES]>(self).iter_mut().enumerate();
        bytes.filter(|&(lane, _)| lanes.value(lane) == 1).for_each(|(_, byte)| *byte = value);
    }

    #[inline(always)]
    fn negate(cells: &mut [Self]) {
        for byte in bytemuck::must_cast_slice_mut::<_, u8>(cells) {
            *byte = Self::from_child(Self::to_file(*byte));
        }
    }

    fn differs(&self, other: &Self) -> Bits {
        let [own, other] = [self, other].map(bytemuck::cast_ref::<Bytes, [u8; LANES]>);
        let lanes = (0..if own == other { 0 } else { LANES }).filter(|&i| own[i] != other[i]);
        bytemuck::cast(lanes.fold(0u128, |bits, lane| bits | 1 << lane))
    }
}
