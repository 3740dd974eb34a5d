//! The `go` command: what it asks for, and the job that answers it.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::machine::Refusal;
use super::position::Situation;
use super::{remark, report, say};
use crate::engine::{Choice, Engine, OUTSIDE_THE_PROOF};
use crate::lines::quoted;
use crate::review::{proviso, verdict};
use crate::rules::{Move, Side};

/// With a clock for the whole game, one ply gets this share of what is left.
const SHARE_OF_CLOCK: u64 = 25;

/// The arguments of one `go`.
#[derive(Default)]
pub(super) struct Request {
    move_time: Option<u64>,
    /// White's milliseconds, then Black's.
    clocks: [Option<u64>; 2],
    increments: [Option<u64>; 2],
    depth: Option<u64>,
    nodes: Option<u64>,
    top: Option<u64>,
    pub infinite: bool,
}

impl Request {
    /// Reads what it can of `words`, and gives a complaint about the rest.
    pub fn parse(words: &str) -> (Request, Option<String>) {
        let mut request = Request::default();
        let mut skipped = Vec::new();
        let mut words = words.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let setting = match word {
                "infinite" => {
                    request.infinite = true;
                    continue;
                }
                "movetime" => &mut request.move_time,
                "depth" => &mut request.depth,
                "nodes" => &mut request.nodes,
                "topn" => &mut request.top,
                "wtime" => &mut request.clocks[0],
                "btime" => &mut request.clocks[1],
                "winc" => &mut request.increments[0],
                "binc" => &mut request.increments[1],
                _ => {
                    skipped.push(word);
                    continue;
                }
            };
            *setting = words.next_if(|next| amount(next).is_some()).and_then(amount);
            if setting.is_none() {
                skipped.push(word);
            }
        }
        let complaint = (!skipped.is_empty())
            .then(|| format!("error: go does not understand {}", quoted(&skipped.join(" "))));
        (request, complaint)
    }

    /// `engine` within the limits asked for. The time is `usual` unless the request has its own.
    pub fn limit(&self, mut engine: Engine, mover: Side, usual: Option<Duration>) -> Engine {
        let increment = self.increments[mover as usize].unwrap_or(0);
        let share = |left: u64| (left / SHARE_OF_CLOCK + increment / 2).min(left / 2);
        let own = self.move_time.or(self.clocks[mover as usize].map(share));
        let time = own.map(Duration::from_millis).or(usual);
        let time = if self.infinite { Some(Duration::MAX) } else { time };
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

/// A number, of which a negative one is nothing: a clock that has run out goes on counting.
fn amount(word: &str) -> Option<u64> {
    word.parse::<i128>().ok().map(|number| number.clamp(0, u64::MAX.into()) as u64)
}

/// All that it takes to answer one `go`.
pub(super) struct SearchJob {
    /// Who is to think about what, unless the client's rules or position were refused.
    pub task: Option<(Engine, Situation)>,
    pub request: Request,
    /// What to tell the user first.
    pub remarks: Vec<String>,
    pub stop: Arc<AtomicBool>,
    /// Whether a fault gives an error in place of a guess.
    pub is_strict: bool,
}

impl SearchJob {
    pub fn run(self) -> io::Result<()> {
        self.remarks.iter().try_for_each(|text| remark(text))?;
        let answer = match &self.task {
            None => "none".to_owned(),
            Some((_, situation)) if let Some(ending) = situation.game.ending() => {
                remark(&ending.to_string())?;
                let token = if ending.winner().is_some() { "none" } else { "draw" };
                format!("{token} depth 0 score {} nodes 0", report::final_score(ending))
            }
            Some((engine, situation)) => match self.think(engine, situation)? {
                Ok(answer) => answer,
                Err(refusal) => return say(&refusal.line("go")),
            },
        };
        while self.request.infinite && !self.stop.load(Ordering::Relaxed) {
            thread::park();
        }
        say(&format!("bestmove {answer}"))
    }

    /// Prints what it finds, and gives the token to play with its score.
    fn think(&self, engine: &Engine, situation: &Situation) -> io::Result<Result<String, Refusal>> {
        let Situation { game, moves, .. } = situation;
        let (started, mover) = (Instant::now(), game.position().turn());
        let shown = self.request.top.map_or(0, |top| top.min(moves.len() as u64) as usize);
        // Moves that differ only in their capture share a token, and take one rank between them.
        let captures = moves.iter().filter(|mv| mv.capture().is_some()).count();
        let top = if shown > 1 { shown + captures } else { 1 };
        let info = |choice: &Choice| report::info(choice, mover, started.elapsed());
        let mut progress = |choice: &Choice| {
            if say(&info(choice)).is_err() {
                self.stop.store(true, Ordering::Relaxed);
            }
        };
        let ranked = match engine.rank(game, moves.clone(), top, &mut progress) {
            Ok(ranked) => ranked,
            Err(error) if self.is_strict => {
                return Ok(Err(Refusal::new("search_missing_bestmove", error)));
            }
            Err(error) => {
                remark(&format!("error: {error}; this move is a guess by Hard"))?;
                engine.guess(game, moves.clone(), top, &mut progress)
            }
        };
        let mut tokens: Vec<Move> = Vec::new();
        for choice in &ranked {
            let token = choice.mv.first_part();
            if tokens.len() < shown && !tokens.contains(&token) {
                tokens.push(token);
                let (rank, score) = (tokens.len(), report::hundredths(choice.basis, mover));
                say(&format!("info topn rank {rank} move {token} score cp {score}"))?;
            }
        }
        let best = ranked.first().expect("a game that goes on has a move");
        if let Some(value) = best.value() {
            remark(&format!(
                "tables: {}{}",
                verdict(value, mover),
                proviso(value, game.plies_left())
            ))?;
        }
        if engine.is_outside_its_proof(best) {
            remark(OUTSIDE_THE_PROOF)?;
        }
        say(&info(best))?;
        Ok(Ok(format!("{} {}", best.mv.first_part(), report::findings(best.basis, mover))))
    }
}
