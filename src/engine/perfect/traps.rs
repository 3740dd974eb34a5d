//! Choosing among moves of the same outcome by how likely the opponent is to go wrong after them.
//!
//! A glance tells which of his replies look good, and the tables which of those throw something
//! away. He makes none whose fault shows within his sight, which the game so far tells. After the
//! others the engine sets its next trap, and so on for up to three replies. Each further reply is
//! looked at only for the moves that did best so far.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::Candidate;
use super::oracle::{Halt, Oracle, PROBE_NODES, finished};
use crate::engine::limits::{Budget, Clock};
use crate::engine::node::Node;
use crate::engine::opponent::Opponent;
use crate::engine::search::{MAX_DEPTH, Reach, Search};
use crate::rules::{Game, GameRules, Position};
use crate::table::{Database, Outcome, TableError, if_at_hand, together};

/// The work for one ply, in positions searched. A tenth more goes to
/// learning the opponent's sight, and another to finding what each move gives up.
const NODES: u64 = 600_000;
/// How many moves are looked at with no reply, and then one, two and three replies deep.
const SHORTLISTS: [usize; 4] = [usize::MAX, 10, 5, 4];
/// The most replies that are weighed, and the most moves of its own that are tried after each.
const REPLIES: usize = 6;
const FOLLOW_UPS: usize = 3;
/// The plies by which moves look good or bad. A deeper search foretells a strong player no better.
const GLANCE: i32 = Opponent::CASUAL.sight;
/// The deepest search for the fault of a reply that has no dtc, and the loss that shows it.
const SCRUTINY: (i32, i32) = (5, 70);
/// The opponent's last plies that are learnt from.
const LESSONS: usize = 12;
/// What a man is worth, as a chance that the opponent errs later on.
const MAN: f32 = 0.08;
/// In the first plies of a game, so much chance is added to each move's promise.
const OPENING: (usize, f32) = (4, 0.15);
/// Afterwards, just enough to part moves that are as good as each other.
const LATER: f32 = 0.01;
/// The replies of each side that [`difficulty`] looks at, after every move alike.
const REPLIES_MEASURED: usize = 2;

/// The position after a reply, the reply's score for the opponent, and the engine's outcome there.
type ScoredReply = (Node, i32, Outcome);

struct Traps<'a> {
    oracle: Oracle<'a>,
    search: Search<'a>,
    they: Opponent,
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
    let search =
        |nodes| Search::new(game, Reach::Selective, Budget::new(nodes, clock.clone()), nodes / 4);
    let opening = game.moves().len() < OPENING.0 && game.position().is_placing();
    let chance = if opening { OPENING.1 } else { LATER };
    let mut field = by_lead(search(NODES / 10), candidates);
    field.iter_mut().for_each(|(_, bonus)| *bonus += chance * rng.random::<f32>());
    candidates.iter_mut().zip(&field).for_each(|(candidate, entry)| *candidate = entry.0);

    let standing = candidates[0].value.outcome();
    let mut traps = Traps { oracle, search: search(NODES / 10), they: Opponent::STRONG, standing };
    traps.they.sight = traps.learn(game)?;
    traps.search = search(NODES);
    for (replies, shortlist) in SHORTLISTS.into_iter().enumerate() {
        let shortlist = shortlist.min(field.len());
        let mut scored = together(field[..shortlist].iter().map(|&(candidate, bonus)| {
            traps
                .promise(&candidate.child, replies)
                .map(|chance| (chance + bonus, (candidate, bonus)))
        }))?;
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (i, (_, entry)) in scored.into_iter().enumerate() {
            (candidates[i], field[i]) = (entry.0, entry);
        }
    }
    Ok(())
}

