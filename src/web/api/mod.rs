//! The JSON API: the service's requests over HTTP, and those of rooms.

mod description;
mod rooms;
mod socket;

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, get, on, post};
use axum::{Json, Router};
use serde_json::value::RawValue;

use super::App;
use crate::service::limits::BODY_BYTES;
use crate::service::{Asker, Code, Effort, ROUTES, Result, Route, Takes};

type Shared = State<Arc<App>>;
/// Handlers take the rejection too, so that `?` can give it a code.
type Body<T> = std::result::Result<Json<T>, JsonRejection>;

pub(super) fn router(app: Arc<App>) -> Router {
    let add = |router: Router<_>, route: &'static Route| {
        let method =
            if route.takes == Takes::Query { MethodFilter::GET } else { MethodFilter::POST };
        let handler = move |State(app), request| relay(app, route, request);
        router.route(&format!("/api/{}", route.name), on(method, handler))
    };
    (ROUTES.iter().fold(Router::new(), add))
        .route("/api/openapi.json", description::route())
        .route("/api/rooms", post(rooms::open))
        .route("/api/rooms/{id}", get(rooms::show))
        .route("/api/rooms/{id}/join", post(rooms::join))
        .route("/api/rooms/{id}/move", post(rooms::play))
        .route("/api/rooms/{id}/resign", post(rooms::resign))
        .route("/api/rooms/{id}/draw", post(rooms::draw))
        .route("/api/rooms/{id}/rematch", post(rooms::rematch))
        .route("/api/rooms/{id}/socket", get(socket::connect))
        .method_not_allowed_fallback(async || Code::MethodNotAllowed.because("wrong method"))
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .with_state(app)
}

/// Has the service answer `request`, in the pool for its effort.
async fn relay(app: Arc<App>, route: &'static Route, request: Request) -> Result<Response> {
    let query = request.uri().query().unwrap_or_default().to_owned();
    let asker = request.extensions().get().copied().unwrap_or(Asker::Visitor);
    let body = match route.takes {
        Takes::Query => Bytes::new(),
        Takes::Text => Bytes::from_request(request, &()).await?,
        Takes::Json => {
            let Json(json) = Json::<Box<RawValue>>::from_request(request, &()).await?;
            String::from(Box::<str>::from(json)).into()
        }
    };
    let pool = match route.effort {
        Effort::Lookup => app.probes.clone(),
        Effort::Search => app.searches.clone(),
    };
    let answer = move || {
        route.answer(&app.service, &query, &body, rand::random(), asker, Default::default())
    };
    Ok(json_response(pool.run(answer).await?))
}

fn json_response(json: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json).into_response()
}
