//! Faults planted under valid checksums, which only a check of the values can find.

mod derived;
mod files;
mod games;
mod house;
mod packs;
pub(crate) mod plant;
mod pocket;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::game::OwnState;
use super::plain::Prober;
use super::worth::{Measure, Worth};
use super::{Depth, Fault, Report};
use crate::index::Sector;
use crate::rules::{PointSet, RuleSet};
use crate::table::format::{Content, DRAW, WIN};
use plant::{TestTables, moving, slot};

const DTC_50: Measure = Measure::Dtc { limit: Some(50) };
const DTC: Measure = Measure::Dtc { limit: None };
const SAMPLE: Depth = Depth::Sample { seed: 1, per_sector: 50 };

/// The fault that names `state`, where White moves unless the mover has more men in hand.
fn fault_at(report: &Report, state: OwnState) -> &Fault {
    assert!(!report.passed() && report.proof.is_none());
    let text = state.text(RuleSet::default());
    let found = report.faults.iter().find(|fault| fault.position.as_ref() == Some(&text));
    found.unwrap_or_else(|| panic!("no fault at {text} in {:#?}", report.faults))
}

fn plies(worth: Worth) -> u8 {
    worth.stored().distance - 1
}

#[test]
fn a_flipped_outcome_is_named_with_its_file_and_both_values() {
    let tables = TestTables::solved(4, "50");
    let sector = tables.sector([3, 3], [1, 1]);
    let (state, _) = tables.find(sector, Measure::Outcome, |worth| worth == Worth::Draw);
    tables.set(state, Measure::Outcome, Worth::Win(Reverse(0)));

    let report = tables.verify(Depth::All);
    let (fault, file) = (fault_at(&report, state), tables.path(sector, Content::Outcomes));
    assert_eq!(fault.file.as_ref(), Some(&file));
    let text = state.text(tables.rule_set);
    let message = format!("{}: `{text}`: found win, expected draw", file.display());
    assert_eq!(fault.to_string(), message);
}

#[test]
fn a_flipped_outcome_of_the_moving_phase_is_found_whichever_twin_has_it() {
    for sector in [moving(3, 4), moving(4, 3)] {
        let tables = TestTables::solved(4, "50");
        let (state, _) = tables.find(sector, DTC_50, |worth| worth == Worth::Draw);
        tables.set(state, DTC_50, Worth::Loss(2));
        let report = tables.verify(Depth::All);
        let fault = fault_at(&report, state);
        assert_eq!(fault.file, Some(tables.path(sector, Content::Outcomes)));
        assert_eq!(fault.found.as_deref(), Some("loss with dtc 2"));
    }
}

#[test]
fn a_dtc_off_by_one_is_found_in_a_win_and_in_a_loss() {
    for (limit, measure) in [("50", DTC_50), ("none", DTC)] {
        for wins in [true, false] {
            let tables = TestTables::solved(3, limit);
            let (state, worth) = tables.find(moving(3, 3), measure, |worth| {
                worth != Worth::Draw && (worth > Worth::Draw) == wins
            });
            let (target, byte) = (slot(state), worth.stored().distance + 1);
            tables.edit(moving(3, 3), Content::Dtc, |_, slot| (slot == target).then_some(byte));

            let report = tables.verify(Depth::All);
            let (fault, word) = (fault_at(&report, state), if wins { "win" } else { "loss" });
            assert_eq!(fault.file, Some(tables.path(moving(3, 3), Content::Dtc)));
            assert_eq!(fault.found, Some(format!("{word} with dtc {}", plies(worth) + 1)));
            assert_eq!(fault.expected, Some(format!("{word} with dtc {}", plies(worth))));
        }
    }
}

#[test]
fn a_wrong_dtm_is_found_while_placing_and_while_moving() {
    for (men, hands, error) in [([3, 3], [0, 0], 1), ([2, 2], [1, 1], 2)] {
        let tables = TestTables::solved(3, "none");
        let sector = tables.sector(men, hands);
        let (state, worth) = tables.find(sector, Measure::Dtm, |worth| worth > Worth::Draw);
        let (target, byte) = (slot(state), worth.stored().distance + error);
        tables.edit(sector, Content::Dtm, |_, slot| (slot == target).then_some(byte));
        let report = tables.verify(Depth::All);
        assert_eq!(fault_at(&report, state).file, Some(tables.path(sector, Content::Dtm)));
    }
}

/// Drawn positions that follow each other in a circle, where each at an even place has no other
/// move that does not lose.
fn forced_cycle(prober: &Prober) -> Vec<OwnState> {
    let layout = moving(3, 3).layout();
    let held = |slot| OwnState::new(moving(3, 3), layout.arrangement(slot).map(PointSet::bits));
    let (outcomes, _) = TestTables::solved(3, "none").read(moving(3, 3), Content::Outcomes);
    let drawn = |slot: &u64| Content::Outcomes.value(&outcomes, *slot as usize) == DRAW;
    let drawing_moves = |from: u64| {
        assert_eq!(prober.expected(held(from), DTC), Ok(Worth::Draw));
        let plies = held(from).plies();
        (from, plies.iter().map(|ply| slot(ply.next)).filter(drawn).collect())
    };
    let moves: BTreeMap<u64, Vec<u64>> =
        (0..layout.slots()).filter(drawn).map(drawing_moves).collect();

    let mut paths: Vec<Vec<u64>> = moves.keys().map(|&start| vec![start]).collect();
    while let Some(path) = paths.pop() {
        let (next, is_forced) = (&moves[&path[path.len() - 1]], path.len() % 2 == 1);
        if !is_forced && next.contains(&path[0]) {
            return path.into_iter().map(held).collect();
        }
        if path.len() < 12 && (!is_forced || next.iter().all(|&slot| slot == next[0])) {
            let fresh = next.iter().filter(|slot| !path.contains(slot));
            paths.extend(fresh.map(|&slot| [&path[..], &[slot]].concat()));
        }
    }
    panic!("three men against three have no forced cycle")
}

