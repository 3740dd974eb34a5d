//! What a position looks worth to the mover without looking ahead, in hundredths of a man.

use crate::engine::node::Node;
use crate::rules::Position;

const MAN: i32 = 100;

/// The worth of so many slides. The last few count most, since having none loses.
const FREEDOM: [i32; 16] = [-110, -70, -45, -27, -14, -3, 6, 14, 21, 27, 32, 37, 41, 45, 48, 51];

/// The worth of flying, which makes up for much of the fourth man.
const WINGS: i32 = 45;

/// The worth of the mover's men, apart from mills about to close.
#[inline(always)]
fn standing(node: &Node) -> i32 {
    let (shape, men, empty) = (&node.shape, node.men[0], node.empty());
    let material = MAN * i32::from(node.totals[0]) + if node.is_flying() { WINGS } else { 0 };
    if node.is_flying() && !node.is_placing() {
        return material + FREEDOM[8];
    }
    let thirds = shape.pairs(men);
    let structure = 3 * (thirds & !node.men[1]).count_ones() as i32;
    let slides = shape.slides(men, empty) as usize;
    let freedom = match node.hands[0] {
        0 => FREEDOM[slides.min(15)],
        // A man in hand stands for the two slides or so that it will have.
        hand => {
            FREEDOM[8]
                + 6 * (slides as i32 + 2 * i32::from(hand) - 8)
                + 4 * (men & shape.crossings()).count_ones() as i32
        }
    };
    material + structure + freedom
}

/// The worth of `node`, in which the game goes on, if the mover were to close no mill.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1"))]
pub(in crate::engine) fn evaluate(node: &Node) -> i32 {
    let passed = node.passed();
    let threats = passed.closing_points();
    // One threat can often be blocked, but two cannot.
    let danger = match (threats, threats & threats.wrapping_sub(1)) {
        (0, _) => 0,
        (_, 0) if node.lands_anywhere() => 8,
        (_, 0) => 30,
        _ => 70,
    };
    standing(node) - standing(&passed) - danger + 6
}

/// How good `node` looks for its mover. The other side tries the least first.
pub(in crate::engine) fn prospects(node: &Node) -> i32 {
    evaluate(node) + if node.closing_points() == 0 { 0 } else { MAN }
}

/// The mover's lead in `position`, with nothing for having the move.
pub(in crate::engine) fn balance(position: &Position) -> i32 {
    let node = Node::from(position);
    (evaluate(&node) - evaluate(&node.passed())) / 2 + MAN * i32::from(position.setup().owed)
}

/// Easy's view of `node`: the men, the mills that can close at once, and little else.
pub(in crate::engine) fn glance(node: Node) -> i32 {
    if node.is_lost() {
        return -(super::WIN - 1);
    }
    if node.is_full_and_drawn() {
        return 0;
    }
    let open = |node: Node| node.closing_points().count_ones() as i32;
    let men = i32::from(node.totals[0]) - i32::from(node.totals[1]);
    MAN * men + 40 * open(node).min(2) - 10 * open(node.passed()).min(2)
}
