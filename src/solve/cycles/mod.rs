//! Sectors with cycles: a sector and its *partner*, where its quiet moves lead, solved ply by ply.
//!
//! A position is won at a ply if a move reaches one that was lost before it, and lost if every
//! move reaches one that was won before it. That ply is its distance. What is open at the draw
//! limit is drawn, which is all that it takes to be exact under the limit. Exits leave the pair,
//! so their values are known from the start.
//!
//! Nearly all positions belong to the *main chain*, which is won at odd plies and lost at even
//! ones. Its plies are [`dense`] or [`sparse`], as their numbers ask. Under dtc a loser whose every
//! ply is an exit is lost at ply 1. That starts a thin *side chain* of the other parity, which is
//! always sparse.

mod dense;
mod due;
mod ledger;
mod locator;
mod moves;
mod seeds;
mod sparse;
pub mod spot;

use super::kernel::{Bits, Outcomes};
use super::metric::Metric;
use super::sheet::{Sheet, Uniform};
use super::{Job, SolveError, exits};
use crate::index::Sector;
use crate::table::format::Content;
use crate::table::writer::Unpublished;
use due::Due;
pub use due::PLIES as DUE_PLIES;
use ledger::{Ledger, TileLog, save_outcomes};
use moves::MoveNumbers;
use seeds::Seeds;
use sparse::{FoundSpots, SparsePly};
use spot::{Arrangement, Lists};

/// What one ply looks for.
#[derive(Clone, Copy)]
struct Goal {
    ply: u8,
    /// Whether it is wins, or else losses.
    wins: bool,
}

impl Goal {
    fn main(ply: u8) -> Goal {
        Goal { ply, wins: ply % 2 == 1 }
    }

    fn side(ply: u8) -> Goal {
        Goal { ply, wins: ply.is_multiple_of(2) }
    }

    /// The least value of an exit that wins by now, or that holds for now.
    fn bar<M: Metric>(self) -> u8 {
        if self.wins { M::winning_exit(self.ply) } else { M::holding_exit(self.ply) }
    }

    /// What the file has for a position that meets it.
    fn distance(self) -> u8 {
        self.ply + 1
    }
}

/// One sector of the pair. All its sheets are handed over, as the partner's sweeps need them.
struct Member<'a, M> {
    ledger: Ledger,
    exits: &'a Sheet<M>,
    due: Due,
    moves: MoveNumbers,
    seeds: Option<Seeds>,
    /// The positions that the last ply added to the main chain, unless it was dense.
    main_chain: Option<Lists>,
    side_chain: Lists,
}

/// A sector and its partner, or one sector that is its own partner or has none.
struct Pair<'a, M> {
    job: &'a Job<'a>,
    members: Vec<Member<'a, M>>,
    /// For each member, the positions that are lost so far: a move to one of them wins.
    lost: Vec<Sheet<Bits>>,
    /// And those that are not won so far: a move to one of them holds.
    not_won: Vec<Sheet<Bits>>,
}

/// `sector` and its partner, if that is another.
pub fn pair(sector: Sector) -> Vec<Sector> {
    let mut pair: Vec<Sector> = [sector].into_iter().chain(sector.partner()).collect();
    pair.dedup();
    pair
}

/// Solves `sector` and its partner, and writes their tables.
pub fn solve<M: Metric>(job: &Job, sector: Sector) -> Result<Vec<Unpublished>, SolveError> {
    // The exits come first, while the rest of the memory is still free for their children.
    let (sectors, exits) = (pair(sector), exits_of::<M>(job, sector)?);
    let Pair { members, lost, not_won, .. } =
        Pair::solved(job, sectors.into_iter().zip(&exits).collect())?;
    let ledgers: Vec<Ledger> = members.into_iter().map(|member| member.ledger).collect();
    drop(exits);
    let mut tables = Vec::new();
    for ((ledger, lost), not_won) in ledgers.into_iter().zip(lost).zip(not_won) {
        tables.push(ledger.save_distances::<M>(job, &lost)?);
        // The outcomes go last: a reader takes them as the sign that the sector is there.
        if M::CONTENT == Content::Outcomes {
            tables.push(save_outcomes(job, ledger.sector, ledger.tally(), [&lost, &not_won])?);
        }
    }
    Ok(tables)
}

