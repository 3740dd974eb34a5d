//! Each rule of the other games, broken: by the true tables of a game that differs in that rule.

use std::cmp::Reverse;

use super::plant::{TestTables, slot};
use super::{DTC_50, SAMPLE, fault_at};
use crate::index::Sector;
use crate::rules::{FullBoard, Morris, Variant};
use crate::table::PackContent;
use crate::table::format::{Content, DRAW, LOSS, TableId, WIN};
use crate::verify::Depth;
use crate::verify::board::{STANDARD, TWO_SQUARES, points};
use crate::verify::game::{OwnPly, OwnState, sectors};
use crate::verify::plain::{Prober, random_states};
use crate::verify::worth::{Equation, Measure, Worth};

fn flying(variant: Variant, flying: bool) -> Morris {
    Morris { flying, ..variant.into() }
}

/// Checks that a full check blames `sector`, and no other, for a wrong position.
fn assert_blamed(tables: &TestTables, sector: Sector) {
    let (report, stem) = (tables.verify(Depth::All), tables.path(sector, Content::Outcomes));
    assert!(!report.passed() && report.proof.is_none());
    for fault in report.faults.iter().filter(|fault| fault.file.is_some()) {
        assert_eq!(fault.file.as_ref().unwrap().file_stem(), stem.file_stem(), "{fault}");
    }
    assert!(report.faults[0].position.is_some(), "{}", report.faults[0]);
}

#[test]
fn every_game_is_proved_and_its_pack_agrees() {
    // With flights from the first ply on, a sample of a pack's opening takes minutes.
    let games = [
        (Variant::Twelve.into(), 3, "50", SAMPLE),
        (Variant::Lasker.into(), 3, "none", Depth::Checksums),
        (flying(Variant::Lasker, false), 3, "4", SAMPLE),
        (flying(Variant::Nine, false), 3, "50", Depth::Checksums),
        (Variant::Six.into(), 4, "50", SAMPLE),
        (flying(Variant::Six, true), 4, "none", SAMPLE),
    ];
    for (morris, men, limit, of_pack) in games {
        let tables = TestTables::of(morris, men, limit);
        let report = tables.verify(Depth::All);
        assert!(report.passed(), "{morris}: {:#?}", report.faults);
        assert_eq!(report.sectors, tables.rule_set.sectors().len());
        assert_eq!(report.proof.unwrap().first_moves.len(), morris.board().points().len());
        let content = if limit == "none" { PackContent::WithDtm } else { PackContent::WithDtc };
        let packed = tables.pack(content).verify(of_pack);
        assert!(packed.passed(), "{morris}: {:#?}", packed.faults);
        assert_eq!(packed.positions > 0, of_pack == SAMPLE);
        assert_eq!(packed.digests, report.digests);
    }
}

#[test]
fn a_sector_that_was_solved_under_a_neighbouring_rule_is_found() {
    let (nine, moving) = (Morris::from(Variant::Nine), ([3, 3], [0, 0]));
    let cases = [
        // No mill on a diagonal.
        (Variant::Twelve.into(), nine, ([2, 3], [1, 0])),
        (Variant::Twelve.into(), nine, moving),
        (flying(Variant::Nine, false), nine, moving),
        (nine, flying(Variant::Nine, false), moving),
        (Variant::Six.into(), flying(Variant::Six, true), moving),
    ];
    for (morris, neighbour, (men, hands)) in cases {
        let [tables, other] = [morris, neighbour].map(|morris| TestTables::of(morris, 3, "50"));
        let [sector, theirs] = [&tables, &other].map(|of| of.sector(men, hands));
        for TableId { content, .. } in TableId::solved(tables.rule_set, sector) {
            tables.write(sector, content, &other.read(theirs, content));
        }
        assert_blamed(&tables, sector);
    }
}

/// Gives a position the worth that it would have if `instead` replaced each ply, knowing the points
/// that its man leaves and reaches. That must be found.
fn assert_found(
    tables: TestTables,
    sector: Sector,
    instead: impl Fn(OwnPly, u32, u32) -> Vec<OwnPly>,
) {
    let prober = Prober::new(tables.root(), tables.rule_set);
    let measure = Equation::all(tables.rule_set, sector, false)[0].measure;
    let worth = |ply: OwnPly| {
        measure.of_move(prober.worth(ply.next, measure.of_successor(ply.converts)).unwrap())
    };
    let wrong = |state: OwnState| {
        let plies = state.plies().into_iter().flat_map(|ply| {
            let (before, after) = (state.men[0], ply.next.men[1]);
            instead(ply, before & !after, after & !before)
        });
        let best = plies.map(worth).max().unwrap_or(Worth::LOST);
        (best != prober.expected(state, measure).unwrap()).then_some((state, best))
    };
    let (state, worth) =
        random_states(sector, 1).take(10_000).find_map(wrong).expect("the rule matters");
    // Windows may refuse to replace a file that is open.
    drop(prober);
    tables.set(state, measure, worth);
    let held = sector.layout().arrangement(slot(state)).map(|set| set.bits());
    fault_at(&tables.verify(Depth::All), OwnState::new(sector, held));
}

pub(super) fn assert_missed(tables: TestTables, sector: Sector, lacks: impl Fn(u32, u32) -> bool) {
    assert_found(tables, sector, |ply, from, to| if lacks(from, to) { vec![] } else { vec![ply] });
}

