//! The best *exit* from each arrangement: a placement or a capture, which leaves its sector for
//! good. Unless the dtm is checked, only its outcome counts, so four sectors are done at once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::atlas::{Atlas, Tile};
use super::changes::{Changes, Chooser};
use super::derived::derive;
use super::matrix::{Greater, Join, RowsMut};
use super::memory::Pool;
use super::ring::Ring;
use super::scale::Scale;
use super::sheet::{Cell, Sheet};
use super::slots::{Input, Slots};
use crate::index::Sector;
use crate::table::format::Content;
use crate::verify::Run;
use crate::verify::board::{Board, points};
use crate::verify::files::Files;
use crate::verify::game::{Kind, board, has_dtc, is_over};
use crate::verify::report::Halt;
use crate::verify::worth::Equation;

/// Steps that follow each other use much the same atlases, of a few megabytes each.
const ATLASES_KEPT: usize = 16;

/// The maker of sheets, of which four at most are in use at once.
pub(super) struct Sheets<'a> {
    run: &'a Run<'a>,
    atlases: Mutex<HashMap<[u8; 2], Arc<Atlas>>>,
    pool: Pool,
}

impl<'a> Sheets<'a> {
    pub fn new(run: &'a Run<'a>) -> Sheets<'a> {
        Sheets { run, atlases: Mutex::default(), pool: Pool::default() }
    }

    pub fn blank(&self, men: [u8; 2]) -> Result<Sheet, Halt> {
        let mut atlases = self.atlases.lock().expect("no thread panics");
        if !atlases.contains_key(&men) {
            if atlases.len() == ATLASES_KEPT {
                atlases.clear();
            }
            atlases.insert(men, Arc::new(Atlas::new(self.run.rule_set.morris(), men)?));
        }
        Sheet::new(atlases[&men].clone(), &self.pool)
    }

    /// Joins to `exits`, or to a fresh sheet, the successors of the exits of one kind from `sector`.
    /// Its captures lead to `taken`, and its other placements to `plain`, which is given back.
    pub fn add_exits<J: Join>(
        &self,
        sector: Sector,
        kind: Kind,
        taken: Option<Sheet>,
        plain: impl FnOnce() -> Result<Sheet, Halt>,
        exits: Option<Sheet>,
    ) -> Result<(Sheet, Option<Sheet>), Halt> {
        let (board, child) = (board(sector.morris), kind.after(sector));
        let mill = taken.map(|taken| self.captures::<J>(child.men, &taken)).transpose()?;
        let plain = (kind == Kind::Place).then(plain).transpose()?;
        // With no man to take, a mill is a ply like any other.
        let sources = [plain.as_ref(), mill.as_ref().or(plain.as_ref())];
        let changes = Changes::moves(board, &kind.paths(sector, board.points));
        let is_fresh = exits.is_none();
        let mut sheet = exits.map_or_else(|| self.blank(sector.men), Ok)?;
        sheet.update(self.run, |chooser: &mut Chooser, _, tile, best| {
            if is_fresh {
                best.lanes.as_flattened_mut().fill(0);
            }
            chooser.choose::<J>(tile, &changes, sources, best);
        })?;
        Ok((sheet, plain))
    }

    /// For each arrangement of `men`, the best in `taken` that losing one of the mover's leaves.
    fn captures<J: Join>(&self, men: [u8; 2], taken: &Sheet) -> Result<Sheet, Halt> {
        let board = board(self.run.rule_set.morris());
        let (mut sheet, changes) = (self.blank(men)?, Changes::captures(board));
        sheet.update(self.run, |chooser: &mut Chooser, _, tile, best| {
            best.lanes.as_flattened_mut().fill(0);
            chooser.choose::<J>(tile, &changes, [Some(taken), None], best);
            take_from_mills::<J>(board, tile, taken, best);
        })?;
        Ok(sheet)
    }
}

/// Sheets of the values in the files.
pub(super) struct Loader<'a> {
    pub run: &'a Run<'a>,
    pub files: &'a Files<'a>,
    sheets: Sheets<'a>,
    /// The dtm where the last sector's placements led. The next one's captures mostly lead there.
    kept: Mutex<Option<(Sector, Sheet)>>,
}

