//! The players of a match: how they are named by the user, and how they move.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::outside::{Launch, Outside};
use crate::engine::{Backing, Coverage, Engine, Level, OUTSIDE_THE_PROOF};
use crate::lines::quoted;
use crate::rules::{Game, GameRules, Move};
use crate::series::dialect::is_early_flight;

/// How much a player may think about a ply.
#[derive(Clone, Copy, Default)]
pub(crate) struct Thinking {
    /// In milliseconds.
    pub time: Option<u32>,
    pub nodes: Option<u32>,
    pub depth: Option<u32>,
}

impl Thinking {
    fn or(self, other: Thinking) -> Thinking {
        if self.named().next().is_some() { self } else { other }
    }

    /// The limits that are set, under their names in `go`.
    fn named(self) -> impl Iterator<Item = (&'static str, u32)> {
        let limits = [("movetime", self.time), ("nodes", self.nodes), ("depth", self.depth)];
        limits.into_iter().filter_map(|(name, limit)| Some((name, limit?)))
    }

    fn time(self) -> Option<Duration> {
        self.time.map(|millis| Duration::from_millis(millis.into()))
    }

    fn limit(self, engine: Engine) -> Engine {
        let engine = self.time().into_iter().fold(engine, Engine::time);
        let engine = self.nodes.map(u64::from).into_iter().fold(engine, Engine::nodes);
        self.depth.into_iter().fold(engine, Engine::depth)
    }
}

/// A player as named by the user.
#[derive(Clone)]
pub(crate) enum Entrant {
    Engine { level: Level, traps: bool, thinking: Thinking },
    Random,
    Outside(Vec<String>),
}

impl FromStr for Entrant {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Entrant> {
        // The first colon of a step is part of its name.
        let skipped = usize::from(text.to_ascii_lowercase().starts_with("skill:"));
        let colon = text.match_indices(':').nth(skipped).map(|it| it.0);
        let (name, rest) = colon.map_or((text, ""), |at| (&text[..at], &text[at + 1..]));
        let (level, traps) = match name.to_ascii_lowercase().as_str() {
            "uci" => {
                // On Windows a backslash parts a path, and escapes nothing.
                let rest = if cfg!(windows) { rest.replace('\\', "/") } else { rest.into() };
                let words = shlex::split(&rest).context("the command has an unclosed quote")?;
                ensure!(!words.is_empty(), "give the command, as in \"uci:merels uci\"");
                return Ok(Entrant::Outside(words));
            }
            "random" if rest.is_empty() => return Ok(Entrant::Random),
            "plain" => (Level::Perfect, false),
            name => {
                let players = "easy, normal, hard, unbeatable, perfect, skill:N from 0 to 30, plain, random or uci:COMMAND";
                (name.parse().ok().with_context(|| format!("a player is {players}"))?, true)
            }
        };
        let mut thinking = Thinking::default();
        for limit in rest.split(',').filter(|limit| !limit.is_empty()) {
            match limit.split_once('=').map(|(name, value)| (name, value.parse().ok())) {
                Some(("time", value @ Some(_))) => thinking.time = value,
                Some(("nodes", value @ Some(_))) => thinking.nodes = value,
                Some(("depth", value @ Some(_))) => thinking.depth = value,
                _ => bail!("expected time=MS, nodes=N or depth=N, found {}", quoted(limit)),
            }
        }
        Ok(Entrant::Engine { level, traps, thinking })
    }
}

/// What the players of a match have in common.
pub(crate) struct Terms {
    /// The tables, if a player needs them.
    pub backing: Option<Backing>,
    pub thinking: Thinking,
    /// The options for outside engines.
    pub options: Vec<(String, String)>,
    /// How long an outside engine may take beyond its time.
    pub grace: Duration,
    /// Tells the user something.
    pub note: fn(&str),
}

/// A player, ready to move.
pub(super) struct Player {
    pub name: String,
    kind: PlayerKind,
    /// Whether the match has flights with a man in hand.
    early_flights: bool,
}

enum PlayerKind {
    /// It comes with the way to say, once, that it is outside its proof.
    Engine(Engine, Option<fn(&str)>),
    Random,
    /// After a forfeit the program is in no known state, so it is ended and started again.
    Outside(Launch, Option<Box<Outside>>),
}

/// Why a player made no move.
pub(super) enum NoMove {
    /// An outside engine misbehaved, and loses the game.
    Forfeit(anyhow::Error),
    /// The match cannot go on.
    Fatal(anyhow::Error),
}

impl Entrant {
    /// Its level, if it plays from the tables.
    pub fn level_with_tables(&self) -> Option<Level> {
        match self {
            Entrant::Engine { level, .. } if level.needs_tables() => Some(*level),
            _ => None,
        }
    }

