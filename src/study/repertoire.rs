//! A repertoire: one move for a pupil, wherever the opponent's sensible replies lead.
//!
//! No one can learn an answer to every reply in nine moves, so it has a number of lines. Each
//! position shares its lines out among the replies, the likelier getting more.

use std::cmp::Reverse;
use std::collections::HashMap;

use rayon::prelude::*;

use super::tree::{FrontierNode, TreeShape};
use super::{Opening, OpeningMove, canonical};
use crate::engine::Opponent;
use crate::rules::{Move, Position, Side};
use crate::table::{Database, Outcome, TableError};

/// The pupil's moves that are weighed for how easy they are to hold, and the replies to each.
const WEIGHED: [usize; 2] = [6, 3];

/// The positions of one ply, each with just the moves of the repertoire, and the lines for each.
pub(super) fn choose(
    tables: &Database,
    level: &[FrontierNode],
    pupil: Side,
    shape: TreeShape<'_>,
) -> Result<Vec<(Opening, Vec<u32>)>, TableError> {
    let sound = |node: &FrontierNode| {
        let opening = Opening::without_pitfalls(tables, &node.position)?;
        let mut opening = shape.book.into_iter().fold(opening, Opening::with_games);
        opening.moves.retain(|it| it.studied.value.outcome() == opening.value.outcome());
        Ok(opening)
    };
    let mut openings = level.par_iter().map(sound).collect::<Result<Vec<_>, TableError>>()?;
    if level[0].position.turn() != pupil {
        let pairs = openings.into_par_iter().zip(level);
        return Ok(pairs.map(|(opening, it)| replies(tables, opening, it.lines, shape)).collect());
    }
    // How many of this ply's positions can lead to each position of the next.
    let mut ways = HashMap::<Position, u32>::new();
    for opening in &mut openings {
        keep_progress(opening);
        opening.moves.iter().for_each(|it| *ways.entry(after(opening, it)).or_default() += 1);
    }
    let eased = openings.par_iter().map(|opening| by_ease(tables, opening, &ways));
    let eased = eased.collect::<Result<Vec<_>, _>>()?;
    let mut chosen = Vec::new();
    for ((opening, order), node) in openings.iter().zip(eased).zip(level) {
        let shared = |&nth: &usize| Reverse(ways[&after(opening, &opening.moves[nth])]);
        let pick = order.into_iter().min_by_key(shared).map(|nth| opening.moves[nth].clone());
        // This position now counts for its pick alone, and draws the others there.
        opening.moves.iter().for_each(|it| *ways.entry(after(opening, it)).or_default() -= 1);
        pick.iter()
            .for_each(|it| *ways.entry(after(opening, it)).or_default() += level.len() as u32);
        chosen.push((Opening { moves: Vec::from_iter(pick), ..opening.clone() }, vec![node.lines]));
    }
    Ok(chosen)
}

fn after(opening: &Opening, mv: &OpeningMove) -> Position {
    canonical(&opening.position.after(mv.studied.mv))
}

/// Where a man may slide in place of a placement, slides could go round for ever.
fn keep_progress(opening: &mut Opening) {
    let converts = |it: &OpeningMove| it.studied.mv.converts();
    if opening.moves.iter().any(converts) {
        opening.moves.retain(converts);
    } else if opening.value.outcome() == Outcome::Win {
        opening.moves.truncate(1);
    }
}

/// The numbers of the moves worth weighing, which transpose most or look best, the easiest first.
fn by_ease(
    tables: &Database,
    opening: &Opening,
    ways: &HashMap<Position, u32>,
) -> Result<Vec<usize>, TableError> {
    let moves: Vec<Move> = opening.moves.iter().map(|it| it.studied.mv).collect();
    let liked = Opponent::CLUB.choices(tables.rule_set(), opening.position, &moves);
    let mut order: Vec<usize> = (0..moves.len()).collect();
    order.sort_by_cached_key(|&nth| {
        let place = liked.iter().position(|it| it.0 == moves[nth]).unwrap_or(usize::MAX);
        (Reverse(ways[&after(opening, &opening.moves[nth])]), place)
    });
    let mut eased = Vec::new();
    for nth in order.into_iter().take(WEIGHED[0]) {
        let position = opening.position.after(moves[nth]);
        eased.push((nth, ease(tables, position, opening.value.outcome())?));
    }
    eased.sort_by(|a, b| b.1.total_cmp(&a.1));
    Ok(eased.into_iter().map(|it| it.0).collect())
}

/// The chance that the pupil, left to himself, keeps `outcome` after a likely reply in `position`.
fn ease(tables: &Database, position: Position, outcome: Outcome) -> Result<f32, TableError> {
    let choices = |at: Position| Opponent::CASUAL.choices(tables.rule_set(), at, &at.legal_moves());
    let (mut lost, mut all) = (0.0, f32::MIN_POSITIVE);
    for (reply, chance) in choices(position).into_iter().take(WEIGHED[1]) {
        let next = position.after(reply);
        all += chance;
        for (mv, own_chance) in choices(next) {
            if -tables.outcome(&next.after(mv))? < outcome {
                lost += chance * own_chance;
            }
        }
    }
    Ok(1.0 - lost / all)
}

/// The opponent's sensible moves: they give nothing away, and were played or look good.
fn replies(
    tables: &Database,
    mut opening: Opening,
    lines: u32,
    shape: TreeShape<'_>,
) -> (Opening, Vec<u32>) {
    let moves: Vec<Move> = opening.moves.iter().map(|it| it.studied.mv).collect();
    let liked = Opponent::CLUB.choices(tables.rule_set(), opening.position, &moves);
    let weight = |it: &OpeningMove| {
        let games = it.played.map_or(0, |tally| tally.games);
        let chance = liked.iter().find(|liked| liked.0 == it.studied.mv).map_or(0.0, |it| it.1);
        // Early on there are lines enough for every reply that gives nothing away.
        let floor = if lines as usize >= 10 * moves.len() { 0.02 } else { 0.0 };
        chance.max(floor) + if games >= shape.min_games { games as f32 } else { 0.0 }
    };
    opening.moves.retain(|it| weight(it) > 0.0);
    opening.moves.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    opening.moves.truncate(shape.top.unwrap_or(usize::MAX).min(lines as usize));
    let (spare, total) =
        (lines as usize - opening.moves.len(), opening.moves.iter().map(weight).sum::<f32>());
    let shares =
        opening.moves.iter().map(|it| 1 + (spare as f32 * weight(it) / total) as u32).collect();
    (opening, shares)
}
