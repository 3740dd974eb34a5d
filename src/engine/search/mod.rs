//! Alpha-beta search with iterative deepening, which guesses where the tables would know.
//!
//! Scores are for the mover, in hundredths of a man. A draw by any rule is 0, so the side that is
//! ahead avoids repetition and the side that is behind seeks it.

mod eval;
mod memory;

use eval::evaluate;
pub(super) use eval::glance;
use memory::{Entry, Memory};

use super::limits::{Budget, Exhausted};
use super::node::{Node, Step, neighbours, pairs};
use super::{Basis, Choice};
use crate::rules::{Game, GameRules, Move};

pub(super) const MAX_DEPTH: u32 = 60;
/// The score of a game won now. One that is won later scores a point less for each ply.
const WIN: i32 = 30_000;
/// Scores beyond this are of games that end.
const DECIDED: i32 = WIN - 1000;
/// Captures are followed this many plies past the depth, so that no exchange is judged half done.
const EXCHANGE_PLIES: i32 = 4;

impl Basis {
    pub(super) fn searched(depth: u32, nodes: u64, score: i32) -> Basis {
        let end_in = (score.abs() > DECIDED).then(|| score.signum() * (WIN - score.abs()));
        Basis::Search { depth, nodes, score, end_in }
    }
}

/// One search from the present position of a game.
pub(super) struct Search<'a> {
    game: &'a Game,
    rules: GameRules,
    /// Whether unpromising moves are searched less deeply.
    pub selective: bool,
    budget: Budget,
    memory: Memory,
    /// The keys of the game's positions, then of those on the line being searched.
    line: Vec<u64>,
    /// The length of `line` at the root.
    root: usize,
    /// Plies until the game is drawn by its length.
    plies_left: usize,
    /// The moves of every position on the line, each with its promise.
    steps: Vec<(Step, i32)>,
    /// How often each quiet move has refuted another, by the parity of the ply and [`slot`].
    refutations: [[i32; 1024]; 2],
}

/// A number below 1024 for each pair of points that a move leaves and lands on.
fn slot(node: &Node, step: Step) -> usize {
    let (from, to) = (step.moved & node.men[0], step.moved & !node.men[0]);
    (from.trailing_zeros().min(24) << 5 | to.trailing_zeros() & 31) as usize
}

impl<'a> Search<'a> {
    /// A search within `budget`, with memory for about `nodes` positions.
    pub fn new(game: &'a Game, budget: Budget, nodes: u64) -> Search<'a> {
        let whole = game.positions().iter().filter(|position| !position.owes_capture());
        let line: Vec<u64> = whole.map(|position| Node::from(position).key()).collect();
        let rules = *game.rules();
        let longest = rules.max_plies.map_or(usize::MAX, |plies| plies as usize);
        Search {
            game,
            rules,
            selective: true,
            budget,
            memory: Memory::new(nodes),
            root: line.len(),
            line,
            plies_left: longest.saturating_sub(game.moves().len()),
            steps: Vec::with_capacity(256),
            refutations: [[0; 1024]; 2],
        }
    }

    /// All of `among`, of which the first `top` are the best in order, after searching ever
    /// deeper up to `deepest`.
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
        let _ = self.search_root(&mut scored, top, depth);
        self.budget = budget;
        loop {
            let nodes = self.budget.spent() + among.len() as u64;
            let (mv, score) = scored[0];
            progress(&Choice { mv, basis: Basis::searched(depth, nodes, score) });
            // A selective search may see a long win before a short one, hence the two plies.
            let settled = |&(_, score): &(Move, i32)| WIN - score.abs() + 2 <= depth as i32;
            if depth >= deepest
                || (among.len() == 1 && depth >= 4)
                || scored.iter().take(top).all(settled)
                || self.search_root(&mut scored, top, depth + 1).is_err()
            {
                break;
            }
            depth += 1;
        }
        let nodes = self.budget.spent() + among.len() as u64;
        let choice = |(mv, score)| Choice { mv, basis: Basis::searched(depth, nodes, score) };
        scored.into_iter().map(choice).collect()
    }