#[test]
fn a_cycle_of_false_wins_agrees_with_itself_but_not_with_its_distances() {
    let tables = TestTables::solved(3, "none");
    let cycle = forced_cycle(&Prober::new(tables.root(), tables.rule_set));
    // Each distance is one more than the next, which cannot hold all the way round.
    for (&state, plies) in cycle.iter().zip((0..=60).rev()) {
        let worth = if plies % 2 == 0 { Worth::Loss(plies) } else { Worth::Win(Reverse(plies)) };
        tables.set(state, DTC, worth);
    }
    let prober = Prober::new(tables.root(), tables.rule_set);
    assert!(cycle.iter().all(|&state| prober.check(state, Measure::Outcome).is_ok()));
    assert!(cycle.iter().any(|&state| prober.check(state, DTC).is_err()));

    let report = tables.verify(Depth::All);
    let file = Some(tables.path(moving(3, 3), Content::Outcomes));
    assert!(report.faults.iter().any(|fault| fault.file == file && fault.position.is_some()));
}

#[test]
fn two_swapped_sectors_are_found_by_the_sample_and_by_the_full_check() {
    let tables = TestTables::solved(4, "50");
    let sectors = [moving(3, 3), tables.sector([3, 3], [1, 1])];
    let [first, second] = sectors.map(|sector| tables.read(sector, Content::Outcomes));
    tables.write(sectors[0], Content::Outcomes, &second);
    tables.write(sectors[1], Content::Outcomes, &first);
    for depth in [SAMPLE, Depth::All] {
        let fault = &tables.verify(depth).faults[0];
        assert_eq!(fault.file, Some(tables.path(sectors[0], Content::Outcomes)));
        assert!(fault.position.is_some());
    }
}

#[test]
fn a_wrong_value_in_a_slot_that_no_probe_reads_is_found() {
    let sector = Sector { hands: [1, 1], ..moving(2, 2) };
    let layout = sector.layout();
    let spare = (0..layout.slots()).filter(|&slot| layout.slot(layout.arrangement(slot)) != slot);
    for target in spare.step_by(397) {
        let tables = TestTables::solved(3, "50");
        let found = Content::Outcomes.value(&tables.read(sector, Content::Outcomes).0, target as _);
        let wrong = if found == WIN { DRAW } else { WIN };
        tables.edit(sector, Content::Outcomes, |slot, _| (slot == target).then_some(wrong));
        let men = layout.arrangement(target).map(PointSet::bits);
        fault_at(&tables.verify(Depth::All), OwnState::new(sector, men));
    }
}

#[test]
fn values_that_mean_nothing_are_faults() {
    for (content, byte) in [(Content::Outcomes, 2), (Content::Dtc, 0), (Content::Dtc, 255)] {
        let tables = TestTables::solved(3, "50");
        let (state, _) = tables.find(moving(3, 3), DTC_50, |worth| worth > Worth::Draw);
        let target = slot(state);
        tables.edit(moving(3, 3), content, |_, slot| (slot == target).then_some(byte));
        fault_at(&tables.verify(Depth::All), state);
    }
}

#[test]
fn the_sample_always_has_the_opening() {
    let tables = TestTables::solved(3, "50");
    let sector = tables.sector([2, 2], [1, 1]);
    let (state, _) = tables.find(sector, Measure::Outcome, |worth| worth > Worth::Draw);
    tables.set(state, Measure::Outcome, Worth::LOST);
    let report = tables.verify(Depth::Sample { seed: 0, per_sector: 0 });
    let file = Some(tables.path(sector, Content::Outcomes));
    assert!(report.faults.iter().any(|fault| fault.file == file && fault.position.is_some()));
}

#[test]
fn a_wrong_tally_is_found() {
    for content in [Content::Outcomes, Content::Dtc, Content::Dtm] {
        let tables = TestTables::solved(3, "none");
        let mut table = tables.read(moving(3, 3), content);
        // The reader itself refuses counts whose sum is wrong.
        (table.1[0], table.1[3]) = (table.1[0] - 1, table.1[3] + 1);
        tables.write(moving(3, 3), content, &table);
        let report = tables.verify(Depth::All);
        assert_eq!(report.faults[0].file, Some(tables.path(moving(3, 3), content)));
        assert_eq!(report.faults[0].found, Some(table.1[0].to_string()));
    }
}

#[test]
fn the_journal_does_not_vouch_for_a_table_that_has_changed() {
    let (tables, sector) = (TestTables::solved(3, "50"), moving(3, 3));
    let run = || tables.verifier().journal(tables.root().join("journal")).run(Depth::All).unwrap();
    assert!(run().passed());
    let mut table = tables.read(sector, Content::Dtc);
    table.1[0] += 1;
    tables.write(sector, Content::Dtc, &table);
    assert!(!run().passed());

    table.1[0] -= 1;
    tables.write(sector, Content::Dtc, &table);
    let (state, _) = tables.find(sector, DTC_50, |worth| worth > Worth::Draw);
    tables.set(state, DTC_50, Worth::Draw);
    fault_at(&run(), state);
    fault_at(&run(), state);
}
