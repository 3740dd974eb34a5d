//! `merels uci`: the engine behind Sanmill's dialect of UCI.
//!
//! This thread reads commands and answers those that need no thought. Each `go` becomes a job for
//! a second thread, so that `isready` and `stop` are heard meanwhile.

mod go;
mod machine;
mod options;
mod position;
mod report;
mod rules;
mod setting;
mod show;

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Weak};
use std::thread::{self, Thread};

use anyhow::{Result, bail, ensure};
use go::{Request, SearchJob};
use machine::Refusal;
use options::UciSettings;
use position::Situation;
use rules::ClientRules;

use super::settings::DrawRules;
use crate::cli::Options;
use crate::engine::Level;
use crate::lines::{self, quoted};
use crate::rules::{GameRules, Rule};

/// The `go` commands that may wait their turn before reading stops.
const QUEUE: usize = 256;
const START: &str = "startpos";

/// Speak Sanmill's dialect of UCI on standard input and output
///
/// Draws are called as with --sanmill-draws.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'position startpos moves d6 f4\\ngo topn 3\\n' | merels uci",
    mut_arg(Rule::MaxPlies.row().name, |flag| {
        flag.help(format!("{} [default: none]", Rule::MaxPlies.row().about))
    })
)]
pub(in crate::cli) struct UciArgs {
    /// The level until the client sets one: easy, normal, hard, unbeatable, perfect or skill:N
    #[arg(long, default_value = "perfect")]
    level: Level,
    /// Make the series of games repeatable [default: a new seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    draws: DrawRules,
}

impl UciArgs {
    pub fn run(self, options: &Options) -> Result<()> {
        ensure!(!options.json, "uci speaks its own protocol, so --json does not apply");
        // The protocol's clients call draws as Sanmill does, and know of no greatest length.
        let usual = GameRules { max_plies: None, sanmill_draws: true, ..GameRules::default() };
        let base = self.draws.over(usual, options)?;
        let rules = ClientRules::new(base, options.stated().has(Rule::DrawLimit));
        let (jobs, queue) = mpsc::sync_channel(QUEUE);
        let thinker = thread::spawn(move || queue.into_iter().try_for_each(SearchJob::run));
        let mut session = UciSession {
            settings: UciSettings::new(rules, self.level, self.seed, options.root()?),
            position: Some(START.into()),
            jobs,
            thinker: thinker.thread().clone(),
            unanswered: Vec::new(),
        };
        let heard = session.listen();
        // At the end of a script its searches are finished, except those that never would be.
        session.stop(|endless| endless || heard.is_err());
        drop(session);
        let thought = thinker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok(heard.and(thought)?)
    }
}

struct UciSession {
    settings: UciSettings,
    /// The words of the last `position`, which are read under the rules of the moment. A line that
    /// was too long to read may have been one, and leaves none.
    position: Option<String>,
    jobs: SyncSender<SearchJob>,
    thinker: Thread,
    /// The stop flag of each job that is not done, and whether it goes on until it is stopped.
    unanswered: Vec<(Weak<AtomicBool>, bool)>,
}

