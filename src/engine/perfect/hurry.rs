//! The winning move that ends the game soonest, where that is too far off to prove.
//!
//! The nearest capture need not be on the way to the end: it may take the wrong man, or come
//! before the mill that would take the next. So a search over winning moves looks past captures.
//! At its horizon a position counts for its dtc and a generous allowance for the men still to be
//! taken. Since a dtc is exact, nothing is learnt before the capture, and a position whose capture
//! is beyond the horizon is not searched at all. That leaves so few that the search gets deep.

use std::collections::HashMap;

use super::oracle::{Halt, Oracle};
use crate::engine::limits::Budget;
use crate::engine::node::Node;
use crate::table::{Outcome, together};

/// A position whose estimate leaves so many plies to spare is taken to be won in time.
const MARGIN: u32 = 6;
/// This allowance is so near the truth that it is searched only in the first few plies.
const SLIGHT: u32 = 6;
const SLIGHT_PLIES: u32 = 6;

/// What is known of a position that the winner wins.
#[derive(Clone, Copy)]
struct HurryEntry {
    dtc: u32,
    /// The plies allowed for what follows the next capture.
    allowance: u32,
    /// The last answer of each kind, no and yes, with the plies asked about and the depth.
    answers: [Option<(u32, u32)>; 2],
    /// The key of the child that last settled the question in the mover's favour.
    best: u64,
}

impl HurryEntry {
    const fn estimate(&self) -> u32 {
        self.dtc + self.allowance
    }
}

/// A search that can be taken up again, with empty hands and tables that have dtc. The winner is to
/// move wherever the plies asked about are odd.
pub(super) struct Hurry<'a> {
    oracle: Oracle<'a>,
    /// The positions after the winning moves, each with its move's number, the best so far first.
    choices: Vec<(usize, Node)>,
    /// How long the game is expected to last after the best.
    plies: u32,
    /// The depth that has been searched in full.
    depth: u32,
    known: HashMap<(u128, bool), Option<HurryEntry>>,
    budget: Budget,
}

impl<'a> Hurry<'a> {
    /// Among `choices`, of which there is one at least, and the first is best by its dtc.
    pub fn new(oracle: Oracle<'a>, choices: Vec<(usize, Node)>) -> Hurry<'a> {
        let (known, budget) = (HashMap::new(), Budget::unlimited());
        Hurry { oracle, choices, plies: 0, depth: 0, known, budget }
    }

    /// The number of the best move so far.
    pub fn best(&self) -> usize {
        self.choices[0].0
    }

    /// Searches ever deeper, until it expects the best move to end the game within `enough` plies,
    /// that move included, or until it sees the end.
    pub fn deepen(&mut self, enough: u32, budget: Budget) -> Result<(), Halt> {
        self.budget = budget;
        if self.depth == 0 {
            let first = self.choices[0].1;
            self.plies = self.know(&first, false)?.map_or(0, |it| it.estimate() & !1);
        }
        while self.plies >= enough && self.depth < self.plies {
            let (depth, first) = (self.depth + 2, self.choices[0].1);
            while !self.ends(&first, self.plies, depth)? {
                self.plies += 2;
                if self.plies > u32::from(u8::MAX) {
                    return Err(Halt::Exhausted);
                }
            }
            for i in 0..self.choices.len() {
                let (number, node) = self.choices[i];
                while self.plies > 0 && self.ends(&node, self.plies - 2, depth)? {
                    self.plies -= 2;
                    if self.best() != number {
                        self.choices[..=i].rotate_right(1);
                    }
                }
            }
            self.depth = depth;
        }
        Ok(())
    }

    /// Whether a search of `depth` expects the winner to end the game within `plies`.
    fn ends(&mut self, node: &Node, plies: u32, depth: u32) -> Result<bool, Halt> {
        let winning = plies % 2 == 1;
        let Some(mut known) = self.know(node, winning)? else { return Ok(false) };
        if known.dtc > plies
            || !node.limit(self.oracle.rules.draw_limit).allows(node.quiet + known.dtc)
        {
            return Ok(false);
        }
        let is_slight = known.allowance == 0
            || known.allowance == SLIGHT && depth + SLIGHT_PLIES < self.depth + 2;
        if known.dtc > depth || is_slight || known.estimate() + MARGIN <= plies {
            return Ok(known.estimate() <= plies);
        }
        match known.answers {
            [Some((asked, deep)), _] if plies <= asked && depth <= deep => return Ok(false),
            [_, Some((asked, deep))] if plies >= asked && depth <= deep => return Ok(true),
            _ => {}
        }
        let mut ends = !winning;
        for child in self.children(node, winning, known.best)? {
            if self.ends(&child, plies - 1, depth - 1)? == winning {
                (ends, known.best) = (winning, child.key());
                break;
            }
        }
        known.answers[usize::from(ends)] = Some((plies, depth));
        self.known.insert((node.state(), winning), Some(known));
        Ok(ends)
    }

    /// The positions after the moves of `node` that keep the outcome: `best`, and then in the order
    /// in which its mover would like their estimates.
    fn children(&mut self, node: &Node, winning: bool, best: u64) -> Result<Vec<Node>, Halt> {
        let children = node.steps().into_iter().map(|step| node.after(step, false));
        let estimated = |child| Ok::<_, Halt>(self.know(&child, !winning)?.map(|it| (child, it)));
        let mut children: Vec<_> =
            together(children.map(estimated))?.into_iter().flatten().collect();
        children.sort_by_key(|(child, known)| {
            (child.key() != best, if winning { known.estimate() } else { !known.estimate() })
        });
        Ok(children.into_iter().map(|(child, _)| child).collect())
    }

    /// What is known of `node`, unless the winner does not win it.
    fn know(&mut self, node: &Node, winning: bool) -> Result<Option<HurryEntry>, Halt> {
        self.budget.spend(2)?;
        if let Some(&known) = self.known.get(&(node.state(), winning)) {
            return Ok(known);
        }
        let value = self.oracle.look(&Node { quiet: 0, ..*node }, &mut self.budget)?;
        let is_won = value.outcome() == if winning { Outcome::Win } else { Outcome::Loss };
        let known = value.dtc().filter(|_| is_won).map(|dtc| {
            let allowance = allowance(if winning { *node } else { node.passed() }, dtc);
            HurryEntry { dtc, allowance, answers: [None; 2], best: 0 }
        });
        self.known.insert((node.state(), winning), known);
        Ok(known)
    }
}

/// The plies that the mover in `winner` seldom needs more than, from the capture that is `dtc`
/// away to the end. With too few the search would put off that capture, so as not to see past it.
///
/// Seven men keep two mills and take a man every few plies. Fewer need a long squeeze against
/// four, and then beat three that fly at once or not at all. A dtc does not show that the loser may
/// capture first, which costs a strong winner much time.
fn allowance(winner: Node, dtc: u32) -> u32 {
    let threat = if winner.passed().closing_points() == 0 { 0 } else { 16 };
    match winner.totals.map(u32::from).into() {
        _ if dtc == 0 => 0,
        (8.., 3) if dtc > 3 || dtc > 1 && threat > 0 => 8 + threat,
        (_, ..=3) => 0,
        (7.., loser) => 14 + 4 * (loser - 4) + threat,
        (4.., 4) if winner.shape.morris.flies(3) => SLIGHT,
        (_, loser) => 40 + 4 * (loser - 4),
    }
}
