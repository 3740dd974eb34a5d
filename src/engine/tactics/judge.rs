//! The tables, as a search for a tactic asks them.

use crate::engine::limits::Budget;
use crate::engine::node::Node;
use crate::engine::perfect::oracle::{Halt, Oracle};
use crate::table::{MayWait, Outcome, TableError};

pub(super) struct Judge<'a> {
    oracle: Oracle<'a>,
    /// What the attacker must keep.
    pub outcome: Outcome,
    pub budget: Budget,
    /// A value was not at hand. It was taken to be the one needed, to note all the others.
    is_pending: bool,
}

impl<'a> Judge<'a> {
    pub fn new(oracle: Oracle<'a>, outcome: Outcome, nodes: u64) -> Judge<'a> {
        Judge { oracle, outcome, budget: Budget::untimed(nodes), is_pending: false }
    }

    /// `answer`, unless it rests on a value that was not at hand.
    pub fn sure<T>(&self, answer: T) -> Result<T, Halt> {
        if self.is_pending { Err(TableError::Pending.into()) } else { Ok(answer) }
    }

    /// Whether the game is over in `node`, which is not lost.
    pub fn is_drawn(&self, node: &Node) -> bool {
        node.is_full_and_drawn() || !node.limit(self.oracle.rules.draw_limit).allows(node.quiet + 1)
    }

    /// Whether the attacker still has his outcome, with the defender to move.
    pub fn keeps(&mut self, node: &Node) -> Result<bool, Halt> {
        Ok(self.look(node, Outcome::Loss)? <= -self.outcome)
    }

    /// Whether the defender, who is lost, would not be if the attacker had to move.
    pub fn is_zugzwang(&mut self, node: &Node) -> Result<bool, Halt> {
        Ok(node.hands == [0; 2] && self.look(&node.passed(), Outcome::Draw)? < Outcome::Win)
    }

    fn look(&mut self, node: &Node, needed: Outcome) -> Result<Outcome, Halt> {
        match self.oracle.look_at_outcome(node, &mut self.budget) {
            Err(halt) if halt.is_pending() => {
                self.is_pending = true;
                Ok(needed)
            }
            outcome => outcome,
        }
    }
}
