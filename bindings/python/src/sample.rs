//! The keywords that choose positions.

use std::ops::RangeInclusive;
use std::sync::Arc;

use merels::engine::Feature;
use merels::sample::{Balance, Filter, Part, Pattern, Sampler};
use merels::{Database, Outcome, Phase};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::{OrRaise, SampleError};
use crate::rules::Rules;

/// The least and the most.
type Ends = (u32, u32);

/// The conditions, as `_conditions.py` hands them over.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct ConditionKeywords {
    sector: Option<[[u8; 2]; 2]>,
    phase: Option<String>,
    men: [Option<Ends>; 2],
    pattern: Option<String>,
    features: [Vec<(String, Ends)>; 2],
    outcome: Option<String>,
    dtc: Option<Ends>,
    dtm: Option<Ends>,
    zugzwang: bool,
    differs: Option<Rules>,
}

fn range((least, most): Ends) -> RangeInclusive<u32> {
    least..=most
}

impl ConditionKeywords {
    pub fn filter(self, tables: &Database) -> PyResult<Filter> {
        let (mut filter, rule_set) = (Filter::default(), tables.rule_set());
        if let Some([men, hands]) = self.sector {
            let absent =
                || format!("the game with {rule_set} has no such sector; `stats()` lists them");
            filter.sector =
                Some(rule_set.sector(men, hands).ok_or_else(|| SampleError::new_err(absent()))?);
        }
        let phases =
            [("placing", Phase::Placing), ("moving", Phase::Moving), ("flying", Phase::Flying)];
        filter.phase = self.phase.map(|name| one_of("phase", &name, &phases)).transpose()?;
        let outcomes = [("win", Outcome::Win), ("draw", Outcome::Draw), ("loss", Outcome::Loss)];
        filter.outcome =
            self.outcome.map(|name| one_of("outcome", &name, &outcomes)).transpose()?;
        let pattern = self.pattern.map(|text| Pattern::new(rule_set.morris().board(), &text));
        filter.pattern = pattern.transpose().or_raise()?;
        for (features, named) in filter.features.iter_mut().zip(self.features) {
            for (name, ends) in named {
                let feature =
                    name.parse::<Feature>().map_err(|it| SampleError::new_err(it.to_string()))?;
                features.push((feature, range(ends)));
            }
        }
        filter.men = self.men.map(|ends| ends.map(range));
        (filter.dtc, filter.dtm, filter.zugzwang) =
            (self.dtc.map(range), self.dtm.map(range), self.zugzwang);
        filter.differs = self
            .differs
            .map(|other| tables.beside(other.0).map(Arc::new))
            .transpose()
            .or_raise()?;
        Ok(filter)
    }
}

/// How `Database.positions` is to draw.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SamplerKeywords {
    seed: u64,
    by_play: Option<f64>,
    captures: bool,
    balance: Vec<String>,
    split: Option<String>,
    test_share: f64,
    patience: Option<u64>,
}

fn one_of<T: Copy>(keyword: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(name));
    found.map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
        PyValueError::new_err(format!("{keyword} must be one of {names:?}, not {name:?}"))
    })
}

impl SamplerKeywords {
    pub fn sampler(self, filter: Filter) -> PyResult<Sampler> {
        let mut sampler = Sampler::new(self.seed).filter(filter).captures(self.captures);
        sampler = self.by_play.into_iter().fold(sampler, Sampler::by_play);
        sampler = self.patience.into_iter().fold(sampler, Sampler::patience);
        for name in &self.balance {
            sampler = sampler.balance(one_of(
                "balance",
                name,
                &[("outcome", Balance::Outcome), ("phase", Balance::Phase)],
            )?);
        }
        if let Some(name) = &self.split {
            sampler = sampler.split(
                one_of("split", name, &[("train", Part::Train), ("test", Part::Test)])?,
                self.test_share,
            );
        }
        Ok(sampler)
    }
}
