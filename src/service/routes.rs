//! The list of requests. The server's routes, their description and [`Service::call`] follow it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use utoipa::OpenApi;

use super::call::{Call, rules_in};
use super::error::{ApiError, Asker, Code, Result};
use super::limits::{BODY_BYTES, too_large};
use super::state::Service;

/// A request is named after its function. Over HTTP it is `/api/NAME`, as the function's
/// `utoipa::path` must say. The words in brackets are its query's parameters, besides the rules.
macro_rules! routes {
    ($($module:ident::$name:ident($($parameter:ident),*): $takes:ident, $effort:ident;)*) => {
        pub(crate) const ROUTES: &[Route] = &[$(Route {
            name: stringify!($name),
            parameters: &[$(stringify!($parameter)),*],
            takes: Takes::$takes,
            effort: Effort::$effort,
            function: |call| {
                serde_json::to_string(&super::$module::$name(call)?).map_err(ApiError::internal)
            },
        }),*];

        #[derive(OpenApi)]
        #[openapi(paths($(super::$module::$name),*))]
        pub(crate) struct ServiceApi;
    };
}

routes! {
    status::status(): Query, Lookup;

    analysis::probe(position): Query, Lookup;
    analysis::position(position): Query, Lookup;

    study::traps(position, estimate): Query, Search;
    study::openings(position, encoding, column): Text, Search;
    puzzles::puzzle(theme, difficulty, seed): Query, Search;

    records::review(game, fallback, encoding, column): Text, Search;
    records::pgn(): Json, Lookup;
    trees::tree(): Json, Search;

    play::perfect(level): Query, Lookup;
    play::game(): Json, Lookup;
    play::reply(): Json, Search;
}

/// A kind of request. None changes anything.
pub(crate) struct Route {
    pub name: &'static str,
    parameters: &'static [&'static str],
    pub takes: Takes,
    pub effort: Effort,
    function: fn(&Call) -> Result<String>,
}

/// What a request carries. Over HTTP, one with a body is a POST.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Takes {
    /// A query alone.
    Query,
    /// A query, and a body of JSON.
    Json,
    /// A query, and a text or a file.
    Text,
}

/// How long a request may take. A server does not let one kind hold up the other.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    Lookup,
    Search,
}

impl Route {
    pub fn answer(
        &self,
        service: &Service,
        query: &str,
        body: &[u8],
        seed: u64,
        asker: Asker,
        stop: Arc<AtomicBool>,
    ) -> Result<String> {
        if body.len() > BODY_BYTES {
            return Err(too_large());
        }
        let asked = rules_in(query, self.parameters)?;
        let call = Call { service, asked, body, seed, asker, stop, query };
        (self.function)(&call).map_err(|error| error.told_to(asker))
    }
}

impl Service {
    /// The status and the JSON that answer `path`, such as `probe?position=start`, as over HTTP.
    /// `seed` decides whatever the request leaves to chance.
    pub fn call(&self, path: &str, body: &[u8], seed: u64) -> (u16, String) {
        self.call_until(path, body, seed, Arc::default())
    }

    /// The same, but once `stop` is set the engine replies with its best move so far.
    pub fn call_until(
        &self,
        path: &str,
        body: &[u8],
        seed: u64,
        stop: Arc<AtomicBool>,
    ) -> (u16, String) {
        let (name, query) = path.split_once('?').unwrap_or((path, ""));
        let route = ROUTES.iter().find(|route| route.name == name);
        let route = route.ok_or_else(|| Code::NotFound.because("there is nothing here"));
        match route.and_then(|route| route.answer(self, query, body, seed, Asker::Owner, stop)) {
            Ok(json) => (200, json),
            Err(error) => (error.code.status(), serde_json::json!(error).to_string()),
        }
    }
}
