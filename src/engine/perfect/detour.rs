//! Wins and losses in the light of what the tables know nothing of: repetition, and a draw limit
//! that is shorter than theirs.
//!
//! A position that has stood twice is *spent*: the next visit draws. A winner who always takes
//! the shortest way never comes anywhere twice, so no more get spent on the way, and the true
//! distance is that of the same game with the spent positions drawn. It is found by search. The
//! tables bound it from below, and give it exactly wherever no spent position is within reach.
//!
//! Under a shorter limit, a conversion counts only if the next one comes in time. The tables then
//! give no more than the lower bound, and the loser searches for a run that has no such conversion.

use std::collections::HashMap;

use super::Candidate;
use super::oracle::{Halt, Oracle, distance};
use crate::engine::limits::Budget;
use crate::engine::node::Node;
use crate::rules::{Game, Side};
use crate::table::{Outcome, Value};

/// With no draw limit, a win that takes longer than this to get round is given up.
const LONGEST: u32 = 250;

/// A position, and whether its mover is the one who is trying to win.
type DetourNode = (Node, bool);

/// What is known of the true distance of a position.
#[derive(Clone, Copy)]
struct DetourEntry {
    /// The tables' distance, which leaves repetition out.
    direct: u32,
    at_least: u32,
    at_most: u32,
}

struct Detours<'a> {
    oracle: Oracle<'a>,
    budget: Budget,
    /// The spent positions that the winner might head for, with the tables' distances.
    spent: Vec<(DetourNode, u32)>,
    /// Whether the tables may count on conversions that the game's limit spoils.
    doubts_conversions: bool,
    known: HashMap<(u128, bool), DetourEntry>,
}

/// Corrects `candidates`, which all win or all lose, far enough that the best by distance is truly
/// the best. One that these rules save or spoil becomes a draw. If the budget runs out, the
/// distances are still lower bounds, and the best is a move not yet shown to be worse.
pub(super) fn correct(
    oracle: Oracle<'_>,
    game: &Game,
    candidates: &mut [Candidate],
    budget: Budget,
) -> Result<(), Halt> {
    let winning = candidates[0].value.outcome() == Outcome::Win;
    let doubts_conversions = !winning && oracle.database.rule_set() != game.rules().rule_set();
    let mut detours =
        Detours { oracle, budget, spent: Vec::new(), doubts_conversions, known: HashMap::new() };
    let mover = game.position().turn();
    if game.rules().repetition {
        detours.list_spent(game, if winning { mover } else { !mover })?;
    }
    if detours.spent.is_empty() && !doubts_conversions {
        return Ok(());
    }
    let quiet = game.position().quiet_plies();
    let room = game
        .rules()
        .draw_limit
        .at(game.position())
        .plies()
        .map_or(LONGEST, |limit| limit.saturating_sub(quiet));
    let mut open: Vec<usize> = (0..candidates.len()).rev().collect();
    // The winner is done with the first distance that holds; the loser must try every move.
    while let Some(&i) = open.iter().max_by_key(|&&i| candidates[i].merit()) {
        let Candidate { mv, child, value, .. } = candidates[i];
        let plies = distance(value).unwrap_or(1);
        if mv.converts() || detours.converts((child, !winning), plies - 1)? {
            if winning {
                // Others may claim the same distance, untried.
                candidates[..=i].rotate_right(1);
                break;
            }
        } else if plies < room {
            let [dtc, dtm] = [value.dtc(), value.dtm()].map(|plies| plies.map(|plies| plies + 1));
            candidates[i].value = Value::new(value.outcome(), dtc, dtm);
            continue;
        } else {
            candidates[i].value = Value::DRAW;
            if !winning {
                break;
            }
        }
        open.retain(|&other| other != i);
    }
    Ok(())
}

impl Detours<'_> {
    fn list_spent(&mut self, game: &Game, winner: Side) -> Result<(), Halt> {
        let run = game.position().quiet_plies() as usize;
        for position in game.positions().iter().rev().take(run.saturating_add(1)) {
            let turn = (Node::from(&position.afresh()), position.turn() == winner);
            if game.occurrences(position) < 2 || self.spent.iter().any(|&(it, _)| it == turn) {
                continue;
            }
            let direct = self.know(turn)?.direct;
            if direct != u32::MAX {
                self.spent.push((turn, direct));
            }
        }
        self.known.clear();
        Ok(())
    }

    /// What is known of a position, which at first is what the tables say.
    fn know(&mut self, (node, winner_moves): DetourNode) -> Result<DetourEntry, Halt> {
        if let Some(&known) = self.known.get(&(node.state(), winner_moves)) {
            return Ok(known);
        }
        let node = Node { quiet: 0, ..node };
        let direct = self.direct((node, winner_moves))?;
        // Best play by the tables gains a ply with every ply, so it comes to a spent position
        // only if that is nearer the goal by at least the plies that it takes to get there.
        let in_the_way = |&(spent, nearer): &(DetourNode, u32)| {
            nearer.saturating_add(plies_between((node, winner_moves), spent)) <= direct
        };
        let known = if self.spent.iter().any(|&(spent, _)| spent == (node, winner_moves)) {
            DetourEntry { direct, at_least: u32::MAX, at_most: u32::MAX }
        } else if self.doubts_conversions || self.spent.iter().any(in_the_way) {
            DetourEntry { direct, at_least: direct, at_most: u32::MAX }
        } else {
            DetourEntry { direct, at_least: direct, at_most: direct }
        };
        self.known.insert((node.state(), winner_moves), known);
        Ok(known)
    }

    /// The tables' distance, which is endless unless the winner wins.
    fn direct(&mut self, (node, winner_moves): DetourNode) -> Result<u32, Halt> {
        let value = self.oracle.look(&node, &mut self.budget)?;
        let won = value.outcome() == if winner_moves { Outcome::Win } else { Outcome::Loss };
        Ok(distance(value).filter(|_| won).unwrap_or(u32::MAX))
    }

    /// Whether the winner gets to the goal within `plies`, by no spent position.
    fn converts(&mut self, turn: DetourNode, plies: u32) -> Result<bool, Halt> {
        let known = self.know(turn)?;
        if plies < known.at_least || plies >= known.at_most {
            return Ok(plies >= known.at_most);
        }
        self.budget.spend(20)?;
        let (node, winner_moves) = turn;
        let mut converts = !winner_moves;
        for step in node.steps() {
            let child = (node.after(step, false), !winner_moves);
            let in_time = if step.taken == 0 && !node.places(step) {
                plies > 0 && self.converts(child, plies - 1)?
            } else {
                // This leaves the spent positions behind, so the tables have the last word.
                let rest = self.direct(child)?;
                rest != u32::MAX && plies > if self.oracle.has_dtm() { rest } else { 0 }
            };
            if in_time == winner_moves {
                converts = in_time;
                break;
            }
        }
        let known = self.known.entry((node.state(), winner_moves)).or_insert(known);
        if converts {
            known.at_most = known.at_most.min(plies);
        } else {
            known.at_least = known.at_least.max(plies + 1);
        }
        Ok(converts)
    }
}

/// A lower bound on the plies from one position to another: each man out of place must move.
fn plies_between((from, mover): DetourNode, (to, then): DetourNode) -> u32 {
    let to = if mover == then { to } else { to.passed() };
    let [first, second] = [0, 1].map(|side| (from.men[side] & !to.men[side]).count_ones());
    if mover == then { 2 * first.max(second) } else { (2 * first).max(2 * second + 2) - 1 }
}
