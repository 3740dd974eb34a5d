//! The 16 symmetries of the board: the square's 8, which act on every ring alike, each with or
//! without swapping the outer and inner rings.

use crate::rules::PointSet;

/// One of the square's 8 symmetries: a mirror if bit 2 is set, then bits 0 and 1 quarter turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Turn(pub u8);

impl Turn {
    pub fn all() -> impl Iterator<Item = Turn> + Clone {
        (0..8).map(Turn)
    }

    /// The image of one ring's set of places. The mirror takes place `i` to place `-i`.
    pub const fn apply(self, places: u8) -> u8 {
        let mirrored = if self.0 & 4 != 0 { places.reverse_bits().rotate_left(1) } else { places };
        mirrored.rotate_left(2 * (self.0 & 3) as u32)
    }
}

/// The outer, middle and inner ring's part of `set`.
pub(crate) const fn rings(set: PointSet) -> [u8; 3] {
    let [outer, middle, inner, _] = set.bits().to_le_bytes();
    [outer, middle, inner]
}

/// The inverse of [`rings`].
pub(crate) const fn from_rings([outer, middle, inner]: [u8; 3]) -> PointSet {
    PointSet::from_bits(u32::from_le_bytes([outer, middle, inner, 0]))
}

/// The 16 images of a pair of sets, itself first. A symmetric pair has some of them twice.
pub(crate) fn images(men: [PointSet; 2]) -> impl Iterator<Item = [PointSet; 2]> {
    Turn::all().flat_map(move |turn| {
        let turned = men.map(|set| rings(set).map(|ring| turn.apply(ring)));
        [
            turned.map(from_rings),
            turned.map(|[outer, middle, inner]| from_rings([inner, middle, outer])),
        ]
    })
}
