//! Pockets are proved, and holes in them are found.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::plant::{TestTables, rules};
use crate::index::Sector;
use crate::rules::{Morris, Side, Variant};
use crate::table::format::{Content, TableId};
use crate::table::writer::Folder;
use crate::table::{Database, Outcome, Pocket, TableError};
use crate::verify::Depth;

fn pocket(morris: impl Into<Morris>, men: u8) -> TestTables {
    let pocket = TestTables::empty(morris, men, "none");
    crate::Solver::new(pocket.root(), pocket.rule_set).pocket(true).run().unwrap();
    pocket
}

/// Without flying, even three men keep just half of their positions.
fn sliding() -> Morris {
    Morris { flying: false, ..Morris::STANDARD }
}

#[test]
fn each_game_has_a_proved_pocket_for_the_sides_that_can_hold() {
    let games =
        [(Variant::Six.into(), 5), (Variant::Twelve.into(), 3), (Variant::Lasker.into(), 3)];
    for (morris, men) in games.into_iter().chain([(sliding(), 3)]) {
        let (files, solved) = (pocket(morris, men), TestTables::empty(morris, men, "none"));
        crate::Solver::new(solved.root(), solved.rule_set).run().unwrap();
        let tables = Database::open(solved.root(), solved.rule_set).unwrap();
        let sides = match tables.outcome(&solved.rule_set.start()).unwrap() {
            Outcome::Win => vec![Side::White],
            Outcome::Draw => vec![Side::White, Side::Black],
            Outcome::Loss => vec![Side::Black],
        };
        let report = files.verify(Depth::All);
        assert!(report.passed() && report.pocket && report.unbeatable == sides, "{report:#?}");

        // What a probe finds by its search is safe, and closed.
        let pocket = Pocket::open(files.root(), files.rule_set).unwrap();
        let (mut rng, mut tried) = (ChaCha8Rng::seed_from_u64(4), 0);
        for sector in files.rule_set.sectors().into_iter().flat_map(|it| [it; 6]) {
            let position = sector.random_position(&mut rng);
            for mv in pocket.safe_moves(&position).unwrap().into_iter().take(2) {
                let reached = position.after(mv);
                assert_ne!(tables.outcome(&reached).unwrap(), Outcome::Win, "{reached}");
                let replies = reached.legal_moves().into_iter().map(|it| reached.after(it));
                for next in replies.filter(|_| Sector::of(&reached).is_some()).step_by(3) {
                    assert!(!pocket.safe_moves(&next).unwrap().is_empty(), "{next}");
                    tried += 1;
                }
            }
        }
        assert!(tried > 20, "{morris}: {tried}");
    }
}

#[test]
fn a_pocket_is_proved_under_house_rules() {
    for (words, men) in [("protection never", 4), ("protection always double-mill each", 5)] {
        let morris = rules(&format!("variant six {words}")).morris();
        let report = pocket(morris, men).verify(Depth::All);
        assert!(report.passed() && report.pocket, "{report:#?}");
    }
}

/// The faults of `pocket` while one file is changed by `edit`.
fn faults(
    pocket: &TestTables,
    sector: Sector,
    content: Content,
    edit: impl Fn(&mut [u8]),
) -> String {
    let (path, (mut values, _)) = (pocket.path(sector, content), pocket.read(sector, content));
    let whole = std::fs::read(&path).unwrap();
    edit(&mut values);
    let read = |run: std::ops::Range<u64>| {
        Ok::<_, TableError>(values[run.start as usize / 4..run.end as usize / 4].to_vec())
    };
    let id = TableId { rule_set: pocket.rule_set, sector, content };
    Folder::lock(pocket.root(), pocket.rule_set).unwrap().write_set(id, read).unwrap();
    let report = pocket.verify(Depth::All);
    std::fs::write(path, whole).unwrap();
    assert_eq!(report.passed(), !report.unbeatable.is_empty());
    report.faults.iter().map(|fault| format!("{fault}\n")).collect()
}

/// Gives `bit` to the slots of the first arrangement that lacks it and is `wanted`.
fn flip(sector: Sector, values: &mut [u8], bit: u8, wanted: impl Fn(u32) -> bool) {
    let layout = sector.layout();
    let lacks = |men| Content::Safe.value(values, layout.slot(men) as usize) != bit;
    let first = layout.arrangements().find(|&men| wanted(men[0].bits()) && lacks(men)).unwrap();
    for (slot, men) in layout.arrangements().enumerate() {
        if layout.slot(men) == layout.slot(first) {
            values[slot / 4] = values[slot / 4] & !(1 << (slot % 4 * 2)) | bit << (slot % 4 * 2);
        }
    }
}

#[test]
fn a_planted_hole_is_found() {
    let six = pocket(Variant::Six, 4);
    let [even, ahead, book] = [([4, 4], [0, 0]), ([4, 3], [0, 0]), ([2, 2], [2, 2])]
        .map(|(men, hands)| six.sector(men, hands));
    assert_eq!(faults(&six, even, Content::Safe, |_| {}), "");
    let found = faults(&six, even, Content::Safe, |values| flip(even, values, 1, |_| true));
    assert!(found.contains("4-4_0-0.safe: `") && found.contains("can move out of it"), "{found}");
    let found = faults(&six, ahead, Content::Holds, |values| flip(ahead, values, 1, |_| true));
    assert!(found.contains("4-3_0-0.hold: `") && found.contains("but has none"), "{found}");
    // What leads to a reply that is gone is no longer safe.
    let found = faults(&six, book, Content::Safe, |values| values.fill(0));
    assert!(found.contains("1-1_3-3.safe: `"), "{found}");
    let found = faults(&six, even, Content::Safe, |values| values.fill(0));
    assert!(found.contains("can move out of it") || found.contains("but has none"), "{found}");

    let nine = pocket(sliding(), 3);
    let (sector, is_even) =
        (nine.sector([3, 3], [0, 0]), |men: u32| (men & 0x55_aa55).count_ones().is_multiple_of(2));
    let found = faults(&nine, sector, Content::Safe, |values| flip(sector, values, 1, is_even));
    assert!(found.contains("3-3_0-0.safe: `"), "{found}");
}

#[test]
fn slots_of_one_arrangement_that_disagree_are_found() {
    let six = pocket(Variant::Six, 4);
    let (sector, layout) = (six.sector([4, 4], [0, 0]), six.sector([4, 4], [0, 0]).layout());
    let found = faults(&six, sector, Content::Safe, |values| {
        let slots = layout.arrangements().map(|men| layout.slot(men) as usize).enumerate();
        let mut repeats =
            slots.filter(|&(at, slot)| at > slot + 3 && Content::Safe.value(values, slot) == 1);
        let (_, probed) = repeats.next().unwrap();
        values[probed / 4] ^= 1 << (probed % 4 * 2);
    });
    assert!(found.contains("has slots that disagree"), "{found}");
}