impl UciSession {
    fn listen(&mut self) -> io::Result<()> {
        for line in lines::read(io::stdin()) {
            let obeyed = match line {
                Ok(line) if line.eq_ignore_ascii_case("quit") => {
                    self.stop(|_| true);
                    break;
                }
                Ok(line) => self.obey(&line),
                Err(too_long) => {
                    self.position = None;
                    Err(too_long.into())
                }
            };
            match obeyed.map_err(anyhow::Error::downcast::<io::Error>) {
                Ok(()) => {}
                Err(Ok(cannot_write)) => return Err(cannot_write),
                Err(Err(bad_line)) => remark(&format!("error: {bad_line:#}"))?,
            }
        }
        Ok(())
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match command.to_ascii_lowercase().as_str() {
            "" | "debug" | "ponderhit" => {}
            "uci" => {
                let version = env!("CARGO_PKG_VERSION");
                let options = self.settings.declarations();
                say(&format!(
                    "id name merels {version}\nid author the merels project\n{options}uciok"
                ))?;
            }
            "isready" => say("readyok")?,
            "setoption" => self.settings.set(rest)?,
            "ucinewgame" => {
                self.settings.new_game();
                self.position = Some(START.into());
            }
            "position" => {
                self.position = Some(rest.into());
                match self.situation() {
                    Err(refusal) if self.settings.rules.is_strict => {
                        say(&refusal.line("position"))?
                    }
                    read => drop(read?),
                }
            }
            "statejson" => say(&machine::state(&self.settings.rules, self.words()))?,
            "eval" => {
                let situation = self.situation()?;
                let (engine, remarks) = self.settings.engine(*situation.game.rules());
                remarks.iter().try_for_each(|text| remark(text))?;
                say(&situation.eval(&engine)?)?;
            }
            "fen" => say(&self.situation()?.fen())?,
            "moves" => say(&self.situation()?.tokens())?,
            "d" => say(&self.situation()?.diagram())?,
            "go" if let Some(words) = rest.trim_start().strip_prefix("logical") => {
                self.go_logical(words)?
            }
            "go" => self.go(rest)?,
            "stop" => self.stop(|_| true),
            _ => bail!("unknown command {}", quoted(command)),
        }
        Ok(())
    }

    fn words(&self) -> Result<&str, Refusal> {
        let unread =
            || Refusal::new("invalid_position_command", "the last position could not be read");
        self.position.as_deref().ok_or_else(unread)
    }

    fn situation(&self) -> Result<Situation, Refusal> {
        Situation::parse(self.words()?, &self.settings.rules)
    }

    /// Its limit of nodes ends it, so it is answered before the next command is read.
    fn go_logical(&mut self, words: &str) -> io::Result<()> {
        let task = self.situation().map(|it| (self.settings.engine(*it.game.rules()), it));
        task.iter().flat_map(|it| &it.0.1).try_for_each(|text| remark(text))?;
        let task = task.map(|((engine, _), situation)| (engine, situation));
        say(&machine::logical(words, self.settings.rules.is_strict, task))
    }

    /// Every `go` gets its `bestmove` or a strict client's error, since the client waits for one.
    fn go(&mut self, words: &str) -> io::Result<()> {
        let (request, complaint) = Request::parse(words);
        self.stop(|endless| endless);
        let stop = Arc::new(AtomicBool::new(false));
        self.unanswered.push((Arc::downgrade(&stop), request.infinite));
        let (task, mut remarks) = match self.situation() {
            Ok(situation) => {
                let (engine, remarks) = self.settings.engine(*situation.game.rules());
                let mover = situation.game.position().turn();
                let engine = request.limit(engine, mover, self.settings.move_time);
                (Some((engine.stop_flag(stop.clone()), situation)), remarks)
            }
            Err(error) if self.settings.rules.is_strict => return say(&error.later().line("go")),
            Err(error) => (None, vec![format!("error: {error:#}; so there is no move")]),
        };
        remarks.extend(complaint);
        let job =
            SearchJob { task, request, remarks, stop, is_strict: self.settings.rules.is_strict };
        // The thinker goes only when it cannot write.
        self.jobs.send(job).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    /// Stops the jobs that `chosen` picks by whether they are endless.
    fn stop(&mut self, chosen: impl Fn(bool) -> bool) {
        self.unanswered.retain(|(flag, endless)| {
            let Some(flag) = flag.upgrade() else { return false };
            flag.fetch_or(chosen(*endless), Ordering::Relaxed);
            true
        });
        self.thinker.unpark();
    }
}

fn say(line: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

/// Says `text` to the person behind the client. Clients wait for a line that holds a keyword
/// anywhere, so a keyword quoted from their own input is broken up.
fn remark(text: &str) -> io::Result<()> {
    let mut text = text.replace(char::is_control, " ");
    for (head, tail) in [("best", "move"), ("uci", "ok"), ("ready", "ok")] {
        text = text.replace(&format!("{head}{tail}"), &format!("{head}-{tail}"));
    }
    say(&format!("info string {text}"))
}
