//! One request, as its function sees it.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::de::DeserializeOwned;

use super::error::{ApiError, Asker, Code, Result};
use super::state::Service;
use crate::notation::{self, Columns, Reader};
use crate::rules::{Rule, RuleSet, Stated};

/// How a file in the body is read.
#[derive(serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct FileParams {
    /// Its encoding, such as `windows-1252`. Without one it is UTF-8, or UTF-16 with a byte-order mark.
    encoding: Option<String>,
    /// If it is a table, the column with the games, by name or by number from 1, or a score sheet's two.
    column: Option<String>,
}

pub(super) struct Call<'a> {
    pub service: &'a Service,
    /// The rules that the query asks for.
    pub asked: Stated,
    pub body: &'a [u8],
    /// All the chance that there is, so that a request which is run again does the same.
    pub seed: u64,
    pub asker: Asker,
    /// Cuts the engine's thinking short.
    pub stop: Arc<AtomicBool>,
    pub query: &'a str,
}

impl<'a> Call<'a> {
    /// For answers that are of use even if the tables fail them. A busy server still refuses, so
    /// that the client asks again.
    pub fn split<T>(&self, result: Result<T>) -> Result<(Option<T>, Option<ApiError>)> {
        match result {
            Ok(value) => Ok((Some(value), None)),
            Err(problem) if problem.code == Code::Busy => Err(problem),
            Err(problem) => Ok((None, Some(problem.told_to(self.asker)))),
        }
    }

    /// Those of the query's parameters that `T` has.
    pub fn query<T: DeserializeOwned>(&self) -> Result<T> {
        let pairs = form_urlencoded::parse(self.query.as_bytes());
        serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs))
            .map_err(|cause| ApiError::malformed(format!("the query does not fit: {cause}")))
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        let unfit = |cause: String| ApiError::malformed(format!("the JSON does not fit: {cause}"));
        let mut json = serde_json::Deserializer::from_slice(self.body);
        let value =
            serde_path_to_error::deserialize(&mut json).map_err(|e| unfit(e.to_string()))?;
        json.end().map(|()| value).map_err(|cause| unfit(cause.to_string()))
    }

    /// The body as text, with the columns to read if it is a table.
    pub fn file(&self) -> Result<(Cow<'a, str>, Columns)> {
        let FileParams { encoding, column } = self.query()?;
        #[cfg(not(target_family = "wasm"))]
        let text = notation::decode_as(self.body, encoding.as_deref())?;
        #[cfg(target_family = "wasm")]
        let text = notation::decoded_by_host(self.body, encoding.as_deref())?;
        Ok((text, Columns::named(&column.unwrap_or_default())))
    }

    /// What is not asked for is as the service was started with.
    pub fn rule_set(&self) -> Result<RuleSet> {
        Ok(self.asked.over(self.service.rule_set.into())?.rule_set())
    }

    /// Reads a text as the game that it states, unless that contradicts what is asked.
    pub fn reader(&self) -> Result<Reader> {
        Ok(Reader::asking(self.rule_set()?, self.asked)?)
    }
}

/// The rules that `query` asks for. Any other parameter must be among `others`, since a misspelt
/// rule would give the answer of another game.
pub(crate) fn rules_in(query: &str, others: &[&str]) -> Result<Stated> {
    let pairs = form_urlencoded::parse(query.as_bytes()).filter(|it| !others.contains(&&*it.0));
    let read = |(name, value): (Cow<str>, Cow<str>)| {
        let unknown = || {
            let names = others.iter().copied().chain(Rule::all().map(|rule| rule.row().name));
            let names = names.collect::<Vec<_>>().join(", ");
            ApiError::malformed(format!("there is no parameter \"{name:.40}\", only {names}"))
        };
        Ok(Rule::named(&name).ok_or_else(unknown)?.parse(&value)?)
    };
    pairs.map(read).collect()
}

/// The rule set that `query`, such as `variant=six&men=4`, makes of the standard one.
///
/// # Errors
///
/// Why there is none.
pub fn rule_set_in(query: &str) -> std::result::Result<RuleSet, String> {
    let rules = rules_in(query, &[]).and_then(|asked| Ok(asked.over(RuleSet::default().into())?));
    rules.map(|rules| rules.rule_set()).map_err(|refusal| refusal.error)
}
