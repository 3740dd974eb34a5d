//! The trials of the engine that are not matches, on the nine-men tables under `$MERELS_DB`.
//!
//! `cargo bench --bench opponent -- won|saved|short|late|excess|depth [COUNT [SKIP]]`
//!
//! `late` takes its positions from the file `$POSITIONS`, if that is set: one a line, up to a tab.
//!
//! Each trial depends on its number alone, so a run can be made in pieces. A trial that fails is
//! printed, and the exit status is then 1.

#[path = "../tests/opponent/trials.rs"]
mod trials;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use merels::engine::{Basis, Engine, Level, Tables};
use merels::{Database, DrawLimit, Game, GameRules, Men, Outcome, Position, RuleSet, Sector, Side};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use trials::{
    at_the_brink, best_play, decided, longest_defence, play_out, random_position, winner,
};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const NEEDS_DTM: &str = "solve with --draw-limit none --dtm first";

fn main() -> Result {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let number = |i: usize, default: u64| args.get(i).map_or(Ok(default), |arg| arg.parse());
    let (count, skip) = (number(1, 20)?, number(2, 0)?);
    let numbers = skip..skip + count;
    match args.first().map_or("depth", String::as_str) {
        "won" => Bench::open()?.won(numbers),
        "saved" => Bench::open()?.saved(numbers),
        "short" => Bench::open()?.short(numbers),
        "late" => Bench::open()?.late(numbers),
        "excess" => Bench::open()?.excess(numbers),
        "depth" => depth(numbers),
        other => {
            Err(format!("{other:?} is none of won, saved, short, late, excess and depth").into())
        }
    }
}

struct Bench {
    tables: Tables,
    standard: Arc<Database>,
    engine: Engine,
    moving: Vec<Sector>,
    placing: Vec<Sector>,
}

/// What a run of trials came to.
#[derive(Default)]
struct Verdicts {
    passed: usize,
    plies: Vec<usize>,
    sectors: BTreeSet<Option<Sector>>,
}

impl Verdicts {
    fn add(&mut self, game: &Game, passed: bool) {
        self.passed += usize::from(passed);
        if !passed {
            println!("FAILED from {}: {:?} {:?}", game.positions()[0], game.ending(), game.moves());
        }
        self.plies.push(game.moves().len());
        self.sectors.insert(Sector::of(&game.positions()[0]));
    }

    fn report(self, what: &str) -> Result {
        let (all, longest) = (self.plies.len(), self.plies.iter().max().unwrap_or(&0));
        let mean = self.plies.iter().sum::<usize>() as f64 / all as f64;
        let (passed, sectors) = (self.passed, self.sectors.len());
        println!("{passed} of {all} {what}; {sectors} sectors; {mean:.1} plies, at most {longest}");
        if passed == all { Ok(()) } else { Err(format!("{} failed", all - passed).into()) }
    }
}

impl Bench {
    fn open() -> Result<Bench> {
        let tables = Tables::new(merels::default_root().ok_or("set MERELS_DB")?);
        let standard = tables.open(RuleSet::default())?;
        // A limit of nodes takes it off the clock, so that a busy machine changes no game.
        let engine =
            Engine::new(Level::Perfect).nodes(1).tables(tables.for_rules(RuleSet::default())?);
        let (placing, moving) = Sector::all(Men::NINE).into_iter().partition(|it| it.is_placing());
        Ok(Bench { tables, standard, engine, moving, placing })
    }

    fn unlimited(&self) -> Result<Arc<Database>> {
        Ok(self.tables.open(RuleSet::new(Men::NINE, DrawLimit::NONE))?)
    }

    /// Plays from `start` with the engine as `side`, against best play that presses by `pressing`.
    fn play(&self, start: Position, side: Side, pressing: &Database) -> (Game, Option<Side>) {
        let mut game = Game::from_position(GameRules::default(), start).unwrap();
        let adversary = |game: &Game| best_play(&self.standard, pressing, game.position());
        let winner = play_out(&mut game, &self.engine, side, adversary);
        (game, winner)
    }

    /// Half are in the placing phase, and half of the rest have the count at its last winning value.
    fn won(&self, numbers: Range<u64>) -> Result {
        let mut verdicts = Verdicts::default();
        for number in numbers {
            let rng = &mut ChaCha8Rng::seed_from_u64(number);
            let sectors = if number % 2 == 0 { &self.placing } else { &self.moving };
            let (position, value) = in_turn(sectors, number / 2)
                .find_map(|sector| decided(&self.standard, sector, rng))
                .expect("the sectors come round for ever");
            let brink =
                at_the_brink(&self.standard, position, value, 0).filter(|_| number % 4 == 1);
            let side = winner(&position, value);
            let (game, winner) = self.play(brink.unwrap_or(position), side, &self.standard);
            verdicts.add(&game, winner == Some(side));
        }
        verdicts.report("won")
    }

