//! Who may talk to the server, and how much.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderValue, StatusCode, header, uri::Authority};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::services::Backend;
use super::{Config, lock};
use crate::front::console::style::lang;
use crate::model::diag::words;
use crate::play::host::sha256;

pub(super) fn refuse(status: StatusCode, reason: String) -> Response {
    (status, axum::Json(HttpRefusal { reason })).into_response()
}

/// Unlike a socket's `refused`, it is about no question.
#[derive(serde::Serialize)]
#[serde(tag = "type", rename = "refused")]
struct HttpRefusal {
    reason: String,
}

/// Bytes in one message, or in the body of a request.
pub(super) const MESSAGE_BYTES: usize = 8 << 10;

/// The page may load nothing but the server's own files, and may not be put inside another.
const POLICY: &str =
    "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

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

/// A name or an address, perhaps with a port.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HostName {
    name: String,
    port: Option<u16>,
}

impl std::str::FromStr for HostName {
    type Err = String;

    /// A whole address such as `https://cards.example/table/` stands for its site.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let authority = rest
            .split('/')
            .next()
            .and_then(|site| site.parse::<Authority>().ok())
            .filter(|_| !rest.contains('@'));
        let Some(authority) = authority else {
            let address = text.parse::<IpAddr>().map_err(|_| words::write_site().say(lang()))?;
            return Ok(Self { name: address.to_string(), port: None });
        };
        let usual =
            [("http", 80), ("https", 443)].into_iter().find(|known| known.0 == scheme).map(|known| known.1);
        Ok(Self {
            name: authority.host().trim_matches(['[', ']']).to_lowercase(),
            port: authority.port_u16().or(usual),
        })
    }
}

impl Config {
    /// Another site can point a name of its own at this machine, but it cannot do that with an address.
    fn goes_by(&self, host: &str) -> bool {
        let Ok(HostName { name, .. }) = host.parse() else { return false };
        let mut known = self.allowed.iter().map(|site| site.name.as_str()).chain(["localhost", &self.host]);
        name.parse::<IpAddr>().is_ok() || known.any(|known| known.eq_ignore_ascii_case(&name))
    }

    /// A studio gives its page to anyone on this machine, and nothing else without its token.
    fn admits(&self, address: &axum::http::Uri) -> bool {
        let Some(token) = self.studio_token.as_ref().filter(|_| address.path().starts_with("/api/")) else {
            return true;
        };
        let given = address.query().unwrap_or("").split('&').find_map(|pair| pair.strip_prefix("token="));
        // Hashes are compared, so that the time taken says nothing of the token.
        given.map(sha256) == Some(sha256(token))
    }

    /// A proxy may pass on another host than the browser's, or leave out its port.
    fn serves_pages_of(&self, origin: &str, hosts: [Option<&str>; 2]) -> bool {
        let Some((_, site)) = origin.split_once("://") else { return false };
        let is_allowed = |page: HostName| {
            self.allowed
                .iter()
                .any(|own| own.name == page.name && own.port.is_none_or(|port| page.port == Some(port)))
        };
        hosts.into_iter().flatten().any(|host| host.eq_ignore_ascii_case(site) && self.goes_by(host))
            || origin.parse().is_ok_and(is_allowed)
    }
}

pub(super) async fn check(
    State((server, visitors)): State<(Arc<Backend>, Arc<Visitors>)>,
    ConnectInfo(from): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let [host, forwarded, origin] = ["host", "x-forwarded-host", "origin"]
        .map(|name| request.headers().get(name).map(|value| value.to_str().unwrap_or("").to_owned()));
    let host = host.as_deref().unwrap_or("");
    let is_own = |origin: &str| server.config.serves_pages_of(origin, [Some(host), forwarded.as_deref()]);
    let mut response = if !server.config.goes_by(host) {
        refuse(StatusCode::FORBIDDEN, words::wrong_host().say(lang()))
    } else if !origin.as_deref().is_none_or(is_own) {
        refuse(StatusCode::FORBIDDEN, words::wrong_origin().say(lang()))
    } else if !server.config.admits(request.uri()) {
        refuse(StatusCode::FORBIDDEN, words::wrong_token().say(lang()))
    } else if !visitors.admit(from.ip()) {
        refuse(StatusCode::TOO_MANY_REQUESTS, words::too_many_requests().say(lang()))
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
        let allowed = vec!["Cards.example".parse().unwrap()];
        let config = super::Config {
            host: "127.0.0.1".into(),
            allowed,
            rooms: 1,
            idle: Default::default(),
            seed: None,
            studio_token: None,
        };
        let ours = |host| config.goes_by(host);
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
