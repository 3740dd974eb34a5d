//! Why a move is an error: what one side can force after it, and could not after a good move.

mod judge;
mod mobility;
mod motif;
mod prover;

use judge::Judge;
use mobility::{MORE_THAN_ROOM, MobilitySearch};
pub use motif::Motif;
use prover::TacticProver;

use super::Feature;
use super::node::Node;
use super::perfect::oracle::{Halt, Oracle, finished};
use crate::rules::{GameRules, Move, PointSet, Position, Side};
use crate::table::{Database, Outcome, TableError, if_at_hand};

/// The furthest that it looks for a win, and for what only saves a draw.
const PLIES: [u32; 2] = [25, 3];
/// The most men that one tactic wins.
const MEN: u8 = 2;
/// The work, in positions searched, of looking for men, for a zugzwang and for room.
const NODES: [u64; 3] = [400_000, 100_000, 400_000];
/// The least lead in slides that cramps, and the least that the other move must save of it.
const CRAMP: [i32; 2] = [3, 2];

/// A motif that was proved.
pub(crate) struct Tactic {
    pub motif: Motif,
    /// Who forces it.
    pub side: Side,
    /// The men that it takes, or for [`Motif::Cramped`] the lead in slides.
    pub gain: u8,
    pub points: PointSet,
    /// From the error's position to the motif, against the longest defence.
    pub line: Vec<Move>,
    /// The move after which it cannot be forced.
    pub contrast: Move,
}

/// A move that lowers its player's outcome.
pub(crate) struct Blunder<'a> {
    pub position: Position,
    pub played: Move,
    /// The moves that keep the outcome.
    pub good: &'a [Move],
    /// The outcome with those, and with `played`.
    pub outcomes: [Outcome; 2],
}

/// That `side` forces something after one of `moves`, and cannot after one of `contrasts`.
#[derive(Clone, Copy)]
struct Claim<'a> {
    side: Side,
    /// Its outcome after each of the two, which it keeps all the while.
    outcomes: [Outcome; 2],
    moves: &'a [Move],
    contrasts: &'a [Move],
}

