//! The `go` command: what it asks for, and the job that answers it.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::{remark, report, say};
use crate::cli::opponent::half_ply;
use crate::cli::opponent::lines::quoted;
use crate::engine::{Choice, Engine};
use crate::review::verdict;
use crate::rules::{Game, Move, Side};

/// With a clock for the whole game, one ply gets this share of what is left.
const SHARE_OF_CLOCK: u64 = 25;

/// The arguments of one `go`.
#[derive(Default)]
pub(super) struct Request {
    time: Option<Duration>,
    depth: Option<u64>,
    nodes: Option<u64>,
    top: Option<u64>,
    pub infinite: bool,
}

impl Request {
    /// Reads what it can of `words`, for `mover`, and gives a complaint about the rest.
    pub fn parse(words: &str, mover: Side) -> (Request, Option<String>) {
        let mut request = Request::default();
        let (mut move_time, mut clocks, mut increments) = (None, [None; 2], [None; 2]);
        let mut skipped = Vec::new();
        let mut words = words.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let setting = match word {
                "infinite" => {
                    request.infinite = true;
                    continue;
                }
                "movetime" => &mut move_time,
                "depth" => &mut request.depth,
                "nodes" => &mut request.nodes,
                "topn" => &mut request.top,
                "wtime" => &mut clocks[0],
                "btime" => &mut clocks[1],
                "winc" => &mut increments[0],
                "binc" => &mut increments[1],
                _ => {
                    skipped.push(word);
                    continue;
                }
            };
            *setting =
                words.next_if(|next| next.parse::<u64>().is_ok()).and_then(|n| n.parse().ok());
            if setting.is_none() {
                skipped.push(word);
            }
        }
        let increment = increments[mover as usize].unwrap_or(0);
        let share = |left: u64| (left / SHARE_OF_CLOCK + increment / 2).min(left / 2);
        request.time = move_time.or(clocks[mover as usize].map(share)).map(Duration::from_millis);
        let complaint = (!skipped.is_empty())
            .then(|| format!("error: go does not understand {}", quoted(&skipped.join(" "))));
        (request, complaint)
    }

    /// `engine` within the limits asked for. The time is `usual` unless the request has its own.
    pub fn limit(&self, mut engine: Engine, usual: Option<Duration>) -> Engine {
        let time = if self.infinite { Some(Duration::MAX) } else { self.time.or(usual) };
        if let Some(time) = time {
            engine = engine.time(time);
        }
        if let Some(depth) = self.depth {
            engine = engine.depth(depth.try_into().unwrap_or(u32::MAX));
        }
        if let Some(nodes) = self.nodes {
            engine = engine.nodes(nodes);
        }
        engine
    }
}

/// All that it takes to answer one `go`.
pub(super) struct Job {
    pub engine: Engine,
    pub game: Game,
    /// The moves that are open. After half a ply, they are its captures.
    pub among: Among,
    pub request: Request,
    /// What to tell the user first.
    pub remarks: Vec<String>,
    pub stop: Arc<AtomicBool>,
}

/// The moves to choose from.
pub(super) struct Among {
    pub moves: Vec<Move>,
    /// Whether the client has played their common first part already.
    pub begun: bool,
}

impl Job {
    pub fn run(self) -> io::Result<()> {
        self.remarks.iter().try_for_each(|text| remark(text))?;
        let answer = match self.game.ending() {
            Some(ending) => {
                remark(&ending.to_string())?;
                if ending.winner().is_some() { "none" } else { "draw" }.to_owned()
            }
            None => self.think()?,
        };
        while self.request.infinite && !self.stop.load(Ordering::Relaxed) {
            thread::park();
        }
        say(&format!("bestmove {answer}"))
    }

    /// Prints what it finds, and gives the token to play.
    fn think(&self) -> io::Result<String> {
        let (started, mover) = (Instant::now(), self.game.position().turn());
        let moves = &self.among.moves;
        let shown = self.request.top.map_or(0, |top| top.min(moves.len() as u64) as usize);
        // Moves that differ only in their capture share a token, and take one rank between them.
        let captures = moves.iter().filter(|mv| mv.capture().is_some()).count();
        let top = if shown > 1 { shown + captures } else { 1 };
        let info =
            |choice: &Choice| report::info(choice, mover, self.among.begun, started.elapsed());
        let mut progress = |choice: &Choice| {
            if say(&info(choice)).is_err() {
                self.stop.store(true, Ordering::Relaxed);
            }
        };
        let ranked = match self.engine.rank(&self.game, moves.clone(), top, &mut progress) {
            Ok(ranked) => ranked,
            Err(error) => {
                remark(&format!("error: {error}; this move is a guess by Hard"))?;
                self.engine.guess(&self.game, moves.clone(), top, &mut progress)
            }
        };
        let mut tokens: Vec<Move> = Vec::new();
        for choice in &ranked {
            let token = half_ply::due(choice.mv, self.among.begun);
            if tokens.len() < shown && !tokens.contains(&token) {
                tokens.push(token);
                let (rank, score) = (tokens.len(), report::hundredths(choice, mover));
                say(&format!("info topn rank {rank} move {token} score cp {score}"))?;
            }
        }
        let best = ranked.first().expect("a game that goes on has a move");
        if let Some(value) = best.value() {
            remark(&format!("tables: {}", verdict(value, mover)))?;
        }
        say(&info(best))?;
        Ok(half_ply::due(best.mv, self.among.begun).to_string())
    }
}
