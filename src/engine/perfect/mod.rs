//! Play from the tables.
//!
//! The value of every move is read first, whatever the clock says, and only moves of the best
//! outcome are ever played. All else chooses among those, so cutting it short loses no outcome
//! that the tables give.

mod detour;
mod finish;
mod hurry;
pub(super) mod oracle;
mod traps;

use std::cmp::Reverse;
use std::time::Duration;

pub(crate) use finish::{Finish, LONGEST_FINISH};
use hurry::Hurry;
use oracle::{Oracle, distance, finished};
use rand::rngs::ChaCha8Rng;
pub(crate) use traps::difficulty;

use super::limits::{Budget, Clock, Limits};
use super::line::SearchLine;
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
const FINISH_NODES: [u64; 2] = [30_000, 300_000];
/// The work of finding the wins that the game's own rules draw.
pub(crate) const RULING_NODES: u64 = 1_000_000;
/// The longest forced win looked for.
const FINISH_PLIES: u32 = 13;
/// The work of looking for the quickest of longer wins, off the clock and on it. In a browser each
/// probe may be a download, so there it is left until the win may be too slow.
const HURRY_NODES: [u64; 2] =
    if cfg!(target_family = "wasm") { [0; 2] } else { [300_000, 2_000_000] };
/// The work and the time of looking further, where the win may be too slow for the game's length.
const LATE_NODES: [u64; 2] = [30_000_000, 60_000_000];
const LATE_TIME: Duration = Duration::from_millis(2800);
/// It looks no further once the win is expected to leave so many plies.
const SPARE_PLIES: u32 = 6;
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
    fn new(
        oracle: Oracle<'_>,
        game: &Game,
        line: &SearchLine,
        mv: Move,
    ) -> Result<Self, TableError> {
        let child = Node::from(&game.after(mv));
        let over = !child.is_lost() && line.is_drawn(&child);
        let reply = if over { Value::DRAW } else { oracle.value(&child)? };
        let value = reply.before(game.position(), mv, oracle.database.has_dtc());
        let next_dtc = reply.dtc().filter(|_| oracle.database.has_dtc() && mv.converts());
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

/// The moves `among` with their values, the one to play first. Of equal moves that is the earliest.
pub(super) fn rank(
    database: &Database,
    game: &Game,
    among: &[Move],
    sets_traps: bool,
    limits: &Limits,
    rng: &mut ChaCha8Rng,
) -> Result<Vec<Choice>, TableError> {
    let [clock, late] = [TIME, LATE_TIME].map(|time| limits.clock(time, time));
    let (oracle, line) = (Oracle { database, rules: game.rules() }, SearchLine::new(game));
    let valued = among.iter().map(|&mv| Candidate::new(oracle, game, &line, mv));
    let mut candidates = together(valued)?;
    let mut finish = Finish::new(database, game.rules()).within(RULING_NODES);
    let mut rule_out = |candidates: &mut [Candidate], left: Option<u32>| {
        for it in candidates.iter_mut().filter(|it| it.value.outcome() != Outcome::Draw) {
            if finish.draw_before(&game.after(it.mv), left)?.is_some() {
                it.value = Value::DRAW;
            }
        }
        Ok::<_, TableError>(())
    };
    rule_out(&mut candidates, None)?;

    let best = leaders(&mut candidates);
    if best[0].value.dtc().is_some() {
        finished(detour::correct(oracle, game, best, Budget::new(DETOUR_NODES, clock.clone())))?;
    }
    let best = leaders(&mut candidates);
    if best[0].value.outcome() == Outcome::Win {
        if !oracle.has_dtm() {
            let first = quickest(oracle, game, best, &clock, late)?;
            best[..=first].rotate_right(1);
        }
    } else if sets_traps && best.len() > 1 && !best[0].has_distance() {
        finished(if_at_hand(|| traps::sort(oracle, game, best, clock, rng)))?;
    }
    // It still plays for a win that comes too late, since the defence may err, but claims none.
    rule_out(&mut candidates, game.plies_left().map(|left| left.saturating_sub(1)))?;
    Ok(candidates.iter().map(|it| Choice::new(it.mv, Basis::Tables(it.value))).collect())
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

/// Which of `winners` to play, since the nearest capture need not be on the way to the end.
fn quickest(
    oracle: Oracle<'_>,
    game: &Game,
    winners: &mut [Candidate],
    clock: &Clock,
    late: Clock,
) -> Result<usize, TableError> {
    if let Some((i, plies)) = shortest_win(game, winners, clock) {
        winners[i].value = Value::new(Outcome::Win, winners[i].value.dtc(), Some(plies));
        return Ok(i);
    }
    if winners[0].child.hands == [0; 2] && oracle.database.has_dtc() {
        return soonest_end(oracle, game, winners, clock, late);
    }
    // With men in hand, a placement converts as soon as a capture does, and says as little.
    let at_once = |it: &&Candidate| game.position().is_placing() && it.value.dtc() == Some(1);
    let alike = match winners[0].has_distance() {
        true => winners.iter().take_while(at_once).count(),
        false => winners.len(),
    };
    if alike <= 1 {
        return Ok(0);
    }
    let nodes = GUESS_NODES[usize::from(!game.position().is_placing())];
    let mut search = Search::new(game, Reach::Selective, Budget::new(nodes, clock.clone()), nodes);
    let moves: Vec<Move> = winners[..alike].iter().map(|it| it.mv).collect();
    let liked = search.deepen(&moves, 1, MAX_DEPTH, &mut |_| {})[0].mv;
    Ok(moves.iter().position(|&mv| mv == liked).unwrap_or(0))
}

/// Which of `winners` is expected to end the game soonest. The first is sure to win round any
/// repetition, so another is taken only if it is too.
fn soonest_end(
    oracle: Oracle<'_>,
    game: &Game,
    winners: &mut [Candidate],
    clock: &Clock,
    late: Clock,
) -> Result<usize, TableError> {
    let is_new = |&i: &usize| i == 0 || winners[i].repeats == 0 && winners[i].child.hands == [0; 2];
    let choices: Vec<_> =
        (0..winners.len()).filter(is_new).map(|i| (i, winners[i].child)).collect();
    if choices.len() == 1 {
        return Ok(0);
    }
    let mut hurry = Hurry::new(oracle, choices);
    let usual = Budget::new(HURRY_NODES[usize::from(clock.has_deadline())], clock.clone());
    finished(if_at_hand(|| hurry.deepen(0, usual)))?;
    if let Some(left) = game.plies_left().filter(|&left| winners[0].value.dtc() <= Some(left)) {
        let budget = Budget::new(LATE_NODES[usize::from(late.has_deadline())], late);
        finished(if_at_hand(|| hurry.deepen(left.saturating_sub(SPARE_PLIES), budget)))?;
    }
    let (best, mut checked) = (hurry.best(), [winners[hurry.best()]]);
    // The time may be up, but this takes none unless a position has stood twice.
    let budget = Budget::untimed(DETOUR_NODES / 10);
    let is_sure =
        best == 0 || finished(detour::correct(oracle, game, &mut checked, budget))?.is_some();
    if !is_sure || checked[0].value.outcome() != Outcome::Win {
        return Ok(0);
    }
    winners[best] = checked[0];
    Ok(best)
}

/// Which of `winners` ends the game soonest, and in how many plies, if the search reaches that far.
fn shortest_win(game: &Game, winners: &[Candidate], clock: &Clock) -> Option<(usize, u32)> {
    let is_late = game.plies_left().is_some_and(|left| left <= FINISH_PLIES);
    let nodes = FINISH_NODES[usize::from(is_late || clock.has_deadline())];
    let mut search = Search::new(game, Reach::Exact, Budget::new(nodes, clock.clone()), nodes);
    for plies in (1..=FINISH_PLIES).step_by(2) {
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
