//! Alpha-beta search with iterative deepening, which guesses where the tables would know.
//!
//! Scores are for the mover, in hundredths of a man. A draw by any rule is 0, so the side that is
//! ahead avoids repetition and the side that is behind seeks it.

mod eval;
mod root;
mod transpositions;
mod victims;

pub(super) use eval::{balance, evaluate, glance, prospects};
pub(super) use transpositions::{Entry, Transpositions};
use victims::Victims;

use super::Basis;
use super::limits::{Budget, Exhausted};
use super::line::SearchLine;
use super::node::{Node, NodeStep};
use crate::rules::Game;

pub(super) const MAX_DEPTH: u32 = 60;
/// The score of a game won now. One that is won later scores a point less for each ply.
const WIN: i32 = 30_000;
/// Scores beyond this are of games that end.
const DECIDED: i32 = WIN - 1000;
/// Captures are followed this many plies past the depth, so that no exchange is judged half done.
const EXCHANGE_PLIES: i32 = 4;
/// About what a ply that neither closes nor threatens a mill can change.
const PLY_SWING: i32 = 25;

impl Basis {
    pub(super) fn searched(depth: u32, nodes: u64, score: i32) -> Basis {
        let end_in = (score.abs() > DECIDED).then(|| score.signum() * (WIN - score.abs()));
        Basis::Search { depth, nodes, score, end_in }
    }
}

/// Which lines a search looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// Every line to the depth, and nothing beyond.
    Exact,
    /// Promising lines to the depth and then their captures; the others less deeply.
    Selective,
}

/// One search from the present position of a game.
pub(super) struct Search<'a> {
    game: &'a Game,
    reach: Reach,
    /// What each quiet ply takes off a score, in parts of 1,024.
    fading: i32,
    pub budget: Budget,
    pub line: SearchLine,
    transpositions: Transpositions,
    /// The moves of every position on the line, each with its promise.
    steps: Vec<(NodeStep, i32)>,
    /// How often each quiet move has refuted another, by the parity of the ply and [`slot`].
    refutations: [[i32; 1024]; 2],
}

/// A number below 1024 for each pair of points that a move leaves and lands on.
fn slot(node: &Node, step: NodeStep) -> usize {
    let (from, to) = (step.moved & node.men[0], step.moved & !node.men[0]);
    (from.trailing_zeros().min(24) << 5 | to.trailing_zeros() & 31) as usize
}

