//! Opening a room, taking a seat and playing in it. News of a room comes by [`super::socket`].

use std::sync::Arc;

use axum::extract::{FromRequestParts, Path, RawQuery, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Body, Shared};
use crate::rules::{Side, Stated};
use crate::service::wire::{GameState, RuleSetParams};
use crate::service::{ApiError, Code, Result, rules_in};
use crate::web::App;
use crate::web::limits::Client;
use crate::web::rooms::{LiveRoom, Room, RoomState};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(super) struct RoomId {
    /// The room's id.
    id: String,
}

/// The room that the path names.
pub(super) struct Named(pub Arc<LiveRoom>);

impl FromRequestParts<Arc<App>> for Named {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Named> {
        let Path(RoomId { id }) = Path::from_request_parts(parts, app).await?;
        Ok(Named(app.rooms.get(&id)?))
    }
}

/// Carries a seat's token where `Authorization` is taken, as by a proxy's Basic authentication.
pub(super) const TOKEN_HEADER: &str = "Merels-Token";

/// The side that the request's token plays in `room`.
fn seat_of(room: &LiveRoom, headers: &HeaderMap) -> Result<Side> {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    let bearer = || {
        let (scheme, token) = header(header::AUTHORIZATION.as_str())?.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then_some(token)
    };
    let token = header(TOKEN_HEADER).or_else(bearer).ok_or_else(|| {
        let ways = format!("`{TOKEN_HEADER}: TOKEN` or `Authorization: Bearer TOKEN`");
        Code::BadToken.because(format!("send the seat's token as {ways}"))
    })?;
    room.state().room.side_of(token.trim())
}

/// A room, as one client sees it.
#[derive(Serialize, ToSchema)]
#[schema(as = Room)]
pub(super) struct RoomView {
    /// The side that the client's token plays. An onlooker has none.
    you: Option<Side>,
    /// None while the seat is empty.
    white: Option<PlayerView>,
    black: Option<PlayerView>,
    /// Whether the side that starts is drawn with dark men.
    dark_starts: bool,
    game: GameState,
    /// The time left for this ply. The clock starts once both players have come, and runs while
    /// either has a socket open.
    clock_ms: Option<u64>,
    /// The plies that the assistant played, counted from 1.
    assisted: Vec<usize>,
    /// The side whose offer of a draw awaits an answer.
    draw_offer: Option<Side>,
    /// The side whose offer of a rematch awaits an answer.
    rematch_offer: Option<Side>,
    /// The side whose offer has just been declined: that of a draw or, once the game is over, of a
    /// rematch.
    declined: Option<Side>,
    /// The id of the rematch's room, where the same tokens play the other sides. This room lasts as
    /// long as that one.
    rematch: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Player)]
struct PlayerView {
    /// As they typed it, which may be nothing. It is text, not markup.
    name: String,
    /// Whether they have a socket open.
    connected: bool,
}

impl RoomView {
    pub fn new(state: &RoomState, you: Option<Side>) -> RoomView {
        let [white, black] = Side::BOTH.map(|side| {
            let name = state.room.name(side)?.to_owned();
            Some(PlayerView { name, connected: state.is_connected(side) })
        });
        let (game, offers) = (GameState::from(&state.room.game), &state.room.offers);
        RoomView {
            you,
            white,
            black,
            dark_starts: state.room.dark_starts,
            game: if offers.is_draw_agreed() { game.drawn_by_agreement() } else { game },
            clock_ms: state.time_left().map(|left| left.as_millis() as u64),
            assisted: state.room.assisted.clone(),
            draw_offer: offers.draw().filter(|_| state.room.is_in_play()),
            rematch_offer: offers.rematch(),
            declined: offers.declined(),
            rematch: offers.next_room.clone(),
        }
    }
}

/// A seat in a room.
#[derive(Serialize, ToSchema)]
#[schema(as = Seat)]
pub(super) struct SeatView {
    /// The room's id. Its page is `/#/room/ID`.
    room: String,
    side: Side,
    /// The only claim to the seat. It is given once, so keep it.
    token: String,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct NewRoom {
    rules: Stated,
    /// The side of the player who opens it. Without one, chance decides.
    side: Option<Side>,
    /// Whether the side that starts is drawn with dark men.
    dark_starts: bool,
    #[schema(max_length = 30)]
    name: String,
}

/// Open a room, and take one of its seats.
#[utoipa::path(post, path = "/api/rooms", tag = "rooms", operation_id = "open_room",
    params(RuleSetParams), request_body = NewRoom,
    responses((status = OK, description = "Your seat", body = SeatView)))]
pub(super) async fn open(
    State(app): Shared,
    Extension(client): Extension<Client>,
    RawQuery(query): RawQuery,
    body: Body<NewRoom>,
) -> Result<Json<SeatView>> {
    let asked = rules_in(&query.unwrap_or_default(), &[])?;
    let Json(NewRoom { rules, side, dark_starts, name }) = body?;
    let mut room = Room::new(rules.validate(asked)?, dark_starts);
    let wanted = side.unwrap_or_else(|| if rand::random() { Side::White } else { Side::Black });
    let (side, token) = room.seat(wanted, &name, None)?;
    Ok(Json(SeatView { room: app.rooms.add(room, client).await?, side, token }))
}

