//! House rules: the values by a textbook search, and the tables that rule sets share.

use std::collections::HashMap;

use merels::{Database, Outcome, Point, Position, RuleSet, Sector, Setup, Side, Solver};

type Value = (Outcome, Option<u32>);

/// Values by the definition alone. The barred slides and the count of quiet plies are part of a
/// position, so under a limit no play comes round, and plain minimax ends.
struct Textbook {
    tables: Database,
    points: Vec<Point>,
    /// For each symmetry and each byte of a set of `points`, the image of that byte.
    images: Vec<[[u32; 256]; 3]>,
    known: HashMap<([u32; 4], [u8; 2], u32), Value>,
    barred: usize,
}

impl Textbook {
    fn new(tables: Database) -> Textbook {
        let board = tables.rule_set().morris().board();
        let points = board.ranks().concat();
        let of_symmetry = |images: Vec<Point>| {
            let image = |bit: usize| images.get(bit).map_or(0, |&it| word(&points, [it]));
            let of_byte = |byte: usize, set: usize| {
                (0..8).map(|i| (set as u32 >> i & 1) * image(8 * byte + i)).sum()
            };
            [0, 1, 2].map(|byte| std::array::from_fn(|set| of_byte(byte, set)))
        };
        let images = board.symmetries().into_iter().map(of_symmetry).collect();
        Textbook { tables, points, images, known: HashMap::new(), barred: 0 }
    }

    fn least_image<const N: usize>(&self, sets: [u32; N]) -> [u32; N] {
        let image = |of: &[[u32; 256]; 3], set: u32| {
            of[0][set as usize & 255] | of[1][set as usize >> 8 & 255] | of[2][set as usize >> 16]
        };
        self.images.iter().map(|of| sets.map(|set| image(of, set))).min().unwrap()
    }

    /// The value of `position`, which a probe must agree with.
    fn value(&mut self, position: &Position) -> Value {
        let rule_set = self.tables.rule_set();
        let counts = !position.is_placing() || rule_set.morris().moves_with_men_in_hand();
        if let Some(ending) = position.ending(rule_set.draw_limit) {
            return ending
                .winner()
                .map_or((Outcome::Draw, None), |_| (Outcome::Loss, counts.then_some(0)));
        }
        let (sides, barred) = ([position.turn(), !position.turn()], position.setup().barred);
        let [a, b] = sides.map(|side| word(&self.points, position.men(side)));
        let [c, d] =
            sides.map(|side| word(&self.points, barred[side as usize].into_iter().flatten()));
        let key = (
            self.least_image([a, b, c, d]),
            sides.map(|it| position.hand(it)),
            position.quiet_plies(),
        );
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let values = position.legal_moves().into_iter().map(|mv| {
            let after = position.play(mv).unwrap();
            let (outcome, dtc) = self.value(&after);
            let dtc = if after.quiet_plies() == 0 { Some(1) } else { dtc.map(|plies| plies + 1) };
            (-outcome, dtc.filter(|_| counts && outcome != Outcome::Draw))
        });
        let merit = |&(outcome, dtc): &Value| {
            (outcome, dtc.map(|it| if outcome == Outcome::Win { !it } else { it }))
        };
        let value = values.max_by_key(merit).unwrap();
        let probed = self.tables.probe(position).unwrap();
        assert_eq!((probed.outcome(), probed.dtc()), value, "{position} in {rule_set}");
        self.barred += usize::from(c | d != 0);
        self.known.insert(key, value);
        value
    }

    /// Checks one position of each class of `sector`.
    fn check(&mut self, sector: Sector) {
        let (points, rule_set) = (self.points.clone(), self.tables.rule_set());
        let sets = |men: u8| {
            (0..1u32 << points.len()).filter(move |set| set.count_ones() == u32::from(men))
        };
        let [movers, opponents] = sector.men().map(|men| sets(men).collect::<Vec<_>>());
        for mover in movers {
            if self.least_image([mover]) != [mover] {
                continue;
            }
            for &opponent in opponents.iter().filter(|&&set| set & mover == 0) {
                let men = [mover, opponent]
                    .map(|set| (0..points.len()).filter(move |i| set >> i & 1 == 1));
                let men = men.map(|bits| bits.map(|bit| points[bit]).collect());
                let as_side = |turn: Side| {
                    let (mut men, mut hands) = (men, sector.hands());
                    men.rotate_left(turn as usize);
                    hands.rotate_left(turn as usize);
                    Setup { men, hands, turn, ..Setup::default() }.validate(rule_set).ok()
                };
                self.value(&Side::BOTH.into_iter().find_map(as_side).unwrap());
            }
        }
    }
}