    /// Brings the best `top` moves to the front. If it is cut short, a move that has already
    /// beaten the best of the last depth still comes first.
    fn search_root(
        &mut self,
        scored: &mut [(Move, i32)],
        top: usize,
        depth: u32,
    ) -> Result<(), Exhausted> {
        let position = self.game.position();
        for i in 0..scored.len() {
            let mv = scored[i].0;
            let mut child = Node::from(&position.after(mv));
            if self.rules.count_placements && mv.capture().is_none() {
                child.quiet = position.quiet_plies().saturating_add(1);
            }
            let floor = if i < top { -WIN } else { scored[top - 1].1 };
            let depth = depth as i32 - 1;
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

    /// Whether `node`, which follows the last position of the line, is a draw by rule. A position
    /// that recurs within the search counts at once, since what forced that can force it again.
    #[inline]
    fn is_drawn(&self, node: &Node, ply: usize, after_capture: bool) -> bool {
        if !self.rules.draw_limit.allows(node.quiet.saturating_add(1)) {
            return !node.is_placing() || self.rules.count_placements;
        }
        if ply >= self.plies_left && !after_capture {
            return true;
        }
        if node.quiet < 4 || !self.rules.repetition {
            return false;
        }
        let (key, mut seen) = (node.key(), 0);
        for back in (4..=self.line.len().min(node.quiet as usize)).step_by(2) {
            let at = self.line.len() - back;
            if self.line[at] == key {
                seen += if at >= self.root { 2 } else { 1 };
            }
        }
        seen >= 2
    }

    /// The score of `node` if it lies between `alpha` and `beta`, or else a bound beyond them.
    fn visit(&mut self, node: &Node, depth: i32, alpha: i32, beta: i32) -> Result<i32, Exhausted> {
        self.budget.spend(1)?;
        let ply = self.line.len() - self.root + 1;
        if node.is_lost() {
            return Ok(ply as i32 - WIN);
        }
        if self.is_drawn(node, ply, node.quiet == 0 && !node.is_placing()) {
            return Ok(0);
        }
        if depth <= 0 {
            return Ok(self.exchange(node, ply as i32, EXCHANGE_PLIES, alpha, beta));
        }
        let (key, narrow) = (node.key(), beta - alpha == 1);
        // A win is stored by its distance from the position, which holds wherever that is met.
        let offset =
            |score: i32| if score.abs() > DECIDED { score.signum() * ply as i32 } else { 0 };
        let known = self.memory.get(key);
        if let Some(entry) = known.filter(|entry| narrow && entry.depth >= depth) {
            let score = entry.score - offset(entry.score);
            if (entry.at_least && score >= beta) || (entry.at_most && score <= alpha) {
                return Ok(score);
            }
        }
        let first = self.steps.len();
        self.list_steps(node, ply, known.map(|entry| entry.best));
        self.line.push(key);
        let found = self.try_steps(node, first, depth, alpha, beta);
        self.line.pop();
        self.steps.truncate(first);
        let (best, score) = found?;
        if score >= beta && best.taken == 0 {
            let count = &mut self.refutations[ply & 1][slot(node, best)];
            *count = (*count + depth * depth).min(1 << 20);
        }
        let (at_least, at_most) = (score > alpha, score < beta);
        self.memory
            .put(key, Entry { depth, score: score + offset(score), at_least, at_most, best });
        Ok(score)
    }

    /// Lists the moves of `node`: first the one `remembered`, then captures, then blocks.
    fn list_steps(&mut self, node: &Node, ply: usize, remembered: Option<Step>) {
        let threats = node.passed().closing_points();
        let (steps, refutations) = (&mut self.steps, &self.refutations[ply & 1]);
        node.steps_to(node.empty(), |step| {
            let promise = if Some(step) == remembered {
                i32::MAX
            } else if step.taken != 0 {
                (1 << 24) + victim_worth(node, step)
            } else {
                refutations[slot(node, step)] + (i32::from(step.moved & threats != 0) << 22)
            };
            steps.push((step, promise));
        });
    }

    /// The best of the moves listed from `first` on, and its score.
    fn try_steps(
        &mut self,
        node: &Node,
        first: usize,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Result<(Step, i32), Exhausted> {
        let last = self.steps.len();
        let mut best = (Step::default(), -WIN);
        for i in first..last {
            // Most positions are refuted by an early move, so the late ones are never sorted.
            if i - first < 6 {
                let next = (i..last).max_by_key(|&j| self.steps[j].1).unwrap_or(i);
                self.steps.swap(i, next);
            }
            let step = self.steps[i].0;
            let child = node.after(step, self.rules.count_placements);
            let mut score = alpha + 1;
            if i > first {
                let late = self.selective && depth >= 3 && i - first >= 3 && step.taken == 0;
                if late {
                    let less = if depth >= 5 && i - first >= 8 { 3 } else { 2 };
                    score = -self.visit(&child, depth - less, -alpha - 1, -alpha)?;
                }
                if score > alpha && beta - alpha > 1 {
                    score = -self.visit(&child, depth - 1, -alpha - 1, -alpha)?;
                }
            }
            if score > alpha {
                score = -self.visit(&child, depth - 1, -beta, -alpha)?;
            }
            if score > best.1 {
                best = (step, score);
                alpha = alpha.max(score);
                if alpha >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }

    /// The score of `node` if the mover may stop, or else close a mill.
    fn exchange(&mut self, node: &Node, ply: i32, plies: i32, alpha: i32, beta: i32) -> i32 {
        let closing = if node.men[1] == 0 { 0 } else { node.closing_points() };
        if closing != 0 && node.totals[1] == 3 {
            return WIN - ply - 1;
        }
        let standing = self.fade(node, evaluate(node));
        if closing == 0 || plies == 0 || standing >= beta {
            return standing;
        }
        let mut capture = (Step::default(), i32::MIN);
        node.steps_to(closing, |step| {
            if step.taken != 0 && victim_worth(node, step) > capture.1 {
                capture = (step, victim_worth(node, step));
            }
        });
        let child = node.after(capture.0, false);
        if child.is_lost() {
            return WIN - ply - 1;
        }
        standing.max(-self.exchange(&child, ply + 1, plies - 1, -beta, -alpha.max(standing)))
    }

    /// An advantage is worth less as the draw limit nears, which urges its owner to get on.
    #[inline]
    fn fade(&self, node: &Node, score: i32) -> i32 {
        let limit = self.rules.draw_limit.plies().unwrap_or(250);
        score - score * node.quiet.min(limit) as i32 / (2 * limit) as i32
    }
}

/// How good a capture looks: it should break up a mill about to close, and free no enemy man.
#[inline]
fn victim_worth(node: &Node, step: Step) -> i32 {
    let left = node.after(step, false);
    let threats = left.closing_points().count_ones() as i32;
    let pairs = (pairs(left.men[0]) & left.empty()).count_ones() as i32;
    let freed = i32::from(neighbours(step.taken) & left.men[0] != 0);
    let unblocked = i32::from(self::pairs(left.men[1]) & step.taken != 0);
    unblocked * 4 - threats * 16 - pairs * 2 - freed
}
