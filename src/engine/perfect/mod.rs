//! Play from the tables.
//!
//! The value of every move is read first, whatever the clock says, and only moves of the best
//! outcome are ever played. All else chooses among those, so cutting it short loses no outcome
//! that the tables give.

mod detour;
mod finish;
mod oracle;
mod traps;

use std::cmp::Reverse;
use std::time::Duration;

pub(crate) use finish::{Finish, LONGEST_FINISH};
use oracle::{Oracle, distance, finished};
use rand::rngs::ChaCha8Rng;
pub(crate) use traps::difficulty;

use super::limits::{Budget, Clock, Limits};
use super::line::{Line, after_move};
use super::node::Node;
use super::search::{MAX_DEPTH, Reach, Search};
use super::{Basis, Choice};
use crate::rules::{Game, Move};
use crate::table::{Database, Outcome, TableError, Value, if_at_hand, together};

/// Well within the 100 ms promised, since one read of the tables may have to wait for the disk.
const TIME: Duration = Duration::from_millis(80);
/// The work, in positions searched, of allowing for repetition and for a shorter limit.
const DETOUR_NODES: u64 = 2_000_000;
/// The work of looking for a short forced win: off the clock, which is for long series, and on it.
const FINISH_NODES: [u64; 2] = [30_000, 600_000];
/// The longest forced win looked for.
const FINISH_PLIES: u32 = 13;
/// In a game's last so many plies a slow win may be no win, so any that fits is looked for.
const LAST_PLIES: u32 = 40;
/// The work of choosing among winning moves with no distance: while placing, and afterwards.
const GUESS_NODES: [u64; 2] = [20_000, 400_000];

/// A legal move, and what is known of it.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    mv: Move,
    /// The position that it leads to.
    child: Node,
    /// Its value for the player who makes it.
    value: Value,
    /// For a capture or a placement, the dtc of the position that it leads to.
    next_dtc: Option<u32>,
    /// How often that position has stood before.
    repeats: usize,
}

impl Candidate {
    fn new(oracle: Oracle<'_>, game: &Game, line: &Line, mv: Move) -> Result<Self, TableError> {
        let child = after_move(game, mv);
        let over = !child.is_lost() && line.is_drawn(&child);
        let reply = if over { Value::DRAW } else { oracle.value(&child)? };
        let value = reply.before(game.position(), mv, oracle.database.has_dtc());
        let next_dtc = reply.dtc().filter(|_| oracle.database.has_dtc() && converts(mv));
        let repeats = game.occurrences(&game.position().after(mv));
        Ok(Candidate { mv, child, value, next_dtc, repeats })
    }

    /// Greater is better: the winner hurries and the loser delays.
    fn merit(&self) -> (Outcome, i64, i64) {
        let next = if self.value.dtm().is_some() { 0 } else { self.next_dtc.unwrap_or(0) };
        let [plies, next] = [distance(self.value).unwrap_or(0), next].map(i64::from);
        match self.value.outcome() {
            Outcome::Win => (Outcome::Win, -plies, -next),
            Outcome::Draw => (Outcome::Draw, 0, 0),
            // The loser's own capture is a conversion too, but no reason to shun it. Of equal ways
            // to lose, one that repeats a position may yet be allowed a third time.
            Outcome::Loss => (Outcome::Loss, plies + next, self.repeats as i64),
        }
    }

    fn has_distance(&self) -> bool {
        distance(self.value).or(self.next_dtc).is_some()
    }
}

/// Whether `mv` captures or places, which cannot be undone.
const fn converts(mv: Move) -> bool {
    !matches!(mv, Move::Slide { capture: None, .. })
}

