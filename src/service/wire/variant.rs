//! The games on offer, described so that a client needs no rules and no boards of its own.

use serde::Serialize;
use utoipa::ToSchema;

use super::Rules;
use crate::rules::{self, GameRules, Men, Morris, Point, RuleSet};

/// A game of the family.
#[derive(Serialize, ToSchema)]
pub(crate) struct Variant {
    #[schema(example = "Lasker Morris")]
    title: &'static str,
    /// The rules that it is usually played by, its name among them.
    usual: Rules,
    fewest_men: u8,
    most_men: u8,
    /// The men a side that can fill the board, if it allows that many. With fewer, `full_board`
    /// changes nothing.
    men_to_fill: Option<u8>,
    /// Whether a side with men in hand may move one on the board instead of placing. Then a
    /// placement starts the count toward the draw limit afresh, as a capture does.
    moves_with_men_in_hand: bool,
    board: Board,
}

/// A board. The name of a point is its file, from `a` at the left, and its rank, from 1 at the foot.
#[derive(Serialize, ToSchema)]
struct Board {
    /// Every point, in the order of the position notation.
    points: Vec<&'static str>,
    /// The ranks from the top, each from left to right.
    ranks: Vec<Vec<&'static str>>,
    /// The squares from the outside in, each clockwise from its top left corner.
    rings: Vec<Vec<&'static str>>,
    /// The lines of three that make mills, each from end to end.
    lines: Vec<Vec<&'static str>>,
    /// The pairs of points that a man slides between.
    edges: Vec<Vec<&'static str>>,
}

impl From<rules::Variant> for Variant {
    fn from(variant: rules::Variant) -> Variant {
        let (board, most_men) = (variant.board(), variant.most_men().get());
        let counts = || (0..=most_men).filter(|&men| Men::new(men).is_ok());
        Variant {
            title: variant.title(),
            usual: GameRules::from(RuleSet::from(variant)).into(),
            fewest_men: counts().min().unwrap_or(most_men),
            most_men,
            men_to_fill: counts().find(|&men| 2 * usize::from(men) >= board.points().len()),
            moves_with_men_in_hand: Morris::from(variant).moves_with_men_in_hand(),
            board: Board {
                points: names(board.ranks()).concat(),
                ranks: names(board.ranks()),
                rings: names(board.rings()),
                lines: names(board.lines()),
                edges: names(board.edges()),
            },
        }
    }
}

fn names(groups: &[impl AsRef<[Point]>]) -> Vec<Vec<&'static str>> {
    groups.iter().map(|group| group.as_ref().iter().map(|point| point.name()).collect()).collect()
}
