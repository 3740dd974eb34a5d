//! The public address: where other people reach the server, as through a reverse proxy.

use std::fmt;
use std::str::FromStr;

use axum::http::Uri;

/// An `http` or `https` address, written as a browser writes it, with a path that ends in `/`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PublicUrl {
    host: String,
    origin: String,
    path: String,
}

impl PublicUrl {
    pub(super) fn host(&self) -> &str {
        &self.host
    }

    /// What a browser on this address sends as its `Origin`.
    pub(super) fn origin(&self) -> &str {
        &self.origin
    }

    pub(super) fn is_root(&self) -> bool {
        self.path == "/"
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PublicUrl, Self::Err> {
        const EXPECTED: &str = "expected an address like https://example.org/morris/";
        let uri: Uri = text.parse().map_err(|_| EXPECTED)?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some("http") => ("http", 80),
            Some("https") => ("https", 443),
            _ => return Err(EXPECTED),
        };
        let host = uri.host().filter(|host| !host.is_empty()).ok_or(EXPECTED)?.to_lowercase();
        if text.contains(['?', '#', '@']) {
            return Err("the address may have a path, but no user name, query or fragment");
        }
        let origin = match uri.port_u16().filter(|&port| port != usual_port) {
            Some(port) => format!("{scheme}://{host}:{port}"),
            None => format!("{scheme}://{host}"),
        };
        Ok(PublicUrl { host, origin, path: format!("{}/", uri.path().trim_end_matches('/')) })
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.origin, self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_written_as_a_browser_writes_it() {
        for (given, written) in [
            ("https://Example.ORG:443", "https://example.org/"),
            ("http://example.org:443/morris", "http://example.org:443/morris/"),
            ("http://[::1]:8080/a/b/", "http://[::1]:8080/a/b/"),
        ] {
            assert_eq!(given.parse::<PublicUrl>().unwrap().to_string(), written);
        }
        for bad in ["", "example.org", "ftp://example.org", "https://a@example.org", "http://a/?b"]
        {
            assert!(bad.parse::<PublicUrl>().is_err(), "{bad}");
        }
    }
}
