//! The solver beside the textbook baseline, on the same sectors and one thread each.
//!
//! `cargo bench --bench solver [-- MEN]` solves the moving phase up to `MEN` a side (default 5).

#[path = "../tests/common/positions.rs"]
mod positions;
#[path = "../tests/common/textbook.rs"]
mod textbook;

use std::time::Instant;

use merels::{Database, RuleSet, Sector, Solver};
use textbook::Textbook;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let men = std::env::args().skip(1).find(|word| !word.starts_with("--")).unwrap_or("5".into());
    let rules = RuleSet::new(men.parse()?, Default::default());
    let sectors: Vec<Sector> =
        Sector::all(rules.men()).into_iter().filter(|sector| !sector.is_placing()).collect();

    let (root, started) = (tempfile::tempdir()?, Instant::now());
    Solver::new(&root, rules).up_to(rules.men()).threads(1).run()?;
    let fast = started.elapsed().as_secs_f64();
    let started = Instant::now();
    let textbook = Textbook::solve(rules, &sectors);
    let slow = started.elapsed().as_secs_f64();

    let tables = Database::open(&root, rules)?;
    for (position, outcome, dtc) in sectors.iter().flat_map(|&sector| textbook.values(sector)) {
        let value = tables.probe(&position)?;
        assert_eq!((value.outcome(), value.dtc()), (outcome, dtc), "{position}");
    }
    let millions = textbook.slots() as f64 / 1e6;
    println!(
        "{} moving sectors of up to {men} men, {millions:.0} million slots, all values equal",
        sectors.len()
    );
    println!("textbook: {slow:7.2} s, {:6.1} million slots a second, no files", millions / slow);
    println!(
        "merels:   {fast:7.2} s, {:6.1} million slots a second, files included",
        millions / fast
    );
    println!("ratio:    {:7.1}", slow / fast);
    Ok(())
}