    pub(super) fn seat(self, terms: &Terms) -> Result<Player> {
        match self {
            Entrant::Random => Ok(Player::new("random".into(), PlayerKind::Random)),
            Entrant::Engine { level, traps, thinking } => {
                let thinking = thinking.or(terms.thinking);
                let mut engine = thinking.limit(Engine::new(level).traps(traps));
                let mut name = level.to_string();
                if let Some(backing) = terms.backing.as_ref().filter(|_| level.needs_tables()) {
                    name = honest_name(if traps { &name } else { "plain" }, level, backing);
                    engine = engine.tables(backing.clone());
                }
                if (Level::Normal..Level::Perfect).contains(&level) {
                    name.extend(thinking.named().map(|(what, limit)| format!(", {what} {limit}")));
                }
                Ok(Player::new(name, PlayerKind::Engine(engine, Some(terms.note))))
            }
            Entrant::Outside(words) => {
                let thinking =
                    terms.thinking.or(Thinking { time: Some(1000), ..Thinking::default() });
                let mut go = String::from("go");
                go.extend(thinking.named().map(|(what, limit)| format!(" {what} {limit}")));
                let patience = thinking.time().unwrap_or_default() + terms.grace;
                let launch = Launch { words, options: terms.options.clone(), go, patience };
                let outside = Outside::start(&launch)?;
                let name = outside.name.clone().unwrap_or_else(|| launch.words[0].clone());
                Ok(Player::new(name, PlayerKind::Outside(launch, Some(outside.into()))))
            }
        }
    }
}

impl Player {
    fn new(name: String, kind: PlayerKind) -> Player {
        Player { name, kind, early_flights: true }
    }

    /// Tells `players` the rules, and the user how they took them.
    pub fn agree(players: &mut [Player; 2], rules: &GameRules, note: fn(&str)) -> Result<()> {
        let objects = |player: &&Player| match &player.kind {
            PlayerKind::Outside(_, Some(outside)) => !outside.takes_early_flights(),
            _ => false,
        };
        let objector = players.iter().find(objects);
        if let Some(Player { name, .. }) = objector
            && rules.morris.moves_with_men_in_hand()
            && rules.morris.flying
        {
            note(&format!(
                "{name} is taken to fly only with an empty hand, as Sanmill does, and so does its \
                 opponent; the tables' values can differ while a side with three men has one in hand"
            ));
        }
        let early_flights = objector.is_none();
        for Player { name, kind, early_flights: own } in players {
            *own = early_flights;
            if let PlayerKind::Outside(_, Some(outside)) = kind {
                let told = outside.agree(rules, early_flights);
                for words in told.with_context(|| format!("cannot use {name}"))? {
                    note(&format!("{name} {words}"));
                }
            }
        }
        Ok(())
    }

    /// Gets ready for a game. An outside engine that cannot ends the match.
    pub fn new_game(&mut self, rules: &GameRules, seed: u64) -> Result<()> {
        match &mut self.kind {
            PlayerKind::Engine(engine, _) => *engine = engine.clone().seed(seed),
            PlayerKind::Random => {}
            PlayerKind::Outside(launch, running) => {
                if running.as_mut().is_none_or(|outside| outside.new_game().is_err()) {
                    *running = None;
                    let outside = running.insert(Outside::start(launch)?.into());
                    let ready =
                        outside.agree(rules, self.early_flights).and_then(|_| outside.new_game());
                    ready.with_context(|| format!("cannot use {}", self.name))?;
                }
            }
        }
        Ok(())
    }

    /// The player's move in `game`, which goes on.
    pub fn choose(&mut self, game: &Game, rng: &mut ChaCha8Rng) -> Result<Move, NoMove> {
        let mut moves = game.legal_moves();
        moves.retain(|&mv| self.early_flights || !is_early_flight(game.position(), mv));
        let chosen = match &mut self.kind {
            PlayerKind::Engine(engine, note) => {
                let ranked = engine.rank(game, moves, 1, &mut |_| {});
                let best = ranked.map_err(|error| NoMove::Fatal(error.into()))?.first().copied();
                if best.is_some_and(|best| engine.is_outside_its_proof(&best)) {
                    note.take().inspect(|note| note(OUTSIDE_THE_PROOF));
                }
                best.map(|it| it.mv)
            }
            PlayerKind::Random => moves.choose(rng).copied(),
            PlayerKind::Outside(_, running) => {
                let mut outside = running.take().expect("a game ends with its forfeit");
                let mv = outside.choose(game).map_err(|cause| match outside.doubts.join(", ") {
                    doubts if doubts.is_empty() => NoMove::Forfeit(cause),
                    doubts => NoMove::Fatal(
                        cause.context(format!("{} does not seem to follow {doubts}", self.name)),
                    ),
                })?;
                *running = Some(outside);
                Some(mv)
            }
        };
        Ok(chosen.expect("a game that goes on has a move"))
    }
}

/// What to call a player of `level`, which has its own `name` only as far as the tables earn it.
pub(crate) fn honest_name(name: &str, level: Level, backing: &Backing) -> String {
    match backing.coverage() {
        _ if backing.notice_for(level).is_none() => name.to_owned(),
        Coverage::Exact | Coverage::Safe => format!("{name} (safe, not exact)"),
        Coverage::Pocket => Level::Unbeatable.to_string(),
        Coverage::OutcomesOnly => format!("{} with outcome tables", Level::Hard),
        Coverage::Partial => format!("{} with partial tables", Level::Hard),
        Coverage::Missing => Level::Hard.to_string(),
    }
}
