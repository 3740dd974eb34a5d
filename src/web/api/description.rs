//! The OpenAPI description, which is generated from the handlers.

use std::sync::{Arc, OnceLock};

use axum::extract::State;
use axum::http::HeaderMap;
use axum::routing::{MethodRouter, get};
use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa::openapi::security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};

use super::{App, Shared, json_response, rooms, socket};
use crate::service::{self, ApiError};
use crate::web::guard::host_of;

#[derive(OpenApi)]
#[openapi(
    info(title = "merels"),
    paths(
        rooms::open,
        rooms::show,
        rooms::join,
        rooms::play,
        rooms::resign,
        rooms::draw,
        rooms::rematch,
        socket::connect,
    ),
    components(schemas(ApiError))
)]
struct RoomsApi;

/// The rooms' operations and the service's, with what all have in common.
fn describe() -> Value {
    let mut description = RoomsApi::openapi().merge_from(service::ServiceApi::openapi());
    let error = ResponseBuilder::new()
        .description("A refusal or a failure")
        .content("application/json", Content::new(Some(Ref::from_schema_name("Error"))))
        .build();
    for path in description.paths.paths.values_mut() {
        for operation in path.get.iter_mut().chain(&mut path.post) {
            operation.responses.responses.insert("default".into(), error.clone().into());
        }
    }
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    let header = SecurityScheme::ApiKey(ApiKey::Header(ApiKeyValue::new(rooms::TOKEN_HEADER)));
    let components = description.components.get_or_insert_default();
    components.add_security_schemes_from_iter([("seat", bearer), ("seat_header", header)]);
    let mut description = json!(description);
    tidy(&mut description, false);
    description
}

/// A field that may be left out is given the default `null`, even where it may not be `null`. So it
/// is within the default of an object that has it. A doc comment may end with an example in Rust.
fn tidy(value: &mut Value, is_default: bool) {
    match value {
        Value::Object(fields) => fields.retain(|name, value| {
            if let ("description", Value::String(text)) = (name.as_str(), &mut *value) {
                text.truncate(text.find("\n\n```").unwrap_or(text.len()));
            }
            let is_default = is_default || name == "default";
            tidy(value, is_default);
            !(is_default && value.is_null())
        }),
        Value::Array(items) => items.iter_mut().for_each(|it| tidy(it, is_default)),
        _ => {}
    }
}

/// Serves it, and generates it only once. It names the server by its whole address, so that a saved
/// copy still leads there. Paths are appended to that as they are, so it has no last `/`.
pub(super) fn route() -> MethodRouter<Arc<App>> {
    let generated = Arc::new(OnceLock::new());
    get(move |State(app): Shared, headers: HeaderMap| async move {
        let public = app.config.public_url.as_ref().map(ToString::to_string);
        let url = public.unwrap_or_else(|| format!("http://{}", host_of(&headers)));
        let servers = json!([{ "url": url.trim_end_matches('/') }]);
        let fields = &generated.get_or_init(|| describe().to_string())[1..];
        json_response(format!(r#"{{"servers":{servers},{fields}"#))
    })
}
