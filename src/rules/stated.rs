//! Rules as far as somebody has stated them: in flags, in a request or in a record's tags.
//!
//! [`Stated`] is to a rule set what a [`Setup`](super::Setup) is to a position. It may hold
//! anything, and [`Stated::over`] is the one step from it to rules that make a game.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{GameRules, OutOfRange, Rule, RuleSet, RuleValues, Scope, Setting, Variant};

/// Some of a game's rules. In JSON it is an object with a field for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stated([Option<Setting>; Rule::COUNT]);

impl Stated {
    /// Those of `rules` that are within `scope`.
    pub fn of(rules: impl Into<GameRules>, scope: Scope) -> Stated {
        let rules = rules.into();
        Rule::within(scope).map(|rule| rule.of(&rules)).collect()
    }

    /// The same without those that make no difference.
    pub fn mattering(rules: impl Into<GameRules>, scope: Scope) -> Stated {
        let rules = rules.into();
        Stated::of(rules, scope).filter(|it| (it.rule.row().matters)(&rules))
    }

    /// The rules that are [seldom set](super::rule::RuleRow::is_rare), each with its usual value.
    pub fn rare_as_usual() -> Stated {
        Stated::from(RuleSet::default()).filter(|it| it.rule.row().is_rare)
    }

    /// Reads the names and values of rules within `scope`.
    pub fn parse<'a>(
        pairs: impl IntoIterator<Item = (&'a str, &'a str)>,
        scope: Scope,
    ) -> Result<Stated, OutOfRange> {
        let read = |(name, value)| match Rule::named(name).filter(|it| it.row().scope <= scope) {
            Some(rule) => rule.parse(value),
            None => {
                let names: Vec<_> = Rule::within(scope).map(|rule| rule.row().name).collect();
                Err(OutOfRange(format!("there is no rule {name:?}, only {}", names.join(", "))))
            }
        };
        pairs.into_iter().map(read).collect()
    }

    pub fn get(&self, rule: Rule) -> Option<Setting> {
        self.0[rule as usize]
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.get(rule).is_some()
    }

    /// Sets a rule. A name that stands for several sets those that are not stated otherwise.
    pub fn set(&mut self, setting: Setting) {
        if setting == Setting::MORABARABA {
            self.set(Variant::Twelve.into());
            *self = self.or(Stated::from(RuleSet::MORABARABA).unusual(Variant::Twelve));
        } else {
            self.0[setting.rule as usize] = Some(setting);
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Setting> {
        self.0.into_iter().flatten()
    }

    pub fn filter(self, keep: impl Fn(&Setting) -> bool) -> Stated {
        self.iter().filter(keep).collect()
    }

    /// These rules, and those of `other` where these are silent.
    pub fn or(self, other: Stated) -> Stated {
        let has_men = self.has(Rule::Men) || self.get(Rule::Hands).is_some_and(|it| it.code() > 0);
        let others = other.iter().filter(|it| !(has_men && it.rule.counts_men()));
        others.chain(self.iter()).collect()
    }

    /// Those that differ from the rules that `variant` is usually played by.
    pub fn unusual(self, variant: Variant) -> Stated {
        self.unlike(variant.into())
    }

    /// Those that differ from `rule_set`. Hands say all that there is to say of the men.
    pub fn unlike(self, rule_set: RuleSet) -> Stated {
        let has_hands = self.get(Rule::Hands).is_some_and(|hands| hands.code() > 0);
        self.filter(|&it| {
            it != it.rule.of(&rule_set.into()) && !(has_hands && it.rule == Rule::Men)
        })
    }

    /// `base` with these rules in place of its own. Another variant starts from its usual ones.
    pub fn over(self, base: GameRules) -> Result<GameRules, OutOfRange> {
        let mut rules = base;
        if let Some(variant) = self.get(Rule::Variant).filter(|&it| it != it.rule.of(&base)) {
            let usual = RuleSet::from(Variant::ALL[variant.code() as usize]);
            rules = rules.with_rule_set(usual.with_draw_limit(base.draw_limit));
        }
        self.iter().for_each(|setting| setting.apply(&mut rules));
        if let Some(men) = self.get(Rule::Men).filter(|&men| men != Rule::Men.of(&rules)) {
            let hands = rules.hands.map(|men| men.to_string()).join(",");
            return Err(OutOfRange(format!("men {men} and hands {hands} disagree; give just one")));
        }
        Ok(rules.with_rule_set(rules.rule_set().checked()?))
    }
}

/// Of two values of one rule, the later counts.
impl FromIterator<Setting> for Stated {
    fn from_iter<I: IntoIterator<Item = Setting>>(settings: I) -> Stated {
        let mut stated = Stated::default();
        settings.into_iter().for_each(|setting| stated.set(setting));
        stated
    }
}

impl From<RuleSet> for Stated {
    fn from(rule_set: RuleSet) -> Stated {
        Stated::of(rule_set, Scope::Tables)
    }
}

impl From<GameRules> for Stated {
    fn from(rules: GameRules) -> Stated {
        Stated::from(rules.rule_set()).or(Stated::mattering(rules, Scope::History))
    }
}

impl Serialize for Stated {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|setting| (setting.rule.row().name, setting)))
    }
}

/// A limit or a handicap of `null` is none. Any other rule that is `null` is left out.
impl<'de> Deserialize<'de> for Stated {
    fn deserialize<D: serde::Deserializer<'de>>(json: D) -> Result<Stated, D::Error> {
        let fields = BTreeMap::<String, Value>::deserialize(json)?;
        let is_limit =
            |rule: Rule| matches!(rule.row().values, RuleValues::Limit(_) | RuleValues::Pair(_));
        let texts = fields.iter().filter_map(|(name, value)| match value {
            Value::Null => Rule::named(name).is_none_or(is_limit).then(|| (name, "none".into())),
            Value::String(text) => Some((name, text.clone())),
            _ => Some((name, value.to_string())),
        });
        let texts: Vec<(&String, String)> = texts.collect();
        let pairs = texts.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        Stated::parse(pairs, Scope::History).map_err(D::Error::custom)
    }
}
