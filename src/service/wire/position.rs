//! Positions and moves, with all that it takes to show them.

use serde::Serialize;
use utoipa::ToSchema;

use crate::rules::{Ending, Move, Phase, Point, PointSet, Position, Side};

/// A position, with all that it takes to draw it and to play on without knowing the rules.
#[derive(Serialize, ToSchema)]
#[schema(as = Position)]
pub(crate) struct WirePosition {
    #[schema(example = ".../.W./.../....B./.../.../... w 8 8 0")]
    position: String,
    turn: Side,
    white: Army,
    black: Army,
    /// Plies in a row that count toward the draw limit.
    quiet_plies: u32,
    /// Whether the side to move has closed a mill and has yet to take a man.
    owes_capture: bool,
    /// How the game has ended, if it has.
    ending: Option<Ending>,
    /// The legal moves: none once the game is over.
    legal: Vec<WireMove>,
}

impl WirePosition {
    pub fn new(position: &Position, ending: Option<Ending>) -> WirePosition {
        let legal = if ending.is_some() { Vec::new() } else { position.legal_moves() };
        let points = position.board().ranks().concat();
        let names = |men: PointSet| {
            points.iter().filter(|&&point| men.contains(point)).map(|point| point.name()).collect()
        };
        let [white, black] = Side::BOTH.map(|side| Army {
            men: names(position.men(side)),
            safe: names(position.men(side) - position.morris().capturable(position.men(side))),
            barred: position.setup().barred[side as usize].map(|[from, to]| format!("{from}-{to}")),
            hand: position.hand(side),
            phase: position.phase(side),
            flies: position.flies(side),
        });
        WirePosition {
            position: position.to_string(),
            turn: position.turn(),
            white,
            black,
            quiet_plies: position.quiet_plies(),
            owes_capture: position.owes_capture(),
            ending,
            legal: legal.into_iter().map(|mv| WireMove::new(position, mv)).collect(),
        }
    }

    pub(super) fn ended(self, ending: Ending) -> WirePosition {
        WirePosition { ending: Some(ending), legal: Vec::new(), ..self }
    }
}

/// One side's men.
#[derive(Serialize, ToSchema)]
struct Army {
    /// The points that they stand on.
    men: Vec<&'static str>,
    /// Those of them that mills protect from the next capture.
    safe: Vec<&'static str>,
    /// The slide that the shuttle's rule bars on its next ply.
    #[schema(example = json!(null))]
    barred: Option<String>,
    /// How many are still to be placed.
    hand: u8,
    /// In Lasker Morris a side that is placing may move instead.
    phase: Phase,
    /// Whether those on the board may move to any empty point.
    flies: bool,
}

/// One ply, its capture included.
#[derive(Serialize, ToSchema)]
#[schema(as = Move)]
pub(crate) struct WireMove {
    #[serde(rename = "move")]
    #[schema(example = "d6-d5xb4")]
    text: String,
    /// The point that a man leaves. A placement has none.
    from: Option<&'static str>,
    /// The point that a man lands on. A capture that was owed has none.
    to: Option<&'static str>,
    /// The man taken, or the first of several. `move` names them all.
    capture: Option<&'static str>,
    /// The mills that it closes, each as three points from end to end.
    mills: Vec<Vec<&'static str>>,
    /// The position that it leads to.
    after: String,
}

impl WireMove {
    /// `mv` must be legal in `before`.
    pub fn new(before: &Position, mv: Move) -> WireMove {
        WireMove {
            text: mv.to_string(),
            from: mv.from().map(Point::name),
            to: mv.to().map(Point::name),
            capture: mv.capture().map(Point::name),
            mills: before.mills_closed_by(mv).map(|line| line.map(Point::name).into()).collect(),
            after: before.after(mv).to_string(),
        }
    }
}