/// The moves `among` with their values, the one to play first. Of equal moves that is the earliest.
pub(super) fn rank(
    database: &Database,
    game: &Game,
    among: &[Move],
    sets_traps: bool,
    limits: &Limits,
    rng: &mut ChaCha8Rng,
) -> Result<Vec<Choice>, TableError> {
    let clock = limits.clock(TIME, TIME);
    let (oracle, line) = (Oracle { database, rules: game.rules() }, Line::new(game));
    let valued = among.iter().map(|&mv| Candidate::new(oracle, game, &line, mv));
    let mut candidates = together(valued)?;

    let best = leaders(&mut candidates);
    if best[0].value.dtc().is_some() {
        finished(detour::correct(oracle, game, best, Budget::new(DETOUR_NODES, clock.clone())))?;
    }
    let best = leaders(&mut candidates);
    if best[0].value.outcome() == Outcome::Win {
        if !oracle.has_dtm() {
            hurry(game, best, &clock);
        }
    } else if sets_traps && best.len() > 1 && !best[0].has_distance() {
        finished(if_at_hand(|| traps::sort(oracle, game, best, clock, rng)))?;
    }
    Ok(candidates.iter().map(|it| Choice { mv: it.mv, basis: Basis::Tables(it.value) }).collect())
}

/// Those of `among` that would be best with the count of quiet plies at zero, which is all that a
/// pack of outcomes alone can tell late in the count.
pub(super) fn best_but_for_the_count(
    database: &Database,
    game: &Game,
    among: &[Move],
) -> Result<Vec<Move>, TableError> {
    let reply = |mv| database.outcome(&game.position().after(mv).with_quiet_plies(0));
    let replies = together(among.iter().map(|&mv| reply(mv).map(|outcome| (mv, outcome))))?;
    let worst = replies.iter().map(|&(_, outcome)| outcome).min();
    Ok(replies.into_iter().filter(|&(_, it)| Some(it) == worst).map(|(mv, _)| mv).collect())
}

/// Sorts `candidates`, the best first, and gives those of the best outcome.
fn leaders(candidates: &mut [Candidate]) -> &mut [Candidate] {
    candidates.sort_by_key(|it| Reverse(it.merit()));
    let outcome = candidates[0].value.outcome();
    let count = candidates.partition_point(|it| it.value.outcome() == outcome);
    &mut candidates[..count]
}

/// Brings to the front of `winners` a short forced win, since the nearest capture need not be on
/// the way to it. Failing that, it brings the move that a search likes best, of those that no
/// distance tells apart.
fn hurry(game: &Game, winners: &mut [Candidate], clock: &Clock) {
    // With men in hand, a placement converts as soon as a capture does, and says as little.
    let at_once = |it: &&Candidate| game.position().is_placing() && it.value.dtc() == Some(1);
    let alike = match winners[0].has_distance() {
        true => winners.iter().take_while(at_once).count(),
        false => winners.len(),
    };
    let first = if let Some((i, plies)) = shortest_win(game, winners, clock) {
        winners[i].value = Value::new(Outcome::Win, winners[i].value.dtc(), Some(plies));
        i
    } else if alike > 1 {
        let nodes = GUESS_NODES[usize::from(!game.position().is_placing())];
        let mut search =
            Search::new(game, Reach::Selective, Budget::new(nodes, clock.clone()), nodes);
        let moves: Vec<Move> = winners[..alike].iter().map(|it| it.mv).collect();
        let liked = search.deepen(&moves, 1, MAX_DEPTH, &mut |_| {})[0].mv;
        moves.iter().position(|&mv| mv == liked).unwrap_or(0)
    } else {
        0
    };
    winners[..=first].rotate_right(1);
}

/// Which of `winners` ends the game soonest, and in how many plies, if the search reaches that far.
fn shortest_win(game: &Game, winners: &[Candidate], clock: &Clock) -> Option<(usize, u32)> {
    let left = game.rules().max_plies.map(|max| max.saturating_sub(game.moves().len() as u32));
    let last = left.filter(|&left| left <= LAST_PLIES);
    let nodes = FINISH_NODES[usize::from(last.is_some() || clock.has_deadline())];
    let longest = last.unwrap_or(0).max(FINISH_PLIES);
    let mut search = Search::new(game, Reach::Exact, Budget::new(nodes, clock.clone()), nodes);
    for plies in (1..=longest).step_by(2) {
        for (i, winner) in winners.iter().enumerate() {
            let soonest = 1 + 2 * winner.child.fewest_blows();
            let converted = winner.value.dtc().unwrap_or(0) + winner.next_dtc.unwrap_or(0);
            if soonest.max(converted) <= plies && search.forces_win(&winner.child, plies).ok()? {
                return Some((i, plies));
            }
        }
    }
    None
}