#[test]
fn a_value_that_misses_a_mill_on_a_diagonal_is_found() {
    let tables = TestTables::of(Variant::Twelve, 3, "50");
    let sector = tables.sector([3, 3], [0, 0]);
    assert_found(tables, sector, |ply, _, to| {
        let is_diagonal = ply.converts && STANDARD.in_mills(ply.next.men[1]) & to == 0;
        if is_diagonal { vec![] } else { vec![ply] }
    });
}

#[test]
fn a_value_that_takes_a_link_between_the_two_squares_for_a_line_is_found() {
    let tables = TestTables::of(Variant::Six, 4, "50");
    let sector = tables.sector([4, 4], [0, 0]);
    assert_found(tables, sector, |ply, _, to| {
        let OwnState { men: [theirs, mine], .. } = ply.next;
        let across = TWO_SQUARES.neighbours(to) & if to < 256 { !255 } else { 255 };
        let taking = |man| OwnPly {
            converts: true,
            next: OwnState { men: [theirs ^ man, mine], ..ply.next },
        };
        if ply.converts || mine & across == 0 {
            vec![ply]
        } else {
            points(theirs).map(taking).collect()
        }
    });
}

#[test]
fn a_dtc_that_a_move_with_men_in_hand_starts_afresh_is_found() {
    let tables = TestTables::of(Variant::Lasker, 3, "50");
    let sector = tables.sector([2, 2], [1, 1]);
    assert_found(tables, sector, |ply, _, _| vec![OwnPly { converts: true, ..ply }]);
}

#[test]
fn a_value_that_misses_a_slide_along_a_diagonal_is_found() {
    let tables = TestTables::of(flying(Variant::Twelve, false), 3, "50");
    let sector = tables.sector([3, 3], [0, 0]);
    assert_missed(tables, sector, |from, to| STANDARD.neighbours(from) & to == 0);
}

#[test]
fn a_value_that_misses_a_link_between_the_two_squares_is_found() {
    let tables = TestTables::of(Variant::Six, 4, "50");
    let sector = tables.sector([4, 4], [0, 0]);
    assert_missed(tables, sector, |from, to| (from < 256) != (to < 256));
}

#[test]
fn a_value_that_misses_a_move_with_men_in_hand_is_found() {
    let tables = TestTables::of(flying(Variant::Lasker, false), 3, "50");
    let sector = tables.sector([2, 3], [1, 0]);
    assert_missed(tables, sector, |from, _| from != 0);
}

#[test]
fn a_value_that_misses_a_placement_where_men_may_move_is_found() {
    let tables = TestTables::of(Variant::Lasker, 3, "50");
    let sector = tables.sector([2, 3], [1, 0]);
    assert_missed(tables, sector, |from, _| from == 0);
}

#[test]
fn a_value_that_misses_a_flight_with_a_man_in_hand_is_found() {
    let tables = TestTables::of(Variant::Lasker, 3, "50");
    let sector = tables.sector([2, 3], [1, 0]);
    assert_missed(tables, sector, |from, to| from != 0 && STANDARD.neighbours(from) & to == 0);
}

#[test]
fn a_placement_must_have_dtc_1() {
    let tables = TestTables::of(Variant::Lasker, 3, "50");
    let sector = tables.sector([0, 1], [3, 2]);
    let (state, worth) = tables.find(sector, DTC_50, |worth| worth != Worth::Draw);
    assert_eq!(worth.plies(), Some(1));
    tables.set(
        state,
        DTC_50,
        if worth > Worth::Draw { Worth::Win(Reverse(2)) } else { Worth::Loss(2) },
    );
    let report = tables.verify(Depth::All);
    assert_eq!(fault_at(&report, state).file, Some(tables.path(sector, Content::Dtc)));
}

#[test]
fn a_full_board_is_what_its_rule_says() {
    for (full_board, right, wrong) in [(FullBoard::Draw, DRAW, LOSS), (FullBoard::Loss, LOSS, DRAW)]
    {
        let tables = TestTables::empty(Morris { full_board, ..Variant::Twelve.into() }, 12, "50");
        let full = tables.sector([12, 12], [0, 0]);
        assert!(sectors(tables.rule_set).contains(&full));
        // No move leads there from a full board, but the check waits for it.
        tables.fill(tables.sector([11, 12], [0, 0]), Content::Outcomes, WIN);
        for outcome in [right, wrong] {
            tables.fill(full, Content::Outcomes, outcome);
            tables.fill(full, Content::Dtc, (outcome == LOSS).into());
            for depth in [SAMPLE, Depth::All] {
                let report = tables.verify(depth);
                assert_eq!(report.faults.is_empty(), outcome == right, "{:#?}", report.faults);
                assert_eq!(report.sectors, usize::from(outcome == right));
            }
        }
    }
}

#[test]
fn a_fault_in_one_of_several_sectors_with_the_same_men_is_laid_at_its_door() {
    for hands in [[1, 1], [2, 1], [2, 2]] {
        let tables = TestTables::of(Variant::Six, 5, "50");
        let sector = tables.sector([2, 3], hands);
        let (state, worth) = tables.find(sector, Measure::Outcome, |_| true);
        tables.set(
            state,
            Measure::Outcome,
            if worth == Worth::Draw { Worth::LOST } else { Worth::Draw },
        );
        assert_blamed(&tables, sector);
    }
}