impl Blunder<'_> {
    /// The first tactic that is proved: one that it allows before one that it misses, and one that
    /// takes a man before any other.
    pub fn tactic(&self, database: &Database) -> Result<Option<Tactic>, TableError> {
        let rules = GameRules::from(database.rule_set());
        let (oracle, mover) = (Oracle { database, rules: &rules }, self.position.turn());
        let ([before, after], played) = (self.outcomes, &[self.played][..]);
        let allowed = Claim {
            side: !mover,
            outcomes: [-after, -before],
            moves: played,
            contrasts: self.good,
        };
        let missed =
            Claim { side: mover, outcomes: [before, after], moves: self.good, contrasts: played };
        let winning = if after == Outcome::Loss { allowed } else { missed };
        let judge = |claim: Claim, aim: usize| Judge::new(oracle, claim.outcomes[0], NODES[aim]);
        let attempts: [&dyn Fn() -> Result<Option<Tactic>, Halt>; 5] = [
            &|| self.prove(judge(allowed, 0), allowed, false),
            &|| {
                if before == Outcome::Win {
                    self.prove(judge(missed, 0), missed, false)
                } else {
                    Ok(None)
                }
            },
            &|| self.prove(judge(winning, 1), winning, true),
            &|| self.misstep(judge(allowed, 1)),
            &|| self.squeeze(judge(winning, 2), winning),
        ];
        for attempt in attempts {
            if let Some(tactic) = finished(if_at_hand(attempt))?.flatten().flatten() {
                return Ok(Some(tactic));
            }
        }
        Ok(None)
    }

    /// A mill or a threat that the tables refute, where a good move makes another or none.
    fn misstep(&self, mut judge: Judge) -> Result<Option<Tactic>, Halt> {
        let Blunder { position, played, good, .. } = *self;
        let (mover, after) = (position.turn(), position.after(played));
        let tactic = |motif, side, points, line, contrast| {
            Some(Tactic { motif, side, gain: 0, points, line, contrast })
        };
        if let Some(&right) =
            good.iter().find(|it| (it.from(), it.to()) == (played.from(), played.to()))
        {
            let points = right.captures().points() - played.captures().points();
            return Ok(tactic(Motif::WrongMan, mover, points, vec![right], played));
        }
        let opened = |mv| {
            Feature::OpenMills.points(&position.after(mv), mover)
                - Feature::OpenMills.points(&position, mover)
        };
        let quiet = |mv: &&Move| mv.capture().is_none();
        if played.capture().is_some() {
            let (points, can_wait) =
                (played.to().into_iter().collect(), good.iter().all(|it| quiet(&it)));
            return Ok(tactic(Motif::EarlyMill, mover, points, good[..1].into(), played)
                .filter(|_| can_wait));
        }
        let Some(&calm) = good.iter().filter(quiet).find(|&&it| opened(it).is_empty()) else {
            return Ok(None);
        };
        let points = opened(played);
        for block in
            after.legal_moves().into_iter().filter(|it| PointSet::from_iter(it.to()) == points)
        {
            if judge.keeps(&Node::from(&after.after(block)))? {
                return judge.sure(tactic(
                    Motif::EmptyThreat,
                    !mover,
                    points,
                    vec![played, block],
                    calm,
                ));
            }
        }
        Ok(None)
    }

    /// A lead in slides after one or two moves of the winner's. It is no reason unless half of the
    /// other moves give away no more, and one of them much less.
    fn squeeze(&self, judge: Judge, claim: Claim) -> Result<Option<Tactic>, Halt> {
        let Claim { side, outcomes, moves, contrasts } = claim;
        let men = self.position.total(side) as i32 - self.position.total(!side) as i32;
        let mut search = MobilitySearch { judge, men };
        for plies in [0, 2].map(|plies| plies + u32::from(side != self.position.turn())) {
            let mut leads = |moves: &[Move], outcome| {
                search.judge.outcome = outcome;
                let bounds = [-MORE_THAN_ROOM, MORE_THAN_ROOM];
                let lead = |&mv| {
                    Ok((search.forced(&Node::from(&self.position.after(mv)), plies, bounds)?, mv))
                };
                moves.iter().map(lead).collect::<Result<Vec<_>, Halt>>()
            };
            let best = leads(moves, outcomes[0])?.into_iter().min_by_key(|it| -it.0);
            let Some((lead, mv)) = best.filter(|it| (CRAMP[0]..MORE_THAN_ROOM).contains(&it.0))
            else {
                continue;
            };
            let mut others = leads(contrasts, outcomes[1])?;
            others.sort_by_key(|it| it.0);
            if others[0].0 + CRAMP[1] <= lead && others[others.len() / 2].0 <= lead {
                search.judge.outcome = outcomes[0];
                let line = [vec![mv], search.line(self.position.after(mv), plies, lead)?].concat();
                let points = line.iter().rev().step_by(2).filter_map(|mv| mv.to()).collect();
                let (motif, gain, contrast) = (Motif::Cramped, lead as u8, others[0].1);
                let tactic = Tactic { motif, side, gain, points, line, contrast };
                return search.judge.sure(Some(tactic));
            }
        }
        Ok(None)
    }

    /// The quickest way to a man that `claim` holds for, or else to a second one.
    fn prove(&self, judge: Judge, claim: Claim, zugzwang: bool) -> Result<Option<Tactic>, Halt> {
        let after = |mv| Node::from(&self.position.after(mv));
        let mut prover = TacticProver::new(judge, zugzwang);
        let mut plies = u32::from(claim.side != self.position.turn());
        let furthest = PLIES[usize::from(claim.outcomes[0] != Outcome::Win)];
        for men in 1..=if zugzwang { 1 } else { MEN } {
            prover.aim_at((self.position.total(!claim.side) as u8).saturating_sub(men).max(2));
            let mut moves = Vec::new();
            while moves.is_empty() {
                if plies > furthest {
                    return Ok(None);
                }
                for &mv in claim.moves {
                    moves.extend(prover.proves(&after(mv), plies, None)?.then_some(mv));
                }
                plies += 2;
            }
            plies -= 2;
            let Some((motif, line)) = self.name(&mut prover, zugzwang, &moves, plies)? else {
                continue;
            };
            let points = self.points(motif, claim.side, &line);
            for &contrast in claim.contrasts {
                let is_forced = match plies {
                    1 if !zugzwang && motif != Motif::ShutIn => {
                        let other = self.position.after(contrast);
                        let open = Feature::OpenMills.points(&other, claim.side);
                        line[1].to().is_some_and(|point| open.contains(point))
                    }
                    _ => prover.can_force(&after(contrast), plies)?,
                };
                if !is_forced {
                    let gain = if motif == Motif::ShutIn || zugzwang { 0 } else { men };
                    return Ok(Some(Tactic {
                        motif,
                        side: claim.side,
                        gain,
                        points,
                        line,
                        contrast,
                    }));
                }
            }
        }
        Ok(None)
    }

    /// The motif that all the longest defences run into after one of `moves`, with one such line.
    fn name(
        &self,
        prover: &mut TacticProver,
        zugzwang: bool,
        moves: &[Move],
        plies: u32,
    ) -> Result<Option<(Motif, Vec<Move>)>, Halt> {
        let motifs: &[Motif] = match plies {
            _ if zugzwang => &[Motif::Zugzwang],
            ..2 => &[Motif::ShutIn, Motif::RunningMill, Motif::OpenMill],
            _ => &[Motif::ShutIn, Motif::RunningMill, Motif::DoubleThreat, Motif::ForcedMill],
        };
        for &motif in motifs {
            for &mv in moves {
                let after = self.position.after(mv);
                if prover.proves(&Node::from(&after), plies, Some(motif))?
                    && let Some(rest) = prover.line(&after, plies, motif)?
                {
                    return Ok(Some((motif, [&[mv], &rest[..]].concat())));
                }
            }
        }
        Ok(None)
    }

    fn points(&self, motif: Motif, side: Side, line: &[Move]) -> PointSet {
        let after = |line: &[Move]| line.iter().fold(self.position, |at, &mv| at.after(mv));
        match motif {
            Motif::DoubleThreat => Feature::OpenMills.points(&after(&line[..line.len() - 2]), side),
            Motif::RunningMill => Feature::RunningMills.points(&after(line), side),
            Motif::ShutIn => Feature::ShutIn.points(&after(line), !side),
            Motif::Zugzwang => Feature::Moves.points(&after(line), !side),
            _ => line.last().and_then(|mv| mv.to()).into_iter().collect(),
        }
    }
}