fn word(points: &[Point], set: impl IntoIterator<Item = Point>) -> u32 {
    set.into_iter().map(|point| 1 << points.iter().position(|&it| it == point).unwrap()).sum()
}

fn rules(text: &str) -> RuleSet {
    RuleSet::default().with(text.split(' ').map(|rule| rule.split_once('=').unwrap())).unwrap()
}

/// Checks every slot of `game` with `rule`, which must change the value of some.
fn agrees_with_the_textbook(game: &str, rule: &str) {
    let root = tempfile::tempdir().unwrap();
    let [usual, tables] = [rules(game), rules(&format!("{game} {rule}"))].map(|rule_set| {
        Solver::new(&root, rule_set).run().unwrap();
        Database::open(&root, rule_set).unwrap()
    });
    let counts = |tables: &Database| -> Vec<_> {
        tables.stats().unwrap().into_iter().map(|it| (it.wins, it.losses, it.by_dtc)).collect()
    };
    assert!(counts(&usual) != counts(&tables), "{rule} changes nothing in {game}");
    let mut textbook = Textbook::new(tables);
    textbook.tables.rule_set().sectors().into_iter().for_each(|sector| textbook.check(sector));
    assert_eq!(textbook.barred > 0, rule.contains("barred"));
}

#[test]
fn protection_and_the_endgame_limit_agree_with_the_textbook() {
    agrees_with_the_textbook("variant=six hands=4,3 draw_limit=3", "protection=always");
    agrees_with_the_textbook("variant=six hands=4,3 draw_limit=3", "endgame_limit=2");
}

#[test]
fn the_shuttle_and_a_handicap_agree_with_the_textbook() {
    agrees_with_the_textbook("variant=six hands=5,4 draw_limit=3", "shuttle=barred");
}

#[test]
#[ignore = "takes a minute; tools/full-check runs it"]
fn the_other_rules_and_several_together_agree_with_the_textbook() {
    for rules in [
        "protection=never",
        "double_mill=each",
        "double_mill=each protection=always",
        "shuttle=barred protection=never endgame_limit=2",
    ] {
        agrees_with_the_textbook("variant=six hands=5,4 draw_limit=3", rules);
    }
}

#[cfg(unix)]
#[test]
fn rule_sets_that_differ_only_in_their_men_share_their_tables() {
    use std::os::unix::fs::MetadataExt;

    let root = tempfile::tempdir().unwrap();
    let solve = |text: &str| {
        let mut finished = 0;
        let solver = Solver::new(&root, rules(&format!("variant=six {text}")));
        solver
            .run_with(|event| {
                if let merels::SolveEvent::Planned(plan) = event {
                    finished = plan.finished_slots
                }
            })
            .unwrap();
        finished
    };
    assert_eq!(
        (solve("men=4"), solve("men=4 flying=on"), solve("men=4 endgame_limit=9")),
        (0, 0, 0)
    );
    assert!(solve("hands=4,3") > 0);
    let ending =
        |men| root.path().join(format!("six-men{men}-limit-50/4-3_0-0.dtc")).metadata().unwrap();
    assert_eq!(ending("4").ino(), ending("4v3").ino());

    merels::TableSet::remove(&root, rules("variant=six men=4")).unwrap();
    let handicap = rules("variant=six hands=4,3");
    assert!(
        merels::TableSet::list(&root)
            .unwrap()
            .iter()
            .any(|it| it.rule_set == handicap && it.complete)
    );
    let ending = merels::notation::Reader::only(handicap).position("WW./.../BB.W/.B./..W w 0 0");
    let value = Database::open(&root, handicap).unwrap().probe(&ending.unwrap()).unwrap();
    assert_eq!((value.outcome(), value.dtc()), (Outcome::Win, Some(1)));
}
