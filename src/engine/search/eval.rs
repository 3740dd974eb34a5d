//! What a position looks worth to the mover without looking ahead, in hundredths of a man.

use crate::engine::node::{MIDPOINTS, Node, pairs, slides};

const MAN: i32 = 100;

/// The four points with four neighbours.
const CROSSINGS: u32 = MIDPOINTS & 0xff00;

/// The worth of so many slides. The last few count most, since having none loses.
const FREEDOM: [i32; 16] = [-110, -70, -45, -27, -14, -3, 6, 14, 21, 27, 32, 37, 41, 45, 48, 51];

/// The worth of so many men. The fourth is worth little, since three may fly.
const MATERIAL: [i32; 10] = [0, 0, 0, 345, 400, 500, 600, 700, 800, 900];

/// The worth of the mover's men, apart from mills about to close.
#[inline(always)]
fn standing(node: &Node) -> i32 {
    let (men, empty) = (node.men[0], node.empty());
    let material = MATERIAL[usize::from(node.totals[0])];
    if node.is_flying() {
        return material + FREEDOM[8];
    }
    let thirds = pairs(men);
    let structure = 3 * (thirds & !node.men[1]).count_ones() as i32;
    let slides = slides(men, empty) as usize;
    let freedom = match node.hands[0] {
        0 => FREEDOM[slides.min(15)],
        // A man in hand stands for the two slides or so that it will have.
        hand => {
            FREEDOM[8]
                + 6 * (slides as i32 + 2 * i32::from(hand) - 8)
                + 4 * (men & CROSSINGS).count_ones() as i32
        }
    };
    material + structure + freedom
}

/// The worth of `node`, in which the game goes on, if the mover were to close no mill.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1"))]
pub(super) fn evaluate(node: &Node) -> i32 {
    let passed = node.passed();
    let threats = passed.closing_points();
    // One threat can often be blocked, but two cannot.
    let danger = match (threats, threats & threats.wrapping_sub(1)) {
        (0, _) => 0,
        (_, 0) if node.is_placing() || node.is_flying() => 8,
        (_, 0) => 30,
        _ => 70,
    };
    standing(node) - standing(&passed) - danger + 6
}

/// Easy's view of `node`: the men, the mills that can close at once, and little else.
pub(in crate::engine) fn glance(node: Node) -> i32 {
    if node.is_lost() {
        return -(super::WIN - 1);
    }
    let open = |node: Node| node.closing_points().count_ones() as i32;
    let men = i32::from(node.totals[0]) - i32::from(node.totals[1]);
    MAN * men + 40 * open(node).min(2) - 10 * open(node.passed()).min(2)
}
