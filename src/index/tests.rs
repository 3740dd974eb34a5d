//! Seeded properties of the symmetries and the perfect hash.

use std::collections::HashSet;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::ring::{CLASSES, Family, leaders};
use super::symmetry::{Turn, images};
use super::{PlyKind, Sector};
use crate::rules::{Men, PointSet, RuleSet, Variant};

#[test]
fn the_sixteen_symmetries_differ_and_keep_the_lines_and_edges() {
    for board in Variant::ALL.iter().map(|variant| variant.board()) {
        let paths = board
            .lines()
            .iter()
            .map(|line| &line[..])
            .chain(board.edges().iter().map(|edge| &edge[..]));
        let paths: HashSet<PointSet> = paths.map(|path| path.iter().copied().collect()).collect();
        for &path in &paths {
            assert!(images(board, [path, path]).all(|[image, _]| paths.contains(&image)));
        }
        let men = [0, 1].map(|place| PointSet::EMPTY.with(board.rings()[0][place]));
        assert_eq!(images(board, men).collect::<HashSet<_>>().len(), 16);
    }
}

/// The counts for Twelve and Lasker are Malom's.
#[test]
fn each_game_has_its_known_sectors_with_children_first() {
    for (&variant, count) in Variant::ALL.iter().zip([498, 1216, 3070, 131]) {
        let sectors = RuleSet::from(variant).sectors();
        assert_eq!(sectors.len(), count);
        let mut seen = HashSet::new();
        for sector in sectors {
            for kind in sector.kinds_of_ply() {
                let placed = (kind == PlyKind::Place).then(|| sector.after(kind));
                let mut exits = placed.into_iter().chain(sector.after_captures(kind));
                assert!(exits.all(|child| child.is_lost() || seen.contains(&child)), "{sector}");
            }
            seen.insert(sector);
        }
    }
}

#[test]
fn turns_compose() {
    for (first, second) in
        Turn::all().flat_map(|first| Turn::all().map(move |second| (first, second)))
    {
        assert!((0..=u8::MAX).all(|places| first.then(second).apply(places) == second.apply(first.apply(places))));
    }
}

#[test]
fn the_families_hold_every_ring_once() {
    assert!(Family::all().all(|family| family.len() == family.rings().len()));
    let ids: HashSet<usize> = Family::all().flat_map(Family::rings).map(|ring| ring.id()).collect();
    assert_eq!((ids.len(), leaders().len()), (6561, CLASSES));
}

#[test]
fn images_share_a_slot_that_holds_one_of_them() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for sector in Variant::ALL.iter().flat_map(|&variant| RuleSet::from(variant).sectors()) {
        let (layout, board) = (sector.layout(), sector.morris.board());
        let men_of = |position: crate::Position| {
            [position.turn(), !position.turn()].map(|side| position.men(side))
        };
        for _ in 0..10 {
            let position = sector.random_position(&mut rng);
            assert_eq!(Sector::of(&position), Some(sector));
            let (men, slot) = (men_of(position), sector.slot(men_of(position)));
            assert!(images(board, men).all(|image| sector.slot(image) == slot), "{position}");
            assert!(
                images(board, men).any(|image| image == men_of(sector.position_at(slot))),
                "{position}"
            );

            let slot = rng.random_range(0..layout.slots());
            assert!(layout.slot(layout.arrangement(slot)) <= slot, "{sector}, slot {slot}");
        }
    }
}

#[test]
fn the_classes_of_a_sector_cover_its_arrangements_exactly() {
    let three_men =
        |variant: Variant| RuleSet::of(variant.into(), Men::new(3).unwrap(), Default::default());
    for sector in [Variant::Nine, Variant::Six]
        .into_iter()
        .flat_map(|variant| three_men(variant).unwrap().sectors())
    {
        let (mut classes, mut arrangements) = (0, 0);
        for tile in sector.layout().tiles() {
            let Ok(()) = tile.try_for_each_class(|slot, men, size| {
                let position = sector.framed_position(men);
                let orbit: HashSet<_> = images(position.board(), position.setup().men).collect();
                assert_eq!((sector.layout().slot(men), orbit.len()), (slot, size.into()));
                (classes, arrangements) = (classes + 1, arrangements + u64::from(size));
                Ok::<_, std::convert::Infallible>(())
            });
        }
        assert_eq!((classes, arrangements), (sector.class_count(), sector.arrangements()));
    }
}

#[test]
fn few_slots_are_repeats() {
    let sum = |count: fn(Sector) -> u64| Sector::all(Men::NINE).into_iter().map(count).sum::<u64>();
    let (slots, least) = (sum(|sector| sector.layout().slots()), sum(Sector::arrangements) / 16);
    assert!(
        (least..least + least / 25).contains(&slots),
        "{slots} slots for at least {least} classes"
    );
}
