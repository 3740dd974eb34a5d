//! The pages of other origins that may call the read-only routes from a browser.

use std::str::FromStr;

use axum::http::{HeaderValue, Method, header};
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::PublicUrl;
use crate::service::ROUTES;

/// An origin, written as a browser writes it, or `*` for all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Origin(String);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Origin, Self::Err> {
        if text == "*" {
            return Ok(Origin(text.into()));
        }
        let url = text.parse::<PublicUrl>().ok().filter(PublicUrl::is_root);
        url.map(|url| Origin(url.origin().into()))
            .ok_or("expected an origin like https://example.org, with no path, or *")
    }
}

/// Rooms are never shared: only the service's requests change nothing.
pub(super) fn allows(shared: &[Origin], origin: &HeaderValue, path: &str) -> bool {
    let is_read_only =
        |name| name == "openapi.json" || ROUTES.iter().any(|route| route.name == name);
    shared.iter().any(|Origin(listed)| listed == "*" || origin == listed)
        && path.strip_prefix("/api/").is_some_and(is_read_only)
}

/// What tells a browser so, unless nothing is shared.
pub(super) fn layer(shared: Vec<Origin>) -> Option<CorsLayer> {
    (!shared.is_empty()).then(|| {
        CorsLayer::new()
            .allow_origin(AllowOrigin::predicate(move |origin, request| {
                allows(&shared, origin, request.uri.path())
            }))
            .allow_methods([Method::GET, Method::POST])
            .allow_headers([header::CONTENT_TYPE])
            .expose_headers([header::RETRY_AFTER])
            .max_age(std::time::Duration::from_secs(600))
    })
}
