//! Games and positions as the API reads and writes them. The doc comments of these types are the
//! text of the OpenAPI description, and saved rooms hold [`WireGame`], so fields are only ever added.

mod game;
mod position;
mod review;
mod settings;
mod shapes;
mod variant;

pub(crate) use game::{GameState, Pgn, WireGame, check_length};
pub(crate) use position::{WireMove, WirePosition};
pub(crate) use review::WireReview;
pub(crate) use settings::RuleSetParams;
pub(crate) use variant::WireVariant;
