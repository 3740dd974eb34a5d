//! The equations of a batch of sectors, checked at every slot, and the counts in their files.

use multiversion::multiversion;
use rayon::prelude::*;

use super::atlas::{AtlasTile, arrangements};
use super::changes::Chooser;
use super::exits::Loader;
use super::matrix::{ByteRows, Either, Greater, Lane, RowsBuffer};
use super::moves::{BestMoves, WithExits};
use super::plan::EquationBatch;
use super::ring::OwnRing;
use super::scale::Scale;
use super::sheet::{ByteSheet, CellIndex};
use super::slots::Input;
use super::tally::{Census, SectorTally};
use super::vector::translate;
use crate::verify::game::OwnState;
use crate::verify::plain::Prober;
use crate::verify::report::{Abort, Fault};
use crate::verify::worth::{Equation, Measure};

/// One wrong value upsets its predecessors too, and this leaves room for most of them.
pub(super) const FAULTS_PER_SECTOR: usize = 20;

/// The faults of each equation, which are none if it has passed.
pub(super) type Verdicts = Vec<(Equation, Vec<Fault>)>;

/// What a pass over a sheet found.
#[derive(Default)]
struct Findings {
    census: Census,
    /// The first cells that differ from their best moves.
    wrong: Vec<CellIndex>,
}

/// One thread's working space.
#[derive(Default)]
struct ValuesScratch {
    chooser: Chooser,
    best: RowsBuffer,
    expected: RowsBuffer,
}

/// Checks a batch, with `step` plies from one window of distances to the next.
pub(super) fn check(
    loader: &Loader,
    EquationBatch(sides): &EquationBatch,
    step: u8,
) -> Result<Verdicts, Abort> {
    let measure = sides[0][0].measure;
    let scale = (measure == Measure::Dtm).then(|| Scale::windows(measure, step).next()).flatten();
    let mut exits = Vec::new();
    for side in sides.iter().filter(|side| !side.is_empty()) {
        exits.push(match &scale {
            Some(scale) => loader.exits::<Greater>(side, Some(scale))?,
            None => loader.exits::<Either>(side, None)?,
        });
    }
    if measure == Measure::Outcome {
        return check_outcomes(loader, &sides[0], &exits[0]);
    }
    let mut verdicts = Vec::new();
    for (channel, &equation) in sides[0].iter().enumerate() {
        let mut pair = vec![(equation, &exits[0], channel)];
        let partner = sides[1].iter().position(|&other| Some(other) == equation.partner());
        pair.extend(partner.map(|channel| (sides[1][channel], &exits[1], channel)));
        verdicts.extend(check_distances(loader, &pair, step)?);
    }
    Ok(verdicts)
}

/// Checks sectors that have exits alone, one in each channel.
fn check_outcomes(
    loader: &Loader,
    equations: &[Equation],
    exits: &ByteSheet,
) -> Result<Verdicts, Abort> {
    let inputs: Vec<_> = equations.iter().copied().map(Input::Stored).collect();
    let sector = equations[0].sector;
    let (own, odd) = loader.load(sector.men, &inputs, None)?;
    let used = u8::MAX >> (8 - 2 * equations.len());
    let findings = survey(loader, &own, odd, |space, number, tile| {
        let expected = space.expected.any(tile.rows.len(), tile.columns.len());
        negate(exits.tile(number).lanes, used, expected.lanes);
        differences(tile, own.tile(number), expected.rows()).take(FAULTS_PER_SECTOR).collect()
    })?;
    if !findings.wrong.is_empty() && equations.len() > 1 {
        // One at a time, each fault has its own sector to blame.
        let alone = |equation: &Equation| {
            let exits = loader.exits::<Either>(&[*equation], None)?;
            check_outcomes(loader, &[*equation], &exits)
        };
        return Ok(equations.iter().map(alone).collect::<Result<Vec<_>, _>>()?.concat());
    }
    let verdict = |(channel, &equation): (usize, &Equation)| {
        let tally = SectorTally::of_channel(
            &findings.census,
            channel,
            arrangements(sector.morris, sector.men),
        );
        conclude(loader, equation, explain(loader, equation, &own, &findings.wrong), &tally)
    };
    equations.iter().enumerate().map(verdict).collect()
}

