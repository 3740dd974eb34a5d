//! What every request passes: the checks of Host, Origin and rate on its way in, and the headers
//! that confine the page on its way out.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::limits::{Client, REQUEST_TIME};
use super::listener::Peer;
use super::{App, PublicUrl, assets, sharing};
use crate::service::{Asker, Code, Result};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

const CONFINEMENT: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

/// The name that the client calls the server by.
pub(super) fn host_of(headers: &HeaderMap) -> &str {
    headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or("")
}

pub(super) async fn check(
    State(app): State<Arc<App>>,
    Extension(Peer(peer)): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let answer = async {
        let client = app.admit(peer, &request)?;
        request.extensions_mut().insert(client);
        let asker = app.asker(peer, request.headers());
        request.extensions_mut().insert(asker);
        let answer = tokio::time::timeout(REQUEST_TIME, next.run(request)).await;
        answer.map_err(|_| Code::TooSlow.because("the request took too long"))
    };
    let mut response = answer.await.into_response();
    let headers = response.headers_mut();
    headers.extend(CONFINEMENT.map(|(name, value)| (name, HeaderValue::from_static(value))));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

impl App {
    fn admit(&self, peer: IpAddr, request: &Request) -> Result<Client> {
        let headers = request.headers();
        let host = host_of(headers);
        if !self.is_own_host(host) {
            let cause = "the server does not answer to this name; `--public-url` gives it one";
            return Err(Code::BadHost.because(cause));
        }
        if let Some(origin) = headers.get(header::ORIGIN)
            && !self.is_own_origin(origin, host)
            && !sharing::allows(&self.config.origins, origin, request.uri().path())
        {
            let cause = "only the server's own page may call it from a browser; behind a proxy, \
                         `--public-url` says where that page is, and `--allow-origin` opens the \
                         read-only routes to others";
            return Err(Code::BadOrigin.because(cause));
        }
        let client = self.client(peer, headers);
        // One visit asks for all the page's files at once, and they cost nothing to serve.
        if assets::named(request.uri()).is_none() {
            self.rate.admit(client, Instant::now())?;
        }
        Ok(client)
    }

    /// Whether the request is from this machine's own user. A proxy on this machine connects as
    /// that user does, so any sign of one makes a visitor. So does another site's page.
    fn asker(&self, peer: IpAddr, headers: &HeaderMap) -> Asker {
        let host = host_of(headers);
        let is_loopback = |host: Authority| {
            let address = host.host().trim_matches(['[', ']']).parse::<IpAddr>();
            address.map_or(host.host() == "localhost", |it| Client::from(it) == Client::Local)
        };
        let is_relayed = |name: &HeaderName| {
            name.as_str().contains("forwarded") || name == header::VIA || name == "x-real-ip"
        };
        let is_owner = Client::from(peer) == Client::Local
            && self.config.public_url.is_none()
            && host.parse().is_ok_and(is_loopback)
            && !headers.keys().any(is_relayed)
            && headers.get(header::ORIGIN).is_none_or(|origin| self.is_own_origin(origin, host));
        if is_owner { Asker::Owner } else { Asker::Visitor }
    }

    /// Another site can point a name of its own at this server (DNS rebinding), and would then
    /// pass for its page. It cannot do that with a bare address.
    fn is_own_host(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host();
        let public = self.config.public_url.as_ref().map(PublicUrl::host);
        let own = [Some("localhost"), Some(&self.config.host), public];
        !host.contains('@')
            && (name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
                || own.into_iter().flatten().any(|own| own.eq_ignore_ascii_case(name)))
    }

    fn is_own_origin(&self, origin: &HeaderValue, host: &str) -> bool {
        let Ok(origin) = origin.to_str() else { return false };
        match self.config.public_url.as_ref().map(PublicUrl::origin) {
            Some(public) if origin == public => true,
            Some(public) if public.strip_prefix("https://") == Some(host) => false,
            _ => origin.strip_prefix("http://").is_some_and(|rest| rest.eq_ignore_ascii_case(host)),
        }
    }

    /// Each proxy appends the address that it heard from, so the client is the last entry that is
    /// not a proxy. Whatever stands before that, the client may have made up.
    fn client(&self, peer: IpAddr, headers: &HeaderMap) -> Client {
        let lines = headers.get_all("x-forwarded-for").iter();
        let mut hops = lines.flat_map(|line| line.to_str().unwrap_or("").split(',')).map(str::trim);
        let mut address = peer;
        while self.config.proxies.contains(&address) {
            let Some(hop) = hops.next_back() else { break };
            match hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip())) {
                Ok(earlier) => address = IpAddr::to_canonical(&earlier),
                Err(_) => return Client::Remote(address),
            }
        }
        address.into()
    }
}
