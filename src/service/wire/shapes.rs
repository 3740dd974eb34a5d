//! The schemas of the library's types that write their own JSON.

use std::borrow::Cow;

use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::rules::{Ending, Move, Position, Side};

/// Gives a type a name in the description, and the schema of another.
macro_rules! shaped {
    ($($own:ty as $name:literal: $shape:ty;)*) => {$(
        impl PartialSchema for $own {
            fn schema() -> RefOr<Schema> {
                <$shape>::schema()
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
    Move as "MoveText": String;
    Position as "PositionText": String;
    Ending as "Ending": EndingShape;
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
