//! The tables as they apply to one game, whose rules may be stricter than theirs.

use crate::engine::limits::{Budget, Exhausted};
use crate::engine::node::Node;
use crate::rules::{DrawLimit, GameRules};
use crate::table::{Database, MayWait, Outcome, TableError, Value};

/// A probe takes about as long as searching this many positions.
pub(super) const PROBE_NODES: u64 = 200;
/// Where placements count toward the limit, the last so many are played out to learn the count.
const PLACEMENTS_PLAYED_OUT: u8 = 2;

/// Why looking ahead in the tables ended early.
pub(in crate::engine) enum Halt {
    Exhausted,
    Table(TableError),
}

impl From<Exhausted> for Halt {
    fn from(_: Exhausted) -> Halt {
        Halt::Exhausted
    }
}

impl From<TableError> for Halt {
    fn from(error: TableError) -> Halt {
        Halt::Table(error)
    }
}

impl MayWait for Halt {
    fn is_pending(&self) -> bool {
        matches!(self, Halt::Table(error) if error.is_pending())
    }
}

/// The result of looking ahead, or none if it could not be finished. Only a fault of the tables
/// is an error: a value that is missing further on takes nothing from the values in hand.
pub(in crate::engine) fn finished<T>(result: Result<T, Halt>) -> Result<Option<T>, TableError> {
    match result {
        Ok(answer) => Ok(Some(answer)),
        Err(
            Halt::Exhausted | Halt::Table(TableError::Missing { .. } | TableError::NeedsDtc(_)),
        ) => Ok(None),
        Err(Halt::Table(error)) => Err(error),
    }
}

/// Values under a game's rules, apart from those that depend on its history.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Oracle<'a> {
    pub database: &'a Database,
    pub rules: &'a GameRules,
}

impl Oracle<'_> {
    /// Whether values carry a dtm. Under a limit, the shortest win may be one that is too slow to
    /// capture, so they do only without.
    pub fn has_dtm(&self) -> bool {
        self.database.has_dtm() && self.rules.draw_limit == DrawLimit::NONE
    }

    /// The value of `node` for its mover.
    pub fn value(&self, node: &Node) -> Result<Value, TableError> {
        if node.is_lost() {
            return Ok(Value::new(Outcome::Loss, Some(0), self.has_dtm().then_some(0)));
        }
        let value = self.database.probe(&node.position(self.database.rule_set()))?;
        let in_time =
            |dtc| node.limit(self.rules.draw_limit).allows(node.quiet.saturating_add(dtc));
        if !value.dtc().is_none_or(in_time) || self.count_spoils(node, value.outcome())? {
            return Ok(Value::DRAW);
        }
        Ok(Value::new(value.outcome(), value.dtc(), value.dtm().filter(|_| self.has_dtm())))
    }

    /// [`Oracle::value`], paid for from `budget`.
    pub fn look(&self, node: &Node, budget: &mut Budget) -> Result<Value, Halt> {
        budget.spend_slowly(PROBE_NODES)?;
        Ok(self.value(node)?)
    }

    /// The outcome of `node`, paid for from `budget`. It is quicker than the whole value.
    pub fn look_at_outcome(&self, node: &Node, budget: &mut Budget) -> Result<Outcome, Halt> {
        if node.is_lost() || self.database.rule_set() != self.rules.rule_set() {
            return Ok(self.look(node, budget)?.outcome());
        }
        budget.spend_slowly(PROBE_NODES)?;
        Ok(self.database.outcome(&node.position(self.database.rule_set()))?)
    }

    /// Whether counted placements leave too few plies for the win that the tables see in `node`.
    fn count_spoils(&self, node: &Node, outcome: Outcome) -> Result<bool, TableError> {
        let placements = node.hands[0] + node.hands[1];
        // Where men may move instead, there is no knowing when the last placements come.
        if !self.rules.count_placements
            || node.shape.moves_with_men_in_hand
            || outcome == Outcome::Draw
            || !(1..=PLACEMENTS_PLAYED_OUT).contains(&placements)
        {
            return Ok(false);
        }
        // The winner needs one move that still wins, and the loser one that does not lose.
        for step in node.steps() {
            let after = -self.value(&node.after(step, true))?.outcome();
            if after >= outcome.max(Outcome::Draw) {
                return Ok(outcome == Outcome::Loss);
            }
        }
        Ok(outcome == Outcome::Win)
    }
}

/// The plies that the winner keeps down: to the end where that is known, else to a conversion.
pub(super) fn distance(value: Value) -> Option<u32> {
    value.dtm().or(value.dtc())
}
