//! The games on offer, described so that a client needs no rules and no boards of its own.

use serde::Serialize;
use utoipa::ToSchema;

use crate::rules::{GameRules, Morris, Point, Rule, RuleSet, Scope, Setting, Stated, Variant};

/// A game of the family.
#[derive(Serialize, ToSchema)]
#[schema(as = Variant)]
pub(crate) struct WireVariant {
    #[schema(example = "Lasker Morris")]
    title: &'static str,
    /// The rules that it is usually played by, its name among them.
    usual: GameRules,
    /// The rules that make another game of it.
    house_rules: Vec<HouseRule>,
    /// The pairs of house rules that do not go together.
    clashes: Vec<Stated>,
    /// The games with names of their own that house rules make of it.
    named: Vec<NamedGame>,
    /// Whether a side with men in hand may move one on the board instead of placing. Then a
    /// placement starts the count toward the draw limit afresh, as a capture does.
    moves_with_men_in_hand: bool,
    board: WireBoard,
}

/// A variant under certain house rules.
#[derive(Serialize, ToSchema)]
struct NamedGame {
    /// What a request may give as its `variant`.
    #[schema(example = "morabaraba")]
    name: String,
    title: &'static str,
    usual: GameRules,
}

/// A rule as a form offers it.
#[derive(Serialize, ToSchema)]
struct HouseRule {
    /// Its field among the rules.
    name: &'static str,
    about: &'static str,
    /// Those that the variant allows. A handicap has too many to list.
    #[schema(value_type = Vec<serde_json::Value>)]
    values: Vec<Setting>,
    /// The fewest men a side with which it changes anything, if it ever does.
    from_men: Option<u32>,
    /// Whether it is seldom set, so that records name it only where it is not as usual.
    is_rare: bool,
}

impl HouseRule {
    fn new(rule: Rule, usual: GameRules) -> HouseRule {
        let with = |setting| Stated::from_iter([setting]).over(usual).ok();
        let matters = |&men: &Setting| with(men).is_some_and(|rules| (rule.row().matters)(&rules));
        HouseRule {
            name: rule.row().name,
            about: rule.row().about,
            values: rule.settings().filter(|&setting| with(setting).is_some()).collect(),
            from_men: Rule::Men.settings().find(matters).map(Setting::code),
            is_rare: rule.row().is_rare,
        }
    }
}

/// A board. The name of a point is its file, from `a` at the left, and its rank, from 1 at the foot.
#[derive(Serialize, ToSchema)]
#[schema(as = Board)]
struct WireBoard {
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

impl From<Variant> for WireVariant {
    fn from(variant: Variant) -> WireVariant {
        let (board, usual) = (variant.board(), RuleSet::from(variant).into());
        let house_rules = Rule::within(Scope::Game).filter(|&rule| rule != Rule::Variant);
        let house_rules: Vec<_> = house_rules.map(|rule| HouseRule::new(rule, usual)).collect();
        let choices = house_rules.iter().flat_map(|rule| rule.values.iter().copied());
        let choices: Vec<Setting> = choices.filter(|it| !it.rule.counts_men()).collect();
        let pairs = choices.iter().enumerate().flat_map(|(at, &one)| {
            choices[..at].iter().map(move |&other| Stated::from_iter([one, other]))
        });
        let named = NamedGame {
            name: Setting::MORABARABA.to_string(),
            title: "Morabaraba",
            usual: RuleSet::MORABARABA.into(),
        };
        WireVariant {
            title: variant.title(),
            usual,
            house_rules,
            clashes: pairs.filter(|pair| pair.over(usual).is_err()).collect(),
            named: [named].into_iter().filter(|it| it.usual.morris.variant == variant).collect(),
            moves_with_men_in_hand: Morris::from(variant).moves_with_men_in_hand(),
            board: WireBoard {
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
