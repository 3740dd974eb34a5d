//! The bounds on what clients can make the server hold or do. Past a bound, it refuses at once.

use std::collections::HashMap;
use std::convert::Infallible;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::service::{Code, Result};

pub(super) const HEAD_BYTES: usize = 32 * 1024;
pub(super) const NAME_CHARS: usize = 30;
/// For the head of a request to arrive, which also ends idle connections.
pub(super) const HEAD_TIME: Duration = Duration::from_secs(20);
/// For the body to arrive and the answer to be made.
pub(super) const REQUEST_TIME: Duration = Duration::from_secs(30);
/// For a client to take any more of an answer.
pub(super) const WRITE_TIME: Duration = Duration::from_secs(20);
/// For the requests under way to end, once the server is told to stop.
pub(super) const STOP_TIME: Duration = Duration::from_secs(5);

/// Locks data that no panic can leave half changed.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whom a bound is counted against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Client {
    /// The server's own machine, which only the totals bound.
    Local,
    Remote(IpAddr),
}

impl From<IpAddr> for Client {
    fn from(address: IpAddr) -> Client {
        match address.to_canonical() {
            address if address.is_loopback() => Client::Local,
            // One IPv6 subscriber has a whole /64 to choose addresses from.
            IpAddr::V6(address) => {
                Client::Remote(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into())
            }
            address => Client::Remote(address),
        }
    }
}

/// Requests a second for each client, with bursts of up to one second's worth.
pub(super) struct RateLimit {
    local: u32,
    remote: u32,
    /// When each client will have paid off its requests. The least busy are forgotten first.
    paid_off: quick_cache::sync::Cache<Client, Arc<Mutex<Instant>>>,
}

impl RateLimit {
    pub fn new(per_second: Option<NonZeroU32>) -> RateLimit {
        let [local, remote] = per_second.map_or([50_000, 200], |rate| [rate.get(); 2]);
        RateLimit { local, remote, paid_off: quick_cache::sync::Cache::new(16_384) }
    }

    pub fn admit(&self, client: Client, now: Instant) -> Result<()> {
        const SECOND: Duration = Duration::from_secs(1);
        let rate = if client == Client::Local { self.local } else { self.remote };
        let fresh = || Ok::<_, Infallible>(Arc::new(Mutex::new(now)));
        let Ok(account) = self.paid_off.get_or_insert_with(&client, fresh);
        let mut paid_off = lock(&account);
        let later = now.max(*paid_off) + SECOND / rate;
        if later > now + SECOND {
            return Err(Code::RateLimited.because(format!("at most {rate} requests a second")));
        }
        *paid_off = later;
        Ok(())
    }
}

/// A stock of something that clients hold for a while, of which no one client may take all.
pub(super) struct Quota {
    total: usize,
    each: usize,
    held: Arc<Mutex<Held>>,
}

#[derive(Default)]
struct Held {
    total: usize,
    by_client: HashMap<Client, usize>,
}

/// One unit of a [`Quota`], which is given back when it is dropped.
pub(super) struct Share {
    client: Client,
    held: Arc<Mutex<Held>>,
}

impl Quota {
    pub fn connections() -> Quota {
        Quota { total: 2048, each: 256, held: Arc::default() }
    }

    /// Two players and two onlookers for each room.
    pub fn sockets(max_rooms: usize) -> Quota {
        Quota { total: max_rooms.saturating_mul(4), each: 128, held: Arc::default() }
    }

    pub fn rooms(max_rooms: usize) -> Quota {
        Quota { total: max_rooms, each: 50, held: Arc::default() }
    }

    pub fn take(&self, client: Client) -> Option<Share> {
        let mut held = lock(&self.held);
        let own = held.by_client.get(&client).copied().unwrap_or(0);
        if held.total >= self.total || (client != Client::Local && own >= self.each) {
            return None;
        }
        held.total += 1;
        held.by_client.insert(client, own + 1);
        Some(Share { client, held: self.held.clone() })
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut held = lock(&self.held);
        held.total -= 1;
        if let Some(own @ 2..) = held.by_client.remove(&self.client) {
            held.by_client.insert(self.client, own - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(address: &str) -> Client {
        address.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn a_client_is_an_address_or_an_ipv6_network() {
        assert_eq!(client("::ffff:127.0.0.1"), Client::Local);
        assert_eq!(client("2001:db8::1"), client("2001:db8::ffff:2"));
        assert_ne!(client("2001:db8::1"), client("2001:db8:0:1::1"));
    }

    #[test]
    fn the_rate_is_per_client_and_recovers() {
        let (limit, start) = (RateLimit::new(NonZeroU32::new(10)), Instant::now());
        let admitted = |who, at| (0..99).filter(|_| limit.admit(client(who), at).is_ok()).count();
        assert_eq!(admitted("192.0.2.1", start), 10);
        assert_eq!(admitted("192.0.2.2", start), 10);
        assert_eq!(admitted("192.0.2.1", start + Duration::from_millis(300)), 3);
        assert_eq!(admitted("192.0.2.1", start + Duration::from_secs(60)), 10);
    }

    #[test]
    fn a_quota_bounds_each_client_and_all_together() {
        let quota = Quota::rooms(60);
        let take_all = |who| std::iter::from_fn(|| quota.take(who)).collect::<Vec<_>>();
        let (first, second) = (take_all(client("192.0.2.1")), take_all(client("192.0.2.2")));
        assert_eq!([first.len(), second.len()], [50, 10]);
        drop((first, second));
        assert!(lock(&quota.held).by_client.is_empty());
        assert_eq!(take_all(Client::Local).len(), 60);
    }
}
