//! The best of a set of changes to the board, for all the arrangements of a tile at once.
//!
//! Changes that differ only on one ring, their *busy* ring, all lead into the same tile. With that
//! ring down the rows, each joins whole rows. One transposition, before that or after it, undoes
//! the symmetry that the other tile is stored under. So there are two results, one with the outer
//! ring down its rows and one with the inner, which are joined at the end. A processor that
//! can [gather](super::gather) needs that transposition only for several changes across the columns.

use std::ops::RangeInclusive;

use multiversion::multiversion;

use super::atlas::AtlasTile;
use super::gather::{ColumnOrder, Gatherer, Pick};
use super::matrix::{ByteJoin, ByteRows, ByteRowsMut, LANE, Lane, Replace, RowsBuffer, WIDEST};
use super::ring::{Edit, Edited, OwnFamily};
use super::sheet::ByteSheet;
use super::vector::{AHEAD, EVERY, UNWANTED, join_row, prefetch, transpose};
use crate::index::Sector;
use crate::verify::board::{OwnBoard, OwnTurn, points};
use crate::verify::game::{Kind, PlyPath, board};

const OUTER: usize = 0;
const MIDDLE: usize = 1;
const INNER: usize = 2;

/// The one of the outer and inner ring that `ring` is not.
const fn opposite(ring: usize) -> usize {
    INNER - ring
}

/// One of the mover's men put on the board, moved or taken off.
struct BoardChange {
    edits: [Edit; 3],
    /// The pairs, by ring, with which that man is in a mill: where he arrives, or is taken.
    partners: Vec<[u8; 4]>,
    /// The outer or inner ring: the one that he arrives on, or else the one that he leaves.
    busy: Option<usize>,
}

impl BoardChange {
    fn new(board: &OwnBoard, from: u32, to: u32) -> BoardChange {
        let partners = board.partners(if to == 0 { from } else { to });
        let partners = partners.filter(|pair| pair & from == 0).map(u32::to_le_bytes).collect();
        let (hands_over, from, to) = (to != 0, from.to_le_bytes(), to.to_le_bytes());
        let edits = [0, 1, 2].map(|ring| Edit { from: from[ring], to: to[ring], hands_over });
        let ring_of = |point: [u8; 4]| [OUTER, INNER].into_iter().find(|&ring| point[ring] != 0);
        BoardChange { edits, partners, busy: ring_of(to).or(ring_of(from)) }
    }

    /// Changes that agree in this lead into the same tile.
    fn group(&self) -> (Option<usize>, [[u8; 2]; 2]) {
        let others = [MIDDLE, opposite(self.busy.unwrap_or(OUTER))];
        (self.busy, others.map(|ring| [self.edits[ring].from, self.edits[ring].to]))
    }
}

/// A set of changes.
pub(super) struct Changes {
    groups: Vec<Vec<BoardChange>>,
    /// A change counts only where its man is in so many lines along his ring.
    along: RangeInclusive<u8>,
}

impl Changes {
    /// The plies of one kind, after which the other side is to move.
    pub fn moves(kind: Kind, sector: Sector) -> Changes {
        let board = board(sector.morris);
        Changes::new(board, kind.paths(sector, board.points, board.points))
    }

    /// Only those whose man is in so many `lines` along his ring. The first of the [`Sources`] is
    /// then for the least of these and no line across the rings, and the second is for more.
    pub fn along(self, lines: RangeInclusive<u8>) -> Changes {
        Changes { along: lines, ..self }
    }

    fn new(board: &OwnBoard, paths: impl Iterator<Item = PlyPath>) -> Changes {
        let mut groups = std::collections::BTreeMap::<_, Vec<BoardChange>>::new();
        for change in paths.map(|(from, to)| BoardChange::new(board, from, to)) {
            groups.entry(change.group()).or_default().push(change);
        }
        Changes { groups: groups.into_values().collect(), along: 0..=2 }
    }

    /// The removal of each man of the side that is to move next.
    pub fn captures(board: &OwnBoard) -> Changes {
        Changes::new(board, points(board.points).map(|man| (man, 0)))
    }
}

/// Where a change's worth is read: if its man is in no mill, and if he is. With no sheet, such a
/// change does not count. Both are of the same numbers of men.
pub(super) type Sources<'a> = [Option<&'a ByteSheet>; 2];

/// One thread's working space.
pub(super) struct Chooser {
    gatherer: Option<Gatherer>,
    transposed: RowsBuffer,
    spare: RowsBuffer,
    /// The rings of the busy family, for each of the [`Sources`].
    picks: [Vec<Pick>; 2],
    /// Those of the other family.
    others: Vec<Pick>,
}

impl Default for Chooser {
    fn default() -> Chooser {
        Chooser::new(Gatherer::detect())
    }
}

impl Chooser {
    pub fn new(gatherer: Option<Gatherer>) -> Chooser {
        let (transposed, spare, picks, others) = Default::default();
        Chooser { gatherer, transposed, spare, picks, others }
    }

