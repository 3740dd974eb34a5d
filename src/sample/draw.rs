//! A sample as it is drawn: a stream of positions for each kind, and one from each in turn.

use std::collections::HashSet;
use std::sync::atomic::Ordering;

use rayon::prelude::*;

use super::filter::Filter;
use super::shuffle::Shuffle;
use super::{Balance, SampleError, Sampler, play, rare};
use crate::index::Sector;
use crate::rules::{Phase, Position};
use crate::table::{Database, Outcome, TableError};

/// The fewest and the most arrangements that are judged at a time. Pieces grow from one to the
/// other, so that a small sample comes at once.
const ARRANGEMENTS: [u64; 2] = [64, 8192];
/// The same for games.
const GAMES: [u64; 2] = [2, 128];
/// After so many arrangements in a row are of no use, reading the tables through may be quicker.
const RARE: u64 = 100_000;

pub(super) struct Draw<'a, T, F> {
    sampler: Sampler,
    tables: &'a Database,
    judge: F,
    /// There are none once the sample has ended.
    streams: Vec<Stream<T>>,
    found: u64,
    /// What games have given so far, without the quiet plies. A shuffle repeats nothing by itself.
    seen: Option<HashSet<Position>>,
}

/// The positions of one kind.
struct Stream<T> {
    filter: Filter,
    kind: String,
    shuffle: Shuffle,
    /// The next game, or the next place in the shuffle.
    next: u64,
    /// Once they have been looked for: the only places still to try, if they are few.
    rare: Option<Option<std::vec::IntoIter<u64>>>,
    ready: std::vec::IntoIter<(Position, T)>,
    /// The positions looked at since the last that was taken.
    tries: u64,
}

/// The filter of each kind that has an equal share, with its words.
fn kinds(sampler: &Sampler) -> Vec<(Filter, String)> {
    let (filter, mut kinds) = (&sampler.filter, Vec::new());
    let phases = match sampler.balances.contains(&Balance::Phase) && filter.phase.is_none() {
        true => [Phase::Placing, Phase::Moving, Phase::Flying].map(Some).to_vec(),
        false => vec![filter.phase],
    };
    let outcomes = match sampler.balances.contains(&Balance::Outcome) && filter.outcome.is_none() {
        true => [Outcome::Win, Outcome::Draw, Outcome::Loss].map(Some).to_vec(),
        false => vec![filter.outcome],
    };
    for &phase in &phases {
        for &outcome in &outcomes {
            let is_a = outcome.filter(|_| outcomes.len() > 1).map(|it| format!(" that is a {it}"));
            let within = phase.filter(|_| phases.len() > 1).map(|it| format!(" while {it}"));
            let words = is_a.into_iter().chain(within).collect();
            kinds.push((Filter { phase, outcome, ..filter.clone() }, words));
        }
    }
    kinds
}

impl<'a, T, F> Draw<'a, T, F>
where
    T: Send,
    F: Fn(&Filter, &Position) -> Result<Option<T>, TableError> + Sync,
{
    pub fn new(sampler: Sampler, tables: &'a Database, judge: F) -> Result<Self, SampleError> {
        let mut streams = Vec::new();
        for (filter, kind) in kinds(&sampler) {
            let sectors: Vec<Sector> = filter.sectors(tables.rule_set());
            if !filter.sectors_to_read(tables)?.is_empty() {
                let (shuffle, ready) = (Shuffle::new(&sectors, sampler.seed), Default::default());
                streams.push(Stream {
                    filter,
                    kind,
                    shuffle,
                    next: 0,
                    rare: None,
                    ready,
                    tries: 0,
                });
            }
        }
        if streams.is_empty() {
            return Err(SampleError::RuledOut);
        }
        let seen = sampler.random_moves.map(|_| HashSet::new());
        Ok(Draw { sampler, tables, judge, streams, found: 0, seen })
    }

    fn take(&mut self) -> Result<Option<T>, SampleError> {
        let Some(turn) = self.found.checked_rem(self.streams.len() as u64) else { return Ok(None) };
        let stream = &mut self.streams[turn as usize];
        loop {
            let seen = &mut self.seen;
            let mut is_new = |it: Position| seen.as_mut().is_none_or(|seen| seen.insert(it));
            if let Some((_, item)) = stream.ready.find(|it| is_new(it.0.with_quiet_plies(0))) {
                (stream.tries, self.found) = (0, self.found + 1);
                return Ok(Some(item));
            }
            if self.sampler.stop.load(Ordering::Relaxed) {
                return Err(SampleError::Stopped);
            }
            let Sampler { patience, random_moves, ref stop, .. } = self.sampler;
            if stream.tries > patience.min(RARE) && stream.rare.is_none() && random_moves.is_none()
            {
                let mut places = rare::places(self.tables, &stream.filter, &stream.shuffle, stop)?;
                if let Some(places) = &mut places {
                    places.retain(|&place| place >= stream.next);
                    stream.tries = 0;
                }
                stream.rare = Some(places.map(Vec::into_iter));
                continue;
            }
            let mut piece = stream.next_piece(&self.sampler, self.tables)?;
            if piece.is_empty() {
                return Ok(None);
            }
            if stream.tries > patience {
                let (found, tries, kind) = (self.found, stream.tries, stream.kind.clone());
                return Err(SampleError::TooRare { found, tries, kind });
            }
            stream.tries += piece.len() as u64;
            piece.retain(|position| stream.filter.fits(position));
            let (filter, judge) = (&stream.filter, &self.judge);
            let items = self.tables.batch(&piece, |_, position| judge(filter, position));
            let items = piece.into_iter().zip(items.map_err(|error| error.cause)?);
            let wanted = items.filter_map(|(position, item)| Some((position, item?)));
            stream.ready = wanted.collect::<Vec<_>>().into_iter();
        }
    }
}

impl<T> Stream<T> {
    /// The next positions to look at. There are none at the end of the shuffle.
    fn next_piece(
        &mut self,
        sampler: &Sampler,
        tables: &Database,
    ) -> Result<Vec<Position>, TableError> {
        let (first, shuffle, rule_set) = (self.next, &self.shuffle, tables.rule_set());
        if let Some(Some(places)) = &mut self.rare {
            return Ok(places
                .take(ARRANGEMENTS[1] as usize)
                .map(|it| rule_set.coloured(shuffle.get(it)))
                .collect());
        }
        let Some(random_moves) = sampler.random_moves else {
            self.next = shuffle.len().min(first + first.clamp(ARRANGEMENTS[0], ARRANGEMENTS[1]));
            return Ok((first..self.next)
                .into_par_iter()
                .map(|place| rule_set.coloured(shuffle.get(place)))
                .collect());
        };
        self.next += first.clamp(GAMES[0], GAMES[1]);
        let players = play::Players {
            tables,
            seed: sampler.seed,
            random_moves,
            captures: sampler.captures,
            placing_only: self.filter.phase == Some(Phase::Placing),
        };
        let games = (first..self.next).into_par_iter().map(|number| players.game(number));
        Ok(games.collect::<Result<Vec<_>, _>>()?.concat())
    }
}

impl<T, F> Iterator for Draw<'_, T, F>
where
    T: Send,
    F: Fn(&Filter, &Position) -> Result<Option<T>, TableError> + Sync,
{
    type Item = Result<T, SampleError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.take().transpose();
        if !matches!(item, Some(Ok(_))) {
            self.streams.clear();
        }
        item
    }
}
