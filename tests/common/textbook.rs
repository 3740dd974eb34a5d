//! The textbook retrograde solver: a counter for each position, and for each edge of the game
//! graph a canonical form and a hash. It judges the real solver in tests, and is the benchmarks'
//! baseline. Of the library it uses only the points, the lines and the list of sectors.
#![allow(dead_code, reason = "the tests and the benchmark each use their own share")]

use std::collections::HashMap;
use std::sync::LazyLock;

use bitvec::prelude::*;
use merels::{Outcome, Point, Position, RuleSet, Sector, Variant};

use crate::positions::position_in;

/// The mover's men and the opponent's, a bit for each of [`POINTS`].
type Men = [u32; 2];
/// The men on the board and in hand, the mover's first.
type Counts = ([u8; 2], [u8; 2]);

static POINTS: LazyLock<Vec<Point>> = LazyLock::new(|| Variant::Nine.board().ranks().concat());
const BOARD: u32 = (1 << 24) - 1;

fn bits(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The sets of `k` among `n` bits, in order of rank.
fn subsets(n: u32, k: u8) -> impl Iterator<Item = u32> {
    let next = move |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0)
            .then(|| carried | ((set ^ carried) >> 2) >> set.trailing_zeros())
            .filter(|&set| set < 1 << n)
    };
    std::iter::successors(Some((1 << k) - 1), next)
}

struct Board {
    neighbours: [u32; 24],
    lines: [Vec<u32>; 24],
    /// For each symmetry and each byte of a set, the image of that byte.
    images: Vec<[[u32; 256]; 3]>,
    choose: [[u32; 25]; 25],
}

impl Board {
    fn new() -> Board {
        let number = |point: Point| POINTS.iter().position(|&other| other == point).unwrap();
        let mut board = Board {
            neighbours: [0; 24],
            lines: Default::default(),
            images: Vec::new(),
            choose: [[0; 25]; 25],
        };
        for [a, b] in Variant::Nine.board().edges().iter().map(|edge| edge.map(number)) {
            board.neighbours[a] |= 1 << b;
            board.neighbours[b] |= 1 << a;
        }
        for line in Variant::Nine.board().lines().iter().map(|line| line.map(number)) {
            line.iter().for_each(|&point| {
                board.lines[point].push(line.iter().map(|point| 1 << point).sum())
            });
        }
        let place = |point: Point| [point.file(), point.rank()].map(|at| i32::from(at) - 3);
        for symmetry in 0..16 {
            let image = |point: usize| {
                let mut at = place(POINTS[point]);
                at =
                    [0, 1].map(|axis| if symmetry >> axis & 1 == 0 { at[axis] } else { -at[axis] });
                at.rotate_left(symmetry >> 2 & 1);
                at = at.map(|at| if symmetry < 8 { at } else { at.signum() * (4 - at.abs()) });
                1 << POINTS.iter().position(|&other| place(other) == at).unwrap()
            };
            let of_byte = |byte: usize, set: usize| {
                bits(set as u32).map(|bit| image(8 * byte + bit.ilog2() as usize)).sum()
            };
            board
                .images
                .push(std::array::from_fn(|byte| std::array::from_fn(|set| of_byte(byte, set))));
        }
        for n in 0..25 {
            board.choose[n][0] = 1;
            (1..=n).for_each(|k| {
                board.choose[n][k] = board.choose[n - 1][k - 1] + board.choose[n - 1][k]
            });
        }
        board
    }

    fn image(&self, symmetry: usize, set: u32) -> u32 {
        let (images, bytes) = (&self.images[symmetry], set.to_le_bytes());
        images[0][usize::from(bytes[0])]
            | images[1][usize::from(bytes[1])]
            | images[2][usize::from(bytes[2])]
    }

    /// The rank of `set` among the sets of its size that avoid `taken`.
    fn rank(&self, set: u32, taken: u32) -> usize {
        let place = |bit: u32| ((bit - 1) & !taken).count_ones() as usize;
        bits(set).zip(1..).map(|(bit, k)| self.choose[place(bit)][k] as usize).sum()
    }

    fn in_mill(&self, set: u32, man: u32) -> bool {
        self.lines[man.ilog2() as usize].iter().any(|&line| line & !set == 0)
    }

    /// Where the mover's `man` can go, or have come from.
    fn steps(&self, [mover, opponent]: Men, man: u32) -> u32 {
        (if mover.count_ones() == 3 { BOARD } else { self.neighbours[man.ilog2() as usize] })
            & !(mover | opponent)
    }