    /// Joins to each cell of `best` the bytes that `changes` lead to from that cell of `tile`.
    pub fn choose<J: ByteJoin>(
        &mut self,
        tile: &AtlasTile,
        changes: &Changes,
        sources: Sources,
        best: &mut ByteRowsMut,
    ) {
        let Some(atlas) = sources[0].or(sources[1]).map(|sheet| &sheet.atlas) else { return };
        let families = tile.cell(0, 0).map(|ring| ring.family());
        let transposed = self.transposed.zeros(tile.columns.len(), tile.rows.len());
        let mut results = [ByteRowsMut { lanes: best.lanes, width: best.width }, transposed];
        for group in &changes.groups {
            let edits = group[0].edits;
            let Some((middle, middle_men)) = edits[MIDDLE].apply(tile.middle) else { continue };
            let after = [OUTER, INNER].map(|ring| edits[ring].family(families[ring]));
            let [Some(outer), Some(inner)] = after else { continue };
            let (number, symmetry) = atlas.place(middle, outer);
            let sources = sources.map(|sheet| sheet.filter(|sheet| !sheet.is_blank(number)));
            if sources.iter().all(Option::is_none) {
                continue;
            }
            let (turn, down) = (symmetry.turn, if symmetry.flip { INNER } else { OUTER });
            let busy = group[0].busy.unwrap_or(down);
            let other = opposite(busy);
            let after = |ring| if ring == OUTER { outer } else { inner };

            // Masks go with the rows that they are laid on: the other tile's, or this one's.
            let masks = |point| match busy == down && self.gatherer.is_none() {
                true => after(other).masks(edits[other].hands_over.into(), turn.apply(point)),
                false => families[other].masks(0, point),
            };
            self.picks.iter_mut().for_each(Vec::clear);
            for change in group {
                let edited = change.edits[busy].all(families[busy]);
                plan(
                    (change, &changes.along),
                    (busy, edited),
                    middle_men,
                    turn,
                    masks,
                    &mut self.picks,
                );
            }
            let tiles = [0, 1].map(|i| {
                let sheet = sources[i].filter(|_| !self.picks[i].is_empty())?;
                Some((sheet.tile(number), &self.picks[i][..]))
            });
            let step = GroupStep {
                tiles,
                others: edits[other].all(families[other]),
                turn: turn.0.into(),
                before: [families[busy], families[other]],
                after: [after(busy), after(other)],
            };
            if step.others.is_empty() || tiles.iter().all(Option::is_none) {
                continue;
            }
            // The result with the same ring down its rows as the other tile, and the one without.
            let [outer, inner] = &mut results;
            let [alike, turned] = if down == OUTER { [outer, inner] } else { [inner, outer] };
            match (self.gatherer, busy == down, group.len() == 1) {
                (Some(gatherer), true, _) => gather_rows::<J>(gatherer, &step, alike),
                (Some(gatherer), false, true) => {
                    gather_columns::<J>(gatherer, &step, &mut self.others, alike);
                }
                (None, true, single) => {
                    join_then_transpose::<J>(&step, single, &mut self.spare, turned);
                }
                (_, false, _) => transpose_then_join::<J>(&step, &mut self.spare, turned),
            }
        }
        let [best, transposed] = &mut results;
        let rows: Vec<_> = transposed.lanes.chunks(transposed.width).collect();
        transpose::<J>(&rows, &(0..tile.rows.len() as u16).collect::<Vec<_>>(), best);
    }
}

/// Sorts the rings that allow `change` by whether its man is in a mill.
fn plan(
    (change, lines): (&BoardChange, &RangeInclusive<u8>),
    (busy, edited): (usize, &[Edited]),
    middle_men: u8,
    turn: OwnTurn,
    masks: impl Fn(u8) -> &'static [Vec<Lane>; 2],
    picks: &mut [Vec<Pick>; 2],
) {
    // Two lines at most run along a ring, and one across the rings. No men fill `NEVER`.
    const NEVER: u16 = 256;
    let (mut along, mut across) = ([NEVER; 2], None);
    for pair in change.partners.iter().filter(|pair| middle_men & pair[MIDDLE] == pair[MIDDLE]) {
        match pair[opposite(busy)] {
            0 => along = [pair[busy].into(), along[0]],
            point => across = Some((pair[busy], masks(point))),
        }
    }
    for &Edited { rank, men, ref images } in edited {
        let pick = |mask| Pick { rank, image: images[usize::from(turn.0 & 7)], mask };
        let filled: u8 = along.iter().map(|&pair| u8::from(u16::from(men) & pair == pair)).sum();
        if !lines.contains(&filled) {
            continue;
        }
        let in_mill = filled > *lines.start();
        match across {
            Some((share, [open, closed])) if !in_mill & (men & share == share) => {
                picks[0].push(pick(Some(open)));
                picks[1].push(pick(Some(closed)));
            }
            _ => picks[usize::from(in_mill)].push(pick(None)),
        }
    }
}

