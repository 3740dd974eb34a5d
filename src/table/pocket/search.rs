//! The search from a position that a pocket leaves out to those that it keeps.

use std::collections::HashMap;

use super::EVEN;
use crate::index::Sector;
use crate::index::symmetry::from_rings;
use crate::rules::{DrawLimit, Move, Position, Side};
use crate::table::TableError;
use crate::table::format::Content;
use crate::table::store::TableStore;

pub fn safe_among(
    store: &TableStore,
    position: Position,
    moves: impl IntoIterator<Item = Move>,
    hurried: &dyn Fn() -> bool,
) -> Result<Vec<Move>, TableError> {
    let (own, mut safe) = (position.turn(), Vec::new());
    let mut search = PocketSearch { store, own, known: HashMap::new(), gives_up: &|| false };
    for mv in moves {
        let mut holds = None;
        for captures in 0.. {
            if holds.is_some() || (search.gives_up)() {
                break;
            }
            holds = search.holds(position.after(mv), captures)?;
        }
        if holds == Some(true) {
            safe.push(mv);
            search.gives_up = hurried;
        }
    }
    Ok(safe)
}

/// Finds out whether positions are in the set of the side `own`.
struct PocketSearch<'a> {
    store: &'a TableStore,
    own: Side,
    /// The answers so far, each with the captures that its search could follow.
    known: HashMap<Position, (Option<bool>, u8)>,
    gives_up: &'a dyn Fn() -> bool,
}

impl PocketSearch<'_> {
    /// Each capture may lead to a search of its own, so it follows only so many `captures`, and
    /// then may have no answer.
    fn holds(&mut self, position: Position, captures: u8) -> Result<Option<bool>, TableError> {
        if let Some(ending) = position.ending(DrawLimit::NONE) {
            return Ok(Some(ending.winner() != Some(!self.own)));
        }
        if let Some((sector, content)) = file_of(self.own, &position) {
            return Ok(Some(self.store.value(sector, content, sector.slot_of(&position))? == 1));
        }
        let position = position.with_quiet_plies(0);
        match self.known.get(&position) {
            Some(&(answer, depth)) if answer.is_some() || depth >= captures => return Ok(answer),
            _ if (self.gives_up)() => return Ok(None),
            _ => {}
        }
        // One move settles it if it suits the mover, so those that need no search go first.
        let suits = position.turn() == self.own;
        let child = |mv: Move| {
            let child = position.after(mv);
            let is_searched = file_of(self.own, &child).is_none() && Sector::of(&child).is_some();
            (is_searched, mv.capture().is_some(), child)
        };
        let mut children: Vec<_> = position.legal_moves().into_iter().map(child).collect();
        children.sort_by_key(|&(is_searched, takes, _)| (is_searched, !takes));
        let mut answer = Some(!suits);
        for (is_searched, takes, child) in children {
            let left = captures.checked_sub((is_searched && takes).into());
            match left.map_or(Ok(None), |left| self.holds(child, left))? {
                None => answer = None,
                found if found == Some(suits) => {
                    answer = found;
                    break;
                }
                Some(_) => {}
            }
        }
        self.known.insert(position, (answer, captures));
        Ok(answer)
    }
}

/// The file that says whether `position` is in the set of the side `own`, if one does.
fn file_of(own: Side, position: &Position) -> Option<(Sector, Content)> {
    let sector = Sector::of(position)?;
    let content = if position.turn() == own { Content::Holds } else { Content::Safe };
    let on_even = position.men(position.turn()) & from_rings(EVEN);
    let is_kept = !sector.is_halved() || on_even.len().is_multiple_of(2);
    (is_kept && sector.is_in_pocket(content)).then_some((sector, content))
}
