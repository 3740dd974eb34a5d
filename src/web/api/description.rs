//! The OpenAPI description, which is generated from the handlers.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use utoipa::OpenApi;
use utoipa::openapi::security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder, Server};

use super::{Shared, rooms, socket};
use crate::service::{self, ApiError};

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
struct Description;

/// The rooms' operations and the service's, with what all have in common.
fn describe() -> utoipa::openapi::OpenApi {
    let mut description = Description::openapi().merge_from(service::Description::openapi());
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
    description
}

/// It names the server by its whole address, so that a saved copy still leads there. Paths are
/// appended to that as they are, so it has no last `/`.
pub(super) async fn serve(
    State(app): Shared,
    headers: HeaderMap,
) -> Json<utoipa::openapi::OpenApi> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let public = app.config.public_url.as_ref().map(ToString::to_string);
    let url = public.unwrap_or_else(|| format!("http://{host}"));
    let mut description = describe();
    description.servers = Some(vec![Server::new(url.trim_end_matches('/'))]);
    Json(description)
}
