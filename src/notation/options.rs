//! Sanmill's rule options, as its settings files, its bug reports and its engine protocol name them.

use super::stated::switch;
use super::text::{excerpt, fold};
use super::{ReadError, Stated};
use crate::rules::{DrawLimit, FullBoard, GameRules, Men, RuleSet, Variant};

/// The values of an option. Each is kept as a number, as the protocol gives a choice.
#[derive(Clone, Copy)]
enum Kind {
    Switch,
    Number,
    Choice(&'static [&'static str]),
}

use Kind::{Choice, Number, Switch};

const FULL_BOARD_ACTIONS: Kind = Choice(&[
    "firstPlayerLose",
    "firstAndSecondPlayerRemovePiece",
    "secondAndFirstPlayerRemovePiece",
    "sideToMoveRemovePiece",
    "agreeToDraw",
]);
const PLACED_MILL_ACTIONS: Kind = Choice(&[
    "removeOpponentsPieceFromBoard",
    "removeOpponentsPieceFromHandThenOpponentsTurn",
    "removeOpponentsPieceFromHandThenYourTurn",
    "opponentRemovesOwnPiece",
    "markAndDelayRemovingPieces",
    "removalBasedOnMillCounts",
]);
const STALEMATE_ACTIONS: Kind = Choice(&[
    "endWithStalemateLoss",
    "changeSideToMove",
    "removeOpponentsPieceAndMakeNextMove",
    "removeOpponentsPieceAndChangeSideToMove",
    "endWithStalemateDraw",
    "bothPlayersRemoveOpponentsPiece",
]);

/// The options that bear on a rule of ours, in the order of their rows in [`OPTIONS`].
#[derive(Clone, Copy)]
enum Row {
    Men,
    Diagonals,
    MovesInPlacing,
    Flying,
    Limit,
    Repetition,
    EndgameLimit,
    FullBoard,
    OldFullBoard,
    FlyingMen,
    Stalemate,
    OldStalemate,
}

/// Each option's name, values and default. Those past the [`Row`]s must keep their defaults.
const OPTIONS: [(&str, Kind, u32); 28] = [
    ("PiecesCount", Number, 9),
    ("HasDiagonalLines", Switch, 0),
    ("MayMoveInPlacingPhase", Switch, 0),
    ("MayFly", Switch, 1),
    ("NMoveRule", Number, 100),
    ("ThreefoldRepetitionRule", Switch, 1),
    ("EndgameNMoveRule", Number, 100),
    ("BoardFullAction", FULL_BOARD_ACTIONS, 0),
    ("IsWhiteLoseButNotDrawWhenBoardFull", Switch, 1),
    ("FlyPieceCount", Number, 3),
    ("StalemateAction", STALEMATE_ACTIONS, 0),
    ("IsLoseButNotChangeSideWhenNoWay", Switch, 1),
    ("PiecesAtLeastCount", Number, 3),
    ("IsDefenderMoveFirst", Switch, 0),
    ("MayRemoveMultiple", Switch, 0),
    ("MayRemoveFromMillsAlways", Switch, 0),
    ("MillFormationActionInPlacingPhase", PLACED_MILL_ACTIONS, 0),
    ("RestrictRepeatedMillsFormation", Switch, 0),
    ("OneTimeUseMill", Switch, 0),
    ("StopPlacingWhenTwoEmptySquares", Switch, 0),
    ("EnableCustodianCapture", Switch, 0),
    ("CustodianCaptureEnabled", Switch, 0),
    ("EnableInterventionCapture", Switch, 0),
    ("InterventionCaptureEnabled", Switch, 0),
    ("EnableLeapCapture", Switch, 0),
    ("LeapCaptureEnabled", Switch, 0),
    ("HasBannedLocations", Switch, 0),
    ("MayOnlyRemoveUnplacedPieceInPlacingPhase", Switch, 0),
];

/// The rule options that have been set. They are judged together, since each is set by itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SanmillOptions {
    /// Each value, with `name = value` as it was written.
    values: [Option<(u32, String)>; OPTIONS.len()],
}

