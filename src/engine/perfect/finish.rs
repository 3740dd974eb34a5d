//! The shortest win against the longest defence, where it is short and the tables have no dtm.
//!
//! The search asks whether the game ends within so many plies, for ever more of them. The winner
//! is to move when their number is odd. The tables rule out every move that does not win, and every
//! position whose next conversion is too far off. No such line repeats a position, so history
//! does not matter.

use std::collections::HashMap;

use quick_cache::unsync::Cache;

use super::oracle::{Halt, Oracle, finished};
use crate::engine::limits::Budget;
use crate::engine::node::{Node, NodeStep};
use crate::engine::search::prospects;
use crate::rules::{Ending, GameRules, Move, Position};
use crate::table::{Database, Outcome, TableError, if_at_hand};

/// The longest win looked for.
pub(crate) const LONGEST_FINISH: u32 = 15;
/// No distance in the tables is longer.
const MOST_PLIES: u32 = 250;
/// With fewer plies left than this, searching is quicker than asking the tables.
const PROBED_PLIES: u32 = 6;
/// The most positions remembered, at about 60 bytes each.
const MEMORY: usize = 1 << 20;
const NEVER: u32 = u32::MAX;

/// What is known of the plies that a position has left.
#[derive(Clone, Copy)]
struct FinishEntry {
    at_least: u32,
    at_most: u32,
    /// The move that last settled the question in the mover's favour.
    best: NodeStep,
}

/// Searches for short wins, which learn from each other.
pub(crate) struct Finish<'a> {
    oracle: Oracle<'a>,
    budget: Budget,
    known: Cache<u128, FinishEntry>,
}