impl<'a> Loader<'a> {
    pub fn new(run: &'a Run<'a>, files: &'a Files<'a>) -> Loader<'a> {
        Loader { run, files, sheets: Sheets::new(run), kept: Mutex::default() }
    }

    /// The sheet of `inputs`, with what [`Sheet::load`] finds in their padding.
    pub fn load(
        &self,
        men: [u8; 2],
        inputs: &[Input],
        scale: Option<&Scale>,
    ) -> Result<(Sheet, Vec<Cell>), Halt> {
        if let (&[Input::Stored(equation)], Some(scale)) = (inputs, scale)
            && equation.tables().any(|id| id.content == Content::Dtm && self.files.is_derived(id))
        {
            let exits = self.exits::<Greater>(&[equation], Some(scale))?;
            return Ok((derive(self.run, self.files, exits, equation, scale)?, Vec::new()));
        }
        let (mut sheet, slots) = (self.sheets.blank(men)?, Slots::open(self.files, inputs, scale)?);
        let odd = sheet.load(self.run, &slots, scale.is_some())?;
        slots.finish(self.files)?;
        Ok((sheet, odd))
    }

    /// For each arrangement, the successor of its best exit: in a channel for each equation, or on
    /// `scale` for one. Their sectors have the same men on the board, and all fly or none.
    pub fn exits<J: Join>(
        &self,
        equations: &[Equation],
        scale: Option<&Scale>,
    ) -> Result<Sheet, Halt> {
        let (mut exits, mut kept) = (None, self.kept.lock().expect("no thread panics").take());
        for kind in Kind::ALL {
            let mut sectors = equations.iter().map(|equation| equation.sector);
            let Some(sector) = sectors.find(|&sector| kind.is_in(sector)) else { continue };
            let load = |men, child: &dyn Fn(Sector) -> Option<Sector>| {
                let input =
                    |of: &Equation| match kind.is_in(of.sector).then(|| child(of.sector)).flatten()
                    {
                        None => Input::Absent,
                        Some(child) if is_over(child) => Input::Lost,
                        Some(child) => Input::Stored(of.converted(child)),
                    };
                let inputs: Vec<_> = equations.iter().map(input).collect();
                self.load(men, &inputs, scale).map(|(sheet, _)| sheet)
            };
            let (child, smaller) = (kind.after(sector), kind.after_capture(sector));
            let at_hand = kept.take().filter(|kept| Some(kept.0) == smaller && scale.is_some());
            let taken = match (smaller, at_hand) {
                (None, _) => None,
                (_, Some((_, taken))) => Some(taken),
                (Some(smaller), _) => Some(load(smaller.men, &|of| kind.after_capture(of))?),
            };
            let plain = || load(child.men, &|of| Some(kind.after(of)));
            let (sheet, plain) = self.sheets.add_exits::<J>(sector, kind, taken, plain, exits)?;
            exits = Some(sheet);
            let worth_keeping = plain.filter(|_| scale.is_some() && !has_dtc(sector));
            *self.kept.lock().expect("no thread panics") = worth_keeping.map(|of| (child, of));
        }
        Ok(exits.expect("every sector has a kind of ply"))
    }
}

/// Where all the victim's men are in mills, any may be taken. That is about one cell in a thousand.
fn take_from_mills<J: Join>(board: &Board, tile: &Tile, taken: &Sheet, best: &mut RowsMut) {
    // The rings that could be part of such a cell, if the victim had all of the opposite ring.
    let middle = u32::from(tile.middle.0[0]) << 8;
    let suitable = |rings: &[Ring], shift: u32| -> Vec<(usize, u32)> {
        let mut known = [None; 256];
        let men = rings.iter().map(|ring| u32::from(ring.0[0]) << shift).enumerate();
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
            let victims = rows[0].1 | middle | columns[0].1;
            if board.in_mills(victims) != victims {
                continue;
            }
            for (&(row, _), &(column, _)) in
                rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column)))
            {
                let [_, takers] = Ring::join(tile.cell(row, column));
                let bytes = points(victims).map(|man| taken.get([victims ^ man, takers]));
                best.row(row).as_flattened_mut()[column] = bytes.fold(0, J::join);
            }
        }
    }
}
