//! What a player sees on the board. Reasons, the themes of puzzles and searches all speak of these.

use std::fmt;
use std::str::FromStr;

use super::node::Node;
use super::shape::members;
use crate::rules::{PointSet, Position, Side};

/// Something that a side has, counted as if it were to move. It reads from and prints as `mills`,
/// `open-mills` and so on. Zugzwang takes [the tables](crate::Database::is_zugzwang) to see.
///
/// ```
/// use merels::engine::Feature;
/// use merels::{Position, Side};
///
/// let position: Position = "WW./.../.../W...BB/.../.B./... w 6 6".parse()?;
/// assert_eq!(Feature::OpenMills.count(&position, Side::White), 2);
/// assert_eq!(Feature::DoubleThreat.count(&position, Side::Black), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feature {
    /// The lines that it fills.
    Mills,
    /// The points on which its next move can close a mill.
    OpenMills,
    /// One if it has two open mills or more, and else none.
    DoubleThreat,
    /// The slides from one of its mills that close another.
    RunningMills,
    /// Its men that have no empty neighbour, unless they fly.
    ShutIn,
    /// Its legal moves, whichever men they take.
    Moves,
}

/// A text that names no [`Feature`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no feature {0:?}, only {names}", names = NAMES.join(", "))]
pub struct UnknownFeature(String);

const NAMES: [&str; 6] =
    ["mills", "open-mills", "double-threat", "running-mills", "shut-in", "moves"];

impl Feature {
    /// Every feature.
    pub const ALL: &[Feature] = &[
        Feature::Mills,
        Feature::OpenMills,
        Feature::DoubleThreat,
        Feature::RunningMills,
        Feature::ShutIn,
        Feature::Moves,
    ];

    /// How many `side` has in `position`.
    pub fn count(self, position: &Position, side: Side) -> u32 {
        self.of(&seen_by(position, side))
    }

    /// Where they are: the men of the mills, the points to close, both ends of the slides, and the
    /// men that cannot move or that can.
    pub fn points(self, position: &Position, side: Side) -> PointSet {
        let node = seen_by(position, side);
        node.shape.set(self.word(&node))
    }

    /// How many the mover of `node` has.
    #[inline]
    pub(super) fn of(self, node: &Node) -> u32 {
        let (shape, men, empty) = (&node.shape, node.men[0], node.empty());
        match self {
            Feature::Mills => members(men).map(|man| shape.lines_at(men, man)).sum::<u32>() / 3,
            Feature::DoubleThreat => u32::from(self.word(node) != 0),
            Feature::RunningMills => shuttles(node).count() as u32,
            Feature::OpenMills | Feature::ShutIn => self.word(node).count_ones(),
            Feature::Moves => {
                let placements = if node.is_placing() { empty.count_ones() } else { 0 };
                placements
                    + match node.is_flying() {
                        _ if !node.may_move() => 0,
                        true => men.count_ones() * empty.count_ones(),
                        false => shape.slides(men, empty) - u32::from(node.barred[0] != 0),
                    }
            }
        }
    }

    #[inline]
    fn word(self, node: &Node) -> u32 {
        let (shape, men) = (&node.shape, node.men[0]);
        match self {
            Feature::Mills => men & shape.pairs(men),
            Feature::DoubleThreat if node.closing_points().count_ones() < 2 => 0,
            Feature::OpenMills | Feature::DoubleThreat => node.closing_points(),
            Feature::RunningMills => shuttles(node).fold(0, |all, slide| all | slide),
            Feature::ShutIn if node.is_flying() => 0,
            Feature::ShutIn => men & !shape.neighbours(node.empty()),
            Feature::Moves => men & !Feature::ShutIn.word(node),
        }
    }
}

fn seen_by(position: &Position, side: Side) -> Node {
    let node = Node::from(position);
    if side == position.turn() { node } else { node.passed() }
}

fn shuttles(node: &Node) -> impl Iterator<Item = u32> {
    let (shape, men) = (&node.shape, node.men[0]);
    let slides = members(men & shape.pairs(men))
        .flat_map(|from| members(shape.neighbours(from) & node.empty()).map(move |to| from | to));
    slides.filter(move |&slide| shape.is_shuttle(men, slide))
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize])
    }
}

impl FromStr for Feature {
    type Err = UnknownFeature;
    fn from_str(text: &str) -> Result<Feature, UnknownFeature> {
        let name = text.trim().to_ascii_lowercase().replace(['_', ' '], "-");
        let is_named = |it: &&str| it.trim_end_matches('s') == name.trim_end_matches('s');
        let place = NAMES.iter().position(is_named).ok_or_else(|| UnknownFeature(text.into()))?;
        Ok(Feature::ALL[place])
    }
}