/// The same in [the pocket's game](super::pocket), where a sector's wins and its losses belong to
/// different players. So the pair is solved once for each sector that the opponent may move in.
pub fn solve_for_pocket(job: &Job, sector: Sector) -> Result<Vec<Unpublished>, SolveError> {
    let (sectors, exits) = (pair(sector), exits_of::<Outcomes>(job, sector)?);
    let (mut not_won, mut lost) = (Vec::new(), Vec::new());
    for (opponent, pocket) in (0..sectors.len()).zip((0..sectors.len()).rev()) {
        let all_won = Sheet::new(job, exits[opponent].atlas, Uniform::Best)?;
        let breaks = if job.gives_up(sectors[opponent]) { &all_won } else { &exits[opponent] };
        let members = vec![(sectors[opponent], breaks), (sectors[pocket], &exits[pocket])];
        let mut pair = Pair::solved(job, members)?;
        not_won.push(pair.not_won.swap_remove(0));
        lost.insert(0, pair.lost.swap_remove(1));
    }
    drop(exits);
    let save = |(&sector, sheets): (&Sector, (_, _))| {
        save_outcomes(job, sector, vec![sector.arrangements(), 0, 0, 0], sheets.into())
    };
    sectors.iter().zip(lost.iter().zip(&not_won)).map(save).collect()
}

fn exits_of<M: Metric>(job: &Job, sector: Sector) -> Result<Vec<Sheet<M>>, SolveError> {
    pair(sector).into_iter().map(|sector| exits::best(job, sector)).collect()
}

