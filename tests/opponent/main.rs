//! The engine, and the commands `play`, `uci` and `match`.

#[path = "../common/mod.rs"]
mod common;
mod family;
mod history;
mod levels;
mod perfect;
mod pocket;
mod tables;
mod trials;

#[cfg(feature = "cli")]
mod outside;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod saving;
#[cfg(feature = "cli")]
mod series;
#[cfg(feature = "cli")]
mod uci;
#[cfg(feature = "cli")]
mod uci_rules;

use merels::engine::{Engine, Level, Tables};
use merels::{Game, GameRules};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn rules(men: u8, limit: &str) -> GameRules {
    common::rule_set(men, limit).into()
}

/// Perfect, with the shared tables of that rule set, and off the clock.
fn perfect(men: u8, limit: &str) -> Engine {
    let backing = Tables::new(common::root(men, limit)).for_rules(common::rule_set(men, limit));
    Engine::new(Level::Perfect).nodes(1000).tables(backing.unwrap())
}

/// The game from `start` after `moves`.
fn game(rules: GameRules, start: &str, moves: &str) -> Game {
    let start = merels::notation::Reader::only(rules.rule_set()).position(start).unwrap();
    let mut game = Game::from_position(rules, start).unwrap();
    moves.split_whitespace().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
    game
}

fn random_mover(seed: u64) -> impl FnMut(&Game) -> merels::Move {
    let mut rng = rng(seed);
    move |game| *game.legal_moves().choose(&mut rng).unwrap()
}

/// What a run of the program printed.
#[cfg(feature = "cli")]
struct Run {
    status: i32,
    out: String,
    err: String,
}

/// The program with its tables under `root`, or with none.
#[cfg(feature = "cli")]
fn program(root: Option<&std::path::Path>) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_merels"));
    command.env("MERELS_DB", root.unwrap_or("no-tables".as_ref())).env_remove("CLICOLOR_FORCE");
    command
}

/// Runs the program with `args` until it has dealt with `input`.
#[cfg(feature = "cli")]
fn run(root: Option<&std::path::Path>, args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    let mut command = assert_cmd::Command::from_std(program(root));
    let command =
        command.args(args).write_stdin(input).timeout(std::time::Duration::from_secs(300));
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Run { status: output.status.code().expect("it was not killed"), out, err }
}

/// Asserts that `text` holds each of `parts`, in that order.
#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest =
            rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place:\n{text}")).1;
    }
}
