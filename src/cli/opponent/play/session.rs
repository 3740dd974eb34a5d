//! The course of one game: showing it, asking the people, and letting the engine move.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::People;
use super::entry::{PlayerEntry, example_moves, help};
use super::save::{SaveFile, Seating};
use crate::cli::Options;
use crate::cli::board::{TextBoard, side_style};
use crate::cli::exit::stop_on_interrupt;
use crate::cli::options::print_json;
use crate::engine::{Backing, Choice, Engine, Level, OUTSIDE_THE_PROOF, Tables};
use crate::lines::{self, TooLong};
use crate::notation::Record;
use crate::review::proviso;
use crate::rules::{Ending, Game, IllegalMove, Move};
use crate::series::honest_name;
use crate::shell::word;
use crate::units::printable;

/// How soon Ctrl-C is noticed while waiting for a line.
const PATIENCE: Duration = Duration::from_millis(100);

/// What came of waiting for a person.
enum Heard {
    Line(Result<String, TooLong>),
    TimeUp,
    Gone,
}

/// What to do after an entry.
#[derive(PartialEq, Eq)]
enum Next {
    AskAgain,
    NewTurn,
    Leave,
}

pub(super) struct PlaySession<'a> {
    game: Game,
    /// The record that the game was read from, whose tags and notes are saved with it.
    resumed: Option<Record>,
    /// The moves as they stood when the game was read, or was last saved on request.
    saved: Vec<Move>,
    seating: Seating,
    file: SaveFile,
    options: &'a Options,
    /// The tables, once the opponent or a hint has needed them.
    backing: Option<Backing>,
    input: Receiver<Result<String, TooLong>>,
    out: Box<dyn Write>,
    interrupted: Arc<AtomicBool>,
}

