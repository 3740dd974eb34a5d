//! Many games as one report on each player: the score, the errors, and where they keep coming.

mod html;
mod player;
mod repeats;
mod scoresheet;

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

pub(crate) use player::{Errors, PlayerReport};
pub(crate) use repeats::Repeat;
pub(crate) use scoresheet::Scoresheet;

use crate::rules::{RuleSet, Side};
use crate::table::{Database, TableError};
use repeats::Mistake;

/// The games so far. Of each it keeps only the errors.
#[derive(Default)]
pub(crate) struct Season {
    games: BTreeMap<RuleSet, usize>,
    players: Vec<PlayerReport>,
    /// The place in `players` for each [`player::key`].
    places: HashMap<String, usize>,
    mistakes: Vec<Mistake>,
}

/// It serialises as `merels review --summary --json` prints it.
#[derive(Serialize)]
pub(crate) struct SeasonReport {
    /// The games that were judged.
    pub games: usize,
    pub rules: Vec<RuleSet>,
    /// By score, and then by the fewest games.
    pub players: Vec<PlayerReport>,
    /// The numbers of the games that were not.
    pub skipped: Vec<usize>,
    /// Why each of `skipped` was.
    pub skipped_because: Vec<String>,
}

impl Season {
    /// Counts the game that has `number` in its file.
    pub fn add(&mut self, number: usize, sheet: &Scoresheet) {
        *self.games.entry(sheet.rule_set).or_default() += 1;
        for side in Side::BOTH {
            let name = &sheet.names[side as usize];
            let place = *self.places.entry(player::key(name)).or_insert_with(|| {
                self.players.push(PlayerReport::default());
                self.players.len() - 1
            });
            self.players[place].add(sheet, side);
            let slips = sheet.slips.iter().filter(|slip| slip.position.turn() == side);
            self.mistakes
                .extend(slips.filter_map(|slip| Mistake::new(place, number, sheet.rule_set, slip)));
        }
    }

    /// `tables` has those of every rule set that was added, and `skipped` the number of each game
    /// that was not, with the cause.
    pub fn report(
        mut self,
        tables: &HashMap<RuleSet, Database>,
        skipped: &[(usize, String)],
    ) -> Result<SeasonReport, TableError> {
        for (place, repeat) in repeats::among(self.mistakes, tables)? {
            self.players[place].repeated.push(repeat);
        }
        self.players.iter_mut().for_each(PlayerReport::finish);
        self.players.sort_by(|a, b| {
            b.score.total_cmp(&a.score).then_with(|| (a.games, &a.name).cmp(&(b.games, &b.name)))
        });
        let (skipped, skipped_because) = skipped.iter().cloned().unzip();
        Ok(SeasonReport {
            games: self.games.values().sum(),
            rules: self.games.into_keys().collect(),
            players: self.players,
            skipped,
            skipped_because,
        })
    }
}

impl SeasonReport {
    /// What it covers, in a sentence.
    pub fn scope(&self) -> String {
        let rules: Vec<_> = self.rules.iter().map(RuleSet::to_string).collect();
        if rules.is_empty() {
            return "No game could be judged.".into();
        }
        let [games, players] = [count(self.games, "game"), count(self.players.len(), "player")];
        format!("{games} of {players}, judged by the tables for {}.", rules.join("; and for "))
    }
}

/// `1 game`, `2 games`.
pub(crate) fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
