//! Another program as a player, spoken to in Sanmill's dialect of UCI.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};

use crate::cli::opponent::half_ply;
use crate::cli::opponent::lines::{self, TooLong, quoted};
use crate::cli::opponent::uci::position_command;
use crate::rules::{Game, GameRules, Move};

/// How long a program has to leave after `quit`.
const FAREWELL: Duration = Duration::from_millis(500);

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
}

impl Outside {
    /// Starts the program and tells it `rules`.
    pub fn start(launch: &Launch, rules: &GameRules) -> Result<Outside> {
        let mut child = Command::new(&launch.words[0])
            .args(&launch.words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|cause| anyhow!("cannot start {}: {cause}", quoted(&launch.words[0])))?;
        let answers = lines::read(child.stdout.take().expect("its output is piped"));
        // Writing has a thread too, so that a program which stops reading cannot hold up the match.
        let mut input = child.stdin.take().expect("its input is piped");
        let (commands, queue) = mpsc::channel::<String>();
        thread::spawn(move || queue.iter().try_for_each(|line| input.write_all(line.as_bytes())));
        let mut outside = Outside { launch: launch.clone(), child, commands, answers, name: None };
        outside.greet(rules).with_context(|| format!("cannot use {}", quoted(&launch.words[0])))?;
        Ok(outside)
    }

    fn greet(&mut self, rules: &GameRules) -> Result<()> {
        self.send("uci");
        let mut declared = Vec::new();
        self.wait_for("uciok", |line| declared.extend(own_option(line)))?;
        let set = |name: &str, value: &dyn std::fmt::Display| {
            self.send(&format!("setoption name {name} value {value}"));
        };
        set("NMoveRule", &rules.draw_limit.plies().unwrap_or(0));
        set("ThreefoldRepetitionRule", &rules.repetition);
        if declared.contains(&"MaxPlies") {
            set("MaxPlies", &rules.max_plies.unwrap_or(0));
        }
        if declared.contains(&"CountPlacements") {
            set("CountPlacements", &rules.count_placements);
        }
        self.launch.options.iter().for_each(|(name, value)| set(name, value));
        Ok(())
    }

    pub fn new_game(&mut self) -> Result<()> {
        self.send("ucinewgame\nisready");
        self.wait_for("readyok", |_| {}).map(drop)
    }

    /// Its legal move, for which it is asked twice if that closes a mill.
    pub fn choose(&mut self, game: &Game) -> Result<Move> {
        let illegal = |mv: Move| move || format!("it played {mv}");
        let step = self.ask(game, None)?;
        let next = game.position().play_in_part(step).with_context(illegal(step))?;
        if !next.owes_capture() {
            return Ok(step);
        }
        let capture = self.ask(game, Some(step))?;
        next.play(capture).with_context(illegal(capture))?;
        Ok(half_ply::complete(Some(step), capture))
    }

    fn ask(&mut self, game: &Game, begun: Option<Move>) -> Result<Move> {
        self.send(&format!("{}\n{}", position_command(game, begun), self.launch.go));
        let rest = self.wait_for("bestmove", |_| {})?;
        let token = rest.split_whitespace().next().unwrap_or_default();
        token.parse().map_err(|_| anyhow!("it answered {} in a game that goes on", quoted(token)))
    }

    /// A program that has gone is noticed when its answer is due.
    fn send(&self, lines: &str) {
        let _ = self.commands.send(format!("{lines}\n"));
    }

    /// Shows `overhear` each line until one holds `keyword`, and gives what follows that.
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
            if let Some((_, rest)) = line.split_once(keyword) {
                return Ok(rest.to_owned());
            }
            if let Some(name) = line.strip_prefix("id name ") {
                self.name = Some(name.chars().filter(|c| !c.is_control()).take(60).collect());
            }
            overhear(&line);
        }
    }
}

/// The option that `line` declares, if it is for one of the rules that Sanmill does not have.
fn own_option(line: &str) -> Option<&'static str> {
    let name = line.strip_prefix("option name ")?.split_whitespace().next()?;
    ["MaxPlies", "CountPlacements"].into_iter().find(|&own| own == name)
}

impl Drop for Outside {
    fn drop(&mut self) {
        self.send("quit");
        let asked = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && asked.elapsed() < FAREWELL {
            thread::sleep(Duration::from_millis(5));
        }
        // Both fail only if the program has gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
