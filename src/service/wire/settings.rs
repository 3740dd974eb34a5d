//! The rules that a request asks for, in its query or in its body.

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::notation::{Stated, switch};
use crate::rules::{DrawLimit, GameRules, Men, RuleSet};
use crate::service::error::{Code, Result};
use crate::service::limits::GAME_PLIES;

/// `base` with what is `asked` in place of its settings.
pub(crate) fn settle(asked: Stated, base: GameRules) -> Result<GameRules> {
    asked.over(base).map_err(|cause| Code::BadRequest.because(cause))
}

/// The choice of a rule set in a query.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct RuleSetParams {
    /// The game: `nine`, `twelve` (or `morabaraba`), `lasker` or `six`.
    variant: Option<String>,
    /// Men a side: 3 to 12, in `lasker` to 10 and in `six` to 6.
    men: Option<String>,
    /// Whether a side with three men flies: `on` or `off`, or `true` or `false`.
    flying: Option<String>,
    /// What a full board is for the side to move: `draw` or `loss`.
    full_board: Option<String>,
    /// Plies without a capture that draw the game: 1 to 250, or `none`.
    draw_limit: Option<String>,
}

impl RuleSetParams {
    pub fn stated(self) -> Result<Stated> {
        let fault = || Code::BadRequest.because("flying must be `on` or `off`");
        Ok(Stated {
            variant: self.variant.map(|text| text.parse()).transpose()?,
            men: self.men.map(|text| text.parse()).transpose()?,
            flying: self.flying.map(|text| switch(&text).ok_or_else(fault)).transpose()?,
            full_board: self.full_board.map(|text| text.parse()).transpose()?,
            draw_limit: self.draw_limit.map(|text| text.parse()).transpose()?,
            ..Stated::default()
        })
    }
}

/// The settings of a game, where a limit of `null` is none. Those that a request leaves out are its
/// query's, and otherwise the usual ones of the variant.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rules {
    /// `nine`, `twelve`, `lasker` or `six`. The usual one is `nine`.
    #[schema(nullable = false, example = "nine")]
    variant: Option<String>,
    /// The men that each side starts with.
    #[schema(nullable = false, minimum = 3, maximum = 12)]
    men: Option<u8>,
    /// Whether a side with three men moves them to any empty point.
    #[schema(nullable = false)]
    flying: Option<bool>,
    /// What a full board is for the side to move: `draw` or `loss`.
    #[schema(nullable = false, example = "draw")]
    full_board: Option<String>,
    /// Plies in a row without a capture that draw the game.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 250)]
    draw_limit: Option<Option<u32>>,
    /// Whether the same position for the third time draws.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    repetition: Option<bool>,
    /// The length in plies at which the game is drawn.
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 5000)]
    max_plies: Option<Option<u32>>,
    /// Whether placements count toward `draw_limit` too.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    count_placements: Option<bool>,
}

/// Tells a limit of `null` from one that is left out.
fn given<'de, D: Deserializer<'de>>(json: D) -> std::result::Result<Option<Option<u32>>, D::Error> {
    Option::deserialize(json).map(Some)
}

impl From<RuleSet> for Rules {
    fn from(rule_set: RuleSet) -> Rules {
        let morris = rule_set.morris();
        Rules {
            variant: Some(morris.variant.to_string()),
            men: Some(rule_set.men.get()),
            flying: Some(morris.flying),
            full_board: Some(morris.full_board.to_string()),
            draw_limit: Some(rule_set.draw_limit.plies()),
            ..Rules::default()
        }
    }
}

impl From<GameRules> for Rules {
    fn from(rules: GameRules) -> Rules {
        Rules {
            repetition: Some(rules.repetition),
            max_plies: Some(rules.max_plies),
            count_placements: Some(rules.count_placements),
            ..rules.rule_set().into()
        }
    }
}

impl Rules {
    /// These rules, with those of `asked` where they are silent.
    pub fn validate(&self, asked: Stated) -> Result<GameRules> {
        if self.max_plies.flatten().is_some_and(|plies| !(1..=GAME_PLIES).contains(&plies)) {
            let cause = format!("the length of a game must be from 1 to {GAME_PLIES} plies");
            return Err(Code::BadRequest.because(cause));
        }
        let limit = |plies: Option<u32>| plies.map_or(Ok(DrawLimit::NONE), DrawLimit::new);
        let stated = Stated {
            variant: self.variant.as_deref().map(str::parse).transpose()?,
            men: self.men.map(Men::new).transpose()?,
            flying: self.flying,
            full_board: self.full_board.as_deref().map(str::parse).transpose()?,
            draw_limit: self.draw_limit.map(limit).transpose()?,
            repetition: self.repetition,
            max_plies: self.max_plies,
            count_placements: self.count_placements,
        };
        settle(stated.or(asked), GameRules::default())
    }
}
