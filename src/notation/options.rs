//! Sanmill's rule options, as its settings files, its bug reports and its engine protocol name them.

use super::ReadError;
use super::text::{excerpt, fold};
use crate::rules::{GameRules, Rule, RuleSet, Scope, Setting, Stated, Variant, switch};

/// The values of an option. Each is kept as a number, as the protocol gives a choice.
#[derive(Clone, Copy)]
enum OptionKind {
    Switch,
    Number,
    Choice(&'static [&'static str]),
}

use OptionKind::{Choice, Number, Switch};

const FULL_BOARD_ACTIONS: OptionKind = Choice(&[
    "firstPlayerLose",
    "firstAndSecondPlayerRemovePiece",
    "secondAndFirstPlayerRemovePiece",
    "sideToMoveRemovePiece",
    "agreeToDraw",
]);
const PLACED_MILL_ACTIONS: OptionKind = Choice(&[
    "removeOpponentsPieceFromBoard",
    "removeOpponentsPieceFromHandThenOpponentsTurn",
    "removeOpponentsPieceFromHandThenYourTurn",
    "opponentRemovesOwnPiece",
    "markAndDelayRemovingPieces",
    "removalBasedOnMillCounts",
]);
const STALEMATE_ACTIONS: OptionKind = Choice(&[
    "endWithStalemateLoss",
    "changeSideToMove",
    "removeOpponentsPieceAndMakeNextMove",
    "removeOpponentsPieceAndChangeSideToMove",
    "endWithStalemateDraw",
    "bothPlayersRemoveOpponentsPiece",
]);

/// The two options that together choose a variant.
const SHAPE: [&str; 2] = ["HasDiagonalLines", "MayMoveInPlacingPhase"];
const ENDGAME_LIMIT: &str = "EndgameNMoveRule";
/// Switches that older versions have in place of a choice, each with the choice that `false` makes.
const OLD_FORMS: [(&str, &str, u32); 2] = [
    ("IsWhiteLoseButNotDrawWhenBoardFull", "BoardFullAction", 4),
    ("IsLoseButNotChangeSideWhenNoWay", "StalemateAction", 1),
];