/// What one group of changes reads. Pairs of families have the busy ring first.
struct GroupStep<'a> {
    /// The tile that it leads into, on each sheet that it has picks for.
    tiles: [Option<(ByteRows<'a>, &'a [Pick])>; 2],
    /// The rings that allow it, of the other family.
    others: &'a [Edited],
    turn: usize,
    before: [OwnFamily; 2],
    after: [OwnFamily; 2],
}

/// For a tile with the busy ring down its rows.
fn gather_rows<J: ByteJoin>(gatherer: Gatherer, step: &GroupStep, out: &mut ByteRowsMut) {
    let columns =
        ColumnOrder::new(step.others.iter().map(|ring| (ring.rank, ring.images[step.turn])));
    for &(tile, picks) in step.tiles.iter().flatten() {
        gatherer.join::<J>(tile, picks, &columns, out);
    }
}

/// For a single change in a tile with the busy ring across its columns.
fn gather_columns<J: ByteJoin>(
    gatherer: Gatherer,
    step: &GroupStep,
    rows: &mut Vec<Pick>,
    out: &mut ByteRowsMut,
) {
    for &(tile, picks) in step.tiles.iter().flatten() {
        // One change has one mask for each source, which here chooses among the rows.
        for is_masked in [false, true] {
            let picks = picks.iter().filter(|pick| pick.mask.is_some() == is_masked);
            let Some(first) = picks.clone().next() else { continue };
            let mask = first.mask.unwrap_or(&EVERY).as_flattened();
            let rings = step.others.iter().filter(|ring| mask[usize::from(ring.rank)] != 0);
            let row = |of: &Edited| Pick { rank: of.rank, image: of.images[step.turn], mask: None };
            rows.clear();
            rows.extend(rings.map(row));
            let columns = ColumnOrder::new(picks.map(|pick| (pick.rank, pick.image)));
            gatherer.join::<J>(tile, rows, &columns, out);
        }
    }
}

/// For a tile with the busy ring down its rows. Those of a `single` change need no joining.
#[multiversion(targets("x86_64+avx2"))]
fn join_then_transpose<J: ByteJoin>(
    step: &GroupStep,
    single: bool,
    spare: &mut RowsBuffer,
    out: &mut ByteRowsMut,
) {
    let [height, length] = [step.before[0], step.after[1]].map(|family| family.rings().len());
    let mut joined = spare.any(height, length);
    let (mut rows, mut is_joined) = (vec![&[][..]; height], [false; WIDEST * LANE]);
    for &(tile, picks) in step.tiles.iter().flatten() {
        for (i, &Pick { rank, image, mask }) in picks.iter().enumerate() {
            if let Some(soon) = picks.get(i + AHEAD).filter(|soon| !single || soon.mask.is_some()) {
                let row = tile.row(soon.image.into());
                row.iter().step_by(2).chain(row.last()).for_each(|lane| prefetch(lane));
            }
            let (rank, values) = (usize::from(rank), tile.row(image.into()));
            if single && mask.is_none() {
                rows[rank] = values;
            } else {
                join_row::<J>(joined.row(rank), is_joined[rank], values, mask.unwrap_or(&EVERY));
                is_joined[rank] = true;
            }
        }
    }
    for (rank, row) in rows.iter_mut().enumerate() {
        *row = std::hint::select_unpredictable(is_joined[rank], joined.rows().row(rank), *row);
    }
    let mut targets = [UNWANTED; WIDEST * LANE];
    step.others.iter().for_each(|ring| targets[usize::from(ring.images[step.turn])] = ring.rank);
    transpose::<J>(&rows, &targets[..length], out);
}

/// For a tile with the busy ring across its columns.
#[multiversion(targets("x86_64+avx2"))]
fn transpose_then_join<J: ByteJoin>(
    step: &GroupStep,
    spare: &mut RowsBuffer,
    out: &mut ByteRowsMut,
) {
    let [height, length] = [step.after[0], step.before[1]].map(|family| family.rings().len());
    let (mut view, mut rows) = (spare.any(height, length), vec![&[][..]; length]);
    for &(tile, picks) in step.tiles.iter().flatten() {
        for ring in step.others {
            rows[usize::from(ring.rank)] = tile.row(ring.images[step.turn].into());
        }
        let mut targets = [UNWANTED; WIDEST * LANE];
        picks.iter().for_each(|pick| targets[usize::from(pick.image)] = pick.image);
        transpose::<Replace>(&rows, &targets[..height], &mut view);
        for &Pick { rank, image, mask } in picks {
            join_row::<J>(
                out.row(rank.into()),
                true,
                view.row(image.into()),
                mask.unwrap_or(&EVERY),
            );
        }
    }
}
