//! The best *exit* from each arrangement: a ply that leaves its sector for good, as a placement or a
//! capture does. Unless the dtm is checked, only its outcome counts, so four sectors are done at once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::atlas::{AtlasTile, TileAtlas};
use super::changes::{Changes, Chooser};
use super::derived::derive;
use super::matrix::{ByteJoin, ByteRowsMut, Greater};
use super::memory::SheetPool;
use super::ring::OwnRing;
use super::scale::Scale;
use super::sheet::{ByteSheet, CellIndex};
use super::shuttles;
use super::slots::{Input, SlotReader};
use crate::index::Sector;
use crate::rules::Protection;
use crate::table::format::Content;
use crate::verify::Run;
use crate::verify::board::{BothSides, OwnBoard, points};
use crate::verify::files::Files;
use crate::verify::game::{Kind, board, has_dtc, has_shuttles, is_over};
use crate::verify::report::Abort;
use crate::verify::worth::Equation;

/// Steps that follow each other use much the same atlases, of a few megabytes each.
const ATLASES_KEPT: usize = 16;

/// The maker of sheets, of which few are in use at once.
pub(super) struct Sheets<'a> {
    run: &'a Run<'a>,
    atlases: Mutex<HashMap<[u8; 2], Arc<TileAtlas>>>,
    pool: SheetPool,
}

impl<'a> Sheets<'a> {
    pub fn new(run: &'a Run<'a>) -> Sheets<'a> {
        Sheets { run, atlases: Mutex::default(), pool: SheetPool::default() }
    }

    pub fn blank(&self, men: [u8; 2]) -> Result<ByteSheet, Abort> {
        let mut atlases = self.atlases.lock().expect("no thread panics");
        if !atlases.contains_key(&men) {
            if atlases.len() == ATLASES_KEPT {
                atlases.clear();
            }
            atlases.insert(men, Arc::new(TileAtlas::new(self.run.rule_set.morris(), men)?));
        }
        ByteSheet::new(atlases[&men].clone(), &self.pool)
    }

    /// Joins to `exits`, or to a fresh sheet, the successors of the exits of one kind from `sector`.
    /// `load` gives the sheet that taking so many men leads to. That for none may be given back.
    pub fn add_exits<J: ByteJoin>(
        &self,
        sector: Sector,
        kind: Kind,
        mut load: impl FnMut(u8) -> Result<ByteSheet, Abort>,
        mut exits: Option<ByteSheet>,
    ) -> Result<(ByteSheet, Option<ByteSheet>), Abort> {
        // A ply that takes no man is no exit, if it is quiet.
        let is_exit = |taken| taken > 0 || kind.converts(sector);
        let mut load = |taken| is_exit(taken).then(|| load(taken)).transpose();
        let (most, mut fewer) = (kind.most_taken(sector), None);
        // A pass takes the plies that close so many lines along a ring, and perhaps one across.
        for lines in 0..most {
            let more = self.captures::<J>(kind.after(sector).men, lines + 1, &mut load)?;
            if lines == 0 {
                fewer = load(0)?;
            }
            // With no man to take, a mill is a ply like any other.
            let sources = [fewer.as_ref(), more.as_ref().or(fewer.as_ref())];
            let along = lines..=if lines + 1 == most { 2 } else { lines };
            let (changes, is_fresh) = (Changes::moves(kind, sector).along(along), exits.is_none());
            let mut sheet = exits.map_or_else(|| self.blank(sector.men), Ok)?;
            sheet.update(self.run, |chooser: &mut Chooser, _, tile, best| {
                if is_fresh {
                    best.lanes.as_flattened_mut().fill(0);
                }
                chooser.choose::<J>(tile, &changes, sources, best);
            })?;
            exits = Some(sheet);
            if most > 1 {
                fewer = more;
            }
        }
        Ok((exits.expect("there was a pass"), fewer.filter(|_| most == 1)))
    }

    /// For each arrangement of `men`, the best that losing `count` of the mover's leaves, one at a
    /// time, if he has so many.
    fn captures<J: ByteJoin>(
        &self,
        men: [u8; 2],
        count: u8,
        load: &mut impl FnMut(u8) -> Result<Option<ByteSheet>, Abort>,
    ) -> Result<Option<ByteSheet>, Abort> {
        let morris = self.run.rule_set.morris();
        let (board, protection) = (board(morris), morris.protection);
        let changes = Changes::captures(board);
        let mut after = if count <= men[0] { load(count)? } else { None };
        for taken in (0..count).rev() {
            let Some(next) = &after else { break };
            let spared = if protection == Protection::Always { load(taken)? } else { None };
            let mut sheet = self.blank([men[0] - taken, men[1]])?;
            sheet.update(self.run, |chooser: &mut Chooser, _, tile, best| {
                best.lanes.as_flattened_mut().fill(0);
                let from_mills = (protection == Protection::Never).then_some(next);
                chooser.choose::<J>(tile, &changes, [Some(next), from_mills], best);
                match (protection, &spared) {
                    (Protection::Usual, _) => {
                        where_all_in_mills::<J>(board, tile, 0, best, |[victims, takers]| {
                            let bytes =
                                points(victims).map(|man| next.get([victims ^ man, takers]));
                            bytes.fold(0, J::join)
                        });
                    }
                    (_, Some(spared)) => {
                        where_all_in_mills::<J>(board, tile, 0, best, |men| spared.get(men));
                    }
                    (_, None) => {}
                }
            })?;
            after = Some(sheet);
        }
        Ok(after)
    }
}