/// Checks a sector, and perhaps its partner.
fn check_distances(loader: &Loader, pair: &[WithExits], step: u8) -> Result<Verdicts, Abort> {
    let first = pair[0].0;
    let loaded = [first].into_iter().chain(first.partner().filter(|&partner| partner != first));
    let mut results: Vec<_> = pair.iter().map(|_| (Vec::new(), SectorTally::new())).collect();
    for scale in Scale::windows(first.measure, step) {
        let load = |equation: Equation| {
            loader.load(equation.sector.men, &[Input::Stored(equation)], Some(&scale))
        };
        let sheets = loaded.clone().map(load).collect::<Result<Vec<_>, _>>()?;
        let mut more = false;
        for (side, &(equation, exits, channel)) in pair.iter().enumerate() {
            let ((own, odd), (faults, tally)) = (&sheets[side], &mut results[side]);
            if !faults.is_empty() {
                continue;
            }
            let partner = equation.partner().map(|_| &sheets[sheets.len() - 1 - side].0);
            let moves = BestMoves::new((equation, exits, channel), partner, &scale);
            let findings = survey(loader, own, odd.clone(), |space, number, tile| {
                let (rows, columns) = (tile.rows.len(), tile.columns.len());
                let mut best = space.best.any(rows, columns);
                moves.best(&mut space.chooser, number, tile, &mut best);
                let (own, expected) = (own.tile(number), space.expected.any(rows, columns));
                translate(
                    &scale.usual,
                    best.lanes.as_flattened(),
                    expected.lanes.as_flattened_mut(),
                );
                let is_wrong = |&(row, column): &(usize, usize)| {
                    let [found, best] =
                        [own, best.rows()].map(|of| of.row(row).as_flattened()[column]);
                    let state =
                        OwnState::new(equation.sector, OwnRing::join(tile.cell(row, column)));
                    scale.read(found).is_none_or(|(found, _)| found != moves.worth(state, best))
                };
                differences(tile, own, expected.rows())
                    .filter(is_wrong)
                    .take(FAULTS_PER_SECTOR)
                    .collect()
            })?;
            *faults = explain(loader, equation, own, &findings.wrong);
            more |= faults.is_empty() && tally.add(&findings.census, &scale);
        }
        if !more {
            break;
        }
    }
    let verdict = |(&(equation, ..), (faults, tally)): (&WithExits, _)| {
        conclude(loader, equation, faults, &tally)
    };
    pair.iter().zip(results).map(verdict).collect()
}

/// Counts the bytes of `own`, and has `wrong` name the wrong cells of each tile, in parallel.
fn survey(
    loader: &Loader,
    own: &ByteSheet,
    odd_padding: Vec<CellIndex>,
    wrong: impl Fn(&mut ValuesScratch, usize, &AtlasTile) -> Vec<(usize, usize)> + Sync,
) -> Result<Findings, Abort> {
    let tiles = own.atlas.tiles.par_iter().enumerate();
    let parts = tiles.try_fold(
        <(ValuesScratch, Findings)>::default,
        |(mut space, mut found), (number, tile)| {
            loader.run.go_on()?;
            if found.wrong.len() < FAULTS_PER_SECTOR {
                let cells = wrong(&mut space, number, tile);
                found.wrong.extend(cells.into_iter().map(|(row, column)| (number, row, column)));
                found.census.count(tile, own.tile(number).lanes);
            }
            Ok::<_, Abort>((space, found))
        },
    );
    let mut all = Findings::default();
    for part in parts.map(|part| Ok(part?.1)).collect::<Result<Vec<Findings>, Abort>>()? {
        all.census.add(&part.census);
        all.wrong.extend(part.wrong);
    }
    all.wrong.extend(odd_padding);
    all.wrong.truncate(FAULTS_PER_SECTOR);
    Ok(all)
}

/// The cells of `tile` in which two matrices differ.
fn differences<'a>(
    tile: &AtlasTile,
    a: ByteRows<'a>,
    b: ByteRows<'a>,
) -> impl Iterator<Item = (usize, usize)> + use<'a> {
    let columns = tile.columns.len();
    let cells = move |row| (row, [a, b].map(|of| &of.row(row).as_flattened()[..columns]));
    let rows = (0..tile.rows.len()).map(cells).filter(|(_, [a, b])| a != b);
    rows.flat_map(move |(row, [a, b])| {
        (0..columns).filter(|&i| a[i] != b[i]).map(move |i| (row, i))
    })
}

/// In the `used` channels, a position's outcome from that of its best successor.
#[multiversion(targets("x86_64+avx2"))]
fn negate(successors: &[Lane], used: u8, own: &mut [Lane]) {
    for (own, &byte) in own.as_flattened_mut().iter_mut().zip(successors.as_flattened()) {
        let holds = byte >> 1 & 0x55;
        *own = !(holds | (holds & byte) << 1) & used;
    }
}

/// Turns wrong cells into faults, with the plain check's word on what was expected.
fn explain(
    loader: &Loader,
    equation: Equation,
    own: &ByteSheet,
    wrong: &[CellIndex],
) -> Vec<Fault> {
    let prober = std::cell::LazyCell::new(|| Prober::new(loader.run.root, equation.rule_set));
    let fault = |&(number, row, column): &CellIndex| {
        let tile = &own.atlas.tiles[number];
        let state = OwnState::new(equation.sector, OwnRing::join(tile.cell(row, column)));
        let checked = match tile.slot(row, column) {
            Some(slot) => prober.check_slot(state, equation.measure, slot),
            None => prober.check(state, equation.measure),
        };
        checked.err().unwrap_or_else(|| {
            let position = state.text(equation.rule_set);
            let text = "or of a successor, disagree with each other";
            Fault::new(None, format!("the slots of `{position}`, {text}"))
        })
    };
    wrong.iter().map(fault).collect()
}

/// Checks the tallies, unless the values already have `faults`.
fn conclude(
    loader: &Loader,
    equation: Equation,
    faults: Vec<Fault>,
    tally: &SectorTally,
) -> Result<(Equation, Vec<Fault>), Abort> {
    match faults.is_empty().then(|| tally.check(loader.files, equation)) {
        Some(Err(Abort::Faults(faults))) => Ok((equation, faults)),
        Some(Err(error)) => Err(error),
        Some(Ok(())) | None => Ok((equation, faults)),
    }
}
