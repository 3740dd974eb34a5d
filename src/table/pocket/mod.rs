//! The *pocket*: a set of positions that its player need never leave, and in which he never loses.
//!
//! It keeps about a quarter of the positions after placing, and a book for the placements. The others
//! follow from those by a few plies of search. `docs/pocket.md` explains the choice.

pub(super) mod list;
pub(super) mod net;
pub(super) mod predict;
mod range;
mod search;
#[cfg(test)]
mod tests;
#[cfg(not(target_family = "wasm"))]
mod train;
#[cfg(not(target_family = "wasm"))]
mod write;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::format::{Content, TableId};
use super::store::TableStore;
use super::{Disk, Source, TableError};
use crate::index::Sector;
use crate::rules::{DrawLimit, Move, Position, RuleSet};

/// The places of the outer, middle and inner ring that are *even*. Every edge has one even end.
const EVEN: [u8; 3] = [0x55, 0xaa, 0x55];

/// The book ends where this many men are left in both hands together.
const BOOK_HANDS: u8 = 2;

impl TableId {
    /// The files of a pocket for the game of `rule_set`.
    pub(crate) fn pocket(rule_set: RuleSet) -> Vec<TableId> {
        let rule_set = rule_set.with_draw_limit(DrawLimit::NONE);
        let ids = |sector| Content::POCKET.map(|content| TableId { rule_set, sector, content });
        let ids = rule_set.sectors().into_iter().flat_map(ids);
        ids.filter(|id| id.sector.is_in_pocket(id.content)).collect()
    }
}

impl Sector {
    /// Whether a pocket has a file of `content` for it. Of a sector and its partner, that is the
    /// one whose mover is ahead, which takes the less room.
    fn is_in_pocket(self, content: Content) -> bool {
        let [mover, opponent] = [0, 1].map(|i| (self.men[i] + self.hands[i], self.hands[i]));
        match self.partner() {
            Some(_) => mover > opponent || (mover == opponent && content == Content::Safe),
            None => content == Content::Safe && self.is_in_book(),
        }
    }

    /// Whether the pocket lists the few positions that its own placements lead to here.
    pub(crate) fn is_in_book(self) -> bool {
        !self.has_dtc() && self.hands[0] + self.hands[1] >= BOOK_HANDS
    }

    /// Whether the pocket keeps only the positions with an even number of the mover's men on even
    /// points. A slide changes that number by one, so the others are two plies from those.
    fn is_halved(self) -> bool {
        let has_middle = self.morris.board().rings().len() == 3;
        self.hands == [0, 0]
            && has_middle
            && !self.morris.flies(self.men[0].min(self.men[1]).into())
    }
}

/// What an [unbeatable](crate::engine::Level::Unbeatable) player needs: far less than the tables,
/// but it knows no values. Any number of threads may share one.
///
/// ```
/// use merels::{Men, Pocket, RuleSet, Solver};
///
/// let (root, rules) = (tempfile::tempdir()?, RuleSet::new(Men::new(3)?, Default::default()));
/// Solver::new(&root, rules).pocket(true).run()?;
///
/// let pocket = Pocket::open(&root, rules)?;
/// assert!(!pocket.safe_moves(&rules.start())?.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Pocket(TableStore);

impl Pocket {
    /// Opens the pocket under `root` for the game of `rule_set`. It serves every draw limit.
    ///
    /// # Errors
    ///
    /// [`TableError::NoPocket`] unless all its files are there.
    pub fn open(root: impl AsRef<Path>, rule_set: RuleSet) -> Result<Pocket, TableError> {
        Pocket::from_source(Arc::new(Disk(root.as_ref().into())), rule_set)
    }

    pub(crate) fn from_source(
        source: Arc<dyn Source>,
        rule_set: RuleSet,
    ) -> Result<Pocket, TableError> {
        let rule_set = rule_set.with_draw_limit(DrawLimit::NONE);
        match source.find(rule_set)? {
            Some(found) if found.pocket == Some(true) => {
                Ok(Pocket(TableStore::new(source, rule_set)))
            }
            _ => Err(TableError::NoPocket { root: source.root().into(), rule_set }),
        }
    }

    /// Its game, with no draw limit.
    pub fn rule_set(&self) -> RuleSet {
        self.0.rule_set
    }

    /// The moves that it knows to be safe. Who plays one has one again after any reply, and so
    /// never loses. Other moves may be as good, and a position with none need not be lost.
    ///
    /// # Errors
    ///
    /// [`TableError::Impossible`] if the position is of another game, and [`TableError::Damaged`]
    /// if a file is.
    pub fn safe_moves(&self, position: &Position) -> Result<Vec<Move>, TableError> {
        self.rule_set().check(position)?;
        self.safe_among(*position, position.legal_moves(), &|| false)
    }

    /// The same among `moves`, which it tries in their order. Once it is `hurried`, one is enough.
    pub(crate) fn safe_among(
        &self,
        position: Position,
        moves: impl IntoIterator<Item = Move>,
        hurried: &dyn Fn() -> bool,
    ) -> Result<Vec<Move>, TableError> {
        search::safe_among(&self.0, position, moves, hurried)
    }
}

impl fmt::Debug for Pocket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (root, rule_set) = (self.0.source.root(), self.rule_set());
        f.debug_struct("Pocket").field("root", &root).field("rule_set", &rule_set).finish()
    }
}

/// Puts the slot at `offset` of a block in the set.
#[inline(always)]
pub(crate) fn insert(values: &mut [u8], offset: usize) {
    values[offset / 4] |= 1 << (offset % 4 * 2);
}
