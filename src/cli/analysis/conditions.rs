//! The flags by which `merels export` chooses positions.

use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::Options;
use crate::cli::options::range;
use crate::engine::Feature;
use crate::rules::Phase;
use crate::sample::{Filter, Pattern};
use crate::table::{Database, Outcome};

#[derive(clap::Args)]
#[command(next_help_heading = "Conditions")]
pub(super) struct ConditionFlags {
    /// Only this sector, and without --sample all of it: the mover's and the opponent's men on the
    /// board, then any in hand, as 4,3 or 2,2,7,7
    #[arg(long, value_name = "COUNTS", value_parser = counts)]
    sector: Option<[u8; 4]>,
    /// Only positions where the mover is in this phase
    #[arg(long, value_parser = one_of([("placing", Phase::Placing), ("moving", Phase::Moving), ("flying", Phase::Flying)]))]
    phase: Option<Phase>,
    /// Only with so many of the mover's men on the board
    #[arg(long, value_name = "RANGE", value_parser = range)]
    mover_men: Option<RangeInclusive<u32>>,
    /// Only with so many of the opponent's men on the board
    #[arg(long, value_name = "RANGE", value_parser = range)]
    opponent_men: Option<RangeInclusive<u32>>,
    /// Only with this outcome for the mover
    #[arg(long, value_parser = one_of([("win", Outcome::Win), ("draw", Outcome::Draw), ("loss", Outcome::Loss)]))]
    outcome: Option<Outcome>,
    /// Only with so many plies to the next capture or a block, or in Lasker Morris a placement
    #[arg(long, value_name = "RANGE", value_parser = range)]
    dtc: Option<RangeInclusive<u32>>,
    /// Only with so many plies to the end of the game
    #[arg(long, value_name = "RANGE", value_parser = range)]
    dtm: Option<RangeInclusive<u32>>,
    /// Only with this board, turned or mirrored in any way: W is the mover, B the opponent, . is
    /// empty and ? anything
    #[arg(long, value_name = "BOARD")]
    pattern: Option<String>,
    /// Only where the mover has so many, or else any, of mills, open-mills, double-threat,
    /// running-mills, shut-in (men) or moves
    #[arg(long, value_name = "FEATURE[=RANGE]", value_parser = feature, value_delimiter = ',')]
    mover: Vec<(Feature, RangeInclusive<u32>)>,
    /// The same for the opponent, as if it were to move
    #[arg(long, value_name = "FEATURE[=RANGE]", value_parser = feature, value_delimiter = ',')]
    opponent: Vec<(Feature, RangeInclusive<u32>)>,
    /// Only where the mover's outcome would be better if the opponent had to move
    #[arg(long)]
    zugzwang: bool,
    /// Only with another outcome once this rule is changed, as in draw-limit=none. May be given more
    /// than once
    #[arg(long, value_name = "RULE=VALUE", value_parser = rule)]
    differs: Vec<(String, String)>,
}

impl ConditionFlags {
    pub fn filter(&self, options: &Options) -> Result<Filter> {
        let rule_set = options.rule_set()?;
        let sector = self.sector.map(|[mover, opponent, hand, other_hand]| {
            rule_set.sector([mover, opponent], [hand, other_hand]).with_context(|| {
                format!("the game with {rule_set} has no such sector; `merels stats` lists them")
            })
        });
        let pattern = self.pattern.as_ref().map(|it| Pattern::new(rule_set.morris().board(), it));
        let mut filter = Filter {
            sector: sector.transpose()?,
            phase: self.phase,
            men: [self.mover_men.clone(), self.opponent_men.clone()],
            pattern: pattern.transpose()?,
            features: [self.mover.clone(), self.opponent.clone()],
            outcome: self.outcome,
            dtc: self.dtc.clone(),
            dtm: self.dtm.clone(),
            zugzwang: self.zugzwang,
            ..Filter::default()
        };
        if !self.differs.is_empty() {
            let other =
                rule_set.with(self.differs.iter().map(|(rule, value)| (&**rule, &**value)))?;
            filter.differs = Some(Arc::new(Database::open(options.root()?, other)?));
        }
        Ok(filter)
    }
}

pub(super) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|choice| choice.0)).try_map(move |name| {
        choices
            .iter()
            .find(|choice| choice.0.eq_ignore_ascii_case(&name))
            .map(|choice| choice.1)
            .context("no such choice")
    })
}

fn counts(text: &str) -> Result<[u8; 4]> {
    match text
        .split(',')
        .map(|count| count.trim().parse::<u8>())
        .collect::<Result<Vec<u8>, _>>()
        .as_deref()
    {
        Ok(&[mover, opponent]) => Ok([mover, opponent, 0, 0]),
        Ok(&[mover, opponent, mover_hand, opponent_hand]) => {
            Ok([mover, opponent, mover_hand, opponent_hand])
        }
        _ => bail!("expected two or four counts of men, as 4,3 or 2,2,7,7"),
    }
}

fn feature(text: &str) -> Result<(Feature, RangeInclusive<u32>)> {
    let (name, count) = text.split_once('=').unwrap_or((text, "1-"));
    Ok((name.parse()?, range(count.trim())?))
}

fn rule(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').context("expected RULE=VALUE, as in flying=off")?;
    Ok((name.trim().trim_start_matches('-').into(), value.trim().into()))
}
