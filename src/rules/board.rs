//! The board as data: its lines of three, and the edges and mills that follow from them.

use super::{Point, PointSet};

/// The 16 lines of three, each from end to end: four sides of each ring, then four spokes.
pub const LINES: [[Point; 3]; 16] = {
    let mut lines = [[Point::at(0); 3]; 16];
    let mut i = 0;
    while i < 12 {
        let (ring, corner) = (i / 4 * 8, i % 4 * 2);
        lines[i] = line(ring + corner, ring + corner + 1, ring + (corner + 2) % 8);
        i += 1;
    }
    while i < 16 {
        let midpoint = i % 4 * 2 + 1;
        lines[i] = line(midpoint, midpoint + 8, midpoint + 16);
        i += 1;
    }
    lines
};

/// The 32 edges along which a man slides.
pub const EDGES: [[Point; 2]; 32] = {
    let mut edges = [[Point::at(0); 2]; 32];
    let mut i = 0;
    while i < 32 {
        edges[i] = [LINES[i / 2][i % 2], LINES[i / 2][i % 2 + 1]];
        i += 1;
    }
    edges
};

const fn line(a: usize, b: usize, c: usize) -> [Point; 3] {
    [Point::at(a), Point::at(b), Point::at(c)]
}

const NEIGHBOURS: [PointSet; 24] = {
    let mut sets = [PointSet::EMPTY; 24];
    let mut i = 0;
    while i < EDGES.len() {
        let [a, b] = EDGES[i];
        sets[a.index()] = sets[a.index()].with(b);
        sets[b.index()] = sets[b.index()].with(a);
        i += 1;
    }
    sets
};

const LINE_SETS: [PointSet; 16] = {
    let mut sets = [PointSet::EMPTY; 16];
    let mut i = 0;
    while i < LINES.len() {
        sets[i] = sets[i].with(LINES[i][0]).with(LINES[i][1]).with(LINES[i][2]);
        i += 1;
    }
    sets
};

const LINES_THROUGH: [[PointSet; 2]; 24] = {
    let mut through = [[PointSet::EMPTY; 2]; 24];
    let mut i = 0;
    while i < 3 * LINES.len() {
        let point = LINES[i / 3][i % 3].index();
        through[point][!through[point][0].is_empty() as usize] = LINE_SETS[i / 3];
        i += 1;
    }
    through
};

impl Point {
    /// The points one edge away.
    #[inline]
    pub const fn neighbours(self) -> PointSet {
        NEIGHBOURS[self.index()]
    }

    /// The two lines of three through this point.
    #[inline]
    pub const fn lines(self) -> [PointSet; 2] {
        LINES_THROUGH[self.index()]
    }
}

impl PointSet {
    /// Whether these men fill a line through `point`.
    #[inline]
    pub const fn has_mill_at(self, point: Point) -> bool {
        let [first, second] = point.lines();
        self.contains_all(first) | self.contains_all(second)
    }

    /// Those of these men that stand in a mill.
    #[inline]
    pub fn in_mills(self) -> PointSet {
        let full = LINE_SETS.into_iter().filter(|&line| self.contains_all(line));
        full.fold(PointSet::EMPTY, |all, line| all | line)
    }

    /// Those of these men that may be captured: the ones outside mills, or all if there are none.
    #[inline]
    pub fn capturable(self) -> PointSet {
        let loose = self - self.in_mills();
        if loose.is_empty() { self } else { loose }
    }
}
