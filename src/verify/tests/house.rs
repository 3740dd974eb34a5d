//! House rules and handicaps. The board of six is small, and has room for all of them.

use std::fs;

use super::games::{assert_blamed, assert_missed};
use super::plant::{Tables, rules};
use super::{SAMPLE, fault_at};
use crate::rules::PointSet;
use crate::table::PackContent;
use crate::table::catalog::folder;
use crate::table::format::{Content, TableId};
use crate::verify::Depth;
use crate::verify::game::{Ply, State, has_shuttles, is_limited, is_over, limit, sectors};
use crate::verify::plain::{Prober, random_states};
use crate::verify::worth::{Equation, Measure, Worth};

fn six(words: &str) -> Tables {
    Tables::new(rules(&format!("variant six {words}"))).solve()
}

const BARRED: [&str; 2] = [
    "hands 5,6 shuttle barred draw-limit none",
    "men 6 shuttle barred draw-limit 6 endgame-limit 1",
];

#[test]
fn house_rules_are_proved_together_and_their_packs_agree() {
    let games = [
        "hands 5,3 protection always double-mill each draw-limit none",
        "hands 3,5 protection never shuttle barred double-mill each draw-limit none",
        "men 4 flying on draw-limit none endgame-limit 12",
    ];
    for tables in games.into_iter().chain(BARRED).map(six) {
        let (rule_set, report) = (tables.rule_set, tables.verify(Depth::All));
        assert!(report.passed() && report.proof.is_some(), "{rule_set}: {:#?}", report.faults);
        assert_eq!(report.sectors, rule_set.sectors().len());
        assert!(report.digests.iter().all(|digest| digest.matches.is_none()));
        let content =
            if is_limited(rule_set) { PackContent::WithDtc } else { PackContent::WithDtm };
        let packed = tables.pack(content).verify(Depth::Sample { seed: 1, per_sector: 5 });
        assert!(packed.passed(), "{rule_set}: {:#?}", packed.faults);
        assert_eq!(packed.digests, report.digests);
    }
}

#[test]
fn a_pack_of_outcomes_is_proved_where_only_the_endgame_has_a_limit() {
    let tables = six("men 4 flying on draw-limit none endgame-limit 12");
    let pack = tables.pack(PackContent::OutcomesOnly);
    let report = pack.verifier().source(tables.root()).run(Depth::All).unwrap();
    assert!(report.passed() && report.outcomes_only, "{report:#?}");
}

#[test]
fn a_value_of_the_usual_game_is_found_where_a_house_rule_first_matters() {
    let house = [
        "protection never",
        "protection always",
        "double-mill each",
        "shuttle barred",
        "endgame-limit 4",
    ];
    let usual = six("men 5");
    for rule in house {
        let tables = six(&format!("men 5 {rule}"));
        let ids = sectors(tables.rule_set).into_iter();
        let mut ids = ids.flat_map(|sector| TableId::solved(tables.rule_set, sector));
        let differs = |TableId { sector, content, .. }| {
            let theirs = usual.sector(sector.men, sector.hands);
            let [right, wrong] = [tables.read(sector, content).0, usual.read(theirs, content).0];
            let differs =
                |&slot: &usize| content.value(&right, slot) != content.value(&wrong, slot);
            let slot = (0..sector.layout().slots() as usize).find(differs)?;
            let men = sector.layout().arrangement(slot as u64).map(PointSet::bits);
            Some([sector, theirs].map(|sector| State::new(sector, men)))
        };
        let [state, theirs] = ids.find_map(differs).expect(rule);
        let prober = |of: &Tables| Prober::new(of.root(), of.rule_set);
        let measure = |of: &Tables, at: State| Equation::all(of.rule_set, at.sector(), false)[0];
        let [own, other] = [measure(&tables, state), measure(&usual, theirs)].map(|of| of.measure);
        tables.set(state, own, prober(&usual).worth(theirs, other).unwrap());
        assert!(prober(&tables).check(state, own).is_err(), "{rule}");
        fault_at(&tables.verify(Depth::All), state);
    }
}

#[test]
fn a_value_that_misses_a_slide_while_the_other_side_places_is_found() {
    let tables = six("hands 3,5");
    let sector = tables.sector([3, 3], [0, 2]);
    assert_missed(tables, sector, |from, to| (from < 256) != (to < 256));
}

#[test]
fn a_dtm_that_ignores_the_bar_is_found() {
    let [tables, usual] = [BARRED[0], "hands 5,6 draw-limit none"].map(six);
    let [sector, theirs] = [&tables, &usual].map(|of| of.sector([5, 4], [0, 0]));
    tables.write(sector, Content::Dtm, &usual.read(theirs, Content::Dtm));
    assert!(!tables.verify(Depth::All).passed());
    for content in [Content::Outcomes, Content::Dtc] {
        tables.write(sector, content, &usual.read(theirs, content));
    }
    assert_blamed(&tables, sector);
}

/// The worth of `state` after so many `quiet` plies, by trying every ply until no bar is left.
fn minimax(tables: &Tables, prober: &Prober, state: State, quiet: u32) -> Worth {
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
    let worth = |Ply { converts, next }| {
        measure.of_move(minimax(tables, prober, next, if converts { 0 } else { quiet + 1 }))
    };
    state.plies().into_iter().map(worth).max().expect("it is not blocked")
}

#[test]
fn the_search_behind_a_bar_agrees_with_trying_every_ply() {
    for (tables, measure) in BARRED.map(six).into_iter().zip([Measure::Dtm, Measure::Outcome]) {
        let (prober, mut mattered) = (Prober::new(tables.root(), tables.rule_set), 0);
        let sectors = sectors(tables.rule_set).into_iter().filter(|&sector| has_shuttles(sector));
        let plies = sectors.flat_map(|of| random_states(of, 1).take(2000)).flat_map(State::plies);
        for Ply { next, .. } in plies.filter(|ply| ply.next != ply.next.unbarred()) {
            let worth = prober.worth(next, measure).unwrap();
            assert_eq!(worth, minimax(&tables, &prober, next, 0), "{next:?}");
            mattered += u32::from(worth != prober.worth(next.unbarred(), measure).unwrap());
        }
        assert!(mattered > 0);
    }
}

#[test]
fn a_table_that_names_other_men_serves() {
    let small = Tables::new(rules("variant twelve men 3")).solve();
    let large = Tables::new(rules("variant twelve full-board loss"));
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