/// The row of the option `name`, whatever its case, blanks and underscores.
fn row(name: &str) -> Option<usize> {
    let letters = || name.chars().map(fold).filter(|c| !" _-".contains(*c));
    OPTIONS.iter().position(|row| row.0.chars().map(fold).eq(letters()))
}

impl SanmillOptions {
    /// Whether `name` is one of the rule options.
    pub fn knows(name: &str) -> bool {
        row(name).is_some()
    }

    /// Sets an option, and says whether it is a rule option at all. Only a malformed value fails.
    pub fn set(&mut self, name: &str, value: &str) -> Result<bool, ReadError> {
        let Some(row) = row(name) else { return Ok(false) };
        let among = |names: &[&str]| {
            // Dart prints a choice as `BoardFullAction.agreeToDraw`.
            let word = value.rsplit('.').next().unwrap_or(value);
            let named = names.iter().position(|name| name.eq_ignore_ascii_case(word));
            named.or(value.parse().ok().filter(|&n| n < names.len())).map(|n| n as u32)
        };
        let (number, wanted) = match OPTIONS[row].1 {
            Switch => (switch(value).map(u32::from), "true or false"),
            Number => (value.parse().ok(), "a number"),
            Choice(names) => (among(names), "one of its choices, or its number,"),
        };
        let name = excerpt(name);
        let number =
            number.ok_or_else(|| ReadError::expected(&format!("{wanted} for {name}"), value))?;
        self.values[row] = Some((number, format!("{name} = {}", excerpt(value))));
        Ok(true)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.values.iter().all(Option::is_none)
    }

    fn get(&self, row: Row) -> Option<u32> {
        self.values[row as usize].as_ref().map(|(number, _)| *number)
    }

    /// `base` with the options that are set in place of its rules. With `PiecesCount` changed, a
    /// full board is Sanmill's default, a loss. An error names the options that we do not have.
    pub fn over(&self, base: GameRules) -> Result<GameRules, ReadError> {
        let stated = self.stated(base.rule_set())?;
        let changes_men = stated.men.is_some_and(|men| men != base.men);
        let full_board = changes_men.then_some(FullBoard::Loss);
        stated.or(Stated { full_board, ..Stated::default() }).or(base.into()).over(base)
    }

    /// The rules that the options state, where the rest are those of `base`.
    pub(super) fn stated(&self, base: RuleSet) -> Result<Stated, ReadError> {
        let switch = |row| self.get(row).map(|number| number == 1);
        let (mut refused, morris) = (Vec::new(), base.morris());
        let mut refuse = |row: Row, is_refused: bool| refused.extend(is_refused.then_some(row));

        let men = self.get(Row::Men).map(|men| Men::new(men.try_into().unwrap_or(0)).ok());
        let count = men.flatten().unwrap_or(base.men);
        let was = shape(morris.variant);
        let now = [Row::Diagonals, Row::MovesInPlacing].map(switch);
        let wanted = [now[0].unwrap_or(was[0]), now[1].unwrap_or(was[1])];
        let mut variants = [morris.variant].into_iter().chain(Variant::ALL.iter().copied());
        let variant = variants.find(|&variant| shape(variant) == wanted);
        let is_too_many = variant.is_some_and(|variant| count > variant.most_men());
        refuse(Row::Men, men == Some(None) || is_too_many);
        refuse(Row::Diagonals, variant.is_none());
        refuse(Row::MovesInPlacing, wanted[1] && (variant.is_none() || is_too_many));

        let limit = self.get(Row::Limit).map(|plies| match plies {
            0 => Some(DrawLimit::NONE),
            _ => DrawLimit::new(plies).ok(),
        });
        refuse(Row::Limit, limit == Some(None));
        let in_force = limit.flatten().unwrap_or(base.draw_limit);
        let is_shorter =
            |plies: u32| !matches!(plies, 0 | 100) && in_force.allows(plies.saturating_add(1));
        refuse(Row::EndgameLimit, self.get(Row::EndgameLimit).is_some_and(is_shorter));

        let old_form = switch(Row::OldFullBoard).map(|loses| if loses { 0 } else { 4 });
        let action = self.get(Row::FullBoard).or(old_form).filter(|_| count.get() == 12);
        refuse(Row::FullBoard, matches!(action, Some(1..=3)));
        let flies = switch(Row::Flying).unwrap_or(morris.flying);
        refuse(Row::FlyingMen, flies && self.get(Row::FlyingMen).is_some_and(|men| men != 3));
        let stalemate = self.get(Row::Stalemate);
        refuse(Row::Stalemate, stalemate > Some(0));
        refuse(Row::OldStalemate, stalemate.is_none() && switch(Row::OldStalemate) == Some(false));

        let is_changed = |&row: &usize| {
            self.values[row].as_ref().is_some_and(|(number, _)| *number != OPTIONS[row].2)
        };
        let fixed = (Row::OldStalemate as usize + 1..OPTIONS.len()).filter(is_changed);
        let rows = refused.into_iter().map(|row| row as usize).chain(fixed);
        let names: Vec<&str> = rows.flat_map(|row| &self.values[row]).map(|set| &*set.1).collect();
        if !names.is_empty() {
            let cause = format_args!("merels has no game with {}", names.join(" and "));
            return Err(ReadError::other_game(cause));
        }
        Ok(Stated {
            variant: variant.filter(|_| now != [None; 2]),
            men: men.flatten(),
            flying: switch(Row::Flying),
            full_board: action.map(|n| if n == 0 { FullBoard::Loss } else { FullBoard::Draw }),
            draw_limit: limit.flatten(),
            repetition: switch(Row::Repetition),
            ..Stated::default()
        })
    }

