//! Another program as a player, spoken to in Sanmill's dialect of UCI.

use std::io::Write;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};

use super::terms::Declared;
use crate::lines::{self, TooLong, quoted};
use crate::rules::{Game, GameRules, Move, Position};
use crate::series::dialect::{EARLY_FLIGHTS, is_early_flight, position_command};

/// How long a program has to leave after `quit`.
const FAREWELL: Duration = Duration::from_millis(500);

/// The most of its remarks about options that are shown.
const REMARKS: usize = 20;

/// The status of a program that is not there. On some systems that is the only sign of it.
const NOT_FOUND: i32 = 127;

/// How to start a program and what to ask of it.
#[derive(Clone)]
pub(super) struct Launch {
    /// The program and its arguments.
    pub words: Vec<String>,
    /// Names and values for `setoption`.
    pub options: Vec<(String, String)>,
    /// The `go` command.
    pub go: String,
    /// How long it may take over any answer.
    pub patience: Duration,
}

/// A running program. Dropping it ends the program.
pub(super) struct Outside {
    launch: Launch,
    child: Child,
    commands: Sender<String>,
    answers: Receiver<Result<String, TooLong>>,
    /// What it calls itself.
    pub name: Option<String>,
    declared: Declared,
    /// The rules of moving that it has not been shown to know.
    pub doubts: Vec<String>,
}

impl Outside {
    /// Starts the program, and hears its name and its options.
    pub fn start(launch: &Launch) -> Result<Outside> {
        let program = quoted(&launch.words[0]);
        let mut child = Command::new(&launch.words[0])
            .args(&launch.words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|cause| anyhow!("cannot start {program}: {cause}"))?;
        let answers = lines::read(child.stdout.take().expect("its output is piped"));
        // Writing has a thread too, so that a program which stops reading cannot hold up the match.
        let mut input = child.stdin.take().expect("its input is piped");
        let (commands, queue) = mpsc::channel::<String>();
        thread::spawn(move || queue.iter().try_for_each(|line| input.write_all(line.as_bytes())));
        let (launch, declared, doubts) = (launch.clone(), Declared::default(), Vec::new());
        let mut outside =
            Outside { launch, child, commands, answers, name: None, declared, doubts };
        let Err(fault) = outside.greet() else { return Ok(outside) };
        if outside.end().and_then(|status| status.code()) == Some(NOT_FOUND) {
            bail!("cannot start {program}: it, or something that it needs, was not found");
        }
        Err(fault.context(format!("cannot use {program}")))
    }

    fn greet(&mut self) -> Result<()> {
        self.send("uci");
        let (mut declared, mut name) = (Declared::default(), None);
        self.wait_for("uciok", |line| match line.strip_prefix("id name ") {
            Some(text) => name = Some(printable(text, 60)),
            None => declared.read(line),
        })?;
        (self.declared, self.name) = (declared, name);
        Ok(())
    }

    pub fn takes_early_flights(&self) -> bool {
        self.declared.has(EARLY_FLIGHTS)
    }

    /// Sets its options for games under `rules`, and gives what the user should know of that.
    pub fn agree(&mut self, rules: &GameRules, early_flights: bool) -> Result<Vec<String>> {
        let agreement = self.declared.agree(*rules, early_flights)?;
        for (name, value) in agreement.options.iter().chain(&self.launch.options) {
            self.send(&format!("setoption name {name} value {value}"));
        }
        self.send("isready");
        let mut remarks = Vec::new();
        self.wait_for("readyok", |line| {
            if remarks.len() < REMARKS && !line.is_empty() {
                remarks.push(printable(line.trim_start_matches("info string "), 200));
            }
        })?;
        let is_doubtful = |(name, is_declared): &(String, bool)| {
            !is_declared || remarks.iter().any(|remark| remark.contains(name))
        };
        self.doubts = agreement.unusual.into_iter().filter(is_doubtful).map(|it| it.0).collect();
        let says = remarks.iter().map(|remark| format!("says: {remark}"));
        let doubts = self.doubts.iter().map(|name| format!("may not follow {name}"));
        Ok(agreement.differences.into_iter().chain(says).chain(doubts).collect())
    }

    pub fn new_game(&mut self) -> Result<()> {
        self.send("ucinewgame\nisready");
        self.wait_for("readyok", |_| {}).map(drop)
    }

    /// Its legal move, for which it is asked twice if that closes a mill.
    pub fn choose(&mut self, game: &Game) -> Result<Move> {
        let (mut game, plies) = (game.clone(), game.moves().len());
        while game.moves().len() == plies {
            let half = self.ask(&game)?;
            game.play_in_part(half).with_context(|| format!("it played {half}"))?;
        }
        Ok(game.moves()[plies])
    }

    fn ask(&mut self, game: &Game) -> Result<Move> {
        // One that has no such flight is given the game from after the last.
        let is_unknown = |(position, &mv): (&Position, &Move)| {
            !self.takes_early_flights() && is_early_flight(position, mv)
        };
        let first = game.positions().iter().zip(game.moves()).rposition(is_unknown);
        let first = first.map_or(0, |ply| ply + 1);
        let whole = position_command(game, game.positions()[first], &game.moves()[first..]);
        let mut token = self.go(&whole)?;
        // Its own rules may have drawn the game, which they cannot do without its history.
        if matches!(token.as_str(), "draw" | "none" | "(none)" | "0000") {
            let last = game.positions()[game.moves().len()].with_quiet_plies(0);
            token = self.go(&position_command(game, last, &[]))?;
        }
        let mv = game.position().board().parse_move(&token);
        mv.map_err(|_| anyhow!("it answered {} in a game that goes on", quoted(&token)))
    }

    fn go(&mut self, position: &str) -> Result<String> {
        self.send(&format!("{position}\n{}", self.launch.go));
        self.wait_for("bestmove", |_| {})
    }

    /// A program that has gone is noticed when its answer is due.
    fn send(&self, lines: &str) {
        let _ = self.commands.send(format!("{lines}\n"));
    }

    /// Shows `overhear` each line until one has `keyword`, and gives the word after that. What
    /// follows `string` is free text, whatever it holds.
    fn wait_for(&mut self, keyword: &str, mut overhear: impl FnMut(&str)) -> Result<String> {
        let started = Instant::now();
        loop {
            let left = self.launch.patience.checked_sub(started.elapsed());
            let answer =
                left.map_or(Err(RecvTimeoutError::Timeout), |it| self.answers.recv_timeout(it));
            let line = match answer {
                Ok(line) => line?,
                Err(RecvTimeoutError::Timeout) => {
                    bail!("it gave no `{keyword}` within {:?}", self.launch.patience)
                }
                Err(RecvTimeoutError::Disconnected) => bail!("it ended without a `{keyword}`"),
            };
            let mut words = line.split_whitespace().take_while(|&word| word != "string");
            if words.any(|word| word == keyword) {
                return Ok(words.next().unwrap_or_default().to_owned());
            }
            overhear(&line);
        }
    }

    /// Asks the program to leave, and kills it if it stays.
    fn end(&mut self) -> Option<ExitStatus> {
        self.send("quit");
        let asked = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && asked.elapsed() < FAREWELL {
            thread::sleep(Duration::from_millis(5));
        }
        // This fails only if the program has gone already.
        let _ = self.child.kill();
        self.child.wait().ok()
    }
}

/// The first `most` characters of `text`, without any that a terminal would act on.
fn printable(text: &str, most: usize) -> String {
    text.chars().filter(|c| !c.is_control()).take(most).collect()
}

impl Drop for Outside {
    fn drop(&mut self) {
        self.end();
    }
}
