//! The fast check against the plain one.

use std::sync::atomic::AtomicBool;

use super::atlas::TileAtlas;
use super::changes::{Changes, Chooser};
use super::exits::Loader;
use super::lookups::{check_tile, entries_are_right};
use super::matrix::{Either, Greater, RowsBuffer};
use super::moves::BestMoves;
use super::plan::EquationBatch;
use super::ring::OwnRing;
use super::scale::{STEP, Scale};
use super::sheet::ByteSheet;
use super::slots::Input;
use super::values;
use crate::index::{self, Layout};
use crate::rules::{Morris, Variant};
use crate::table::format::Content;
use crate::verify::files::Files;
use crate::verify::game::{Kind, OwnState, board};
use crate::verify::plain::Prober;
use crate::verify::tests::plant::{TestTables, rules, slot};
use crate::verify::worth::{Equation, Measure, Worth};
use crate::verify::{Report, Run};

const DTC: Measure = Measure::Dtc { limit: None };

/// Writes random values, which put every move to the test as solved ones, mostly draws, do not.
/// Most are wins, or else nearly every position would have a winning move.
fn write_noise(tables: &TestTables, equation: Equation) {
    let measure = if equation.measure == Measure::Outcome { DTC } else { equation.measure };
    let mut ladder = measure.ladder();
    ladder.retain(|worth| measure.read(worth.stored()).is_some());
    let (wins, others): (Vec<_>, Vec<_>) = ladder.iter().partition(|&&worth| worth > Worth::Draw);
    for id in equation.inputs() {
        if tables.path(id.sector, id.content).exists() {
            continue;
        }
        let salt = u64::from(id.sector.hands[0] * 16 + id.sector.hands[1]);
        tables.fill(id.sector, id.content, 0);
        tables.edit(id.sector, id.content, |_, slot| {
            let seed = slot + (salt << 20);
            let random =
                (seed.wrapping_mul(seed + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize;
            let worth: Worth = match random % 32 {
                0 => others[random / 32 % others.len()],
                1 => Worth::Draw,
                _ => wins[random / 32 % wins.len()],
            };
            Some(if id.content == Content::Outcomes {
                worth.stored().outcome
            } else {
                worth.stored().distance
            })
        });
    }
}

/// Compares the two checks' best moves in some 4,000 cells of the sector with each pair of hands.
fn compare(game: impl Into<Morris>, men: [u8; 2], hands: &[[u8; 2]], measure: Measure) {
    let morris = game.into();
    let tables = TestTables::empty(morris, morris.variant.most_men().get(), "none");
    compare_in(&tables, men, hands, measure);
}

fn compare_in(tables: &TestTables, men: [u8; 2], hands: &[[u8; 2]], measure: Measure) {
    let (root, rule_set, stop) = (tables.root(), tables.rule_set, &AtomicBool::new(false));
    let equation = |&hands| Equation { rule_set, sector: tables.sector(men, hands), measure };
    let equations: Vec<_> = hands.iter().map(equation).collect();
    equations.iter().for_each(|&equation| write_noise(tables, equation));

    let journal = &Default::default();
    let run = &Run { root, source: None, rule_set, stop, journal, listener: &|_| {} };
    let files = Files::check(run, &mut Report::new()).unwrap();
    let (loader, prober) = (Loader::new(run, &files), Prober::new(root, rule_set));
    let exits: ByteSheet = match measure {
        Measure::Dtm => {
            loader.exits::<Greater>(&equations, Scale::windows(measure, STEP).next().as_ref())
        }
        _ => loader.exits::<Either>(&equations, None),
    }
    .unwrap();
    let stride = (equations[0].sector.layout().slots() as usize / 4000) | 1;
    let (mut chooser, mut scratch) = (Chooser::default(), RowsBuffer::default());
    for (channel, &equation) in equations.iter().enumerate() {
        for scale in Scale::windows(measure, STEP) {
            let partner = equation.partner().map(|of| {
                loader.load(of.sector.men, &[Input::Stored(of)], Some(&scale)).unwrap().0
            });
            let moves = BestMoves::new((equation, &exits, channel), partner.as_ref(), &scale);
            for (number, tile) in exits.atlas.tiles.iter().enumerate() {
                let (rows, columns) = (tile.rows.len(), tile.columns.len());
                let mut best = scratch.any(rows, columns);
                moves.best(&mut chooser, number, tile, &mut best);
                for cell in (number * 7919 % stride..rows * columns).step_by(stride) {
                    let (row, column) = (cell / columns, cell % columns);
                    let state =
                        OwnState::new(equation.sector, OwnRing::join(tile.cell(row, column)));
                    let found = match (measure, best.row(row).as_flattened()[column]) {
                        (Measure::Outcome, 0) => Worth::LOST,
                        (_, byte) => moves.worth(state, byte),
                    };
                    assert_eq!(
                        found,
                        scale.sees(prober.expected(state, measure).unwrap()),
                        "{}",
                        state.text(rule_set)
                    );
                }
            }
        }
    }
}

#[test]
fn placements_agree() {
    // The opponent has no man to take, then only his third last, then some in a mill.
    for (men, hands) in [([2, 0], [4, 4]), ([3, 2], [1, 1]), ([2, 3], [6, 5])] {
        compare(Variant::Twelve, men, &[hands], Measure::Dtm);
    }
    compare(Variant::Nine, [2, 3], &[[1, 0], [1, 1], [2, 1], [2, 2]], Measure::Outcome);
    compare(Variant::Six, [4, 5], &[[1, 0], [2, 1]], Measure::Outcome);
}

#[test]
fn slides_agree() {
    compare(Variant::Nine, [4, 3], &[[0, 0]], Measure::Dtm);
    compare(Variant::Six, [5, 6], &[[0, 0]], DTC);
    compare(Morris { flying: false, ..Variant::Twelve.into() }, [3, 4], &[[0, 0]], DTC);
}

#[test]
fn slides_on_a_crowded_board_agree() {
    compare(Variant::Twelve, [12, 11], &[[0, 0]], Measure::Dtc { limit: Some(200) });
}

#[test]
fn flights_agree() {
    compare(Variant::Twelve, [3, 4], &[[0, 0]], Measure::Dtm);
    compare(Morris { flying: true, ..Variant::Six.into() }, [3, 5], &[[0, 0]], DTC);
}

#[test]
fn placements_and_moves_together_agree() {
    compare(
        Variant::Lasker,
        [3, 3],
        &[[1, 0], [1, 1], [2, 0], [2, 3]],
        Measure::Dtc { limit: Some(50) },
    );
    compare(Variant::Lasker, [4, 2], &[[0, 2], [1, 1]], Measure::Dtc { limit: Some(50) });
    compare(Variant::Lasker, [2, 3], &[[1, 2]], Measure::Dtm);
    compare(Variant::Lasker, [0, 3], &[[4, 2]], DTC);
}

#[test]
fn house_rules_agree() {
    let compare = |words, men, hands: &[[u8; 2]], measure| {
        compare_in(&TestTables::new(rules(words)), men, hands, measure);
    };
    compare("variant six protection never", [4, 5], &[[1, 0], [2, 1]], Measure::Outcome);
    compare("variant six protection always flying on", [3, 5], &[[0, 0]], DTC);
    compare("variant six protection always double-mill each", [4, 4], &[[2, 2]], Measure::Dtm);
    // A slide closes two lines only where there are diagonals.
    compare("variant twelve double-mill each hands 7,10", [7, 2], &[[0, 3]], Measure::Outcome);
    // One side slides in one channel, and places in another.
    compare("variant six hands 4,6", [3, 3], &[[0, 2], [2, 0], [1, 3]], Measure::Outcome);
}

#[test]
fn gathering_and_transposing_give_the_same_bytes() {
    let tables = TestTables::empty(Variant::Twelve, 12, "none");
    let (root, rule_set, stop) = (tables.root(), tables.rule_set, &AtomicBool::new(false));
    let journal = &Default::default();
    let run = &Run { root, source: None, rule_set, stop, journal, listener: &|_| {} };
    let (morris, pool) = (rule_set.morris(), Default::default());
    let (board, atlas) = (board(morris), |men| TileAtlas::new(morris, men).unwrap());
    let noise = |men, salt: usize| {
        let mut sheet = ByteSheet::new(atlas(men).into(), &pool).unwrap();
        let filled = sheet.update(run, |(): &mut (), _, tile, cells| {
            let seed = |i: usize| (i + salt + tile.stored.first_slot as usize) as u64;
            for (i, cell) in cells.lanes.as_flattened_mut().iter_mut().enumerate() {
                *cell = (seed(i).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8;
            }
        });
        filled.map(|()| sheet).unwrap()
    };
    // Five against five have the longest rows, and three fly.
    let plies = [(Kind::Move, [5, 5]), (Kind::Place, [4, 4]), (Kind::Move, [3, 4])];
    let plies = plies.map(|(kind, men)| {
        let sector = tables.sector(men, [(kind == Kind::Place).into(), 0]);
        (men, Changes::moves(kind, sector), kind.after(sector).men)
    });
    for (men, changes, next) in
        plies.into_iter().chain([([5, 4], Changes::captures(board), [4, 4])])
    {
        let sheets = [0, 1].map(|salt| noise(next, salt));
        let mut ways =
            [Chooser::default(), Chooser::new(None)].map(|of| (of, RowsBuffer::default()));
        for tile in atlas(men).tiles.iter().step_by(7) {
            let [first, second] = ways.each_mut().map(|(chooser, scratch)| {
                let mut best = scratch.zeros(tile.rows.len(), tile.columns.len());
                chooser.choose::<Greater>(tile, &changes, sheets.each_ref().map(Some), &mut best);
                best.lanes
            });
            assert!(first == second, "{men:?}");
        }
    }
}

#[test]
fn each_window_of_distances_is_checked_and_counted_once() {
    // Small games have short distances, so the windows are made shorter still.
    let faults = |tables: &TestTables| {
        let (root, rule_set, stop) = (tables.root(), tables.rule_set, &AtomicBool::new(false));
        let journal = &Default::default();
        let run = &Run { root, source: None, rule_set, stop, journal, listener: &|_| {} };
        let files = Files::check(run, &mut Report::new()).unwrap();
        let equation = Equation { rule_set, sector: tables.sector([3, 3], [0, 0]), measure: DTC };
        let verdicts =
            values::check(&Loader::new(run, &files), &EquationBatch([vec![equation], vec![]]), 4);
        verdicts.unwrap().remove(0).1
    };
    assert_eq!(faults(&TestTables::solved(3, "none")), []);
    for plies in [3, 4, 5, 6, 9, 12] {
        let tables = TestTables::solved(3, "none");
        let sector = tables.sector([3, 3], [0, 0]);
        let (state, _) = tables.find(sector, DTC, |worth| worth.plies() == Some(plies));
        let target = slot(state);
        tables.edit(sector, Content::Dtc, |_, slot| (slot == target).then_some(plies + 2));
        assert!(faults(&tables).iter().any(|fault| fault.position.is_some()), "{plies}");
    }
}

#[test]
fn a_slot_that_holds_no_image_is_noticed() {
    let morris = Morris::from(Variant::Nine);
    let (mut atlas, layout) =
        (TileAtlas::new(morris, [3, 3]).unwrap(), Layout::of(morris.board(), [3, 3]));
    assert!(atlas.tiles.iter().all(|tile| check_tile(tile, layout, true).is_ok()));
    let tile = atlas.tiles.iter_mut().max_by_key(|tile| tile.arrangements()).unwrap();
    let mut rows = tile.rows.to_vec();
    rows.swap(1, 2);
    tile.rows = rows.leak();
    assert!([true, false].iter().all(|&every| check_tile(tile, layout, every).is_err()));
}

#[test]
fn a_wrong_entry_for_one_ring_is_noticed() {
    let spoilers: [fn(&mut index::ring::RingInfo); 4] =
        [|_| {}, |of| of.ranks.swap(1, 2), |of| of.class += 1, |of| of.to_leader.0 ^= 4];
    for (number, spoil) in spoilers.into_iter().enumerate() {
        let info = |ring: OwnRing| {
            let mut info = *index::ring::Ring(ring.0).info();
            if ring == OwnRing([3, 8]) {
                spoil(&mut info);
            }
            info
        };
        assert_eq!(entries_are_right(info), number == 0);
    }
}
