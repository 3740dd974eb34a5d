//! Accepts connections. `axum::serve` would take any number, and let each stay silent, or
//! leave an answer unread, for ever.

use std::net::IpAddr;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::http::Request;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio_io_timeout::TimeoutWriter;

use super::limits::{Client, HEAD_BYTES, HEAD_TIME, Quota, WRITE_TIME};
use super::stop::{Notice, Stop};

/// The other end of a request's connection, which may be a proxy.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub IpAddr);

pub(super) async fn accept(socket: TcpListener, router: Router, proxies: &[IpAddr], stop: &Stop) {
    let quota = Quota::connections();
    loop {
        let (stream, peer) = match socket.accept().await {
            Ok((stream, peer)) => (stream, peer.ip().to_canonical()),
            Err(error) => {
                // Most likely out of file descriptors, until some connection ends.
                crate::service::log(format_args!("cannot accept a connection: {error}"));
                tokio::time::sleep(Duration::from_millis(250)).await;
                continue;
            }
        };
        let client = if proxies.contains(&peer) { Client::Local } else { peer.into() };
        let Some(share) = quota.take(client) else { continue };
        let _ = stream.set_nodelay(true);
        let connection = converse(stream, Peer(peer), router.clone(), WRITE_TIME, stop.notice());
        tokio::spawn(async move {
            // A client that hangs up or does not speak HTTP is not the server's fault to log.
            let _ = connection.await;
            drop(share);
        });
    }
}

/// Answers the requests of one connection. After `notice`, it finishes the one under way.
async fn converse(
    stream: impl AsyncRead + AsyncWrite + Send + 'static,
    peer: Peer,
    router: Router,
    write_time: Duration,
    mut notice: Notice,
) -> hyper::Result<()> {
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(write_time));
    let service = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(peer);
        service.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIME)
        .max_buf_size(HEAD_BYTES)
        .serve_connection(TokioIo::new(Box::pin(stream)), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    tokio::select! {
        ended = connection.as_mut() => return ended,
        () = notice.given() => connection.as_mut().graceful_shutdown(),
    }
    connection.await
}

#[cfg(test)]
mod tests {
    use std::error::Error;
    use std::io;
    use std::net::Ipv4Addr;

    use tokio::io::AsyncWriteExt;

    use super::*;

    #[tokio::test]
    async fn a_client_that_does_not_read_its_answer_is_dropped() {
        let (mut client, stream) = tokio::io::duplex(64);
        client.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").await.unwrap();
        let router = Router::new().fallback(async || "x".repeat(1000));
        let (peer, stop) = (Peer(Ipv4Addr::LOCALHOST.into()), Stop::default());
        let ended = converse(stream, peer, router, Duration::from_millis(1), stop.notice()).await;
        let error = ended.unwrap_err();
        let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
        assert_eq!(cause.map(io::Error::kind), Some(io::ErrorKind::TimedOut));
    }
}
