//! Moves on the row ring and the middle ring, as lists of pairs of rows.
//!
//! A *step* is the moves that do the same to the middle ring and land on the same point, such as
//! "along the row ring to its place 1". It leaves the lane ring alone, so it takes whole rows to
//! whole rows. Whether it closes a mill can depend on the lane ring, but only through one place,
//! where a spoke meets it.

use std::collections::BTreeMap;

use super::lanes::in_ring_mills;
use crate::index::ring::{Family, Ring, leaders};
use crate::index::symmetry::Turn;
use crate::rules::Point;

/// The row ring, which takes the outer ring's points.
pub const ROW: usize = 0;
/// The middle ring.
pub const MIDDLE: usize = 1;

/// The point that a man leaves, and the one that it arrives on. One of them may be missing.
pub type MovePath = [Option<Point>; 2];

/// What a path does to one ring: the place that it empties and the one that it fills, as sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct RingChange([u8; 2]);

impl RingChange {
    fn new(path: MovePath, ring: usize) -> RingChange {
        RingChange(path.map(|end| {
            end.filter(|end| end.index() / 8 == ring).map_or(0, |end| 1 << (end.index() % 8))
        }))
    }

    fn family_after(self, side: usize, family: Family) -> Option<Family> {
        let (mut counts, [leaves, arrives]) =
            (family.counts(), self.0.map(|set| u8::from(set != 0)));
        counts[side] = (counts[side] + arrives).checked_sub(leaves)?;
        Family::new(counts)
    }

    /// What becomes of `ring` if the man is one of `side`, where that is possible.
    fn apply(self, side: usize, mut ring: Ring) -> Option<Ring> {
        let [from, to] = self.0;
        let is_possible = ring.0[side] & from == from && (ring.0[0] | ring.0[1]) & to == 0;
        ring.0[side] ^= from | to;
        is_possible.then_some(ring)
    }
}

/// How many mills the man that lands, or is taken, stands in, as far as that matters.
#[derive(Clone, Copy, Debug)]
pub struct Mills {
    pub count: u8,
    /// Whether there is one more where the lane ring has the third man of the spoke.
    pub if_third: bool,
}

/// The mills along a ring that the man of `men` on `place` stands in.
fn mills_at(men: u8, place: u8) -> u8 {
    let midpoints = in_ring_mills(men) & men.rotate_left(1) & men.rotate_right(1) & 0xaa;
    (midpoints & 0b1000_0011u8.rotate_left(place.into())).count_ones() as u8
}

/// The rows of one family that a step applies to.
#[derive(Debug, Default)]
pub struct Rows {
    /// The family that it leads to, if there is one.
    pub family: Option<Family>,
    /// The rank before and after, by the row ring's part toward mills at the step's focus: its
    /// whole mills if that is on the row ring, else its men on the same spoke.
    pub pairs: [Vec<[u16; 2]>; 3],
}

/// A step, in the grids of one middle ring.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// Its number in [`Steps::rows`].
    number: u16,
    /// The class of the middle ring after it, and the turn that takes that to its leader.
    pub class: u16,
    pub turn: Turn,
    /// The place of its *focus*, the point where a mill matters: where a man lands, or else where
    /// one is taken.
    pub place: u8,
    /// For each list of [`Rows::pairs`].
    pub mills: [Mills; 3],
    /// A place on which the lane ring may have no man of the mover's.
    pub avoids: Option<u8>,
}

/// Which men may take a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Movers {
    Any,
    OutsideMills,
}

/// What the paths of a step have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct StepKey {
    middle: RingChange,
    focus: Point,
    /// Where the man must stand in no mill. On the middle ring, with whether the row ring has a
    /// man of his on the same spoke.
    origin: Option<(Point, bool)>,
}

/// The steps that make up some paths.
pub struct Steps {
    /// Whose man it is: 0 for the mover's.
    pub side: usize,
    /// By the family of the rows, and the step's number.
    rows: Vec<Vec<Rows>>,
    /// For each class of middle ring, the steps that it allows.
    by_class: Vec<Vec<Step>>,
    /// And one of them for each source.
    by_source: Vec<Vec<[u16; 2]>>,
}

