//! Accepts connections. `axum::serve` would take any number, and let each stay silent for ever.

use std::net::IpAddr;
use std::time::Duration;

use axum::Router;
use axum::http::Request;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

use super::limits::{Client, HEAD_BYTES, HEAD_TIME, Quota};

/// The other end of a request's connection, which may be a proxy.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub IpAddr);

pub(super) async fn accept(socket: TcpListener, router: Router, quota: Quota, proxies: &[IpAddr]) {
    let service = TowerToHyperService::new(router);
    loop {
        let (stream, peer) = match socket.accept().await {
            Ok((stream, peer)) => (stream, peer.ip().to_canonical()),
            Err(error) => {
                // Most likely out of file descriptors, until some connection ends.
                super::log(format_args!("cannot accept a connection: {error}"));
                tokio::time::sleep(Duration::from_millis(250)).await;
                continue;
            }
        };
        let client = if proxies.contains(&peer) { Client::Local } else { peer.into() };
        let Some(share) = quota.take(client) else { continue };
        let _ = stream.set_nodelay(true);
        let service = service.clone();
        let service = service_fn(move |mut request: Request<_>| {
            request.extensions_mut().insert(Peer(peer));
            service.call(request)
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEAD_TIME)
            .max_buf_size(HEAD_BYTES)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        tokio::spawn(async move {
            // A client that hangs up or does not speak HTTP is not the server's fault to log.
            let _ = connection.await;
            drop(share);
        });
    }
}
