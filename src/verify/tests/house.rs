//! House rules and handicaps. The board of six is small, and has room for all of them.

use std::fs;

use super::games::assert_missed;
use super::plant::{TestTables, rules};
use super::{SAMPLE, fault_at};
use crate::rules::PointSet;
use crate::table::PackContent;
use crate::table::catalog::folder;
use crate::table::format::{Content, TableId};
use crate::verify::Depth;
use crate::verify::game::{OwnPly, OwnState, has_shuttles, is_limited, is_over, limit, sectors};
use crate::verify::plain::Prober;
use crate::verify::worth::{Equation, Measure, Worth};

fn six(words: &str) -> TestTables {
    TestTables::new(rules(&format!("variant six {words}"))).solve()
}

/// It takes six men for one shuttle to answer another.
const BARRED: [&str; 2] =
    ["men 5 shuttle barred draw-limit none", "men 6 shuttle barred draw-limit 3 endgame-limit 1"];

#[test]
fn house_rules_are_proved_together_and_so_are_their_packs() {
    let games = [
        ("hands 5,3 protection always double-mill each draw-limit none", PackContent::WithDtm),
        ("hands 4,5 protection never shuttle barred double-mill each", PackContent::WithDtc),
        ("men 4 flying on draw-limit none endgame-limit 12", PackContent::OutcomesOnly),
    ];
    for (words, content) in games {
        let tables = six(words);
        let report = tables.pack(content).verifier().source(tables.root()).run(Depth::All).unwrap();
        assert!(report.passed() && report.proof.is_some(), "{words}: {:#?}", report.faults);
        assert_eq!(report.sectors, tables.rule_set.sectors().len());
        assert!(tables.verify(SAMPLE).passed(), "{words}");
    }
}

#[test]
fn tables_with_a_barred_shuttle_are_proved() {
    for words in BARRED {
        let report = six(words).verify(Depth::All);
        assert!(report.passed(), "{words}: {:#?}", report.faults);
    }
}

#[test]
fn a_value_of_the_usual_game_is_found_where_a_house_rule_first_matters() {
    let house = [
        "protection never",
        "protection always",
        "double-mill each",
        "shuttle barred",
        "endgame-limit 1",
    ];
    let usual = six("men 5 draw-limit 3");
    for rule in house {
        let tables = six(&format!("men 5 draw-limit 3 {rule}"));
        let ids = sectors(tables.rule_set).into_iter();
        let mut ids = ids.flat_map(|sector| TableId::solved(tables.rule_set, sector));
        let differs = |TableId { sector, content, .. }| {
            let theirs = usual.sector(sector.men, sector.hands);
            let [right, wrong] = [tables.read(sector, content).0, usual.read(theirs, content).0];
            let differs =
                |&slot: &usize| content.value(&right, slot) != content.value(&wrong, slot);
            let slot = (0..sector.layout().slots() as usize).find(differs)?;
            let men = sector.layout().arrangement(slot as u64).map(PointSet::bits);
            Some([sector, theirs].map(|sector| OwnState::new(sector, men)))
        };
        let [state, theirs] = ids.find_map(differs).expect(rule);
        let prober = |of: &TestTables| Prober::new(of.root(), of.rule_set);
        let measure =
            |of: &TestTables, at: OwnState| Equation::all(of.rule_set, at.sector(), false)[0];
        let [own, other] = [measure(&tables, state), measure(&usual, theirs)].map(|of| of.measure);
        tables.set(state, own, prober(&usual).worth(theirs, other).unwrap());
        assert!(prober(&tables).check(state, own).is_err(), "{rule}");
        fault_at(&tables.verify(Depth::All), state);
    }
}

#[test]
fn a_value_that_misses_a_slide_while_the_other_side_places_is_found() {
    let tables = six("hands 4,5");
    let sector = tables.sector([4, 2], [0, 1]);
    assert_missed(tables, sector, |from, to| (from < 256) != (to < 256));
}

#[test]
fn a_dtm_that_ignores_the_bar_is_found() {
    let [tables, usual] = [BARRED[0], "men 5 draw-limit none"].map(six);
    for men in [[4, 5], [5, 4], [5, 5]] {
        let [sector, theirs] = [&tables, &usual].map(|of| of.sector(men, [0, 0]));
        tables.write(sector, Content::Dtm, &usual.read(theirs, Content::Dtm));
    }
    let fault = &tables.verify(Depth::All).faults[0];
    assert!(fault.found.as_ref().is_some_and(|found| found.contains("dtm")), "{fault}");
}

/// The worth of `state` after so many `quiet` plies, by trying every ply until no bar is left.
fn minimax(tables: &TestTables, prober: &Prober, state: OwnState, quiet: u32) -> Worth {
    let is_dtm = !is_limited(tables.rule_set);
    let measure = if is_dtm { Measure::Dtm } else { Measure::Outcome };
    let limit = limit(tables.rule_set, state.sector()).filter(|_| quiet > 0);
    if is_over(state.sector()) || state.is_blocked() {
        return Worth::LOST;
    }
    if limit == Some(quiet) {
        return Worth::Draw;
    }
    if state == state.unbarred() {
        let dtc = |limit| prober.worth(state, Measure::Dtc { limit }).unwrap().plies();
        let is_late = limit.is_some() && dtc(limit).map(|dtc| u32::from(dtc) + quiet) > limit;
        return if is_late { Worth::Draw } else { prober.worth(state, measure).unwrap() };
    }
    let worth = |OwnPly { converts, next }| {
        measure.of_move(minimax(tables, prober, next, if converts { 0 } else { quiet + 1 }))
    };
    state.plies().into_iter().map(worth).max().expect("it is not blocked")
}

#[test]
fn the_search_behind_a_bar_agrees_with_trying_every_ply() {
    for (tables, measure) in BARRED.map(six).into_iter().zip([Measure::Dtm, Measure::Outcome]) {
        let (prober, mut mattered) = (Prober::new(tables.root(), tables.rule_set), 0);
        let sectors = sectors(tables.rule_set).into_iter().filter(|&sector| has_shuttles(sector));
        let states = sectors.flat_map(|of| {
            of.layout().arrangements().map(move |men| OwnState::new(of, men.map(PointSet::bits)))
        });
        let shuttling = states.filter(|state| state.any_path(|path| state.is_barring(path)));
        let plies = shuttling.flat_map(OwnState::plies);
        for OwnPly { next, .. } in plies.filter(|ply| ply.next != ply.next.unbarred()) {
            let worth = prober.worth(next, measure).unwrap();
            assert_eq!(worth, minimax(&tables, &prober, next, 0), "{next:?}");
            mattered += u32::from(worth != prober.worth(next.unbarred(), measure).unwrap());
        }
        assert!(mattered > 0);
    }
}

#[test]
fn a_table_that_names_other_men_serves() {
    let small = TestTables::new(rules("variant twelve men 3")).solve();
    let large = TestTables::new(rules("variant twelve full-board loss"));
    fs::create_dir_all(folder(large.root(), large.rule_set)).unwrap();
    for content in [Content::Outcomes, Content::Dtc] {
        let [from, to] = [&small, &large].map(|of| of.path(of.sector([3, 3], [0, 0]), content));
        fs::copy(from, to).unwrap();
    }
    for depth in [SAMPLE, Depth::All] {
        let report = large.verify(depth);
        assert!(report.faults.is_empty() && report.sectors == 1, "{:#?}", report.faults);
    }
}