impl<'a> Finish<'a> {
    /// For games under `rules`, which must not count placements.
    pub fn new(database: &'a Database, rules: &'a GameRules) -> Finish<'a> {
        let oracle = Oracle { database, rules };
        Finish { oracle, budget: Budget::unlimited(), known: Cache::new(MEMORY) }
    }

    /// Best play from `start`, which goes on and has this `outcome`, if it ends the game within
    /// [`LONGEST_FINISH`] plies and that is found in `nodes` positions.
    pub fn line(
        &mut self,
        start: &Position,
        outcome: Outcome,
        nodes: u64,
    ) -> Result<Option<Vec<Move>>, TableError> {
        if outcome == Outcome::Draw {
            return Ok(None);
        }
        self.budget = Budget::untimed(nodes);
        let length = finished(self.length(start, outcome == Outcome::Win))?;
        let Some(plies) = length.flatten() else { return Ok(None) };
        self.budget = Budget::unlimited();
        finished(self.trace(*start, plies))
    }

    /// Whether the winner, who is to move in `position`, is found in `nodes` positions to end the
    /// game within `plies`.
    pub fn is_won_within(
        &mut self,
        position: &Position,
        plies: u32,
        nodes: u64,
    ) -> Result<bool, TableError> {
        let Some(fewer) = plies.checked_sub(1) else { return Ok(false) };
        self.budget = Budget::untimed(nodes);
        Ok(finished(self.ends(&Node::from(position), fewer | 1))? == Some(true))
    }

    /// The draw that comes before the win or the loss of `position`, with `left` plies to go: by the
    /// game's length, or where Sanmill calls the draws, by the limit. All such questions together
    /// take no more work than [`Finish::within`] allows, and past that only distances tell.
    pub fn draw_before(
        &mut self,
        position: &Position,
        left: Option<u32>,
    ) -> Result<Option<Ending>, TableError> {
        if !self.oracle.rules.sanmill_draws && left.is_none_or(|left| left > MOST_PLIES) {
            return Ok(None);
        }
        let node = Node::from(position);
        let value = self.oracle.value(&node)?;
        if value.outcome() == Outcome::Draw {
            return Ok(None);
        }
        if left.is_some() && value.dtm().or(value.dtc()) > left {
            return Ok(Some(Ending::GameLength));
        }
        let is_late = finished(if_at_hand(|| self.blocks_too_late(&node, &mut HashMap::new())))?;
        if is_late.flatten() == Some(true) {
            return Ok(Some(Ending::DrawLimit));
        }
        let Some(left) = left.filter(|&left| left <= LONGEST_FINISH && value.dtm().is_none())
        else {
            return Ok(None);
        };
        let is_odd = u32::from(value.outcome() == Outcome::Win);
        let ends = match left.checked_sub((left ^ is_odd) & 1) {
            Some(plies) => finished(if_at_hand(|| self.ends(&node, plies)))?.flatten(),
            None => Some(false),
        };
        Ok((ends == Some(false)).then_some(Ending::GameLength))
    }

    /// Allows `nodes` positions for the questions that follow.
    pub fn within(self, nodes: u64) -> Finish<'a> {
        Finish { budget: Budget::untimed(nodes), ..self }
    }

    /// Whether the winner needs a block on the limit's last ply, and that is a draw here. Only a
    /// position with no ply to spare can, so the search stays on the longest lines.
    fn blocks_too_late(
        &mut self,
        node: &Node,
        seen: &mut HashMap<u128, bool>,
    ) -> Result<bool, Halt> {
        let GameRules { sanmill_draws: true, draw_limit, .. } = *self.oracle.rules else {
            return Ok(false);
        };
        let value = self.oracle.look(node, &mut self.budget)?;
        let Some(dtc) =
            value.dtc().filter(|dtc| Some(node.quiet + dtc) == node.limit(draw_limit).plies())
        else {
            return Ok(false);
        };
        if let Some(&known) = seen.get(&node.state()) {
            return Ok(known);
        }
        // The loser needs one such move, and the winner must have no other.
        let is_winner = value.outcome() == Outcome::Win;
        let mut is_late = is_winner || dtc == 0;
        for child in node.steps().into_iter().map(|step| node.after(step, false)) {
            let keeps = self.oracle.look(&child, &mut self.budget)?.outcome() == -value.outcome();
            if keeps && (child.quiet > 0 && self.blocks_too_late(&child, seen)?) != is_winner {
                is_late = !is_winner;
                break;
            }
        }
        seen.insert(node.state(), is_late);
        Ok(is_late)
    }

    fn length(&mut self, start: &Position, winning: bool) -> Result<Option<u32>, Halt> {
        for plies in (2 - u32::from(winning)..=LONGEST_FINISH).step_by(2) {
            if self.move_for(start, plies)?.is_some() == winning {
                return Ok(Some(plies));
            }
        }
        Ok(None)
    }

    /// The moves of a game that best play ends in exactly `plies`.
    fn trace(&mut self, mut position: Position, plies: u32) -> Result<Vec<Move>, Halt> {
        let mut moves = Vec::new();
        for left in (1..=plies).rev() {
            let mv = match left {
                2 => position.legal_moves().into_iter().max_by_key(|mv| mv.capture().is_some()),
                // The loser's best move is one that would have held out for two plies fewer.
                _ => self.move_for(&position, if left % 2 == 1 { left } else { left - 2 })?,
            };
            let mv = mv.expect("the length is exact");
            position = position.after(mv);
            moves.push(mv);
        }
        Ok(moves)
    }

    /// A move by which the winner ends the game within `plies`, or the loser lasts longer.
    fn move_for(&mut self, position: &Position, plies: u32) -> Result<Option<Move>, Halt> {
        let winning = plies % 2 == 1;
        let child = |mv| (mv, Node::from(&position.after(mv)));
        let mut moves: Vec<(Move, Node)> = position.legal_moves().into_iter().map(child).collect();
        moves.sort_by_cached_key(|(_, child)| {
            let known = self.known.peek(&self.key(child, plies - 1));
            let will_do =
                |it: &FinishEntry| if winning { it.at_most < plies } else { it.at_least >= plies };
            (!known.is_some_and(will_do), prospects(child))
        });
        self.first_that_does(moves, plies)
    }

    /// The first of `moves`, each with the position after it, that does what [`Finish::move_for`] asks.
    fn first_that_does<M>(
        &mut self,
        moves: impl IntoIterator<Item = (M, Node)>,
        plies: u32,
    ) -> Result<Option<M>, Halt> {
        for (mv, child) in moves {
            if self.ends(&child, plies - 1)? == (plies % 2 == 1) {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// Whether the winner ends the game within `plies` against every defence.
    fn ends(&mut self, node: &Node, plies: u32) -> Result<bool, Halt> {
        self.budget.spend(1)?;
        let winning = plies % 2 == 1;
        if node.is_lost() {
            return Ok(!winning);
        }
        let loser = if winning { node.passed() } else { *node };
        let is_drawn = self.room(node) == 0 || node.is_full_and_drawn();
        if is_drawn || plies.div_ceil(2) < loser.fewest_blows().max(1) {
            return Ok(false);
        }
        if plies == 1 {
            return Ok(wins_at_once(node));
        }
        let key = self.key(node, plies);
        let mut known = match self.known.get(&key) {
            Some(&known) => known,
            None => FinishEntry { at_least: 0, at_most: NEVER, best: NodeStep::default() },
        };
        if plies < known.at_least || plies >= known.at_most {
            return Ok(plies >= known.at_most);
        }
        // Only the winner's moves can spoil the win.
        if !winning && plies >= PROBED_PLIES && known.at_least <= PROBED_PLIES {
            let value = self.oracle.look(node, &mut self.budget)?;
            let lost = value.outcome() == Outcome::Loss;
            known.at_least =
                known.at_least.max(if lost { value.dtc().unwrap_or(0) } else { NEVER });
        }
        if plies >= known.at_least {
            let (mut steps, after) = (node.steps(), |step| node.after(step, false));
            self.budget.spend(steps.len() as u64)?;
            steps.sort_by_cached_key(|&step| (step != known.best, prospects(&after(step))));
            let found = self.first_that_does(steps.into_iter().map(|it| (it, after(it))), plies)?;
            known.best = found.unwrap_or(known.best);
            match found.is_some() == winning {
                true => known.at_most = plies,
                false => known.at_least = plies + 1,
            }
        }
        self.known.insert(key, known);
        Ok(plies >= known.at_most)
    }

    /// The plies that the draw limit leaves, as far as they can matter.
    fn room(&self, node: &Node) -> u32 {
        let limit = node.limit(self.oracle.rules.draw_limit).plies().unwrap_or(NEVER);
        limit.saturating_sub(node.quiet).min(LONGEST_FINISH + 1)
    }

    fn key(&self, node: &Node, plies: u32) -> u128 {
        node.state() << 8 | u128::from(self.room(node) << 1 | plies & 1)
    }
}

fn wins_at_once(node: &Node) -> bool {
    // Without a capture, only a move to the loser's one free point, if it has any, can block it.
    let free = node.shape.neighbours(node.men[1]) & node.empty();
    let blocking = match free.count_ones() {
        _ if node.barred[1] != 0 => node.empty(),
        0 => node.empty(),
        1 => free,
        _ => 0,
    };
    let mut wins = false;
    node.steps_to(node.closing_points() | blocking, |step| {
        wins |= node.after(step, false).is_lost()
    });
    wins
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::Reader;
    use crate::rules::{DrawLimit, FullBoard, Men, Morris, RuleSet, Variant};
    use crate::solve::Solver;

    /// So near the end no table is read, and any will do.
    #[test]
    fn a_full_board_ends_a_win_only_where_it_loses() {
        let root = tempfile::tempdir().unwrap();
        let small = RuleSet::new(Men::new(3).unwrap(), DrawLimit::NONE);
        Solver::new(&root, small).run().unwrap();
        let tables = Database::open(&root, small).unwrap();
        for (full_board, wins) in [(FullBoard::Draw, false), (FullBoard::Loss, true)] {
            let morris = Morris { full_board, ..Variant::Twelve.into() };
            let rules = RuleSet::of(morris, Variant::Twelve.usual_men(), DrawLimit::NONE).unwrap();
            let last =
                Reader::only(rules).position("WBW/BWB/WBW/BWBBWB/WBW/BWB/W.W b 0 1").unwrap();
            let found = finished(Finish::new(&tables, &rules.into()).move_for(&last, 3));
            assert_eq!(found.unwrap().unwrap().is_some(), wins);
        }
    }
}
