//! What a puzzle is about.

use std::fmt;

use super::LONGEST_WIN;
use super::solution::Solution;
use crate::engine::Feature;
use crate::rules::{DrawLimit, Ending, Move, Position, Side};
use crate::table::{Outcome, Value};

/// A kind of puzzle. Most puzzles are of several. It prints as `win-in`, `hold` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "service", derive(utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Theme {
    /// The line is the shortest win against the longest defence, of up to nine plies.
    WinIn,
    /// The only move that wins.
    Win,
    /// The only move that holds the draw.
    Hold,
    /// The first move opens a mill, and the second closes it again.
    OpenMill,
    /// The first move closes a mill, and must take the right man.
    CloseMill,
    /// The first move stands where the opponent was about to close a mill.
    Block,
    /// The line leaves the opponent without a move.
    ShutIn,
    /// Each side has three men, all on the board.
    Three,
    /// The first move makes a double threat, and wins.
    DoubleThreat,
    /// The first move sets up a running mill, and wins.
    RunningMill,
    /// The first move wins only because the opponent has to reply.
    Zugzwang,
}

impl Theme {
    /// Every theme.
    pub const ALL: &[Theme] = &[
        Theme::WinIn,
        Theme::Win,
        Theme::Hold,
        Theme::OpenMill,
        Theme::CloseMill,
        Theme::Block,
        Theme::ShutIn,
        Theme::Three,
        Theme::DoubleThreat,
        Theme::RunningMill,
        Theme::Zugzwang,
    ];

    /// The name, as `--theme` and JSON spell it.
    pub const fn name(self) -> &'static str {
        [
            "win-in",
            "win",
            "hold",
            "open-mill",
            "close-mill",
            "block",
            "shut-in",
            "three",
            "double-threat",
            "running-mill",
            "zugzwang",
        ][self as usize]
    }

    /// The outcome of its puzzles, if they all have the same.
    pub(crate) const fn outcome(self) -> Option<Outcome> {
        match self {
            Theme::WinIn | Theme::Win | Theme::ShutIn => Some(Outcome::Win),
            Theme::DoubleThreat | Theme::RunningMill | Theme::Zugzwang => Some(Outcome::Win),
            Theme::Hold => Some(Outcome::Draw),
            _ => None,
        }
    }

    /// Whether a position of this `value` can have the theme.
    pub(super) fn fits_position(self, position: &Position, value: Value) -> bool {
        match self {
            _ if self.outcome().is_some_and(|own| own != value.outcome()) => false,
            Theme::WinIn => value.dtc().is_none_or(|dtc| dtc <= LONGEST_WIN),
            Theme::OpenMill => Feature::Mills.count(position, position.turn()) > 0,
            Theme::Three => {
                !position.is_placing() && Side::BOTH.iter().all(|&side| position.total(side) == 3)
            }
            _ => true,
        }
    }

    /// Whether a puzzle with this solution can have it.
    pub(super) fn fits_solution(self, position: &Position, mv: Move) -> bool {
        let (side, takes) = (position.turn(), mv.capture().is_some());
        let is_at = |it: Feature, side, point: Option<_>| {
            !takes && point.is_some_and(|point| it.points(position, side).contains(point))
        };
        let makes =
            |it: Feature| it.count(position, side) == 0 && it.count(&position.after(mv), side) > 0;
        match self {
            Theme::OpenMill => is_at(Feature::Mills, side, mv.from()),
            Theme::CloseMill => takes,
            Theme::Block => is_at(Feature::OpenMills, !side, mv.to()),
            Theme::DoubleThreat => makes(Feature::DoubleThreat),
            Theme::RunningMill => makes(Feature::RunningMills),
            _ => true,
        }
    }

    /// Whether a puzzle that fits so far has it.
    pub(super) fn fits_line(self, line: &Solution) -> bool {
        match self {
            Theme::WinIn => line.is_short_win,
            Theme::OpenMill => line.plies().nth(2).is_some_and(|(before, second)| {
                let men = line.start.men(line.start.turn());
                let stood = |mill: [_; 3]| mill.iter().all(|&point| men.contains(point));
                before.mills_closed_by(second).any(stood)
            }),
            Theme::ShutIn => {
                line.end().ending(DrawLimit::NONE)
                    == Some(Ending::Blocked { winner: line.start.turn() })
            }
            _ => true,
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
