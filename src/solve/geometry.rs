//! A board as the solver sees it: in the frame of the index, with each kind of ply cut into steps.
//! This is all that the solver knows of a game's lines and edges.

use super::grid::Grid;
use super::lanes::in_ring_mills;
use super::steps::{MIDDLE, MovePath, Movers, ROW, Steps};
use crate::index::ring::Ring;
use crate::index::symmetry::{from_rings, rings, to_frame};
use crate::index::{PlyKind, Sector};
use crate::rules::{Morris, Point, PointSet, Protection};

/// All the steps of one kind of ply.
pub struct Plies {
    /// Those that touch the row ring. With the rings exchanged, they are the lane ring's too.
    pub on_rows: Steps,
    /// Those within the middle ring.
    pub in_middle: Steps,
    /// Those from the row ring to the lane ring, in groups: any of the lifts, then any landing.
    pub across: Vec<[Steps; 2]>,
    /// Whether the lane ring's steps read other middle rings too, so that tiles share their flips.
    pub shares_sources: bool,
}

pub struct Geometry {
    pub points: PointSet,
    /// Each edge, both ways.
    pub slides: Vec<[Point; 2]>,
    pub lines: Vec<PointSet>,
    /// The places where men on all three rings make a mill.
    pub spokes: u8,
    pub protection: Protection,
    placing: Plies,
    sliding: Plies,
    flying: Plies,
    /// The slides of men outside mills, if the shuttle is barred.
    pub loose_sliding: Option<Plies>,
    /// Taking one of the opponent's men.
    pub capturing: Plies,
}

impl Geometry {
    pub fn new(morris: Morris) -> Geometry {
        let board = morris.board();
        let framed = |points: &[Point]| to_frame(board, points.iter().copied().collect());
        let pairs = |set: PointSet| {
            set.into_iter()
                .flat_map(move |from| set.without(from).into_iter().map(move |to| [from, to]))
        };
        let points = to_frame(board, board.points());
        let slides: Vec<[Point; 2]> =
            board.edges().iter().flat_map(|edge| pairs(framed(edge))).collect();
        let lines: Vec<PointSet> = board.lines().iter().map(|line| framed(line)).collect();
        let spokes = lines.iter().fold(0, |spokes, &line| spokes | rings(line)[0] & rings(line)[1]);

        let ring_of = |point: Point| point.index() / 8;
        let plies = |side: usize, movers: Movers, paths: Vec<MovePath>, groups: Vec<PointSet>| {
            let most = if side == 0 { morris.most_captures() } else { 1 };
            let last_rings = |path: &MovePath| path.iter().flatten().map(|&end| ring_of(end)).max();
            let touches_rows =
                |path: &MovePath| path.iter().flatten().any(|&end| ring_of(end) == ROW);
            let (on_rows, in_middle): (Vec<_>, Vec<_>) = paths
                .into_iter()
                .filter(|path| last_rings(path) <= Some(MIDDLE))
                .partition(touches_rows);
            let across = |group: PointSet| {
                let ends: [fn(Point) -> MovePath; 2] =
                    [|from| [Some(from), None], |to| [None, Some(to)]];
                ends.map(|ends| Steps::new(side, movers, spokes, most, group.into_iter().map(ends)))
            };
            Plies {
                shares_sources: on_rows.iter().any(|path| last_rings(path) == Some(MIDDLE)),
                on_rows: Steps::new(side, movers, spokes, most, on_rows.into_iter()),
                in_middle: Steps::new(side, movers, spokes, most, in_middle.into_iter()),
                across: groups.into_iter().map(across).collect(),
            }
        };
        // On a board with no middle ring, an edge joins each midpoint to the same place inside.
        let links =
            slides.iter().filter(|&&[from, to]| ring_of(from) == ROW && ring_of(to) > MIDDLE);
        let links: Vec<_> = links.map(|&[from, _]| PointSet::EMPTY.with(from)).collect();
        let sliding = |movers| {
            plies(0, movers, slides.iter().map(|ends| ends.map(Some)).collect(), links.clone())
        };
        Geometry {
            points,
            lines,
            spokes,
            protection: morris.protection,
            placing: plies(
                0,
                Movers::Any,
                points.into_iter().map(|to| [None, Some(to)]).collect(),
                Vec::new(),
            ),
            sliding: sliding(Movers::Any),
            loose_sliding: morris.bars_shuttle().then(|| sliding(Movers::OutsideMills)),
            flying: plies(
                0,
                Movers::Any,
                pairs(points).map(|ends| ends.map(Some)).collect(),
                vec![from_rings([u8::MAX, 0, 0])],
            ),
            capturing: plies(
                1,
                Movers::Any,
                points.into_iter().map(|from| [Some(from), None]).collect(),
                Vec::new(),
            ),
            slides,
        }
    }

    /// The plies of this kind in `sector`.
    pub fn plies(&self, sector: Sector, kind: PlyKind) -> &Plies {
        match kind {
            PlyKind::Place => &self.placing,
            PlyKind::Move if sector.flies() => &self.flying,
            PlyKind::Move => &self.sliding,
        }
    }

    /// Whether the mover can have a mill in some position of `grid`.
    pub fn may_hold_mill(&self, grid: Grid) -> bool {
        let (middle, [row, lane]) =
            (grid.middle.0[0], [grid.rows, grid.lanes].map(|family| family.counts()[0]));
        in_ring_mills(middle) != 0
            || row.max(lane) >= 3
            || (row.min(lane) >= 1 && middle & self.spokes != 0)
    }

    /// Whether the mover can slide along `middle` and close no mill, whatever the other rings hold.
    pub fn slides_within_middle(&self, Ring([mover, opponent]): Ring) -> bool {
        // A man that comes along the ring from a midpoint to a corner leaves that side open.
        let (midpoints, corners) = (mover & 0xaa, !(mover | opponent | self.spokes));
        let clockwise = midpoints.rotate_left(1) & !(mover.rotate_right(1) & mover.rotate_right(2));
        let back = midpoints.rotate_right(1) & !(mover.rotate_left(1) & mover.rotate_left(2));
        (clockwise | back) & corners != 0
    }

    /// Whether a mill takes none of `men`.
    #[inline(always)]
    pub fn are_safe(&self, men: PointSet) -> bool {
        self.protection == Protection::Always && self.in_mills(men) == men
    }

    /// Those of `men` that stand in a mill.
    #[inline(always)]
    pub fn in_mills(&self, men: PointSet) -> PointSet {
        let [outer, middle, inner] = rings(men);
        let spokes = outer & middle & inner & self.spokes;
        from_rings([
            in_ring_mills(outer) | spokes,
            in_ring_mills(middle) | spokes,
            in_ring_mills(inner) | spokes,
        ])
    }
}