    /// Calls `visit` with the position after each move, and whether the move captured.
    fn moves(&self, men @ [mover, opponent]: Men, placing: bool, mut visit: impl FnMut(Men, bool)) {
        let mut land = |moved: u32, to: u32| {
            if !self.in_mill(moved, to) {
                return visit([opponent, moved], false);
            }
            let loose: u32 = bits(opponent).filter(|&man| !self.in_mill(opponent, man)).sum();
            bits(if loose == 0 { opponent } else { loose })
                .for_each(|victim| visit([opponent ^ victim, moved], true));
        };
        if placing {
            return bits(BOARD & !(mover | opponent)).for_each(|to| land(mover | to, to));
        }
        for from in bits(mover) {
            bits(self.steps(men, from)).for_each(|to| land(mover ^ from | to, to));
        }
    }
}

/// A slot is a class of the mover's men, and the rank of the opponent's among the other points.
struct Table {
    counts: Counts,
    /// The least set of each class.
    keys: Vec<u32>,
    /// For the rank of each set of the mover's: its class, and the symmetries that give the key.
    classes: Vec<(usize, u32)>,
    columns: usize,
    won: BitVec,
    lost: BitVec,
    dtc: Vec<u8>,
}

impl Table {
    fn new(board: &Board, counts @ ([mover, opponent], _): Counts) -> Table {
        let (mut keys, mut classes) = (Vec::new(), Vec::new());
        for set in subsets(24, mover) {
            let key = (0..16).map(|symmetry| board.image(symmetry, set)).min().unwrap();
            keys.extend((key == set).then_some(key));
            let symmetries = (0..16)
                .map(|symmetry| u32::from(board.image(symmetry, set) == key) << symmetry)
                .sum();
            classes.push((keys.binary_search(&key).unwrap(), symmetries));
        }
        let columns = board.choose[24 - usize::from(mover)][usize::from(opponent)] as usize;
        let slots = keys.len() * columns;
        Table {
            counts,
            keys,
            classes,
            columns,
            won: bitvec![0; slots],
            lost: bitvec![0; slots],
            dtc: vec![0; slots],
        }
    }

    fn slot(&self, board: &Board, [mover, opponent]: Men) -> usize {
        let (row, symmetries) = self.classes[board.rank(mover, 0)];
        let least = bits(symmetries)
            .map(|symmetry| board.image(symmetry.ilog2() as usize, opponent))
            .min()
            .unwrap();
        row * self.columns + board.rank(least, self.keys[row])
    }

    /// One arrangement of each class, with its slot.
    fn positions<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = (Men, usize)> + 'a {
        let row = |&key: &u32| {
            let free: Vec<u32> = bits(BOARD & !key).collect();
            let sets = subsets(free.len() as u32, self.counts.0[1]);
            sets.map(move |set| [key, bits(set).map(|bit| free[bit.ilog2() as usize]).sum()])
        };
        self.keys.iter().flat_map(row).zip(0..).filter(|&(men, slot)| self.slot(board, men) == slot)
    }

    fn outcome(&self, slot: usize) -> Outcome {
        match (self.won[slot], self.lost[slot]) {
            (true, _) => Outcome::Win,
            (_, true) => Outcome::Loss,
            _ => Outcome::Draw,
        }
    }

    fn decide(&mut self, slot: usize, outcome: Outcome, dtc: usize) {
        self.won.set(slot, outcome == Outcome::Win);
        self.lost.set(slot, outcome == Outcome::Loss);
        self.dtc[slot] = dtc as u8;
    }
}

pub struct Textbook {
    board: Board,
    rule_set: RuleSet,
    tables: HashMap<Counts, Table>,
}

impl Textbook {
    /// Solves `sectors`, which must come after their children.
    pub fn solve(rule_set: RuleSet, sectors: &[Sector]) -> Textbook {
        let mut solved = Textbook { board: Board::new(), rule_set, tables: HashMap::new() };
        for sector in sectors {
            let tables = match (sector.men(), sector.hands()) {
                counts if solved.tables.contains_key(&counts) => continue,
                (men, [0, 0]) => solved.moving(men),
                counts => vec![solved.placing(counts)],
            };
            solved.tables.extend(tables.into_iter().map(|table| (table.counts, table)));
        }
        solved
    }

    /// What it is worth to move to a position with these counts.
    fn value_of_reaching(&self, counts: Counts) -> impl Fn(Men) -> Outcome {
        let table = (counts.0[0] + counts.1[0] >= 3).then(|| self.tables.get(&counts));
        move |men| {
            table.map_or(Outcome::Win, |table| {
                -table.unwrap().outcome(table.unwrap().slot(&self.board, men))
            })
        }
    }