/// `candidates` in the order of a deep search, each with what it gives up. A draw with a man more, or
/// with more room, leaves the opponent more ways to go wrong than any trap in sight can show.
fn by_lead(mut search: Search<'_>, candidates: &[Candidate]) -> Vec<(Candidate, f32)> {
    let moves: Vec<_> = candidates.iter().map(|it| it.mv).collect();
    let ranked = search.deepen(&moves, REPLIES, MAX_DEPTH, &mut |_| {});
    let entry = |&candidate: &Candidate| {
        let place = ranked.iter().position(|it| it.mv == candidate.mv).unwrap_or_default();
        let behind = ranked[0].score() - ranked[place.min(REPLIES - 1)].score();
        (place, (candidate, -MAN * (behind as f32 / 100.0).clamp(0.0, 3.0)))
    };
    let mut field: Vec<_> = candidates.iter().map(entry).collect();
    field.sort_by_key(|it| it.0);
    field.into_iter().map(|it| it.1).collect()
}

/// The chance that each side errs in the drawn `position` if the other sets traps: first for the
/// side to move. It goes by the position alone, and by no clock.
pub(crate) fn difficulty(database: &Database, position: &Position) -> Result<[f32; 2], TableError> {
    let rules = GameRules { repetition: false, max_plies: None, ..database.rule_set().into() };
    let (game, node) = (Game::starting_at(rules, *position), Node::from(position));
    let search = Search::new(&game, Reach::Selective, Budget::unlimited(), NODES / 80);
    let oracle = Oracle { database, rules: &rules };
    let mut traps = Traps { oracle, search, they: Opponent::CASUAL, standing: Outcome::Draw };
    let mover = traps.promise(&node, REPLIES_MEASURED);
    let both = [mover, traps.after_reply(&(node, 0, Outcome::Draw), REPLIES_MEASURED)];
    together(both).map(|both| [both[0], both[1]]).map_err(|halt| match halt {
        Halt::Table(error) => error,
        Halt::Exhausted => unreachable!("the budget has no limit"),
    })
}

