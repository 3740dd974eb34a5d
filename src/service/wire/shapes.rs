//! The schemas of the library's types that write their own JSON.

use std::borrow::Cow;

use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use super::settings;
use crate::rules::{Ending, GameRules, Move, Position, RuleSet, Scope, Side, Stated};

/// Gives a type a name in the description, and a schema.
macro_rules! shaped {
    ($($own:ty as $name:literal: $schema:expr;)*) => {$(
        impl PartialSchema for $own {
            fn schema() -> RefOr<Schema> {
                $schema
            }
        }

        impl ToSchema for $own {
            fn name() -> Cow<'static, str> {
                $name.into()
            }
        }
    )*};
}

shaped! {
    Move as "MoveText": String::schema();
    Position as "PositionText": String::schema();
    Ending as "Ending": EndingShape::schema();
    RuleSet as "RuleSet": settings::schema(
        "The rules that choose the tables. A limit of `null` is none.",
        Scope::Tables,
        RuleSet::default(),
    );
    GameRules as "Rules": settings::schema(
        "The settings of a game. A limit of `null` is none.",
        Scope::History,
        GameRules::default(),
    );
    Stated as "Stated": settings::schema(
        "Any of a game's settings. The others are the query's, or else usual for the variant.",
        Scope::History,
        Stated::default(),
    );
}

/// How a game ended.
#[derive(ToSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct EndingShape {
    #[schema(schema_with = reasons, required)]
    reason: String,
    /// None in a draw.
    winner: Option<Side>,
    /// The result and its reason, as a sentence.
    words: String,
}

fn reasons() -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String).enum_values(Some(Ending::REASONS))
}
