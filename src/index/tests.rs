//! Seeded properties of the symmetries and the perfect hash.

use std::collections::HashSet;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::Sector;
use super::ring::{CLASSES, Family, leaders};
use super::symmetry::{Turn, images};
use crate::rules::{LINES, Men, PointSet};

#[test]
fn the_sixteen_symmetries_differ_and_keep_the_lines() {
    let lines: HashSet<PointSet> = LINES.map(|line| line.into_iter().collect()).into();
    for &line in &lines {
        assert!(images([line, line]).all(|[image, _]| lines.contains(&image)));
    }
    assert_eq!(images([0b01, 0b10].map(PointSet::from_bits)).collect::<HashSet<_>>().len(), 16);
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
    for sector in Sector::all(Men::NINE) {
        let layout = sector.layout();
        for _ in 0..40 {
            let position = sector.random_position(&mut rng);
            assert_eq!(Sector::of(&position), Some(sector));
            let men = [position.turn(), !position.turn()].map(|side| position.men(side));
            let slot = layout.slot(men);
            assert!(images(men).all(|image| layout.slot(image) == slot), "{position}");
            assert!(images(men).any(|image| image == layout.arrangement(slot)), "{position}");

            let slot = rng.random_range(0..layout.slots());
            assert!(layout.slot(layout.arrangement(slot)) <= slot, "{sector}, slot {slot}");
        }
    }
}

#[test]
fn the_classes_of_a_sector_cover_its_arrangements_exactly() {
    for sector in Sector::all(Men::new(3).unwrap()) {
        let orbit = |position: crate::Position| {
            images(position.setup().men).collect::<HashSet<_>>().len() as u64
        };
        assert_eq!(sector.classes().map(orbit).sum::<u64>(), sector.arrangements(), "{sector}");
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
