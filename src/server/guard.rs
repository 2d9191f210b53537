//! Who may talk to the server, and how much.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderValue, StatusCode, header, uri::Authority};
use axum::middleware::Next;
use axum::response::Response;

use super::routes::refuse;
use super::{Server, lock};

/// Bytes in one message, or in the body of a request.
pub(super) const MESSAGE_BYTES: usize = 8 << 10;

/// The page may load nothing but the server's own files, and may not be put inside another.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// An allowance that is spent one at a time, and comes back steadily.
pub(super) struct Allowance {
    left: f64,
    most: f64,
    since: Instant,
}

impl Allowance {
    const PER_SECOND: f64 = 50.0;

    pub fn new(most: u32) -> Self {
        Self { left: most.into(), most: most.into(), since: Instant::now() }
    }

    pub fn spend(&mut self, cost: u32) -> bool {
        let earned =
            std::mem::replace(&mut self.since, Instant::now()).elapsed().as_secs_f64() * Self::PER_SECOND;
        self.left = (self.left + earned).min(self.most);
        let enough = self.left >= cost.into();
        self.left -= if enough { cost.into() } else { 0.0 };
        enough
    }
}

/// The allowance of each address for HTTP requests.
#[derive(Default)]
pub(super) struct Visitors(Mutex<HashMap<IpAddr, Allowance>>);

impl Visitors {
    fn admit(&self, address: IpAddr) -> bool {
        let mut all = lock(&self.0);
        if all.len() >= 10_000 {
            all.clear();
        }
        all.entry(address).or_insert_with(|| Allowance::new(3000)).spend(1)
    }
}

/// Another site can point a name of its own at this machine, but it cannot do that with an address.
fn is_ours(host: &str, names: &[String]) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host().trim_matches(['[', ']']);
    let known =
        names.iter().map(String::as_str).chain(["localhost"]).any(|known| known.eq_ignore_ascii_case(name));
    !host.contains('@') && (known || name.parse::<IpAddr>().is_ok())
}

pub(super) async fn check(
    State(server): State<Arc<Server>>,
    ConnectInfo(from): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let [host, origin] = [header::HOST, header::ORIGIN]
        .map(|name| request.headers().get(name).map(|value| value.to_str().unwrap_or("").to_owned()));
    let host = host.as_deref().unwrap_or("");
    let is_own =
        |origin: &str| origin.split_once("://").is_some_and(|(_, site)| site.eq_ignore_ascii_case(host));
    let mut response = if !is_ours(host, &server.config.names) {
        refuse(
            StatusCode::FORBIDDEN,
            "this server does not go by that name; its host can add it with --allow-host",
        )
    } else if !origin.as_deref().is_none_or(is_own) {
        refuse(StatusCode::FORBIDDEN, "pages of other sites may not use this server")
    } else if !server.visitors.admit(from.ip()) {
        refuse(StatusCode::TOO_MANY_REQUESTS, "too many requests; wait a moment")
    } else {
        next.run(request).await
    };
    let headers = response.headers_mut();
    headers.entry(header::CONTENT_SECURITY_POLICY).or_insert(HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-cache"));
    response
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_addresses_and_given_names_are_ours() {
        let ours = |host| super::is_ours(host, &["Cards.example".into()]);
        for host in ["127.0.0.1:80", "[::1]:7777", "LOCALHOST", "cards.example:1"] {
            assert!(ours(host), "{host}");
        }
        for host in [
            "",
            "other.example",
            "127.0.0.1.other.example",
            "other.example@127.0.0.1",
            "localhost.other.example",
        ] {
            assert!(!ours(host), "{host}");
        }
    }
}
