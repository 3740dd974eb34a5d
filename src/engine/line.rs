//! A line: the game so far and the plies being tried after it, which the draw rules depend on.

use super::node::{Node, NodeStep};
use crate::rules::{Game, GameRules};

/// The positions before the one that is being looked at.
pub(super) struct SearchLine {
    rules: GameRules,
    keys: Vec<u64>,
    /// How many of `keys` are the game's own.
    played: usize,
    /// The first of `keys` that counts toward a repetition.
    counted: usize,
    /// Plies from the game's position until it is drawn by its length.
    plies_left: usize,
}

impl SearchLine {
    pub fn new(game: &Game) -> SearchLine {
        let whole = game.positions().iter().filter(|position| !position.owes_capture());
        let keys: Vec<u64> = whole.map(|position| Node::from(position).key()).collect();
        let rules = *game.rules();
        let plies_left = game.plies_left().map_or(usize::MAX, |plies| plies as usize);
        let counted = game.first_counted().saturating_sub(game.positions().len() - keys.len());
        SearchLine { rules, played: keys.len(), counted, keys, plies_left }
    }

    /// Plies from the game's position to the one that follows the line.
    pub fn ply(&self) -> i32 {
        (self.keys.len() - self.played + 1) as i32
    }

    pub fn push(&mut self, node: &Node) {
        self.keys.push(node.key());
    }

    pub fn pop(&mut self) {
        self.keys.pop();
    }

    /// The position after `step`, counted by the game's rules.
    #[inline]
    pub fn after(&self, node: &Node, step: NodeStep) -> Node {
        node.after(step, self.rules.count_placements)
    }

    /// Whether `node`, which follows the line and is not lost, is a draw by rule. A position that
    /// recurs among the plies being tried counts at once: what forced that can force it again.
    #[inline]
    pub fn is_drawn(&self, node: &Node) -> bool {
        if !node.limit(self.rules.draw_limit).allows(node.quiet.saturating_add(1))
            || node.is_full_and_drawn()
        {
            return true;
        }
        if self.ply() as usize >= self.plies_left
            && self.keys.last().is_some_and(|&before| !node.follows_capture(before))
        {
            return true;
        }
        if node.quiet < 4 || !self.rules.repetition {
            return false;
        }
        let (key, mut seen) = (node.key(), 0);
        for back in
            (4..=self.keys.len().saturating_sub(self.counted).min(node.quiet as usize)).step_by(2)
        {
            let at = self.keys.len() - back;
            if self.keys[at] == key {
                seen += if at >= self.played { 2 } else { 1 };
            }
        }
        seen >= 2
    }
}
