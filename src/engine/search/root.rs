//! The questions that a [`Search`] answers: which moves are best, and whether a win is forced.

use super::{Reach, Search, WIN};
use crate::engine::limits::{Budget, Exhausted};
use crate::engine::node::Node;
use crate::engine::{Basis, Choice};
use crate::rules::Move;

impl Search<'_> {
    /// All of `among`, of which the first `top` are the best in order, after searching ever
    /// deeper up to `deepest`. Of equal moves the earliest comes first.
    pub fn deepen(
        &mut self,
        among: &[Move],
        top: usize,
        deepest: u32,
        progress: &mut dyn FnMut(&Choice),
    ) -> Vec<Choice> {
        let mut scored: Vec<(Move, i32)> = among.iter().map(|&mv| (mv, 0)).collect();
        let mut depth = 1;
        // The first ply is outside the budget, so that even a search stopped at once is sensible.
        let budget = std::mem::replace(&mut self.budget, Budget::unlimited());
        self.sort_moves(&mut scored, top, depth).expect("the budget has no limit");
        self.budget = budget;
        let choice = |(mv, score), depth, spent| {
            let basis = Basis::searched(depth, spent + among.len() as u64, score);
            Choice::new(mv, basis)
        };
        loop {
            progress(&choice(scored[0], depth, self.budget.spent()));
            // A selective search may see a long win before a short one, hence the two plies.
            let settled = |&(_, score): &(Move, i32)| WIN - score.abs() + 2 <= depth as i32;
            if depth >= deepest
                || (among.len() == 1 && depth >= 4)
                || scored.iter().take(top).all(settled)
                || self.sort_moves(&mut scored, top, depth + 1).is_err()
            {
                break;
            }
            depth += 1;
        }
        scored.into_iter().map(|scored| choice(scored, depth, self.budget.spent())).collect()
    }

    /// Brings the best `top` moves to the front. If it is cut short, a move that has already
    /// beaten the best of the last depth still comes first.
    fn sort_moves(
        &mut self,
        scored: &mut [(Move, i32)],
        top: usize,
        depth: u32,
    ) -> Result<(), Exhausted> {
        let depth = depth as i32 - 1;
        for i in 0..scored.len() {
            let child = Node::from(&self.game.after(scored[i].0));
            let floor = if i < top { -WIN } else { scored[top - 1].1 };
            if i >= top && -self.visit(&child, depth, -floor - 1, -floor)? <= floor {
                continue;
            }
            let score = -self.visit(&child, depth, -WIN, -floor)?;
            if score > floor {
                scored[i].1 = score;
                let better = scored[..i.min(top)].partition_point(|&(_, other)| other >= score);
                scored[better..=i].rotate_right(1);
            }
        }
        Ok(())
    }

    /// Whether the move that led to `child` wins within `plies` plies against every defence.
    pub fn forces_win(&mut self, child: &Node, plies: u32) -> Result<bool, Exhausted> {
        debug_assert_eq!(self.reach, Reach::Exact, "a search that skips defences proves nothing");
        let needed = WIN - plies as i32;
        Ok(-self.visit(child, plies as i32 - 1, -needed, 1 - needed)? >= needed)
    }

    /// The score of `node`, which follows the line, at `depth`.
    pub fn score(&mut self, node: &Node, depth: i32) -> Result<i32, Exhausted> {
        self.visit(node, depth, -WIN, WIN)
    }

    /// The positions after those moves of `node`, the last of the line, that score within `margin`
    /// of the best at `depth`. They come with their scores for the mover, the best first.
    pub fn plausible(
        &mut self,
        node: &Node,
        depth: i32,
        margin: i32,
    ) -> Result<Vec<(Node, i32)>, Exhausted> {
        let mut children: Vec<(Node, i32)> = Vec::with_capacity(32);
        for step in node.steps() {
            let child = self.line.after(node, step);
            children.push((child, -self.score(&child, 0)?));
        }
        // With the best early, the rest need only be shown to fall short.
        children.sort_by_key(|&(_, score)| -score);
        let mut floor = -WIN;
        for (child, score) in &mut children {
            *score = -self.visit(child, depth - 1, -WIN, -floor)?;
            floor = floor.max(*score - margin);
        }
        children.retain(|&(_, score)| score > floor);
        children.sort_by_key(|&(_, score)| -score);
        Ok(children)
    }
}