impl<'a, M: Metric> Pair<'a, M> {
    /// Solves these sectors, each with its exits.
    fn solved(job: &'a Job, sectors: Vec<(Sector, &'a Sheet<M>)>) -> Result<Self, SolveError> {
        let member = |&(sector, exits): &(Sector, _)| Member {
            ledger: Ledger::new(sector),
            exits,
            due: Due::default(),
            moves: MoveNumbers::new(&job.geometry, sector.flies()),
            seeds: None,
            main_chain: None,
            side_chain: Vec::new(),
        };
        let sheets = |value: Uniform| {
            let sheet = |(_, exits): &(_, &Sheet<M>)| Sheet::new(job, exits.atlas, value);
            sectors.iter().map(sheet).collect::<Result<_, _>>()
        };
        let (members, sector) = (sectors.iter().map(member).collect(), sectors[0].0);
        let mut pair =
            Pair { job, members, lost: sheets(Uniform::Worst)?, not_won: sheets(Uniform::Best)? };
        if !sector.morris.is_drawn_with((sector.men[0] + sector.men[1]).into()) {
            pair.decide_all()?;
        }
        Ok(pair)
    }

    /// Whether a member looks for `goal`. In the pocket's game the first only wins, and the
    /// second only loses.
    fn seeks(&self, number: usize, goal: Goal) -> bool {
        self.job.caution.is_none() || goal.wins == (number == 0)
    }

    fn partner(&self, number: usize) -> usize {
        self.members.len() - 1 - number
    }

    fn decide_all(&mut self) -> Result<(), SolveError> {
        let numbers = 0..self.members.len();
        let limit =
            self.job.rule_set.draw_limit.with_men(self.members[0].ledger.sector.men).plies();
        let mut side_chains: Vec<_> =
            numbers.clone().map(|number| self.start(number)).collect::<Result<_, _>>()?;
        for ply in 1..=limit.map_or(self.job.longest + 1, |plies| plies as u8) {
            // The side chain is found first and recorded last, so each sees earlier plies only.
            if ply > 1 {
                let find = |number| {
                    self.search(
                        number,
                        Goal::side(ply),
                        &self.members[self.partner(number)].side_chain,
                        &[],
                    )
                };
                side_chains = numbers.clone().map(find).collect::<Result<_, _>>()?;
            }
            let children: Vec<_> = numbers
                .clone()
                .map(|number| self.few_children(number, ply))
                .collect::<Result<_, _>>()?;
            for (number, children) in children.into_iter().enumerate() {
                self.members[number].main_chain =
                    self.advance(number, Goal::main(ply), children)?;
            }
            for number in numbers.clone() {
                self.members[number].side_chain =
                    self.record(number, Goal::side(ply), &side_chains[number])?;
            }
            let is_finished = |Member { ledger, seeds, .. }: &Member<M>| {
                ledger.counts[usize::from(ply)] == [0; 2]
                    && seeds.as_ref().is_some_and(|seeds| seeds.are_spent(ply))
            };
            if self.members.iter().all(is_finished) {
                return Ok(());
            }
        }
        limit.map(drop).ok_or(SolveError::TooLong(self.members[0].ledger.sector))
    }

    /// Records the blocked, who are lost at ply 0, and returns the start of the side chain.
    fn start(&mut self, number: usize) -> Result<FoundSpots, SolveError> {
        if !self.seeks(number, Goal::main(0)) {
            return Ok(FoundSpots::default());
        }
        let Member { ledger: Ledger { sector, .. }, exits, moves, .. } = &self.members[number];
        let stuck =
            dense::without_quiet_moves(self.job, *sector, &self.not_won[self.partner(number)])?;
        let (blocked, mut side_chain): (Vec<_>, Vec<_>) = stuck.into_iter().partition(|spot| {
            let [waiting, mover] = spot.arrangement(exits.atlas);
            !sector.is_placing() && moves.of(mover, mover | waiting) == 0
        });
        side_chain.retain(|spot| {
            let (cell, lane) = spot.cell(exits);
            !cell.reaches(lane, M::holding_exit(1))
        });
        self.record(number, Goal::main(0), &FoundSpots::of(blocked))?;
        Ok(FoundSpots::of(side_chain))
    }

    /// What the last ply added to the partner's main chain, if a sparse ply can follow that.
    fn few_children(&mut self, number: usize, ply: u8) -> Result<Option<Lists>, SolveError> {
        let (job, partner, last) = (self.job, self.partner(number), Goal::main(ply - 1));
        let sector = self.members[number].ledger.sector;
        if !self.seeks(number, Goal::main(ply)) {
            return Ok(Some(Vec::new()));
        }
        let arrangements = *self.members[partner].ledger.count_mut(last);
        // A parent that may be lost has its own moves to try, which makes a child thrice the work.
        let work = arrangements / 16 * if last.wins { 3 } else { 1 };
        // At ply 1 it is the exits that decide.
        if ply == 1 || !job.is_few(sector, work) {
            return Ok(None);
        }
        let Member { seeds, exits, .. } = &mut self.members[number];
        if seeds.is_none() {
            *seeds = Seeds::list(job, sector, exits, &self.not_won[number], last.ply)?;
        }
        if seeds.is_none() {
            return Ok(None);
        }
        let Member { ledger, main_chain, .. } = &mut self.members[partner];
        let listed = || dense::list(job, ledger, &self.lost[partner], last);
        main_chain.take().map_or_else(listed, Ok).map(Some)
    }

    /// Adds a ply to the main chain, and returns its positions if it was sparse.
    fn advance(
        &mut self,
        number: usize,
        goal: Goal,
        children: Option<Lists>,
    ) -> Result<Option<Lists>, SolveError> {
        self.job.check_stop()?;
        if !self.seeks(number, goal) {
            return Ok(Some(Vec::new()));
        }
        if let (Some(children), Some(seeds)) = (children, &self.members[number].seeds) {
            let found = self.search(number, goal, &children, seeds.of(goal.ply))?;
            return self.record(number, goal, &found).map(Some);
        }
        let partner = self.partner(number);
        // Only what the last ply found can decide a position now.
        let is_spent = |log: &TileLog| log.last_news[usize::from(!goal.wins)] != goal.ply;
        let spent: Vec<bool> = self.members[partner].ledger.tiles.iter().map(is_spent).collect();
        let (good, changed) = match goal.wins {
            true => (&self.lost[partner], &mut self.not_won[number]),
            false => (&self.not_won[partner], &mut self.lost[number]),
        };
        let (job, Member { ledger, exits, due, .. }) = (self.job, &mut self.members[number]);
        if M::IS_BYTES {
            let exits = due.at(job, exits, goal.ply)?;
            dense::decide::<M, _>(job, ledger, exits, (good, &spent), changed, goal)?;
        } else {
            dense::decide::<M, _>(job, ledger, exits, (good, &spent), changed, goal)?;
        }
        Ok(None)
    }

    fn search(
        &self,
        number: usize,
        goal: Goal,
        children: &[Vec<Arrangement>],
        seeds: &[Vec<Arrangement>],
    ) -> Result<FoundSpots, SolveError> {
        let Member { ledger, exits, moves, .. } = &self.members[number];
        let children = if ledger.sector.partner().is_some() { children } else { &[] };
        let not_won = [&self.not_won[number], &self.not_won[self.partner(number)]];
        SparsePly { job: self.job, goal, moves, exits, not_won }.run(children, seeds)
    }

    fn record(
        &mut self,
        number: usize,
        goal: Goal,
        found: &FoundSpots,
    ) -> Result<Lists, SolveError> {
        let changed = if goal.wins { &mut self.not_won[number] } else { &mut self.lost[number] };
        sparse::record(self.job, &mut self.members[number].ledger, changed, found, goal)
    }
}
