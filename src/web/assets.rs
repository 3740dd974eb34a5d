//! The page, built into the program. It is served as it is written: there is no build step.

use std::sync::LazyLock;

use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

use crate::service::{Code, Result};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/page");

/// One tag for all files, so that a browser never mixes those of two releases.
static TAG: LazyLock<String> = LazyLock::new(|| {
    let (mut hasher, mut folders) = (blake3::Hasher::new(), vec![&PAGE]);
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            hasher.update(file.contents());
        }
    }
    format!("\"{}\"", &hasher.finalize().to_hex()[..16])
});

/// The media type and the bytes of the file at `uri`.
pub(super) fn named(uri: &Uri) -> Option<(&'static str, &'static [u8])> {
    let path = match uri.path() {
        "/" => "index.html",
        path => path.trim_start_matches('/'),
    };
    let kind = match path.rsplit_once('.')?.1 {
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        "html" => "text/html; charset=utf-8",
        _ => return None,
    };
    Some((kind, PAGE.get_file(path)?.contents()))
}

pub(super) async fn serve(method: Method, uri: Uri, headers: HeaderMap) -> Result<Response> {
    let (kind, bytes) =
        named(&uri).ok_or_else(|| Code::NotFound.because("there is nothing here"))?;
    if !matches!(method, Method::GET | Method::HEAD) {
        return Err(Code::MethodNotAllowed.because("wrong method"));
    }
    let caching = [(header::ETAG, TAG.as_str()), (header::CACHE_CONTROL, "no-cache")];
    // A proxy that compresses puts `W/` before the tag.
    let known = headers.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    Ok(if known.is_some_and(|tags| tags.contains(TAG.as_str())) {
        (StatusCode::NOT_MODIFIED, caching).into_response()
    } else {
        (caching, [(header::CONTENT_TYPE, kind)], bytes).into_response()
    })
}
