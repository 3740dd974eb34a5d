//! The pocket's *book*: a safe placement for whatever the opponent has placed.
//!
//! All the safe positions of the placing phase would take as much room as the rest of the pocket.
//! So it goes forward from the start, and keeps only those that its own replies lead to.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::pocket::{BREAKS, Drafts, HOLDS};
use super::{SolveError, Solver};
use crate::index::Sector;
use crate::rules::{DrawLimit, Position};
use crate::table::format::{Content, TableId};
use crate::table::pocket::insert;
use crate::table::writer::Folder;

/// How many replies it keeps for its first placements, so that its games differ. Later it has one,
/// and any that transpose.
const CHOICES: [usize; 2] = [4, 2];

type BookSlots = HashMap<Sector, BTreeSet<u64>>;

/// Writes those files of the book that are `wanted`, and reports each.
pub fn write(
    solver: &Solver,
    folder: &Folder,
    drafts: &Drafts,
    wanted: &[TableId],
    report: &dyn Fn(&TableId),
) -> Result<(), SolveError> {
    if wanted.is_empty() {
        return Ok(());
    }
    // The positions with the opponent to move, and those that his moves lead to.
    let (mut book, mut asked) = (BookSlots::new(), HashMap::<Sector, Vec<u64>>::new());
    let (start, [white, black]) = (place(&drafts.rule_set.start()), drafts.sides()?);
    asked.entry(start.0).or_default().extend(white.then_some(start.1));
    book.entry(start.0).or_default().extend(black.then_some(start.1));
    let needs_book = |sector: Sector| sector.children().any(Sector::is_in_book);
    for sector in drafts.rule_set.sectors().into_iter().rev().filter(|it| it.is_in_book()) {
        let members = book.remove(&sector).unwrap_or_default();
        if let Some(&id) = wanted.iter().find(|id| id.sector == sector) {
            folder.write_set(id, |run| {
                let mut values = vec![0; Content::Safe.bytes(run.end - run.start) as usize];
                for slot in members.range(run.clone()) {
                    insert(&mut values, (slot - run.start) as usize);
                }
                solver.check_stop().map(|()| values)
            })?;
            report(&id);
        }
        if sector.children().any(needs_book) {
            for child in members.iter().flat_map(|&slot| children(sector.position_at(slot))) {
                let (sector, slot) = place(&child);
                asked.entry(sector).or_default().push(slot);
            }
        }
        let mut slots = asked.remove(&sector).unwrap_or_default();
        slots.sort_unstable();
        slots.dedup();
        if !slots.is_empty() && needs_book(sector) {
            answer(solver, drafts, sector, &slots, &mut book)?;
        }
    }
    Ok(())
}

/// Sees to it that `book` has a reply for each of `slots`, in which the pocket is to place.
fn answer(
    solver: &Solver,
    drafts: &Drafts,
    sector: Sector,
    slots: &[u64],
    book: &mut BookSlots,
) -> Result<(), SolveError> {
    let mut values = HashMap::new();
    for child in sector.children() {
        let all = values.entry(child).or_insert(Vec::new());
        drafts.open(child)?.cursor().read(0..child.layout().slots(), all)?;
        book.entry(child).or_default();
    }
    let placed = usize::from(drafts.rule_set.men().get() - sector.hands[0]);
    for &slot in slots {
        solver.check_stop()?;
        let position = sector.position_at(slot);
        if position.legal_moves().iter().any(|&mv| is_over(&position.after(mv))) {
            continue;
        }
        let rate = |child: Position| {
            let (sector, slot) = place(&child);
            let value = Content::Outcomes.value(&values[&sector], slot as usize);
            // If the opponent would not hold in the pocket's place, he has erred.
            let (punishes, is_known) = (value & HOLDS == 0, book[&sector].contains(&slot));
            (value & BREAKS == 0)
                .then(|| (Reverse((punishes, is_known, lead(&child))), sector, slot))
        };
        let mut replies: Vec<_> = children(position).filter_map(rate).collect();
        replies.sort_unstable();
        replies.dedup();
        for (_, sector, slot) in replies.into_iter().take(*CHOICES.get(placed).unwrap_or(&1)) {
            book.entry(sector).or_default().insert(slot);
        }
    }
    Ok(())
}

/// How much better the side that has just moved stands: by men, and then by room to slide.
fn lead(position: &Position) -> [isize; 2] {
    let (board, mover) = (position.board(), position.turn());
    let empty = board.points() - (position.men(mover) | position.men(!mover));
    let [own, other] = [!mover, mover].map(|side| {
        let men = position.men(side);
        [men.len(), men.into_iter().map(|man| (board.neighbours(man) & empty).len()).sum()]
    });
    [0, 1].map(|i| own[i] as isize - other[i] as isize)
}

fn is_over(position: &Position) -> bool {
    position.ending(DrawLimit::NONE).is_some()
}

fn children(position: Position) -> impl Iterator<Item = Position> {
    position.legal_moves().into_iter().map(move |mv| position.after(mv))
}

fn place(position: &Position) -> (Sector, u64) {
    let sector = Sector::of(position).expect("no safe position has a move that ends the game");
    (sector, sector.slot_of(position))
}
