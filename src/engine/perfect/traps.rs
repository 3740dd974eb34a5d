//! Choosing among moves of the same outcome by how likely the opponent is to go wrong after them.
//!
//! The opponent is taken to be [casual](Opponent::CASUAL), which tells his likely replies and how
//! often he makes each. The tables say which of those throw something away. After the others the
//! engine sets its next trap, and so on for up to three replies. Each further reply is looked at
//! only for the moves that did best so far.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::Candidate;
use super::oracle::{Halt, Oracle};
use crate::engine::limits::{Budget, Clock};
use crate::engine::node::Node;
use crate::engine::opponent::Opponent;
use crate::engine::search::{Reach, Search};
use crate::rules::{Game, GameRules, Position};
use crate::table::{Database, Outcome, TableError, together};

/// The work for one ply, in positions searched.
const NODES: u64 = 40_000;
/// How many moves are looked at with no reply, and then one, two and three replies deep.
const SHORTLISTS: [usize; 4] = [usize::MAX, 10, 3, 2];
const THEY: Opponent = Opponent::CASUAL;
/// The most replies that are weighed, and the most moves of its own that are tried after each.
const REPLIES: usize = 4;
const FOLLOW_UPS: usize = 2;
/// In the first plies of a game, so much chance is added to each move's promise.
const OPENING: (usize, f32) = (4, 0.15);
/// Afterwards, just enough to part moves that are as good as each other.
const LATER: f32 = 0.01;
/// The replies of each side that [`difficulty`] looks at, after every move alike.
const REPLIES_MEASURED: usize = 2;

struct Traps<'a> {
    oracle: Oracle<'a>,
    search: Search<'a>,
    /// The engine's outcome if nobody errs.
    standing: Outcome,
}

/// Sorts `candidates`, which all draw or all lose, the most promising first. If the budget runs
/// out or a block is not at hand, they are in the order of the last round that was finished.
pub(super) fn sort(
    oracle: Oracle<'_>,
    game: &Game,
    candidates: &mut [Candidate],
    clock: Clock,
    rng: &mut ChaCha8Rng,
) -> Result<(), Halt> {
    let search = Search::new(game, Reach::Selective, Budget::new(NODES, clock), NODES / 8);
    let mut traps = Traps { oracle, search, standing: candidates[0].value.outcome() };
    let opening = game.moves().len() < OPENING.0 && game.position().is_placing();
    let chance = if opening { OPENING.1 } else { LATER };
    let mut field: Vec<(Candidate, f32)> =
        candidates.iter().map(|&candidate| (candidate, chance * rng.random::<f32>())).collect();
    for (replies, shortlist) in SHORTLISTS.into_iter().enumerate() {
        let shortlist = shortlist.min(field.len());
        let mut scored = together(field[..shortlist].iter().map(|&(candidate, luck)| {
            traps
                .promise(&candidate.child, replies)
                .map(|chance| (chance + luck, (candidate, luck)))
        }))?;
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (i, (_, entry)) in scored.into_iter().enumerate() {
            (candidates[i], field[i]) = (entry.0, entry);
        }
    }
    Ok(())
}

/// The chance that each side errs in the drawn `position` if the other sets traps: first for the
/// side to move. It goes by the position alone, and by no clock.
pub(crate) fn difficulty(database: &Database, position: &Position) -> Result<[f32; 2], TableError> {
    let rules = GameRules { repetition: false, max_plies: None, ..database.rule_set().into() };
    let (game, node) = (Game::starting_at(rules, *position), Node::from(position));
    let search = Search::new(&game, Reach::Selective, Budget::unlimited(), NODES / 8);
    let oracle = Oracle { database, rules: &rules };
    let mut traps = Traps { oracle, search, standing: Outcome::Draw };
    let both =
        [traps.promise(&node, REPLIES_MEASURED), traps.after_reply(&node, 0, REPLIES_MEASURED)];
    together(both).map(|both| [both[0], both[1]]).map_err(|halt| match halt {
        Halt::Table(error) => error,
        Halt::Exhausted => unreachable!("the budget has no limit"),
    })
}

impl Traps<'_> {
    /// The chance that the opponent, to move in `node`, errs within `replies` replies or later.
    fn promise(&mut self, node: &Node, replies: usize) -> Result<f32, Halt> {
        if self.search.line.is_drawn(node) {
            return Ok(0.0);
        }
        if replies == 0 {
            return Ok(pressure(-self.search.score(node, THEY.sight - 1)?));
        }
        self.search.line.push(node);
        let mut likely = THEY.likely(&mut self.search, node)?;
        likely.truncate(REPLIES);
        let chances = together(
            likely.iter().map(|(child, score)| self.after_reply(child, -score, replies - 1)),
        );
        self.search.line.pop();
        let (mut chance, mut total) = (0.0, 0.0);
        for ((_, score), after) in likely.iter().zip(chances?) {
            let weight = THEY.weight(likely[0].1 - score);
            chance += weight * after;
            total += weight;
        }
        Ok(chance / total)
    }

    /// The same once the opponent has replied, with the engine to move and ahead by `score`.
    fn after_reply(&mut self, node: &Node, score: i32, replies: usize) -> Result<f32, Halt> {
        if node.is_lost() || self.search.line.is_drawn(node) {
            return Ok(0.0);
        }
        if self.outcome(node)? > self.standing {
            return Ok(1.0);
        }
        if replies == 0 {
            return Ok(pressure(score));
        }
        self.search.line.push(node);
        let best = self.next_trap(node, replies);
        self.search.line.pop();
        // A trap now is worth more than the same trap later, or it would be put off for ever.
        Ok(0.9 * best?)
    }

    /// The most promise among the engine's likeliest moves in `node` that keep its outcome.
    fn next_trap(&mut self, node: &Node, replies: usize) -> Result<f32, Halt> {
        let (mut best, mut tried) = (0.0f32, 0);
        for (child, _) in
            self.search.plausible(node, THEY.sight, 4 * THEY.temperature)?.into_iter().take(REPLIES)
        {
            if tried < FOLLOW_UPS && -self.outcome(&child)? == self.standing {
                best = best.max(self.promise(&child, replies)?);
                tried += 1;
            }
        }
        Ok(best)
    }

    fn outcome(&mut self, node: &Node) -> Result<Outcome, Halt> {
        self.oracle.look_at_outcome(node, &mut self.search.budget)
    }
}

/// The chance of an error beyond the replies looked at, for an engine that is ahead by `score`.
/// It stays below a half, so that a trap in sight outweighs any lead.
fn pressure(score: i32) -> f32 {
    let lead = score as f32 / 60.0;
    0.25 + 0.25 * lead / (1.0 + lead.abs())
}