impl Traps<'_> {
    /// How far the opponent sees: to the furthest fault of a move that looked best and that he
    /// shunned. Every two moves that he has lasted count for a ply too.
    fn learn(&mut self, game: &Game) -> Result<i32, TableError> {
        let is_his = |it: &&Position| it.turn() != game.position().turn() && !it.owes_capture();
        let his = game.positions().iter().rev().filter(is_his);
        let (mut sight, most) = (GLANCE + his.clone().count() as i32 / 2, self.they.sight);
        for position in his.take(LESSONS) {
            if sight < most {
                let lesson = if_at_hand(|| self.shunned(&Node::from(position)));
                sight = sight.max(finished(lesson)?.flatten().flatten().unwrap_or(0));
            }
        }
        Ok(sight.min(most))
    }

    /// If the move that looks best in `node` is an error: the sight that it takes to shun it.
    fn shunned(&mut self, node: &Node) -> Result<Option<i32>, Halt> {
        match self.search.plausible(node, GLANCE, 1)?.first() {
            Some(&(child, score)) if self.outcome(&child)? > self.standing => {
                self.fault(&child, score)
            }
            _ => Ok(None),
        }
    }

    /// How far the opponent must see to find the error that led to `child`, worth `score` at a
    /// glance, if he sees so far.
    fn fault(&mut self, child: &Node, score: i32) -> Result<Option<i32>, Halt> {
        if child.hands == [0; 2] && self.oracle.database.has_dtc() {
            let dtc = self.oracle.look(child, &mut self.search.budget)?.dtc();
            return Ok(dtc.map(|dtc| dtc as i32 + 1).filter(|&plies| plies <= self.they.sight));
        }
        for depth in (GLANCE + 1..=SCRUTINY.0.min(self.they.sight - 1)).step_by(2) {
            if self.search.score(child, depth)? + score >= SCRUTINY.1 {
                return Ok(Some(depth + 1));
            }
        }
        Ok(None)
    }

    /// The replies that the opponent considers in `node`, the best first.
    fn likely(&mut self, node: &Node) -> Result<Vec<ScoredReply>, Halt> {
        let (margin, mut likely) = (self.they.margin(), Vec::<ScoredReply>::new());
        // Those that look best may all be faulty.
        let spare = if self.they.sight > GLANCE { margin } else { 0 };
        let mut replies = self.search.plausible(node, GLANCE, margin + spare)?;
        replies.truncate(REPLIES + 2);
        let outcomes = together(replies.iter().map(|(child, _)| self.outcome(child)))?;
        for ((child, score), outcome) in replies.into_iter().zip(outcomes) {
            if likely.len() == REPLIES || likely.first().is_some_and(|it| it.1 - score >= margin) {
                break;
            } else if outcome <= self.standing || self.fault(&child, score)?.is_none() {
                likely.push((child, score, outcome));
            }
        }
        Ok(likely)
    }

    /// The chance that the opponent, to move in `node`, errs within `replies` replies or later.
    fn promise(&mut self, node: &Node, replies: usize) -> Result<f32, Halt> {
        if self.search.line.is_drawn(node) {
            return Ok(0.0);
        }
        if replies == 0 {
            return Ok(pressure(-self.search.score(node, GLANCE - 1)?));
        }
        self.search.line.push(node);
        let chance = self.over_replies(node, replies);
        self.search.line.pop();
        chance
    }

    fn over_replies(&mut self, node: &Node, replies: usize) -> Result<f32, Halt> {
        let likely = self.likely(node)?;
        let Some(&(_, best, _)) = likely.first() else {
            // He will have to give something up.
            return Ok(pressure(self.they.margin() - self.search.score(node, GLANCE)?));
        };
        let chances = together(likely.iter().map(|reply| self.after_reply(reply, replies - 1)))?;
        let weights = likely.iter().map(|(_, score, _)| self.they.weight(best - score));
        Ok(weights.clone().zip(chances).map(|(a, b)| a * b).sum::<f32>() / weights.sum::<f32>())
    }

    /// The same once the opponent has replied, with the engine to move.
    fn after_reply(&mut self, reply: &ScoredReply, replies: usize) -> Result<f32, Halt> {
        let &(ref node, score, outcome) = reply;
        if node.is_lost() || self.search.line.is_drawn(node) {
            return Ok(0.0);
        }
        // Following a reply counts as a probe's work. Another price would change seeded games.
        self.search.budget.spend_slowly(PROBE_NODES)?;
        if outcome > self.standing {
            return Ok(1.0);
        }
        if replies == 0 {
            return Ok(pressure(-score));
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
        let moves = self.search.plausible(node, GLANCE, 4 * self.they.temperature)?;
        for (child, _) in moves.into_iter().take(REPLIES + 2) {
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
/// It stays low, so that a trap in sight outweighs any lead.
fn pressure(score: i32) -> f32 {
    let lead = score as f32 / 60.0;
    MAN * (1.0 + lead / (1.0 + lead.abs()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Men, RuleSet, Solver, Variant};

    #[test]
    fn an_opponent_who_shuns_a_tempting_error_is_taken_to_see_it() {
        let rule_set = RuleSet::of(Variant::Six.into(), Men::new(6).unwrap(), Default::default());
        let (root, rule_set) = (tempfile::tempdir().unwrap(), rule_set.unwrap());
        Solver::new(&root, rule_set).run().unwrap();
        let database = Database::open(&root, rule_set).unwrap();
        let sight = |moves: &str| {
            let mut game = Game::new(rule_set.into());
            for mv in moves.split(' ') {
                game.play(game.position().board().parse_move(mv).unwrap()).unwrap();
            }
            let oracle = Oracle { database: &database, rules: game.rules() };
            let search = Search::new(&game, Reach::Selective, Budget::unlimited(), 1 << 12);
            let (they, standing) = (Opponent::STRONG, Outcome::Draw);
            Traps { oracle, search, they, standing }.learn(&game).unwrap()
        };
        // After 4… b2, seven of White's eight moves lose.
        let game = "c5 c4 c2 d3 e5 a5 d2";
        assert_eq!([sight("c5"), sight(game), sight(&format!("{game} b2 b4"))], [2, 4, 6]);
    }
}
