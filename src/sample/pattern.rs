//! A board with points that may hold anything.

use super::SampleError;
use crate::index::symmetry;
use crate::rules::{Board, PointSet, Position};

/// A board in which `W` is a man of the mover's, `B` one of the opponent's, `.` an empty point and
/// `?` anything. A position matches if any of its 16 images does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// For each image, the points that matter and the men on them, both sides in one word.
    masks: [u64; 16],
    men: [u64; 16],
}

fn word([mover, opponent]: [PointSet; 2]) -> u64 {
    u64::from(mover.bits()) << 32 | u64::from(opponent.bits())
}

impl Pattern {
    /// Reads a sign for each point of `board`, as in a position. Slashes and blanks do not count.
    ///
    /// # Errors
    ///
    /// It has another sign, or too few or too many.
    pub fn new(board: &Board, text: &str) -> Result<Pattern, SampleError> {
        let fault = |cause: String| Err(SampleError::Conditions(format!("the pattern {cause}")));
        let signs: Vec<char> =
            text.chars().filter(|&it| it != '/' && !it.is_whitespace()).collect();
        if let Some(sign) = signs.iter().find(|it| !"WwBb.?".contains(**it)) {
            return fault(format!("has {sign:?}, where only W, B, . and ? may stand"));
        }
        let (points, ranks) = (board.ranks().concat(), board.ranks().iter());
        let rows: Vec<usize> = text.split('/').map(|it| it.replace(' ', "").trim().len()).collect();
        if signs.len() != points.len()
            || rows.len() > 1 && !ranks.clone().map(|it| it.len()).eq(rows)
        {
            let blank: Vec<_> = ranks.map(|rank| "?".repeat(rank.len())).collect();
            return fault(format!("must have a sign for each point, as in {}", blank.join("/")));
        }
        let with = |wanted: &str| -> PointSet {
            points.iter().zip(&signs).filter(|it| wanted.contains(*it.1)).map(|it| *it.0).collect()
        };
        let images = |sets| {
            let mut images = symmetry::images(board, sets).map(word);
            std::array::from_fn(|_| images.next().unwrap_or_default())
        };
        Ok(Pattern { masks: images([with("WwBb."); 2]), men: images([with("Ww"), with("Bb")]) })
    }

    /// Whether `position` has it.
    #[inline]
    pub fn matches(&self, position: &Position) -> bool {
        let men = word([position.men(position.turn()), position.men(!position.turn())]);
        self.masks.iter().zip(&self.men).fold(false, |any, (mask, it)| any | (men & mask == *it))
    }
}
