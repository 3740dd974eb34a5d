//! Games and positions as the API reads and writes them. The doc comments of these types are the
//! text of the OpenAPI description, and saved rooms hold [`Game`], so fields are only ever added.

mod game;
mod position;
mod review;
mod settings;
mod shapes;
mod variant;

pub(crate) use game::{Game, GameState, Pgn, check_length};
pub(crate) use position::{Move, Position};
pub(crate) use review::Review;
pub(crate) use settings::RuleSetParams;
pub(crate) use variant::Variant;