    fn placing(&self, counts @ ([mover, opponent], hands): Counts) -> Table {
        let child = |men| self.value_of_reaching(([men, mover + 1], [hands[1], hands[0] - 1]));
        let (children, mut table) =
            ([child(opponent), child(opponent.saturating_sub(1))], Table::new(&self.board, counts));
        for (men, slot) in table.positions(&self.board).collect::<Vec<_>>() {
            let mut best = Outcome::Loss;
            self.board.moves(men, true, |after, took| {
                best = best.max(children[usize::from(took)](after))
            });
            table.decide(slot, best, 0);
        }
        table
    }

    fn moving(&self, [mover, opponent]: [u8; 2]) -> Vec<Table> {
        let board = &self.board;
        let mut pair = vec![[mover, opponent], [opponent, mover]];
        pair.dedup();
        let mut tables: Vec<Table> =
            pair.iter().map(|&men| Table::new(board, (men, [0, 0]))).collect();
        let other = |side: usize| pair.len() - 1 - side;
        // For each position, its different quiet children that are not yet known to be won.
        let mut counters: Vec<Vec<u8>> =
            tables.iter().map(|table| vec![0; table.dtc.len()]).collect();
        let mut by_ply: Vec<Vec<(usize, Men, usize, Outcome)>> = vec![Vec::new(); 256];
        let mut slots = Vec::new();
        for (side, table) in tables.iter().enumerate() {
            let after_capture =
                self.value_of_reaching(([pair[side][1] - 1, pair[side][0]], [0, 0]));
            for (men, slot) in table.positions(board) {
                let mut capture = None;
                slots.clear();
                board.moves(men, false, |after, took| match took {
                    true => capture = capture.max(Some(after_capture(after))),
                    false => slots.push(tables[other(side)].slot(board, after)),
                });
                slots.sort_unstable();
                slots.dedup();
                // A capture that holds is a way out that never closes.
                counters[side][slot] = slots.len() as u8 + u8::from(capture > Some(Outcome::Loss));
                if capture == Some(Outcome::Win) || counters[side][slot] == 0 {
                    by_ply[usize::from(capture.is_some())].push((
                        side,
                        men,
                        slot,
                        capture.unwrap_or(Outcome::Loss),
                    ));
                }
            }
        }
        let mut parents = Vec::new();
        for ply in 0..=self.rule_set.draw_limit.plies().unwrap_or(254) as usize {
            for (side, [waiting, moved], slot, outcome) in std::mem::take(&mut by_ply[ply]) {
                if tables[side].outcome(slot) != Outcome::Draw {
                    continue;
                }
                tables[side].decide(slot, outcome, ply);
                let (side, table) = (other(side), &tables[other(side)]);
                parents.clear();
                for to in bits(moved).filter(|&to| !board.in_mill(moved, to)) {
                    let before = bits(board.steps([moved, waiting], to))
                        .map(|from| [moved ^ to | from, waiting]);
                    parents.extend(before.map(|men| (table.slot(board, men), men)));
                }
                parents.sort_unstable();
                parents.dedup_by_key(|parent| parent.0);
                for &(slot, men) in
                    parents.iter().filter(|parent| table.outcome(parent.0) == Outcome::Draw)
                {
                    counters[side][slot] -= u8::from(outcome == Outcome::Win);
                    if outcome == Outcome::Loss || counters[side][slot] == 0 {
                        by_ply[ply + 1].push((side, men, slot, -outcome));
                    }
                }
            }
        }
        tables
    }

    /// One position of each class of `sector`, with its outcome and dtc.
    pub fn values(&self, sector: Sector) -> impl Iterator<Item = (Position, Outcome, Option<u32>)> {
        let table = &self.tables[&(sector.men(), sector.hands())];
        table.positions(&self.board).map(move |(men, slot)| {
            let men = men.map(|set| bits(set).map(|bit| POINTS[bit.ilog2() as usize]).collect());
            let outcome = table.outcome(slot);
            let dtc =
                (!sector.is_placing() && outcome != Outcome::Draw).then(|| table.dtc[slot].into());
            (position_in(sector, men), outcome, dtc)
        })
    }

    /// The slots of all its tables, repeats included.
    pub fn slots(&self) -> usize {
        self.tables.values().map(|table| table.dtc.len()).sum()
    }
}
