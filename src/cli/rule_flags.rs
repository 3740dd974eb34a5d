//! A flag for each rule, from its row in the table of rules.

use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::rules::{GameRules, Rule, RuleSet, RuleValues, Scope, Setting, Stated, Variant};

/// The rules that the tables depend on, which every command takes, or with `HISTORY` the others.
#[derive(Clone, Copy)]
pub(super) struct RuleFlags<const HISTORY: bool>(pub Stated);

fn rules(history: bool) -> impl Iterator<Item = Rule> {
    Rule::all().filter(move |rule| (rule.row().scope == Scope::History) == history)
}

fn flag(rule: Rule) -> Arg {
    let (row, usual) = (rule.row(), rule.of(&GameRules::default()));
    let arg = Arg::new(row.name).long(rule.flag()).global(row.scope != Scope::History);
    let arg = arg.value_parser(move |text: &str| rule.parse(text));
    let values = match row.values {
        // A draw is turned away from its default by its flag alone.
        RuleValues::Switch if row.scope == Scope::History => {
            let arg = arg.action(ArgAction::Set).num_args(0);
            return match usual.code() {
                0 => arg.default_missing_value("on").help(row.about),
                _ => (arg.long(format!("no-{}", rule.flag())).default_missing_value("off"))
                    .help(format!("Turn off t{}", &row.about[1..])),
            };
        }
        RuleValues::Switch => "on|off".into(),
        RuleValues::Named(names) => names.join("|"),
        RuleValues::Number(_) => "N".into(),
        RuleValues::Limit(_) => "N|none".into(),
        RuleValues::Pair(_) => "W,B".into(),
    };
    let of = |&variant: &Variant| (variant, rule.of(&RuleSet::from(variant).into()));
    let others = Variant::ALL.iter().map(of).filter(|it| it.1 != usual && rule != Rule::Variant);
    let others: String = others.map(|(variant, value)| format!("; in {variant} {value}")).collect();
    arg.value_name(values).help(format!("{} [default: {usual}{others}]", row.about))
}

impl<const HISTORY: bool> clap::Args for RuleFlags<HISTORY> {
    fn augment_args(command: Command) -> Command {
        command.args(rules(HISTORY).map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const HISTORY: bool> clap::FromArgMatches for RuleFlags<HISTORY> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = rules(HISTORY).filter_map(|rule| matches.get_one::<Setting>(rule.row().name));
        Ok(RuleFlags(given.copied().collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0 = Self::from_arg_matches(matches)?.0.or(self.0);
        Ok(())
    }
}
