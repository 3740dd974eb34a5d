//! Moves on the row ring and the middle ring, as lists of pairs of rows.
//!
//! A [`Step`] is one move of the board, such as "from the row ring's place 0 to its place 1". It
//! leaves the lane ring alone, so it takes whole rows to whole rows. Whether it closes a mill can
//! depend on the lane ring, but only through one place, where a spoke meets it.

use std::sync::LazyLock;

use super::lanes::in_ring_mills;
use crate::index::ring::{Family, Ring};
use crate::rules::{EDGES, Point};

/// The row ring, which takes the outer ring's points.
pub const ROW: usize = 0;
/// The middle ring.
pub const MIDDLE: usize = 1;

/// A man of `side` leaves `from`, arrives on `to`, or both.
#[derive(Clone, Copy, Debug)]
struct Change {
    side: usize,
    from: Option<Point>,
    to: Option<Point>,
}

/// The rows that a step applies to in one family.
#[derive(Debug, Default)]
pub struct Rows {
    /// The family that it leads to.
    pub family: Family,
    /// The rank before and after. In the second list the row ring does its part toward a mill at
    /// the step's focus: a whole mill if that is on the row ring, else a man on the same spoke.
    pub pairs: [Vec<[u16; 2]>; 2],
}

#[derive(Debug)]
pub struct Step {
    change: Change,
    /// The point where a mill matters: where a man lands, or else where one is taken.
    focus: Point,
    rows: Vec<Rows>,
}

impl Change {
    /// What becomes of the ring with this number, if the change is possible on it.
    fn apply(self, number: usize, ring: Ring) -> Option<Ring> {
        let place = |point: Option<Point>| {
            point.filter(|p| p.index() / 8 == number).map_or(0, |p| 1u8 << (p.index() % 8))
        };
        let (from, to) = (place(self.from), place(self.to));
        let mut after = ring;
        after.0[self.side] ^= from | to;
        (ring.0[self.side] & from == from && (ring.0[0] | ring.0[1]) & to == 0).then_some(after)
    }
}

impl Step {
    fn new(side: usize, from: Option<Point>, to: Option<Point>) -> Step {
        let focus = to.or(from).expect("a step changes something");
        let mut step = Step { change: Change { side, from, to }, focus, rows: Vec::new() };
        step.rows = Family::table(|family| {
            let mut rows = Rows::default();
            for ring in family.rings() {
                let Some((after, men)) = step.apply(ROW, *ring) else { continue };
                let toward_mill = if step.focus_ring() == ROW { in_ring_mills(men) } else { men };
                rows.family = after.info().family;
                rows.pairs[usize::from(toward_mill >> step.focus_place() & 1)]
                    .push([ring.info().ranks[0], after.info().ranks[0]]);
            }
            rows
        });
        step
    }

    /// The ring after the step, and the men on it that count toward a mill at the focus.
    pub fn apply(&self, number: usize, ring: Ring) -> Option<(Ring, u8)> {
        let after = self.change.apply(number, ring)?;
        Some((after, if self.change.to.is_some() { after } else { ring }.0[self.side()]))
    }

    /// Whose man it is: 0 for the mover's.
    pub fn side(&self) -> usize {
        self.change.side
    }

    pub fn focus_ring(&self) -> usize {
        self.focus.index() / 8
    }

    pub fn focus_place(&self) -> usize {
        self.focus.index() % 8
    }

    pub fn rows(&self, family: Family) -> &Rows {
        &self.rows[family.index()]
    }
}

/// All the steps of one kind of move.
pub struct Steps {
    /// Those that touch the row ring. With the rings exchanged, they are the lane ring's too.
    pub on_rows: Vec<Step>,
    /// Those within the middle ring.
    pub in_middle: Vec<Step>,
}

impl Steps {
    fn new(side: usize, ends: impl Iterator<Item = [Option<Point>; 2]>) -> Steps {
        let within = |ends: &[Option<Point>; 2], rings: &[usize]| {
            ends.iter().flatten().all(|point| rings.contains(&(point.index() / 8)))
        };
        let (in_middle, on_rows) = ends
            .filter(|ends| within(ends, &[ROW, MIDDLE]))
            .partition(|ends| within(ends, &[MIDDLE]));
        let steps = |ends: Vec<[Option<Point>; 2]>| {
            ends.into_iter().map(|[from, to]| Step::new(side, from, to)).collect()
        };
        Steps { on_rows: steps(on_rows), in_middle: steps(in_middle) }
    }
}

fn points() -> impl Iterator<Item = Option<Point>> {
    Point::ALL.into_iter().map(Some)
}

pub static PLACEMENTS: LazyLock<Steps> =
    LazyLock::new(|| Steps::new(0, points().map(|to| [None, to])));
pub static SLIDES: LazyLock<Steps> = LazyLock::new(|| {
    Steps::new(0, EDGES.into_iter().flat_map(|[a, b]| [[a, b].map(Some), [b, a].map(Some)]))
});
/// The flights that leave the lane ring alone.
pub static FLIGHTS: LazyLock<Steps> = LazyLock::new(|| {
    Steps::new(
        0,
        points().flat_map(|from| points().filter(move |&to| to != from).map(move |to| [from, to])),
    )
});
/// Picking up one of the mover's men: the first half of a flight to the lane ring.
pub static LIFTS: LazyLock<Steps> =
    LazyLock::new(|| Steps::new(0, points().map(|from| [from, None])));
/// Taking one of the opponent's men.
pub static CAPTURES: LazyLock<Steps> =
    LazyLock::new(|| Steps::new(1, points().map(|from| [from, None])));