/// Sheets of the values in the files.
pub(super) struct Loader<'a> {
    pub run: &'a Run<'a>,
    pub files: &'a Files<'a>,
    sheets: Sheets<'a>,
    /// The dtm where the last sector's placements led. The next one's captures mostly lead there.
    kept: Mutex<Option<(Sector, ByteSheet)>>,
}

impl<'a> Loader<'a> {
    pub fn new(run: &'a Run<'a>, files: &'a Files<'a>) -> Loader<'a> {
        Loader { run, files, sheets: Sheets::new(run), kept: Mutex::default() }
    }

    /// The sheet of `inputs`, with what [`ByteSheet::load`] finds in their padding.
    pub fn load(
        &self,
        men: [u8; 2],
        inputs: &[Input],
        scale: Option<&Scale>,
    ) -> Result<(ByteSheet, Vec<CellIndex>), Abort> {
        if let (&[Input::Stored(equation)], Some(scale)) = (inputs, scale)
            && equation.tables().any(|id| id.content == Content::Dtm && self.files.is_derived(id))
        {
            let exits = self.exits::<Greater>(&[equation], Some(scale))?;
            return Ok((derive(self.run, self.files, exits, equation, scale)?, Vec::new()));
        }
        let (mut sheet, slots) =
            (self.sheets.blank(men)?, SlotReader::open(self.files, inputs, scale)?);
        let odd = sheet.load(self.run, &slots, scale.is_some())?;
        slots.finish(self.files)?;
        Ok((sheet, odd))
    }

    /// For each arrangement, the successor of its best exit: in a channel for each equation, or on
    /// `scale` for one. Their sectors have the same men on the board, and all fly or none.
    pub fn exits<J: ByteJoin>(
        &self,
        equations: &[Equation],
        scale: Option<&Scale>,
    ) -> Result<ByteSheet, Abort> {
        let (mut exits, mut kept) = (None, self.kept.lock().expect("no thread panics").take());
        for kind in Kind::ALL {
            let mut sectors = equations.iter().map(|equation| equation.sector);
            let Some(sector) = sectors.find(|&sector| kind.is_in(sector)) else { continue };
            let mut at_hand = kept.take().filter(|_| scale.is_some());
            let load = |taken| {
                let child = |of| kind.is_in(of).then(|| kind.after_taking(taken, of)).flatten();
                if let Some((_, sheet)) = at_hand.take().filter(|at| Some(at.0) == child(sector)) {
                    return Ok(sheet);
                }
                let input = |of: &Equation| match child(of.sector) {
                    None => Input::Absent,
                    Some(child) if is_over(child) => Input::Lost,
                    Some(child) => Input::Stored(of.converted(child)),
                };
                let inputs: Vec<_> = equations.iter().map(input).collect();
                let men = child(sector).expect("there are men to take").men;
                self.load(men, &inputs, scale).map(|(sheet, _)| sheet)
            };
            let (sheet, plain) = self.sheets.add_exits::<J>(sector, kind, load, exits)?;
            exits = Some(sheet);
            let worth_keeping = plain.filter(|_| scale.is_some() && !has_dtc(sector));
            *self.kept.lock().expect("no thread panics") =
                worth_keeping.map(|of| (kind.after(sector), of));
        }
        let mut exits = exits.expect("every sector has a kind of ply");
        for (channel, &equation) in equations.iter().enumerate() {
            if has_shuttles(equation.sector) {
                shuttles::correct(self, equation, (&mut exits, channel), scale)?;
            }
        }
        Ok(exits)
    }
}

/// Joins `byte` to the cells in which all of one side's men are in mills: about one in a thousand.
pub(super) fn where_all_in_mills<J: ByteJoin>(
    board: &OwnBoard,
    tile: &AtlasTile,
    side: usize,
    best: &mut ByteRowsMut,
    byte: impl Fn(BothSides) -> u8,
) {
    // The rings that could be part of such a cell, if that side had all of the opposite ring.
    let middle = u32::from(tile.middle.0[side]) << 8;
    let suitable = |rings: &[OwnRing], shift: u32| -> Vec<(usize, u32)> {
        let mut known = [None; 256];
        let men = rings.iter().map(|ring| u32::from(ring.0[side]) << shift).enumerate();
        let suits =
            |men: u32| (men | middle) & !board.in_mills(men | middle | 0xff_0000 >> shift) == 0;
        men.filter(|&(_, men)| *known[(men >> shift) as usize].get_or_insert_with(|| suits(men)))
            .collect()
    };
    let mut rows = suitable(tile.rows, 0);
    if rows.is_empty() {
        return;
    }
    let mut columns = suitable(tile.columns, 16);
    rows.sort_by_key(|&(_, men)| men);
    columns.sort_by_key(|&(_, men)| men);
    for rows in rows.chunk_by(|a, b| a.1 == b.1) {
        for columns in columns.chunk_by(|a, b| a.1 == b.1) {
            let men = rows[0].1 | middle | columns[0].1;
            if board.in_mills(men) != men {
                continue;
            }
            for (&(row, _), &(column, _)) in
                rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column)))
            {
                let cell = &mut best.row(row).as_flattened_mut()[column];
                *cell = J::join(*cell, byte(OwnRing::join(tile.cell(row, column))));
            }
        }
    }
}