impl<'a> Search<'a> {
    /// A search within `budget`, with memory for about `nodes` positions.
    pub fn new(game: &'a Game, reach: Reach, budget: Budget, nodes: u64) -> Search<'a> {
        Search {
            game,
            reach,
            fading: game.rules().draw_limit.plies().map_or(0, |limit| 512 / limit as i32),
            budget,
            transpositions: Transpositions::new(nodes),
            line: SearchLine::new(game),
            steps: Vec::with_capacity(256),
            refutations: [[0; 1024]; 2],
        }
    }

    /// The score of `node` if it lies between `alpha` and `beta`, or else a bound beyond them.
    fn visit(&mut self, node: &Node, depth: i32, alpha: i32, beta: i32) -> Result<i32, Exhausted> {
        self.budget.spend(1)?;
        let ply = self.line.ply();
        if node.is_lost() {
            return Ok(ply - WIN);
        }
        if self.line.is_drawn(node) {
            return Ok(0);
        }
        if depth <= 0 {
            return Ok(match self.reach {
                // Where only a forced end matters, any other score will do.
                Reach::Exact if alpha >= DECIDED || beta <= -DECIDED => 0,
                Reach::Exact => self.standing(node),
                Reach::Selective => self.exchange(node, ply, EXCHANGE_PLIES, alpha, beta),
            });
        }
        let (key, narrow) = (node.state(), beta - alpha == 1);
        if narrow
            && self.reach == Reach::Selective
            && depth <= 2
            && let Some(score) = self.foregone(node, depth, beta)
        {
            return Ok(score);
        }
        // A win is stored by its distance from the position, which holds wherever that is met.
        let offset = |score: i32| if score.abs() > DECIDED { score.signum() * ply } else { 0 };
        let known = self.transpositions.get(key);
        if let Some(entry) = known.filter(|entry| narrow && entry.depth >= depth) {
            let score = entry.score - offset(entry.score);
            if (entry.at_least && score >= beta) || (entry.at_most && score <= alpha) {
                return Ok(score);
            }
        }
        let first = self.steps.len();
        self.list_steps(node, ply, known.map(|entry| entry.best));
        self.line.push(node);
        let found = self.try_steps(node, first, depth, alpha, beta);
        self.line.pop();
        self.steps.truncate(first);
        let (best, score) = found?;
        if score >= beta && best.taken == 0 {
            let count = &mut self.refutations[ply as usize & 1][slot(node, best)];
            *count = (*count + depth * depth).min(1 << 20);
        }
        let (at_least, at_most) = (score > alpha, score < beta);
        self.transpositions
            .put(key, Entry { depth, score: score + offset(score), at_least, at_most, best });
        Ok(score)
    }

    /// The score of a calm position that is too far from `beta` for a ply or two to change much.
    fn foregone(&self, node: &Node, depth: i32, beta: i32) -> Option<i32> {
        let calm = node.closing_points() | node.passed().closing_points() == 0;
        let score = (calm && beta.abs() < DECIDED).then(|| self.standing(node))?;
        let margin = PLY_SWING * depth;
        (score - margin / 2 >= beta || score + 2 * margin < beta).then_some(score)
    }

    /// Lists the moves of `node`: first the one `remembered`, then captures, then blocks.
    fn list_steps(&mut self, node: &Node, ply: i32, remembered: Option<NodeStep>) {
        let threats = node.passed().closing_points();
        let victims =
            if node.closing_points() == 0 { Victims::default() } else { Victims::new(node) };
        let (steps, refutations) = (&mut self.steps, &self.refutations[ply as usize & 1]);
        node.steps_to(node.empty(), |step| {
            let promise = if Some(step) == remembered {
                i32::MAX
            } else if step.taken != 0 {
                (1 << 24) + victims.worth(step.taken)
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
    ) -> Result<(NodeStep, i32), Exhausted> {
        let last = self.steps.len();
        let mut best = (NodeStep::default(), -WIN);
        for i in first..last {
            // Most positions are refuted by an early move, so the late ones are never sorted.
            if i - first < 6 {
                let next = (i..last).max_by_key(|&j| self.steps[j].1).unwrap_or(i);
                self.steps.swap(i, next);
            }
            let step = self.steps[i].0;
            let child = self.line.after(node, step);
            let mut score = alpha + 1;
            if i > first {
                let late = i - first >= if step.taken == 0 { 3 } else { 2 };
                if late && depth >= 3 && self.reach == Reach::Selective {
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
        let standing = self.standing(node);
        if closing == 0 || plies == 0 || standing >= beta {
            return standing;
        }
        let (victims, mut capture) = (Victims::new(node), (NodeStep::default(), -1));
        node.steps_to(closing, |step| {
            if step.taken != 0 && victims.worth(step.taken) > capture.1 {
                capture = (step, victims.worth(step.taken));
            }
        });
        let child = node.after(capture.0, false);
        if child.is_lost() {
            return WIN - ply - 1;
        }
        standing.max(-self.exchange(&child, ply + 1, plies - 1, -beta, -alpha.max(standing)))
    }

    /// The score of `node` as it stands. An advantage is worth less as the draw limit nears, which
    /// urges its owner to get on.
    #[inline]
    fn standing(&self, node: &Node) -> i32 {
        evaluate(node) * (1024 - self.fading * node.quiet.min(250) as i32) / 1024
    }
}