/// Each option's name, values and default. One that is no rule of ours must keep its default.
const OPTIONS: [(&str, OptionKind, u32); 28] = [
    ("PiecesCount", Number, 9),
    (SHAPE[0], Switch, 0),
    (SHAPE[1], Switch, 0),
    ("MayFly", Switch, 1),
    ("NMoveRule", Number, 100),
    ("ThreefoldRepetitionRule", Switch, 1),
    (ENDGAME_LIMIT, Number, 100),
    ("BoardFullAction", FULL_BOARD_ACTIONS, 0),
    (OLD_FORMS[0].0, Switch, 1),
    ("FlyPieceCount", Number, 3),
    ("StalemateAction", STALEMATE_ACTIONS, 0),
    (OLD_FORMS[1].0, Switch, 1),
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

const JSON_FIELDS: &str = "pieceCount flyPieceCount piecesAtLeastCount mayFly hasDiagonalLines \
    millFormationActionInPlacingPhase mayRemoveFromMillsAlways mayRemoveMultiple nMoveRule \
    endgameNMoveRule mayMoveInPlacingPhase isDefenderMoveFirst restrictRepeatedMillsFormation \
    oneTimeUseMill stopPlacingWhenTwoEmptySquares boardFullAction threefoldRepetitionRule \
    custodianCapture interventionCapture leapCapture stalemateAction";
const NO_SUCH_CAPTURES: &str = concat!(
    r#"{"enabled":false,"onSquareEdges":true,"onCrossLines":true,"onDiagonalLines":true,"#,
    r#""inPlacingPhase":true,"inMovingPhase":true,"onlyAvailableWhenOwnPiecesLeq3":false}"#,
);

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

/// The value of `rule` that Sanmill's option has this `number` for.
fn setting(rule: Rule, number: u32) -> Option<Setting> {
    match rule.row().sanmill? {
        (_, []) => rule.at(number),
        (_, numbers) => rule.at(numbers.iter().position(|&it| it == number)? as u32),
    }
}

impl SanmillOptions {
    /// The rules that Sanmill plays by unless it is set otherwise, apart from the game and its men.
    pub fn defaults() -> Stated {
        let usual = GameRules { max_plies: None, sanmill_draws: true, ..GameRules::default() };
        let default = |rule: Rule| match rule.row().sanmill {
            Some((ENDGAME_LIMIT, _)) => None,
            Some((name, _)) => setting(rule, OPTIONS[row(name)?].2),
            None => Some(rule.of(&usual)),
        };
        let defaults: Stated = Rule::all().filter_map(default).collect();
        defaults.unusual(Variant::default())
    }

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

    /// The number of the option `name` and how it was written, if it is set in any of its forms.
    fn find(&self, name: &str) -> Option<(u32, &str)> {
        let set = |name| self.values[row(name)?].as_ref().map(|(number, text)| (*number, &**text));
        set(name).or_else(|| {
            let &(old, _, choice) = OLD_FORMS.iter().find(|form| form.1 == name)?;
            set(old).map(|(is_on, text)| (if is_on == 1 { 0 } else { choice }, text))
        })
    }

    fn get(&self, name: &str) -> Option<u32> {
        self.find(name).map(|(number, _)| number)
    }

    /// `base` with the options that are set in place of its rules. A rule that other men bring into
    /// play has Sanmill's default. An error names the options that we do not have.
    pub fn over(&self, base: GameRules) -> Result<GameRules, ReadError> {
        let brought = SanmillOptions::defaults().filter(|it| it.rule.row().scope == Scope::Game);
        let kept = Stated::mattering(base, Scope::Game);
        Ok(self.stated(base.rule_set())?.or(kept).or(brought).over(base)?)
    }

    /// The rules that the options state, where the rest are those of `base`.
    pub(super) fn stated(&self, base: RuleSet) -> Result<Stated, ReadError> {
        let ours = |rule: Rule| {
            let number = self.get(rule.row().sanmill?.0)?;
            // One that is no shorter makes no difference, even where another limit is asked for.
            let limit = self.get("NMoveRule").or(base.draw_limit.plies()).filter(|&it| it > 0);
            let is_idle = rule == Rule::EndgameLimit && limit.is_some_and(|limit| limit <= number);
            setting(rule, if is_idle { 0 } else { number })
        };
        let mut stated: Stated = Rule::all().filter_map(ours).collect();
        let (was, now) = (shape(base.morris().variant), SHAPE.map(|name| self.get(name)));
        let wanted = [0, 1].map(|i| now[i].unwrap_or(was[i]));
        let mut variants = [base.morris().variant].into_iter().chain(Variant::ALL.iter().copied());
        let variant = variants.find(|&variant| shape(variant) == wanted);
        variant.filter(|_| now != [None; 2]).into_iter().for_each(|it| stated.set(it.into()));

        let made = stated.or(Stated::of(base, Scope::Game)).over(base.into());
        let rules = made.clone().unwrap_or(base.into());
        let is_taken = |name: &str, number: u32, default: u32| match Rule::all()
            .find(|rule| rule.row().sanmill.is_some_and(|it| it.0 == name))
        {
            Some(Rule::Shuttle) if number == 1 && made.is_err() => false,
            Some(Rule::Men) if made.is_err() => false,
            Some(rule) => stated.has(rule) || !(rule.row().matters)(&rules),
            None if name == SHAPE[0] => variant.is_some(),
            None if name == SHAPE[1] => number == 0 || variant.is_some() && made.is_ok(),
            None if number == default || OLD_FORMS.iter().any(|form| form.0 == name) => true,
            None => name == "FlyPieceCount" && !rules.morris.flying,
        };
        let refused = OPTIONS.iter().filter_map(|&(name, _, default)| {
            self.find(name).filter(|set| !is_taken(name, set.0, default)).map(|set| set.1)
        });
        match refused.collect::<Vec<_>>().join(" and ") {
            none if none.is_empty() => Ok(stated.filter(|it| (it.rule.row().matters)(&rules))),
            names => Err(ReadError::other_game(format_args!("merels has no game with {names}"))),
        }
    }

    /// Where Sanmill, with these options, does not play quite as we do under `rules`.
    pub fn caveats(&self, rules: RuleSet) -> Vec<&'static str> {
        let is_longer = self.get("NMoveRule").is_some() && rules.draw_limit.allows(101);
        let caveats = [
            (
                self.get(ENDGAME_LIMIT).is_none() && is_longer,
                "EndgameNMoveRule, Sanmill's limit of 100 plies once a side has three men, is not applied unless it is set",
            ),
            (
                rules.morris().moves_with_men_in_hand() && rules.morris().flying,
                "Sanmill flies only with an empty hand, so its values can differ while a side with three men in all has one in hand",
            ),
        ];
        caveats.into_iter().filter_map(|(holds, words)| holds.then_some(words)).collect()
    }

    /// The JSON of Sanmill's rules for `rules`, in its own order, which its digests are made from.
    pub fn json(&self, rules: GameRules) -> String {
        let described = SanmillOptions::describing(rules);
        let value = |name: &str| {
            let (name, kind, default) = OPTIONS[row(name).expect("it is an option")];
            let is_idle = name == ENDGAME_LIMIT && rules.draw_limit.endgame().plies().is_none()
                || name == "BoardFullAction" && !(Rule::FullBoard.row().matters)(&rules);
            let own = described.iter().find(|it| it.0 == name && !is_idle).map(|it| &it.1);
            let own = own.and_then(|text| text.parse().ok().or(switch(text).map(u32::from)));
            match (kind, own.or(self.get(name)).unwrap_or(default)) {
                (Switch, number) => (number == 1).to_string(),
                (Number, number) => number.to_string(),
                (Choice(names), number) => format!("\"{}\"", names[number as usize]),
            }
        };
        let field = |name: &str| match name {
            "pieceCount" => format!("\"{name}\":{}", value("PiecesCount")),
            _ if name.ends_with("Capture") => format!("\"{name}\":{NO_SUCH_CAPTURES}"),
            _ => format!("\"{name}\":{}", value(name)),
        };
        let fields: Vec<String> = JSON_FIELDS.split_whitespace().map(field).collect();
        format!(r#"{{{},"considerMobility":true,"focusOnBlockingPaths":false}}"#, fields.join(","))
    }

    /// That of its usual rules.
    pub fn usual_json() -> String {
        let usual = SanmillOptions::defaults().over(GameRules::default());
        SanmillOptions::default().json(usual.expect("the defaults make a game"))
    }

    /// The options that describe `rules`, as the protocol spells names and values, but for a board
    /// that Sanmill lacks. It takes only 9 to 12 men and limits from 10 to 200. No limit is 0.
    pub fn describing(rules: GameRules) -> Vec<(&'static str, String)> {
        let ours = Rule::all().filter_map(|rule| {
            let ((name, numbers), code) = (rule.row().sanmill?, rule.of(&rules).code());
            let limit =
                (name == ENDGAME_LIMIT && code == 0).then(|| Rule::DrawLimit.of(&rules).code());
            Some((name, limit.or(numbers.get(code as usize).copied()).unwrap_or(code)))
        });
        let spell = |(name, number): (_, u32)| match row(name).map(|row| OPTIONS[row].1) {
            Some(Switch) => (name, (number == 1).to_string()),
            _ => (name, number.to_string()),
        };
        let all = ours.chain(SHAPE.into_iter().zip(shape(rules.morris.variant)));
        let mut options: Vec<_> = all.map(spell).collect();
        options.sort_by_key(|option| row(option.0));
        options
    }
}

/// The options of [`SHAPE`] in `variant`.
fn shape(variant: Variant) -> [u32; 2] {
    let is_diagonal =
        |[a, b]: &[crate::rules::Point; 2]| a.file() != b.file() && a.rank() != b.rank();
    let morris = RuleSet::from(variant).morris();
    [morris.board().edges().iter().any(is_diagonal), morris.moves_with_men_in_hand()].map(u32::from)
}
