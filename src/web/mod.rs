//! The web server: the page, its JSON API, and the rooms of online games.
//!
//! A request passes [`listener`], which bounds connections, and [`guard`], which checks where it
//! comes from, to a file of [`assets`] or a handler of [`api`], which leaves all but rooms to the
//! [service](crate::service). Only [`rooms`] keep any state.

mod address;
mod api;
mod assets;
mod error;
mod guard;
mod limits;
mod listener;
mod pool;
mod rooms;
mod sharing;
mod stop;

use std::net::{IpAddr, TcpListener};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

pub(crate) use address::PublicUrl;
use limits::{Quota, RateLimit};
use pool::WorkerPool;
use rooms::Rooms;
pub(crate) use rooms::Timing;
pub(crate) use sharing::Origin;
use stop::Stop;

use crate::service::Service;

pub(crate) struct Config {
    /// The address or name that the server was told to listen on.
    pub host: String,
    pub public_url: Option<PublicUrl>,
    /// Other pages that may call the read-only routes.
    pub origins: Vec<Origin>,
    /// The peers whose `X-Forwarded-For` is believed.
    pub proxies: Vec<IpAddr>,
    /// Requests a second for each client, in place of the defaults.
    pub rate_limit: Option<NonZeroU32>,
    /// How many searches may run at once.
    pub searches: usize,
    pub rooms_folder: PathBuf,
    pub max_rooms: usize,
    pub timing: Timing,
}

/// What the handlers share.
struct App {
    config: Config,
    service: Service,
    /// Look-ups and searches wait in pools of their own, so neither can hold up the other.
    probes: WorkerPool,
    searches: WorkerPool,
    rate: RateLimit,
    sockets: Quota,
    rooms: Arc<Rooms>,
    stop: Stop,
}

/// Serves on `socket` until the process is told to stop. Calls `ready` once the rooms are back.
pub(crate) fn serve(
    socket: TcpListener,
    service: Service,
    config: Config,
    ready: impl FnOnce() -> Result<()>,
) -> Result<()> {
    tokio::runtime::Runtime::new()?.block_on(async {
        let searches = WorkerPool::searches(config.searches)?;
        let rooms = Rooms::open(&config, searches.clone())?;
        let rate = RateLimit::new(config.rate_limit);
        let sockets = Quota::sockets(config.max_rooms);
        let public_url = config.public_url.as_ref().map(ToString::to_string);
        let service = service.with_rooms(public_url, config.timing.ply);
        let (probes, stop) = (WorkerPool::probes()?, Stop::default());
        let app = Arc::new(App { config, service, probes, searches, rate, sockets, rooms, stop });
        let router = api::router(app.clone())
            .fallback(assets::serve)
            .layer(axum::middleware::from_fn_with_state(app.clone(), guard::check));
        // Outside the guard, so that a page can read its refusals too.
        let sharing = sharing::layer(app.config.origins.clone());
        let router = sharing.into_iter().fold(router, axum::Router::layer);
        socket.set_nonblocking(true)?;
        let socket = tokio::net::TcpListener::from_std(socket)?;
        let signal = stop::signal()?;
        ready()?;
        tokio::select! {
            () = listener::accept(socket, router, &app.config.proxies, &app.stop) => {}
            () = signal => {}
        }
        app.stop.order().await;
        app.rooms.close()
    })
}
