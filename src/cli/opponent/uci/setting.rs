//! One option, as a client sets it and as the engine declares it.

use std::fmt::Display;

use anyhow::{Context, Result, bail};

use crate::lines::quoted;
use crate::rules::switch;
use crate::series::dialect::key;

/// The words after `setoption`.
pub(super) struct SetOption<'a> {
    pub name: &'a str,
    /// The name, whatever its case and blanks.
    pub key: String,
    pub value: &'a str,
}

impl SetOption<'_> {
    pub fn parse(text: &str) -> Result<SetOption<'_>> {
        let named = text.trim().strip_prefix("name").context("expected `name NAME value VALUE`")?;
        let blank_before = |&(at, _): &(usize, &str)| named[..at].ends_with(char::is_whitespace);
        let at = named.match_indices("value").find(blank_before).map_or(named.len(), |(at, _)| at);
        let (name, value) = (named[..at].trim(), named[at..].get("value".len()..).unwrap_or(""));
        Ok(SetOption { name, key: key(name), value: value.trim() })
    }

    pub fn is(&self, name: &str) -> bool {
        self.key == key(name)
    }

    pub fn number(&self, most: u64) -> Result<u64> {
        match self.value.parse() {
            Ok(number) if number <= most => Ok(number),
            _ => {
                bail!("{} must be a number from 0 to {most}, not {}", self.name, quoted(self.value))
            }
        }
    }

    pub fn switch(&self) -> Result<bool> {
        let fault = || format!("{} must be true or false, not {}", self.name, quoted(self.value));
        switch(self.value).with_context(fault)
    }
}

pub(super) fn spin(default: impl Display, least: u64, most: u64) -> String {
    format!("spin default {default} min {least} max {most}")
}

pub(super) fn check(default: impl Display) -> String {
    format!("check default {default}")
}
