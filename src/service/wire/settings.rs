//! The rules that a request asks for, in its query or in its body, described from the table of rules.

use serde::{Serialize, Serializer};
use utoipa::openapi::path::{Parameter, ParameterBuilder, ParameterIn};
use utoipa::openapi::schema::{AdditionalProperties, ObjectBuilder, Schema, SchemaType, Type};
use utoipa::openapi::{RefOr, Required};
use utoipa::{IntoParams, PartialSchema};

use crate::rules::{GameRules, Rule, RuleValues, Scope, Stated};
use crate::service::error::{Code, Result};
use crate::service::limits::GAME_PLIES;

/// The choice of rules in a query, where each value is spelt as for its flag.
pub(crate) struct RuleSetParams;

impl IntoParams for RuleSetParams {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let parameter = |rule: Rule| {
            let description = format!("{}. It is {}.", rule.row().about, rule.row().values);
            ParameterBuilder::new()
                .name(rule.row().name)
                .parameter_in(ParameterIn::Query)
                .required(Required::False)
                .description(Some(description))
                .schema(Some(String::schema()))
                .build()
        };
        Rule::all().map(parameter).collect()
    }
}

impl Stated {
    /// These rules, with those of `asked` where they are silent.
    pub(crate) fn validate(self, asked: Stated) -> Result<GameRules> {
        let rules = self.or(asked).over(GameRules::default())?;
        if rules.max_plies > Some(GAME_PLIES) {
            let cause = format!("the length of a game must be from 1 to {GAME_PLIES} plies");
            return Err(Code::BadRequest.because(cause));
        }
        Ok(rules)
    }
}

impl Serialize for GameRules {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        Stated::from(*self).serialize(serializer)
    }
}

/// The schema of an object with the rules within `scope`, of which it always has those of `always`.
pub(super) fn schema(about: &str, scope: Scope, always: impl Into<Stated>) -> RefOr<Schema> {
    let field = |rule: Rule| {
        let field = ObjectBuilder::new().description(Some(format!("{}.", rule.row().about)));
        match &rule.row().values {
            RuleValues::Named(names) => {
                field.schema_type(Type::String).enum_values(Some(names.to_vec()))
            }
            RuleValues::Pair(_) => field
                .schema_type(SchemaType::from_iter([Type::String, Type::Null]))
                .examples(["9,8"]),
            RuleValues::Switch => field.schema_type(Type::Boolean),
            values @ (RuleValues::Number(range) | RuleValues::Limit(range)) => {
                let none = matches!(values, RuleValues::Limit(_)).then_some(Type::Null);
                let most = GAME_PLIES.min(*range.end());
                let types = SchemaType::from_iter([Type::Integer].into_iter().chain(none));
                field.schema_type(types).minimum(Some(*range.start())).maximum(Some(most))
            }
        }
    };
    let object = ObjectBuilder::new().description(Some(about));
    let object = object.additional_properties(Some(AdditionalProperties::FreeForm(false)));
    let object = always.into().iter().fold(object, |it, own| it.required(own.rule.row().name));
    Rule::within(scope).fold(object, |it, rule| it.property(rule.row().name, field(rule))).into()
}