    /// Four in five are lost but for one ply of the count. The rest are drawn with the count at
    /// zero, and lost without a limit.
    fn saved(&self, numbers: Range<u64>) -> Result {
        let (mut verdicts, unlimited) = (Verdicts::default(), self.unlimited()?);
        let late_placing = self.placing.iter().filter(|sector| sector.hands()[0] <= 2);
        let late: Vec<Sector> = self.moving.iter().chain(late_placing).copied().collect();
        for number in numbers {
            let rng = &mut ChaCha8Rng::seed_from_u64(number);
            let by_one_ply = |sector| {
                let (position, value) = decided(&self.standard, sector, rng)?;
                Some((at_the_brink(&self.standard, position, value, 1)?, !winner(&position, value)))
            };
            let found = if number % 5 != 0 {
                in_turn(&self.moving, number).find_map(by_one_ply)
            } else {
                std::iter::repeat(()).find_map(|()| {
                    let sector = late[rng.random_range(0..late.len())];
                    let position = random_position(&self.standard, sector, rng);
                    let drawn = self.standard.outcome(&position).unwrap() == Outcome::Draw;
                    let value = drawn.then(|| unlimited.probe(&position).unwrap())?;
                    (value.outcome() != Outcome::Draw)
                        .then(|| (position, !winner(&position, value)))
                })
            };
            let (start, side) = found.expect("the search is endless");
            let (game, winner) = self.play(start, side, &unlimited);
            verdicts.add(&game, winner != Some(!side));
        }
        verdicts.report("held")
    }

    /// Wins in 15 to 49 plies with at most 13 men, in games that end 6 plies after the shortest.
    fn late(&self, numbers: Range<u64>) -> Result {
        let (mut verdicts, unlimited) = (Verdicts::default(), self.unlimited()?);
        let listed = std::env::var_os("POSITIONS").map(std::fs::read_to_string).transpose()?;
        let listed: Option<Vec<Position>> = listed.map(|text| {
            text.lines().filter_map(|row| row.split('\t').next()?.parse().ok()).collect()
        });
        let mut small = self.moving.clone();
        small.retain(|sector| sector.men().iter().sum::<u8>() <= 13);
        let (engine, mut slowest) = (self.engine_as_asked()?, Duration::ZERO);
        for number in numbers {
            let rng = &mut ChaCha8Rng::seed_from_u64(number);
            let least = 15 + 6 * (number % 6) as u32;
            let start = match &listed {
                Some(listed) => {
                    *listed.get(number as usize).ok_or("there are no more positions")?
                }
                None => loop {
                    let sector = small[rng.random_range(0..small.len())];
                    let position = random_position(&unlimited, sector, rng);
                    let dtm = unlimited.probe(&position)?.dtm().filter(|dtm| dtm % 2 == 1);
                    if dtm.is_some_and(|dtm| (least..(least + 6).min(50)).contains(&dtm)) {
                        break position;
                    }
                },
            };
            let mut rules = GameRules::default();
            rules.max_plies = Some(unlimited.probe(&start)?.dtm().ok_or(NEEDS_DTM)? + 6);
            let (mut game, mut since) = (Game::from_position(rules, start)?, Instant::now());
            let winner = play_out(&mut game, &engine, start.turn(), |game| {
                slowest = slowest.max(since.elapsed());
                let mv = longest_defence(&unlimited, game.position(), rng);
                since = Instant::now();
                mv
            });
            verdicts.add(&game, winner == Some(start.turn()));
        }
        println!("at most {slowest:.1?} a ply");
        verdicts.report("won in time")
    }

