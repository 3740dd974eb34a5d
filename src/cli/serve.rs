//! `merels serve`: the web page and its API.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use etcetera::BaseStrategy;

use super::Options;
use super::exit::Exit;
use super::options::print_json;
use crate::engine::Tables;
use crate::service::Service;
use crate::web::{self, Config, Origin, PublicUrl, Timing};

/// Play and analyse in the browser
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  merels serve\n  merels serve --host 0.0.0.0 --port 9000\n  \
                        merels serve --public-url https://example.org/morris/")]
pub(super) struct ServeArgs {
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// The address at which others reach the page, as through a reverse proxy
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// A site whose pages may call the read-only routes, or * for all; may be repeated
    #[arg(long, value_name = "ORIGIN", value_delimiter = ',')]
    allow_origin: Vec<Origin>,
    /// A proxy whose X-Forwarded-For is believed, besides this machine; may be repeated
    #[arg(long, value_name = "IP")]
    proxy: Vec<IpAddr>,
    /// Where online games are saved [default: a folder for this port in the platform's data folder]
    #[arg(long, value_name = "DIR")]
    rooms: Option<PathBuf>,
    /// The most online games at once
    #[arg(long, value_name = "N", default_value_t = 1000)]
    max_rooms: usize,
    /// The time for each ply of an online game
    #[arg(long, value_name = "SECONDS", default_value_t = 40, value_parser = value_parser!(u32).range(1..))]
    clock: u32,
    /// How long an online game lasts with nothing done by a player
    #[arg(long, value_name = "SECONDS", default_value_t = 86_400, value_parser = value_parser!(u32).range(1..))]
    expiry: u32,
    /// Requests a second for each client [default: 200, and 50000 for this machine]
    #[arg(long, value_name = "N")]
    rate_limit: Option<NonZeroU32>,
    /// The most searches at once [default: one fewer than there are cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    searches: Option<u8>,
}

impl ServeArgs {
    pub fn run(self, options: &Options) -> Result<()> {
        let host = self.host.trim_matches(['[', ']']);
        let socket = TcpListener::bind((host, self.port)).map_err(|error| {
            let (port, advice) = (self.port, "try another --host or --port");
            Exit::Failed(format!("cannot listen on {host} port {port}: {error}; {advice}"))
        })?;
        let address = socket.local_addr()?;
        let tables = Tables::new(options.root()?);
        let notice = match tables.for_rules(options.rule_set()?) {
            Ok(backing) => backing.notice().map(str::to_owned),
            Err(error) => Some(error.to_string()),
        };
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let loopback = [Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()];
        let config = Config {
            host: host.into(),
            public_url: self.public_url.clone(),
            origins: self.allow_origin.clone(),
            proxies: self.proxy.iter().map(IpAddr::to_canonical).chain(loopback).collect(),
            rate_limit: self.rate_limit,
            searches: self.searches.map_or((cores - 1).clamp(1, 255), usize::from),
            rooms_folder: self.rooms.clone().map_or_else(|| default_rooms(address), Ok)?,
            max_rooms: self.max_rooms,
            timing: Timing {
                ply: Duration::from_secs(self.clock.into()),
                expiry: Duration::from_secs(self.expiry.into()),
            },
        };
        web::serve(socket, Service::new(tables, options.rule_set()?), config, || {
            self.greet(address, notice, options.json)
        })
    }

    fn greet(&self, mut address: SocketAddr, notice: Option<String>, json: bool) -> Result<()> {
        if let Some(notice) = notice {
            super::progress::note(&notice);
        }
        let everywhere = address.ip().is_unspecified();
        if everywhere {
            let v4 = address.is_ipv4();
            address.set_ip(if v4 {
                Ipv4Addr::LOCALHOST.into()
            } else {
                Ipv6Addr::LOCALHOST.into()
            });
        }
        let url = format!("http://{address}/");
        let public_url = self.public_url.as_ref().map(ToString::to_string);
        if json {
            return print_json(&serde_json::json!({ "url": url, "public_url": public_url }));
        }
        let others = match public_url {
            Some(public_url) => format!(", for others at {public_url}"),
            None if everywhere => ", and at this machine's other addresses".into(),
            None => String::new(),
        };
        Ok(writeln!(io::stdout(), "Serving at {url}{others} (Ctrl+C stops)")?)
    }
}

/// Links name the port, so a server that comes back on it finds the games that they lead to.
fn default_rooms(address: SocketAddr) -> Result<PathBuf> {
    let folders = etcetera::base_strategy::choose_native_strategy()
        .context("there is no home folder to keep online games in; give --rooms DIR")?;
    Ok(folders.data_dir().join("merels-rooms").join(address.port().to_string()))
}
