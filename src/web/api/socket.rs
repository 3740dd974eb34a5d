//! The WebSocket of a room. It brings the client the room's news, and tells the room's clock that
//! a player is there. Moves go by HTTP, where refusals have codes and the rate is bounded.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use serde::Deserialize;
use tokio::time::{Instant, MissedTickBehavior, interval_at, timeout};

use super::Shared;
use super::rooms::{Named, RoomId, RoomView};
use crate::service::{Code, Result};
use crate::web::limits::Client;
use crate::web::rooms::LiveRoom;

const HEARTBEAT: Duration = Duration::from_secs(5);
/// How long a client may take to say hello, to answer a ping or to take a message.
const PATIENCE: Duration = Duration::from_secs(12);
const MESSAGE_BYTES: usize = 1024;
/// After its hello, a client has only pings and pongs to send.
const FRAMES_PER_HEARTBEAT: u32 = 20;

#[derive(Deserialize)]
struct Hello {
    token: Option<String>,
}

/// Follow a room over a WebSocket.
///
/// The client sends one message: `{"token": TOKEN}` as a player, or `{}` as an onlooker. The server
/// then sends the `Room` at every change, and at least every five seconds.
#[utoipa::path(get, path = "/api/rooms/{id}/socket", tag = "rooms", operation_id = "follow_room",
    params(RoomId), responses((status = SWITCHING_PROTOCOLS, description = "The socket is open")))]
pub(super) async fn connect(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Named(room): Named,
    upgrade: std::result::Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    let full = || Code::TooManySockets.because("too many sockets are open; try again later");
    let share = app.sockets.take(client).ok_or_else(full)?;
    let upgrade = upgrade?
        .read_buffer_size(MESSAGE_BYTES)
        .max_frame_size(MESSAGE_BYTES)
        .max_message_size(MESSAGE_BYTES);
    let mut notice = app.stop.notice();
    Ok(upgrade.on_upgrade(async move |mut socket| {
        tokio::select! {
            _ = follow(&mut socket, room) => {}
            () = notice.given() => {
                let farewell = CloseFrame { code: close_code::AWAY, reason: Default::default() };
                let _ = socket.send(Message::Close(Some(farewell))).await;
            }
        }
        drop(share);
    }))
}

/// Returns, with nothing, as soon as either end is done or the client breaks the protocol.
async fn follow(socket: &mut WebSocket, room: Arc<LiveRoom>) -> Option<()> {
    let hello = timeout(PATIENCE, socket.recv()).await.ok()??.ok()?;
    let Hello { token } = serde_json::from_slice(&hello.into_data()).ok()?;
    let you = token.and_then(|token| room.state().room.side_of(&token).ok());
    let _presence = you.map(|side| room.connect(side));

    let mut changes = room.watch();
    changes.mark_changed();
    let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut heard, mut frames) = (Instant::now(), 0);
    loop {
        let message = tokio::select! {
            _ = changes.changed() => {
                let view = {
                    let state = changes.borrow_and_update();
                    (!state.closed).then(|| RoomView::new(&state, you))?
                };
                Message::text(serde_json::to_string(&view).ok()?)
            }
            _ = heartbeat.tick() => {
                // A page cannot see pings, so it is sent the room again as a sign of life.
                changes.mark_changed();
                frames = 0;
                (heard.elapsed() < PATIENCE).then(|| Message::Ping(Default::default()))?
            }
            frame = socket.recv() => {
                (heard, frames) = (Instant::now(), frames + 1);
                let control = matches!(frame?.ok()?, Message::Ping(_) | Message::Pong(_) | Message::Close(_));
                if control && frames <= FRAMES_PER_HEARTBEAT {
                    continue;
                }
                return None;
            }
        };
        timeout(PATIENCE, socket.send(message)).await.ok()?.ok()?;
    }
}