impl<'a> PlaySession<'a> {
    pub fn new(
        game: Game,
        resumed: Option<Record>,
        seating: Seating,
        file: SaveFile,
        options: &'a Options,
    ) -> Result<PlaySession<'a>> {
        let out: Box<dyn Write> =
            if options.json { Box::new(anstream::stderr()) } else { Box::new(anstream::stdout()) };
        let (input, interrupted) = (lines::read(io::stdin()), stop_on_interrupt()?);
        let saved = game.moves().to_vec();
        Ok(PlaySession {
            game,
            resumed,
            saved,
            seating,
            file,
            options,
            backing: None,
            input,
            out,
            interrupted,
        })
    }

    pub fn run(mut self) -> Result<()> {
        self.greet()?;
        let played = self.play();
        if let Some(path) = self.file.last().filter(|_| self.file.kept.is_none())
            && self.saved != self.game.moves()
        {
            let path = printable(path.display());
            writeln!(
                self.out,
                "The latest moves are not in {path}. With --save, every move is kept."
            )?;
        }
        // However the game stops, its moves are on the screen and can be pasted back.
        let moves: Vec<String> = self.game.moves().iter().map(Move::to_string).collect();
        if !moves.is_empty() {
            writeln!(self.out, "Moves: {}", moves.join(" "))?;
        }
        played?;
        if self.options.json {
            print_json(&serde_json::json!({
                "start": self.game.positions()[0],
                "moves": moves,
                "position": self.game.position(),
                "ending": self.game.ending(),
            }))?;
        }
        Ok(())
    }

    fn greet(&mut self) -> Result<()> {
        let Seating { people, level, clock, .. } = self.seating;
        if people != People::Both && level.needs_tables() {
            self.tables(level)?;
        }
        if let Some(path) = self.file.kept.clone() {
            self.save(Some(path), false)?;
        }
        let opponent = self.opponent();
        match people {
            People::White => writeln!(self.out, "You are White. The opponent is {opponent}."),
            People::Black => writeln!(self.out, "You are Black. The opponent is {opponent}."),
            People::Both => writeln!(self.out, "A game for two people."),
        }?;
        writeln!(self.out, "Rules: {}.", self.game.rules())?;
        if clock > 0 {
            writeln!(self.out, "After {clock} s an assistant plays the ply for you.")?;
        }
        let moves = example_moves(self.game.position().board());
        Ok(writeln!(self.out, "Type a move like {moves}, or `help`.")?)
    }

    fn play(&mut self) -> Result<()> {
        while !self.interrupted.load(Ordering::Relaxed) {
            if let Some(path) = self.file.kept.clone()
                && let Err(error) = self.save(Some(path), false)
            {
                writeln!(self.out, "The game is not saved: {}.", printable(format!("{error:#}")))?;
            }
            let mover = self.game.position().turn();
            if self.game.ending().is_none() && !self.seating.people.play(mover) {
                let choice = self.ask_engine(self.seating.level)?;
                if !self.interrupted.load(Ordering::Relaxed) {
                    let promised = self.backing.as_ref().map(|it| it.level(self.seating.level));
                    let note = match promised.filter(|&promised| choice.level < promised) {
                        Some(Level::Unbeatable) => format!(" ({OUTSIDE_THE_PROOF})"),
                        Some(_) => " (a guess, for want of a table)".into(),
                        None => String::new(),
                    };
                    writeln!(self.out, "\n{mover} plays {}{note}.", choice.mv)?;
                    self.make(choice.mv)?;
                }
            } else if self.ask_person()? == Next::Leave {
                break;
            }
        }
        Ok(())
    }

    /// Shows the game, and takes entries until one changes it.
    fn ask_person(&mut self) -> Result<Next> {
        self.show()?;
        let timed = self.seating.clock > 0 && self.game.ending().is_none();
        let deadline =
            timed.then(|| Instant::now() + Duration::from_secs(self.seating.clock.into()));
        loop {
            self.prompt(deadline)?;
            let heard = self.listen(deadline);
            if !io::stdin().is_terminal() || !matches!(heard, Heard::Line(_)) {
                writeln!(self.out)?;
            }
            let entry = match heard {
                Heard::Line(Ok(line)) => PlayerEntry::parse(&line, self.game.position()),
                Heard::Line(Err(too_long)) => Err(too_long.into()),
                Heard::Gone => return Ok(Next::Leave),
                Heard::TimeUp => {
                    let mv = self.ask_engine(Level::Normal)?.mv;
                    writeln!(self.out, "Time is up. The assistant plays {mv}.")?;
                    return self.make(mv);
                }
            };
            match entry.and_then(|entry| self.obey(entry)) {
                Ok(Next::AskAgain) => {}
                Ok(next) => return Ok(next),
                Err(error) => writeln!(self.out, "{}", printable(format!("{error:#}")))?,
            }
        }
    }

    fn obey(&mut self, entry: PlayerEntry) -> Result<Next> {
        let needs_a_turn = matches!(
            entry,
            PlayerEntry::Move(_) | PlayerEntry::Moves | PlayerEntry::Hint | PlayerEntry::Resign
        );
        if let Some(ending) = self.game.ending().filter(|_| needs_a_turn) {
            return Err(IllegalMove::GameOver(ending).into());
        }
        match entry {
            PlayerEntry::Move(mv) => {
                self.game.play_in_part(mv)?;
                if self.game.begun().is_none() {
                    return Ok(Next::NewTurn);
                }
                self.show()?;
            }
            PlayerEntry::Moves => {
                let mut moves: Vec<String> =
                    self.game.legal_moves().iter().map(Move::to_string).collect();
                moves.sort();
                writeln!(self.out, "{}", moves.join(" "))?;
            }
            PlayerEntry::Hint => {
                let choice = self.ask_engine(Level::Perfect)?;
                let mv = choice.mv;
                match choice.value() {
                    Some(value) => writeln!(
                        self.out,
                        "Hint: {mv} {value}{}.",
                        proviso(value, self.game.plies_left())
                    ),
                    None if choice.level == Level::Unbeatable => {
                        writeln!(self.out, "Hint: {mv}, which does not lose.")
                    }
                    None => writeln!(self.out, "Hint: {mv}, which is Hard's guess."),
                }?;
            }
            PlayerEntry::Undo if self.game.begun().is_some() => {
                self.game.undo();
                self.show()?;
            }
            PlayerEntry::Undo => return self.undo(),
            PlayerEntry::Board => self.show()?,
            PlayerEntry::Save { path, replace } => {
                let path = self.save(path, replace)?;
                let (name, word) = (printable(path.display()), word(&path));
                writeln!(self.out, "Saved to {name}; `merels play --resume {word}` goes on.")?;
                self.saved = self.game.moves().to_vec();
            }
            PlayerEntry::Resign => {
                self.game.resign(self.game.position().turn());
                return Ok(Next::NewTurn);
            }
            PlayerEntry::Help => writeln!(self.out, "{}", help(self.game.position().board()))?,
            PlayerEntry::Nothing if self.game.ending().is_none() => {}
            PlayerEntry::Nothing | PlayerEntry::Quit => return Ok(Next::Leave),
        }
        Ok(Next::AskAgain)
    }

    fn make(&mut self, mv: Move) -> Result<Next> {
        self.game.play(mv)?;
        Ok(Next::NewTurn)
    }

    /// Takes back a resignation, or else the last ply of a person and the engine's reply to it.
    fn undo(&mut self) -> Result<Next> {
        let mut earlier = self.game.clone();
        let mut taken_back = earlier.undo();
        if matches!(self.game.ending(), Some(Ending::Resignation { .. })) {
            taken_back.map_or(Ok(()), |mv| earlier.play(mv))?;
        } else {
            if !self.seating.people.play(earlier.position().turn()) {
                taken_back = earlier.undo();
            }
            ensure!(taken_back.is_some(), "there is no ply of yours to take back");
        }
        self.game = earlier;
        Ok(Next::NewTurn)
    }

    fn ask_engine(&mut self, level: Level) -> Result<Choice> {
        let mut engine =
            Engine::new(level).seed(self.seating.seed).stop_flag(self.interrupted.clone());
        if level.needs_tables() {
            engine = engine.tables(self.tables(level)?);
        }
        Ok(engine.choose(&self.game)?.expect("a game that goes on has a move"))
    }

    /// The tables. The first time, it says what they lack for `level`.
    fn tables(&mut self, level: Level) -> Result<Backing> {
        if let Some(backing) = &self.backing {
            return Ok(backing.clone());
        }
        let backing = Tables::new(self.options.root()?).for_rules(self.game.rules().rule_set())?;
        backing
            .notice_for(level)
            .map_or(Ok(()), |notice| writeln!(self.out, "{}", printable(notice)))?;
        Ok(self.backing.insert(backing).clone())
    }

    fn opponent(&self) -> String {
        match (self.seating.level, &self.backing) {
            (level, Some(backing)) => honest_name(&level.to_string(), level, backing),
            (level, _) => level.to_string(),
        }
    }

    fn record(&self) -> Record {
        self.seating.record(&self.game, self.resumed.as_ref(), &self.opponent())
    }

    /// Saves the game, and says so if that has made a second game of it.
    fn save(&mut self, path: Option<PathBuf>, replace: bool) -> Result<PathBuf> {
        let (path, has_forked) = self.file.save(&self.record(), path, replace)?;
        if has_forked {
            let name = printable(path.display());
            writeln!(
                self.out,
                "Something else has changed this game in {name}, so both are kept."
            )?;
        }
        Ok(path)
    }

    fn show(&mut self) -> io::Result<()> {
        let position = *self.game.position();
        let board = if position.owes_capture() {
            TextBoard::new(&position).highlight(position.capturable())
        } else {
            let last = self.game.moves().last().copied();
            TextBoard::new(&position).highlight(last.into_iter().flat_map(Move::points))
        };
        writeln!(self.out, "\n{board}")?;
        match self.game.ending() {
            Some(ending) => writeln!(self.out, "{ending}."),
            None if position.owes_capture() => {
                let victims = position.capturable();
                writeln!(self.out, "{}", IllegalMove::CaptureOwed(victims))
            }
            None => Ok(()),
        }
    }

    fn prompt(&mut self, deadline: Option<Instant>) -> io::Result<()> {
        let mover = self.game.position().turn();
        let style = side_style(mover);
        let left = deadline.map(|it| it.saturating_duration_since(Instant::now()).as_secs_f64());
        match left {
            _ if self.game.ending().is_some() => {
                write!(self.out, "undo, save FILE, or Enter to leave> ")
            }
            Some(left) => write!(self.out, "{style}{mover}{style:#} ({left:.0} s)> "),
            None => write!(self.out, "{style}{mover}{style:#}> "),
        }?;
        self.out.flush()
    }

    fn listen(&self, deadline: Option<Instant>) -> Heard {
        while !self.interrupted.load(Ordering::Relaxed) {
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Heard::TimeUp;
            }
            match self.input.recv_timeout(PATIENCE) {
                Ok(line) => return Heard::Line(line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Heard::Gone
    }
}
