//! Random probes through the library, each arrangement of the game as likely as any other.
//!
//! `cargo bench --bench probe [-- ROOT]` reads the default tables, or a pack of them.

#[path = "../tests/common/positions.rs"]
mod positions;

use std::hint::black_box;
use std::time::{Duration, Instant};

use merels::{Database, Men, Position, RuleSet, Sector, TableError, default_root};
use rand::SeedableRng;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::rngs::ChaCha8Rng;

/// Times `ask` on three rounds of fresh positions from `sectors`: `count`, or those of 6 seconds. It prints the median of
/// the rounds' means, and the spread of them all.
fn time<T>(
    what: &str,
    sectors: &[Sector],
    count: usize,
    rng: &mut ChaCha8Rng,
    ask: impl Fn(&Position) -> Result<T, TableError>,
) -> Result<(), TableError> {
    let weights = WeightedIndex::new(sectors.iter().map(|sector| sector.arrangements()))
        .expect("some sectors");
    let mut times = Vec::with_capacity(3 * count);
    let end = Instant::now() + Duration::from_secs(6);
    while times.len() < 3 * count && (times.len() % 3 != 0 || Instant::now() < end) {
        let position = positions::random_position(sectors[weights.sample(rng)], rng);
        let started = Instant::now();
        black_box(ask(&position)?);
        times.push(started.elapsed().as_secs_f64() * 1e6);
    }
    let count = times.len() / 3;
    let mut means: Vec<f64> =
        times.chunks(count).map(|round| round.iter().sum::<f64>() / count as f64).collect();
    means.sort_by(f64::total_cmp);
    times.sort_by(f64::total_cmp);
    println!(
        "{what:<32} mean {:7.1} µs, median {:7.1} µs, 99th percentile {:8.1} µs, worst {:8.1} µs",
        means[1],
        times[times.len() / 2],
        times[times.len() * 99 / 100],
        times[times.len() - 1]
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = std::env::args().skip(1).find(|word| !word.starts_with("--")).map(Into::into);
    let tables = Database::open(
        root.or_else(default_root).ok_or("name the tables' root")?,
        RuleSet::default(),
    )?;
    let (all, rng) = (Sector::all(Men::NINE), &mut ChaCha8Rng::seed_from_u64(0));
    let moving: Vec<Sector> = all.iter().copied().filter(|sector| !sector.is_placing()).collect();
    time("outcome", &all, 100_000, rng, |position| tables.outcome(position))?;
    time("outcome and dtc, moving phase", &moving, 50_000, rng, |position| tables.probe(position))?;
    time("all moves", &all, 3_000, rng, |position| tables.moves(position))?;
    // The early placements have the most moves, but too few arrangements to come up above.
    let early: Vec<Sector> = all.iter().copied().filter(|sector| sector.hands()[0] >= 5).collect();
    Ok(time("all moves, first ten plies", &early, 500, rng, |position| tables.moves(position))?)
}