/// Look at a room.
#[utoipa::path(get, path = "/api/rooms/{id}", tag = "rooms", operation_id = "show_room",
    params(RoomId), security((), ("seat" = []), ("seat_header" = [])),
    responses((status = OK, description = "The room", body = RoomView)))]
pub(super) async fn show(Named(room): Named, headers: HeaderMap) -> Json<RoomView> {
    let you = seat_of(&room, &headers).ok();
    Json(RoomView::new(&room.state(), you))
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Join {
    #[schema(max_length = 30)]
    name: String,
    /// A token of the client's own making: 32 random hexadecimal digits. With one, the request can
    /// be sent again if its answer is lost.
    token: Option<String>,
}

/// Take the empty seat, which starts the game.
#[utoipa::path(post, path = "/api/rooms/{id}/join", tag = "rooms", operation_id = "join_room",
    params(RoomId), request_body = Join,
    responses((status = OK, description = "Your seat", body = SeatView)))]
pub(super) async fn join(Named(room): Named, body: Body<Join>) -> Result<Json<SeatView>> {
    let Json(Join { name, token }) = body?;
    let (side, token) = room.change(move |room| room.seat(Side::White, &name, token)).await?;
    Ok(Json(SeatView { room: room.id().into(), side, token }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields, expecting = "struct Ply")]
#[schema(as = Ply)]
pub(super) struct PlyRequest {
    /// Its number in the game, from 1. A move that comes too late for its ply is refused.
    ply: usize,
    #[serde(rename = "move")]
    #[schema(example = "d6")]
    mv: String,
}

/// Play a ply.
#[utoipa::path(post, path = "/api/rooms/{id}/move", tag = "rooms", operation_id = "move_in_room",
    params(RoomId), security(("seat" = []), ("seat_header" = [])), request_body = PlyRequest,
    responses((status = OK, description = "The room", body = RoomView)))]
pub(super) async fn play(
    Named(room): Named,
    headers: HeaderMap,
    body: Body<PlyRequest>,
) -> Result<Json<RoomView>> {
    let side = seat_of(&room, &headers)?;
    let Json(PlyRequest { ply, mv }) = body?;
    let mv = room.state().room.game.position().board().parse_move(&mv)?;
    room.change(move |room| room.play(side, ply, mv)).await?;
    Ok(Json(RoomView::new(&room.state(), Some(side))))
}

/// Give up the game.
#[utoipa::path(post, path = "/api/rooms/{id}/resign", tag = "rooms", operation_id = "resign_in_room",
    params(RoomId), security(("seat" = []), ("seat_header" = [])),
    responses((status = OK, description = "The room", body = RoomView)))]
pub(super) async fn resign(Named(room): Named, headers: HeaderMap) -> Result<Json<RoomView>> {
    let side = seat_of(&room, &headers)?;
    room.change(move |room| room.resign(side)).await?;
    Ok(Json(RoomView::new(&room.state(), Some(side))))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Offer {
    /// `true` makes the offer, or accepts the other side's. `false` withdraws or declines it.
    agree: bool,
}

/// Offer, accept or decline a draw.
///
/// An offer stands until the other side answers it or moves.
#[utoipa::path(post, path = "/api/rooms/{id}/draw", tag = "rooms", operation_id = "draw_in_room",
    params(RoomId), security(("seat" = []), ("seat_header" = [])), request_body = Offer,
    responses((status = OK, description = "The room", body = RoomView)))]
pub(super) async fn draw(
    Named(room): Named,
    headers: HeaderMap,
    body: Body<Offer>,
) -> Result<Json<RoomView>> {
    let (side, Json(Offer { agree })) = (seat_of(&room, &headers)?, body?);
    room.change(move |room| room.offer_draw(side, agree)).await?;
    Ok(Json(RoomView::new(&room.state(), Some(side))))
}

/// Offer, accept or decline a rematch.
///
/// Once both are for it, a new room opens with the same rules and the sides swapped.
#[utoipa::path(post, path = "/api/rooms/{id}/rematch", tag = "rooms", operation_id = "rematch_in_room",
    params(RoomId), security(("seat" = []), ("seat_header" = [])), request_body = Offer,
    responses((status = OK, description = "The room of the game that is over", body = RoomView)))]
pub(super) async fn rematch(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Named(room): Named,
    headers: HeaderMap,
    body: Body<Offer>,
) -> Result<Json<RoomView>> {
    let (side, Json(Offer { agree })) = (seat_of(&room, &headers)?, body?);
    if let Some(next) = room.change(move |room| room.offer_rematch(side, agree)).await? {
        let id = app.rooms.add(next, client).await?;
        // Of two requests at once the first counts, and the other's room expires unused.
        room.change(move |room| Ok(room.offers.next_room.get_or_insert(id).clone())).await?;
    }
    Ok(Json(RoomView::new(&room.state(), Some(side))))
}
