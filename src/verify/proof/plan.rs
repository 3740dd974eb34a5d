//! Which equations are checked together. Each holds or fails by itself, so any order will do.

use std::collections::{BTreeMap, BTreeSet};

use super::atlas::arrangements;
use super::slots::CHANNELS;
use crate::index::Sector;
use crate::verify::game::flies;
use crate::verify::worth::{Equation, Measure};

/// Equations whose sectors differ only in their hands, and on the second side their partners.
pub(super) struct EquationBatch(pub [Vec<Equation>; 2]);

impl EquationBatch {
    /// Batches for all of `equations`, those with the fewest men on the board first. Those of the
    /// dtm come last and keep their order, so that a derived table rests on what has passed.
    pub fn all(equations: &[Equation]) -> Vec<EquationBatch> {
        let key = |of: Equation| (of.sector, of.measure);
        let wanted: BTreeSet<_> = equations.iter().copied().map(key).collect();
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for (place, &equation) in equations.iter().enumerate() {
            let Equation { sector: Sector { men, hands, .. }, measure, .. } = equation;
            let partner =
                equation.partner().filter(|&of| of != equation && wanted.contains(&key(of)));
            if partner.is_none_or(|of| (men, hands) < (of.sector.men, of.sector.hands)) {
                let flying = [Some(equation), equation.partner()]
                    .map(|of| of.is_some_and(|of| flies(of.sector)));
                let place = (measure == Measure::Dtm).then_some(place);
                alike
                    .entry((place, men[0] + men[1], men, measure, flying))
                    .or_default()
                    .push((equation, partner));
            }
        }
        let batch = |pairs: &[(Equation, Option<Equation>)]| {
            EquationBatch([
                pairs.iter().map(|pair| pair.0).collect(),
                pairs.iter().flat_map(|pair| pair.1).collect(),
            ])
        };
        alike.values().flat_map(|pairs| pairs.chunks(CHANNELS).map(batch)).collect()
    }

    pub fn equations(&self) -> impl Iterator<Item = &Equation> {
        self.0.iter().flatten()
    }

    /// Roughly how long it takes.
    pub fn cost(&self) -> u64 {
        let Equation { sector, measure, .. } = self.0[0][0];
        let each = if measure == Measure::Outcome { 1 } else { 4 };
        let sides = self.0.iter().filter(|side| !side.is_empty());
        arrangements(sector.morris, sector.men)
            * sides.map(|side| 2 + each * side.len() as u64).sum::<u64>()
    }

    pub fn subject(&self) -> String {
        let Equation { sector, measure, .. } = self.0[0][0];
        let kind = measure.distances().map(|content| format!(" ({})", content.extension()));
        format!("{sector}{}", kind.unwrap_or_default())
    }
}