    /// Where Sanmill, with these options, does not play quite as we do under `rules`.
    pub fn caveats(&self, rules: RuleSet) -> Vec<&'static str> {
        let endgame = self.get(Row::EndgameLimit).unwrap_or(100);
        let is_longer = self.get(Row::Limit).is_some() && rules.draw_limit.allows(101);
        let caveats = [
            (
                endgame == 100 && is_longer,
                "EndgameNMoveRule, Sanmill's limit of 100 plies once a side has three men, is not applied",
            ),
            (
                rules.morris().moves_with_men_in_hand() && rules.morris().flying,
                "Sanmill flies only with an empty hand, so its values can differ while a side with three men in all has one in hand",
            ),
        ];
        caveats.into_iter().filter_map(|(holds, words)| holds.then_some(words)).collect()
    }

    /// The options that describe `rules`, as the protocol spells names and values. Sanmill itself
    /// takes only 9 to 12 men and limits from 10 to 200, and no limit is given as 0.
    pub fn describing(rules: GameRules) -> Result<Vec<(&'static str, String)>, ReadError> {
        let morris = rules.rule_set().morris();
        super::sanmill::check_board(morris)?;
        let [diagonals, moves_in_placing] = shape(morris.variant);
        let limit = rules.draw_limit.plies().unwrap_or(0);
        let values = [
            (Row::Men, rules.men.get().into()),
            (Row::Diagonals, diagonals.into()),
            (Row::MovesInPlacing, moves_in_placing.into()),
            (Row::Flying, morris.flying.into()),
            (Row::Limit, limit),
            (Row::Repetition, rules.repetition.into()),
            (Row::EndgameLimit, limit),
            (Row::FullBoard, if morris.full_board == FullBoard::Loss { 0 } else { 4 }),
        ];
        let spell = |(row, number): (Row, u32)| match OPTIONS[row as usize] {
            (name, Switch, _) => (name, (number == 1).to_string()),
            (name, ..) => (name, number.to_string()),
        };
        Ok(values.into_iter().map(spell).collect())
    }
}

/// `HasDiagonalLines` and `MayMoveInPlacingPhase` in `variant`.
fn shape(variant: Variant) -> [bool; 2] {
    let is_diagonal =
        |[a, b]: &[crate::rules::Point; 2]| a.file() != b.file() && a.rank() != b.rank();
    let morris = RuleSet::from(variant).morris();
    [morris.board().edges().iter().any(is_diagonal), morris.moves_with_men_in_hand()]
}