impl Steps {
    /// `paths` lie within the row ring and the middle ring. `spokes` are the places where men on
    /// all three rings make a mill. Mills are counted up to `most`.
    pub fn new(
        side: usize,
        movers: Movers,
        spokes: u8,
        most: u8,
        paths: impl Iterator<Item = MovePath>,
    ) -> Steps {
        let mut groups: BTreeMap<StepKey, Vec<(RingChange, Point)>> = BTreeMap::new();
        for path @ [from, to] in paths {
            let focus = to.or(from).expect("a path has an end");
            for is_beside in [false, true] {
                let origin = from.filter(|_| movers == Movers::OutsideMills);
                if !is_beside || origin.is_some_and(|origin| origin.index() / 8 == MIDDLE) {
                    let origin = origin.map(|origin| (origin, is_beside));
                    // Away from the spokes, the other rings make no difference to a mill.
                    let is_apart = focus.index() / 8 == ROW && spokes >> focus.index() & 1 == 0;
                    let shared = if is_apart { Point::at(0) } else { focus };
                    let key =
                        StepKey { middle: RingChange::new(path, MIDDLE), focus: shared, origin };
                    groups.entry(key).or_default().push((RingChange::new(path, ROW), focus));
                }
            }
        }
        // A captured man counts before the step, and one that lands after it.
        let counted = |before: Ring, after: Ring| if side == 0 { after.0[0] } else { before.0[1] };
        let place = |focus: Point| focus.index() as u8 % 8;
        let on_spoke = |focus: Point, men: u8| (men & spokes) >> place(focus) & 1;
        let is_on_rows = |focus: Point| focus.index() / 8 == ROW;

        let rows_of = |family: Family, StepKey { origin, .. }, changes: &[(RingChange, Point)]| {
            let mut rows =
                Rows { family: changes[0].0.family_after(side, family), ..Rows::default() };
            let fits = |ring: &&Ring| match origin {
                Some((man, _)) if is_on_rows(man) => mills_at(ring.0[0], place(man)) == 0,
                Some((man, is_beside)) => on_spoke(man, ring.0[0]) == u8::from(is_beside),
                None => true,
            };
            // Pairs that follow each other then never raise the same row, which would stall them.
            for &(change, focus) in changes {
                for &ring in family.rings().iter().filter(fits) {
                    let Some(after) = change.apply(side, ring) else { continue };
                    let men = counted(ring, after);
                    let list = match is_on_rows(focus) {
                        true => mills_at(men, place(focus)).min(most),
                        false => on_spoke(focus, men),
                    };
                    rows.pairs[usize::from(list)]
                        .push([ring, after].map(|ring| ring.info().ranks[0]));
                }
            }
            rows
        };
        let step = |middle: Ring, number: usize, StepKey { middle: change, focus, origin }| {
            let after = change.apply(side, middle)?;
            let avoids = match origin {
                Some((man, _)) if is_on_rows(man) => {
                    (on_spoke(man, middle.0[0]) == 1).then_some(man)
                }
                Some((man, _)) if mills_at(middle.0[0], place(man)) > 0 => return None,
                Some((man, is_beside)) => is_beside.then_some(man),
                None => None,
            };
            let men = counted(middle, after);
            let mills = [0, 1, 2].map(|list| {
                let (count, two_on_spoke) = match is_on_rows(focus) {
                    true => (list, on_spoke(focus, men) == 1),
                    false => (mills_at(men, place(focus)), list == 1),
                };
                Mills { count: count.min(most), if_third: two_on_spoke && count < most }
            });
            let (class, turn) = (after.info().class, after.info().to_leader.first());
            let (place, avoids) = (place(focus), avoids.map(place));
            Some(Step { number: number as u16, class, turn, place, mills, avoids })
        };
        let steps = |&middle: &Ring| {
            groups
                .keys()
                .enumerate()
                .filter_map(|(number, &key)| step(middle, number, key))
                .collect()
        };
        let (by_class, keys): (Vec<Vec<Step>>, Vec<&StepKey>) =
            (leaders().iter().map(steps).collect(), groups.keys().collect());
        let sources = |steps: &Vec<Step>| {
            let middle = |step: &Step| keys[usize::from(step.number)].middle;
            let alike = steps.chunk_by(|a, b| middle(a) == middle(b));
            alike.map(|steps| [steps[0].number, steps[0].class]).collect()
        };
        Steps {
            side,
            rows: Family::table(|family| {
                groups.iter().map(|(&key, changes)| rows_of(family, key, changes)).collect()
            }),
            by_source: by_class.iter().map(sources).collect(),
            by_class,
        }
    }

    /// The grids that [those steps](Steps::of) may read, by their class of middle ring and their rows.
    #[inline]
    pub fn sources(&self, middle: Ring, rows: Family) -> impl Iterator<Item = (u16, Family)> {
        let rows = &self.rows[rows.index()];
        let steps = self.by_source[usize::from(middle.info().class)].iter();
        steps.filter_map(move |&[number, class]| Some((class, rows[usize::from(number)].family?)))
    }

    /// The steps in a grid with this middle ring, which is a leader, and these rows.
    #[inline]
    pub fn of(&self, middle: Ring, rows: Family) -> impl Iterator<Item = (&Step, &Rows)> {
        let rows = &self.rows[rows.index()];
        let steps = &self.by_class[usize::from(middle.info().class)];
        steps.iter().map(move |step| (step, &rows[usize::from(step.number)]))
    }
}