    /// How many plies more than its dtm a win takes against the longest defence. Each is the first
    /// after placing in a game against Normal, and has a dtm under 50.
    fn excess(&self, numbers: Range<u64>) -> Result {
        let (unlimited, engine, mut all) = (self.unlimited()?, self.engine_as_asked()?, Vec::new());
        for number in numbers {
            let rng = &mut ChaCha8Rng::seed_from_u64(number);
            let (mut game, side) =
                (Game::new(GameRules::default()), Side::BOTH[number as usize % 2]);
            let normal = Engine::new(Level::Normal).depth(4).seed(number);
            let (mut dtm, perfect) = (None, self.engine.clone().seed(number));
            while game.ending().is_none() && dtm.is_none() {
                let mover = if game.position().turn() == side { &perfect } else { &normal };
                game.play(mover.choose(&game)?.expect("the game goes on").mv)?;
                let position = game.position();
                if position.turn() == side && game.moves().len() >= 18 {
                    dtm = unlimited.probe(position)?.dtm().filter(|dtm| dtm % 2 == 1 && *dtm < 50);
                }
            }
            let (Some(dtm), before) = (dtm, game.moves().len()) else { continue };
            let defence = |game: &Game| longest_defence(&unlimited, game.position(), rng);
            if play_out(&mut game, &engine, side, defence) == Some(side) {
                all.push(game.moves().len() - before - dtm as usize);
            }
        }
        let mean = all.iter().sum::<usize>() as f64 / all.len() as f64;
        let most = all.iter().max().ok_or(NEEDS_DTM)?;
        println!("{} wins took {mean:.2} plies more than their dtm, and at most {most}", all.len());
        Ok(())
    }

    /// The engine off the clock, unless `$CLOCK` is set.
    fn engine_as_asked(&self) -> Result<Engine> {
        std::env::var_os("CLOCK").map_or(Ok(self.engine.clone()), |_| self.on_the_clock())
    }

    fn on_the_clock(&self) -> Result<Engine> {
        Ok(Engine::new(Level::Perfect).tables(self.tables.for_rules(RuleSet::default())?))
    }

    /// How often the engine, which has no dtm, takes a shortest win, by the length of that win.
    fn short(&self, numbers: Range<u64>) -> Result {
        let unlimited = self.unlimited()?;
        let late_placing = self.placing.iter().filter(|sector| sector.hands()[0] <= 4);
        let sectors: Vec<Sector> = self.moving.iter().chain(late_placing).copied().collect();
        let on_the_clock = self.on_the_clock()?;
        let mut taken: BTreeMap<u32, [u32; 2]> = BTreeMap::new();
        for number in numbers {
            let rng = &mut ChaCha8Rng::seed_from_u64(number);
            let (position, dtm) = loop {
                let sector = sectors[rng.random_range(0..sectors.len())];
                let position = random_position(&unlimited, sector, rng);
                let value = unlimited.probe(&position)?;
                if value.outcome() == Outcome::Win
                    && let dtm @ ..=13 = value.dtm().ok_or(NEEDS_DTM)?
                {
                    break (position, dtm);
                }
            };
            let game = Game::from_position(GameRules::default(), position).unwrap();
            let mv = on_the_clock.choose(&game)?.expect("a won position has a move").mv;
            let shortest = unlimited.probe(&position.play(mv)?)?.dtm() == Some(dtm - 1);
            let [found, all] = taken.entry(dtm).or_default();
            (*found, *all) = (*found + u32::from(shortest), *all + 1);
        }
        for (dtm, [found, all]) in taken {
            println!("a win in {dtm:2} plies: a shortest move in {found} of {all}");
        }
        Ok(())
    }
}

/// The sectors round and round, from the one whose turn is `number`.
fn in_turn(sectors: &[Sector], number: u64) -> impl Iterator<Item = Sector> {
    sectors.iter().copied().cycle().skip(number as usize % sectors.len())
}

/// How deep Hard gets in its own time, in positions from games of Normal against itself.
fn depth(numbers: Range<u64>) -> Result {
    let (mut depths, mut searched, mut spent) = (Vec::new(), 0, Vec::<Duration>::new());
    for number in numbers {
        let (mut game, normal) =
            (Game::new(GameRules::default()), Engine::new(Level::Normal).seed(number));
        while let Some(choice) =
            normal.choose(&game)?.filter(|_| game.moves().len() < 3 * (number % 20) as usize)
        {
            game.play(choice.mv)?;
        }
        let started = Instant::now();
        let choice = Engine::new(Level::Hard).choose(&game)?;
        // Hard stops early where it has one move, or sees the end.
        if let Some(Basis::Search { depth, nodes, end_in: None, .. }) = choice.map(|it| it.basis)
            && game.legal_moves().len() > 1
        {
            depths.push(depth);
            searched += nodes;
            spent.push(started.elapsed());
        }
    }
    depths.sort_unstable();
    let rate = searched as f64 / spent.iter().sum::<Duration>().as_secs_f64() / 1e6;
    let slowest = spent.into_iter().max().unwrap_or_default();
    println!("depths {depths:?}; {rate:.1} million positions a second; at most {slowest:.0?}");
    Ok(())
}
